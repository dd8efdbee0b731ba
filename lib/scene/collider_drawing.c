/* Outlines of colliders and solid tiles, for debugging. */
#include "collision/body.h"
#include "collision/tiles.h"
#include "graphics/graphics.h"
#include "graphics/view.h"

#include <diorama/graphics.h>

static const dio_color SOLID = {64, 255, 64, 255}, SENSOR = {255, 224, 64, 255};
static const dio_color ONE_WAY = {64, 224, 255, 255}, OVERLAPPING = {255, 64, 64, 255};

static dio_rect rect_of(dio_bounds bounds)
{
    return dio_xywh(bounds.low[DIO_X], bounds.low[DIO_Y], bounds.high[DIO_X] - bounds.low[DIO_X],
                    bounds.high[DIO_Y] - bounds.low[DIO_Y]);
}

static void draw_tiles(dio_app *app, const dio_tile_grid *grid, dio_rect view)
{
    const dio_tile_span columns = dio_tile_grid_span(grid, DIO_X, view.x, view.x + view.width);
    const dio_tile_span rows = dio_tile_grid_span(grid, DIO_Y, view.y, view.y + view.height);
    for (int32_t row = rows.first; row <= rows.last; row++) {
        for (int32_t column = columns.first; column <= columns.last; column++) {
            const dio_solidity solidity = dio_tile_grid_solidity(grid, column, row);
            const dio_rect rect = rect_of(dio_tile_grid_bounds(grid, column, row));
            if (solidity == DIO_SOLIDITY_SOLID)
                dio_draw_rect_outline(app, rect, SOLID);
            else if (solidity == DIO_SOLIDITY_ONE_WAY)
                dio_draw_rect(app, dio_xywh(rect.x, rect.y, rect.width, 1), ONE_WAY);
        }
    }
}

/* The point that is so far along a hull's axis, and so far across it. */
static dio_vec2 point_on(const dio_hull *hull, double along, double across)
{
    return dio_xy((float)(hull->center.x + along * hull->axis.x - across * hull->axis.y),
                  (float)(hull->center.y + along * hull->axis.y + across * hull->axis.x));
}

static void draw_shape(dio_app *app, const dio_shape *shape, dio_color color)
{
    if (shape->kind == DIO_SHAPE_BOX) {
        dio_draw_rect_outline(app, rect_of(dio_shape_bounds(shape)), color);
        return;
    }
    const dio_hull hull = dio_shape_hull(shape);
    const double length = hull.half.x, width = hull.half.y + hull.radius;
    for (int32_t side = -1; side <= 1; side += 2) {
        const dio_vec2 corner = point_on(&hull, side * length, side * width);
        if (length > 0)
            dio_draw_line(app, corner, point_on(&hull, -side * length, side * width), color);
        if (shape->kind == DIO_SHAPE_ROTATED_BOX)
            dio_draw_line(app, corner, point_on(&hull, side * length, -side * width), color);
        else
            dio_draw_circle_outline(app, point_on(&hull, side * length, 0), shape->radius, color);
    }
}

/* It may have been removed since the step that found it overlapping. */
static void draw_overlapping(dio_app *app, const dio_colliders *colliders, uint64_t id)
{
    const dio_body *body = &colliders->bodies[dio_slot_of(id)];
    if (id && body->id == id)
        draw_shape(app, &body->shape, OVERLAPPING);
}

void dio_draw_colliders(dio_app *app, const dio_colliders *colliders)
{
    if (!colliders || !dio_graphics_for_drawing(app, __func__))
        return;
    for (const dio_tile_grid *grid = colliders->tile_grids; grid; grid = grid->next)
        draw_tiles(app, grid, dio_graphics_visible(app));
    for (size_t slot = 0; slot < colliders->slot_count; slot++) {
        const dio_body *body = &colliders->bodies[slot];
        if (colliders->grid.entries[slot].present)
            draw_shape(app, &body->shape, body->sensor ? SENSOR : body->one_way ? ONE_WAY : SOLID);
    }
    for (size_t i = 1; i <= colliders->edge_count; i++) {
        draw_overlapping(app, colliders, colliders->edges[i].contact.a);
        draw_overlapping(app, colliders, colliders->edges[i].contact.b);
    }
}
