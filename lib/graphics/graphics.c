/* The graphics manager: its buffers, their size and the view. */
#include "graphics/graphics.h"

#include "base/memory.h"
#include "base/status.h"
#include "graphics/cell.h"
#include "graphics/text_cover.h"
#include "graphics/view.h"
#include "input/queue.h"

#include <diorama/graphics.h>

#include <inttypes.h>

/* Everything whose size follows the canvas's. */
typedef struct buffers {
    dio_surface canvas;
    dio_surface offscreen[DIO_OFFSCREEN_COUNT];
    dio_color *row, *spare;
} buffers;

static void release_buffers(dio_app *app, buffers *old)
{
    dio_surface_release(app, &old->canvas);
    for (size_t i = 0; i < DIO_OFFSCREEN_COUNT; i++)
        dio_surface_release(app, &old->offscreen[i]);
    dio_memory_free(app, old->row);
    dio_memory_free(app, old->spare);
}

static void exchange_buffers(dio_graphics *graphics, buffers *other)
{
    const buffers old = {graphics->canvas,
                         {graphics->offscreen[0], graphics->offscreen[1]},
                         graphics->row,
                         graphics->spare};
    graphics->canvas = other->canvas;
    memcpy(graphics->offscreen, other->offscreen, sizeof other->offscreen);
    graphics->row = other->row;
    graphics->spare = other->spare;
    *other = old;
}

static void fill_with_background(const dio_app *app, dio_color *pixels, int32_t width,
                                 int32_t height)
{
    app->graphics->canvas.kernels->fill(&(dio_blit_target){pixels, width, width, height},
                                        app->desc.background);
}

static dio_status resize(dio_app *app, const char *caller, dio_surface_size size)
{
    const int32_t width = size.width, height = size.height;
    if (width < 1 || height < 1 || width > DIO_MOST_SIDE || height > DIO_MOST_SIDE ||
        width * height > DIO_MOST_PIXELS)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                             "a canvas cannot be %" PRId32 "x%" PRId32
                             ": it has 1 to 16384 pixels a side, and at most 64 million in all",
                             width, height);
    dio_graphics *graphics = app->graphics;
    buffers made = {.row = dio_memory_resize(app, NULL, (size_t)width, sizeof(dio_color))};
    if (made.row)
        made.spare =
            dio_memory_resize(app, NULL, (size_t)width * (size_t)height, sizeof(dio_color));
    const bool whole =
        made.spare && dio_surface_create(app, &made.canvas, size) &&
        (!graphics->offscreen[0].pixels || dio_offscreen_create(app, made.offscreen, size));
    if (whole) {
        exchange_buffers(graphics, &made);
        fill_with_background(app, graphics->canvas.pixels, width, height);
        fill_with_background(app, graphics->spare, width, height);
        graphics->target = &graphics->canvas;
        dio_graphics_reset_view(app);
    }
    release_buffers(app, &made);
    return whole ? DIO_OK : DIO_ERR_MEMORY;
}

void dio_graphics_finish_frame(dio_app *app)
{
    dio_graphics *graphics = app->graphics;
    dio_surface *canvas = &graphics->canvas;
    dio_color *next = graphics->frame_pixels;
    if (graphics->spare) {
        dio_memory_free(app, next);
        next = graphics->spare;
        graphics->spare = NULL;
    }
    graphics->frame_pixels = canvas->pixels;
    canvas->pixels = next;
    dio_text_cover_resolve(&canvas->text);
    dio_text_grid_copy_visible(app, &canvas->text, &graphics->frame_text);
    const dio_text_cursor cursor = dio_text_grid_cursor(&canvas->text);
    dio_text_grid_clear(&canvas->text);
    graphics->frame = (dio_frame){.width = canvas->width,
                                  .height = canvas->height,
                                  .pixels = graphics->frame_pixels,
                                  .text_columns = canvas->text.columns,
                                  .text_rows = canvas->text.rows,
                                  .blocks = graphics->frame_text.blocks,
                                  .block_count = graphics->frame_text.block_count,
                                  .grid = app->desc.grid,
                                  .background = app->desc.background,
                                  .cursor = cursor};
}

static void stop(dio_app *app)
{
    dio_graphics *graphics = app->graphics;
    buffers old = {0};
    exchange_buffers(graphics, &old);
    release_buffers(app, &old);
    dio_text_list_release(app, &graphics->frame_text);
    dio_memory_free(app, graphics->frame_pixels);
    dio_memory_free(app, graphics->formatted);
    dio_memory_free(app, graphics);
    app->graphics = NULL;
}

static dio_status start(dio_app *app)
{
    app->graphics = dio_memory_new(app, 1, sizeof *app->graphics);
    if (!app->graphics)
        return DIO_ERR_MEMORY;
    const dio_app_desc *desc = &app->desc;
    const dio_surface_size size = {desc->width, desc->height, desc->text_columns, desc->text_rows};
    const dio_status status = resize(app, "dio_graphics_initialize", size);
    if (status == DIO_OK)
        dio_graphics_finish_frame(app); /* so that there is one from the start */
    else
        stop(app);
    return status;
}

static const dio_manager_kind KIND = {"graphics", start, stop};

dio_status dio_graphics_initialize(dio_app *app)
{
    return dio_manager_initialize(app, __func__, &KIND);
}

dio_status dio_graphics_shutdown(dio_app *app)
{
    return dio_manager_shutdown(app, __func__, &KIND);
}

dio_vec2 dio_graphics_size(dio_app *app)
{
    const dio_graphics *graphics = dio_graphics_of(app, __func__);
    if (!graphics)
        return dio_xy(0, 0);
    return dio_xy((float)graphics->canvas.width, (float)graphics->canvas.height);
}

dio_status dio_graphics_set_size(dio_app *app, int32_t width, int32_t height)
{
    if (!dio_graphics_of(app, __func__))
        return app ? DIO_ERR_STATE : DIO_ERR_ARGUMENT;
    if (app->drawing)
        return DIO_MISUSE(app, DIO_ERR_STATE, "not allowed while drawing; do it in ontick");
    if (app->desc.grid == DIO_GRID_TERMINAL)
        return DIO_MISUSE(app, DIO_ERR_STATE,
                          "under DIO_GRID_TERMINAL the canvas follows the terminal; the "
                          "descriptor's .width and .height set the pixels of a cell");
    return resize(app, __func__,
                  (dio_surface_size){width, height, app->desc.text_columns, app->desc.text_rows});
}

dio_status dio_graphics_follow_terminal(dio_app *app)
{
    const int32_t columns = dio_queue_devices(app)->columns, rows = dio_queue_devices(app)->rows;
    const dio_app_desc *desc = &app->desc;
    const dio_text_grid *grid = app->graphics ? &app->graphics->canvas.text : NULL;
    if (!grid || columns == 0 || (columns == grid->columns && rows == grid->rows))
        return DIO_OK;
    return resize(app, "dio_app_step",
                  (dio_surface_size){columns * desc->width / desc->text_columns,
                                     rows * desc->height / desc->text_rows, columns, rows});
}

void dio_graphics_begin_frame(dio_app *app)
{
    dio_surface_clear(&app->graphics->canvas, app->desc.background);
}

void dio_graphics_clear(dio_app *app, dio_color color)
{
    const dio_graphics *graphics = dio_graphics_for_drawing(app, __func__);
    if (!graphics || dio_area_empty(graphics->clip))
        return;
    const dio_area clip = graphics->clip;
    dio_surface *target = graphics->target;
    color.a = 255;
    if (clip.right - clip.left == target->width && clip.bottom - clip.top == target->height)
        dio_surface_clear(target, color);
    else
        dio_surface_fill(target, clip, color);
    /* Bare pixels of that colour would be shown as a picture, in characters. */
    if (target->text.exact && dio_pixel_word(color) != dio_pixel_word(app->desc.background))
        dio_cell_fill(app, graphics->cell_clip, ' ', &(dio_cell_style){.paper = color});
}

void dio_graphics_flip(dio_app *app)
{
    if (!dio_graphics_for_drawing(app, __func__))
        return;
    if (app->drawing)
        dio_misuse_log(app, __func__, "not allowed while drawing; dio_app_step flips by itself");
    else
        dio_graphics_finish_frame(app);
}

/* Half of DIO_FAR, so that a position that was too far to represent stays out of sight. */
static int32_t limit_origin(int32_t origin)
{
    return dio_max(-DIO_FAR / 2, dio_min(origin, DIO_FAR / 2));
}

void dio_graphics_set_view(dio_app *app, dio_area clip, int32_t origin_x, int32_t origin_y)
{
    dio_graphics *graphics = app->graphics;
    if (!graphics)
        return;
    clip = dio_area_intersect(clip, dio_surface_area(&graphics->canvas));
    graphics->clip = dio_area_empty(clip) ? (dio_area){0, 0, 0, 0} : clip;
    graphics->origin_x = limit_origin(origin_x);
    graphics->origin_y = limit_origin(origin_y);
    const dio_text_grid *grid = &graphics->canvas.text;
    graphics->cell_clip = dio_text_grid_cells(grid, graphics->clip);
    graphics->cell_origin = dio_text_grid_nearest(grid, graphics->origin_x, graphics->origin_y);
}

void dio_graphics_reset_view(dio_app *app)
{
    dio_graphics_set_view(app, (dio_area){0, 0, DIO_MOST_SIDE, DIO_MOST_SIDE}, 0, 0);
    if (app->graphics)
        dio_text_grid_end_scene(&app->graphics->canvas.text);
}

dio_rect dio_graphics_visible(const dio_app *app)
{
    const dio_graphics *graphics = app->graphics;
    if (!graphics)
        return dio_xywh(0, 0, 0, 0);
    const dio_area area = dio_area_move(graphics->clip, -graphics->origin_x, -graphics->origin_y);
    return dio_xywh((float)area.left, (float)area.top, (float)(area.right - area.left),
                    (float)(area.bottom - area.top));
}
