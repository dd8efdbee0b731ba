#include "tests/grid/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The path from the first cell to the last, as "column,row" for each step. */
static const char *route(dio_app *app, const char *rows, dio_terrain rules)
{
    static char text[1024];
    test_map map;
    dio_spot steps[MAP_CELLS];
    map_read(&map, rows);
    map.terrain.moves = rules.moves;
    map.terrain.straight = rules.straight;
    map.terrain.diagonal = rules.diagonal;
    const int count = dio_path_find(app, &map.terrain, (dio_spot){0, 0},
                                    map_spot(&map, map_size(&map) - 1), steps, MAP_CELLS);
    text[0] = '\0';
    for (int i = 0; i < count; i++)
        sprintf(text + strlen(text), "%d,%d ", steps[i].column, steps[i].row);
    return count < 0 ? "none" : text;
}

TEST(paths_follow_the_moves_and_costs_and_break_ties_in_a_fixed_order)
{
    fixture test;
    dio_app *app = fixture_start(&test, NULL);
    const dio_terrain eight = {0}, four = {.moves = DIO_MOVES_FOUR};
    const dio_terrain corners = {.moves = DIO_MOVES_AROUND_CORNERS};
    CHECK_TEXT(route(app, ".....\n.....\n.....\n", eight), "1,0 2,0 3,1 4,2 ");
    CHECK_TEXT(route(app, "...\n...\n", four), "1,0 2,0 2,1 ");
    CHECK_TEXT(route(app, ".#\n#.\n", eight), "1,1 ");
    CHECK_TEXT(route(app, ".#\n#.\n", corners), "none");
    CHECK_TEXT(route(app, ".#\n..\n", corners), "0,1 1,1 ");
    CHECK_TEXT(route(app, ".9.\n...\n", four), "0,1 1,1 2,1 ");
    CHECK_TEXT(route(app, "..\n..\n", (dio_terrain){.straight = 2, .diagonal = 5}), "1,0 1,1 ");
    CHECK_TEXT(route(app, "#.#\n", eight), "1,0 2,0 ");
    CHECK_TEXT(route(app, ".#.\n", eight), "none");
    CHECK_TEXT(route(app, "#\n", eight), "");
    FIXTURE_END(&test);
}

/* What it costs to step between two cells; 0 if that is not allowed. */
static int step_cost(test_map *map, dio_spot from, dio_spot to, bool to_goal)
{
    const dio_terrain *terrain = &map->terrain;
    const int x = abs(to.column - from.column), y = abs(to.row - from.row);
    if (x > 1 || y > 1 || x + y == 0 || (x + y == 2 && terrain->moves == DIO_MOVES_FOUR))
        return 0;
    if (x + y == 2 && terrain->moves == DIO_MOVES_AROUND_CORNERS &&
        (!terrain->cost(map, from.column, to.row) || !terrain->cost(map, to.column, from.row)))
        return 0;
    const int cost = terrain->cost(map, to.column, to.row);
    return (cost ? cost : to_goal) * (x + y == 2 ? terrain->diagonal : terrain->straight);
}

/* Only the true distances are each the least over the neighbours of theirs plus the step. */
static int count_wrong_distances(test_map *map, const int32_t *distances, int goal, int other_goal)
{
    int wrong = 0;
    for (int i = 0; i < map_size(map); i++) {
        int64_t least = i == goal || i == other_goal ? 0 : DIO_UNREACHABLE;
        for (int next = 0; next < map_size(map) && map->cells[i] != '#'; next++) {
            const int64_t cost = step_cost(map, map_spot(map, i), map_spot(map, next),
                                           next == goal || next == other_goal);
            if (cost > 0 && distances[next] + cost < least)
                least = distances[next] + cost;
        }
        wrong += distances[i] != least;
    }
    return wrong;
}

/* Returns the path's steps. */
static int check_path_against_map(dio_app *app, test_map *map, const int32_t *distances, int start,
                                  int goal)
{
    dio_spot steps[MAP_CELLS], at = map_spot(map, start);
    const int count = dio_path_find(app, &map->terrain, at, map_spot(map, goal), steps, MAP_CELLS);
    int cost = 0;
    for (int i = 0; i < count; i++) {
        const dio_spot next = dio_distances_toward(app, &map->terrain, distances, at);
        REQUIRE(next.column == steps[i].column && next.row == steps[i].row);
        REQUIRE(step_cost(map, at, next, i == count - 1) > 0);
        cost += step_cost(map, at, next, i == count - 1);
        at = next;
    }
    if (map->cells[start] != '#')
        CHECK_INT(count < 0 ? DIO_UNREACHABLE : cost, distances[start]);
    return count;
}

TEST(on_random_maps_distances_are_least_and_a_path_is_their_descent)
{
    fixture test;
    dio_app *app = fixture_start(&test, NULL);
    dio_random random = dio_random_seeded(2);
    int steps = 0;
    for (int round = 0; round < 150; round++) {
        test_map map;
        int32_t distances[MAP_CELLS];
        map_generate(&map, &random);
        map.terrain.moves = round % 3;
        map.terrain.straight = round % 2 ? 1 : 5;
        map.terrain.diagonal = map.terrain.straight + (round % 5 < 2 ? 0 : round % 9);
        const int goal = dio_random_int(&random, 0, map_size(&map) - 1);
        const int other = dio_random_int(&random, 0, map_size(&map) - 1);
        const dio_spot goals[] = {map_spot(&map, goal), map_spot(&map, other)};
        CHECK_INT(dio_distances_compute(app, &map.terrain, goals, 2, distances), DIO_OK);
        CHECK(map.questions <= map_size(&map));
        CHECK_INT(count_wrong_distances(&map, distances, goal, other), 0);
        dio_distances_compute(app, &map.terrain, goals, 1, distances);
        for (int start = round % 11; start < map_size(&map); start += 11)
            steps += check_path_against_map(app, &map, distances, start, goal);
    }
    CHECK(steps > 5000);
    FIXTURE_END(&test);
}

static bool is_at(dio_spot spot, int column, int row)
{
    return CHECK_INT(spot.column, column) && CHECK_INT(spot.row, row);
}

TEST(creatures_on_one_map_step_around_each_other_flee_and_stay_when_cornered)
{
    fixture test;
    dio_app *app = fixture_start(&test, NULL);
    test_map map;
    int32_t distances[MAP_CELLS];
    map_read(&map, "....\n....\n");
    dio_distances_compute(app, &map.terrain, &(dio_spot){0, 0}, 1, distances);
    is_at(dio_distances_toward(app, &map.terrain, distances, (dio_spot){2, 0}), 1, 0);
    is_at(dio_distances_toward(app, &map.terrain, distances, (dio_spot){0, 0}), 0, 0);
    is_at(dio_distances_away(app, &map.terrain, distances, (dio_spot){2, 1}), 3, 1);
    is_at(dio_distances_away(app, &map.terrain, distances, (dio_spot){3, 1}), 3, 1);
    map.cells[1] = map.cells[7] = '#';
    is_at(dio_distances_toward(app, &map.terrain, distances, (dio_spot){2, 0}), 1, 1);
    is_at(dio_distances_away(app, &map.terrain, distances, (dio_spot){2, 1}), 3, 0);
    map.cells[5] = '#';
    is_at(dio_distances_toward(app, &map.terrain, distances, (dio_spot){2, 0}), 2, 0);
    CHECK_INT(dio_distances_compute(app, &map.terrain, NULL, 0, distances), DIO_OK);
    CHECK_INT(distances[0], DIO_UNREACHABLE);
    FIXTURE_END(&test);
}

TEST(a_near_goal_costs_few_questions_and_a_second_search_no_memory)
{
    fixture test;
    dio_app *app = fixture_start(&test, NULL);
    test_map map;
    map_read(&map, "");
    map.terrain.width = map.terrain.height = MAP_SIDE;
    dio_spot steps[2] = {{0}, {-1, -1}};
    for (long failing = 1;; failing++) {
        test.fail_at = test.allocations + failing;
        if (dio_path_find(app, &map.terrain, (dio_spot){9, 9}, (dio_spot){14, 14}, steps, 1) >= 0)
            break;
        CHECK_CONTAINS(dio_app_error(app), "out of memory");
    }
    test.fail_at = map.questions = 0;
    CHECK_INT(dio_path_find(app, &map.terrain, (dio_spot){9, 9}, (dio_spot){14, 14}, steps, 1), 5);
    is_at(steps[0], 10, 10);
    is_at(steps[1], -1, -1);
    CHECK(map.questions < 40);
    /* Half of this field lies on one cheapest path or another. */
    map.questions = 0;
    CHECK_INT(dio_path_find(app, &map.terrain, (dio_spot){0, 12}, (dio_spot){23, 12}, steps, 1),
              23);
    CHECK(map.questions < 200);
    const long allocations = test.allocations;
    dio_path_find(app, &map.terrain, (dio_spot){0, 12}, (dio_spot){23, 12}, steps, 1);
    CHECK_INT(test.allocations, allocations);
    FIXTURE_END(&test);
}

/* New memory reads as if the first search had been there, and had found nothing. */
static void *dirty_memory(void *user, void *block, size_t size)
{
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    const bool fresh = !block;
    uint32_t *words = realloc(block, size);
    for (size_t i = 0; words && fresh && i < size / sizeof *words; i++)
        words[i] = 1;
    return words;
}

TEST(a_path_does_not_depend_on_what_new_memory_holds)
{
    dio_app *app = dio_app_new(&(dio_app_desc){.allocator.resize = dirty_memory});
    CHECK_TEXT(route(app, "....\n", (dio_terrain){0}), "1,0 2,0 3,0 ");
    dio_app_free(app);
}

static int32_t huge_cost(void *user, int32_t column, int32_t row)
{
    (void)user;
    return column + row > 0 ? INT32_MAX : 1;
}

TEST(misuse_of_paths_is_named)
{
    fixture test;
    dio_app *app = fixture_start(&test, NULL);
    const dio_spot first = {0, 0}, last = {3, 0};
    int32_t distances[4] = {7};
    dio_terrain terrain = {.width = 4, .height = 1};
    CHECK_INT(dio_path_find(app, &terrain, first, last, NULL, 0), -1);
    CHECK_MISUSE(&test, ".cost");
    terrain.cost = huge_cost;
    CHECK_INT(dio_path_find(app, &terrain, first, last, NULL, 0), -1);
    CHECK_MISUSE(&test, "for a blocked cell, return 0");
    CHECK_INT(dio_distances_compute(app, &terrain, &first, 1, distances), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&test, "costs add up");
    CHECK_INT(distances[0], 7);
    dio_path_find(app, &terrain, first, (dio_spot){-1, 0}, NULL, 0);
    CHECK_MISUSE(&test, "column -1, row 0 is outside");
    dio_path_find(app, &terrain, first, first, NULL, 1);
    CHECK_MISUSE(&test, "steps is NULL");
    terrain.straight = 3;
    terrain.diagonal = 2;
    dio_distances_toward(app, &terrain, distances, first);
    CHECK_MISUSE(&test, ".diagonal is no less");
    FIXTURE_END(&test);
}
