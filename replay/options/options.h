/* The command line that every game has. */
#ifndef DIO_REPLAY_OPTIONS_OPTIONS_H
#define DIO_REPLAY_OPTIONS_OPTIONS_H

#include "replay/support/problem.h"

#include <diorama/app.h>
#include <diorama/cells.h>

/* The files of one run, besides its script. Each is NULL if it is not wanted. */
typedef struct dio_file_names {
    const char *record, *trace, *check, *png, *wav, *cast, *log, *screenshot, *gif;
} dio_file_names;

/* How a frame becomes characters. */
typedef struct dio_picture_options {
    bool has_glyphs, has_depth;
    dio_glyphs glyphs;
    dio_depth depth;
    int32_t width, height; /* --size, in cells */
} dio_picture_options;

/* A file name is NULL, and a number 0, where its option was not given. */
typedef struct dio_options {
    const dio_app_desc *game;
    char *program;            /* what messages begin with */
    const char *viewer;       /* argv[0], if the program has the terminal frontend */
    char *program_folder;     /* NULL if it cannot be found */
    char **words;             /* the whole command line, with NULL after it */
    const char **game_values; /* one for each of the game's own options */
    const char **scripts;
    size_t script_count;

    uint64_t seed;
    int64_t frames;
    dio_file_names files;
    int64_t objects_from; /* the first frame whose every object is traced; -1 if not given */
    dio_picture_options picture;
    int64_t pause_at;    /* -1 if not given */
    const char *storage; /* a folder */
    const char *from;    /* a duration, as in a script */

    const char **ignored; /* patterns of paths */
    size_t ignored_count;
    const char *suite; /* a folder */
    const char *report, *against;

    int64_t explore;
    const char *solve;              /* a script's condition */
    int64_t time_limit;             /* in milliseconds */
    int64_t memory;                 /* in megabytes */
    const char *guide_by, *actions; /* lists, with commas */
    int64_t jobs;
    int64_t timeout;            /* for one frame, in milliseconds */
    int64_t shard, shard_count; /* from 1; both are 1 if not given */

    bool headless;    /* given, or implied by --explore, --verify and the like */
    bool scalar_only; /* DIORAMA_SCALAR=1 */
    bool several;     /* each script gets a line of results */
    bool has_seed, has_keyboard, legacy_keyboard;
    bool view, watch, mute, show, debug, help, version;
    bool no_draw, update, state_only, tap, junit, verify, guided;
} dio_options;

/*
 * True if the game should run, and then the options must be freed. Otherwise it has printed help,
 * the version or an error, and stored the exit status. Without has_terminal, all is headless.
 */
bool dio_options_parse(dio_options *options, const dio_app_desc *game, bool has_terminal, int argc,
                       char **argv, dio_exit *status);
void dio_options_free(dio_options *options);
/* Whether the environment asks for no vector instructions. */
bool dio_options_scalar_only(void);
/* Whether a player has the game from its first frame, with no script or check. */
bool dio_options_live(const dio_options *options);
/* Refuses options that contradict each other, or that would do nothing. */
bool dio_options_check(const dio_options *options, dio_problem *problem);
/* Tells of harmless options that will have no effect. */
void dio_options_warn(const dio_options *options);
/* Refuses to write a file twice, over one that is read, or over one of another kind. */
bool dio_options_check_files(const char *script, const dio_file_names *names, dio_problem *problem);
/* Flushes standard output, and complains if any of it could not be written. */
bool dio_options_flush(const dio_options *options);

#endif
