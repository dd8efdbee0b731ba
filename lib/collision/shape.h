/* The geometry of shapes. It works in doubles, so that only its answers are rounded. */
#ifndef DIO_COLLISION_SHAPE_H
#define DIO_COLLISION_SHAPE_H

#include <diorama/collider.h>

/* No coordinate or size may be further from zero. */
#define DIO_WORLD_LIMIT 1e9f

enum { DIO_X = 0, DIO_Y = 1 };

/* A box's far edges are the float sums that a game would get: x + width and y + height. */
typedef struct dio_bounds {
    float low[2], high[2];
} dio_bounds;

typedef struct dio_point {
    double x, y;
} dio_point;

/* Every shape is all that lies within a radius of a turned rectangle, which may be flat. */
typedef struct dio_hull {
    dio_point center;
    dio_point axis; /* of length 1, along the width */
    dio_point half; /* of the width and the height */
    double radius;
} dio_hull;

bool dio_vec2_in_world(dio_vec2 v);
/* What is wrong with a shape, or NULL. */
const char *dio_shape_fault(const dio_shape *shape);
/* Exact for a box; for other shapes, never too small. */
dio_bounds dio_shape_bounds(const dio_shape *shape);
dio_hull dio_shape_hull(const dio_shape *shape);
/* The gap between two hulls, negative if they overlap, and the direction in which b widens it. */
double dio_hull_gap(const dio_hull *a, const dio_hull *b, dio_point *normal);
bool dio_shapes_meet(const dio_shape *a, const dio_shape *b);
/* For shapes that meet: a move that separates them even after rounding. */
void dio_shapes_separate(const dio_shape *a, const dio_shape *b, dio_vec2 *normal, float *depth);

static inline double dio_point_dot(dio_point a, dio_point b)
{
    return a.x * b.x + a.y * b.y;
}

/* Touching is not overlap. */
static inline bool dio_bounds_overlap(const dio_bounds *a, const dio_bounds *b)
{
    return a->low[0] < b->high[0] && b->low[0] < a->high[0] && a->low[1] < b->high[1] &&
           b->low[1] < a->high[1];
}

#endif
