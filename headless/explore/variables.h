/*
 * The game's variables, as the search has come to know them: how each has behaved, and so what it
 * is good for. Nothing is known of a variable beforehand, not even by its name.
 */
#ifndef DIO_HEADLESS_EXPLORE_VARIABLES_H
#define DIO_HEADLESS_EXPLORE_VARIABLES_H

#include "headless/explore/key_map.h"
#include "headless/explore/records.h"

enum {
    DIO_SLOTS = 16, /* inputs whose effects are followed one by one */
    DIO_MOST_CANDIDATES = 24,
    DIO_MOST_TRACKED = 16,
    DIO_SIZE_BINS = 40
};

/* An index into the variables; 0 is none. */
typedef uint32_t dio_variable_id;

typedef enum dio_pace {
    DIO_PACE_FIXED,  /* it has never changed */
    DIO_PACE_SLOW,   /* such as a level, a key or a score */
    DIO_PACE_BUSY,   /* such as a place */
    DIO_PACE_IGNORED /* a clock, a counter of moves, or something that moves by itself */
} dio_pace;

/* A number of steps; in a quiet one there has been no input for a while. */
typedef struct dio_step_counts {
    int64_t all, quiet, changing;
} dio_step_counts;

typedef struct dio_drift {
    int64_t changes;
    int64_t net;     /* the rises less the falls */
    int64_t returns; /* to the value before the last */
} dio_drift;

typedef struct dio_variable {
    uint64_t key;
    dio_description description;
    char *texts; /* as they follow a description */
    dio_variable_id family, previous, count;

    bool has_value, varied;
    double first, least, most;
    uint64_t values; /* a bit for each, by its hash */
    uint64_t stacks; /* a bit for each stack of scenes under which it has changed */
    dio_step_counts present;
    dio_drift drift, under[DIO_SLOTS]; /* the latter when just that input was given */
    int64_t quiet_changes;
    uint64_t judged_values;            /* what `values` was when it was last judged */
    int64_t intervals, even_intervals; /* between changes, and those as long as the one before */
    uint32_t sizes[2][DIO_SIZE_BINS];  /* changes by their power of two, with nothing held and with
                                          something */

    dio_pace pace;
    bool counts;     /* it keeps going one way */
    bool glides;     /* how far it moves in a step depends on whether the input is held */
    int32_t undoing; /* the slot under which it returns most */
    bool by_itself;  /* it changes as often without input */
    bool hashed, in_context, is_rare, is_tracked, is_candidate;
    bool can_be_final; /* it is part of the exact state, and may get to a value that stays */
    double steering;   /* how much it is like the player's place; 0 if input does not steer it */
    double bucket;     /* values that are closer than this may count as one */
    double weight;     /* its share of the rollouts */
    uint32_t members;  /* of its family that have changed, if it is the family's first */
    uint8_t flags;     /* for the workers' table */
} dio_variable;

typedef struct dio_variables {
    dio_variable *items;
    size_t count, capacity;
    dio_key_map by_key, families;
    bool is_guided;
    dio_variable_id goal, stack;

    bool stale;                                      /* what follows is out of date */
    dio_variable_id candidates[DIO_MOST_CANDIDATES]; /* for the player's place, the best first */
    size_t candidate_count;
    dio_variable_id tracked[DIO_MOST_TRACKED]; /* each of whose values is explored apart */
    size_t tracked_count;
    double total_weight;
    uint64_t *table; /* sorted, for the workers */
    size_t table_capacity;
    uint32_t table_version;
    uint32_t hash_version; /* rises when hashes of states cease to be comparable */
} dio_variables;

/* One change of a variable, and what it came with. */
typedef struct dio_change {
    double from, to;
    bool returns, is_quiet;
    bool has_interval, is_even; /* it is the third in its rollout or later, and right on time */
    bool is_held;
    int32_t slot, slot_before; /* of the only input, or -1; and of that in its last change */
    uint64_t stack;
} dio_change;

void dio_variables_start(dio_variables *variables, bool is_guided);
void dio_variables_free(dio_variables *variables);
/* Takes a description with its texts. A key that is known, or one too many, changes nothing. */
void dio_variables_describe(dio_variables *variables, uint64_t key, const char *bytes, size_t size);
void dio_variable_add_value(dio_variable *variable, double value);
void dio_variables_add_change(dio_variables *variables, dio_variable *variable,
                              const dio_change *change);
/* The number of different values that it has had, which is rough from about 20 on. */
int32_t dio_variable_distinct(const dio_variable *variable);

static inline bool dio_variable_is_number(const dio_variable *variable)
{
    return variable->description.kind <= DIO_VARIABLE_ENUM ||
           variable->description.kind == DIO_VARIABLE_COUNT;
}

#endif
