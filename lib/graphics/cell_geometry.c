/* The text grid's size, and going between its cells and the canvas's pixels. */
#include "graphics/graphics.h"

#include <diorama/cell_grid.h>
#include <diorama/input.h>

int32_t dio_grid_columns(dio_app *app)
{
    const dio_graphics *graphics = dio_graphics_of(app, __func__);
    return graphics ? graphics->canvas.text.columns : 0;
}

int32_t dio_grid_rows(dio_app *app)
{
    const dio_graphics *graphics = dio_graphics_of(app, __func__);
    return graphics ? graphics->canvas.text.rows : 0;
}

dio_vec2 dio_grid_xy(dio_app *app, int32_t column, int32_t row)
{
    const dio_graphics *graphics = dio_graphics_of(app, __func__);
    return graphics ? dio_text_grid_xy(&graphics->canvas.text, column, row) : dio_xy(0, 0);
}

/* A position names a pixel by its corner, and the pixel's middle decides. Where a pixel spans
 * several cells, the first is taken. */
static int32_t cell_along(float position, int32_t pixels, int32_t cells)
{
    const double middle = pixels < cells ? 0.5 * pixels / cells : 0.5;
    return dio_floor_double((position + middle) * cells / pixels);
}

static dio_spot cell_at(const dio_graphics *graphics, dio_vec2 point)
{
    const dio_text_grid *grid = &graphics->canvas.text;
    return (dio_spot){cell_along(point.x, grid->width, grid->columns),
                      cell_along(point.y, grid->height, grid->rows)};
}

dio_spot dio_grid_cell_at(dio_app *app, dio_vec2 point)
{
    const dio_graphics *graphics = dio_graphics_of(app, __func__);
    return graphics ? cell_at(graphics, point) : (dio_spot){0, 0};
}

dio_spot dio_mouse_cell(dio_app *app)
{
    const dio_graphics *graphics = dio_graphics_of(app, __func__);
    return graphics ? cell_at(graphics, dio_mouse_position(app)) : (dio_spot){0, 0};
}
