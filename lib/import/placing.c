/* Putting a map that has been read into its scene. Only a want of memory can fail here. */
#include "base/memory.h"
#include "base/sort.h"
#include "import/loader.h"

#include <diorama/scene.h>

#include <stdio.h>
#include <string.h>

/* A scene layer that is there already is shared, as by two maps side by side. */
static dio_layer *layer_named(const dio_loader *loader, const char *name)
{
    dio_layer *layer = dio_layer_find(loader->scene, name);
    return layer ? layer
                 : dio_layer_new(loader->scene,
                                 &(dio_layer_desc){.name = name, .order = loader->desc.order});
}

/* Tiled allows a layer to have no name, or that of another. */
static const char *unique_name(dio_loader *loader, const dio_read_layer *layer, size_t number)
{
    const char *name = layer->layer.name;
    bool taken = !name[0];
    for (const dio_read_layer *other = loader->first_layer; other != layer; other = other->next)
        taken = taken || (other->layer.scene_layer && strcmp(other->layer.name, name) == 0);
    if (!taken)
        return name;
    const size_t size = strlen(name) + 32;
    char *made = dio_import_new(&loader->import, &loader->import.scratch, size);
    if (made)
        (void)snprintf(made, size, "%s (%zu)", name[0] ? name : "layer", number);
    return made;
}

static bool reserve_part(dio_app *app, dio_tiled *tiled)
{
    return DIO_RESERVE(app, tiled->parts, tiled->part_capacity, tiled->part_count + 1);
}

/* A tile's own mark comes before its layer's, but a layer that is marked as not solid has none. */
static bool set_solidities(const dio_loader *loader, const dio_read_layer *layer, size_t count)
{
    dio_tile_grid *grid = &layer->tiles->grid;
    grid->solidities = dio_memory_new(loader->import.app, count, sizeof *grid->solidities);
    if (!grid->solidities)
        return false;
    grid->solidity_count = count;
    for (size_t i = 0; i < count && layer->mark != DIO_SOLIDITY_NONE; i++) {
        const uint8_t mark = loader->marks[i] != DIO_UNMARKED ? loader->marks[i] : layer->mark;
        grid->solidities[i] = mark != DIO_UNMARKED ? mark : DIO_SOLIDITY_NONE;
    }
    return true;
}

static bool place_tiles(const dio_loader *loader, dio_tiled *tiled, dio_read_layer *layer,
                        const char *name)
{
    if (!reserve_part(loader->import.app, tiled) ||
        !set_solidities(loader, layer, tiled->tileset.count))
        return false;
    layer->tiles->tileset = tiled->tileset;
    const bool taken = dio_tilemap_name_taken(dio_scene_container(loader->scene), name);
    dio_tilemap *map = dio_tilemap_adopt(loader->scene, layer->tiles, taken ? NULL : name);
    layer->tiles = NULL;
    if (!map)
        return false;
    tiled->parts[tiled->part_count++] = dio_object_uid(map);
    layer->layer.tilemap = map;
    return dio_layer_add(layer->layer.scene_layer, map) == DIO_OK;
}

static dio_entity *place_picture(const dio_loader *loader, dio_tiled *tiled,
                                 const dio_read_layer *layer, dio_picture picture)
{
    picture.tileset = &tiled->tileset;
    picture.placement.tint = layer->tint;
    picture.placement.opacity *= layer->opacity;
    dio_entity *entity = reserve_part(loader->import.app, tiled)
                             ? dio_picture_new(loader->scene, layer->layer.scene_layer, &picture)
                             : NULL;
    if (entity)
        tiled->parts[tiled->part_count++] = dio_object_uid(entity);
    return entity;
}

static bool place_image(const dio_loader *loader, dio_tiled *tiled, dio_read_layer *layer)
{
    const dio_picture picture = {
        .look = &layer->image,
        .placement = {.at = layer->origin, .box = layer->image.source, .opacity = 1},
        .repeat_x = layer->repeat_x,
        .repeat_y = layer->repeat_y};
    layer->layer.entity = place_picture(loader, tiled, layer, picture);
    return layer->layer.entity != NULL;
}

/* Bits whose order as a whole number is that of the float. */
static uint64_t order_of(float value)
{
    uint32_t bits = 0;
    value += 0.0f;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | UINT32_C(1) << 31;
}

static bool place_objects(dio_loader *loader, dio_tiled *tiled, const dio_read_layer *layer)
{
    uint64_t *keys = dio_import_new(&loader->import, &loader->import.scratch,
                                    layer->object_count * sizeof *keys);
    if (!keys)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < layer->object_count; i++) {
        const dio_tiled_object *object = &layer->objects[i].object;
        if (object->tile != 0)
            keys[count++] = (layer->top_down ? order_of(object->position.y) : 0) << 32 | i;
    }
    dio_sort_keys(keys, count);
    for (size_t i = 0; i < count; i++) {
        dio_read_object *read = &layer->objects[(uint32_t)keys[i]];
        dio_tiled_object *object = &read->object;
        const dio_picture picture = {.look = &tiled->tileset.looks[object->tile],
                                     .placement = {.at = object->position,
                                                   .box = dio_read_object_box(read),
                                                   .angle = object->angle,
                                                   .flip = object->flip,
                                                   .opacity = dio_clamp(read->opacity, 0, 1)}};
        object->entity = place_picture(loader, tiled, layer, picture);
        if (!object->entity)
            return false;
        dio_object_set_visible(object->entity, object->visible);
    }
    return true;
}

static bool place_layer(dio_loader *loader, dio_tiled *tiled, dio_read_layer *layer, size_t number)
{
    const char *name = unique_name(loader, layer, number);
    dio_layer *scene_layer = name ? layer_named(loader, name) : NULL;
    if (!scene_layer)
        return false;
    layer->layer.scene_layer = scene_layer;
    dio_layer_set_visible(scene_layer, layer->visible);
    dio_layer_set_parallax(scene_layer, layer->parallax);
    if (layer->tiles)
        return place_tiles(loader, tiled, layer, name);
    return layer->image.texture.id ? place_image(loader, tiled, layer)
                                   : place_objects(loader, tiled, layer);
}

dio_status dio_layers_place(dio_loader *loader, dio_tiled *tiled)
{
    if (tiled->map.background.a > 0 && !loader->desc.no_background) {
        dio_layer *background = layer_named(loader, "map background");
        if (!background || dio_layer_add(background, tiled) != DIO_OK)
            return DIO_ERR_MEMORY;
    }
    size_t number = 1;
    for (dio_read_layer *layer = loader->first_layer; layer; layer = layer->next, number++)
        if (layer->layer.kind != DIO_TILED_GROUP_LAYER &&
            !place_layer(loader, tiled, layer, number))
            return DIO_ERR_MEMORY;
    return DIO_OK;
}
