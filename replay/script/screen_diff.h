/* Two screens of text side by side, with their differences marked. */
#ifndef DIO_REPLAY_SCRIPT_SCREEN_DIFF_H
#define DIO_REPLAY_SCRIPT_SCREEN_DIFF_H

#include "replay/support/buffer.h"

/* Whether each cell of a grid differs, row by row. */
typedef struct dio_screen_marks {
    const bool *cells;
    size_t columns, rows;
} dio_screen_marks;

/* The columns of the terminal that standard error goes to; 0 if it goes elsewhere. */
size_t dio_screen_diff_width(void);
/*
 * Each screen is valid UTF-8 with a newline after each row. Where the two do not fit in `width`,
 * it shows the columns about the leftmost difference. Without marks, cells differ if their
 * characters do. Returns whether any does.
 */
bool dio_screen_diff_compare(const char *expected, const char *found, const dio_screen_marks *marks,
                             size_t width, dio_buffer *text);

#endif
