/* How a rollout plays: a few inputs, in a manner that it keeps to. Even play gets nowhere. */
#ifndef DIO_HEADLESS_EXPLORE_POLICY_H
#define DIO_HEADLESS_EXPLORE_POLICY_H

#include "headless/explore/effects.h"

enum { DIO_MOST_MEMBERS = 16, DIO_KEPT_POLICIES = 48 };

typedef enum dio_manner {
    DIO_MANNER_TAPS,   /* in quick succession, as for a game of turns */
    DIO_MANNER_STEADY, /* one thing held and another done now and then, as in running and jumping */
    DIO_MANNER_HOLDS,  /* of a few inputs, at leisure */
    DIO_MANNER_WANDER, /* short holds of nearly all, as for a maze */
    DIO_MANNER_KEPT,   /* a policy that has found something before */
    DIO_MANNERS
} dio_manner;

typedef struct dio_policy {
    dio_symbol_id members[DIO_MOST_MEMBERS];
    int32_t member_count;
    dio_symbol_id steady;  /* held throughout, or 0 */
    dio_symbol_id between; /* tapped after each other input, or 0 */
    int32_t gap;           /* the usual steps from one input to the next */
    int32_t longest_hold;  /* in steps */
    /* In percent: the inputs that are held, that repeat the last, and that are not members. */
    int32_t holds, repeats, strays;
} dio_policy;

/* The source of policies, which favours those that have lately found something. */
typedef struct dio_policies {
    const dio_effects *effects;
    bool seeks_faults;
    double rewards[DIO_MANNERS]; /* recent means, from 0 to 1 */
    dio_policy kept[DIO_KEPT_POLICIES];
    int32_t kept_count;
} dio_policies;

/* A policy in use. */
typedef struct dio_player {
    dio_policy policy;
    dio_manner manner;
    int32_t pause, wait; /* steps until anything is done, and until the next input */
    dio_symbol_id last;
    bool owes_between;
    dio_symbol_id held[DIO_MOST_HELD - 1];
    int32_t held_for[DIO_MOST_HELD - 1];
} dio_player;

typedef struct dio_play_record {
    int32_t steps, inputs;
    int32_t moves; /* of the player's place */
    int32_t merit; /* about one for each new place */
} dio_play_record;

dio_player dio_policies_choose(const dio_policies *policies, dio_random *random);
/* One that stays in place, and taps whatever else there is. */
dio_player dio_policies_try_all(const dio_policies *policies, dio_random *random);
/* Tells what has come of some steps of a player. */
void dio_policies_credit(dio_policies *policies, const dio_player *player,
                         const dio_play_record *record, dio_random *random);
dio_step dio_player_step(dio_player *player, const dio_effects *effects, dio_random *random);

#endif
