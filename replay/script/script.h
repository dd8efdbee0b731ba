/* A script, read whole, so that a mistake in its form is found before any frame runs. */
#ifndef DIO_REPLAY_SCRIPT_SCRIPT_H
#define DIO_REPLAY_SCRIPT_SCRIPT_H

#include "replay/script/condition.h"
#include "replay/support/buffer.h"
#include "replay/text/option_values.h"
#include "replay/text/stored.h"

#include <diorama/signal.h>

/* `tap` and `hold` are read as a press, a wait and a DIO_COMMAND_RELEASE_LAST. */
typedef enum dio_command_kind {
    DIO_COMMAND_EVENT,        /* event */
    DIO_COMMAND_PRESS,        /* name, name_kind, pad */
    DIO_COMMAND_RELEASE,      /* name, name_kind, pad */
    DIO_COMMAND_RELEASE_LAST, /* of what was last pressed */
    DIO_COMMAND_WAIT,         /* frames */
    DIO_COMMAND_EXPECT,       /* condition */
    DIO_COMMAND_UNTIL,        /* condition, frames */
    DIO_COMMAND_ALWAYS,       /* condition */
    DIO_COMMAND_SNAPSHOT      /* name */
} dio_command_kind;

typedef enum dio_name_kind { DIO_NAME_EITHER, DIO_NAME_KEY, DIO_NAME_ACTION } dio_name_kind;

typedef struct dio_command {
    dio_command_kind kind;
    dio_name_kind name_kind;
    int32_t pad; /* -1 if none is named */
    int64_t line;
    int64_t frames;
    char *name; /* for an event, what its pointers lead into */
    dio_signal *event;
    dio_condition *condition;
} dio_command;

typedef struct dio_script {
    char *name;
    bool has_seed;
    uint64_t seed;
    dio_stored_list stored;
    dio_option_list options;
    bool runs_frames;
    dio_command *commands;
    size_t count, capacity;
    dio_buffer portable; /* its lines without the seed and snapshots, to begin another script */
} dio_script;

/* It closes the lines, and passes on a NULL with its problem. A rate of 0 is the default. */
dio_script *dio_script_read(dio_lines *lines, int32_t frame_rate, dio_problem *problem);
void dio_script_free(dio_script *script);

bool dio_command_is_assertion(const dio_command *command);
bool dio_command_needs_picture(const dio_command *command);

/* Adds a script's path without its ".play"; "stdin" for standard input. */
void dio_script_add_stem(dio_buffer *buffer, const char *path);

#endif
