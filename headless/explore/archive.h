/*
 * The states that have been reached, and the choice of one to go on from. A region is all states
 * in which something holds, such as one variable having one value. A cell is one place of the
 * player in one region, with the cheapest play that is known to lead there.
 */
#ifndef DIO_HEADLESS_EXPLORE_ARCHIVE_H
#define DIO_HEADLESS_EXPLORE_ARCHIVE_H

#include "headless/explore/tree.h"
#include "headless/explore/variables.h"

#include <diorama/random.h>

/* An index into the regions; 0 is none. */
typedef uint32_t dio_region_id;

/* The lists of regions. After these comes one for each variable, of its values. */
typedef enum dio_region_list {
    DIO_LIST_EVERYWHERE, /* one region, of all states */
    DIO_LIST_CONTEXTS,   /* each has the values of all the slow variables that have few */
    DIO_LIST_STAGES,     /* the same, of only those that change most seldom */
    DIO_LIST_PAIRS,      /* of two slow variables */
    DIO_LIST_NEWS,       /* the values of slow variables, in the order in which they were found */
    DIO_LIST_VARIABLES
} dio_region_list;

typedef struct dio_id_list {
    uint32_t *items;
    size_t count, capacity;
    uint32_t picks; /* of a variable's regions */
    double bucket;  /* of a variable, with which these regions were made */
} dio_id_list;

typedef struct dio_region {
    dio_id_list cells;
    dio_variable_id variable; /* if it is of one value */
    double value;
    dio_region_id parts[2]; /* if it is of a pair */
    dio_place entry;        /* the cheapest play into it, */
    uint32_t cost, objects; /* and what that comes to */
    uint32_t picks;
    double failures; /* about the picks since one led to something new */
} dio_region;

typedef struct dio_archive_cell {
    dio_place place;
    uint32_t cost, seen;
    uint32_t objects; /* which make a rollout slow */
    uint16_t picks;
    uint16_t stale_picks; /* since its play was last replaced */
} dio_archive_cell;

typedef struct dio_archive {
    dio_tree *tree;
    const dio_variables *variables;
    dio_region *regions;
    size_t region_count, region_capacity;
    dio_archive_cell *cells;
    size_t cell_count, cell_capacity;
    dio_key_map regions_by_key, cells_by_key;
    dio_id_list *lists;
    size_t list_count, list_capacity;
    uint32_t picks;
} dio_archive;

/* A state, as far as the archive is concerned. */
typedef struct dio_visit {
    uint64_t position; /* a hash of the player's place */
    dio_place place;
    uint32_t cost, objects;
} dio_visit;

typedef struct dio_pick {
    dio_place place;
    uint32_t cost;
    dio_region_id region;
} dio_pick;

void dio_archive_start(dio_archive *archive, dio_tree *tree, const dio_variables *variables);
void dio_archive_free(dio_archive *archive);
size_t dio_archive_bytes(const dio_archive *archive);

/* Each of these finds a region or adds it. A new one must be visited before the next pick. */
dio_region_id dio_archive_region(dio_archive *archive, dio_region_list list, uint64_t key);
dio_region_id dio_archive_value(dio_archive *archive, dio_variable_id variable, double value);
dio_region_id dio_archive_pair(dio_archive *archive, dio_region_id one, dio_region_id other);
/* Returns whether the cell is new. */
bool dio_archive_visit(dio_archive *archive, dio_region_id id, const dio_visit *visit);

/* `target` is the value that the goal's variable should have, or NaN. */
dio_pick dio_archive_pick(dio_archive *archive, double target, dio_random *random);
/* The cheapest play into the nth stage that was found, or false if there is no such. */
bool dio_archive_pick_stage(dio_archive *archive, size_t nth, dio_pick *pick);
/* Tells whether the rollout from a pick found a new cell in its region, and a truly new state. */
void dio_archive_credit(dio_archive *archive, dio_region_id region, bool found_cell,
                        bool found_novelty);

void dio_id_list_add(dio_id_list *list, uint32_t id);

#endif
