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
    uint32_t edge; /* of one that is ending */
} dio_contact;

typedef struct dio_contacts {
    dio_contact *items;
    size_t count, capacity;
} dio_contacts;

/* A contact as of the last step, in a list of each of its two slots. A link names one side of an
 * edge, as twice its index plus the side; edge 0 is never used, so 0 is no link. */
typedef struct dio_edge {
    dio_contact contact;
    uint32_t next[2], previous[2];
} dio_edge;

/* What belongs to a slot and not to its body. It is kept apart since steps read it for many. */
typedef struct dio_slot_state {
    uint32_t first_edge;
    uint32_t
        shared_edge : 31; /* an index: perhaps its edge to the slot that is being searched from */
    uint32_t changed : 1; /* since the last step */
} dio_slot_state;

/* All that a step reads of a follower whose owner stands still. */
typedef struct dio_lead {
    dio_uid owner;
    dio_vec2 at; /* where the owner was when the follower last moved to it, or NaN */
} dio_lead;

struct dio_colliders {
    dio_app *app;
    dio_body *bodies;
    size_t slot_count, capacity;
    uint32_t first_free;
    dio_slot_state *slots;
    dio_lead *leads;     /* by slot */
    uint64_t *followers; /* a bit a slot */
    size_t slots_capacity, lead_capacity, follower_capacity, follower_count;
    dio_grid grid;
    dio_map by_name; /* of labels, since bodies move in memory */
    uint32_t *changed;
    size_t changed_count, changed_capacity;
    struct dio_tile_grid *tile_grids;
    /* An epoch ends with a frame's first step. However a game orders its hooks, all that a platform
     * has moved since the last sweep lies in this epoch and the one before. */
    uint32_t epoch;
    int64_t epoch_frame; /* the frame in which the last one ended, plus 1 */

    dio_edge *edges;
    size_t edge_count, edge_capacity, contact_count;
    uint32_t first_free_edge; /* an index; free ones have no contact, and are chained by next[0] */
    dio_contacts exits, enters, spare;
    dio_signal *signals;
    size_t signal_capacity;
};

static inline uint32_t dio_slot_of(uint64_t id)
{
    return (uint32_t)(id & (DIO_COLLIDERS_MAX - 1));
}

#endif
