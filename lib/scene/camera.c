#include "scene/camera.h"

#include "base/number.h"
#include "base/status.h"
#include "object/entity.h"
#include "object/parts.h"

#include <diorama/camera.h>

enum { MOST_GENERATIONS = 4 };

/* Bounds that are narrower than the view lie in its middle. */
static float clamp_axis(float position, float view, float start, float length)
{
    if (length <= view)
        return start + (length - view) / 2;
    return dio_clamp(position, start, start + length - view);
}

static void move_to(dio_scene *scene, dio_vec2 position)
{
    const dio_rect view = dio_scene_viewport(scene);
    const dio_rect bounds = scene->camera.bounds;
    if (!dio_rect_is_zero(bounds)) {
        position.x = clamp_axis(position.x, view.width, bounds.x, bounds.width);
        position.y = clamp_axis(position.y, view.height, bounds.y, bounds.height);
    }
    scene->camera.position = position;
}

void dio_camera_track(dio_scene *scene)
{
    const dio_camera *camera = &scene->camera;
    dio_vec2 position = camera->position;
    const dio_entity *target = dio_object_find(scene->app, camera->target);
    const dio_vec2 at = dio_entity_world_position(target);
    if (target && dio_vec2_finite(at)) {
        /* A whole number of pixels away, the target can be rounded as the camera is. */
        const dio_rect view = dio_scene_viewport(scene);
        const dio_vec2 centered = {at.x - floorf(view.width / 2), at.y - floorf(view.height / 2)};
        const dio_vec2 slack = {floorf(camera->slack.x), floorf(camera->slack.y)};
        position.x = dio_clamp(position.x, centered.x - slack.x, centered.x + slack.x);
        position.y = dio_clamp(position.y, centered.y - slack.y, centered.y + slack.y);
    }
    move_to(scene, position);
}

void dio_camera_begin_drawing(dio_scene *scene)
{
    dio_camera *camera = &scene->camera;
    camera->followed = dio_object_find(scene->app, camera->target);
    camera->followed_at = dio_entity_world_position(camera->followed);
}

void dio_camera_end_drawing(dio_scene *scene)
{
    scene->camera.followed = NULL;
}

/* Whether the camera is a whole number of pixels from its target, but for the rounding of floats.
 */
static bool is_locked(float position, float target)
{
    const double gap = (double)target - (double)position;
    return fabs(gap - floor(gap + 0.5)) <=
           FLT_EPSILON * (fabs((double)target) + fabs((double)position));
}

static float corner_on_axis(const dio_camera *camera, float position, float target, float offset,
                            float parallax)
{
    if (camera->followed && parallax == 1 && is_locked(position, target))
        return (float)(dio_round(target) - dio_round(target - position) + dio_round(offset));
    return (float)(dio_round(position * parallax) + dio_round(offset * parallax));
}

dio_vec2 dio_camera_corner(const dio_scene *scene, dio_vec2 parallax)
{
    const dio_camera *camera = &scene->camera;
    return dio_xy(corner_on_axis(camera, camera->position.x, camera->followed_at.x,
                                 camera->offset.x, parallax.x),
                  corner_on_axis(camera, camera->position.y, camera->followed_at.y,
                                 camera->offset.y, parallax.y));
}

static bool is_at_or_near_below(const dio_entity *entity, const dio_entity *ancestor)
{
    for (int32_t up = 0; entity && up <= MOST_GENERATIONS; up++, entity = entity->parent)
        if (entity == ancestor)
            return true;
    return false;
}

bool dio_camera_follows(const dio_scene *scene, const dio_entity *entity)
{
    const dio_entity *followed = scene->camera.followed;
    return followed &&
           (is_at_or_near_below(entity, followed) || is_at_or_near_below(followed, entity));
}

/*
 * The view moves by whole pixels, when the target's rounded position does. A sprite whose corner
 * lies between pixels would move in other frames, so it keeps its distance from that position; and
 * once the camera has stopped, from the camera's. The distance is rounded to a part of a pixel, or
 * the error in its sum could tip it.
 */
static float steady_on_axis(float at, float position, float target, float pivot, bool sharp)
{
    const float distance = floorf((at - target) * 64 + 0.5f) / 64;
    if (is_locked(position, target))
        return (float)dio_round(target) + distance;
    const bool between = sharp && distance - pivot != floorf(distance - pivot);
    return between ? at + ((float)dio_round(position) - position) : at;
}

dio_vec2 dio_camera_steady(const dio_scene *scene, dio_vec2 at, const dio_texture_style *style)
{
    const dio_camera *camera = &scene->camera;
    const bool sharp = style->filter == DIO_FILTER_NEAREST;
    return dio_xy(steady_on_axis(at.x, camera->position.x, camera->followed_at.x,
                                 style->pivot.x * style->scale.x, sharp),
                  steady_on_axis(at.y, camera->position.y, camera->followed_at.y,
                                 style->pivot.y * style->scale.y, sharp));
}

dio_status dio_camera_set_offset(dio_scene *scene, dio_vec2 offset)
{
    if (!scene)
        return DIO_ERR_ARGUMENT;
    if (!dio_vec2_finite(offset))
        return DIO_MISUSE(scene->app, DIO_ERR_ARGUMENT, "the offset is not finite");
    scene->camera.offset = offset;
    return DIO_OK;
}

dio_vec2 dio_camera_position(const dio_scene *scene)
{
    return scene ? scene->camera.position : dio_xy(0, 0);
}

dio_status dio_camera_set_position(dio_scene *scene, dio_vec2 position)
{
    if (!scene)
        return DIO_ERR_ARGUMENT;
    if (!dio_vec2_finite(position))
        return DIO_MISUSE(scene->app, DIO_ERR_ARGUMENT, "the position is not finite");
    move_to(scene, position);
    return DIO_OK;
}

dio_status dio_camera_set_bounds(dio_scene *scene, dio_rect bounds)
{
    if (!scene)
        return DIO_ERR_ARGUMENT;
    if (!dio_rect_sound(bounds))
        return DIO_MISUSE(scene->app, DIO_ERR_ARGUMENT,
                          "the bounds are not finite, or have a negative size");
    scene->camera.bounds = bounds;
    move_to(scene, scene->camera.position);
    return DIO_OK;
}

dio_status dio_camera_follow(dio_scene *scene, const dio_entity *entity, dio_vec2 slack)
{
    if (!scene || (entity && !dio_entity_check(entity, __func__)))
        return DIO_ERR_ARGUMENT;
    if (!dio_rect_sound(dio_xywh(0, 0, slack.x, slack.y)))
        return DIO_MISUSE(scene->app, DIO_ERR_ARGUMENT, "the slack is negative or not finite");
    if (entity && dio_chunk_of(entity)->pool->app != scene->app)
        return DIO_MISUSE(scene->app, DIO_ERR_ARGUMENT, "the entity is another app's");
    scene->camera.target = dio_object_uid(entity);
    scene->camera.slack = slack;
    dio_camera_track(scene);
    return DIO_OK;
}

dio_vec2 dio_camera_to_world(const dio_scene *scene, dio_vec2 point)
{
    const dio_rect view = dio_scene_viewport(scene);
    return dio_vec2_add(dio_vec2_subtract(point, dio_xy(view.x, view.y)),
                        dio_camera_position(scene));
}
