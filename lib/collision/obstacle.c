#include "collision/obstacle.h"

#include "collision/body.h"
#include "collision/tiles.h"

#include <math.h>

enum { MOST_ADVANCES = 64 };

typedef struct visitor {
    const dio_segment *segment;
    uint32_t mask;
    dio_obstacle_fn *visit;
    void *user;
} visitor;

/* The part of a motion during which two boxes overlap on one axis. */
typedef struct interval {
    double entry, exit;
} interval;

static double least(double a, double b)
{
    return a < b ? a : b;
}

static double most(double a, double b)
{
    return a > b ? a : b;
}

static double skin_at(double distance)
{
    return 1.0 / 1024 + 4 * FLT_EPSILON * distance;
}

double dio_bounds_skin(const dio_bounds *bounds)
{
    return skin_at(most(most(-bounds->low[DIO_X], bounds->high[DIO_X]),
                        most(-bounds->low[DIO_Y], bounds->high[DIO_Y])));
}

static interval pass(const dio_segment *segment, size_t axis, double low, double high)
{
    const double motion = segment->motion[axis];
    const double ahead = low - segment->bounds.high[axis],
                 behind = high - segment->bounds.low[axis];
    if (motion > 0)
        return (interval){ahead / motion, behind / motion};
    if (motion < 0)
        return (interval){behind / motion, ahead / motion};
    return ahead < 0 && behind > 0 ? (interval){-INFINITY, INFINITY}
                                   : (interval){INFINITY, -INFINITY};
}

static void visit_body(void *user, uint32_t slot)
{
    const visitor *self = user;
    const dio_colliders *colliders = self->segment->colliders;
    const dio_sweep *sweep = self->segment->sweep;
    const dio_body *body = &colliders->bodies[slot];
    if ((body->sensor && !self->segment->sensors) || !(body->layers & self->mask) ||
        body->id == sweep->ignore.id || (body->one_way && sweep->drop))
        return;
    const dio_obstacle obstacle = {
        .bounds = colliders->grid.entries[slot].bounds,
        .shape = body->shape.kind == DIO_SHAPE_BOX ? NULL : &body->shape,
        .one_way = body->one_way,
        .rise = dio_rise_reach(&body->rise, colliders->epoch, body->shape.size.y),
        .hit = {.collider = {body->id}, .owner = body->owner, .column = -1, .row = -1},
    };
    self->visit(self->user, &obstacle);
}

/* Only the columns that the box crosses while it is in the row, so a long diagonal stays cheap. */
static void visit_row(const visitor *self, const dio_tile_grid *grid, int32_t row, double skin)
{
    const dio_segment *segment = self->segment;
    const interval within = pass(segment, DIO_Y, dio_tile_grid_edge(grid, DIO_Y, row) - skin,
                                 dio_tile_grid_edge(grid, DIO_Y, row + 1) + skin);
    const double from = most(within.entry, 0), to = least(within.exit, 1);
    if (from > to)
        return;
    const double start = from * segment->motion[DIO_X], end = to * segment->motion[DIO_X];
    const dio_tile_span columns =
        dio_tile_grid_span(grid, DIO_X, segment->bounds.low[DIO_X] + least(start, end) - skin,
                           segment->bounds.high[DIO_X] + most(start, end) + skin);
    for (int32_t column = columns.first; column <= columns.last; column++) {
        const dio_solidity solidity = dio_tile_grid_solidity(grid, column, row);
        if (solidity == DIO_SOLIDITY_NONE ||
            (solidity == DIO_SOLIDITY_ONE_WAY && segment->sweep->drop))
            continue;
        const dio_obstacle obstacle = {
            .bounds = dio_tile_grid_bounds(grid, column, row),
            .one_way = solidity == DIO_SOLIDITY_ONE_WAY,
            .rise = dio_rise_reach(&grid->rise, segment->colliders->epoch, grid->tile_size[DIO_Y]),
            .hit = {.owner = grid->owner, .column = column, .row = row},
        };
        self->visit(self->user, &obstacle);
    }
}

void dio_obstacles_visit(const dio_segment *segment, dio_obstacle_fn *visit, void *user)
{
    visitor self = {segment, segment->sweep->mask ? segment->sweep->mask : DIO_MASK_ALL, visit,
                    user};
    const double skin = dio_bounds_skin(&segment->bounds) +
                        skin_at(fabs(segment->motion[DIO_X]) + fabs(segment->motion[DIO_Y]));
    dio_bounds area;
    for (size_t axis = 0; axis < 2; axis++) {
        area.low[axis] =
            (float)(segment->bounds.low[axis] + least(segment->motion[axis], 0) - skin);
        area.high[axis] =
            (float)(segment->bounds.high[axis] + most(segment->motion[axis], 0) + skin);
    }
    for (const dio_tile_grid *grid = segment->colliders->tile_grids; grid; grid = grid->next) {
        const dio_tile_span rows =
            dio_tile_grid_span(grid, DIO_Y, area.low[DIO_Y], area.high[DIO_Y]);
        for (int32_t row = rows.first; row <= rows.last && (grid->layers & self.mask); row++)
            visit_row(&self, grid, row, skin);
    }
    dio_grid_visit(&segment->colliders->grid, &area, 0, visit_body, &self);
}

static bool hit_box(const dio_obstacle *obstacle, const dio_segment *segment, dio_impact *impact)
{
    const dio_bounds *box = &segment->bounds, *solid = &obstacle->bounds;
    const interval x = pass(segment, DIO_X, solid->low[DIO_X], solid->high[DIO_X]);
    interval y = pass(segment, DIO_Y, solid->low[DIO_Y], solid->high[DIO_Y]);
    if (obstacle->one_way) {
        const double sunk = (double)box->high[DIO_Y] - solid->low[DIO_Y];
        if (segment->motion[DIO_Y] <= 0 || sunk > dio_bounds_skin(box) + obstacle->rise)
            return false;
        y.entry = most(y.entry, 0);
    }
    const size_t axis = y.entry >= x.entry ? DIO_Y : DIO_X, other = 1 - axis;
    const double time = most(x.entry, y.entry);
    if (time < 0 || time > 1 || time >= least(x.exit, y.exit) ||
        (obstacle->one_way && axis == DIO_X))
        return false;
    const double back = segment->motion[axis] > 0 ? -1 : 1, moved = time * segment->motion[other];
    *impact = (dio_impact){
        .time = time,
        .normal = axis == DIO_X ? (dio_point){back, 0} : (dio_point){0, back},
        .contact = least(box->high[other] + moved, solid->high[other]) -
                   most(box->low[other] + moved, solid->low[other]),
        .obstacle = *obstacle,
    };
    return true;
}

/* The box at some time in a segment, beside a slope or curve. */
typedef struct approach {
    double time, gap, skin;
    dio_point normal;
    double speed; /* at which the gap closes */
} approach;

static approach approach_at(const dio_hull *solid, const dio_segment *segment, double time)
{
    const dio_point motion = {segment->motion[DIO_X], segment->motion[DIO_Y]};
    dio_hull box = dio_shape_hull(&segment->box);
    box.center = (dio_point){box.center.x + time * motion.x, box.center.y + time * motion.y};
    approach found = {.time = time};
    found.skin = skin_at(most(fabs(box.center.x) + box.half.x, fabs(box.center.y) + box.half.y));
    found.gap = dio_hull_gap(solid, &box, &found.normal);
    found.speed = -dio_point_dot(motion, found.normal);
    return found;
}

/* Goes back from a touch to where the box is one skin away. */
static dio_impact come_to_rest(const dio_hull *solid, const dio_segment *segment, approach touch)
{
    /* The foot of a slope is a point, and would count as a wall. Just past it, the face counts. */
    const double length = fabs(segment->motion[DIO_X]) + fabs(segment->motion[DIO_Y]);
    const approach past = approach_at(solid, segment, touch.time + 4 * touch.skin / length);
    const approach *face = past.gap < 0 && past.speed > 0 ? &past : &touch;
    const double rest = face->time - (face->skin - face->gap) / face->speed;
    return (dio_impact){.time = least(most(rest, 0), touch.time),
                        .normal = face->normal,
                        .correction = most(-rest * face->speed, 0)};
}

/*
 * The gap to a convex shape is a convex function of time, so Newton's method closes in from below
 * and never passes through. The box hits only when it comes much nearer than the skin at which
 * it then rests; that lets it slide over the joint between two slopes.
 */
static bool hit_shape(const dio_obstacle *obstacle, const dio_segment *segment, dio_impact *impact)
{
    const dio_hull solid = dio_shape_hull(obstacle->shape);
    approach now = approach_at(&solid, segment, 0);
    for (int32_t advances = 0;; advances++) {
        const double closing = now.speed * (1 - now.time);
        const bool touching = now.gap <= now.skin / 8;
        if (now.gap - closing >= now.skin / 16 || (touching && closing <= now.skin / 64))
            return false;
        if (touching || advances == MOST_ADVANCES)
            break;
        now = approach_at(&solid, segment, now.time + (now.gap - now.skin / 16) / now.speed);
    }
    *impact = come_to_rest(&solid, segment, now);
    impact->obstacle = *obstacle;
    return true;
}

bool dio_obstacle_hit(const dio_obstacle *obstacle, const dio_segment *segment, dio_impact *impact)
{
    return (obstacle->shape ? hit_shape : hit_box)(obstacle, segment, impact);
}
