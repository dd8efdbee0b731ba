/* Field of view, shortest paths and distance maps, over a grid that the game keeps itself. */
#ifndef DIORAMA_TERRAIN_H
#define DIORAMA_TERRAIN_H

#include <diorama/spot.h>

DIO_BEGIN_DECLS

#define DIO_SIGHT_UNLIMITED INT32_MAX /* as a radius */
#define DIO_UNREACHABLE INT32_MAX     /* in a distance map */

/* The neighbours that one step can reach. */
typedef enum dio_moves {
    DIO_MOVES_EIGHT = 0,
    DIO_MOVES_FOUR = 1,
    DIO_MOVES_AROUND_CORNERS = 2 /* eight, but no diagonal that passes a blocked cell */
} dio_moves;

/* Describes a game's grid. Zero means the default. The callbacks are asked only about cells inside
 * it, and must change nothing. */
typedef struct dio_terrain {
    int32_t width, height;                                    /* in cells */
    bool (*opaque)(void *user, int32_t column, int32_t row);  /* for sight */
    int32_t (*cost)(void *user, int32_t column, int32_t row); /* of entering; 0 if it is blocked */
    void *user;
    dio_moves moves;
    int32_t straight, diagonal; /* multiply the cost of such a step: 1, and as straight */
} dio_terrain;

/* Sets visible[row * width + column] for every cell, to whether it is seen from a spot within a
 * radius. Of two cells that are not opaque, each sees the other or neither does. */
DIO_API dio_status dio_sight_compute(dio_app *app, const dio_terrain *terrain, dio_spot from,
                                     int32_t radius, bool *visible);

/* Finds the cheapest path, and returns its number of steps, or -1 if there is none. Stores the
 * first `capacity` of them; the last step is `to`. Either end may be a blocked cell. */
DIO_API int32_t dio_path_find(dio_app *app, const dio_terrain *terrain, dio_spot from, dio_spot to,
                              dio_spot *steps, int32_t capacity);

/* Sets distances[row * width + column] for every cell, to the cost of the cheapest path from it
 * to any of the goals, or to DIO_UNREACHABLE. */
DIO_API dio_status dio_distances_compute(dio_app *app, const dio_terrain *terrain,
                                         const dio_spot *goals, size_t count, int32_t *distances);
/* The next step towards the nearest goal of a distance map; `from` if no open step is nearer. */
DIO_API dio_spot dio_distances_toward(dio_app *app, const dio_terrain *terrain,
                                      const int32_t *distances, dio_spot from);
/* The step that leads farthest from the goals of a distance map; `from` if none is farther. */
DIO_API dio_spot dio_distances_away(dio_app *app, const dio_terrain *terrain,
                                    const int32_t *distances, dio_spot from);

DIO_END_DECLS

#endif
