#include "scene/layer.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/status.h"
#include "object/container.h"
#include "object/store.h"
#include "scene/scene.h"

#include <string.h>

dio_layer *dio_layer_new(dio_scene *scene, const dio_layer_desc *desc)
{
    if (!scene)
        return NULL;
    if (!desc || !desc->name || !desc->name[0]) {
        dio_misuse_log(scene->app, __func__, "a layer needs a name");
        return NULL;
    }
    if (dio_layer_find(scene, desc->name)) {
        dio_misuse_log(scene->app, __func__, "scene \"%s\" has a layer \"%s\" already", scene->name,
                       desc->name);
        return NULL;
    }
    const size_t name_size = strlen(desc->name) + 1;
    dio_layer *layer = dio_memory_new(scene->app, 1, sizeof *layer + name_size);
    if (!layer)
        return NULL;
    memcpy(layer->name, desc->name, name_size);
    layer->group.scene = scene;
    layer->order = desc->order;
    layer->paused = desc->paused;
    layer->hidden = desc->hidden;
    layer->cosmetic = desc->cosmetic;
    layer->sort_by_y = desc->sort_by_y;
    layer->parallax = dio_xy(1, 1);
    /* Made during its scene's update, it too leaves new members for the next. */
    layer->group.updates.frozen_in = scene->container->updates.frozen_in;

    dio_layer **link = &scene->first_layer;
    while (*link && (*link)->order <= layer->order)
        link = &(*link)->next;
    layer->next = *link;
    *link = layer;
    return layer;
}

void dio_layers_release(dio_scene *scene)
{
    while (scene->first_layer) {
        dio_layer *layer = scene->first_layer;
        scene->first_layer = layer->next;
        dio_group_release(scene->app, &layer->group);
        dio_memory_free(scene->app, layer->keys);
        dio_memory_free(scene->app, layer);
    }
}

dio_layer *dio_layer_find(const dio_scene *scene, const char *name)
{
    dio_layer *layer = scene && name ? scene->first_layer : NULL;
    while (layer && strcmp(layer->name, name) != 0)
        layer = layer->next;
    return layer;
}

dio_status dio_layer_add(dio_layer *layer, void *object)
{
    if (!layer)
        return object ? DIO_MISUSE(dio_chunk_of(object)->pool->app, DIO_ERR_ARGUMENT,
                                   "the layer is NULL")
                      : DIO_ERR_ARGUMENT;
    dio_app *app = layer->group.scene->app;
    if (!object)
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "the object is NULL");
    dio_record *record = dio_store_check(object, __func__);
    if (!record)
        return DIO_ERR_ARGUMENT;
    if (dio_record_pool(record)->app != app)
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "the object is another app's");
    if (!dio_group_reserve(record, &layer->group))
        return DIO_ERR_MEMORY;
    dio_group_assign(record, &layer->group);
    return DIO_OK;
}

void dio_layer_remove(dio_layer *layer, void *object)
{
    dio_record *record = dio_store_check(object, __func__);
    if (layer && record && dio_group_of(record) == &layer->group)
        dio_group_assign(record, NULL);
}

dio_layer *dio_object_layer(const void *object)
{
    return object ? (dio_layer *)dio_group_of(dio_record_of(object)) : NULL;
}

void *dio_layer_next_updating(dio_layer *layer, const void *previous)
{
    if (!layer)
        return NULL;
    dio_app *app = layer->group.scene->app;
    dio_list *list = &layer->group.updates;
    const dio_membership *membership = previous ? dio_membership_of(dio_record_of(previous)) : NULL;
    if (previous && (!membership || membership->update.list != list)) {
        dio_misuse_log(app, __func__,
                       "the previous object is not in the update list of layer \"%s\"; to remove "
                       "while walking, get the next one first",
                       layer->name);
        return NULL;
    }
    /* A frozen list was sorted when it froze, and may be under a walk. */
    if (!previous && list->frozen_in != app->objects->epoch)
        dio_list_sort(list);
    for (size_t i = membership ? membership->update.index + 1 : 0; i < list->count; i++)
        if (list->entries[i].self)
            return list->entries[i].self;
    return NULL;
}

void dio_layer_set_updatable(dio_layer *layer, bool updatable)
{
    if (layer)
        layer->paused = !updatable;
}

bool dio_layer_updatable(const dio_layer *layer)
{
    return layer && !layer->paused;
}

void dio_layer_set_visible(dio_layer *layer, bool visible)
{
    if (layer)
        layer->hidden = !visible;
}

bool dio_layer_visible(const dio_layer *layer)
{
    return layer && !layer->hidden;
}

void dio_layer_set_sort_by_y(dio_layer *layer, bool sort_by_y)
{
    if (layer)
        layer->sort_by_y = sort_by_y;
}

dio_status dio_layer_set_parallax(dio_layer *layer, dio_vec2 parallax)
{
    if (!layer)
        return DIO_ERR_ARGUMENT;
    if (!dio_vec2_finite(parallax))
        return DIO_MISUSE(layer->group.scene->app, DIO_ERR_ARGUMENT,
                          "the parallax of layer \"%s\" is not finite", layer->name);
    layer->parallax = parallax;
    return DIO_OK;
}
