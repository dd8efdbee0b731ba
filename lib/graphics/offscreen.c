/* The two offscreen surfaces on which a transition's scenes are drawn. */
#include "graphics/graphics.h"
#include "graphics/view.h"

static const dio_color TRANSPARENT = {0, 0, 0, 0};
static const dio_color UNTINTED = {255, 255, 255, 255};

bool dio_offscreen_create(dio_app *app, dio_surface offscreen[static DIO_OFFSCREEN_COUNT],
                          int32_t width, int32_t height)
{
    if (!dio_surface_create(app, &offscreen[0], width, height))
        return false;
    if (!dio_surface_create(app, &offscreen[1], width, height)) {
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
    if (!graphics || graphics->offscreen[0].pixels ||
        dio_offscreen_create(app, graphics->offscreen, graphics->canvas.width,
                             graphics->canvas.height))
        return DIO_OK;
    return DIO_ERR_MEMORY;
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
    dio_area source, clip;
    int32_t dx, dy;
    uint8_t opacity;
} placement;

static void place_block(dio_app *app, const dio_text_grid *from, const dio_text_block *block,
                        const dio_text_glyph *glyphs, const placement *how)
{
    dio_text_grid *to = &app->graphics->canvas.text;
    dio_text_block moved = *block;
    moved.x += how->dx;
    moved.y += how->dy;
    if (!dio_text_grid_begin(app, to, moved, block->glyph_count))
        return;
    for (size_t i = 0; i < block->glyph_count; i++) {
        dio_text_glyph glyph = glyphs[i];
        glyph.color.a = dio_channel_scale(glyph.color.a, how->opacity);
        glyph.background.a = dio_channel_scale(glyph.background.a, how->opacity);
        if (glyph.width > 0 && (glyph.color.a > 0 || glyph.background.a > 0) &&
            dio_text_grid_within(from, block, &glyph, how->source))
            dio_text_grid_put(to, &glyph, how->clip);
    }
}

static void place_text(dio_app *app, dio_text_grid *from, const placement *how)
{
    dio_text_grid_resolve(from);
    size_t first = 0;
    for (size_t i = 0; i < from->list.block_count; i++) {
        const dio_text_block *block = &from->list.blocks[i];
        if (block->glyph_count > 0)
            place_block(app, from, block, from->list.glyphs + first, how);
        first += block->glyph_count;
    }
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
    if (dio_area_empty(source))
        return;
    const dio_area area = dio_area_intersect(dio_area_move(source, dx, dy), clip);
    if (dio_area_empty(area))
        return;
    const ptrdiff_t first = (ptrdiff_t)(area.top - dy) * surface->width + (area.left - dx);
    const dio_blit_source blit = {
        .pixels = surface->pixels + first, .stride = surface->width, .tint = UNTINTED};
    dio_surface_blit(&app->graphics->canvas, area, &blit);
    place_text(app, &surface->text, &(placement){source, clip, dx, dy, 255});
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
    const dio_area all = dio_surface_area(canvas);
    place_text(app, &graphics->offscreen[second].text, &(placement){all, all, 0, 0, opacity});
}
