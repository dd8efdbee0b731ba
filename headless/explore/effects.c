#include "headless/explore/effects.h"

#include "replay/support/heap.h"

#include <stdlib.h>

enum {
    ENOUGH_QUIET_STEPS = 100,
    ENOUGH_TAPS = 40,
    ENOUGH_CHANGES = 20000,
    MOST_EXITS = 1 << 16,
    MOST_TAP_FRAMES = 40
};

void dio_effects_start(dio_effects *effects, const dio_alphabet *alphabet)
{
    *effects = (dio_effects){.alphabet = alphabet,
                             .items = dio_heap_new(alphabet->count, sizeof(dio_effect)),
                             .tap_frames = DIO_TAP_FRAMES};
    for (size_t index = 0; index < alphabet->count; index++)
        effects->items[index].slot = -1;
}

void dio_effects_free(dio_effects *effects)
{
    free(effects->items);
    free(effects->active.items);
    free(effects->others.items);
    dio_key_map_free(&effects->exits);
}

/* A player who can hardly ever move twice in a row is waiting for something, such as a slide. */
static void time_taps(dio_effects *self, bool moved)
{
    self->moves_after_move += moved;
    if (++self->taps_after_move < 2 * ENOUGH_TAPS)
        return;
    if (self->moves_after_move * 16 < self->taps_after_move && self->tap_frames < MOST_TAP_FRAMES)
        self->tap_frames = (uint16_t)(self->tap_frames + 1 + self->tap_frames / 2);
    self->taps_after_move = self->moves_after_move = 0;
}

void dio_effects_add(dio_effects *effects, dio_symbol_id tap, const dio_tap_result *result)
{
    dio_effect *effect = &effects->items[tap];
    effect->taps++;
    effect->scene_changes += result->changed_scenes;
    effect->stage_changes += result->changed_stage;
    effect->prompt_changes += result->changed_stage && result->is_first_in_stage;
    effect->at_rest += result->was_at_rest;
    effect->stirred += result->was_at_rest && result->changed;
    effect->changes += result->is_in_graph && result->changed;
    effect->discoveries += result->is_new;
    effects->quiet_steps += result->is_quiet;
    effects->quiet_changes += result->is_quiet && result->changed;
    if (result->follows_move && effect->steers)
        time_taps(effects, result->moved);
}

static void find_steering(dio_effects *self, const dio_variables *variables)
{
    self->steering = 0;
    for (int32_t slot = 0; slot < self->slot_count; slot++) {
        dio_effect *effect = &self->items[self->slots[slot]];
        effect->steers = false;
        for (size_t rank = 0; rank < 2 && rank < variables->candidate_count; rank++) {
            const dio_variable *place = &variables->items[variables->candidates[rank]];
            const dio_drift *under = &place->under[slot];
            effect->steers |= place->steering >= 1 && under->changes * 16 > place->drift.changes &&
                              llabs(under->net) * 10 > under->changes * 7;
        }
        self->steering |= (dio_slot_set)effect->steers << slot;
    }
}

static void find_switching(dio_effects *self, const dio_variables *variables)
{
    self->switching = 0;
    for (const dio_variable *item = variables->items + 1;
         item < variables->items + variables->count; item++) {
        if (!item->in_context || item->by_itself || item->description.source != DIO_SOURCE_NAMED)
            continue;
        for (int32_t slot = 0; slot < self->slot_count; slot++) {
            const int64_t changes = item->under[slot].changes;
            if (changes * 5 > self->items[self->slots[slot]].taps + 8 &&
                changes * 4 > item->drift.changes)
                self->switching |= 1U << slot;
        }
    }
}

static void find_useful_slots(dio_effects *self)
{
    self->useful = 0;
    for (int32_t slot = 0; slot < self->slot_count; slot++)
        if (self->items[self->slots[slot]].is_active &&
            !dio_effects_is_harmful(self, self->slots[slot]))
            self->useful |= 1U << slot;
}

/* Two symbols that do the same would each seem to lead only to states that are known. */
static bool is_on_trial(const dio_effect *effect)
{
    return effect->is_hinted && effect->at_rest < ENOUGH_TAPS;
}

/* A key is taken to do something if things stir far more often after it than after the others. */
void dio_effects_review(dio_effects *effects, const dio_variables *variables)
{
    find_steering(effects, variables);
    find_switching(effects, variables);
    const dio_symbol *symbols = effects->alphabet->symbols;
    int64_t at_rest = effects->items[0].at_rest + 1;
    int64_t stirred = effects->items[0].stirred;
    for (size_t index = 0; index < effects->others.count; index++) {
        const uint32_t id = effects->others.items[index];
        at_rest += symbols[id].use == DIO_SYMBOL_OTHER ? effects->items[id].at_rest : 0;
        stirred += symbols[id].use == DIO_SYMBOL_OTHER ? effects->items[id].stirred : 0;
    }
    size_t stirring = 0;
    for (size_t index = 0; index < effects->others.count; index++)
        stirring += effects->items[effects->others.items[index]].stirred > 0;
    /* Where nothing ever stirs by itself, or for just any key, once is proof. */
    const bool has_chance = effects->items[0].stirred > 0 ||
                            effects->items[0].at_rest < ENOUGH_TAPS ||
                            stirring * 16 > effects->others.count;
    bool has_own_keys = false;
    for (size_t index = 0; index < effects->active.count; index++)
        has_own_keys |= effects->items[effects->active.items[index]].stirred > 0;
    effects->active.count = effects->others.count = 0;
    for (uint32_t id = 1; id < effects->alphabet->count; id++) {
        dio_effect *effect = &effects->items[id];
        const int64_t elsewhere = stirred - (effect->is_active ? 0 : effect->stirred);
        const double by_chance =
            has_chance * (double)effect->at_rest * (double)elsewhere / (double)at_rest;
        const bool stirs = (double)effect->stirred > 6 * by_chance + 0.9;
        dio_effect *plainer = &effects->items[symbols[id].plainer];
        plainer->is_hinted |= stirs && symbols[id].plainer;
        const bool is_needed =
            stirs ? !plainer->is_active && !is_on_trial(plainer) : is_on_trial(effect);
        const bool is_assumed =
            effect->stirred > 0 || effect->at_rest < ENOUGH_TAPS || !has_own_keys;
        effect->is_active = symbols[id].use == DIO_SYMBOL_DECLARED ||
                            (symbols[id].use == DIO_SYMBOL_COMMON && is_assumed) ||
                            (symbols[id].use == DIO_SYMBOL_OTHER && is_needed);
        if (symbols[id].use != DIO_SYMBOL_SHRINKING)
            dio_id_list_add(effect->is_active ? &effects->active : &effects->others, id);
    }
    /* A policy needs something to draw. */
    if (effects->active.count == 0)
        dio_id_list_add(&effects->active, effects->others.items[0]);
    find_useful_slots(effects);
}

int32_t dio_effects_slot(dio_effects *effects, dio_symbol_id symbol, bool has_effect)
{
    /* An action may do something in only one place, as on the stairs, so it is worth a try in each.
     */
    const bool is_deserved = has_effect || (effects->alphabet->symbols[symbol].is_action &&
                                            effects->active.count <= DIO_SLOTS);
    dio_effect *effect = &effects->items[symbol];
    const dio_signal_kind placed = effects->alphabet->symbols[symbol].before.kind;
    /* What a click does depends on where it is. */
    if (effect->slot < 0 && is_deserved && effect->is_active && effects->slot_count < DIO_SLOTS &&
        placed != DIO_SIGNAL_MOUSE_MOVE && placed != DIO_SIGNAL_RESIZE) {
        effect->slot = effects->slot_count++;
        effects->slots[effect->slot] = symbol;
    }
    return effect->slot;
}

bool dio_effects_is_harmful(const dio_effects *effects, dio_symbol_id symbol)
{
    const dio_effect *effect = &effects->items[symbol];
    /* A move that is only risky may be the way to the goal. */
    if (effect->steers || effect->endings > 8 * effect->taps)
        return !effect->steers;
    /* Measured against the best, since in the end nothing is new. */
    double best = 0;
    for (int32_t slot = 0; slot < effects->slot_count; slot++) {
        const dio_effect *other = &effects->items[effects->slots[slot]];
        const double yield = (double)other->discoveries / (double)(other->changes + 100);
        best = yield > best ? yield : best;
    }
    return (double)(effect->discoveries + 1) < best * (double)effect->changes / 12;
}

bool dio_effects_interrupts(const dio_effects *effects, dio_symbol_id symbol)
{
    return effects->items[symbol].scene_changes * 3 > effects->items[symbol].taps + 8;
}

double dio_effects_share_of_walks(const dio_effects *effects, int32_t slot)
{
    const dio_effect *effect = &effects->items[effects->slots[slot]];
    if (effect->steers)
        return 1;
    /* What works at the first try uses something up. What must be tried in many places takes
     * something, or leads on. */
    if (effects->switching >> slot & 1 || effect->prompt_changes * 2 > effect->stage_changes + 2)
        return 0.15;
    return effect->stage_changes > 0 ? 0.9 : 0.5;
}

void dio_effects_add_exit(dio_effects *effects, uint64_t value, dio_symbol_id tap)
{
    const int32_t slot = effects->items[tap].slot;
    if (slot >= 0 && effects->exits.count < MOST_EXITS)
        dio_key_map_add(&effects->exits, value,
                        dio_key_map_find(&effects->exits, value) | 1U << slot);
}

bool dio_effects_is_final(const dio_effects *effects, uint64_t value)
{
    return !(dio_key_map_find(&effects->exits, value) & effects->useful);
}

bool dio_effects_show_rest(const dio_effects *effects)
{
    return effects->quiet_steps >= ENOUGH_QUIET_STEPS &&
           effects->quiet_changes * 25 < effects->quiet_steps;
}

bool dio_effects_show_meetings(const dio_effects *effects)
{
    int64_t changes = 0;
    int64_t discoveries = 0;
    for (int32_t slot = 0; slot < effects->slot_count; slot++) {
        changes += effects->items[effects->slots[slot]].changes;
        discoveries += effects->items[effects->slots[slot]].discoveries;
    }
    return changes < ENOUGH_CHANGES || discoveries * 2 < changes;
}
