/* Paths and distance maps. Both choose each step from the distances around it, by one rule. */
#include "base/app.h"
#include "base/status.h"
#include "grid/search.h"
#include "grid/step.h"

typedef enum heading { HEADING_TOWARD, HEADING_AWAY } heading;

/* A game's distance map, or with none the app's last search. */
typedef struct distance_source {
    dio_terrain rules;
    const int32_t *distances;
    const dio_terrain_memory *memory;
} distance_source;

static dio_search_node look_up(const distance_source *source, dio_spot spot)
{
    const dio_terrain *rules = &source->rules;
    if (!dio_terrain_contains(rules, spot))
        return (dio_search_node){.distance = DIO_UNREACHABLE};
    const size_t index = dio_terrain_index(rules, spot);
    if (!source->distances)
        return dio_search_result(source->memory, index);
    return (dio_search_node){.cost = rules->cost(rules->user, spot.column, spot.row),
                             .distance = source->distances[index]};
}

static dio_spot choose_step(const distance_source *source, dio_spot from, heading way)
{
    const int32_t here = look_up(source, from).distance;
    dio_spot best = from;
    int64_t lowest = INT64_MAX;
    uint32_t open = 0;
    for (int32_t step = 0; step < dio_step_count(&source->rules); step++) {
        const dio_spot next = dio_step_from(from, step);
        const dio_search_node node = look_up(source, next);
        open |= (uint32_t)(node.cost > 0) << step;
        const bool enterable = node.cost > 0 || (node.distance == 0 && way == HEADING_TOWARD);
        const bool gains = way == HEADING_TOWARD ? node.distance < here
                                                 : node.distance > here || here == DIO_UNREACHABLE;
        if (!enterable || !gains || node.distance == DIO_UNREACHABLE ||
            dio_step_cuts_corner(&source->rules, step, open))
            continue;
        const int64_t score = way == HEADING_TOWARD
                                  ? node.distance + dio_step_cost(&source->rules, step, node.cost)
                                  : -(int64_t)node.distance;
        if (score < lowest) {
            lowest = score;
            best = next;
        }
    }
    return best;
}

static bool same_spot(dio_spot one, dio_spot other)
{
    return one.column == other.column && one.row == other.row;
}

int32_t dio_path_find(dio_app *app, const dio_terrain *terrain, dio_spot from, dio_spot to,
                      dio_spot *steps, int32_t capacity)
{
    const dio_spot ends[] = {from, to};
    if (dio_terrain_check(app, __func__, terrain, DIO_TERRAIN_STEPS, ends, 2) != DIO_OK)
        return -1;
    if (capacity < 0 || (capacity > 0 && !steps))
        return DIO_MISUSE(app, -1, "the capacity is negative, or steps is NULL");
    distance_source source = {.rules = dio_step_rules(terrain)};
    if (dio_search_run(app, __func__, &source.rules, &to, 1, &from) != DIO_OK)
        return -1;
    source.memory = app->terrain;
    if (look_up(&source, from).distance == DIO_UNREACHABLE)
        return -1;
    int32_t count = 0;
    for (dio_spot spot = from; !same_spot(spot, to); count++) {
        spot = choose_step(&source, spot, HEADING_TOWARD);
        if (count < capacity)
            steps[count] = spot;
    }
    return count;
}

dio_status dio_distances_compute(dio_app *app, const dio_terrain *terrain, const dio_spot *goals,
                                 size_t count, int32_t *distances)
{
    if (!distances || (count > 0 && !goals))
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "%s is NULL", distances ? "goals" : "distances");
    dio_status status = dio_terrain_check(app, __func__, terrain, DIO_TERRAIN_STEPS, goals, count);
    if (status != DIO_OK)
        return status;
    const dio_terrain rules = dio_step_rules(terrain);
    status = dio_search_run(app, __func__, &rules, goals, count, NULL);
    for (size_t i = 0; status == DIO_OK && i < dio_terrain_cells(&rules); i++)
        distances[i] = dio_search_result(app->terrain, i).distance;
    return status;
}

static dio_spot step_on_map(dio_app *app, const char *caller, const dio_terrain *terrain,
                            const int32_t *distances, dio_spot from, heading way)
{
    if (dio_terrain_check(app, caller, terrain, DIO_TERRAIN_STEPS, &from, 1) != DIO_OK)
        return from;
    if (!distances)
        return DIO_MISUSE_IN(app, caller, from, "distances is NULL");
    const distance_source source = {.rules = dio_step_rules(terrain), .distances = distances};
    return choose_step(&source, from, way);
}

dio_spot dio_distances_toward(dio_app *app, const dio_terrain *terrain, const int32_t *distances,
                              dio_spot from)
{
    return step_on_map(app, __func__, terrain, distances, from, HEADING_TOWARD);
}

dio_spot dio_distances_away(dio_app *app, const dio_terrain *terrain, const int32_t *distances,
                            dio_spot from)
{
    return step_on_map(app, __func__, terrain, distances, from, HEADING_AWAY);
}
