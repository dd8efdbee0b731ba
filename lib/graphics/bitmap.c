/* A bitmap that is only moved or mirrored is stamped as it is. Any other is warped: each canvas
 * pixel's centre is mapped back into the bitmap, in fixed point, a row at a time. */
#include "graphics/bitmap.h"

/* A style with its source rounded and its opacity folded into the tint. */
typedef struct cutout {
    const dio_bitmap *bitmap;
    dio_area source; /* as asked for, which places and mirrors the picture */
    dio_area held;   /* the part of that which the bitmap has */
    dio_color tint;
    bool flip_x, flip_y;
} cutout;

/* Where the held part lies within the source, once mirrored. */
static dio_area held_in_source(const cutout *cut)
{
    const dio_area source = cut->source, held = cut->held;
    const int32_t left = cut->flip_x ? source.right - held.right : held.left - source.left;
    const int32_t top = cut->flip_y ? source.bottom - held.bottom : held.top - source.top;
    return dio_area_move(held, left - held.left, top - held.top);
}

static inline void stamp_at(const dio_graphics *graphics, const cutout *cut, int32_t x, int32_t y)
{
    const dio_area whole =
        dio_area_move(held_in_source(cut), x + graphics->origin_x, y + graphics->origin_y);
    const dio_area area = dio_area_intersect(whole, graphics->clip);
    if (dio_area_empty(area))
        return;
    const int32_t across = area.left - whole.left, down = area.top - whole.top;
    const ptrdiff_t column = cut->flip_x ? cut->held.right - 1 - across : cut->held.left + across;
    const ptrdiff_t row = cut->flip_y ? cut->held.bottom - 1 - down : cut->held.top + down;
    const ptrdiff_t stride = cut->bitmap->width;
    const dio_stamp stamp = {.pixels = cut->bitmap->pixels + row * stride + column,
                             .stride = cut->flip_y ? -stride : stride,
                             .tint = cut->tint,
                             .mirrored = cut->flip_x,
                             .opaque = cut->bitmap->opaque};
    dio_surface_stamp(graphics->target, area, &stamp);
}

void dio_bitmap_draw(const dio_graphics *graphics, const dio_bitmap *bitmap, dio_vec2 at)
{
    const dio_area whole = {0, 0, bitmap->width, bitmap->height};
    const cutout cut = {bitmap, whole, whole, {255, 255, 255, 255}, false, false};
    stamp_at(graphics, &cut, dio_round(at.x), dio_round(at.y));
}

/* The canvas position of the held part's first corner, and how one texel right (u) and one down
 * (v) move it. The two directions are at right angles. */
typedef struct placing {
    double x, y;
    double u_x, u_y, v_x, v_y;
} placing;

static placing place(const dio_graphics *graphics, const cutout *cut, dio_vec2 at,
                     const dio_texture_style *style)
{
    double x = at.x, y = at.y;
    const double scale_x = style->scale.x, scale_y = style->scale.y;
    if (style->filter == DIO_FILTER_NEAREST) {
        /* Whole pixels, as for a stamp, so that pixel art does not shimmer as it moves. */
        x = floor(x - style->pivot.x * scale_x + 0.5) + style->pivot.x * scale_x;
        y = floor(y - style->pivot.y * scale_y + 0.5) + style->pivot.y * scale_y;
    }
    const double sine = style->angle == 0 ? 0 : dio_sin(style->angle);
    const double cosine = style->angle == 0 ? 1 : dio_cos(style->angle);
    const dio_area held = held_in_source(cut);
    const double right =
        ((cut->flip_x ? held.right : held.left) - (double)style->pivot.x) * scale_x;
    const double down = ((cut->flip_y ? held.bottom : held.top) - (double)style->pivot.y) * scale_y;
    const double u = cut->flip_x ? -scale_x : scale_x;
    const double v = cut->flip_y ? -scale_y : scale_y;
    return (placing){.x = x + graphics->origin_x + right * cosine - down * sine,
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
    if (!(square * DIO_MOST_SIDE * DIO_MOST_SIDE >= 1))
        return false;
    const double start = (from_x * x + from_y * y) / square;
    if (!(fabs(start) < 1 << 30))
        return false;
    /* A centre exactly between two texels takes the later, whatever the steps' rounding errors. */
    const int64_t nudge = DIO_TEXEL >> 16;
    *found = (gradient){to_fixed(start) + nudge, to_fixed(x / square), to_fixed(y / square)};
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

static void warp_rows(const dio_graphics *graphics, const cutout *cut, dio_area area, gradient u,
                      gradient v, bool linear)
{
    const dio_kernels *kernels = graphics->target->kernels;
    const dio_bitmap *bitmap = cut->bitmap;
    dio_walk walk = {.pixels =
                         bitmap->pixels + (ptrdiff_t)cut->held.top * bitmap->width + cut->held.left,
                     .stride = bitmap->width,
                     .width = cut->held.right - cut->held.left,
                     .height = cut->held.bottom - cut->held.top,
                     .du = u.across,
                     .dv = v.across};
    const dio_stamp stamp = {.pixels = graphics->row, .tint = cut->tint, .opaque = bitmap->opaque};
    /* An enlarged picture that is not turned has each row several times over. */
    const bool repeats = !linear && u.down == 0 && v.across == 0;
    int64_t sampled = -1;
    for (int32_t y = area.top; y < area.bottom; y++, u.start += u.down, v.start += v.down) {
        dio_span span = {0, area.right - area.left};
        span = narrow(narrow(span, u.start, u.across, walk.width), v.start, v.across, walk.height);
        if (span.left >= span.right)
            continue;
        walk.u = u.start + span.left * u.across;
        walk.v = v.start + span.left * v.across;
        if (!repeats || sampled != walk.v >> DIO_TEXEL_BITS)
            (linear ? kernels->sample_linear : kernels->sample_nearest)(graphics->row, &walk,
                                                                        span.right - span.left);
        sampled = walk.v >> DIO_TEXEL_BITS;
        dio_surface_stamp(graphics->target,
                          (dio_area){area.left + span.left, y, area.left + span.right, y + 1},
                          &stamp);
    }
}

static void warp(const dio_graphics *graphics, const cutout *cut, dio_vec2 at,
                 const dio_texture_style *style)
{
    if (!dio_vec2_finite(at) || !dio_vec2_finite(style->scale) || !dio_vec2_finite(style->pivot) ||
        !isfinite(style->angle))
        return;
    const placing put = place(graphics, cut, at, style);
    const double width = cut->held.right - cut->held.left;
    const double height = cut->held.bottom - cut->held.top;
    const dio_span across = reach(put.x, put.u_x * width, put.v_x * height);
    const dio_span down = reach(put.y, put.u_y * width, put.v_y * height);
    const dio_area area = dio_area_intersect(
        (dio_area){across.left, down.left, across.right, down.right}, graphics->clip);
    const double from_x = area.left + 0.5 - put.x, from_y = area.top + 0.5 - put.y;
    gradient u, v;
    if (!dio_area_empty(area) && find_gradient(put.u_x, put.u_y, from_x, from_y, &u) &&
        find_gradient(put.v_x, put.v_y, from_x, from_y, &v))
        warp_rows(graphics, cut, area, u, v, style->filter == DIO_FILTER_LINEAR);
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
    cutout cut = {bitmap, whole, whole, tint_of(style), style->flip_x, style->flip_y};
    const dio_rect source = style->source;
    if (source.x != 0 || source.y != 0 || source.width != 0 || source.height != 0) {
        cut.source = dio_area_of(source);
        cut.held = dio_area_intersect(cut.source, whole);
    }
    if (cut.tint.a == 0 || dio_area_empty(cut.held))
        return;
    const dio_vec2 corner = dio_vec2_subtract(at, style->pivot);
    const int32_t x = dio_round(corner.x), y = dio_round(corner.y);
    const bool on_pixels =
        style->filter == DIO_FILTER_NEAREST || ((float)x == corner.x && (float)y == corner.y);
    if (on_pixels && style->angle == 0 && style->scale.x == 1 && style->scale.y == 1)
        stamp_at(graphics, &cut, x, y);
    else
        warp(graphics, &cut, at, style);
}
