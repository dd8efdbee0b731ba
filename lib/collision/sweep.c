/*
 * Moving a box: along its true path to the first obstacle, and on along that one's surface. Against
 * boxes and tiles it is set exactly on the edge that it struck, so no error builds up.
 */
#include "base/status.h"
#include "collision/body.h"
#include "collision/obstacle.h"

#include <math.h>

enum { MOST_LEGS = 8, MOST_PUSHES = 64, BISECTIONS = 32 };

/* The upward part of the normal of a slope of 45 degrees, less a little. */
static const double STEEPEST_GROUND = 0.7;

/* A search, in one direction, for a place outside every solid. */
typedef struct escape {
    dio_leg leg;
    size_t axis;
    bool forward;
    bool blocked;
    float clear; /* the coordinate that is past all that the box overlaps now */
} escape;

typedef struct search {
    const dio_leg *leg;
    bool struck;
    dio_impact first;
} search;

static float *coordinate(dio_vec2 *v, size_t axis)
{
    return axis == DIO_X ? &v->x : &v->y;
}

static void put(dio_leg *leg, size_t axis, float value)
{
    *coordinate(&leg->box.at, axis) = value;
    leg->bounds = dio_shape_bounds(&leg->box);
}

/* Where a box of this size begins that ends at an edge, and not past it when the sum is rounded. */
static float ending_at(float edge, float size)
{
    float start = edge - size;
    while (start + size > edge)
        start = nextafterf(start, -INFINITY);
    return start;
}

static void push_past(void *user, const dio_obstacle *obstacle)
{
    escape *self = user;
    dio_shape box = self->leg.box;
    if (obstacle->one_way || !dio_bounds_overlap(&self->leg.bounds, &obstacle->bounds) ||
        (obstacle->shape && !dio_shapes_meet(obstacle->shape, &box)))
        return;
    float *at = coordinate(&box.at, self->axis), inside = *at;
    float outside = self->forward ? obstacle->bounds.high[self->axis]
                                  : ending_at(obstacle->bounds.low[self->axis],
                                              *coordinate(&box.size, self->axis));
    for (int32_t i = 0; obstacle->shape && i < BISECTIONS; i++) {
        *at = inside / 2 + outside / 2;
        *(dio_shapes_meet(obstacle->shape, &box) ? &inside : &outside) = *at;
    }
    if (!self->blocked || (outside > self->clear) == self->forward)
        self->clear = outside;
    self->blocked = true;
}

/* How far the box must go in the search's direction, where it is left; infinite past the limit. */
static double run_escape(escape *self, double limit)
{
    const double start = *coordinate(&self->leg.box.at, self->axis);
    double distance = 0;
    for (int32_t i = 0; i < MOST_PUSHES && distance <= limit; i++) {
        self->blocked = false;
        dio_obstacles_visit(&self->leg, push_past, self);
        if (!self->blocked)
            return distance;
        put(&self->leg, self->axis, self->clear);
        distance = fabs(self->clear - start);
    }
    return INFINITY;
}

/* Moves the box out of any solids, by the shortest way up, left, right or down within a limit. */
static bool get_clear(dio_leg *leg, double limit)
{
    const escape ways[] = {{.axis = DIO_Y},
                           {.axis = DIO_X},
                           {.axis = DIO_X, .forward = true},
                           {.axis = DIO_Y, .forward = true}};
    const dio_leg still = {leg->colliders, leg->sweep, leg->box, leg->bounds, {0, 0}};
    double shortest = INFINITY;
    for (size_t i = 0; i < sizeof ways / sizeof *ways && shortest > 0; i++) {
        escape way = ways[i];
        way.leg = still;
        const double distance = run_escape(&way, limit);
        if (distance < shortest) {
            shortest = distance;
            leg->box = way.leg.box;
            leg->bounds = way.leg.bounds;
        }
    }
    return shortest <= limit;
}

/*
 * Where tiles meet, the box strikes one on its face just as it strikes the next on its corner.
 * Taking the longer contact is what keeps it from snagging there.
 */
static void try_obstacle(void *user, const dio_obstacle *obstacle)
{
    search *self = user;
    const dio_impact *first = &self->first;
    dio_impact impact;
    if (!dio_obstacle_strike(obstacle, self->leg, &impact))
        return;
    const bool tied = impact.time == first->time;
    if (!self->struck || impact.time < first->time || (tied && impact.contact > first->contact) ||
        (tied && impact.contact == first->contact &&
         obstacle->hit.collider.id < first->obstacle.hit.collider.id))
        self->first = impact;
    self->struck = true;
}

/* Moves the box to an impact, or all the way. False, and no move, if there is no room there. */
static bool advance(dio_leg *leg, const dio_impact *impact)
{
    const dio_leg before = *leg;
    for (size_t axis = 0; axis < 2; axis++) {
        const double time = impact ? impact->time : 1;
        put(leg, axis, (float)(before.bounds.low[axis] + time * leg->motion[axis]));
    }
    if (impact && !impact->obstacle.shape) {
        const dio_obstacle *solid = &impact->obstacle;
        const size_t axis = impact->normal.y != 0 ? DIO_Y : DIO_X;
        const float was = before.bounds.low[axis];
        const float flush = ending_at(solid->bounds.low[axis], *coordinate(&leg->box.size, axis));
        if (leg->motion[axis] < 0)
            put(leg, axis, solid->bounds.high[axis]);
        else
            put(leg, axis, flush > was || solid->one_way ? flush : was);
    }
    /* Rounding the other coordinate may have put it a hair inside something else. */
    if (get_clear(leg, dio_bounds_skin(&leg->bounds)))
        return true;
    *leg = before;
    return false;
}

static void record(const dio_impact *impact, dio_movement *movement)
{
    const bool level = fabs(impact->normal.y) >= STEEPEST_GROUND;
    dio_hit *hit = level ? &movement->vertical : &movement->horizontal;
    *hit = impact->obstacle.hit;
    hit->normal = dio_xy((float)impact->normal.x + 0.0f, (float)impact->normal.y + 0.0f);
    movement->ground |= level && impact->normal.y < 0;
    movement->ceiling |= level && impact->normal.y > 0;
    movement->wall |= !level;
}

/* Turns what is left of the motion along the surface. */
static void slide(dio_leg *leg, const dio_impact *impact)
{
    const dio_point normal = impact->normal;
    const dio_point wanted = {leg->sweep->motion.x, leg->sweep->motion.y};
    const dio_point left = {leg->motion[DIO_X] * (1 - impact->time),
                            leg->motion[DIO_Y] * (1 - impact->time)};
    const double into = dio_point_dot(left, normal);
    dio_point along = {left.x - into * normal.x, left.y - into * normal.y};
    if (leg->sweep->grip && normal.y <= -STEEPEST_GROUND)
        along = (dio_point){left.x, -left.x * normal.x / normal.y};
    else if (leg->sweep->grip && normal.y < 0 && along.y < 0 && along.y < left.y)
        along = (dio_point){0, left.y}; /* too steep to walk up */
    else if (dio_point_dot(along, wanted) <= 0)
        along = (dio_point){0, 0}; /* wedged between two surfaces */
    /* With grip, a lift along the normal would creep down the slope. */
    const dio_point up =
        leg->sweep->grip && normal.y <= -STEEPEST_GROUND ? (dio_point){0, 1 / normal.y} : normal;
    leg->motion[DIO_X] = along.x + impact->lift * up.x;
    leg->motion[DIO_Y] = along.y + impact->lift * up.y;
}

static const char *sweep_fault(const dio_sweep *sweep, const dio_shape *box)
{
    if (dio_shape_fault(box))
        return dio_shape_fault(box);
    if (box->size.x == 0 || box->size.y == 0)
        return "the box has no width or no height";
    return dio_vec2_in_world(sweep->motion) ? NULL : "the motion is NaN or beyond 1e9";
}

dio_movement dio_colliders_sweep(const dio_colliders *colliders, const dio_sweep *sweep)
{
    const dio_hit nothing = {.owner = DIO_ID_NONE, .column = -1, .row = -1};
    const dio_shape box = dio_shape_box(sweep ? sweep->box : dio_xywh(0, 0, 0, 0));
    dio_movement movement = {.at = box.at, .vertical = nothing, .horizontal = nothing};
    const char *fault = sweep ? sweep_fault(sweep, &box) : "the sweep is NULL";
    if (colliders && fault)
        dio_misuse_log(colliders->app, __func__, "%s", fault);
    if (!colliders || !sweep || fault)
        return movement;

    dio_leg leg = {
        colliders, sweep, box, dio_shape_bounds(&box), {sweep->motion.x, sweep->motion.y}};
    movement.stuck = !get_clear(&leg, (double)box.size.x + box.size.y);
    bool moving = !movement.stuck;
    for (int32_t i = 0; i < MOST_LEGS && moving; i++) {
        search found = {.leg = &leg};
        dio_obstacles_visit(&leg, try_obstacle, &found);
        moving = advance(&leg, found.struck ? &found.first : NULL);
        if (!found.struck)
            break;
        record(&found.first, &movement);
        slide(&leg, &found.first);
        moving = moving && (leg.motion[DIO_X] != 0 || leg.motion[DIO_Y] != 0);
    }
    movement.at = leg.box.at;
    return movement;
}
