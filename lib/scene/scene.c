#include "scene/scene.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/status.h"
#include "collision/colliders.h"
#include "object/container.h"
#include "object/fields.h"
#include "object/store.h"
#include "scene/layer.h"
#include "scene/sprite.h"
#include "scene/sprite_sheet.h"

#include <diorama/graphics.h>

#include <string.h>

static const uint32_t all_flags =
    DIO_SCENE_DISABLED | DIO_SCENE_CAPTURES_FOCUS | DIO_SCENE_STOPS_SIGNALS;

static dio_status check_viewport(dio_app *app, const char *caller, const char *name, dio_rect rect)
{
    if (dio_rect_sound(rect))
        return DIO_OK;
    return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                         "the viewport of scene \"%s\" is not finite, or has a negative size",
                         name);
}

static dio_status check_desc(dio_app *app, const char *caller, const dio_scene_desc *desc,
                             const char *name)
{
    if (desc->flags & ~all_flags)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "scene \"%s\" has an unknown flag",
                             name);
    const dio_status status = check_viewport(app, caller, name, desc->viewport);
    return status == DIO_OK ? dio_fields_check(app, caller, name, desc->fields, desc->size)
                            : status;
}

static void free_parts(dio_scene *scene)
{
    dio_app *app = scene->app;
    /* The destroy hooks may still use the layers and the maps. */
    if (scene->container) {
        dio_store_lock(app);
        dio_container_dispose(scene->container);
        scene->container->scene = NULL;
        dio_store_unlock(app);
    }
    dio_layers_release(scene);
    if (scene->sheets_shared)
        dio_sprites_detach(scene);
    dio_sprite_sheets_release(scene);
    if (scene->colliders)
        dio_colliders_free(scene->colliders);
    dio_memory_free(app, scene->data);
}

dio_status dio_scene_make(dio_app *app, const char *caller, const dio_scene_desc *desc,
                          dio_scene **made)
{
    if (!app || !desc)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "the descriptor is NULL");
    const char *name = desc->name && desc->name[0] ? desc->name : "scene";
    const dio_status status = check_desc(app, caller, desc, name);
    if (status != DIO_OK)
        return status;
    dio_scene_manager *manager = app->scenes;
    if (!dio_map_reserve(app, &manager->by_address, 1) ||
        !dio_map_reserve(app, &manager->by_uid, 1))
        return DIO_ERR_MEMORY;
    const size_t name_size = strlen(name) + 1;
    dio_scene *scene = dio_memory_new(app, 1, sizeof *scene + name_size);
    if (!scene)
        return DIO_ERR_MEMORY;
    scene->app = app;
    scene->desc = *desc;
    scene->desc.name = memcpy(scene->name, name, name_size);
    scene->camera.target = DIO_ID_NONE;
    scene->data = desc->size ? dio_memory_new(app, 1, desc->size) : NULL;
    scene->container = dio_container_make(app, scene, true);
    scene->colliders = dio_colliders_new(app);
    if ((desc->size && !scene->data) || !scene->container || !scene->colliders) {
        free_parts(scene);
        dio_memory_free(app, scene);
        return DIO_ERR_MEMORY;
    }
    scene->uid = manager->next_uid++;
    scene->older = manager->newest;
    if (scene->older)
        scene->older->newer = scene;
    manager->newest = *made = scene;
    dio_map_insert(&manager->by_address, (uintptr_t)scene, scene);
    dio_map_insert(&manager->by_uid, (uint64_t)scene->uid, scene);
    return DIO_OK;
}

dio_scene *dio_scene_new(dio_app *app, const dio_scene_desc *desc)
{
    dio_scene *scene = NULL;
    return dio_scene_make(app, __func__, desc, &scene) == DIO_OK ? scene : NULL;
}

void dio_scene_release(dio_scene *scene)
{
    scene->state = DIO_SCENE_ENDING;
    free_parts(scene);
    dio_scene_manager *manager = scene->app->scenes;
    *(scene->newer ? &scene->newer->older : &manager->newest) = scene->older;
    if (scene->older)
        scene->older->newer = scene->newer;
    dio_map_remove(&manager->by_address, (uintptr_t)scene, scene);
    dio_map_remove(&manager->by_uid, (uint64_t)scene->uid, scene);
    dio_memory_free(scene->app, scene);
}

dio_status dio_scene_check(dio_app *app, const char *caller, const dio_scene *scene)
{
    if (!app || !scene)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "the scene is NULL");
    /* Found by its address alone, so that one that has been freed is never read. */
    if (dio_map_find(&app->scenes->by_address, (uintptr_t)scene))
        return DIO_OK;
    return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                         "the scene has been freed, or is another app's");
}

void dio_scene_free(dio_app *app, dio_scene *scene)
{
    if (!scene || dio_scene_check(app, __func__, scene) != DIO_OK)
        return;
    if (scene->state == DIO_SCENE_NEW)
        dio_scene_release(scene);
    else
        dio_misuse_log(app, __func__, "scene \"%s\" is the manager's; use dio_scene_remove",
                       scene->name);
}

void *dio_scene_data(const dio_scene *scene)
{
    if (scene && !scene->data)
        dio_misuse_log(scene->app, __func__, "scene \"%s\" has no data; set its .size",
                       scene->name);
    return scene ? scene->data : NULL;
}

dio_uid dio_scene_uid(const dio_scene *scene)
{
    return scene ? scene->uid : DIO_ID_NONE;
}

dio_scene *dio_scene_find(dio_app *app, dio_uid uid)
{
    dio_scene *scene = app ? dio_map_find(&app->scenes->by_uid, (uint64_t)uid) : NULL;
    return scene && scene->state != DIO_SCENE_ENDING ? scene : NULL;
}

dio_scene *dio_scene_find_named(dio_app *app, const char *name)
{
    dio_scene *scene = app && name ? app->scenes->top : NULL;
    while (scene && (strcmp(scene->name, name) != 0 || scene->state == DIO_SCENE_ENDING))
        scene = scene->below;
    return scene;
}

dio_container *dio_scene_container(const dio_scene *scene)
{
    return scene ? scene->container : NULL;
}

struct dio_colliders *dio_scene_colliders(const dio_scene *scene)
{
    return scene ? scene->colliders : NULL;
}

void dio_scene_set_flag(dio_scene *scene, dio_scene_flag flag, bool raised)
{
    if (!scene)
        return;
    if ((uint32_t)flag & ~all_flags)
        dio_misuse_log(scene->app, __func__, "%d is not a flag", (int)flag);
    else if (raised)
        scene->desc.flags |= (uint32_t)flag;
    else
        scene->desc.flags &= ~(uint32_t)flag;
}

bool dio_scene_has_flag(const dio_scene *scene, dio_scene_flag flag)
{
    return scene && (scene->desc.flags & (uint32_t)flag);
}

void dio_scene_set_updatable(dio_scene *scene, bool updatable)
{
    if (scene)
        scene->paused = !updatable;
}

bool dio_scene_updatable(const dio_scene *scene)
{
    return scene && !scene->paused;
}

dio_status dio_scene_set_viewport(dio_scene *scene, dio_rect viewport)
{
    const dio_status status =
        scene ? check_viewport(scene->app, __func__, scene->name, viewport) : DIO_ERR_ARGUMENT;
    if (status == DIO_OK)
        scene->desc.viewport = viewport;
    return status;
}

dio_rect dio_scene_viewport(const dio_scene *scene)
{
    if (!scene)
        return (dio_rect){0};
    if (!dio_rect_is_zero(scene->desc.viewport))
        return scene->desc.viewport;
    dio_app *app = scene->app;
    const dio_vec2 size = app->graphics ? dio_graphics_size(app)
                                        : dio_xy((float)app->desc.width, (float)app->desc.height);
    return dio_xywh(0, 0, size.x, size.y);
}
