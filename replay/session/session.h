/*
 * One run of a game, a frame at a time: its app, script, recording, trace, check, pictures and
 * sound. Both frontends step a game only through this, so the same play gives the same trace in
 * each.
 */
#ifndef DIO_REPLAY_SESSION_SESSION_H
#define DIO_REPLAY_SESSION_SESSION_H

#include "replay/session/timeline.h"

typedef struct dio_session dio_session;

/* Does nothing yet, so that a signal handler can know the session before the game's code runs. */
dio_session *dio_session_new(const dio_session_config *config);
/*
 * Before it starts. An empty timeline gets the run's input. Any other is replayed, in place of the
 * script and the check, and the run then replaces no file unless the player takes over, which
 * drops the rest of the timeline. Either way the run ends with its replay.
 */
void dio_session_use_timeline(dio_session *session, dio_timeline *timeline);
/* Before it starts: who hears of the files that the game looks for, as dio_host's seek_file. */
void dio_session_tell_files(dio_session *session, void (*on_file)(void *user, const char *path),
                            void *user);
/* Reads the script, opens the files and makes the app. Even if it fails, the session must end. */
bool dio_session_start(dio_session *session);
dio_app *dio_session_app(const dio_session *session);
/* What storage held at the start. */
const dio_stored_list *dio_session_stored(const dio_session *session);
/* The first frame that is to be shown and heard. */
int64_t dio_session_from(const dio_session *session);
/* How the run has turned out so far. */
const dio_outcome *dio_session_outcome(const dio_session *session);
/* The game's own options, the command line's and then the replay's, until the session is freed. */
const char *const *dio_session_option_values(const dio_session *session);
/* Whether a failure has ended the run. */
bool dio_session_failed(const dio_session *session);
/* Runs one frame. False, with no frame run, once the game, --frames or a failure ends the run. */
bool dio_session_step(dio_session *session);

/* Whether a replay drives the run. In a terminal that stops at its end, unless --frames is given.
 */
bool dio_session_scripted(const dio_session *session);
/* Drops the rest of the replay and releases what it held, so that the player can go on. */
void dio_session_take_over(dio_session *session);

/*
 * With a player, messages are held back until the session ends. This is
 * the newest line of the log, to show meanwhile, or "".
 */
const char *dio_session_last_message(const dio_session *session);
/* The newest error in the log, or "". */
const char *dio_session_last_error(const dio_session *session);
/* Why a value could not be saved, until it has been; else "". */
const char *dio_session_unsaved(const dio_session *session);
/* Adds a frontend's own message to the log. */
void dio_session_log(dio_session *session, dio_log_level level, const char *message);
/*
 * For the handler of a fatal signal, once standard error is the user's again: completes the
 * recording, removes unfinished files and prints the messages held back. Unless `what` is NULL, it
 * then prints where the run is and that. The session may be NULL.
 */
void dio_session_report_crash(dio_session *session, const char *what);

/* Completes the files, frees the app, and prints the messages and what --show asks for. */
dio_outcome dio_session_end(dio_session *session);
void dio_session_free(dio_session *session);

#endif
