#include "replay/script/sounds.h"

#include "replay/support/heap.h"
#include "replay/text/nearest.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SOUNDS = 4096, MOST_LISTED = 8 };

typedef struct dio_sound_start {
    char *name;
    int64_t started; /* the last frame in which it did */
    int64_t counted; /* the last frame after which a line found it, or -1 */
} sound;

void dio_sound_starts_free(dio_sound_starts *sounds)
{
    for (size_t index = 0; index < sounds->count; index++)
        free(sounds->sounds[index].name);
    free(sounds->sounds);
    *sounds = (dio_sound_starts){0};
}

void dio_sound_starts_add(dio_sound_starts *sounds, const char *name, int64_t frame)
{
    size_t oldest = 0;
    for (size_t index = 0; index < sounds->count; index++) {
        if (strcmp(sounds->sounds[index].name, name) == 0) {
            sounds->sounds[index].started = frame;
            return;
        }
        oldest = sounds->sounds[index].started < sounds->sounds[oldest].started ? index : oldest;
    }
    /* A game may make up a new name for every sound, and play for days. */
    if (sounds->count == MOST_SOUNDS) {
        free(sounds->sounds[oldest].name);
        sounds->sounds[oldest] = sounds->sounds[--sounds->count];
    }
    sounds->sounds =
        dio_heap_reserve(sounds->sounds, &sounds->capacity, sounds->count + 1, sizeof(sound));
    sounds->sounds[sounds->count++] = (sound){dio_heap_copy(name, strlen(name)), frame, -1};
}

static const char *last_part(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

/* The library reports a name without a leading "./", and an absolute one without its folders. */
bool dio_sound_is_called(const char *reported, const char *name)
{
    if (name[0] == '/')
        name = last_part(name);
    while (strncmp(name, "./", 2) == 0)
        name += 1 + strspn(name + 1, "/");
    return strcmp(reported, name) == 0 || strcmp(last_part(reported), name) == 0;
}

bool dio_sound_starts_count(dio_sound_starts *sounds, const dio_command *command, int64_t frame)
{
    bool started = false;
    for (size_t index = 0; index < sounds->count; index++) {
        sound *one = &sounds->sounds[index];
        if (!dio_sound_is_called(one->name, command->condition->name))
            continue;
        if (command->kind == DIO_COMMAND_ALWAYS) {
            started |= one->started == frame;
        } else if (one->started > one->counted ||
                   (command->kind == DIO_COMMAND_EXPECT && one->counted == frame)) {
            started = true;
            if (!command->condition->negated || command->kind == DIO_COMMAND_UNTIL)
                one->counted = frame;
        }
    }
    return started;
}

void dio_sound_starts_describe(const dio_sound_starts *sounds, const char *name, dio_buffer *found)
{
    dio_nearest nearest = {.unknown = name};
    for (size_t index = 0; index < sounds->count; index++) {
        const sound *one = &sounds->sounds[index];
        if (dio_sound_is_called(one->name, name)) {
            dio_buffer_printf(found, "that it last started in frame %lld%s",
                              (long long)one->started,
                              one->counted >= one->started ? ", which has been counted" : "");
            return;
        }
        dio_nearest_offer(&nearest, one->name);
        dio_nearest_offer(&nearest, last_part(one->name));
    }
    dio_buffer_printf(found, "that %s has started%s", sounds->count ? "no such sound" : "no sound",
                      nearest.hint);
    for (size_t at = 0; !nearest.hint[0] && at < sounds->count && at < MOST_LISTED; at++)
        dio_buffer_printf(found, "%s%s", at == 0 ? "; these have: " : ", ",
                          sounds->sounds[at].name);
}
