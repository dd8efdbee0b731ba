/* Following one field from frame to frame, to find where it changes. */
#ifndef DIO_TUI_VIEWER_SEARCH_H
#define DIO_TUI_VIEWER_SEARCH_H

#include "replay/support/buffer.h"

/* Starts zeroed. */
typedef struct dio_search {
    bool begun;
    dio_buffer value;
    bool found;
    int64_t frame; /* of the newest change */
} dio_search;

/* After each frame. To appear and to vanish are changes too. */
void dio_search_look(dio_search *search, dio_app *app, const char *path);
/* Frees what it holds, and makes it ready to begin again. */
void dio_search_end(dio_search *search);
/* Adds a field's value, or "absent". */
void dio_search_add_value(dio_buffer *text, dio_app *app, const char *path);

#endif
