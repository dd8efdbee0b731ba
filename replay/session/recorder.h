/* --record: the input as the game receives it, written as a script while it is played. */
#ifndef DIO_REPLAY_SESSION_RECORDER_H
#define DIO_REPLAY_SESSION_RECORDER_H

#include "replay/session/logger.h"

#include <diorama/signal.h>

typedef struct dio_recorder dio_recorder;

/* NULL, with the logger told, on failure. The others do nothing with a NULL recorder. */
dio_recorder *dio_recorder_open(dio_logger *logger, uint64_t seed, const dio_stored_list *stored);
void dio_recorder_add(dio_recorder *recorder, dio_app *app, const dio_signal *event);
/* After each frame. */
void dio_recorder_step(dio_recorder *recorder);
/* Completes the script up to and with the last frame begun. Signal-safe. */
void dio_recorder_flush(dio_recorder *recorder);
/* Unless `keep` is set, a recording of no finished frame replaces no file. */
void dio_recorder_close(dio_recorder *recorder, bool keep);

#endif
