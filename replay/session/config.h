/* What one run of a game is to do. It knows nothing of how a command line spells that. */
#ifndef DIO_REPLAY_SESSION_CONFIG_H
#define DIO_REPLAY_SESSION_CONFIG_H

#include "replay/options/options.h"
#include "replay/script/script.h"
#include "replay/session/source.h"
#include "replay/support/failure.h"

#include <stdatomic.h>
#include <stdio.h>

typedef struct dio_outcome {
    dio_failure failure; /* the first */
    int64_t frames;      /* begun */
} dio_outcome;

/* Shared with a parent process, which reads it when the run has died. */
typedef struct dio_progress {
    _Atomic int64_t frames; /* begun */
    bool finished;
    dio_outcome outcome;
} dio_progress;

/* The game, and how its app is made: what all the runs of one command have in common. */
typedef struct dio_game_config {
    const dio_app_desc *desc;
    const char *program;       /* what messages begin with */
    const char *viewer;        /* the program as a shell runs it, if it has --view */
    const char *folder;        /* of the program; may be NULL */
    const char *const *values; /* one for each of the game's own options */
    bool scalar_only, debug;
    int64_t timeout; /* for one headless frame, in milliseconds; 0 for none */
} dio_game_config;

/* All but the game may be zero. Whatever it points to must outlast the session. */
typedef struct dio_session_config {
    dio_game_config game;
    uint64_t seed;
    int64_t frames;   /* to run; 0 for as many as the input wants */
    const char *from; /* a time as in a script, before which nothing is shown or heard */
    /* At the start, storage holds the first there is: this, the replay's, or the folder's. */
    const dio_stored_list *stored;
    const char *storage_folder; /* gets what the game saves while no replay drives it */

    /* The input is the first of these that is given; or else that of the checked trace. */
    dio_source source; /* the session frees it */
    const dio_script *script;
    const char *script_path;
    /*
     * With a player, the run goes on after that input, and messages are held back until its end.
     * The session does not free this source.
     */
    dio_source player;

    dio_file_names files;
    FILE *trace;                /* gets the trace, as well as files.trace does */
    FILE *check;                /* in place of files.check: the trace of an earlier run */
    const char *name;           /* of this run, when it is held to that one */
    const char *const *ignored; /* patterns of the paths that a check leaves out */
    size_t ignored_count;
    int64_t objects_from; /* with lists_objects, the first frame that lists them all */
    dio_picture_options picture;

    dio_buffer *failures; /* gets them, and then the run prints nothing */
    dio_progress *progress;
    void (*inspect)(void *user, dio_app *app); /* after the last frame */
    void (*on_report)(void *user, const dio_report *report);
    void *user; /* for those two */

    bool has_seed, undrawn, legacy_keyboard, update_snapshots, state_only;
    bool lists_objects; /* traces list every object, however many */
    bool show;          /* prints the last frame */
} dio_session_config;

dio_game_config dio_game_config_from(const dio_options *options);
/* The run that a command line asks for, with its first script. It has no player. */
dio_session_config dio_session_config_from(const dio_options *options);
/* The folder of the player's saved data, which the caller frees; NULL unless the play is live. */
char *dio_storage_folder_from(const dio_options *options);

static inline bool dio_session_config_headless(const dio_session_config *config)
{
    return !config->player.advance;
}

#endif
