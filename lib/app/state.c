/* The state of a whole app, as frontends read it. */
#include "base/app.h"
#include "object/fields.h"
#include "object/store.h"
#include "object/traversal.h"
#include "scene/scene.h"

#include <string.h>

static void hash_scene(dio_hasher *hasher, const dio_scene *scene)
{
    dio_hasher_text(hasher, scene->name, strlen(scene->name));
    dio_hasher_integer(hasher, scene->desc.flags, 4);
    dio_hasher_integer(hasher, scene->state == DIO_SCENE_INCOMING, 1);
    dio_fields_hash(hasher, scene->desc.fields, scene->data);
}

uint64_t dio_app_state_hash(dio_app *app)
{
    if (!app)
        return 0;
    dio_hasher hasher;
    dio_hasher_start(&hasher, 0);
    dio_hasher_integer(&hasher, app->random.state, 8);
    for (const dio_scene *scene = app->scenes->bottom; scene; scene = scene->above) {
        hash_scene(&hasher, scene);
        if (dio_scene_is_outgoing(scene))
            hash_scene(&hasher, scene->partner);
    }
    dio_objects_hash(app, &hasher);
    return dio_hasher_finish(&hasher);
}

/* An incoming scene is left out, so that the next level's "player" is not a second one. */
static bool in_play(const dio_scene *scene)
{
    return scene->state == DIO_SCENE_STACKED;
}

void dio_app_visit_named(dio_app *app, dio_subject_fn *visit, void *user)
{
    if (!app || !visit)
        return;
    for (const dio_scene *scene = app->scenes->bottom; scene; scene = scene->above)
        visit(user, &(dio_subject){
                        .kind = DIO_SUBJECT_SCENE,
                        .name = scene->name,
                        .type_name = scene->name,
                        .uid = scene->uid,
                        .fields = dio_fields_or_none(scene->desc.fields),
                        .data = scene->data,
                    });
    dio_objects_visit_named(app, in_play, visit, user);
}

dio_census dio_app_census(const dio_app *app)
{
    if (!app)
        return (dio_census){0};
    dio_census census = {
        .objects = (int64_t)app->objects->uids.count,
        .entities = (int64_t)app->objects->entities->sids.count,
        .textures = app->texture_count,
        .sounds = app->sound_count,
        .objects_made = app->objects->uids.next,
    };
    for (const dio_scene *scene = app->scenes->bottom; scene; scene = scene->above)
        census.scenes += dio_scene_is_outgoing(scene) ? 2 : 1;
    return census;
}
