#include "scene/stack.h"

#include "base/memory.h"
#include "base/status.h"
#include "object/container.h"
#include "object/store.h"
#include "scene/sprite.h"

static void report(const dio_scene *scene, dio_report_kind kind)
{
    dio_app_report(scene->app, &(dio_report){.kind = kind, .name = scene->name});
}

static void enqueue(dio_scene *scene, dio_request *request)
{
    dio_scene_manager *manager = scene->app->scenes;
    *request = (dio_request){.scene = scene, .previous = manager->last_request};
    *(request->previous ? &request->previous->next : &manager->first_request) = request;
    manager->last_request = request;
}

static void dequeue(dio_scene_manager *manager, dio_request *request)
{
    if (request == manager->first_request)
        manager->first_request = request->next;
    else
        request->previous->next = request->next;
    *(request->next ? &request->next->previous : &manager->last_request) = request->previous;
    request->scene = NULL;
}

static void insert(dio_scene *scene, dio_scene *below)
{
    dio_scene_manager *manager = scene->app->scenes;
    scene->state = DIO_SCENE_STACKED;
    scene->below = below;
    scene->above = below ? below->above : manager->bottom;
    *(below ? &below->above : &manager->bottom) = scene;
    *(scene->above ? &scene->above->below : &manager->top) = scene;
}

/* Ends one scene, and leaves its partner without one. */
static void end_one(dio_scene *scene)
{
    dio_scene_manager *manager = scene->app->scenes;
    if (scene->state == DIO_SCENE_STACKED) {
        *(scene->below ? &scene->below->above : &manager->bottom) = scene->above;
        *(scene->above ? &scene->above->below : &manager->top) = scene->below;
    }
    scene->state = DIO_SCENE_ENDING;
    if (scene->addition.scene)
        dequeue(manager, &scene->addition);
    if (scene->removal.scene)
        dequeue(manager, &scene->removal);
    if (scene->partner)
        scene->partner->partner = NULL;
    scene->partner = NULL;
    if (scene->initialized) {
        report(scene, DIO_REPORT_SCENE_DESTROY);
        if (scene->desc.ondestroy)
            scene->desc.ondestroy(scene->app, scene);
    }
    dio_scene_release(scene);
}

/* An outgoing scene takes the incoming one with it, which as the newer goes first. */
static void end(dio_scene *scene)
{
    if (scene->state == DIO_SCENE_STACKED && scene->partner) {
        /* Marked as ending, it cannot be given another partner by the first one's hooks. */
        if (!scene->removal.scene)
            enqueue(scene, &scene->removal);
        end_one(scene->partner);
    }
    end_one(scene);
}

static void start(dio_scene *scene)
{
    report(scene, DIO_REPORT_SCENE_START);
    if (scene->desc.onstart)
        scene->desc.onstart(scene->app, scene);
}

static dio_status initialize(dio_scene *scene)
{
    dio_app *app = scene->app;
    const uint64_t errors = app->error_count;
    report(scene, DIO_REPORT_SCENE_INIT);
    const dio_status status = scene->desc.oninit ? scene->desc.oninit(app, scene) : DIO_OK;
    if (status != DIO_OK) {
        if (app->error_count == errors)
            dio_error_log(app, "the oninit of scene \"%s\" failed: %s", scene->name,
                          dio_status_text(status));
        return status;
    }
    scene->initialized = true;
    return dio_container_start(scene->container);
}

static dio_status add_scene(dio_scene *scene)
{
    const bool incoming = scene->partner != NULL;
    if (incoming)
        scene->state = DIO_SCENE_INCOMING;
    else
        insert(scene, scene->app->scenes->top);
    const dio_status status = initialize(scene);
    if (status != DIO_OK)
        end(scene);
    else if (!incoming)
        start(scene);
    return status;
}

/* Returns the failure of the scene `own`, and keeps the first of any other for the step. */
static dio_status apply_requests(dio_app *app, dio_uid own)
{
    dio_scene_manager *manager = app->scenes;
    dio_status own_status = DIO_OK;
    manager->changing = true;
    while (manager->first_request) {
        dio_request *request = manager->first_request;
        dio_scene *scene = request->scene;
        dequeue(manager, request);
        if (request == &scene->removal) {
            end(scene);
            continue;
        }
        dio_status *kept = scene->uid == own ? &own_status : &manager->failure;
        const dio_status status = add_scene(scene);
        if (*kept == DIO_OK)
            *kept = status;
    }
    manager->changing = false;
    return own_status;
}

dio_status dio_stack_apply_requests(dio_app *app)
{
    apply_requests(app, DIO_ID_NONE);
    const dio_status failure = app->scenes->failure;
    app->scenes->failure = DIO_OK;
    return failure;
}

bool dio_scenes_in_hook(const dio_app *app)
{
    return app->stepping || app->freeing || app->scenes->changing || app->objects->lock_depth > 0;
}

/* Outside every hook, a request is carried out before its call returns. */
static dio_status submit(dio_scene *scene, dio_request *request)
{
    dio_app *app = scene->app;
    enqueue(scene, request);
    return dio_scenes_in_hook(app) ? DIO_OK : apply_requests(app, scene->uid);
}

static dio_status check_change(dio_app *app, const char *caller, const dio_scene *scene)
{
    const dio_status status = dio_scene_check(app, caller, scene);
    if (status == DIO_OK && app->drawing)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE,
                             "scene \"%s\": the stack cannot change while drawing; ask from ontick",
                             scene->name);
    return status;
}

dio_status dio_stack_check_new(dio_app *app, const char *caller, const dio_scene *scene)
{
    const dio_status status = check_change(app, caller, scene);
    if (status == DIO_OK && scene->state != DIO_SCENE_NEW)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE,
                             "scene \"%s\" is in play already; make another with dio_scene_new",
                             scene->name);
    return status;
}

dio_status dio_stack_accept(dio_scene *scene)
{
    scene->state = DIO_SCENE_ACCEPTED;
    return submit(scene, &scene->addition);
}

dio_status dio_scene_push(dio_app *app, dio_scene *scene)
{
    const dio_status status = dio_stack_check_new(app, __func__, scene);
    return status == DIO_OK ? dio_stack_accept(scene) : status;
}

dio_status dio_scene_remove(dio_app *app, dio_scene *scene)
{
    const dio_status status = scene ? check_change(app, __func__, scene) : DIO_OK;
    if (!scene || status != DIO_OK)
        return status;
    if (scene->state == DIO_SCENE_NEW)
        return DIO_MISUSE(app, DIO_ERR_STATE,
                          "scene \"%s\" is not on the stack; use dio_scene_free", scene->name);
    /* Two keys in one frame can both close a menu, which is no fault of the game's. */
    if (scene->state == DIO_SCENE_ENDING || scene->removal.scene)
        return DIO_OK;
    return submit(scene, &scene->removal);
}

dio_status dio_stack_push_first(dio_app *app)
{
    dio_scene *scene = NULL;
    const dio_status status = dio_scene_make(app, "first_scene", app->desc.first_scene, &scene);
    return status == DIO_OK ? add_scene(scene) : status;
}

void dio_stack_replace(dio_scene *outgoing)
{
    dio_scene *incoming = outgoing->partner;
    dio_scene *below = outgoing->below;
    end_one(outgoing);
    insert(incoming, below);
    start(incoming);
}

dio_status dio_scenes_start(dio_app *app)
{
    app->scenes = dio_memory_new(app, 1, sizeof *app->scenes);
    return app->scenes ? dio_sprites_start(app) : DIO_ERR_MEMORY;
}

void dio_scenes_end_stacked(dio_app *app)
{
    while (app->scenes && app->scenes->top)
        end(app->scenes->top);
}

void dio_scenes_clear(dio_app *app)
{
    while (app->scenes && app->scenes->newest)
        end_one(app->scenes->newest);
}

void dio_scenes_stop(dio_app *app)
{
    if (!app->scenes)
        return;
    dio_map_release(app, &app->scenes->by_address);
    dio_map_release(app, &app->scenes->by_uid);
    dio_memory_free(app, app->scenes);
}
