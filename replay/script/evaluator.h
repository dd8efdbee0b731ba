/* Testing conditions against the last finished frame, and saying what was found instead. */
#ifndef DIO_REPLAY_SCRIPT_EVALUATOR_H
#define DIO_REPLAY_SCRIPT_EVALUATOR_H

#include "replay/script/path_index.h"
#include "replay/script/sounds.h"

#include <diorama/frontend.h>

typedef enum dio_verdict {
    DIO_VERDICT_HOLDS,
    DIO_VERDICT_FAILS,
    DIO_VERDICT_ABSENT,    /* nothing has the name of the field's owner just now */
    DIO_VERDICT_FIELDLESS, /* an entity has no such field just now */
    DIO_VERDICT_MISTAKE    /* the script is wrong, whatever the game does */
} dio_verdict;

/* Starts zeroed. */
typedef struct dio_evaluator {
    dio_sound_starts sounds;
    dio_path_index paths;
    const char **cells; /* the text grid */
    size_t cell_capacity;
    dio_buffer screen;
} dio_evaluator;

void dio_evaluator_free(dio_evaluator *evaluator);
/*
 * Evaluates a command's condition, once `frame` has finished. If `found` is given, it gets what
 * follows "found" or, for the last two verdicts, a whole message; that may hold any bytes.
 */
dio_verdict dio_evaluate(dio_evaluator *evaluator, dio_app *app, const dio_command *command,
                         int64_t frame, dio_buffer *found);

#endif
