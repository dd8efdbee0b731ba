#include "headless/explore/policy.h"

#include <math.h>

enum { STEPS_A_SECOND = 15, MOST_COLUMNS = 250, MOST_ROWS = 80 };

static bool chance(dio_random *random, int32_t percent)
{
    return dio_random_int(random, 0, 99) < percent;
}

/* Whether to let a symbol into a policy this time. */
static bool admits(const dio_effects *effects, dio_symbol_id symbol, dio_random *random)
{
    const dio_symbol *own = &effects->alphabet->symbols[symbol];
    const bool is_capital = own->after.text[0] >= 'A' && own->after.text[0] <= 'Z';
    if (dio_effects_is_harmful(effects, symbol))
        return chance(random, 5);
    /* Of the keys that have shown no effect, games use capitals and Control the least. */
    if (!effects->items[symbol].is_active &&
        (is_capital || own->before.modifiers & DIO_MODIFIER_CONTROL))
        return chance(random, 25);
    return !dio_effects_interrupts(effects, symbol) || chance(random, 15);
}

static dio_symbol_id draw(const dio_effects *effects, const dio_id_list *list, dio_random *random)
{
    for (;;) {
        const dio_symbol_id symbol =
            (dio_symbol_id)list->items[dio_random_bits(random) % list->count];
        if (admits(effects, symbol, random))
            return symbol;
    }
}

/* Mostly an active symbol that steers the player or, for the other hand, one that does something
 * else. */
static dio_symbol_id draw_for_hand(const dio_effects *effects, bool steers, dio_random *random)
{
    for (int32_t tries = 0;; tries++) {
        const dio_symbol_id symbol = draw(effects, &effects->active, random);
        const dio_effect *effect = &effects->items[symbol];
        if (tries == 4 ||
            (effect->steers == steers && (steers || effect->stirred * 4 >= effect->at_rest)))
            return symbol;
    }
}

/* Each active symbol has that chance, or less if there are many. */
static void choose_members(dio_policy *policy, const dio_effects *effects, int32_t percent,
                           dio_random *random)
{
    const dio_id_list *active = &effects->active;
    const size_t first = dio_random_bits(random) % active->count;
    for (size_t index = 0; index < active->count && policy->member_count < DIO_MOST_MEMBERS;
         index++) {
        const dio_symbol_id symbol = (dio_symbol_id)active->items[(first + index) % active->count];
        if (chance(random, percent) && admits(effects, symbol, random))
            policy->members[policy->member_count++] = symbol;
    }
    if (policy->member_count == 0)
        policy->members[policy->member_count++] = draw(effects, active, random);
}

static dio_policy invent(const dio_policies *self, dio_manner manner, dio_random *random)
{
    static const int32_t repeats[] = {0, 40, 70, 85};
    const dio_effects *effects = self->effects;
    dio_policy policy = {.gap = 1 << dio_random_int(random, 1, 3)};
    if (manner == DIO_MANNER_TAPS) {
        choose_members(&policy, effects, chance(random, 50) ? 50 : 85, random);
        policy.gap = 1;
        policy.repeats = repeats[dio_random_int(random, 0, 3)];
        policy.between = chance(random, 25) ? draw(effects, &effects->active, random) : 0;
    } else if (manner == DIO_MANNER_WANDER) {
        choose_members(&policy, effects, 85, random);
        policy.gap = dio_random_int(random, 1, 3);
        policy.holds = 100;
        policy.longest_hold = 4 * policy.gap;
    } else if (manner == DIO_MANNER_STEADY) {
        policy.steady = draw_for_hand(effects, true, random);
        for (int32_t left = chance(random, 70) ? 1 : 2; left > 0; left--)
            policy.members[policy.member_count++] = draw_for_hand(effects, false, random);
        policy.gap += dio_random_int(random, 2, 6);
        policy.holds = chance(random, 70) ? 0 : 100;
        policy.longest_hold = policy.gap;
    } else {
        choose_members(&policy, effects, 50, random);
        policy.holds = chance(random, 50) ? 60 : 100;
        policy.longest_hold = policy.gap << dio_random_int(random, 0, 2);
    }
    const bool has_actions = effects->alphabet->controls->items[0].action[0] != '\0';
    if (effects->others.count > 0 && chance(random, self->seeks_faults || !has_actions ? 50 : 8))
        policy.strays = chance(random, 50) ? 15 : 60;
    return policy;
}

static dio_manner choose_manner(const dio_policies *self, dio_random *random)
{
    double weights[DIO_MANNERS];
    double total = 0;
    double best = 0.01;
    for (dio_manner manner = 0; manner < DIO_MANNERS; manner++)
        best = fmax(best, self->rewards[manner]);
    for (dio_manner manner = 0; manner < DIO_MANNERS; manner++) {
        const double standing = self->rewards[manner] / best;
        const double copies = manner != DIO_MANNER_KEPT ? 1 : self->kept_count > 0 ? 2 : 0;
        total += weights[manner] = (0.25 + standing * standing) * copies;
    }
    dio_manner manner = 0;
    for (double left = total * (double)dio_random_float(random, 0, 1);
         manner + 1 < DIO_MANNERS && (left -= weights[manner]) >= 0;)
        manner++;
    return manner == DIO_MANNER_KEPT && self->kept_count == 0 ? DIO_MANNER_TAPS : manner;
}

dio_player dio_policies_choose(const dio_policies *policies, dio_random *random)
{
    dio_player player = {.manner = choose_manner(policies, random)};
    player.policy = player.manner == DIO_MANNER_KEPT
                        ? policies->kept[dio_random_int(random, 0, policies->kept_count - 1)]
                        : invent(policies, player.manner, random);
    player.pause = chance(random, 25) ? dio_random_int(random, 1, 24) : 0;
    player.wait = dio_random_int(random, 1, player.policy.gap);
    return player;
}

dio_player dio_policies_try_all(const dio_policies *policies, dio_random *random)
{
    const dio_effects *effects = policies->effects;
    dio_player player = {.manner = DIO_MANNER_TAPS, .policy = {.gap = 1, .strays = 80}};
    while (player.policy.member_count < DIO_MOST_MEMBERS)
        player.policy.members[player.policy.member_count++] = draw_for_hand(effects, false, random);
    return player;
}

void dio_policies_credit(dio_policies *policies, const dio_player *player,
                         const dio_play_record *record, dio_random *random)
{
    const double reward =
        0.75 * fmin(record->merit / 8.0, 1) + 0.25 * record->moves / (record->steps + 1);
    policies->rewards[player->manner] += (reward - policies->rewards[player->manner]) / 16;
    /* Of two policies that find as much, the one with less input makes shorter scripts. */
    if (dio_random_int(random, 0, 8 + record->inputs) >= record->merit)
        return;
    const int32_t index = policies->kept_count < DIO_KEPT_POLICIES
                              ? policies->kept_count++
                              : dio_random_int(random, 0, DIO_KEPT_POLICIES - 1);
    policies->kept[index] = player->policy;
}

static dio_step make_idle_step(const dio_alphabet *alphabet)
{
    const int32_t frames = alphabet->controls->frame_rate / STEPS_A_SECOND;
    return (dio_step){.frames = (uint16_t)(frames > DIO_TAP_FRAMES ? frames : DIO_TAP_FRAMES)};
}

/* A size from the least up, and often just that or just above it. */
static uint16_t choose_size(int32_t least, int32_t most, dio_random *random)
{
    const int32_t span = chance(random, 40) || most < least ? 2 : most - least;
    return (uint16_t)(least + dio_random_int(random, 0, span));
}

static void choose_place(dio_step *step, const dio_alphabet *alphabet, dio_symbol_id symbol,
                         dio_random *random)
{
    const dio_control_set *controls = alphabet->controls;
    const dio_signal_kind kind = alphabet->symbols[symbol].before.kind;
    if (kind == DIO_SIGNAL_MOUSE_MOVE) {
        step->x = (uint16_t)dio_random_int(random, 0, controls->width - 1);
        step->y = (uint16_t)dio_random_int(random, 0, controls->height - 1);
    } else if (kind == DIO_SIGNAL_RESIZE) {
        step->x = choose_size(controls->columns, MOST_COLUMNS, random);
        step->y = choose_size(controls->rows, MOST_ROWS, random);
    }
}

static dio_symbol_id choose_symbol(dio_player *self, const dio_effects *effects, dio_random *random)
{
    const dio_policy *policy = &self->policy;
    if (policy->strays > 0 && effects->others.count > 0 && chance(random, policy->strays))
        return draw(effects, &effects->others, random);
    self->owes_between = policy->between && !self->owes_between;
    if (policy->between && !self->owes_between)
        return policy->between;
    if (!self->last || !chance(random, policy->repeats))
        self->last = policy->members[dio_random_int(random, 0, policy->member_count - 1)];
    return self->last;
}

dio_step dio_player_step(dio_player *player, const dio_effects *effects, dio_random *random)
{
    const dio_policy *policy = &player->policy;
    const dio_alphabet *alphabet = effects->alphabet;
    dio_step step = make_idle_step(alphabet);
    if (player->pause > 0) {
        player->pause--;
        return step;
    }
    /* A resize or a move of the mouse is over at once, and is only ever tapped. */
    step.held[0] = alphabet->symbols[policy->steady].name ? policy->steady : 0;
    choose_place(&step, alphabet, step.held[0], random);
    for (size_t slot = 0; slot + 1 < DIO_MOST_HELD; slot++) {
        player->held[slot] =
            player->held[slot] && --player->held_for[slot] > 0 ? player->held[slot] : 0;
        step.held[slot + 1] = player->held[slot];
    }
    if (--player->wait > 0)
        return step;
    player->wait = dio_random_int(random, 1, 2 * policy->gap - 1);
    const dio_symbol_id symbol = choose_symbol(player, effects, random);
    const bool resizes_under_click = alphabet->symbols[step.held[0]].before.kind &&
                                     alphabet->symbols[symbol].before.kind == DIO_SIGNAL_RESIZE;
    if (dio_step_holds(&step, symbol) || resizes_under_click)
        return step;
    choose_place(&step, alphabet, symbol, random);
    if (alphabet->symbols[symbol].name && chance(random, policy->holds)) {
        const size_t slot = player->held[0] && (!player->held[1] || chance(random, 50));
        step.held[slot + 1] = player->held[slot] = symbol;
        player->held_for[slot] = dio_random_int(random, 1, policy->longest_hold);
    } else {
        step.tap = symbol;
    }
    return step;
}
