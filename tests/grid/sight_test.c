#include "tests/grid/map.h"

#include <stdlib.h>
#include <string.h>

/* The map as its '@' sees it, with spaces for the rest. */
static const char *view(dio_app *app, const char *rows, int32_t radius)
{
    static char text[2 * MAP_CELLS];
    test_map map;
    bool visible[MAP_CELLS];
    map_read(&map, rows);
    memset(visible, true, sizeof visible);
    const dio_spot from = map_spot(&map, (int)strcspn(map.cells, "@"));
    CHECK_INT(dio_sight_compute(app, &map.terrain, from, radius, visible), DIO_OK);
    memcpy(text, rows, strlen(rows) + 1);
    for (int i = 0; i < map_size(&map); i++)
        if (!visible[i])
            text[i + i / map.terrain.width] = ' ';
    return text;
}

TEST(a_room_shows_all_its_walls_and_a_pillar_casts_a_widening_shadow)
{
    fixture test;
    dio_app *app = fixture_start(&test, NULL);
    CHECK_TEXT(view(app, "#########.\n#@......#.\n#.......#.\n#########.\n..........\n", 99),
               "######### \n#@......# \n#.......# \n######### \n          \n");
    CHECK_TEXT(view(app, ".......\n.......\n@#.....\n.......\n.......\n", DIO_SIGHT_UNLIMITED),
               ".....  \n...    \n@#     \n...    \n.....  \n");
    FIXTURE_END(&test);
}

TEST(the_radius_is_round_and_zero_is_blind)
{
    fixture test;
    dio_app *app = fixture_start(&test, NULL);
    const char *field = ".......\n.......\n...@...\n.......\n.......\n.......\n";
    CHECK_TEXT(view(app, field, 2), "  ...  \n ..... \n ..@.. \n ..... \n  ...  \n       \n");
    CHECK_TEXT(view(app, field, 0), "       \n       \n   @   \n       \n       \n       \n");
    CHECK_TEXT(view(app, "@\n", 5), "@\n");
    FIXTURE_END(&test);
}

static bool is_wall(const test_map *map, int column, int row)
{
    return map->cells[row * map->terrain.width + column] == '#';
}

/* By definition: the line between the centres, moved aside by a hair one way or the other, passes
 * no wall where it crosses the lines in between. */
static bool line_is_clear(const test_map *map, dio_spot from, dio_spot to, int hair)
{
    const int wide = to.column - from.column, high = to.row - from.row;
    const bool level = abs(wide) >= abs(high);
    const int depth = abs(level ? wide : high), across = level ? high : wide;
    for (int line = 1; line < depth; line++) {
        const int aside = (4 * line * across + 2 * depth + hair + 400 * depth) / (4 * depth) - 100;
        const int out = (level ? wide : high) > 0 ? line : -line;
        if (is_wall(map, from.column + (level ? out : aside), from.row + (level ? aside : out)))
            return false;
    }
    return true;
}

TEST(on_random_maps_open_cells_are_seen_along_clear_lines_and_so_symmetrically)
{
    static bool visible[MAP_CELLS][MAP_CELLS];
    fixture test;
    dio_app *app = fixture_start(&test, NULL);
    dio_random random = dio_random_seeded(1);
    int seen = 0, wrong = 0;
    for (int round = 0; round < 40; round++) {
        test_map map;
        map_generate(&map, &random);
        const int radius = dio_random_int(&random, 1, 30);
        for (int i = 0; i < map_size(&map); i++)
            dio_sight_compute(app, &map.terrain, map_spot(&map, i), radius, visible[i]);
        for (int i = 0; i < map_size(&map) * map_size(&map); i++) {
            const int one = i / map_size(&map), other = i % map_size(&map);
            if (map.cells[one] == '#' || map.cells[other] == '#')
                continue;
            const dio_spot from = map_spot(&map, one), to = map_spot(&map, other);
            const int x = to.column - from.column, y = to.row - from.row;
            const bool expected =
                x * x + y * y <= radius * (radius + 1) &&
                (line_is_clear(&map, from, to, 1) || line_is_clear(&map, from, to, -1));
            wrong += visible[one][other] != expected || visible[one][other] != visible[other][one];
            seen += expected;
        }
    }
    CHECK_INT(wrong, 0);
    CHECK(seen > 50000);
    FIXTURE_END(&test);
}

static bool far_pillars(void *user, int32_t column, int32_t row)
{
    (void)user;
    return column == 16000 && row % 2 == 1;
}

TEST(the_longest_terrain_with_the_most_shadows_is_seen_to_its_end)
{
    enum { COLUMNS = 16384, ROWS = 33 };
    static bool visible[COLUMNS * ROWS];
    fixture test;
    dio_app *app = fixture_start(&test, NULL);
    const dio_terrain terrain = {.width = COLUMNS, .height = ROWS, .opaque = far_pillars};
    CHECK_INT(dio_sight_compute(app, &terrain, (dio_spot){0, 16}, DIO_SIGHT_UNLIMITED, visible),
              DIO_OK);
    for (int row = 0; row < ROWS; row++)
        CHECK_INT(visible[row * COLUMNS + COLUMNS - 1], row % 2 == 0);
    FIXTURE_END(&test);
}

static bool look_again(void *app, int32_t column, int32_t row)
{
    bool visible[1];
    const dio_terrain inner = {.width = 1, .height = 1, .opaque = far_pillars};
    return dio_sight_compute(app, &inner, (dio_spot){column * row, 0}, 1, visible) == DIO_OK;
}

TEST(misuse_of_sight_is_named)
{
    fixture test;
    dio_app *app = fixture_start(&test, NULL);
    bool visible[2];
    dio_terrain terrain = {.width = 2, .height = 1};
    CHECK_INT(dio_sight_compute(app, &terrain, (dio_spot){0, 0}, 1, visible), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&test, ".opaque");
    terrain.opaque = look_again;
    terrain.user = app;
    dio_sight_compute(app, &terrain, (dio_spot){0, 1}, 1, visible);
    CHECK_MISUSE(&test, "column 0, row 1 is outside the terrain of 2 columns and 1 rows");
    dio_sight_compute(app, &terrain, (dio_spot){0, 0}, -1, visible);
    CHECK_MISUSE(&test, "radius is negative");
    dio_sight_compute(app, &terrain, (dio_spot){0, 0}, 1, visible);
    CHECK_MISUSE(&test, "inside a terrain's callback");
    terrain.width = terrain.height = 4097;
    dio_sight_compute(app, &terrain, (dio_spot){0, 0}, 1, visible);
    CHECK_MISUSE(&test, "at most 16777216 cells");
    FIXTURE_END(&test);
}
