/* Loading a Tiled map of 1000x1000 tiles against one of 100x100, for each tile. */
#include "tests/bench/bench.h"

#include <diorama/diorama.h>

#include <stdio.h>

#define FOLDER BENCH_BUILD "/tests/bench/"
#define IMAGE BENCH_SOURCE "/examples/ship.png"

enum { SMALL = 100, LARGE = 1000, TILES = 16, ROUNDS = 9, TILES_AN_OBJECT = 200 };

typedef struct loading {
    dio_app *app;
    dio_scene *scene;
    const dio_tiled_map *map;
    char file[512];
    long sum; /* of the tiles that were written */
} loading;

/* Every tile of the ground is set, and a tenth of the walls, some of them flipped. */
static void write_tiles(FILE *file, loading *self, int side, bool walls)
{
    dio_random random = dio_random_seeded(1);
    for (long i = 0; i < (long)side * side; i++) {
        const unsigned long pick = dio_random_int(&random, 0, 10 * TILES - 1);
        const unsigned long tile = !walls ? 1 + pick % TILES : pick < TILES ? 1 + pick : 0;
        self->sum += (long)tile;
        fprintf(file, "%s%lu",
                i == 0     ? ""
                : i % side ? ","
                           : ",\n",
                walls && tile ? tile | pick % 4 << 30 : tile);
    }
}

/* In CSV or as JSON arrays, which are Tiled's defaults. */
static void write_map(loading *self, int side, bool json)
{
    snprintf(self->file, sizeof self->file, FOLDER "%d.%s", side, json ? "tmj" : "tmx");
    FILE *file = fopen(self->file, "w");
    BENCH_REQUIRE(file);
    fprintf(file,
            json ? "{\"width\":%d,\"height\":%d,\"tilewidth\":2,\"tileheight\":2,\"tilesets\":[{"
                   "\"firstgid\":1,\"tilewidth\":2,\"tileheight\":2,\"image\":\"%s\"}],\"layers\":["
                 : "<map width='%d' height='%d' tilewidth='2' tileheight='2'><tileset firstgid='1' "
                   "tilewidth='2' tileheight='2'><image source='%s'/></tileset>",
            side, side, IMAGE);
    for (int walls = 0; walls < 2; walls++) {
        fprintf(file,
                json ? "{\"type\":\"tilelayer\",\"name\":\"%s\",\"data\":["
                     : "<layer name='%s'><data encoding='csv'>",
                walls ? "solid" : "ground");
        write_tiles(file, self, side, walls);
        fputs(json ? "]}," : "</data></layer>", file);
    }
    fputs(json ? "{\"type\":\"objectgroup\",\"objects\":[" : "<objectgroup>", file);
    for (int i = 0; i < side * side / TILES_AN_OBJECT; i++)
        fprintf(file,
                json ? "%s{\"id\":%d,\"gid\":1,\"x\":%d.5,\"y\":%d}\n"
                     : "%s<object id='%d' gid='1' x='%d.5' y='%d'/>\n",
                json && i > 0 ? "," : "", i + 1, i * 7 % side, i * 13 % side);
    fputs(json ? "]}]}" : "</objectgroup></map>", file);
    BENCH_REQUIRE(fclose(file) == 0);
}

static void renew(void *context)
{
    loading *self = context;
    dio_app_free(self->app);
    self->app = dio_app_new(&(dio_app_desc){0});
    self->scene = dio_scene_new(self->app, &(dio_scene_desc){0});
}

static void load(void *context)
{
    loading *self = context;
    BENCH_REQUIRE(dio_tiled_load(self->scene, &(dio_tiled_desc){.file = self->file}, &self->map) ==
                  DIO_OK);
}

static bool finish(const loading *self)
{
    long sum = 0;
    for (const dio_tiled_layer *layer = self->map->layers; layer; layer = layer->next)
        for (int32_t row = 0; row < dio_tilemap_height(layer->tilemap); row++)
            for (int32_t column = 0; column < dio_tilemap_width(layer->tilemap); column++)
                sum += dio_tilemap_get(layer->tilemap, column, row);
    dio_app_free(self->app);
    remove(self->file);
    return sum == self->sum;
}

static void race(bool json)
{
    loading large = {0}, small = {0};
    write_map(&large, LARGE, json);
    write_map(&small, SMALL, json);
    const bench_times times = bench_race((bench_side){load, &large, LARGE * LARGE, renew},
                                         (bench_side){load, &small, SMALL * SMALL, renew}, ROUNDS);
    const bool large_right = finish(&large), small_right = finish(&small);
    bench_report(times, large_right && small_right);
}

BENCH(map_growth, "map-growth", 1.5)
{
    race(false);
}

BENCH(map_growth_json, "map-growth-json", 1.5)
{
    race(true);
}
