/* What this folder keeps for one app. */
#ifndef DIO_OBJECT_STATE_H
#define DIO_OBJECT_STATE_H

#include "base/app.h"
#include "object/id_table.h"

typedef struct dio_objects {
    dio_slabs slabs;
    dio_map classes; /* by TID */
    struct dio_class *first_class;
    struct dio_class *entities; /* whose SIDs are the entity UIDs */
    dio_id_table uids;

    int32_t lock_depth;
    dio_ref dead;
    dio_container *dead_containers;
    dio_container *oldest_container, *newest_container;
    uint64_t containers_made, containers_released;
    uint64_t match_changes; /* counts what may have changed the result of a query */

    struct dio_membership_block *membership_blocks;
    struct dio_membership *spare_memberships;
    struct dio_membership *waiting; /* for a frozen list to be unfrozen */
    uint64_t last_rank;
    uint64_t epoch; /* from 1; incrementing it unfreezes every list */
    bool in_epoch;
    bool updating; /* the update hooks or systems of a scene or the app are running */

    /* Drawing is cut into stretches in which none of the game's code runs, so that nothing moves.
     */
    uint64_t stretch;
    uint64_t stretch_estimated; /* the last in which a deep entity's position was asked for */

    struct dio_name *oldest_name, *newest_name;
    struct dio_running_system *running; /* the systems that are running, innermost first */
} dio_objects;

#endif
