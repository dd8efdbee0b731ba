/* The ground: a tile map made from text, and the texture that it draws from. */
#include "lantern.h"

static const dio_tile_desc legend[] = {
    {'[', 1, .solid = true},
    {'=', 2, .solid = true},
    {']', 3, .solid = true},
    {'(', 4, .solid = true},
    {'#', 5, .solid = true},
    {')', 6, .solid = true},
    {'<', 7, .one_way = true},
    {'-', 8, .one_way = true},
    {'>', 9, .one_way = true},
    {',', .tile = 10},
    {'\'', .tile = 11},
    /* Actors stand on empty tiles. */
    {'@', .tile = 0},
    {'*', .tile = 0},
    {'s', .tile = 0},
    {'m', .tile = 0},
    {'f', .tile = 0},
    {'M', .tile = 0},
    {'R', .tile = 0},
    {'i', .tile = 0},
    {'L', .tile = 0},
    {0},
};

struct tileset {
    dio_texture texture;
};

static void tileset_destroy(dio_app *app, void *object)
{
    const struct tileset *self = object;
    dio_texture_unload(app, self->texture);
}

static const dio_type tileset_type = {
    .tid = TID_TILESET,
    .name = "tileset",
    .size = sizeof(struct tileset),
    .destroy = tileset_destroy,
};

dio_tilemap *ground_new(dio_app *app, dio_scene *scene, const char *tiles, const char *const *rows)
{
    struct tileset *tileset = dio_object_new(app, &tileset_type);
    if (layer_adopt(scene, "ground", tileset) != DIO_OK ||
        dio_texture_load(app, tiles, &tileset->texture) != DIO_OK)
        return NULL;
    const dio_tilemap_desc desc = {
        .texture = tileset->texture, .tile_width = TILE, .text = rows, .legend = legend};
    dio_tilemap *map = dio_tilemap_new(scene, &desc);
    return map && dio_layer_add(dio_layer_find(scene, "ground"), map) == DIO_OK ? map : NULL;
}
