/* The command that opens a run's failure in the viewer, which ends the failure's message. */
#ifndef DIO_REPLAY_SESSION_COMMAND_H
#define DIO_REPLAY_SESSION_COMMAND_H

#include "replay/session/config.h"

/*
 * Adds a whole line. It adds nothing if the program has no viewer, or if the run's input is in no
 * file that can be named.
 */
void dio_view_command(dio_buffer *text, const dio_session_config *config);
/* The same for a run that a player has had a hand in, which only its recording repeats. */
void dio_view_recording_command(dio_buffer *text, const dio_session_config *config);

#endif
