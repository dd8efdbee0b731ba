#include "scene/layer_drawing.h"

#include "base/memory.h"
#include "object/position.h"
#include "object/schedule.h"

#include <string.h>

enum { DIGITS = 4, VALUES = 256, OBJECTS_AHEAD = 2, ENTRIES_AHEAD = 4 };

/* Rises with y. What belongs to no entity, such as a tile map, comes first. */
static uint32_t depth_of(const void *object)
{
    if (!object || dio_chunk_of(object)->role != DIO_ROLE_COMPONENT)
        return 0;
    const dio_entity *entity = dio_record_object(dio_record_entity(dio_record_of(object)));
    const float y =
        entity->parent ? dio_position_estimate(entity).low.y : entity->transform->position.y;
    const float plain = y == y ? y + 0.0f : 0; /* one zero, and no NaN */
    uint32_t bits = 0;
    memcpy(&bits, &plain, sizeof bits);
    return bits >> 31 ? ~bits : bits | UINT32_C(1) << 31;
}

/* A stable radix sort, by the high half of each key. Returns whichever array then holds them. */
static const uint64_t *sort(uint64_t *keys, uint64_t *spare, size_t count,
                            uint32_t starts[DIGITS][VALUES])
{
    for (uint32_t digit = 0; digit < DIGITS; digit++) {
        uint32_t *start = starts[digit];
        const uint32_t shift = 32 + 8 * digit;
        if (start[keys[0] >> shift & 0xff] == count)
            continue;
        for (uint32_t value = 0, sum = 0; value < VALUES; value++) {
            sum += start[value];
            start[value] = sum - start[value];
        }
        for (size_t i = 0; i < count; i++)
            spare[start[keys[i] >> shift & 0xff]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static DIO_INLINE void prefetch_object(const void *object)
{
    if (object) {
        DIO_PREFETCH(object);
        DIO_PREFETCH(dio_record_of(object));
    }
}

/* The list is frozen, so an entry keeps its index; one that is removed meanwhile does nothing. */
static void draw_sorted(dio_app *app, dio_layer *layer, const dio_list *list)
{
    const size_t count = list->count;
    uint32_t counts[DIGITS][VALUES] = {{0}};
    for (size_t i = 0; i < count; i++) {
        const uint32_t depth = depth_of(list->entries[i].self);
        layer->keys[i] = (uint64_t)depth << 32 | i;
        for (uint32_t digit = 0; digit < DIGITS; digit++)
            counts[digit][depth >> 8 * digit & 0xff]++;
    }
    const uint64_t *order = sort(layer->keys, layer->keys + count, count, counts);
    for (size_t i = 0; i < count; i++) {
        /* This order is not that of memory, so the processor cannot see what comes next. */
        if (i + ENTRIES_AHEAD < count) {
            DIO_PREFETCH(&list->entries[(uint32_t)order[i + ENTRIES_AHEAD]]);
            prefetch_object(list->entries[(uint32_t)order[i + OBJECTS_AHEAD]].self);
        }
        const dio_entry entry = list->entries[(uint32_t)order[i]];
        entry.run(app, entry.self, 0);
    }
}

dio_status dio_layer_draw(dio_app *app, dio_layer *layer)
{
    dio_list *list = &layer->group.draws;
    dio_epoch_freeze(app, list);
    const bool wanted = layer->sort_by_y && list->count > 1;
    const bool sorted =
        wanted && DIO_RESERVE(app, layer->keys, layer->key_capacity, 2 * list->count);
    if (sorted) {
        dio_list_sort(list);
        draw_sorted(app, layer, list);
    } else {
        dio_list_walk(app, list, 0);
    }
    return sorted == wanted ? DIO_OK : DIO_ERR_MEMORY;
}
