#include "tests/grid/map.h"

#include <string.h>

static int32_t cost(void *user, int32_t column, int32_t row)
{
    test_map *map = user;
    REQUIRE(column >= 0 && column < map->terrain.width && row >= 0 && row < map->terrain.height);
    map->questions++;
    const char cell = map->cells[row * map->terrain.width + column];
    return cell == '#' ? 0 : cell >= '1' && cell <= '9' ? cell - '0' : 1;
}

static bool opaque(void *user, int32_t column, int32_t row)
{
    return cost(user, column, row) == 0;
}

void map_read(test_map *map, const char *rows)
{
    *map = (test_map){.terrain = {.opaque = opaque, .cost = cost, .user = map}};
    map->terrain.width = (int32_t)strcspn(rows, "\n");
    for (char *cell = map->cells; *rows; rows++) {
        if (*rows == '\n')
            map->terrain.height++;
        else
            *cell++ = *rows;
    }
}

void map_generate(test_map *map, dio_random *random)
{
    map_read(map, "");
    map->terrain.width = dio_random_int(random, 1, MAP_SIDE);
    map->terrain.height = dio_random_int(random, 1, MAP_SIDE);
    const int walls = dio_random_int(random, 0, 45), slow = walls + dio_random_int(random, -20, 30);
    for (int i = 0; i < map_size(map); i++) {
        const int roll = dio_random_int(random, 0, 99);
        map->cells[i] = (char)(roll < walls ? '#' : roll < slow ? '2' + roll % 8 : '.');
    }
}

dio_spot map_spot(const test_map *map, int index)
{
    return (dio_spot){index % map->terrain.width, index / map->terrain.width};
}

int map_size(const test_map *map)
{
    return map->terrain.width * map->terrain.height;
}
