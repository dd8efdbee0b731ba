/*
 * Moving a box: along its true path to the first obstacle, and on along that one's surface. Against
 * boxes and tiles it is set exactly on the edge that it hit, so no error builds up.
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
    dio_segment segment;
    size_t axis;
    bool forward;
    bool blocked;
    float clear; /* the coordinate that is past all that the box overlaps now */
} escape;

typedef struct search {
    const dio_segment *segment;
    bool struck;
    dio_impact first;
} search;

static float *coordinate(dio_vec2 *v, size_t axis)
{
    return axis == DIO_X ? &v->x : &v->y;
}

static void put(dio_segment *segment, size_t axis, float value)
{
    *coordinate(&segment->box.at, axis) = value;
    segment->bounds = dio_shape_bounds(&segment->box);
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
    dio_shape box = self->segment.box;
    if (obstacle->one_way || !dio_bounds_overlap(&self->segment.bounds, &obstacle->bounds) ||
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
    const double start = *coordinate(&self->segment.box.at, self->axis);
    double distance = 0;
    for (int32_t i = 0; i < MOST_PUSHES && distance <= limit; i++) {
        self->blocked = false;
        dio_obstacles_visit(&self->segment, push_past, self);
        if (!self->blocked)
            return distance;
        put(&self->segment, self->axis, self->clear);
        distance = fabs(self->clear - start);
    }
    return INFINITY;
}

/* Moves the box out of any solids, by the shortest way up, left, right or down within a limit. */
static bool depenetrate(dio_segment *segment, double limit)
{
    const escape ways[] = {{.axis = DIO_Y},
                           {.axis = DIO_X},
                           {.axis = DIO_X, .forward = true},
                           {.axis = DIO_Y, .forward = true}};
    const dio_segment still = {segment->colliders, segment->sweep, segment->box,
                               segment->bounds,    {0, 0},         false};
    double shortest = INFINITY;
    for (size_t i = 0; i < sizeof ways / sizeof *ways && shortest > 0; i++) {
        escape way = ways[i];
        way.segment = still;
        const double distance = run_escape(&way, limit);
        if (distance < shortest) {
            shortest = distance;
            segment->box = way.segment.box;
            segment->bounds = way.segment.bounds;
        }
    }
    return shortest <= limit;
}

/*
 * Where tiles meet, the box hits one on its face just as it hits the next on its corner.
 * Taking the longer contact is what keeps it from snagging there.
 */
static void try_obstacle(void *user, const dio_obstacle *obstacle)
{
    search *self = user;
    const dio_impact *first = &self->first;
    dio_impact impact;
    if (!dio_obstacle_hit(obstacle, self->segment, &impact))
        return;
    const bool tied = impact.time == first->time;
    if (!self->struck || impact.time < first->time || (tied && impact.contact > first->contact) ||
        (tied && impact.contact == first->contact &&
         obstacle->hit.collider.id < first->obstacle.hit.collider.id))
        self->first = impact;
    self->struck = true;
}

static search find_first(const dio_segment *segment)
{
    search found = {.segment = segment};
    dio_obstacles_visit(segment, try_obstacle, &found);
    return found;
}

/* The same box where it is, to be moved along one axis. */
static dio_segment along(const dio_segment *segment, size_t axis, double distance)
{
    dio_segment turned = *segment;
    turned.motion[axis] = distance;
    turned.motion[1 - axis] = 0;
    return turned;
}

/* Moves the box to an impact, or all the way. False, and no move, if there is no room there. */
static bool advance(dio_segment *segment, const dio_impact *impact)
{
    const dio_segment before = *segment;
    for (size_t axis = 0; axis < 2; axis++) {
        const double time = impact ? impact->time : 1;
        put(segment, axis, (float)(before.bounds.low[axis] + time * segment->motion[axis]));
    }
    if (impact && !impact->obstacle.shape) {
        const dio_obstacle *solid = &impact->obstacle;
        const size_t axis = impact->normal.y != 0 ? DIO_Y : DIO_X;
        const float was = before.bounds.low[axis];
        const float flush =
            ending_at(solid->bounds.low[axis], *coordinate(&segment->box.size, axis));
        if (segment->motion[axis] < 0)
            put(segment, axis, solid->bounds.high[axis]);
        else
            put(segment, axis, flush > was || solid->one_way ? flush : was);
    }
    /* Rounding the other coordinate may have put it slightly inside something else. */
    if (depenetrate(segment, dio_bounds_skin(&segment->bounds)))
        return true;
    *segment = before;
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
static void slide(dio_segment *segment, const dio_impact *impact)
{
    const dio_point normal = impact->normal;
    const dio_point wanted = {segment->sweep->motion.x, segment->sweep->motion.y};
    const dio_point left = {segment->motion[DIO_X] * (1 - impact->time),
                            segment->motion[DIO_Y] * (1 - impact->time)};
    const double into = dio_point_dot(left, normal);
    dio_point along = {left.x - into * normal.x, left.y - into * normal.y};
    if (segment->sweep->grip && normal.y <= -STEEPEST_GROUND)
        along = (dio_point){left.x, -left.x * normal.x / normal.y};
    else if (segment->sweep->grip && normal.y < 0 && along.y < 0 && along.y < left.y)
        along = (dio_point){0, left.y}; /* too steep to walk up */
    else if (dio_point_dot(along, wanted) <= 0)
        along = (dio_point){0, 0}; /* wedged between two surfaces */
    /* With grip, a correction along the normal would creep down the slope. */
    const dio_point up = segment->sweep->grip && normal.y <= -STEEPEST_GROUND
                             ? (dio_point){0, 1 / normal.y}
                             : normal;
    segment->motion[DIO_X] = along.x + impact->correction * up.x;
    segment->motion[DIO_Y] = along.y + impact->correction * up.y;
}

/*
 * How far to the side the box must go to pass what it has hit, and where that is. It never goes
 * against its own sideways motion. Infinite if there is no way within the limit.
 */
static double find_way_round(const dio_segment *segment, size_t axis, double limit, float *aside)
{
    const size_t other = 1 - axis;
    const double depth = copysign(16 * dio_bounds_skin(&segment->bounds), segment->motion[axis]);
    double shortest = INFINITY;
    for (int32_t side = -1; side <= 1; side += 2) {
        escape way = {.segment = along(segment, axis, 0), .axis = other, .forward = side > 0};
        put(&way.segment, axis, (float)(segment->bounds.low[axis] + depth));
        const double distance =
            segment->motion[other] * side < 0 ? INFINITY : run_escape(&way, limit);
        if (distance <= limit && distance < shortest) {
            shortest = distance;
            *aside = way.segment.bounds.low[other];
        }
    }
    return shortest;
}

/*
 * Spends the motion that a corner has stopped on going round it. True if the box is then in line
 * with the opening, and has the rest of that motion still to make.
 */
static bool go_round_corner(dio_segment *segment, const dio_impact *impact)
{
    const dio_sweep *sweep = segment->sweep;
    const size_t axis = impact->normal.y != 0 ? DIO_Y : DIO_X, other = 1 - axis;
    const bool stands = impact->normal.y < 0 && (sweep->grip || sweep->snap > 0);
    if (sweep->nudge == 0 || stands || impact->obstacle.shape || impact->obstacle.one_way)
        return false;
    const double ahead = segment->motion[axis] * (1 - impact->time);
    const double sideways = fabs(segment->motion[other]) * (1 - impact->time);
    float aside = 0;
    const double distance = find_way_round(segment, axis, fmax(sweep->nudge, sideways), &aside);
    const double step = fmin(distance, sideways > 0 ? sideways : fabs(ahead));
    if (isinf(distance) || (sideways > 0 && step < distance))
        return false;
    dio_segment shifted =
        along(segment, other, copysign(step, (double)aside - segment->bounds.low[other]));
    const search found = find_first(&shifted);
    if ((found.struck && found.first.time < 1) || !advance(&shifted, NULL))
        return false;
    /* An opening may be exactly as wide as the box, so the sum above will not do. */
    if (step == distance)
        put(&shifted, other, aside);
    const double rest = sideways > 0 ? ahead : copysign(fabs(ahead) - step, ahead);
    *segment = along(&shifted, axis, rest);
    return step == distance;
}

/* The first thing within a distance below the box, if it is ground. */
static bool find_ground(dio_segment *down, dio_impact *ground)
{
    const search found = find_first(down);
    *ground = found.first;
    return found.struck && ground->normal.y <= -STEEPEST_GROUND;
}

static void keep_to_ground(const dio_segment *start, dio_segment *end, dio_movement *movement)
{
    dio_impact ground;
    dio_segment before = along(start, DIO_Y, 16 * dio_bounds_skin(&start->bounds));
    dio_segment after = along(end, DIO_Y, end->sweep->snap);
    if (find_ground(&before, &ground) && find_ground(&after, &ground) && advance(&after, &ground)) {
        *end = after;
        record(&ground, movement);
    }
}

static const char *sweep_fault(const dio_sweep *sweep, const dio_shape *box)
{
    if (dio_shape_fault(box))
        return dio_shape_fault(box);
    if (box->size.x == 0 || box->size.y == 0)
        return "the box has no width or no height";
    if (!dio_vec2_in_world(dio_xy(sweep->snap, sweep->nudge)) || sweep->snap < 0 ||
        sweep->nudge < 0)
        return "snap or nudge is negative, NaN or beyond 1e9";
    return dio_vec2_in_world(sweep->motion) ? NULL : "the motion is NaN or beyond 1e9";
}

dio_movement dio_colliders_sweep(const dio_colliders *colliders, const dio_sweep *sweep)
{
    const dio_shape box = dio_shape_box(sweep ? sweep->box : dio_xywh(0, 0, 0, 0));
    dio_movement movement = {.at = box.at, .vertical = DIO_NO_HIT, .horizontal = DIO_NO_HIT};
    const char *fault = sweep ? sweep_fault(sweep, &box) : "the sweep is NULL";
    if (colliders && fault)
        dio_misuse_log(colliders->app, __func__, "%s", fault);
    if (!colliders || !sweep || fault)
        return movement;

    dio_segment segment = {
        colliders, sweep, box, dio_shape_bounds(&box), {sweep->motion.x, sweep->motion.y}, false};
    movement.stuck = !depenetrate(&segment, (double)box.size.x + box.size.y);
    const dio_segment start = segment;
    bool moving = !movement.stuck;
    for (int32_t i = 0; i < MOST_LEGS && moving; i++) {
        const search found = find_first(&segment);
        moving = advance(&segment, found.struck ? &found.first : NULL);
        if (!found.struck)
            break;
        if (moving && go_round_corner(&segment, &found.first))
            continue;
        record(&found.first, &movement);
        slide(&segment, &found.first);
        moving = moving && (segment.motion[DIO_X] != 0 || segment.motion[DIO_Y] != 0);
    }
    if (sweep->snap > 0 && sweep->motion.y >= 0 && !movement.ground && !movement.stuck)
        keep_to_ground(&start, &segment, &movement);
    movement.at = segment.box.at;
    return movement;
}
