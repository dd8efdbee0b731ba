#include "scene/camera.h"

#include "base/number.h"
#include "base/status.h"
#include "object/entity.h"

#include <diorama/camera.h>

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
        /* A whole number of pixels away, the target rounds as the camera does, and never jitters.
         */
        const dio_rect view = dio_scene_viewport(scene);
        const dio_vec2 centered = {at.x - floorf(view.width / 2), at.y - floorf(view.height / 2)};
        const dio_vec2 slack = {floorf(camera->slack.x), floorf(camera->slack.y)};
        position.x = dio_clamp(position.x, centered.x - slack.x, centered.x + slack.x);
        position.y = dio_clamp(position.y, centered.y - slack.y, centered.y + slack.y);
    }
    move_to(scene, position);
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
