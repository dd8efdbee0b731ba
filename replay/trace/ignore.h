/* The patterns of --ignore. */
#ifndef DIO_REPLAY_TRACE_IGNORE_H
#define DIO_REPLAY_TRACE_IGNORE_H

#include "replay/support/buffer.h"

typedef struct dio_ignore {
    const char *const *patterns;
    size_t count;
    bool *used; /* one for each pattern: it has matched */
} dio_ignore;

/* Whether a pattern matches a path, or as much of it as comes before a dot or a bracket. */
bool dio_ignore_matches(const dio_ignore *ignore, const char *path);

#endif
