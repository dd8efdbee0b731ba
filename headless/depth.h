/* The colours that standard output can show. */
#ifndef DIO_HEADLESS_DEPTH_H
#define DIO_HEADLESS_DEPTH_H

#include <diorama/cells.h>

/* DIO_DEPTH_NONE unless it is a terminal. With no curses here, it goes by the terminal's name. */
dio_depth dio_stdout_depth(void);

#endif
