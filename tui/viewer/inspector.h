/* The viewer's list of every field, in which one is chosen and what has just changed is marked. */
#ifndef DIO_TUI_VIEWER_INSPECTOR_H
#define DIO_TUI_VIEWER_INSPECTOR_H

#include "replay/text/value.h"
#include "tui/viewer/view.h"

#include <diorama/cells.h>

typedef struct dio_listed_field {
    size_t path;           /* where it begins among the list's paths */
    size_t subject_length; /* of the path's part before the field */
    uint64_t path_hash, value_hash;
    dio_scalar scalar; /* a string's text lasts only until the next frame */
} dio_listed_field;

typedef struct dio_field_list {
    int64_t frames; /* that had run; 0 if it is of no frame */
    dio_buffer paths;
    dio_listed_field *fields;
    size_t count, capacity;
} dio_field_list;

typedef struct dio_inspector_row {
    size_t field;
    bool heading; /* it names the subject of that field */
} dio_inspector_row;

/* Starts zeroed. */
typedef struct dio_inspector {
    dio_field_list now, before;
    dio_inspector_row *rows;
    size_t count, capacity;
    int64_t top, cursor; /* rows */
    dio_cells_area list; /* where they were last drawn */
} dio_inspector;

void dio_inspector_free(dio_inspector *self);
/* Lists the frame just run. Changes are known if it has listed the frame before that too. */
void dio_inspector_observe(dio_inspector *self, dio_app *app);
/* When the app is gone. */
void dio_inspector_forget(dio_inspector *self);

/* Chooses the field that is so many rows further down. */
void dio_inspector_move(dio_inspector *self, dio_view *view, int64_t rows);
/* Chooses the field in a row of the screen. */
void dio_inspector_click(dio_inspector *self, dio_view *view, int32_t row);
void dio_inspector_draw(dio_inspector *self, dio_view *view, dio_app *app, dio_cells *cells,
                        dio_cells_area area);

#endif
