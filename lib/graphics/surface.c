#include "graphics/surface.h"

#include "base/app.h"
#include "base/memory.h"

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

bool dio_surface_create(dio_app *app, dio_surface *surface, int32_t width, int32_t height)
{
    dio_surface made = {.kernels = choose_kernels(app), .width = width, .height = height};
    made.pixels = dio_memory_resize(app, NULL, (size_t)width * (size_t)height, sizeof *made.pixels);
    if (!made.pixels || !dio_lettering_create(app, &made.lettering, width, height)) {
        dio_memory_free(app, made.pixels);
        return false;
    }
    *surface = made;
    return true;
}

void dio_surface_release(dio_app *app, dio_surface *surface)
{
    dio_lettering_release(app, &surface->lettering);
    dio_memory_free(app, surface->pixels);
    *surface = (dio_surface){0};
}

void dio_surface_clear(dio_surface *surface, dio_color color)
{
    surface->kernels->fill(
        &(dio_patch){surface->pixels, surface->width, surface->width, surface->height}, color);
    dio_lettering_empty(&surface->lettering);
}

static dio_patch patch_of(const dio_surface *surface, dio_color *plane, dio_area area)
{
    return (dio_patch){plane + (ptrdiff_t)area.top * surface->width + area.left, surface->width,
                       area.right - area.left, area.bottom - area.top};
}

/* The part of one row of an area that may have text under it. */
static dio_area over_text(const dio_surface *surface, dio_area area, int32_t y)
{
    const dio_span span = surface->lettering.spans[y];
    return dio_area_intersect(area, (dio_area){span.left, y, span.right, y + 1});
}

static void fill_plane(const dio_surface *surface, dio_color *plane, dio_area area, dio_color color)
{
    const dio_patch patch = patch_of(surface, plane, area);
    if (color.a == 255)
        surface->kernels->fill(&patch, color);
    else
        surface->kernels->wash(&patch, color);
}

void dio_surface_fill(dio_surface *surface, dio_area area, dio_color color)
{
    fill_plane(surface, surface->pixels, area, color);
    const dio_area near = dio_area_intersect(area, surface->lettering.bounds);
    if (dio_area_empty(near))
        return;
    for (int32_t y = near.top; y < near.bottom; y++) {
        const dio_area part = over_text(surface, near, y);
        if (dio_area_empty(part))
            continue;
        fill_plane(surface, surface->lettering.veil, part, color);
        surface->lettering.veiled = true;
    }
}

void dio_surface_stamp(dio_surface *surface, dio_area area, const dio_stamp *stamp)
{
    dio_patch patch = patch_of(surface, surface->pixels, area);
    surface->kernels->stamp(&patch, stamp);
    const dio_area near = dio_area_intersect(area, surface->lettering.bounds);
    if (dio_area_empty(near))
        return;
    for (int32_t y = near.top; y < near.bottom; y++) {
        const dio_area part = over_text(surface, near, y);
        if (dio_area_empty(part))
            continue;
        const ptrdiff_t across = part.left - area.left;
        dio_stamp row = *stamp;
        row.pixels += (y - area.top) * stamp->stride + (stamp->mirrored ? -across : across);
        patch = patch_of(surface, surface->lettering.veil, part);
        surface->kernels->stamp(&patch, &row);
        surface->lettering.veiled = true;
    }
}
