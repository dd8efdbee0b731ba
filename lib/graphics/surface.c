#include "graphics/surface.h"

#include "base/app.h"
#include "base/memory.h"
#include "graphics/text_cover.h"

static const dio_kernels *choose_kernels(const dio_app *app)
{
#if DIO_HAVE_AVX2
    if (app->vector)
        return dio_kernels_avx2();
#else
    (void)app;
#endif
    return dio_kernels_scalar();
}

bool dio_surface_create(dio_app *app, dio_surface *surface, dio_surface_size size)
{
    dio_surface made = {.kernels = choose_kernels(app), .width = size.width, .height = size.height};
    made.pixels =
        dio_memory_resize(app, NULL, (size_t)size.width * (size_t)size.height, sizeof *made.pixels);
    if (!made.pixels || !dio_text_grid_create(app, &made.text, size)) {
        dio_memory_free(app, made.pixels);
        return false;
    }
    *surface = made;
    return true;
}

void dio_surface_release(dio_app *app, dio_surface *surface)
{
    dio_text_grid_release(app, &surface->text);
    dio_memory_free(app, surface->pixels);
    *surface = (dio_surface){0};
}

void dio_surface_clear(dio_surface *surface, dio_color color)
{
    surface->kernels->fill(
        &(dio_blit_target){surface->pixels, surface->width, surface->width, surface->height},
        color);
    dio_text_grid_clear(&surface->text);
}

static dio_blit_target target_of(const dio_surface *surface, dio_color *plane, dio_area area)
{
    return (dio_blit_target){plane + (ptrdiff_t)area.top * surface->width + area.left,
                             surface->width, area.right - area.left, area.bottom - area.top};
}

/* The part of one row of an area that may have text under it. */
static dio_area over_text(const dio_surface *surface, dio_area area, int32_t y)
{
    const dio_span span = surface->text.spans[y];
    return dio_area_intersect(area, (dio_area){span.left, y, span.right, y + 1});
}

static void fill_plane(const dio_surface *surface, dio_color *plane, dio_area area, dio_color color)
{
    const dio_blit_target target = target_of(surface, plane, area);
    if (color.a == 255)
        surface->kernels->fill(&target, color);
    else
        surface->kernels->blend_fill(&target, color);
}

void dio_surface_fill(dio_surface *surface, dio_area area, dio_color color)
{
    fill_plane(surface, surface->pixels, area, color);
    const dio_area near = dio_text_cover_prepare(&surface->text, area);
    if (dio_area_empty(near))
        return;
    for (int32_t y = near.top; y < near.bottom; y++) {
        const dio_area part = over_text(surface, near, y);
        if (dio_area_empty(part))
            continue;
        fill_plane(surface, surface->text.cover, part, color);
        surface->text.cover_dirty = true;
    }
}

void dio_surface_blit(dio_surface *surface, dio_area area, const dio_blit_source *blit)
{
    dio_blit_target target = target_of(surface, surface->pixels, area);
    surface->kernels->blit(&target, blit);
    const dio_area near = dio_text_cover_prepare(&surface->text, area);
    if (dio_area_empty(near))
        return;
    for (int32_t y = near.top; y < near.bottom; y++) {
        const dio_area part = over_text(surface, near, y);
        if (dio_area_empty(part))
            continue;
        const ptrdiff_t across = part.left - area.left;
        dio_blit_source row = *blit;
        row.pixels += (y - area.top) * blit->stride + (blit->mirrored ? -across : across);
        target = target_of(surface, surface->text.cover, part);
        surface->kernels->blit(&target, &row);
        surface->text.cover_dirty = true;
    }
}

void dio_surface_put(dio_surface *surface, const dio_text_glyph *glyph, dio_area clip)
{
    dio_text_grid *grid = &surface->text;
    const dio_area cells = dio_text_grid_put(grid, glyph, clip);
    if (grid->exact && !dio_area_empty(cells))
        dio_surface_paint(surface, &grid->list.glyphs[grid->list.glyph_count - 1], cells);
}
