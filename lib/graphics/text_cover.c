#include "graphics/text_cover.h"

#include "base/memory.h"
#include "graphics/pixel.h"

static const dio_area EMPTY_BOUNDS = {DIO_FAR, DIO_FAR, -DIO_FAR, -DIO_FAR};

bool dio_text_cover_create(dio_app *app, dio_text_grid *grid)
{
    const size_t cells = (size_t)grid->columns * (size_t)grid->rows;
    grid->bounds = EMPTY_BOUNDS;
    grid->spans = dio_memory_new(app, (size_t)grid->height, sizeof *grid->spans);
    if (grid->spans)
        grid->cover = dio_memory_resize(app, NULL, (size_t)grid->width * (size_t)grid->height,
                                        sizeof *grid->cover);
    if (!grid->cover || (grid->width >= grid->columns && grid->height >= grid->rows))
        return grid->cover != NULL;
    grid->touched = dio_memory_new(app, cells, sizeof *grid->touched);
    if (grid->touched)
        grid->is_touched = dio_memory_new(app, cells, sizeof *grid->is_touched);
    return grid->is_touched != NULL;
}

void dio_text_cover_release(dio_app *app, dio_text_grid *grid)
{
    dio_memory_free(app, grid->spans);
    dio_memory_free(app, grid->cover);
    dio_memory_free(app, grid->touched);
    dio_memory_free(app, grid->is_touched);
}

void dio_text_cover_clear(dio_text_grid *grid)
{
    for (int32_t y = grid->bounds.top; y < grid->bounds.bottom; y++)
        grid->spans[y] = (dio_span){0, 0};
    while (grid->touched_count > 0)
        grid->is_touched[grid->touched[--grid->touched_count]] = false;
    grid->bounds = EMPTY_BOUNDS;
    grid->covered = 0;
    grid->cover_dirty = false;
}

static void clear_cover(dio_text_grid *grid, dio_area area)
{
    for (ptrdiff_t y = area.top; y < area.bottom; y++)
        memset(grid->cover + y * grid->width + area.left, 0,
               (size_t)(area.right - area.left) * sizeof *grid->cover);
}

static void extend_spans(dio_text_grid *grid, dio_area area)
{
    for (int32_t y = area.top; y < area.bottom; y++) {
        dio_span *span = &grid->spans[y];
        span->left = span->right == 0 ? area.left : dio_min(span->left, area.left);
        span->right = dio_max(span->right, area.right);
    }
    const dio_area old = grid->bounds;
    grid->bounds = (dio_area){dio_min(old.left, area.left), dio_min(old.top, area.top),
                              dio_max(old.right, area.right), dio_max(old.bottom, area.bottom)};
}

static dio_area cells_of(const dio_text_block *block, const dio_text_glyph *glyph)
{
    const int32_t column = block->column + glyph->column, row = block->row + glyph->row;
    return (dio_area){column, row, column + glyph->width, row + 1};
}

void dio_text_cover_catch_up(dio_text_grid *grid)
{
    const dio_text_list *list = &grid->list;
    size_t index = list->glyph_count;
    for (size_t b = list->block_count; index > grid->covered && b-- > 0;)
        for (size_t g = list->blocks[b].glyph_count; g > 0 && index > grid->covered; g--) {
            const dio_text_glyph *glyph = &list->glyphs[--index];
            if (glyph->width == 0)
                continue;
            const dio_area area = dio_text_grid_pixels(grid, cells_of(&list->blocks[b], glyph));
            clear_cover(grid, area);
            extend_spans(grid, area);
        }
    grid->covered = list->glyph_count;
}

/* On one axis, a range of cells that holds all those with a pixel from `low` up to `high`. */
static dio_span cells_over(int32_t low, int32_t high, int32_t pixels, int32_t cells)
{
    return (dio_span){low * cells / pixels, (high * cells + pixels - 1) / pixels};
}

void dio_text_cover_touch(dio_text_grid *grid, dio_area area)
{
    const dio_span across = cells_over(area.left, area.right, grid->width, grid->columns);
    const dio_span down = cells_over(area.top, area.bottom, grid->height, grid->rows);
    for (int32_t row = down.left; row < down.right; row++)
        for (int32_t column = across.left; column < across.right; column++) {
            const uint32_t cell = (uint32_t)(row * grid->columns + column);
            if (!grid->is_touched[cell])
                grid->touched[grid->touched_count++] = cell;
            grid->is_touched[cell] = true;
        }
}

/* The mean of the pixels that are not opaque, or an opaque colour if half of them are. So a small
 * particle that crosses a letter neither hides nor tints it. A `blank` gives way to one pixel. */
static dio_color read_cover(const dio_text_grid *grid, dio_area area, bool blank)
{
    uint64_t red = 0, green = 0, blue = 0, alpha = 0, clear = 0, opaque = 0;
    for (ptrdiff_t y = area.top; y < area.bottom; y++)
        for (int32_t x = area.left; x < area.right; x++) {
            const dio_color pixel = grid->cover[y * grid->width + x];
            if (pixel.a == 255) {
                opaque++;
                continue;
            }
            red += pixel.r;
            green += pixel.g;
            blue += pixel.b;
            alpha += pixel.a;
            clear++;
        }
    if (clear == 0 || opaque >= (blank ? 1 : clear))
        return dio_rgb(0, 0, 0);
    if (alpha == 0)
        return dio_rgba(0, 0, 0, 0);
    return dio_rgba((uint8_t)(red / clear), (uint8_t)(green / clear), (uint8_t)(blue / clear),
                    (uint8_t)(alpha / clear));
}

/* The alpha stays: the picture that shows through has been tinted already. */
static dio_color tint(dio_color color, dio_color cover)
{
    if (color.a == 0)
        return color;
    const dio_color mixed = dio_pixel_over(cover, color);
    return dio_rgba(mixed.r, mixed.g, mixed.b, color.a);
}

static void resolve_glyph(dio_text_grid *grid, dio_area cells)
{
    dio_text_glyph *glyph = dio_text_grid_at(grid, cells.left, cells.top);
    /* The paper of an exact grid is in the pixels, so a space has nothing more to show. */
    const bool blank = grid->exact && glyph->text[0] == ' ' && !glyph->text[1];
    const dio_color cover = read_cover(grid, dio_text_grid_pixels(grid, cells), blank);
    if (cover.a == 255) {
        dio_text_grid_hide(grid, cells.left, cells.top);
    } else if (cover.a > 0) {
        glyph->color = tint(glyph->color, cover);
        glyph->background = tint(glyph->background, cover);
    }
}

/* Every glyph is under the cover, since drawing over one catches up and a new block resolves. */
static void resolve_touched(dio_text_grid *grid)
{
    for (size_t i = 0; i < grid->touched_count; i++) {
        const uint32_t cell = grid->touched[i];
        const int32_t column = (int32_t)cell % grid->columns, row = (int32_t)cell / grid->columns;
        if (!grid->cells[cell])
            continue;
        const dio_area extent = dio_text_grid_extent(grid, column, row);
        if (extent.left == column || !grid->is_touched[cell - 1])
            resolve_glyph(grid, extent);
    }
    while (grid->touched_count > 0) {
        const uint32_t cell = grid->touched[--grid->touched_count];
        const int32_t column = (int32_t)cell % grid->columns, row = (int32_t)cell / grid->columns;
        clear_cover(grid, dio_text_grid_pixels(grid, (dio_area){column, row, column + 1, row + 1}));
        grid->is_touched[cell] = false;
    }
}

static void resolve_all(dio_text_grid *grid)
{
    const dio_text_list *list = &grid->list;
    size_t index = 0;
    for (size_t b = 0; b < list->block_count; b++)
        for (size_t g = 0; g < list->blocks[b].glyph_count && index < grid->covered; g++, index++)
            if (list->glyphs[index].width > 0)
                resolve_glyph(grid, cells_of(&list->blocks[b], &list->glyphs[index]));
    for (int32_t y = grid->bounds.top; y < grid->bounds.bottom; y++) {
        const dio_span span = grid->spans[y];
        clear_cover(grid, (dio_area){span.left, y, span.right, y + 1});
    }
}

void dio_text_cover_resolve(dio_text_grid *grid)
{
    if (grid->cover_dirty && grid->touched)
        resolve_touched(grid);
    else if (grid->cover_dirty)
        resolve_all(grid);
    grid->cover_dirty = false;
}

void dio_text_cover_resolve_cell(dio_text_grid *grid, int32_t column, int32_t row)
{
    const uint32_t owner = *dio_text_grid_cell(grid, column, row);
    if (grid->touched) {
        dio_text_cover_resolve(grid);
    } else if (grid->cover_dirty && owner > 0 && owner <= grid->covered) {
        const dio_area extent = dio_text_grid_extent(grid, column, row);
        resolve_glyph(grid, extent);
        clear_cover(grid, dio_text_grid_pixels(grid, extent));
    }
}
