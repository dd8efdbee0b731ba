/* What the app and the scenes need of input. All of it works without the input manager. */
#ifndef DIO_INPUT_INPUT_H
#define DIO_INPUT_INPUT_H

#include <diorama/signal.h>

/* Makes app->queue. */
dio_status dio_queue_start(dio_app *app);
/* Frees it, if it is there. */
void dio_queue_stop(dio_app *app);

/* Takes in what was queued for this frame. After a failure all of it is still queued. */
dio_status dio_input_update(dio_app *app);
/* This frame's signals, input first; they stay as they are until the next update. */
const dio_signal *dio_input_signals(const dio_app *app, size_t *count);

/* Between these two, the edges are those since the last physics step. */
void dio_input_begin_physics(dio_app *app);
void dio_input_end_physics(dio_app *app);

#endif
