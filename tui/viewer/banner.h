/* What is wrong with the game, in rows above the viewer's bar: a failure, and a run that differs.
 */
#ifndef DIO_TUI_VIEWER_BANNER_H
#define DIO_TUI_VIEWER_BANNER_H

#include "tui/viewer/pen.h"
#include "tui/viewer/viewer.h"

enum { DIO_BANNER_ROWS = 8 };

typedef struct dio_banner {
    struct {
        dio_paper paper;
        dio_ink ink;
        dio_problem text;
    } rows[DIO_BANNER_ROWS];
    int32_t count;
} dio_banner;

/* Words it, in rows that fit a width. */
void dio_banner_make(dio_banner *banner, const dio_viewer *viewer, int32_t width);

#endif
