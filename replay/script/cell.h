/* The conditions `cell` and `cursor`: what one cell of the text grid shows. */
#ifndef DIO_REPLAY_SCRIPT_CELL_H
#define DIO_REPLAY_SCRIPT_CELL_H

#include "replay/support/buffer.h"
#include "replay/text/words.h"

#include <diorama/frame.h>

typedef struct dio_cell_test {
    bool cursor; /* it asks only whether the cursor is there */
    int32_t column, row;
    char text[sizeof((dio_text_glyph *)0)->text]; /* empty for any */
    bool has_ink, has_paper;
    uint32_t ink, paper; /* as 0xRRGGBB */
    bool bold, underline, reverse, plain;
} dio_cell_test;

/* Takes such a condition. DIO_READ_END, with nothing taken, means that another kind comes next. */
dio_read dio_cell_test_parse(dio_words *words, dio_cell_test *test);
/* The frame may be NULL. If `found` is given, it gets what the frame has instead. */
bool dio_cell_test_holds(const dio_cell_test *test, const dio_frame *frame, dio_buffer *found);

#endif
