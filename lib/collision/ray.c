/* The first collider or tile on a straight line. */
#include "base/status.h"
#include "collision/body.h"
#include "collision/obstacle.h"

#include <math.h>

enum { MOST_ADVANCES = 64 };

typedef struct cast {
    dio_segment segment; /* of a box without size */
    double time;         /* of the first hit so far, as a part of the ray */
    bool struck;
    dio_hit hit;
} cast;

/* A box holds its left and top edges, so that a ray along the seam of two tiles meets one. */
static bool meet_box(const dio_segment *ray, const dio_obstacle *box, double *time,
                     dio_point *normal)
{
    double entry = -INFINITY, exit = INFINITY;
    for (size_t axis = 0; axis < 2; axis++) {
        const double motion = ray->motion[axis];
        const double low = (double)box->bounds.low[axis] - ray->bounds.low[axis];
        const double high = (double)box->bounds.high[axis] - ray->bounds.low[axis];
        if (motion == 0 && (low > 0 || high <= 0))
            return false;
        if (motion == 0)
            continue;
        const double back = motion > 0 ? -1 : 1;
        if ((motion > 0 ? low : high) / motion >= entry) {
            entry = (motion > 0 ? low : high) / motion;
            *normal = axis == DIO_X ? (dio_point){back, 0} : (dio_point){0, back};
        }
        exit = fmin(exit, (motion > 0 ? high : low) / motion);
    }
    *time = fmax(entry, 0);
    if (entry < 0)
        *normal = (dio_point){0, 0};
    return entry <= 1 && entry <= exit && exit > 0 && (!box->one_way || normal->y < 0);
}

/* The distance to a convex shape is a convex function of time, so Newton's method never passes it.
 */
static bool meet_shape(const dio_segment *ray, const dio_shape *shape, double *time,
                       dio_point *normal)
{
    const dio_hull solid = dio_shape_hull(shape);
    const dio_point motion = {ray->motion[DIO_X], ray->motion[DIO_Y]};
    const double near = dio_bounds_skin(&ray->bounds) / 16;
    dio_hull point = dio_shape_hull(&ray->box);
    const dio_point from = point.center;
    *time = 0;
    for (int32_t i = 0; i < MOST_ADVANCES && *time <= 1; i++) {
        point.center = (dio_point){from.x + *time * motion.x, from.y + *time * motion.y};
        const double gap = dio_hull_gap(&solid, &point, normal);
        const double speed = -dio_point_dot(motion, *normal);
        if (i == 0 && gap < -near) {
            *normal = (dio_point){0, 0};
            return true;
        }
        if (speed <= 0 || gap <= near)
            return speed > 0;
        *time += (gap - near / 2) / speed;
    }
    return false;
}

static void try_obstacle(void *user, const dio_obstacle *obstacle)
{
    cast *self = user;
    double time = 0;
    dio_point normal = {0, 0};
    if (!(obstacle->shape ? meet_shape(&self->segment, obstacle->shape, &time, &normal)
                          : meet_box(&self->segment, obstacle, &time, &normal)))
        return;
    if (self->struck && (time > self->time || (time == self->time &&
                                               obstacle->hit.collider.id >= self->hit.collider.id)))
        return;
    self->struck = true;
    self->time = time;
    self->hit = obstacle->hit;
    self->hit.normal = dio_xy((float)normal.x + 0.0f, (float)normal.y + 0.0f);
}

dio_ray_hit dio_colliders_cast(const dio_colliders *colliders, const dio_ray *ray)
{
    dio_ray_hit result = {.at = ray ? ray->to : dio_xy(0, 0), .hit = DIO_NO_HIT};
    const bool valid = ray && dio_vec2_in_world(ray->from) && dio_vec2_in_world(ray->to);
    if (colliders && !valid)
        dio_misuse_log(colliders->app, __func__, "the ray is NULL, or an end is NaN or beyond 1e9");
    if (!colliders || !valid)
        return result;
    const dio_sweep filter = {.mask = ray->mask, .ignore = ray->ignore};
    const dio_shape point = dio_shape_box(dio_xywh(ray->from.x, ray->from.y, 0, 0));
    const double across = (double)ray->to.x - ray->from.x, down = (double)ray->to.y - ray->from.y;
    cast self = {
        .segment =
            {colliders, &filter, point, dio_shape_bounds(&point), {across, down}, ray->sensors},
        .time = 1};
    dio_obstacles_visit(&self.segment, try_obstacle, &self);
    result.distance = (float)(self.time * sqrt(across * across + down * down));
    result.struck = self.struck;
    if (self.struck) {
        result.at = dio_xy((float)(ray->from.x + self.time * across),
                           (float)(ray->from.y + self.time * down));
        result.hit = self.hit;
    }
    return result;
}
