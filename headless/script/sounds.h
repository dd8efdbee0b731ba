/* The sounds that have started in a run, and which of those starts a script has counted. */
#ifndef DIO_HEADLESS_SCRIPT_SOUNDS_H
#define DIO_HEADLESS_SCRIPT_SOUNDS_H

#include "headless/script/script.h"

/* Starts zeroed. */
typedef struct dio_heard {
    struct dio_heard_sound *sounds;
    size_t count, capacity;
} dio_heard;

void dio_heard_free(dio_heard *heard);
void dio_heard_add(dio_heard *heard, const char *name, int64_t frame);
/* Whether a command's sound has started, once `frame` has finished. A start counts only once. */
bool dio_heard_count(dio_heard *heard, const dio_command *command, int64_t frame);
/* What follows "found" in a failure about that sound. */
void dio_heard_describe(const dio_heard *heard, const char *name, dio_buffer *found);

#endif
