/* The private state of a map of colliders, which this folder's files share. */
#ifndef DIO_COLLISION_BODY_H
#define DIO_COLLISION_BODY_H

#include "base/map.h"
#include "collision/grid.h"
#include "collision/rise.h"

/* A handle is the app's count of handles above a slot, so it needs no lookup and sorts by age. */
enum { DIO_SLOT_BITS = 22, DIO_COLLIDERS_MAX = 1 << DIO_SLOT_BITS };

typedef struct dio_label {
    uint64_t id;
    char name[];
} dio_label;

typedef struct dio_body {
    uint64_t id; /* 0 in a free slot */
    dio_shape shape;
    uint32_t layers, mask;
    bool sensor, one_way, follow;
    bool changed; /* since the last step; this belongs to the slot, and outlasts the body */
    dio_rise rise;
    dio_uid owner;
    dio_vec2 offset;    /* of a follower, from its owner */
    dio_label *label;   /* NULL without a name */
    uint32_t next_free; /* a slot plus 1, or 0 */
} dio_body;

/* Two colliders that overlap. It holds all that their exit signal needs, as they may be gone. */
typedef struct dio_contact {
    uint64_t a, b;
    dio_uid owner_a, owner_b;
} dio_contact;

typedef struct dio_contacts {
    dio_contact *items;
    size_t count, capacity;
} dio_contacts;

struct dio_colliders {
    dio_app *app;
    dio_body *bodies;
    size_t slot_count, capacity;
    uint32_t first_free;
    size_t follower_count;
    dio_grid grid;
    dio_map by_name; /* of labels, since bodies move in memory */
    uint32_t *changed;
    size_t changed_count, changed_capacity;
    struct dio_tile_grid *tile_grids;
    /* An epoch ends with a frame's first step. However a game orders its hooks, all that a platform
     * has moved since the last sweep lies in this epoch and the one before. */
    uint32_t epoch;
    int64_t epoch_frame; /* the frame in which the last one ended, plus 1 */

    dio_contacts contacts; /* as of the last step, in order */
    dio_contacts found, spare;
    dio_signal *signals;
    size_t signal_capacity;
};

static inline uint32_t dio_slot_of(uint64_t id)
{
    return (uint32_t)(id & (DIO_COLLIDERS_MAX - 1));
}

#endif
