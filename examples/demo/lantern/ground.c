/* The ground: a tile map made from text. */
#include "lantern.h"

/* Turf, soil, ledges and plants, in the order of each level's texture. */
static const dio_tile_desc legend[] = {
    {'[', 1, .solid = true},   {'=', 2, .solid = true},   {']', 3, .solid = true},
    {'(', 4, .solid = true},   {'#', 5, .solid = true},   {')', 6, .solid = true},
    {'<', 7, .one_way = true}, {'-', 8, .one_way = true}, {'>', 9, .one_way = true},
    {',', .tile = 10},         {'\'', .tile = 11},        {0},
};

dio_tilemap *ground_new(dio_scene *scene, const char *tiles, const char *const *rows)
{
    const dio_tilemap_desc desc = {
        .file = tiles,
        .tile_width = TILE,
        .text = rows,
        .legend = legend,
        .blanks = "@*smfMRiL", /* where the hero and the actors start */
    };
    dio_tilemap *map = dio_tilemap_new(scene, &desc);
    return map && dio_layer_add(dio_layer_find(scene, "ground"), map) == DIO_OK ? map : NULL;
}
