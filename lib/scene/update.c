#include "scene/update.h"

#include "collision/colliders.h"
#include "object/container.h"
#include "object/position.h"
#include "object/store.h"
#include "object/system.h"
#include "scene/camera.h"
#include "scene/layer.h"

#include <diorama/entity.h>

static bool is_enabled(const dio_scene *scene)
{
    return !dio_scene_has_flag(scene, DIO_SCENE_DISABLED);
}

/* The next scene down that has the focus, starting from NULL. */
static dio_scene *next_focused(const dio_app *app, const dio_scene *previous)
{
    if (previous && is_enabled(previous) && dio_scene_has_flag(previous, DIO_SCENE_CAPTURES_FOCUS))
        return NULL;
    dio_scene *scene = previous ? previous->below : app->scenes->top;
    while (scene && !is_enabled(scene))
        scene = scene->below;
    return scene;
}

/* A scene that stops signals does not keep `source` from receiving its own collisions. */
static void deliver(dio_app *app, const dio_signal *signal, const dio_scene *source)
{
    bool stopped = false;
    for (dio_scene *scene = app->scenes->top; scene; scene = scene->below) {
        if (!is_enabled(scene) || (stopped && scene != source))
            continue;
        stopped |= dio_scene_has_flag(scene, DIO_SCENE_STOPS_SIGNALS);
        if (scene->desc.onsignal && !(scene->partner && scene->transition.stop_signals))
            scene->desc.onsignal(app, scene, signal);
    }
}

void dio_scenes_signal(dio_app *app, const dio_signal *signal)
{
    deliver(app, signal, NULL);
}

/* A game writes transforms directly, so only asking each owner can tell whether it has moved. */
static bool locate(void *uids, dio_uid owner, dio_vec2 *at)
{
    const void *object = dio_id_table_find(uids, owner);
    if (!object)
        return false;
    const dio_chunk *chunk = dio_chunk_of(object);
    if (chunk->role == DIO_ROLE_COMPONENT)
        object = dio_slot_object(dio_slot_of_ref(chunk->slabs, dio_record_of(object)->entity));
    *at = dio_position_in_world(chunk->role == DIO_ROLE_PLAIN ? NULL : object);
    return true;
}

static dio_status collide(dio_app *app, const dio_scene *scene)
{
    const dio_signal *signals = NULL;
    size_t count = 0;
    dio_colliders_follow(scene->colliders, locate, &app->objects->uids);
    const dio_status status = dio_colliders_step(scene->colliders, &signals, &count);
    for (size_t i = 0; status == DIO_OK && i < count; i++) {
        dio_signal signal = signals[i];
        signal.collision.scene = scene->uid;
        deliver(app, &signal, scene);
    }
    return status;
}

static bool has_physics(const dio_scene *scene)
{
    return !(scene->partner && scene->transition.stop_physics);
}

dio_status dio_scenes_physics(dio_app *app, float dt)
{
    for (dio_scene *scene = NULL; (scene = next_focused(app, scene));)
        if (scene->desc.onphystick && has_physics(scene))
            scene->desc.onphystick(app, scene, dt);
    dio_status status = DIO_OK;
    for (dio_scene *scene = NULL; status == DIO_OK && (scene = next_focused(app, scene));)
        if (has_physics(scene))
            status = collide(app, scene);
    return status;
}

static void update(dio_app *app, dio_container *container, dio_layer *const *layers, float dt)
{
    dio_container_freeze(container);
    for (dio_layer *layer = *layers; layer; layer = layer->next) {
        dio_list_sort(&layer->group.updates);
        dio_epoch_freeze(app, &layer->group.updates);
    }
    app->objects->updating = true;
    dio_list_walk(app, &container->updates, dt);
    for (dio_layer *layer = *layers; layer; layer = layer->next)
        if (!layer->paused)
            dio_list_walk(app, &layer->group.updates, dt);
    dio_systems_run(container, dt);
    app->objects->updating = false;
}

void dio_scenes_tick(dio_app *app, float dt)
{
    dio_layer *const no_layers = NULL;
    dio_epoch_begin(app);
    update(app, app->container, &no_layers, dt);
    for (dio_scene *scene = NULL; (scene = next_focused(app, scene));) {
        if (scene->desc.ontick)
            scene->desc.ontick(app, scene, dt);
        if (!scene->paused && is_enabled(scene)) {
            scene->update_count++;
            update(app, scene->container, &scene->first_layer, dt);
        }
    }
    dio_epoch_end(app);
}

void dio_scenes_move_cameras(dio_app *app)
{
    for (dio_scene *scene = app->scenes->bottom; scene; scene = scene->above) {
        dio_camera_track(scene);
        if (dio_scene_is_outgoing(scene))
            dio_camera_track(scene->partner);
    }
}
