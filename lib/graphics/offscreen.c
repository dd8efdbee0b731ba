/* The two offscreen surfaces on which a transition's scenes are drawn. */
#include "graphics/cell.h"
#include "graphics/text_cover.h"
#include "graphics/view.h"

static const dio_color TRANSPARENT = {0, 0, 0, 0};
static const dio_color UNTINTED = {255, 255, 255, 255};

bool dio_offscreen_create(dio_app *app, dio_surface offscreen[static DIO_OFFSCREEN_COUNT],
                          dio_surface_size size)
{
    if (!dio_surface_create(app, &offscreen[0], size))
        return false;
    if (!dio_surface_create(app, &offscreen[1], size)) {
        dio_surface_release(app, &offscreen[0]);
        return false;
    }
    dio_surface_clear(&offscreen[0], TRANSPARENT);
    dio_surface_clear(&offscreen[1], TRANSPARENT);
    return true;
}

dio_status dio_offscreen_reserve(dio_app *app)
{
    dio_graphics *graphics = app->graphics;
    if (!graphics || graphics->offscreen[0].pixels)
        return DIO_OK;
    const dio_text_grid *grid = &graphics->canvas.text;
    const dio_surface_size size = {grid->width, grid->height, grid->columns, grid->rows};
    return dio_offscreen_create(app, graphics->offscreen, size) ? DIO_OK : DIO_ERR_MEMORY;
}

static dio_surface *find_offscreen(const dio_app *app, size_t index)
{
    if (!app->graphics || index >= DIO_OFFSCREEN_COUNT || !app->graphics->offscreen[index].pixels)
        return NULL;
    return &app->graphics->offscreen[index];
}

void dio_offscreen_begin(dio_app *app, size_t index)
{
    dio_surface *surface = find_offscreen(app, index);
    if (!surface)
        return;
    dio_surface_clear(surface, TRANSPARENT);
    app->graphics->target = surface;
}

void dio_offscreen_end(dio_app *app)
{
    if (app->graphics)
        app->graphics->target = &app->graphics->canvas;
}

/* How an offscreen surface's text is copied to the canvas. */
typedef struct placement {
    dio_area source, clip; /* in cells */
    int32_t dx, dy;        /* in pixels */
    uint8_t opacity;
    bool paper_mixed; /* the canvas has the opaque papers already */
} placement;

static dio_text_glyph faded(dio_text_glyph glyph, const placement *how)
{
    if (how->paper_mixed && dio_glyph_is_painted(&glyph)) {
        glyph.color = glyph.reverse ? glyph.background : glyph.color;
        glyph.background = TRANSPARENT;
        glyph.reverse = false;
    }
    glyph.color.a = dio_channel_scale(glyph.color.a, how->opacity);
    glyph.background.a = dio_channel_scale(glyph.background.a, how->opacity);
    return glyph;
}

static void place_block(dio_app *app, const dio_text_block *block, const dio_text_glyph *glyphs,
                        const placement *how)
{
    dio_surface *canvas = &app->graphics->canvas;
    dio_text_block moved = *block;
    moved.x += how->dx;
    moved.y += how->dy;
    dio_text_grid_anchor(&canvas->text, &moved);
    if (how->dx == 0 && how->dy == 0)
        moved = *block;
    if (!dio_text_grid_begin(app, &canvas->text, moved, block->glyph_count))
        return;
    for (size_t i = 0; i < block->glyph_count; i++) {
        const dio_text_glyph glyph = faded(glyphs[i], how);
        const int32_t column = block->column + glyph.column, row = block->row + glyph.row;
        const bool shows = canvas->text.exact || glyph.color.a > 0 || glyph.background.a > 0;
        if (glyph.width > 0 && shows && dio_area_holds(how->source, column, row) &&
            column + glyph.width <= how->source.right)
            dio_surface_put(canvas, &glyph, how->clip);
    }
}

static void place_text(dio_app *app, dio_text_grid *from, const placement *how)
{
    dio_text_cover_resolve(from);
    app->graphics->canvas.text.keeps_paper |= from->keeps_paper;
    size_t first = 0;
    for (size_t i = 0; i < from->list.block_count; i++) {
        const dio_text_block *block = &from->list.blocks[i];
        if (block->glyph_count > 0)
            place_block(app, block, from->list.glyphs + first, how);
        first += block->glyph_count;
    }
}

/* The nearest corner of a cell. Pixels that moved by less would come out from under their text. */
static void snap(const dio_text_grid *grid, int32_t *x, int32_t *y)
{
    const dio_spot cell = dio_text_grid_nearest(grid, *x, *y);
    *x = cell.column * grid->width / grid->columns;
    *y = cell.row * grid->height / grid->rows;
}

void dio_offscreen_place(dio_app *app, size_t index, dio_area source, int32_t dx, int32_t dy,
                         dio_area clip)
{
    dio_surface *surface = find_offscreen(app, index);
    if (!surface || dx <= -DIO_MOST_SIDE || dx >= DIO_MOST_SIDE || dy <= -DIO_MOST_SIDE ||
        dy >= DIO_MOST_SIDE)
        return;
    source = dio_area_intersect(source, dio_surface_area(surface));
    clip = dio_area_intersect(clip, dio_surface_area(surface));
    if (dio_area_empty(source) || dio_area_empty(clip))
        return;
    dio_text_grid *text = &surface->text;
    if (text->exact) {
        snap(text, &dx, &dy);
        snap(text, &source.left, &source.top);
        snap(text, &source.right, &source.bottom);
        snap(text, &clip.left, &clip.top);
        snap(text, &clip.right, &clip.bottom);
    }
    const dio_area area = dio_area_intersect(dio_area_move(source, dx, dy), clip);
    if (dio_area_empty(area))
        return;
    const ptrdiff_t first = (ptrdiff_t)(area.top - dy) * surface->width + (area.left - dx);
    const dio_blit_source blit = {
        .pixels = surface->pixels + first, .stride = surface->width, .tint = UNTINTED};
    dio_surface_blit(&app->graphics->canvas, area, &blit);
    place_text(app, text,
               &(placement){.source = dio_text_grid_cells(text, source),
                            .clip = dio_text_grid_cells(text, clip),
                            .dx = dx,
                            .dy = dy,
                            .opacity = 255});
}

static bool has_paper(const dio_text_glyph *glyph)
{
    return glyph && dio_glyph_is_painted(glyph);
}

/* Papers were painted on the pixels, which have been mixed: each cell that has one in either scene
 * takes its colour from there, unless the scene in front shows a picture in that cell. */
static void mix_papers(dio_app *app, dio_surface *front, dio_surface *back)
{
    dio_surface *canvas = &app->graphics->canvas;
    const dio_text_grid *grid = &canvas->text;
    dio_text_cover_resolve(&front->text);
    dio_text_cover_resolve(&back->text);
    const dio_area all = {0, 0, grid->columns, grid->rows};
    if (!dio_cell_begin(app, canvas, all))
        return;
    dio_text_glyph blank = {.text = " ", .width = 1};
    for (blank.row = 0; blank.row < grid->rows; blank.row++)
        for (blank.column = 0; blank.column < grid->columns; blank.column++) {
            const ptrdiff_t pixel =
                (ptrdiff_t)grid->tops[blank.row] * grid->width + grid->lefts[blank.column];
            const dio_text_glyph *shown = dio_text_grid_at(&front->text, blank.column, blank.row);
            const dio_text_glyph *other = dio_text_grid_at(&back->text, blank.column, blank.row);
            blank.background = canvas->pixels[pixel];
            if (has_paper(shown) || (has_paper(other) && (shown || front->pixels[pixel].a == 0)))
                dio_surface_put(canvas, &blank, all);
        }
}

void dio_offscreen_mix(dio_app *app, uint8_t amount)
{
    if (!find_offscreen(app, 0))
        return;
    dio_graphics *graphics = app->graphics;
    dio_surface *canvas = &graphics->canvas;
    const dio_blit_source blit = {.pixels = graphics->row, .tint = UNTINTED};
    for (int32_t y = 0; y < canvas->height; y++) {
        const ptrdiff_t first = (ptrdiff_t)y * canvas->width;
        canvas->kernels->mix(graphics->row, graphics->offscreen[0].pixels + first,
                             graphics->offscreen[1].pixels + first, canvas->width, amount);
        dio_surface_blit(canvas, (dio_area){0, y, canvas->width, y + 1}, &blit);
    }
    /* A cell shows one character, so the two texts take turns. */
    const bool second = amount >= 128;
    const uint8_t opacity = (uint8_t)(second ? 2 * amount - 255 : 255 - 2 * amount);
    const dio_area all = {0, 0, canvas->text.columns, canvas->text.rows};
    if (canvas->text.exact)
        mix_papers(app, &graphics->offscreen[second], &graphics->offscreen[!second]);
    place_text(app, &graphics->offscreen[second].text,
               &(placement){all, all, 0, 0, opacity, canvas->text.exact});
}
