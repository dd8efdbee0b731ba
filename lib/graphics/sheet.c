/* The two off-screen sheets on which a transition's scenes are drawn. */
#include "graphics/graphics.h"
#include "graphics/view.h"

static const dio_color TRANSPARENT = {0, 0, 0, 0};
static const dio_color UNTINTED = {255, 255, 255, 255};

bool dio_sheets_create(dio_app *app, dio_surface sheets[static DIO_SHEETS], int32_t width,
                       int32_t height)
{
    if (!dio_surface_create(app, &sheets[0], width, height))
        return false;
    if (!dio_surface_create(app, &sheets[1], width, height)) {
        dio_surface_release(app, &sheets[0]);
        return false;
    }
    dio_surface_clear(&sheets[0], TRANSPARENT);
    dio_surface_clear(&sheets[1], TRANSPARENT);
    return true;
}

dio_status dio_sheets_reserve(dio_app *app)
{
    dio_graphics *graphics = app->graphics;
    if (!graphics || graphics->sheets[0].pixels ||
        dio_sheets_create(app, graphics->sheets, graphics->canvas.width, graphics->canvas.height))
        return DIO_OK;
    return DIO_ERR_MEMORY;
}

static dio_surface *find_sheet(const dio_app *app, size_t sheet)
{
    if (!app->graphics || sheet >= DIO_SHEETS || !app->graphics->sheets[sheet].pixels)
        return NULL;
    return &app->graphics->sheets[sheet];
}

void dio_sheet_begin(dio_app *app, size_t sheet)
{
    dio_surface *surface = find_sheet(app, sheet);
    if (!surface)
        return;
    dio_surface_clear(surface, TRANSPARENT);
    app->graphics->target = surface;
}

void dio_sheet_end(dio_app *app)
{
    if (app->graphics)
        app->graphics->target = &app->graphics->canvas;
}

/* How a sheet's text comes onto the canvas. */
typedef struct placement {
    dio_area source, clip;
    int32_t dx, dy;
    uint8_t opacity;
} placement;

static void place_block(dio_app *app, const dio_lettering *from, const dio_text_block *block,
                        const dio_text_glyph *glyphs, const placement *how)
{
    dio_lettering *to = &app->graphics->canvas.lettering;
    dio_text_block moved = *block;
    moved.x += how->dx;
    moved.y += how->dy;
    if (!dio_lettering_begin(app, to, moved, block->glyph_count))
        return;
    for (size_t i = 0; i < block->glyph_count; i++) {
        dio_text_glyph glyph = glyphs[i];
        glyph.color.a = dio_channel_scale(glyph.color.a, how->opacity);
        glyph.background.a = dio_channel_scale(glyph.background.a, how->opacity);
        if (glyph.width > 0 && (glyph.color.a > 0 || glyph.background.a > 0) &&
            dio_lettering_within(from, block, &glyph, how->source))
            dio_lettering_put(to, &glyph, how->clip);
    }
}

static void place_text(dio_app *app, dio_lettering *from, const placement *how)
{
    dio_lettering_settle(from);
    size_t first = 0;
    for (size_t i = 0; i < from->list.block_count; i++) {
        const dio_text_block *block = &from->list.blocks[i];
        if (block->glyph_count > 0)
            place_block(app, from, block, from->list.glyphs + first, how);
        first += block->glyph_count;
    }
}

void dio_sheet_place(dio_app *app, size_t sheet, dio_area source, int32_t dx, int32_t dy,
                     dio_area clip)
{
    dio_surface *surface = find_sheet(app, sheet);
    if (!surface || dx <= -DIO_MOST_SIDE || dx >= DIO_MOST_SIDE || dy <= -DIO_MOST_SIDE ||
        dy >= DIO_MOST_SIDE)
        return;
    source = dio_area_intersect(source, dio_surface_area(surface));
    clip = dio_area_intersect(clip, dio_surface_area(surface));
    if (dio_area_empty(source))
        return;
    const dio_area area = dio_area_intersect(dio_area_move(source, dx, dy), clip);
    if (dio_area_empty(area))
        return;
    const ptrdiff_t first = (ptrdiff_t)(area.top - dy) * surface->width + (area.left - dx);
    const dio_stamp stamp = {
        .pixels = surface->pixels + first, .stride = surface->width, .tint = UNTINTED};
    dio_surface_stamp(&app->graphics->canvas, area, &stamp);
    place_text(app, &surface->lettering, &(placement){source, clip, dx, dy, 255});
}

void dio_sheets_mix(dio_app *app, uint8_t amount)
{
    if (!find_sheet(app, 0))
        return;
    dio_graphics *graphics = app->graphics;
    dio_surface *canvas = &graphics->canvas;
    const dio_stamp stamp = {.pixels = graphics->row, .tint = UNTINTED};
    for (int32_t y = 0; y < canvas->height; y++) {
        const ptrdiff_t first = (ptrdiff_t)y * canvas->width;
        canvas->kernels->mix(graphics->row, graphics->sheets[0].pixels + first,
                             graphics->sheets[1].pixels + first, canvas->width, amount);
        dio_surface_stamp(canvas, (dio_area){0, y, canvas->width, y + 1}, &stamp);
    }
    /* A cell shows one character, so the two texts take turns. */
    const bool second = amount >= 128;
    const uint8_t opacity = (uint8_t)(second ? 2 * amount - 255 : 255 - 2 * amount);
    const dio_area all = dio_surface_area(canvas);
    place_text(app, &graphics->sheets[second].lettering, &(placement){all, all, 0, 0, opacity});
}
