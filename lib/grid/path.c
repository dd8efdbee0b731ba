/* Paths and distance maps as a game asks for them, and single steps on such a map. */
#include "base/status.h"
#include "grid/search.h"
#include "grid/step.h"

typedef enum heading { HEADING_TOWARD, HEADING_AWAY } heading;

int32_t dio_path_find(dio_app *app, const dio_terrain *terrain, dio_spot from, dio_spot to,
                      dio_spot *steps, int32_t capacity)
{
    const dio_spot ends[] = {from, to};
    if (dio_terrain_check(app, __func__, terrain, DIO_TERRAIN_STEPS, ends, 2) != DIO_OK)
        return -1;
    if (capacity < 0 || (capacity > 0 && !steps))
        return DIO_MISUSE(app, -1, "the capacity is negative, or steps is NULL");
    return dio_search_path(app, __func__, terrain, from, to, steps, capacity);
}

dio_status dio_distances_compute(dio_app *app, const dio_terrain *terrain, const dio_spot *goals,
                                 size_t count, int32_t *distances)
{
    if (!distances || (count > 0 && !goals))
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "%s is NULL", distances ? "goals" : "distances");
    const dio_status status =
        dio_terrain_check(app, __func__, terrain, DIO_TERRAIN_STEPS, goals, count);
    if (status != DIO_OK)
        return status;
    return dio_search_distances(app, __func__, terrain, goals, count, distances);
}

static dio_spot choose_step(const dio_terrain *rules, const int32_t *distances, dio_spot from,
                            heading way)
{
    const int32_t here = distances[dio_terrain_index(rules, from)];
    dio_spot best = from;
    int64_t lowest = INT64_MAX;
    uint32_t open = 0;
    for (int32_t step = 0; step < dio_step_count(rules); step++) {
        const dio_spot next = dio_step_from(from, step);
        if (!dio_terrain_contains(rules, next))
            continue;
        const int32_t cost = rules->cost(rules->user, next.column, next.row);
        const int32_t there = distances[dio_terrain_index(rules, next)];
        open |= (uint32_t)(cost > 0) << step;
        const bool enterable = cost > 0 || (there == 0 && way == HEADING_TOWARD);
        const bool gains =
            way == HEADING_TOWARD ? there < here : there > here || here == DIO_UNREACHABLE;
        if (!enterable || !gains || there == DIO_UNREACHABLE ||
            dio_step_cuts_corner(rules, step, open))
            continue;
        const int64_t score =
            way == HEADING_TOWARD ? there + dio_step_cost(rules, step, cost) : -(int64_t)there;
        if (score < lowest) {
            lowest = score;
            best = next;
        }
    }
    return best;
}

static dio_spot step_on_map(dio_app *app, const char *caller, const dio_terrain *terrain,
                            const int32_t *distances, dio_spot from, heading way)
{
    if (dio_terrain_check(app, caller, terrain, DIO_TERRAIN_STEPS, &from, 1) != DIO_OK)
        return from;
    if (!distances)
        return DIO_MISUSE_IN(app, caller, from, "distances is NULL");
    const dio_terrain rules = dio_step_rules(terrain);
    return choose_step(&rules, distances, from, way);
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
