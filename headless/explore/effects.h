/* What the search has learnt of each input: whether it does anything, and whether that is good. */
#ifndef DIO_HEADLESS_EXPLORE_EFFECTS_H
#define DIO_HEADLESS_EXPLORE_EFFECTS_H

#include "headless/explore/graph.h"

typedef struct dio_effect {
    int64_t taps, endings;        /* of the game, just after one */
    int64_t at_rest, stirred;     /* taps while nothing was changing, and those that ended that */
    int64_t changes, discoveries; /* of the state, and to one that was not in the graph */
    int64_t scene_changes;
    int64_t stage_changes, prompt_changes; /* the latter at its first tap in a stage */
    int32_t slot;                          /* or -1 */
    bool is_active;
    bool is_hinted; /* its capital, or the same with Control, has shown an effect */
    bool steers;    /* it moves the player one way */
} dio_effect;

typedef struct dio_effects {
    const dio_alphabet *alphabet;
    dio_effect *items; /* one for each symbol; that of symbol 0 is of doing nothing */
    dio_symbol_id slots[DIO_SLOTS];
    int32_t slot_count;
    dio_id_list active; /* the declared symbols, and those that have shown an effect */
    dio_id_list others;
    int64_t quiet_steps, quiet_changes;
    dio_slot_set useful;    /* the slots that are worth tapping in every state */
    dio_slot_set steering;  /* whose symbols steer */
    dio_slot_set switching; /* that often change a variable of few values, as by opening a menu */
    dio_key_map exits;      /* for a value of a variable, the set of slots that have changed it */
    uint16_t tap_frames;    /* in which the game becomes ready for the next tap */
    int32_t taps_after_move, moves_after_move; /* at that pace */
} dio_effects;

/* What came of one step in which nothing was held. */
typedef struct dio_tap_result {
    bool was_at_rest, is_quiet, changed, changed_scenes;
    bool changed_stage, is_first_in_stage;
    bool is_in_graph, is_new;
    bool follows_move, moved; /* the first, if the player moved `tap_frames` before it */
} dio_tap_result;

void dio_effects_start(dio_effects *effects, const dio_alphabet *alphabet);
void dio_effects_free(dio_effects *effects);
void dio_effects_add(dio_effects *effects, dio_symbol_id tap, const dio_tap_result *result);
/* Brings the lists up to date, as must be done before they are first used. */
void dio_effects_review(dio_effects *effects, const dio_variables *variables);
/* The slot of a symbol, given now if it deserves one and one is free; else -1. */
int32_t dio_effects_slot(dio_effects *effects, dio_symbol_id symbol, bool has_effect);

/* Whether a symbol seems only to end the game, or to go back to states that are known. */
bool dio_effects_is_harmful(const dio_effects *effects, dio_symbol_id symbol);
/* Whether it mostly leads to another scene, as a key for pausing does. */
bool dio_effects_interrupts(const dio_effects *effects, dio_symbol_id symbol);
/* The share of the walks among places that should tap a slot. */
double dio_effects_share_of_walks(const dio_effects *effects, int32_t slot);
/* Notes that a tap has ended a value, which is given as a hash with its variable. */
void dio_effects_add_exit(dio_effects *effects, uint64_t value, dio_symbol_id tap);
/* Whether no useful tap ever has, as for an opened door or a box in a corner. */
bool dio_effects_is_final(const dio_effects *effects, uint64_t value);
/* Whether the state is known to stand still without input. */
bool dio_effects_show_rest(const dio_effects *effects);
/* Whether different plays often come to one exact state, so that a graph of those pays. */
bool dio_effects_show_meetings(const dio_effects *effects);

#endif
