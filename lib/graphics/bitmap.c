/* A bitmap that is only moved or mirrored is blitted as it is. Any other is warped: each canvas
 * pixel's centre is mapped back into the bitmap, in fixed point, a row at a time. */
#include "graphics/bitmap.h"

/* A style with its source rounded and its opacity folded into the tint. */
typedef struct source_region {
    const dio_bitmap *bitmap;
    dio_area source;  /* as asked for, which places and mirrors the picture */
    dio_area clipped; /* the part of that which the bitmap has */
    dio_color tint;
    bool flip_x, flip_y;
    dio_color flash;
} source_region;

/* Where the clipped part lies within the source, once mirrored. */
static dio_area clipped_in_source(const source_region *region)
{
    const dio_area source = region->source, clipped = region->clipped;
    const int32_t left = region->flip_x ? source.right - clipped.right : clipped.left - source.left;
    const int32_t top = region->flip_y ? source.bottom - clipped.bottom : clipped.top - source.top;
    return dio_area_move(clipped, left - clipped.left, top - clipped.top);
}

static inline void blit_at(const dio_graphics *graphics, const source_region *region, int32_t x,
                           int32_t y)
{
    const dio_area whole =
        dio_area_move(clipped_in_source(region), x + graphics->origin_x, y + graphics->origin_y);
    const dio_area area = dio_area_intersect(whole, graphics->clip);
    if (dio_area_empty(area))
        return;
    const int32_t across = area.left - whole.left, down = area.top - whole.top;
    const ptrdiff_t column =
        region->flip_x ? region->clipped.right - 1 - across : region->clipped.left + across;
    const ptrdiff_t row =
        region->flip_y ? region->clipped.bottom - 1 - down : region->clipped.top + down;
    const ptrdiff_t stride = region->bitmap->width;
    const dio_blit_source blit = {.pixels = region->bitmap->pixels + row * stride + column,
                                  .stride = region->flip_y ? -stride : stride,
                                  .tint = region->tint,
                                  .mirrored = region->flip_x,
                                  .opaque = region->bitmap->opaque};
    dio_surface_blit(graphics->target, area, &blit);
}

void dio_bitmap_draw(const dio_graphics *graphics, const dio_bitmap *bitmap, dio_vec2 at)
{
    const dio_area whole = {0, 0, bitmap->width, bitmap->height};
    const source_region region = {bitmap, whole, whole, {255, 255, 255, 255}, false, false, {0}};
    blit_at(graphics, &region, dio_round(at.x), dio_round(at.y));
}

/* The canvas position of the clipped part's first corner, and how one texel right (u) and one down
 * (v) move it. The two directions are at right angles. */
typedef struct mapping {
    double x, y;
    double u_x, u_y, v_x, v_y;
} mapping;

static mapping place(const dio_graphics *graphics, const source_region *region, dio_vec2 at,
                     const dio_texture_style *style)
{
    double x = at.x, y = at.y;
    const double scale_x = style->scale.x, scale_y = style->scale.y;
    if (style->filter == DIO_FILTER_NEAREST) {
        /* Whole pixels, as for a blit, so that pixel art does not shimmer as it moves. */
        x = floor(x - style->pivot.x * scale_x + 0.5) + style->pivot.x * scale_x;
        y = floor(y - style->pivot.y * scale_y + 0.5) + style->pivot.y * scale_y;
    }
    const double sine = style->angle == 0 ? 0 : dio_sin(style->angle);
    const double cosine = style->angle == 0 ? 1 : dio_cos(style->angle);
    const dio_area clipped = clipped_in_source(region);
    const double right =
        ((region->flip_x ? clipped.right : clipped.left) - (double)style->pivot.x) * scale_x;
    const double down =
        ((region->flip_y ? clipped.bottom : clipped.top) - (double)style->pivot.y) * scale_y;
    const double u = region->flip_x ? -scale_x : scale_x;
    const double v = region->flip_y ? -scale_y : scale_y;
    return (mapping){.x = x + graphics->origin_x + right * cosine - down * sine,
                     .y = y + graphics->origin_y + right * sine + down * cosine,
                     .u_x = u * cosine,
                     .u_y = u * sine,
                     .v_x = -v * sine,
                     .v_y = v * cosine};
}

/* The pixels on one axis that a corner and two edges from it can reach. */
static dio_span reach(double corner, double a, double b)
{
    const double low = corner + (a < 0 ? a : 0) + (b < 0 ? b : 0);
    const double high = corner + (a > 0 ? a : 0) + (b > 0 ? b : 0);
    return (dio_span){dio_floor_double(low), dio_floor_double(high) + 1};
}

/* One texture coordinate at an area's first pixel, and its change a pixel right and down. */
typedef struct gradient {
    int64_t start, across, down;
} gradient;

static int64_t to_fixed(double texels)
{
    return (int64_t)(texels * (double)DIO_TEXEL);
}

/* For the texel direction (x, y), and a first pixel at (from_x, from_y) from the corner. False if
 * the picture is thinner than a pixel or out of the area's reach; so nothing later overflows. */
static bool find_gradient(double x, double y, double from_x, double from_y, gradient *found)
{
    const double square = x * x + y * y;
    if (!(square * (double)DIO_MOST_SIDE * (double)DIO_MOST_SIDE >= 1))
        return false;
    const double start = (from_x * x + from_y * y) / square;
    if (!(fabs(start) < 1 << 30))
        return false;
    /* A centre exactly between two texels takes the later, whatever the steps' rounding errors. */
    const int64_t bias = DIO_TEXEL >> 16;
    *found = (gradient){to_fixed(start) + bias, to_fixed(x / square), to_fixed(y / square)};
    return true;
}

/* Narrows a span of steps to those at which start + step * change is within `size` texels. */
static dio_span narrow(dio_span span, int64_t start, int64_t change, int32_t size)
{
    const int64_t last = size * DIO_TEXEL - 1;
    if (change == 0)
        return start >= 0 && start <= last ? span : (dio_span){0, 0};
    if (change < 0) {
        start = last - start;
        change = -change;
    }
    const int64_t left = -dio_floor_divide(start, change);
    const int64_t right = dio_floor_divide(last - start, change) + 1;
    if (left >= span.right || right <= span.left)
        return (dio_span){0, 0};
    return (dio_span){left > span.left ? (int32_t)left : span.left,
                      right < span.right ? (int32_t)right : span.right};
}

static uint8_t mix_channel(uint32_t from, uint32_t to, uint32_t amount)
{
    return (uint8_t)((from * (255 - amount) + to * amount + 127) / 255);
}

/* The tint comes first, or a tinted sprite could not flash white. */
static void tint_and_flash(dio_color *row, int32_t count, dio_color tint, dio_color flash)
{
    for (dio_color *pixel = row; pixel < row + count; pixel++) {
        const dio_color own = dio_pixel_multiply(*pixel, tint);
        const dio_color full = dio_pixel_premultiply(dio_rgba(flash.r, flash.g, flash.b, own.a));
        *pixel = dio_rgba(mix_channel(own.r, full.r, flash.a), mix_channel(own.g, full.g, flash.a),
                          mix_channel(own.b, full.b, flash.a), own.a);
    }
}

static void warp_rows(const dio_graphics *graphics, const source_region *region, dio_area area,
                      gradient u, gradient v, bool linear)
{
    const dio_kernels *kernels = graphics->target->kernels;
    const dio_bitmap *bitmap = region->bitmap;
    dio_scan scan = {.pixels = bitmap->pixels + (ptrdiff_t)region->clipped.top * bitmap->width +
                               region->clipped.left,
                     .stride = bitmap->width,
                     .width = region->clipped.right - region->clipped.left,
                     .height = region->clipped.bottom - region->clipped.top,
                     .du = u.across,
                     .dv = v.across};
    const bool flashes = region->flash.a > 0;
    const dio_blit_source blit = {.pixels = graphics->row,
                                  .tint = flashes ? dio_rgb(255, 255, 255) : region->tint,
                                  .opaque = bitmap->opaque && (!flashes || region->tint.a == 255)};
    /* An enlarged picture that is not turned has each row several times over. */
    const bool repeats = !linear && !flashes && u.down == 0 && v.across == 0;
    int64_t sampled = -1;
    for (int32_t y = area.top; y < area.bottom; y++, u.start += u.down, v.start += v.down) {
        dio_span span = {0, area.right - area.left};
        span = narrow(narrow(span, u.start, u.across, scan.width), v.start, v.across, scan.height);
        if (span.left >= span.right)
            continue;
        scan.u = u.start + span.left * u.across;
        scan.v = v.start + span.left * v.across;
        if (!repeats || sampled != scan.v >> DIO_TEXEL_BITS)
            (linear ? kernels->sample_linear : kernels->sample_nearest)(graphics->row, &scan,
                                                                        span.right - span.left);
        if (flashes)
            tint_and_flash(graphics->row, span.right - span.left, region->tint, region->flash);
        sampled = scan.v >> DIO_TEXEL_BITS;
        dio_surface_blit(graphics->target,
                         (dio_area){area.left + span.left, y, area.left + span.right, y + 1},
                         &blit);
    }
}

static void warp(const dio_graphics *graphics, const source_region *region, dio_vec2 at,
                 const dio_texture_style *style)
{
    if (!dio_vec2_finite(at) || !dio_vec2_finite(style->scale) || !dio_vec2_finite(style->pivot) ||
        !isfinite(style->angle))
        return;
    const mapping put = place(graphics, region, at, style);
    const double width = region->clipped.right - region->clipped.left;
    const double height = region->clipped.bottom - region->clipped.top;
    const dio_span across = reach(put.x, put.u_x * width, put.v_x * height);
    const dio_span down = reach(put.y, put.u_y * width, put.v_y * height);
    const dio_area area = dio_area_intersect(
        (dio_area){across.left, down.left, across.right, down.right}, graphics->clip);
    const double from_x = area.left + 0.5 - put.x, from_y = area.top + 0.5 - put.y;
    gradient u, v;
    if (!dio_area_empty(area) && find_gradient(put.u_x, put.u_y, from_x, from_y, &u) &&
        find_gradient(put.v_x, put.v_y, from_x, from_y, &v))
        warp_rows(graphics, region, area, u, v, style->filter == DIO_FILTER_LINEAR);
}

static dio_color tint_of(const dio_texture_style *style)
{
    dio_color tint = style->tint;
    if (style->opacity != 1)
        tint.a = (uint8_t)dio_round(dio_clamp(style->opacity, 0, 1) * (float)tint.a);
    return tint.a == 255 ? tint : dio_pixel_premultiply(tint);
}

void dio_bitmap_draw_styled(const dio_graphics *graphics, const dio_bitmap *bitmap, dio_vec2 at,
                            const dio_texture_style *style)
{
    const dio_area whole = {0, 0, bitmap->width, bitmap->height};
    source_region region = {bitmap,        whole,         whole,       tint_of(style),
                            style->flip_x, style->flip_y, style->flash};
    const dio_rect source = style->source;
    if (source.x != 0 || source.y != 0 || source.width != 0 || source.height != 0) {
        region.source = dio_area_of(source);
        region.clipped = dio_area_intersect(region.source, whole);
    }
    if (region.tint.a == 0 || dio_area_empty(region.clipped))
        return;
    const dio_vec2 corner = dio_vec2_subtract(at, style->pivot);
    const int32_t x = dio_round(corner.x), y = dio_round(corner.y);
    const bool on_pixels =
        style->filter == DIO_FILTER_NEAREST || ((float)x == corner.x && (float)y == corner.y);
    if (!on_pixels || style->angle != 0 || style->scale.x != 1 || style->scale.y != 1)
        warp(graphics, &region, at, style);
    else if (style->flash.a == 0)
        blit_at(graphics, &region, x, y);
    else
        warp(graphics, &region, dio_xy((float)x, (float)y),
             &(const dio_texture_style)DIO_TEXTURE_DEFAULTS);
}
