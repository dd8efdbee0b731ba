/* A game's main(): the command line, and the frontend that it was linked with. */
#ifndef DIORAMA_MAIN_H
#define DIORAMA_MAIN_H

#include <diorama/app.h>

DIO_BEGIN_DECLS

/* In libdiorama-headless: replays the game, and returns the exit status. */
DIO_API int dio_headless_main(const dio_app_desc *game, int argc, char **argv);
/* In libdiorama-tui: plays the game in the terminal, unless the options say --headless. */
DIO_API int dio_tui_main(const dio_app_desc *game, int argc, char **argv);

/* Calls dio_tui_main() if DIO_WITH_TUI is defined, as linking the terminal frontend does, and
 * otherwise dio_headless_main(). */
static inline int dio_main(const dio_app_desc *game, int argc, char **argv)
{
#ifdef DIO_WITH_TUI
    return dio_tui_main(game, argc, argv);
#else
    return dio_headless_main(game, argc, argv);
#endif
}

DIO_END_DECLS

#endif
