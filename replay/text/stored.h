/* What storage holds at the start of a run, and the `storage` lines that carry it. */
#ifndef DIO_REPLAY_TEXT_STORED_H
#define DIO_REPLAY_TEXT_STORED_H

#include "replay/support/buffer.h"
#include "replay/text/words.h"

#include <diorama/host.h>

/* Starts zeroed, and owns its names and bytes. */
typedef struct dio_stored_list {
    dio_stored *items;
    size_t count, capacity;
    size_t total;    /* of the values' sizes */
    dio_buffer last; /* the bytes of the last item, which can still grow */
} dio_stored_list;

void dio_stored_free(dio_stored_list *list);
/* Adds a value, or lengthens the last if it has this name. Fails beyond the limits of storage. */
bool dio_stored_add(dio_stored_list *list, const dio_stored *value, dio_problem *problem);
/* Takes the rest of a `storage` line. */
bool dio_stored_parse(dio_words *words, dio_stored_list *list);
/* Adds the `storage` lines of a list, which may be NULL. */
void dio_stored_format(dio_buffer *buffer, const dio_stored_list *list);

#endif
