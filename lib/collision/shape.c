#include "collision/shape.h"

#include <math.h>

bool dio_vec2_in_world(dio_vec2 v)
{
    return fabsf(v.x) <= DIO_WORLD_LIMIT && fabsf(v.y) <= DIO_WORLD_LIMIT;
}

const char *dio_shape_fault(const dio_shape *shape)
{
    const dio_shape_kind kind = shape->kind;
    const bool boxy = kind == DIO_SHAPE_BOX || kind == DIO_SHAPE_ROTATED_BOX;
    if (!boxy && kind != DIO_SHAPE_CIRCLE && kind != DIO_SHAPE_CAPSULE)
        return "the shape is of no known kind";
    if (!dio_vec2_in_world(shape->at))
        return "the position is NaN or beyond 1e9";
    if (boxy && (!dio_vec2_in_world(shape->size) || shape->size.x < 0 || shape->size.y < 0))
        return "the size is NaN, negative or beyond 1e9";
    if (!boxy && !(shape->radius >= 0 && shape->radius <= DIO_WORLD_LIMIT))
        return "the radius is NaN, negative or beyond 1e9";
    if (kind == DIO_SHAPE_CAPSULE && !dio_vec2_in_world(shape->span))
        return "the span is NaN or beyond 1e9";
    if (kind == DIO_SHAPE_ROTATED_BOX && !isfinite(shape->angle))
        return "the angle is not finite";
    return NULL;
}

static dio_bounds box_bounds(const dio_shape *box)
{
    return (dio_bounds){{box->at.x, box->at.y}, {box->at.x + box->size.x, box->at.y + box->size.y}};
}

/* Points a hull along a vector, and returns the vector's length. */
static double aim(dio_hull *hull, dio_point along)
{
    const double length = sqrt(dio_point_dot(along, along));
    if (length > 0)
        hull->axis = (dio_point){along.x / length, along.y / length};
    return length;
}

dio_hull dio_shape_hull(const dio_shape *shape)
{
    dio_hull hull = {.center = {shape->at.x, shape->at.y}, .axis = {1, 0}};
    if (shape->kind == DIO_SHAPE_BOX) {
        const dio_bounds edges = box_bounds(shape);
        hull.half.x = (edges.high[DIO_X] - hull.center.x) / 2;
        hull.half.y = (edges.high[DIO_Y] - hull.center.y) / 2;
        hull.center = (dio_point){hull.center.x + hull.half.x, hull.center.y + hull.half.y};
    } else if (shape->kind == DIO_SHAPE_ROTATED_BOX) {
        aim(&hull, (dio_point){dio_cos(shape->angle), dio_sin(shape->angle)});
        hull.half = (dio_point){shape->size.x / 2.0, shape->size.y / 2.0};
    } else {
        hull.radius = shape->radius;
    }
    if (shape->kind == DIO_SHAPE_CAPSULE) {
        hull.half.x = aim(&hull, (dio_point){shape->span.x, shape->span.y}) / 2;
        hull.center.x += shape->span.x / 2.0;
        hull.center.y += shape->span.y / 2.0;
    }
    return hull;
}

static dio_point across(dio_point axis)
{
    return (dio_point){-axis.y, axis.x};
}

/* How far the rectangle reaches from its centre in a direction. */
static double reach(const dio_hull *hull, dio_point direction)
{
    return hull->half.x * fabs(dio_point_dot(hull->axis, direction)) +
           hull->half.y * fabs(dio_point_dot(across(hull->axis), direction));
}

dio_bounds dio_shape_bounds(const dio_shape *shape)
{
    if (shape->kind == DIO_SHAPE_BOX)
        return box_bounds(shape);
    const dio_hull hull = dio_shape_hull(shape);
    const double centers[2] = {hull.center.x, hull.center.y};
    dio_bounds bounds;
    for (size_t i = 0; i < 2; i++) {
        const double exact = reach(&hull, (dio_point){i == DIO_X, i == DIO_Y}) + hull.radius;
        const double padded = exact + (exact + fabs(centers[i])) * FLT_EPSILON;
        bounds.low[i] = (float)(centers[i] - padded);
        bounds.high[i] = (float)(centers[i] + padded);
    }
    return bounds;
}

/* Shortens *offset to the least from a's rectangle to a corner of b's, times a sign. */
static void approach(const dio_hull *a, const dio_hull *b, double sign, dio_point *offset)
{
    const dio_point a_across = across(a->axis), b_across = across(b->axis);
    const int32_t columns = b->half.x > 0 ? 2 : 1, rows = b->half.y > 0 ? 2 : 1;
    for (int32_t i = 0; i < columns * rows; i++) {
        const double u = i % columns ? b->half.x : -b->half.x;
        const double v = i / columns ? b->half.y : -b->half.y;
        const dio_point corner = {b->center.x - a->center.x + u * b->axis.x + v * b_across.x,
                                  b->center.y - a->center.y + u * b->axis.y + v * b_across.y};
        const double x = dio_point_dot(corner, a->axis), y = dio_point_dot(corner, a_across);
        const double out_x = x > a->half.x ? x - a->half.x : x < -a->half.x ? x + a->half.x : 0;
        const double out_y = y > a->half.y ? y - a->half.y : y < -a->half.y ? y + a->half.y : 0;
        if (out_x * out_x + out_y * out_y < dio_point_dot(*offset, *offset))
            *offset = (dio_point){sign * (out_x * a->axis.x + out_y * a_across.x),
                                  sign * (out_x * a->axis.y + out_y * a_across.y)};
    }
}

double dio_hull_gap(const dio_hull *a, const dio_hull *b, dio_point *normal)
{
    const dio_point between = {b->center.x - a->center.x, b->center.y - a->center.y};
    const dio_point axes[] = {across(a->axis), a->axis, across(b->axis), b->axis};
    double gap = -INFINITY;
    *normal = axes[0];
    /* Rectangles that overlap separate soonest along one of their sides' normals. */
    for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        const double along = dio_point_dot(between, axes[i]);
        const double apart = fabs(along) - reach(a, axes[i]) - reach(b, axes[i]);
        if (apart > gap) {
            gap = apart;
            *normal = along < 0 ? (dio_point){-axes[i].x, -axes[i].y} : axes[i];
        }
    }
    /* Of those that do not, one is nearest at a corner. */
    if (gap > 0) {
        dio_point offset = {INFINITY, 0};
        approach(a, b, 1, &offset);
        approach(b, a, -1, &offset);
        const double distance = sqrt(dio_point_dot(offset, offset));
        if (distance > gap) {
            gap = distance;
            *normal = (dio_point){offset.x / distance, offset.y / distance};
        }
    }
    return gap - a->radius - b->radius;
}

/* An angle is a float, so a box that is turned to touch may overlap by this much. */
static double tolerance(const dio_shape *shape, const dio_hull *hull)
{
    const double share = shape->kind == DIO_SHAPE_ROTATED_BOX ? 2 * FLT_EPSILON : 8 * DBL_EPSILON;
    return (hull->half.x + hull->half.y + hull->radius) * share;
}

bool dio_shapes_meet(const dio_shape *a, const dio_shape *b)
{
    if (a->kind == DIO_SHAPE_BOX && b->kind == DIO_SHAPE_BOX) {
        const dio_bounds first = box_bounds(a), second = box_bounds(b);
        return dio_bounds_overlap(&first, &second);
    }
    if (a->kind == DIO_SHAPE_CIRCLE && b->kind == DIO_SHAPE_CIRCLE) {
        const dio_point between = {(double)b->at.x - a->at.x, (double)b->at.y - a->at.y};
        const double both = (double)a->radius + b->radius;
        return dio_point_dot(between, between) < both * both;
    }
    const dio_hull first = dio_shape_hull(a), second = dio_shape_hull(b);
    dio_point normal;
    return dio_hull_gap(&first, &second, &normal) < -(tolerance(a, &first) + tolerance(b, &second));
}

static bool meets_when_moved(dio_shape moved, dio_vec2 motion, const dio_shape *other)
{
    moved.at = dio_vec2_add(moved.at, motion);
    return dio_shapes_meet(&moved, other);
}

void dio_shapes_separate(const dio_shape *a, const dio_shape *b, dio_vec2 *normal, float *depth)
{
    const dio_hull first = dio_shape_hull(a), second = dio_shape_hull(b);
    dio_point direction;
    const double gap = dio_hull_gap(&first, &second, &direction);
    /* Adding zero turns -0 into 0. */
    *normal = dio_xy((float)direction.x + 0.0f, (float)direction.y + 0.0f);
    *depth = -gap > FLT_MIN ? (float)-gap : FLT_MIN;
    /* The game's own sum is rounded, and may fall just short whichever of the two it moves. */
    float extra = *depth * FLT_EPSILON;
    while (meets_when_moved(*b, dio_vec2_scale(*normal, *depth), a) ||
           meets_when_moved(*a, dio_vec2_scale(*normal, -*depth), b)) {
        *depth += extra;
        extra *= 2;
    }
}

bool dio_shape_overlap(dio_shape a, dio_shape b, dio_vec2 *normal, float *depth)
{
    const bool meet = !dio_shape_fault(&a) && !dio_shape_fault(&b) && dio_shapes_meet(&a, &b);
    dio_vec2 direction = {0, 0};
    float distance = 0;
    if (meet && (normal || depth))
        dio_shapes_separate(&a, &b, &direction, &distance);
    if (normal)
        *normal = direction;
    if (depth)
        *depth = distance;
    return meet;
}
