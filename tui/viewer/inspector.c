#include "tui/viewer/inspector.h"

#include "replay/support/heap.h"
#include "replay/text/paths.h"
#include "tui/viewer/pen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_NAME_WIDTH = 12 };

static void free_list(dio_field_list *list)
{
    dio_buffer_free(&list->paths);
    free(list->fields);
}

void dio_inspector_free(dio_inspector *self)
{
    free_list(&self->now);
    free_list(&self->before);
    free(self->rows);
}

void dio_inspector_forget(dio_inspector *self)
{
    self->now.frames = self->before.frames = 0;
    self->now.count = self->before.count = 0;
}

static void add_field(void *user, const dio_path_value *value)
{
    dio_field_list *list = user;
    const size_t length = strlen(value->path);
    list->fields =
        dio_heap_reserve(list->fields, &list->capacity, list->count + 1, sizeof *list->fields);
    list->fields[list->count++] = (dio_listed_field){
        list->paths.length, value->subject_length, dio_text_hash(value->path, length),
        dio_scalar_digest(&value->scalar), value->scalar};
    dio_buffer_add(&list->paths, value->path, length + 1);
}

void dio_inspector_observe(dio_inspector *self, dio_app *app)
{
    if (self->now.frames == dio_app_frame_number(app))
        return;
    const dio_field_list spare = self->before;
    self->before = self->now;
    self->now = spare;
    self->now.frames = dio_app_frame_number(app);
    self->now.count = 0;
    dio_buffer_cut(&self->now.paths, 0);
    dio_paths_list(app, INT64_MAX, add_field, &self->now);
}

static const char *path_of(const dio_inspector *self, size_t field)
{
    return self->now.paths.bytes + self->now.fields[field].path;
}

static void add_row(dio_inspector *self, size_t field, bool heading)
{
    self->rows = dio_heap_reserve(self->rows, &self->capacity, self->count + 1, sizeof *self->rows);
    self->rows[self->count++] = (dio_inspector_row){field, heading};
}

static bool same_subject(const dio_inspector *self, size_t one, size_t other)
{
    const size_t length = self->now.fields[one].subject_length;
    return length == self->now.fields[other].subject_length &&
           memcmp(path_of(self, one), path_of(self, other), length) == 0;
}

/* A failure may choose a whole object, which stands for its fields. */
static bool is_chosen(const dio_view *view, const char *path)
{
    const size_t length = strlen(view->path);
    return strncmp(path, view->path, length) == 0 && (!path[length] || path[length] == '.');
}

/* Makes the rows that pass the filter, and puts the cursor on the chosen field if it is there. */
static void arrange(dio_inspector *self, const dio_view *view)
{
    self->count = 0;
    for (size_t field = 0; field < self->now.count; field++) {
        if (!strstr(path_of(self, field), view->filter))
            continue;
        if (self->count == 0 || !same_subject(self, field, self->rows[self->count - 1].field))
            add_row(self, field, true);
        if (is_chosen(view, path_of(self, field)))
            self->cursor = (int64_t)self->count;
        add_row(self, field, false);
    }
}

static int64_t clamp(int64_t value, int64_t least, int64_t most)
{
    value = value < most ? value : most;
    return value > least ? value : least;
}

/* A heading stands for the field after it, or when going up for the one before. */
static void choose(dio_inspector *self, dio_view *view, int64_t row, bool upward)
{
    if (self->count == 0)
        return;
    self->cursor = clamp(row, 1, (int64_t)self->count - 1);
    if (self->rows[self->cursor].heading)
        self->cursor += upward ? -1 : 1;
    snprintf(view->path, sizeof view->path, "%s", path_of(self, self->rows[self->cursor].field));
}

void dio_inspector_move(dio_inspector *self, dio_view *view, int64_t rows)
{
    arrange(self, view);
    choose(self, view, self->cursor + rows, rows < 0);
}

void dio_inspector_click(dio_inspector *self, dio_view *view, int32_t row)
{
    arrange(self, view);
    if (row >= self->list.row && row < self->list.row + self->list.height)
        choose(self, view, self->top + row - self->list.row, false);
}

static bool knows_changes(const dio_inspector *self)
{
    return self->before.frames > 0 && self->before.frames == self->now.frames - 1;
}

/* The same field a frame earlier, which is most often in the same place; NULL if it is new. */
static const dio_listed_field *earlier(const dio_inspector *self, size_t field)
{
    const dio_field_list *before = &self->before;
    for (size_t step = 0; step < before->count; step++) {
        const dio_listed_field *old = &before->fields[(field + step) % before->count];
        if (old->path_hash == self->now.fields[field].path_hash)
            return old;
    }
    return NULL;
}

static bool has_changed(const dio_inspector *self, size_t field)
{
    const dio_listed_field *old = knows_changes(self) ? earlier(self, field) : NULL;
    return knows_changes(self) && (!old || old->value_hash != self->now.fields[field].value_hash);
}

static void draw_row(const dio_inspector *self, const dio_view *view, dio_cells *cells, int32_t row)
{
    const size_t index = (size_t)(self->top + row);
    const dio_inspector_row *shown = index < self->count ? &self->rows[index] : NULL;
    const char *path = shown ? path_of(self, shown->field) : "";
    const bool chosen = shown && !shown->heading && is_chosen(view, path);
    dio_pen pen =
        dio_pen_begin(cells, self->list, row, chosen ? DIO_PAPER_CHOSEN : DIO_PAPER_PANEL);
    if (!shown)
        return;
    const dio_listed_field *field = &self->now.fields[shown->field];
    if (shown->heading) {
        dio_pen_write(&pen, DIO_INK_ACCENT, "%.*s", (int)field->subject_length, path);
        return;
    }
    const bool changed = has_changed(self, shown->field);
    dio_pen_write(&pen, DIO_INK_CHANGE, "%c%c", chosen ? '>' : ' ', changed ? '*' : ' ');
    dio_buffer value = {0};
    dio_scalar_format(&value, &field->scalar);
    pen.column += LEAST_NAME_WIDTH;
    dio_pen_write_right(&pen, changed ? DIO_INK_CHANGE : DIO_INK_PLAIN, dio_buffer_text(&value));
    pen.column -= LEAST_NAME_WIDTH;
    dio_pen_write(&pen, chosen ? DIO_INK_STRONG : DIO_INK_PLAIN, "%s",
                  path + field->subject_length + 1);
    dio_buffer_free(&value);
}

static void draw_title(const dio_inspector *self, const dio_view *view, dio_pen pen)
{
    char place[48];
    snprintf(place, sizeof place, "%lld%%",
             (long long)clamp(
                 (self->top + self->list.height) * 100 / ((int64_t)self->count + 1) + 1, 0, 100));
    if ((int64_t)self->count > self->list.height)
        dio_pen_write_right(&pen, DIO_INK_FAINT, place);
    dio_pen_write(&pen, DIO_INK_STRONG, "%s", self->count > 0 ? "Fields" : "No fields");
    if (view->filter[0])
        dio_pen_write(&pen, DIO_INK_PLAIN, " with \"%s\"", view->filter);
}

static void draw_footer(const dio_inspector *self, const dio_view *view, dio_pen pen)
{
    const size_t cursor = (size_t)self->cursor;
    const size_t field = cursor < self->count ? self->rows[cursor].field : 0;
    if (cursor >= self->count || strcmp(path_of(self, field), view->path) != 0 ||
        !has_changed(self, field))
        return;
    const dio_listed_field *old = earlier(self, field);
    dio_buffer value = {0};
    if (old && old->scalar.value.kind != DIO_FIELD_STRING)
        dio_scalar_format(&value, &old->scalar);
    dio_pen_write(&pen, DIO_INK_FAINT, "%s",
                  !old          ? "new in this frame"
                  : value.bytes ? "a frame ago: "
                                : "just changed");
    dio_pen_write(&pen, DIO_INK_PLAIN, "%s", dio_buffer_text(&value));
    dio_buffer_free(&value);
}

void dio_inspector_draw(dio_inspector *self, dio_view *view, dio_app *app, dio_cells *cells,
                        dio_cells_area area)
{
    if (app)
        dio_inspector_observe(self, app);
    arrange(self, view);
    if (!view->path[0])
        choose(self, view, 0, false);
    self->list = (dio_cells_area){area.column, area.row + 1, area.width, area.height - 2};
    /* A row of context stays above the cursor, which is often its heading. */
    self->top = clamp(self->top, self->cursor - self->list.height + 1, self->cursor - 1);
    self->top = clamp(self->top, 0, (int64_t)self->count - self->list.height);
    for (int32_t row = 0; row < self->list.height; row++)
        draw_row(self, view, cells, row);
    draw_title(self, view, dio_pen_begin(cells, area, 0, DIO_PAPER_PANEL));
    draw_footer(self, view, dio_pen_begin(cells, area, area.height - 1, DIO_PAPER_PANEL));
}
