/* Points, lines, rectangles and circles. Each touches a pixel once, so alpha is even; and each
 * visits only what the clip shows, however large it is. */
#include "graphics/graphics.h"

#include <diorama/graphics.h>

/* What a shape needs, in drawing coordinates. */
typedef struct brush {
    const dio_graphics *graphics;
    dio_area clip;
    dio_color color;
} brush;

/* False if there is nothing to do. */
static bool make_brush(dio_app *app, const char *caller, dio_color color, brush *made)
{
    const dio_graphics *graphics = dio_graphics_for_drawing(app, caller);
    if (!graphics || color.a == 0)
        return false;
    made->graphics = graphics;
    made->clip = dio_area_move(graphics->clip, -graphics->origin_x, -graphics->origin_y);
    made->color = color.a == 255 ? color : dio_pixel_premultiply(color);
    return true;
}

static void paint(const brush *with, int32_t left, int32_t top, int32_t right, int32_t bottom)
{
    const dio_graphics *graphics = with->graphics;
    const dio_area area = dio_area_intersect((dio_area){left, top, right, bottom}, with->clip);
    if (!dio_area_empty(area))
        dio_surface_fill(graphics->target,
                         dio_area_move(area, graphics->origin_x, graphics->origin_y), with->color);
}

void dio_draw_point(dio_app *app, dio_vec2 at, dio_color color)
{
    brush with;
    if (!make_brush(app, __func__, color, &with))
        return;
    const int32_t x = dio_round(at.x);
    const int32_t y = dio_round(at.y);
    paint(&with, x, y, x + 1, y + 1);
}

void dio_draw_rect(dio_app *app, dio_rect rect, dio_color color)
{
    brush with;
    const dio_area area = dio_area_of(rect);
    if (make_brush(app, __func__, color, &with))
        paint(&with, area.left, area.top, area.right, area.bottom);
}

void dio_draw_rect_outline(dio_app *app, dio_rect rect, dio_color color)
{
    brush with;
    const dio_area area = dio_area_of(rect);
    if (!make_brush(app, __func__, color, &with))
        return;
    if (area.right - area.left <= 2 || area.bottom - area.top <= 2) {
        paint(&with, area.left, area.top, area.right, area.bottom);
        return;
    }
    paint(&with, area.left, area.top, area.right, area.top + 1);
    paint(&with, area.left, area.bottom - 1, area.right, area.bottom);
    paint(&with, area.left, area.top + 1, area.left + 1, area.bottom - 1);
    paint(&with, area.right - 1, area.top + 1, area.right, area.bottom - 1);
}

/* A point of a line: along the axis on which the line is longer, and across it. */
typedef struct line_end {
    double along, across;
} line_end;

/* Slides an end that is too far for integers toward the other, so that the slope is kept. */
static line_end clip_far_end(line_end end, line_end other)
{
    if (fabs(end.along) <= DIO_FAR || end.along == other.along)
        return end;
    const double along = end.along < 0 ? -DIO_FAR : DIO_FAR;
    const double slope = (end.across - other.across) / (end.along - other.along);
    return (line_end){along, other.across + (along - other.along) * slope};
}

/* Each step along takes the pixel nearest to the true line. `from` is the lower end. */
static void trace_line(const brush *with, line_end from, line_end to, bool steep)
{
    const int32_t start = dio_floor_double(from.along + 0.5);
    const int32_t end = dio_floor_double(to.along + 0.5);
    const int32_t first = dio_max(start, steep ? with->clip.top : with->clip.left);
    const int32_t last = dio_min(end, (steep ? with->clip.bottom : with->clip.right) - 1);
    const int32_t base = dio_floor_double(from.across + 0.5);
    const int64_t rise = (int64_t)dio_floor_double(to.across + 0.5) - base;
    const int64_t run = dio_max(end - start, 1);
    const int64_t doubled = 2 * rise * (first - start) + run;
    int64_t offset = dio_floor_divide(doubled, 2 * run);
    int64_t error = doubled - offset * 2 * run;
    for (int32_t at = first, begun = first; at <= last; at++) {
        error += 2 * rise;
        if (error >= 0 && error < 2 * run && at < last)
            continue;
        const int32_t across = (int32_t)(base + offset);
        if (steep)
            paint(with, across, begun, across + 1, at + 1);
        else
            paint(with, begun, across, at + 1, across + 1);
        const int64_t carry = dio_floor_divide(error, 2 * run);
        offset += carry;
        error -= carry * 2 * run;
        begun = at + 1;
    }
}

void dio_draw_line(dio_app *app, dio_vec2 from, dio_vec2 to, dio_color color)
{
    brush with;
    if (!make_brush(app, __func__, color, &with) || !dio_vec2_finite(from) || !dio_vec2_finite(to))
        return;
    const double x0 = floor(from.x + 0.5), y0 = floor(from.y + 0.5);
    const double x1 = floor(to.x + 0.5), y1 = floor(to.y + 0.5);
    const bool steep = fabs(y1 - y0) > fabs(x1 - x0);
    const line_end a = steep ? (line_end){y0, x0} : (line_end){x0, y0};
    const line_end b = steep ? (line_end){y1, x1} : (line_end){x1, y1};
    /* The same pixels, whichever end is named first. */
    const line_end low = a.along <= b.along ? a : b;
    const line_end high = a.along <= b.along ? b : a;
    trace_line(&with, clip_far_end(low, high), clip_far_end(high, low), steep);
}

typedef struct circle {
    double x, y, radius;
} circle;

/* The pixels of a row whose centres are in the circle. sqrt() rounds alike on every machine. */
static dio_span chord(circle shape, int32_t y)
{
    const double height = y + 0.5 - shape.y;
    const double square = shape.radius * shape.radius - height * height;
    if (square < 0)
        return (dio_span){DIO_FAR, -DIO_FAR};
    const double half = sqrt(square);
    return (dio_span){-dio_floor_double(half - shape.x + 0.5),
                      dio_floor_double(shape.x + half + 0.5)};
}

/* The pixels of a row that have a neighbour outside the circle. */
static void paint_outline(const brush *with, circle shape, int32_t y)
{
    const dio_span above = chord(shape, y - 1);
    const dio_span span = chord(shape, y);
    const dio_span below = chord(shape, y + 1);
    const int32_t left = dio_max(span.left + 1, dio_max(above.left, below.left));
    const int32_t right = dio_min(span.right - 1, dio_min(above.right, below.right));
    if (left >= right) {
        paint(with, span.left, y, span.right, y + 1);
        return;
    }
    paint(with, span.left, y, left, y + 1);
    paint(with, right, y, span.right, y + 1);
}

static void paint_circle(const brush *with, dio_vec2 center, float radius, bool filled)
{
    if (!dio_vec2_finite(center) || !(radius > 0))
        return;
    /* One this small could miss every pixel's centre, and would flicker as it moved. */
    if (radius < 0.75F) {
        const int32_t x = dio_floor(center.x);
        const int32_t y = dio_floor(center.y);
        paint(with, x, y, x + 1, y + 1);
        return;
    }
    const circle shape = {center.x, center.y, radius};
    const int32_t top = dio_max(dio_floor_double(shape.y - shape.radius), with->clip.top);
    const int32_t bottom = dio_min(dio_floor_double(shape.y + shape.radius) + 1, with->clip.bottom);
    for (int32_t y = top; y < bottom; y++) {
        if (filled) {
            const dio_span span = chord(shape, y);
            paint(with, span.left, y, span.right, y + 1);
        } else {
            paint_outline(with, shape, y);
        }
    }
}

void dio_draw_circle(dio_app *app, dio_vec2 center, float radius, dio_color color)
{
    brush with;
    if (make_brush(app, __func__, color, &with))
        paint_circle(&with, center, radius, true);
}

void dio_draw_circle_outline(dio_app *app, dio_vec2 center, float radius, dio_color color)
{
    brush with;
    if (make_brush(app, __func__, color, &with))
        paint_circle(&with, center, radius, false);
}
