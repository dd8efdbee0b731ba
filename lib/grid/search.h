/* The cost of reaching goals, found backward from them. The arguments have been checked, and misuse
 * is logged under the caller's name. */
#ifndef DIO_GRID_SEARCH_H
#define DIO_GRID_SEARCH_H

#include "grid/terrain.h"

/* As dio_distances_compute(), by Dijkstra's algorithm. */
dio_status dio_search_distances(dio_app *app, const char *caller, const dio_terrain *terrain,
                                const dio_spot *goals, size_t count, int32_t *distances);
/* As dio_path_find(), by A*. */
int32_t dio_search_path(dio_app *app, const char *caller, const dio_terrain *terrain, dio_spot from,
                        dio_spot to, dio_spot *steps, int32_t capacity);

#endif
