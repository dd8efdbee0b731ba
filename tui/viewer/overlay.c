#include "tui/viewer/overlay.h"

#include "replay/text/value.h"

#include <inttypes.h>
#include <string.h>

/* The two rows under the panel are for the log's last line and for a label. */
enum { PANEL_WIDTH = 40, ROWS_BELOW = 2 };

static const dio_color paper = {0, 0, 0, 255};
static const dio_color plain = {229, 229, 229, 255};
static const dio_color accent = {255, 215, 0, 255};

/* Lines fill a column, and then the next one to its right. */
typedef struct panel {
    const dio_screen *screen;
    int32_t column, row;
    dio_buffer line;
} panel;

static bool is_full(const panel *self)
{
    return self->column >= self->screen->desc.width;
}

static void end_line(panel *self, bool heading)
{
    if (!is_full(self)) {
        char blank[PANEL_WIDTH + 1] = "";
        memset(blank, ' ', PANEL_WIDTH);
        dio_cells *cells = self->screen->cells;
        dio_cells_write(cells, self->column, self->row, blank, plain, paper, false);
        dio_cells_write(cells, self->column + 1, self->row, dio_buffer_text(&self->line),
                        heading ? accent : plain, paper, heading);
        if (++self->row >= self->screen->desc.height - ROWS_BELOW) {
            self->row = 0;
            self->column += PANEL_WIDTH;
        }
    }
    dio_buffer_cut(&self->line, 0);
}

static void list_scene(void *user, const dio_subject *subject)
{
    panel *self = user;
    if (subject->kind == DIO_SUBJECT_SCENE)
        dio_buffer_printf(&self->line, " %s", subject->name);
}

static void add_element(dio_buffer *line, const dio_field *element, const void *data)
{
    for (size_t part = 0; part < (dio_field_is_vector(element) ? 2 : 1); part++) {
        const dio_scalar scalar = dio_scalar_read(element, data, part);
        dio_buffer_add_text(line, part ? ", " : " ");
        dio_scalar_format(line, &scalar);
    }
}

static void list_fields(void *user, const dio_subject *subject)
{
    panel *self = user;
    if (!subject->fields[0].name || is_full(self))
        return;
    dio_buffer_printf(&self->line, "%s (%s)", subject->name,
                      subject->kind == DIO_SUBJECT_SCENE ? "scene" : subject->type_name);
    end_line(self, true);
    for (const dio_field *field = subject->fields; field->name; field++) {
        dio_buffer_printf(&self->line, "  %s =", field->name);
        for (size_t index = 0; index == 0 || (index < field->count && index < PANEL_WIDTH);
             index++) {
            const dio_field element = dio_field_element(field, index);
            add_element(&self->line, &element, subject->data);
        }
        dio_buffer_shorten(&self->line, 0, PANEL_WIDTH - sizeof "...");
        end_line(self, false);
    }
}

static double ratio(int64_t amount, int64_t count)
{
    return count > 0 ? (double)amount / (double)count : 0;
}

static void list_speed(panel *self, const dio_meter *meter)
{
    dio_buffer_printf(&self->line, "%.2f ms a frame, %.0f a second",
                      ratio(meter->stepping, meter->frames * DIO_MILLISECOND),
                      ratio(meter->frames * DIO_SECOND, meter->span));
    end_line(self, false);
    dio_buffer_printf(&self->line, "%.2f ms a picture, %.0f a second",
                      ratio(meter->showing, meter->pictures * DIO_MILLISECOND),
                      ratio(meter->pictures * DIO_SECOND, meter->span));
    end_line(self, false);
    dio_buffer_printf(&self->line, "%.0f bytes a picture, %.1f kB a second",
                      ratio(meter->bytes, meter->pictures),
                      ratio(meter->bytes * DIO_MILLISECOND, meter->span));
    end_line(self, false);
}

static void list_census(panel *self, dio_app *app)
{
    const dio_census census = dio_app_census(app);
    dio_buffer_printf(&self->line, "objects %" PRId64 ", entities %" PRId64, census.objects,
                      census.entities);
    end_line(self, false);
    dio_buffer_printf(&self->line, "textures %" PRId64 ", sounds %" PRId64, census.textures,
                      census.sounds);
    end_line(self, false);
    dio_buffer_add_text(&self->line, "scenes, bottom up:");
    dio_app_visit_named(app, list_scene, self);
    end_line(self, false);
}

void dio_overlay_inspector(const dio_screen *screen, const dio_session *session,
                           const dio_meter *meter, bool releases)
{
    dio_app *app = dio_session_app(session);
    panel self = {.screen = screen};
    dio_buffer_printf(&self.line, "%s, frame %" PRId64, dio_app_describe(app)->name,
                      dio_app_frame_number(app) - 1);
    end_line(&self, true);
    list_speed(&self, meter);
    dio_buffer_printf(&self.line, "%" PRId32 "x%" PRId32 ", glyphs %s, colors %s",
                      screen->desc.width, screen->desc.height, dio_screen_glyphs_name(screen),
                      dio_depth_name(screen->desc.depth));
    end_line(&self, false);
    dio_buffer_printf(&self.line, "key releases %s", releases ? "reported" : "guessed");
    end_line(&self, false);
    list_census(&self, app);
    dio_app_visit_named(app, list_fields, &self);
    dio_buffer_free(&self.line);
    dio_cells_write(screen->cells, 0, screen->desc.height - ROWS_BELOW,
                    dio_session_last_message(session), accent, paper, false);
}

void dio_overlay_label(const dio_screen *screen, const char *text)
{
    const int32_t column = screen->desc.width - (int32_t)strlen(text);
    dio_cells_write(screen->cells, column > 0 ? column : 0, screen->desc.height - 1, text, paper,
                    accent, false);
}

static void write_centered(const dio_screen *screen, int32_t row, const char *text)
{
    const int32_t column = (screen->desc.width - (int32_t)strlen(text)) / 2;
    dio_cells_write(screen->cells, column > 0 ? column : 0, row, text, plain, paper, false);
}

bool dio_overlay_too_small(const dio_screen *screen, const dio_frame *frame)
{
    /* For an exact grid, dio_cells_draw() gives the message. */
    if (!frame || frame->grid != DIO_GRID_SCALED)
        return false;
    const int32_t width = (frame->text_columns + 1) / 2, height = (frame->text_rows + 1) / 2;
    if (screen->desc.width >= width && screen->desc.height >= height)
        return false;
    static const char message[] = "Terminal too small";
    char needs[32];
    snprintf(needs, sizeof needs, "needs %" PRId32 "x%" PRId32, width, height);
    const int32_t row = (screen->desc.height - 1) / 2;
    dio_cells_draw(screen->cells, NULL);
    write_centered(screen, row,
                   screen->desc.width >= (int32_t)strlen(message) ? message : "too small");
    write_centered(screen, row + 1, needs);
    return true;
}
