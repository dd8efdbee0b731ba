#include "headless/explore/archive.h"

#include "replay/support/heap.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* The cheapest play to a cell may be one that is doomed, or has the wrong timing. */
    STALE_PICKS = 4,
    REGION_SAMPLES = 5,
    CELL_SAMPLES = 12,
    USUAL_OBJECTS = 300,
    MOST_TRIES = 64,
    ENTRY_PERCENT = 30
};

void dio_id_list_add(dio_id_list *list, uint32_t id)
{
    list->items = dio_heap_reserve(list->items, &list->capacity, list->count + 1, sizeof id);
    list->items[list->count++] = id;
}

void dio_archive_start(dio_archive *archive, dio_tree *tree, const dio_variables *variables)
{
    *archive =
        (dio_archive){.tree = tree, .variables = variables, .region_count = 1, .cell_count = 1};
    archive->regions = dio_heap_reserve(NULL, &archive->region_capacity, 1, sizeof(dio_region));
    archive->regions[0] = (dio_region){0};
}

void dio_archive_free(dio_archive *archive)
{
    for (size_t index = 0; index < archive->region_count; index++)
        free(archive->regions[index].cells.items);
    for (size_t index = 0; index < archive->list_count; index++)
        free(archive->lists[index].items);
    free(archive->regions);
    free(archive->cells);
    free(archive->lists);
    dio_key_map_free(&archive->regions_by_key);
    dio_key_map_free(&archive->cells_by_key);
    *archive = (dio_archive){0};
}

size_t dio_archive_bytes(const dio_archive *archive)
{
    /* With the lists that hold their indices, which have room to grow. */
    const size_t least_list = 96;
    return archive->region_capacity * sizeof(dio_region) + archive->region_count * least_list +
           archive->cell_capacity * (sizeof(dio_archive_cell) + 2 * sizeof(uint32_t)) +
           dio_key_map_bytes(&archive->regions_by_key) + dio_key_map_bytes(&archive->cells_by_key);
}

static dio_id_list *list_at(dio_archive *self, size_t index)
{
    self->lists =
        dio_heap_reserve(self->lists, &self->list_capacity, index + 1, sizeof(dio_id_list));
    while (self->list_count <= index)
        self->lists[self->list_count++] = (dio_id_list){0};
    return &self->lists[index];
}

static dio_region_id find_or_add(dio_archive *self, size_t list, uint64_t key,
                                 const dio_region *region)
{
    key = dio_key_join(list, key);
    dio_region_id id = dio_key_map_find(&self->regions_by_key, key);
    if (id)
        return id;
    id = (dio_region_id)self->region_count++;
    self->regions =
        dio_heap_reserve(self->regions, &self->region_capacity, self->region_count, sizeof *region);
    self->regions[id] = *region;
    self->regions[id].cost = UINT32_MAX;
    dio_key_map_add(&self->regions_by_key, key, id);
    dio_id_list_add(list_at(self, list), id);
    return id;
}

dio_region_id dio_archive_region(dio_archive *archive, dio_region_list list, uint64_t key)
{
    return find_or_add(archive, list, key, &(dio_region){0});
}

dio_region_id dio_archive_value(dio_archive *archive, dio_variable_id variable, double value)
{
    const double bucket = archive->variables->items[variable].bucket;
    dio_id_list *list = list_at(archive, DIO_LIST_VARIABLES + variable);
    list->count = list->bucket == bucket ? list->count : 0;
    list->bucket = bucket;
    const uint64_t key = dio_key_join((dio_observation){.value = bucket}.number,
                                      (dio_observation){.value = floor(value / bucket)}.number);
    const size_t regions = archive->region_count;
    const dio_region_id id = find_or_add(archive, DIO_LIST_VARIABLES + variable, key,
                                         &(dio_region){.variable = variable, .value = value});
    if (archive->region_count > regions &&
        archive->variables->items[variable].pace == DIO_PACE_SLOW &&
        archive->variables->items[variable].weight >= 1)
        dio_id_list_add(list_at(archive, DIO_LIST_NEWS), id);
    return id;
}

dio_region_id dio_archive_pair(dio_archive *archive, dio_region_id one, dio_region_id other)
{
    const uint64_t key = one < other ? dio_key_join(one, other) : dio_key_join(other, one);
    return find_or_add(archive, DIO_LIST_PAIRS, key, &(dio_region){.parts = {one, other}});
}

bool dio_archive_visit(dio_archive *archive, dio_region_id id, const dio_visit *visit)
{
    dio_region *region = &archive->regions[id];
    const uint64_t key = dio_key_join(id, visit->position);
    uint32_t index = dio_key_map_find(&archive->cells_by_key, key);
    const bool is_new = index == 0;
    if (is_new) {
        index = (uint32_t)archive->cell_count++;
        archive->cells = dio_heap_reserve(archive->cells, &archive->cell_capacity,
                                          archive->cell_count, sizeof(dio_archive_cell));
        archive->cells[index] = (dio_archive_cell){0};
        dio_key_map_add(&archive->cells_by_key, key, index);
        dio_id_list_add(&region->cells, index);
    }
    dio_archive_cell *cell = &archive->cells[index];
    cell->seen += cell->seen < UINT32_MAX;
    if (is_new || visit->cost < cell->cost || cell->stale_picks >= STALE_PICKS) {
        cell->place = visit->place;
        cell->cost = visit->cost;
        cell->objects = visit->objects;
        cell->stale_picks = 0;
        dio_tree_keep(archive->tree, visit->place);
    }
    if (visit->cost < region->cost) {
        region->entry = visit->place;
        region->cost = visit->cost;
        region->objects = visit->objects;
        dio_tree_keep(archive->tree, visit->place);
    }
    return is_new;
}

/* Picking. */

/* Each power of two of age is as likely as another, so the newest have the best odds. */
static uint32_t sample_recent(const dio_id_list *list, dio_random *random)
{
    if (!list->items)
        return 0;
    int32_t bits = 0;
    while ((size_t)1 << bits < list->count)
        bits++;
    const uint64_t span = UINT64_C(1) << dio_random_int(random, 0, bits);
    const size_t age = (size_t)(dio_random_bits(random) % span);
    return list->items[age < list->count ? list->count - 1 - age : 2 * list->count - 1 - age];
}

static size_t sample_variable(const dio_variables *variables, dio_random *random)
{
    double left = (double)dio_random_float(random, 0, 1) * variables->total_weight;
    size_t id = 1;
    while (id + 1 < variables->count && (left -= variables->items[id].weight) >= 0)
        id++;
    return id;
}

static dio_region_id sample_region(dio_archive *self, bool with_pairs, dio_random *random)
{
    static const int32_t percents[] = {[DIO_LIST_EVERYWHERE] = 4,
                                       [DIO_LIST_CONTEXTS] = 7,
                                       [DIO_LIST_STAGES] = 20,
                                       [DIO_LIST_PAIRS] = 10,
                                       [DIO_LIST_NEWS] = 22};
    size_t index = 0;
    for (int32_t left = dio_random_int(random, 0, 99);
         index < DIO_LIST_VARIABLES && (left -= percents[index]) >= 0;)
        index++;
    if (index == DIO_LIST_VARIABLES || (index == DIO_LIST_PAIRS && !with_pairs))
        index = DIO_LIST_VARIABLES + sample_variable(self->variables, random);
    const dio_id_list *list = list_at(self, index);
    /* What is sought may lie in an early stage of a game that goes on for ever. */
    if (index == DIO_LIST_STAGES && list->count > 0 && with_pairs)
        return list->items[dio_random_bits(random) % list->count];
    return sample_recent(list->count > 0 ? list : list_at(self, DIO_LIST_EVERYWHERE), random);
}

typedef enum strategy {
    DEEPEST, /* what takes longest to reach is likely to be progress */
    RAREST,  /* what has had the fewest rollouts */
    CLOSEST  /* to the goal */
} strategy;

static double score_region(const dio_archive *self, const dio_region *region, strategy how,
                           double target)
{
    const dio_variable *variable = &self->variables->items[region->variable];
    /* A variable may since have turned out to be noise. And one with many values may always have
     * deeper ones, so it must not take all. */
    if (region->variable && how != CLOSEST &&
        (variable->weight == 0 ||
         (!variable->in_context &&
          self->lists[DIO_LIST_VARIABLES + region->variable].picks > self->picks / 4)))
        return 0;
    if (how == DEEPEST)
        return (1.0 + region->cost) / (1 + region->failures / 8);
    if (how == RAREST)
        return 1 / (1 + region->picks / 4.0 + region->failures);
    return 1 / ((fabs(region->value - target) + variable->bucket) * (1 + region->failures / 32.0));
}

static dio_region_id pick_region(dio_archive *self, double target, dio_random *random)
{
    const size_t goal = DIO_LIST_VARIABLES + self->variables->goal;
    const bool has_target =
        self->variables->goal && !isnan(target) && list_at(self, goal)->count > 0;
    strategy how = dio_random_int(random, 0, 99) < 60 ? DEEPEST : RAREST;
    how = has_target && dio_random_int(random, 0, 3) == 0 ? CLOSEST : how;
    dio_region_id best = 0;
    double best_score = 0;
    for (int32_t sample = 0; sample < REGION_SAMPLES * (how == CLOSEST ? 3 : 1); sample++) {
        const dio_region_id id = how == CLOSEST ? sample_recent(list_at(self, goal), random)
                                                : sample_region(self, how == RAREST, random);
        const double score = score_region(self, &self->regions[id], how, target);
        if (!best || score > best_score) {
            best = id;
            best_score = score;
        }
    }
    return best;
}

static dio_archive_cell *pick_cell(dio_archive *self, const dio_id_list *cells, dio_random *random)
{
    const bool deepest = dio_random_int(random, 0, 2) == 0;
    dio_archive_cell *best = NULL;
    double best_score = 0;
    for (int32_t sample = 0; sample < CELL_SAMPLES; sample++) {
        dio_archive_cell *cell =
            &self->cells[sample % 3 == 0 ? sample_recent(cells, random)
                                         : cells->items[dio_random_bits(random) % cells->count]];
        const double score = deepest ? (1.0 + cell->cost) / (1 + cell->picks / 16.0)
                                     : 1 / (cell->seen + 3.0 * cell->picks);
        if (!best || score > best_score) {
            best = cell;
            best_score = score;
        }
    }
    return best;
}

dio_pick dio_archive_pick(dio_archive *archive, double target, dio_random *random)
{
    if (list_at(archive, DIO_LIST_EVERYWHERE)->count == 0)
        return (dio_pick){0};
    for (int32_t tries = 1;; tries++) {
        const dio_region_id id = pick_region(archive, target, random);
        dio_region *region = &archive->regions[id];
        dio_archive_cell entry = {region->entry, region->cost, .objects = region->objects};
        /* Most of a region's cells may be of plays that have since been lost. */
        dio_archive_cell *cell = dio_random_int(random, 0, 99) < ENTRY_PERCENT
                                     ? &entry
                                     : pick_cell(archive, &region->cells, random);
        /* A state with ten times the objects gets a tenth of the rollouts, and so as much time. */
        if (tries < MOST_TRIES &&
            dio_random_bits(random) % (cell->objects + UINT64_C(1)) >= USUAL_OBJECTS)
            continue;
        region->picks++;
        archive->picks++;
        list_at(archive, DIO_LIST_VARIABLES + region->variable)->picks++;
        cell->picks = (uint16_t)(cell->picks + (cell->picks < UINT16_MAX));
        cell->stale_picks = (uint16_t)(cell->stale_picks + (cell->stale_picks < STALE_PICKS));
        return (dio_pick){cell->place, cell->cost, id};
    }
}

bool dio_archive_pick_stage(dio_archive *archive, size_t nth, dio_pick *pick)
{
    const dio_id_list *stages = list_at(archive, DIO_LIST_STAGES);
    if (nth >= stages->count)
        return false;
    const dio_region *region = &archive->regions[stages->items[nth]];
    *pick = (dio_pick){region->entry, region->cost, 0};
    return true;
}

void dio_archive_credit(dio_archive *archive, dio_region_id region, bool found_cell,
                        bool found_novelty)
{
    double *failures = &archive->regions[region].failures;
    /* Old places are new cells in each region, as with one life less, so that counts for little. */
    *failures = found_novelty ? *failures / 4 : found_cell ? *failures * 0.85 + 0.5 : *failures + 1;
}
