/* The queue of all input from outside, and of the signals that hooks send. */
#ifndef DIO_INPUT_QUEUE_H
#define DIO_INPUT_QUEUE_H

#include "input/devices.h"

/* What is held, once this frame's input has been taken in. */
const dio_devices *dio_queue_devices(const dio_app *app);
/* How many events the frontend has queued for the next frame. */
size_t dio_queue_event_count(const dio_app *app);
/* Makes what is queued this frame's signals, and reports the input among them. */
dio_status dio_queue_deliver(dio_app *app);

#endif
