/* The first argument chooses the game. */
#include "games.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    const dio_app_desc *const games[] = {&maze_of_cells,      &maze_of_pixels, &sokoban_of_cells,
                                         &sokoban_of_objects, &rogue,          &safe,
                                         &many_actions};
    for (size_t index = 0; argc > 1 && index < sizeof games / sizeof *games; index++) {
        if (strcmp(argv[1], games[index]->name) == 0) {
            argv[1] = argv[0];
            return dio_main(games[index], argc - 1, argv + 1);
        }
    }
    fputs("no such game\n", stderr);
    return 2;
}
