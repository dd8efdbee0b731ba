/* The game's own options as a script or a trace carries them, in `option` lines. */
#ifndef DIO_REPLAY_TEXT_OPTION_VALUES_H
#define DIO_REPLAY_TEXT_OPTION_VALUES_H

#include "replay/support/buffer.h"
#include "replay/text/words.h"

#include <diorama/app.h>

typedef struct dio_option_value {
    char *name;
    char *value; /* NULL for a flag */
    int64_t line;
} dio_option_value;

/* Starts zeroed. */
typedef struct dio_option_list {
    dio_option_value *items;
    size_t count, capacity;
} dio_option_list;

void dio_option_list_free(dio_option_list *list);
/* Takes the rest of an `option` line. Of two with one name, the first counts. */
bool dio_option_list_parse(dio_words *words, int64_t line, dio_option_list *list);
/* Adds each of a game's options that has a value. */
void dio_option_list_add(dio_option_list *list, const dio_option *own, const char *const *values);
const dio_option_value *dio_option_list_find(const dio_option_list *list, const char *name);
/* Adds the `option` lines of a list, which may be NULL. */
void dio_option_list_format(dio_buffer *buffer, const dio_option_list *list);

/* Starts zeroed. It has a value or NULL for each of the game's options, as dio_host wants. */
typedef struct dio_option_values {
    char **items;
    size_t count;
} dio_option_values;

/*
 * Copies the command line's values, and takes the rest from a file's list, which may be NULL.
 * Fails, naming the file's line, for an option that the game does not take so.
 */
bool dio_option_values_merge(dio_option_values *merged, const dio_option *own,
                             const char *const *given, const dio_option_list *list,
                             const char *file, dio_problem *problem);
void dio_option_values_free(dio_option_values *values);

#endif
