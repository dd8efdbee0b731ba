/* A Tiled map as an object of its scene. */
#include "base/memory.h"
#include "base/status.h"
#include "graphics/view.h"
#include "import/document.h"
#include "import/loader.h"
#include "import/properties.h"
#include "scene/resource.h"
#include "scene/scene.h"

#include <diorama/graphics.h>

#include <string.h>

static void draw(dio_app *app, void *self)
{
    const dio_tiled *tiled = self;
    dio_draw_rect(app, dio_graphics_visible(app), tiled->map.background);
}

static void destroy(dio_app *app, void *self)
{
    dio_tiled *tiled = self;
    while (tiled->part_count > 0) {
        void *part = dio_object_find(app, tiled->parts[--tiled->part_count]);
        if (part && dio_object_container(part))
            dio_object_remove(part);
    }
    for (size_t i = 0; i < tiled->texture_count && app->textures; i++)
        dio_texture_unload(app, tiled->textures[i]);
    dio_memory_free(app, tiled->parts);
    dio_memory_free(app, tiled->textures);
    dio_memory_free(app, tiled->tiles);
    dio_tileset_release(app, &tiled->tileset);
    dio_arena_release(app, &tiled->arena);
    *tiled = (dio_tiled){0};
}

static const dio_type type = {
    .tid = DIO_TID_TILED_MAP,
    .name = "tiled_map",
    .size = sizeof(dio_tiled),
    .draw = draw,
    .destroy = destroy,
};

static void find_bounds(dio_loader *loader)
{
    const dio_area used = dio_area_empty(loader->used) ? (dio_area){0, 0, 1, 1} : loader->used;
    const dio_vec2 cell = loader->cell, at = loader->desc.at;
    const dio_rect bounds = dio_xywh(
        at.x + (float)used.left * cell.x, at.y + (float)used.top * cell.y,
        (float)(used.right - used.left) * cell.x, (float)(used.bottom - used.top) * cell.y);
    dio_vec2 low = {0, 0}, high = {0, 0};
    for (const dio_read_layer *layer = loader->first_layer; layer; layer = layer->next) {
        if (layer->layer.kind == DIO_TILED_GROUP_LAYER)
            continue;
        low = dio_xy(fminf(low.x, floorf(layer->offset.x)), fminf(low.y, floorf(layer->offset.y)));
        high = dio_xy(fmaxf(high.x, ceilf(layer->offset.x)), fmaxf(high.y, ceilf(layer->offset.y)));
    }
    loader->tiled.map.bounds = bounds;
    loader->tiled.map.extent =
        dio_xywh(bounds.x + low.x, bounds.y + low.y, bounds.width + high.x - low.x,
                 bounds.height + high.y - low.y);
}

static void read_map(dio_loader *loader)
{
    dio_import *import = &loader->import;
    dio_tiled_map *map = &loader->tiled.map;
    const dio_element *root =
        dio_document_read(import, loader->desc.file, loader->desc.file, "map");
    if (!root)
        return;
    loader->root = root;
    const char *orientation = dio_element_text(import, root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0)
        DIO_DAMAGED(import, root, "the map is %.40s; only orthogonal maps are supported",
                    orientation);
    map->tile_width = dio_element_required(import, root, "tilewidth", DIO_TILE_SIDE);
    map->tile_height = dio_element_required(import, root, "tileheight", DIO_TILE_SIDE);
    map->type = dio_element_text(import, root, "class", "");
    map->background = dio_element_color(import, root, "backgroundcolor", dio_rgba(0, 0, 0, 0));
    map->properties = dio_properties_read(import, root);
    loader->cell = dio_xy((float)map->tile_width, (float)map->tile_height);
    loader->infinite = dio_element_flag(import, root, "infinite", false);
    dio_tile_layers_measure(loader);
    loader->sets = dio_tilesets_read(loader, root);
    dio_layers_read(loader);
    if (!dio_import_ok(import))
        return;
    dio_tileset_measure(&loader->tiled.tileset, loader->cell);
    find_bounds(loader);
}

/* Gives the scene what has been read, or on failure frees it. */
static dio_tiled *finish(dio_loader *loader)
{
    dio_import *import = &loader->import;
    loader->tiled.arena = import->kept;
    dio_tiled *tiled =
        dio_import_ok(import) ? dio_resource_new(loader->scene, &type, NULL, &loader->tiled) : NULL;
    dio_import_note(import, tiled ? dio_layers_place(loader, tiled) : DIO_ERR_MEMORY);
    for (const dio_read_layer *layer = loader->first_layer; layer; layer = layer->next)
        if (layer->tiles)
            dio_tilemap_release(layer->tiles);
    if (!tiled)
        destroy(import->app, &loader->tiled);
    else if (!dio_import_ok(import))
        dio_object_remove(tiled);
    dio_memory_free(import->app, loader->marks);
    dio_map_release(import->app, &loader->files);
    dio_arena_release(import->app, &import->scratch);
    return dio_import_ok(import) ? tiled : NULL;
}

dio_status dio_tiled_load(dio_scene *scene, const dio_tiled_desc *desc, const dio_tiled_map **map)
{
    if (!scene)
        return DIO_ERR_ARGUMENT;
    dio_app *app = scene->app;
    if (!desc || !desc->file || !desc->file[0])
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "the map needs a file");
    if (!dio_vec2_in_world(desc->at))
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "%s: the position is NaN or beyond 1e9",
                          desc->file);
    dio_loader loader = {.import = {.app = app}, .scene = scene, .desc = *desc};
    loader.desc.solid = desc->solid && desc->solid[0] ? desc->solid : "solid";
    loader.desc.one_way = desc->one_way && desc->one_way[0] ? desc->one_way : "one_way";
    loader.desc.layers = desc->layers ? desc->layers : 1;
    read_map(&loader);
    const dio_tiled *tiled = finish(&loader);
    if (tiled && desc->solid && !loader.any_solid)
        dio_log(app, DIO_LOG_WARNING,
                "%s: nothing is solid, since no layer, class or true property is called \"%s\"",
                desc->file, loader.desc.solid);
    if (tiled && map)
        *map = &tiled->map;
    return loader.import.status;
}

void dio_tiled_unload(const dio_tiled_map *map)
{
    if (map)
        dio_object_remove((void *)map);
}

const dio_tiled_layer *dio_tiled_find_layer(const dio_tiled_map *map, const char *name)
{
    const dio_tiled_layer *layer = map && name ? map->layers : NULL;
    while (layer && strcmp(layer->name, name) != 0)
        layer = layer->next;
    return layer;
}

const dio_tiled_object *dio_tiled_find_object(const dio_tiled_map *map, const char *name)
{
    const dio_tiled_object *object = map && name ? map->objects : NULL;
    while (object && strcmp(object->name, name) != 0)
        object = object->next;
    return object;
}

const dio_tiled_object *dio_tiled_find_id(const dio_tiled_map *map, int32_t id)
{
    const dio_tiled_object *object = map && id != 0 ? map->objects : NULL;
    while (object && object->id != id)
        object = object->next;
    return object;
}

const dio_tiled_tile *dio_tiled_find_tile(const dio_tiled_map *map, dio_tile tile)
{
    const dio_tiled *tiled = (const dio_tiled *)map;
    return tiled && tile < tiled->tileset.count && tiled->tiles[tile].tileset ? &tiled->tiles[tile]
                                                                              : NULL;
}
