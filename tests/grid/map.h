/* Small maps of characters: '#' is a wall, a digit is its own cost, and the rest costs 1. */
#ifndef TESTS_GRID_MAP_H
#define TESTS_GRID_MAP_H

#include "tests/harness/fixture.h"

enum { MAP_SIDE = 24, MAP_CELLS = MAP_SIDE * MAP_SIDE };

typedef struct test_map {
    dio_terrain terrain; /* points to this struct */
    char cells[MAP_CELLS];
    int questions; /* that the callbacks have been asked */
} test_map;

/* Each row ends with a newline. */
void map_read(test_map *map, const char *rows);
/* Of any size up to MAP_SIDE, and any share of walls. */
void map_generate(test_map *map, dio_random *random);
dio_spot map_spot(const test_map *map, int index);
int map_size(const test_map *map);

#endif
