#include "headless/explore/roles.h"

#include <math.h>

enum {
    ENOUGH_CHANGES = 16,    /* to judge a variable by */
    ENOUGH_UNDER_INPUT = 6, /* to tell which way one input moves it */
    ENOUGH_STEPS = 4000,    /* to stop visiting objects that have shown nothing of use */
    LAST_BUCKETING = 4096,  /* changes, after which the bucket stays */
    FEW_VALUES = 12,
    NARROW_RANGE = 48
};

/* Of the steps in which anything changes, a slow variable changes in less than this share. */
static const double slow_rate = 0.1;

static double ratio(int64_t part, int64_t whole)
{
    return whole > 0 ? (double)part / (double)whole : 0;
}

static double rate_of(const dio_variable *self)
{
    return fmin(ratio(self->drift.changes, self->present.changing), 1);
}

/* The inputs under which it has changed at least so often, and nearly always that way. */
static int32_t count_ways(const dio_variable *self, double sign, int64_t least)
{
    int32_t count = 0;
    for (const dio_drift *under = self->under; under < self->under + DIO_SLOTS; under++)
        count += under->changes >= least && sign * ratio(under->net, under->changes) >= 0.7;
    return count;
}

/* A counter of moves rises under most inputs, even if undoing makes it fall. */
static bool keeps_one_way(const dio_variable *self)
{
    const double way = ratio(self->drift.net, self->drift.changes);
    const double sign = way > 0 ? 1 : -1;
    const int32_t with = count_ways(self, sign, ENOUGH_UNDER_INPUT);
    const int32_t against = count_ways(self, -sign, ENOUGH_UNDER_INPUT / 2);
    return dio_variable_distinct(self) > FEW_VALUES &&
           ((with >= 3 && with >= 4 * against) || (against == 0 && sign * way >= 0.85));
}

/* A step there and back leaves a board as it was. A generator or a history of moves goes on, under
 * every input but one that undoes. */
static bool never_returns(const dio_variable *self)
{
    int32_t balance = 0;
    for (const dio_drift *under = self->under; under < self->under + DIO_SLOTS; under++)
        if (under->changes >= ENOUGH_CHANGES)
            balance += ratio(under->returns, under->changes) < 0.03 ? 1 : -1;
    return balance > 0 || (balance == 0 && ratio(self->drift.returns, self->drift.changes) < 0.03);
}

static int32_t find_undoing(const dio_variable *self)
{
    int32_t best = 0;
    for (int32_t slot = 1; slot < DIO_SLOTS; slot++)
        if (ratio(self->under[slot].returns, self->under[slot].changes + ENOUGH_UNDER_INPUT) >
            ratio(self->under[best].returns, self->under[best].changes + ENOUGH_UNDER_INPUT))
            best = slot;
    return best;
}

static bool is_periodic(const dio_variable *self)
{
    return self->intervals >= ENOUGH_UNDER_INPUT &&
           ratio(self->even_intervals, self->intervals) > 0.7;
}

/* The most by which some one input shifts the odds of a rise, beyond what chance would. */
static double find_bias(const dio_variable *self)
{
    const double usual = ratio(self->drift.net, self->drift.changes);
    double bias = 0;
    for (const dio_drift *under = self->under; under < self->under + DIO_SLOTS; under++)
        if (under->changes >= ENOUGH_UNDER_INPUT)
            bias = fmax(bias, fabs(ratio(under->net, under->changes) - usual) -
                                  1.5 / sqrt((double)under->changes));
    return fmin(bias, 1);
}

/* The bin of the longest changes that are common, or 0 if there are too few to tell. */
static int32_t find_stride(const uint32_t sizes[DIO_SIZE_BINS])
{
    int64_t total = 0;
    int32_t stride = 0;
    for (int32_t bin = 0; bin < DIO_SIZE_BINS; bin++)
        total += sizes[bin];
    for (int32_t bin = 0; total >= ENOUGH_UNDER_INPUT && bin < DIO_SIZE_BINS; bin++)
        stride = ratio(sizes[bin], total) > 0.2 ? bin : stride;
    return stride;
}

/* What glides gets two steps' worth of its movement, and what goes by strides gets one of those. */
static double choose_bucket(dio_variable *self)
{
    const int32_t one = DIO_SIZE_BINS / 2;
    const bool is_whole = self->description.kind != DIO_VARIABLE_REAL;
    const int32_t tapped = find_stride(self->sizes[0]);
    const int32_t held = find_stride(self->sizes[1]);
    const int32_t stride = held > tapped ? held : tapped;
    /* An index into a grid moves by one, or by a row. */
    const bool is_index = is_whole && self->sizes[1][one] > self->sizes[1][stride] / 4;
    self->glides = held > 0 && held != tapped && !is_index;
    if (stride == 0 || is_index || (is_whole && self->most - self->least < NARROW_RANGE))
        return 1;
    if (self->pace == DIO_PACE_SLOW && self->steering == 0)
        return is_whole || stride > one ? 1 : ldexp(1, stride - one);
    return ldexp(1, (self->glides ? held + 1 : stride) - one);
}

static dio_pace choose_pace(const dio_variable *self, bool is_noise)
{
    const dio_variable_source source = self->description.source;
    const double rate = rate_of(self);
    if (self->drift.changes == 0)
        return DIO_PACE_FIXED;
    if (self->description.kind == DIO_VARIABLE_ELEMENT || source == DIO_SOURCE_GOAL)
        return DIO_PACE_BUSY;
    if (self->drift.changes < ENOUGH_CHANGES)
        return DIO_PACE_SLOW;
    if (source == DIO_SOURCE_GUIDE || self->steering > 0)
        return rate < slow_rate ? DIO_PACE_SLOW : DIO_PACE_BUSY;
    if (is_periodic(self))
        return DIO_PACE_IGNORED;
    if (rate < slow_rate)
        return self->by_itself && source == DIO_SOURCE_UNNAMED ? DIO_PACE_IGNORED : DIO_PACE_SLOW;
    /* One that falls, and lags far behind the moves, may be of what is left to collect. */
    if (self->counts)
        return rate < 0.5 && self->drift.net < 0 ? DIO_PACE_BUSY : DIO_PACE_IGNORED;
    return self->by_itself || is_noise ? DIO_PACE_IGNORED : DIO_PACE_BUSY;
}

void dio_roles_judge(dio_variables *variables, dio_variable *variable)
{
    const dio_variable_source source = variable->description.source;
    const int64_t changes = variable->drift.changes;
    const int32_t distinct = dio_variable_distinct(variable);
    const double rate = rate_of(variable);
    const double bias = find_bias(variable);
    variable->counts = changes >= ENOUGH_CHANGES && keeps_one_way(variable);
    variable->by_itself =
        variable->quiet_changes >= 4 && ratio(variable->quiet_changes, variable->present.quiet) >=
                                            0.3 * ratio(changes, variable->present.all);
    const bool is_steered = bias >= (variable->by_itself ? 0.7 : 0.3) &&
                            variable->description.kind != DIO_VARIABLE_COUNT;
    variable->steering = is_steered && !variable->counts ? bias * sqrt(rate * distinct) : 0;
    if (source == DIO_SOURCE_GUIDE && changes >= ENOUGH_CHANGES && rate >= slow_rate)
        variable->steering = fmax(variable->steering, 0.1);
    const bool is_noise =
        changes >= ENOUGH_CHANGES && rate > 0.4 && distinct > FEW_VALUES && never_returns(variable);
    variable->pace = choose_pace(variable, is_noise);
    variable->hashed =
        source == DIO_SOURCE_GUIDE || variable->steering > 0 ||
        !(variable->counts || variable->by_itself || is_noise || is_periodic(variable));
    if (variable->description.step == 0 && changes >= ENOUGH_CHANGES && changes <= LAST_BUCKETING)
        variable->bucket = choose_bucket(variable);
    if (variables->is_guided && source < DIO_SOURCE_GUIDE)
        variable->pace = DIO_PACE_IGNORED;
    if (source == DIO_SOURCE_GOAL || (variables->is_guided && source != DIO_SOURCE_GUIDE))
        variable->steering = 0;
    variable->undoing = find_undoing(variable);
    variable->judged_values = variable->values;
    variables->stale = true;
}

bool dio_roles_are_neighbours(const dio_variables *variables, dio_variable_id one,
                              dio_variable_id other)
{
    return variables->items[one].previous == other || variables->items[other].previous == one;
}

/* Keeps a list sorted by a score, the highest first, and drops what falls off its end. */
static void rank(dio_variable_id *list, double *scores, size_t *count, size_t most,
                 dio_variable_id id, double score)
{
    size_t at = *count;
    *count += *count < most;
    for (; at > 0 && scores[at - 1] < score; at--) {
        if (at < most) {
            list[at] = list[at - 1];
            scores[at] = scores[at - 1];
        }
    }
    if (at < most) {
        list[at] = id;
        scores[at] = score;
    }
}

/* No input may steer a hero's height as it does the neighbouring field, yet it is half the place.
 */
static void choose_candidates(dio_variables *self)
{
    double scores[DIO_MOST_CANDIDATES];
    self->candidate_count = 0;
    for (dio_variable_id id = 1; id < self->count; id++) {
        self->items[id].is_candidate = false;
        if (self->items[id].steering > 0)
            rank(self->candidates, scores, &self->candidate_count, DIO_MOST_CANDIDATES / 3, id,
                 self->items[id].steering);
    }
    const size_t steered = self->candidate_count;
    for (dio_variable_id id = 1; id < self->count; id++) {
        dio_variable *item = &self->items[id];
        bool beside = false;
        for (size_t index = 0; index < steered; index++) {
            item->is_candidate |= self->candidates[index] == id;
            beside |= dio_roles_are_neighbours(self, self->candidates[index], id);
        }
        if (beside && !item->is_candidate && !item->counts && rate_of(item) >= slow_rate &&
            self->candidate_count < DIO_MOST_CANDIDATES) {
            self->candidates[self->candidate_count++] = id;
            item->is_candidate = true;
        }
    }
}

static bool is_of_use(const dio_variable *item)
{
    return item->pace == DIO_PACE_SLOW || item->pace == DIO_PACE_BUSY;
}

/* The rarer its changes, the more each is likely to mean. A family shares one weight. */
static double choose_weight(const dio_variables *self, const dio_variable *item)
{
    const dio_variable_source source = item->description.source;
    if (!is_of_use(item) || source == DIO_SOURCE_GOAL)
        return 0;
    double weight = item->pace == DIO_PACE_BUSY ? 0.3 : rate_of(item) < slow_rate / 20 ? 2 : 1;
    weight = item->description.kind == DIO_VARIABLE_ELEMENT && rate_of(item) < 0.5 ? 1.5 : weight;
    /* A hash with ever new values, as of the squares that have been seen, says little by each. */
    if (item->description.kind == DIO_VARIABLE_HASH && dio_variable_distinct(item) > 2 * FEW_VALUES)
        weight *= 0.2;
    if (self->candidate_count > 0 && item == &self->items[self->candidates[0]])
        weight = 0.9;
    const double members = self->items[item->family].members;
    return weight * (source == DIO_SOURCE_UNNAMED ? 0.5 : 1) / (0.25 + 0.75 * members);
}

/* Such as a key or a level. The more values it has, the more seldom it must change. */
static bool is_rare(const dio_variable *item)
{
    const int32_t distinct = dio_variable_distinct(item);
    if (item->weight < 0.8 || item->description.kind == DIO_VARIABLE_HASH)
        return false;
    return distinct <= FEW_VALUES / 2
               ? item->in_context && rate_of(item) < slow_rate / 20
               : distinct <= 2 * FEW_VALUES && rate_of(item) < slow_rate / 70;
}

static void choose_weights(dio_variables *self)
{
    double scores[DIO_MOST_TRACKED];
    dio_variable *const end = self->items + self->count;
    /* A family's first member comes before the rest. */
    for (dio_variable *item = self->items + 1; item < end; item++) {
        item->members = 0;
        self->items[item->family].members += is_of_use(item);
    }
    self->total_weight = 0;
    self->tracked_count = 0;
    for (dio_variable_id id = 1; id < self->count; id++) {
        dio_variable *item = &self->items[id];
        const bool is_guide = item->description.source == DIO_SOURCE_GUIDE;
        self->total_weight += item->weight = choose_weight(self, item);
        item->in_context = is_guide || (item->hashed && dio_variable_distinct(item) <= FEW_VALUES);
        item->is_rare = is_rare(item);
        item->is_tracked = false;
        if (item->pace == DIO_PACE_SLOW || (is_guide && is_of_use(item)))
            rank(self->tracked, scores, &self->tracked_count, DIO_MOST_TRACKED, id, item->weight);
    }
    for (size_t index = 0; index < self->tracked_count; index++)
        self->items[self->tracked[index]].is_tracked = true;
}

/* What moves in most turns and is not the player, such as a patrol, would multiply the states. */
static bool is_hashed(const dio_variables *self, const dio_variable *item)
{
    const dio_variable_id id = (dio_variable_id)(item - self->items);
    if (self->candidate_count == 0 || item->description.source == DIO_SOURCE_GUIDE)
        return item->hashed;
    const dio_variable_id best = self->candidates[0];
    if (item->is_candidate && (item->steering >= self->items[best].steering / 4 ||
                               (item->by_itself && dio_roles_are_neighbours(self, best, id))))
        return true;
    return item->hashed &&
           !(dio_variable_is_number(item) && item->pace == DIO_PACE_BUSY && rate_of(item) > 0.3);
}

static void update_table(dio_variables *self)
{
    dio_variable *const end = self->items + self->count;
    for (dio_variable *item = self->items + 1; item < end; item++) {
        const bool is_kept = item->is_candidate || item->description.kind == DIO_VARIABLE_STACK ||
                             item->description.kind == DIO_VARIABLE_COUNT;
        const bool is_idle_object =
            item->description.source == DIO_SOURCE_UNNAMED && item->pace == DIO_PACE_FIXED;
        item->flags = (is_hashed(self, item) && !is_idle_object ? 0 : DIO_KEY_UNHASHED) |
                      (item->pace == DIO_PACE_IGNORED && !is_kept ? DIO_KEY_MUTED : 0);
        const bool is_exact = !(item->flags & DIO_KEY_UNHASHED);
        item->can_be_final =
            is_exact && item->pace == DIO_PACE_SLOW && dio_variable_is_number(item);
        /* The variable of a large array's elements comes before that of its hash. */
        if (item->description.kind == DIO_VARIABLE_HASH &&
            self->items[item->previous].description.kind == DIO_VARIABLE_ELEMENT)
            self->items[item->previous].can_be_final = is_exact;
        if (item->description.kind == DIO_VARIABLE_COUNT)
            item->flags |= DIO_KEY_UNVISITED;
        /* A type's count comes before its objects. */
        if (is_of_use(item) || item->is_candidate ||
            (is_idle_object && self->items[item->family].present.all < ENOUGH_STEPS))
            self->items[item->count].flags &= (uint8_t)~DIO_KEY_UNVISITED;
    }
    for (size_t index = 0; index + 1 < self->count; index++) {
        const uint64_t key = self->table[index] & ~(uint64_t)DIO_KEY_SPARE;
        const dio_variable *item = &self->items[dio_key_map_find(&self->by_key, key)];
        const uint64_t flipped = self->table[index] ^ (key | item->flags);
        self->table[index] ^= flipped;
        self->table_version += flipped != 0;
        self->hash_version += (flipped & DIO_KEY_UNHASHED) && item->drift.changes > 0;
    }
}

void dio_roles_assign(dio_variables *variables)
{
    choose_candidates(variables);
    choose_weights(variables);
    update_table(variables);
    variables->stale = false;
}
