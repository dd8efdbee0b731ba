/* Games that the search is tried on. Each keeps its state and reads its input in another way. */
#ifndef DIO_TESTS_EXPLORE_GAMES_H
#define DIO_TESTS_EXPLORE_GAMES_H

#include <diorama/diorama.h>

#include <stdlib.h>
#include <string.h>

extern const dio_app_desc maze_of_cells, maze_of_pixels, sokoban_of_cells, sokoban_of_objects,
    rogue, safe, many_actions;

static inline bool option_is(dio_app *app, const char *name, const char *value)
{
    const char *given = dio_app_option(app, name);
    return given && strcmp(given, value) == 0;
}

#endif
