/* Sight and paths in a 200x200 cave, against libtcod. */
#include "tests/bench/bench.h"

#ifdef HAVE_TCOD

#include <diorama/diorama.h>

#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 200, SPOTS = 64, ROUNDS = 7 };

typedef struct cave {
    dio_app *app;
    char tiles[SIDE][SIDE];
    dio_terrain terrain;
    dio_spot spots[SPOTS]; /* all connected */
    bool visible[SIDE * SIDE];
    int32_t distances[SIDE * SIDE];
    dio_spot steps[SIDE * SIDE];
    TCOD_map_t map;
    TCOD_path_t path;
    long our_steps, their_steps;
} cave;

static bool is_wall(void *user, int32_t column, int32_t row)
{
    return ((cave *)user)->tiles[row][column] == '#';
}

static int32_t cost(void *user, int32_t column, int32_t row)
{
    return !is_wall(user, column, row);
}

/* One round of the usual cellular automaton. */
static void smooth(cave *self)
{
    static char before[SIDE][SIDE];
    memcpy(before, self->tiles, sizeof before);
    for (int y = 1; y < SIDE - 1; y++) {
        for (int x = 1; x < SIDE - 1; x++) {
            int walls = 0;
            for (int i = 0; i < 9; i++)
                walls += before[y + i / 3 - 1][x + i % 3 - 1] == '#';
            self->tiles[y][x] = walls >= 5 ? '#' : '.';
        }
    }
}

static cave *cave_new(int32_t straight, int32_t diagonal)
{
    cave *self = calloc(1, sizeof *self);
    BENCH_REQUIRE(self);
    self->app = dio_app_new(&(dio_app_desc){0});
    self->terrain =
        (dio_terrain){SIDE, SIDE, is_wall, cost, self, DIO_MOVES_EIGHT, straight, diagonal};
    dio_random random = dio_random_seeded(5);
    memset(self->tiles, '#', sizeof self->tiles);
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            self->tiles[y][x] = dio_random_int(&random, 0, 99) < 43 ? '#' : '.';
    for (int round = 0; round < 4; round++)
        smooth(self);

    dio_distances_compute(self->app, &self->terrain, &(dio_spot){SIDE / 2, SIDE / 2}, 1,
                          self->distances);
    for (int found = 0, tries = 0; found < SPOTS; tries++) {
        BENCH_REQUIRE(tries < 4 * SPOTS);
        const int index = dio_random_int(&random, 0, SIDE * SIDE - 1);
        if (self->distances[index] != DIO_UNREACHABLE)
            self->spots[found++] = (dio_spot){index % SIDE, index / SIDE};
    }
    self->map = TCOD_map_new(SIDE, SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            TCOD_map_set_properties(self->map, x, y, !is_wall(self, x, y), !is_wall(self, x, y));
    self->path = TCOD_path_new_using_map(self->map, (float)diagonal / (float)straight);
    return self;
}

static void cave_free(cave *self)
{
    TCOD_path_delete(self->path);
    TCOD_map_delete(self->map);
    dio_app_free(self->app);
    free(self);
}

/* Within a few percent: libtcod's shadows and paths are not exactly these. */
static bool alike(long ours, long theirs, int percent)
{
    return ours > 0 && labs(ours - theirs) * 100 <= theirs * percent;
}

static void look(void *context)
{
    cave *self = context;
    for (int i = 0; i < SPOTS; i++)
        dio_sight_compute(self->app, &self->terrain, self->spots[i], DIO_SIGHT_UNLIMITED,
                          self->visible);
}

static void look_with_tcod(void *context)
{
    cave *self = context;
    for (int i = 0; i < SPOTS; i++)
        TCOD_map_compute_fov(self->map, self->spots[i].column, self->spots[i].row, 0, true,
                             FOV_SHADOW);
}

BENCH(grid_sight, "grid-sight", 1)
{
    cave *self = cave_new(1, 1);
    const bench_times times = bench_race(
        (bench_side){.run = look, .context = self, .units = SPOTS},
        (bench_side){.run = look_with_tcod, .context = self, .units = SPOTS}, 5 * ROUNDS);
    long ours = 0, theirs = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        ours += self->visible[i];
        theirs += TCOD_map_is_in_fov(self->map, i % SIDE, i / SIDE);
    }
    bench_report(times, alike(ours, theirs, 15));
    cave_free(self);
}

static void walk(void *context)
{
    cave *self = context;
    self->our_steps = 0;
    for (int i = 1; i < SPOTS; i++)
        self->our_steps += dio_path_find(self->app, &self->terrain, self->spots[i - 1],
                                         self->spots[i], self->steps, SIDE * SIDE);
}

static void walk_with_tcod(void *context)
{
    cave *self = context;
    self->their_steps = 0;
    for (int i = 1; i < SPOTS; i++) {
        const dio_spot from = self->spots[i - 1], to = self->spots[i];
        TCOD_path_compute(self->path, from.column, from.row, to.column, to.row);
        self->their_steps += TCOD_path_size(self->path);
    }
}

static void race_paths(int32_t straight, int32_t diagonal)
{
    cave *self = cave_new(straight, diagonal);
    const bench_times times = bench_race(
        (bench_side){.run = walk, .context = self, .units = SPOTS - 1},
        (bench_side){.run = walk_with_tcod, .context = self, .units = SPOTS - 1}, ROUNDS);
    bench_report(times, alike(self->our_steps, self->their_steps, 10));
    cave_free(self);
}

/* A diagonal costs 1.41, as libtcod advises. */
BENCH(grid_path, "grid-path", 1)
{
    race_paths(100, 141);
}

/* It costs 1, as is the default here. */
BENCH(grid_path_even, "grid-path-even", 1)
{
    race_paths(1, 1);
}

#else

BENCH(grid_sight, "grid-sight", 1)
{
    bench_skip("libtcod is not installed");
}

BENCH(grid_path, "grid-path", 1)
{
    bench_skip("libtcod is not installed");
}

#endif
