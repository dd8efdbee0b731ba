/* The solid colliders and tiles in the way of a box, and when it would hit each. */
#ifndef DIO_COLLISION_OBSTACLE_H
#define DIO_COLLISION_OBSTACLE_H

#include "collision/shape.h"

#define DIO_NO_HIT ((dio_hit){.owner = DIO_ID_NONE, .column = -1, .row = -1})

/* One straight stretch of a sweep, or a ray. */
typedef struct dio_segment {
    const dio_colliders *colliders;
    const dio_sweep *sweep; /* for its mask, ignore and drop */
    dio_shape box;
    dio_bounds bounds; /* of the box */
    double motion[2];
    bool sensors; /* count as obstacles */
} dio_segment;

typedef struct dio_obstacle {
    dio_bounds bounds;
    const dio_shape *shape; /* NULL for a box or a tile, which is just its bounds */
    bool one_way;
    float rise; /* a rising platform still catches what it has just risen past */
    dio_hit hit;
} dio_obstacle;

typedef struct dio_impact {
    double time; /* as a part of the segment's motion */
    dio_point normal;
    double contact;    /* the length along which two boxes touch */
    double correction; /* how much nearer to a slope or curve the box is than it should rest */
    dio_obstacle obstacle;
} dio_impact;

typedef void dio_obstacle_fn(void *user, const dio_obstacle *obstacle);

/* Visits every obstacle that the segment touches, and perhaps some near it. */
void dio_obstacles_visit(const dio_segment *segment, dio_obstacle_fn *visit, void *user);
/* Whether the segment hits an obstacle. The box must begin outside it, unless it is one-way. */
bool dio_obstacle_hit(const dio_obstacle *obstacle, const dio_segment *segment, dio_impact *impact);
/* A distance that is too small to see, but that rounding cannot cross in or near these bounds. */
double dio_bounds_skin(const dio_bounds *bounds);

#endif
