/* The sounds that have started in a run, and which of those starts a script has counted. */
#ifndef DIO_REPLAY_SCRIPT_SOUNDS_H
#define DIO_REPLAY_SCRIPT_SOUNDS_H

#include "replay/script/script.h"

/* Starts zeroed. */
typedef struct dio_sound_starts {
    struct dio_sound_start *sounds;
    size_t count, capacity;
} dio_sound_starts;

void dio_sound_starts_free(dio_sound_starts *sounds);
void dio_sound_starts_add(dio_sound_starts *sounds, const char *name, int64_t frame);
/* Whether a script means by a name the sound that the library reports so. */
bool dio_sound_is_called(const char *reported, const char *name);
/* Whether a command's sound has started, once `frame` has finished. A start counts only once. */
bool dio_sound_starts_count(dio_sound_starts *sounds, const dio_command *command, int64_t frame);
/* What follows "found" in a failure about that sound. */
void dio_sound_starts_describe(const dio_sound_starts *sounds, const char *name, dio_buffer *found);

#endif
