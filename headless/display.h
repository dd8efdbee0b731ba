/* What standard output can show. With no curses here, it goes by the environment alone. */
#ifndef DIO_HEADLESS_DISPLAY_H
#define DIO_HEADLESS_DISPLAY_H

#include <diorama/cells.h>

/* DIO_DEPTH_NONE unless it is a terminal. */
dio_depth dio_stdout_depth(void);
/* Whether it is a terminal, in a locale that is not UTF-8. */
bool dio_stdout_is_ascii_only(void);

#endif
