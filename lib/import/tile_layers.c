/* Tile layers, each of which becomes a tile map. */
#include "base/memory.h"
#include "import/decimal.h"
#include "import/loader.h"
#include "import/tile_data.h"

#include <inttypes.h>
#include <string.h>

/* Tiled finds the bounds of an infinite map in blocks of this many tiles a side. */
enum { BLOCK = 16, MOST_CELLS = 64000000 };

static bool is_marked(const char *word, const char *name, const char *type,
                      const dio_property *properties)
{
    return strcmp(name, word) == 0 || strcmp(type, word) == 0 ||
           dio_property_number(properties, word, 0) != 0;
}

uint8_t dio_mark_read(dio_loader *loader, const char *name, const char *type,
                      const dio_property *properties, uint8_t otherwise)
{
    const bool one_way = is_marked(loader->desc.one_way, name, type, properties);
    const bool solid = is_marked(loader->desc.solid, name, type, properties);
    loader->any_solid = loader->any_solid || solid;
    if (one_way || solid)
        return one_way ? DIO_SOLIDITY_ONE_WAY : DIO_SOLIDITY_SOLID;
    return dio_property_find(properties, loader->desc.solid) ? DIO_SOLIDITY_NONE : otherwise;
}

static dio_area join(dio_area a, dio_area b)
{
    if (dio_area_empty(a) || dio_area_empty(b))
        return dio_area_empty(a) ? b : a;
    return (dio_area){dio_min(a.left, b.left), dio_min(a.top, b.top), dio_max(a.right, b.right),
                      dio_max(a.bottom, b.bottom)};
}

static int64_t cells_in(dio_area area)
{
    return (int64_t)(area.right - area.left) * (area.bottom - area.top);
}

/* Of the map, a layer or a chunk. What it does not give is as the map's. */
static dio_area read_area(dio_loader *loader, const dio_element *element)
{
    dio_import *import = &loader->import;
    const dio_range place = {-DIO_LONGEST_MAP_SIDE, DIO_LONGEST_MAP_SIDE}, size = {0, INT32_MAX};
    const dio_element *sized = dio_element_attribute(element, "width") ? element : loader->root;
    const int32_t x = (int32_t)dio_element_integer(import, element, "x", place, 0);
    const int32_t y = (int32_t)dio_element_integer(import, element, "y", place, 0);
    const int32_t width = dio_element_required(import, sized, "width", size);
    const int32_t height = dio_element_required(import, sized, "height", size);
    if (width <= DIO_LONGEST_MAP_SIDE && height <= DIO_LONGEST_MAP_SIDE)
        return (dio_area){x, y, x + width, y + height};
    DIO_TOO_LARGE(import, element, "a map may reach %d pixels from its origin",
                  DIO_LONGEST_MAP_SIDE);
    return (dio_area){0};
}

/* A layer's tiles are in chunks, or else in its data, which in an infinite map may be blank. */
static const dio_element *first_piece(const dio_loader *loader, const dio_element *layer)
{
    const dio_element *data = dio_element_child(layer, "data");
    const dio_element *chunk = dio_element_child(data, "chunk");
    return chunk || !data || (loader->infinite && !*dio_skip_blanks(data->text)) ? chunk : data;
}

static const dio_element *next_piece(const dio_element *piece)
{
    return dio_element_is(piece, "chunk") ? dio_element_next(piece) : NULL;
}

static dio_area area_of_piece(dio_loader *loader, const dio_element *piece)
{
    return read_area(loader, dio_element_is(piece, "chunk") ? piece : piece->parent);
}

static void check_size(dio_loader *loader, const dio_element *where, int64_t cells)
{
    const dio_area grid = loader->grid;
    if (cells > MOST_CELLS)
        DIO_TOO_LARGE(&loader->import, where,
                      "a map may have 64 million tiles in all its layers, counting empty ones");
    if (dio_max(-grid.left, grid.right) > DIO_LONGEST_MAP_SIDE / (int32_t)loader->cell.x ||
        dio_max(-grid.top, grid.bottom) > DIO_LONGEST_MAP_SIDE / (int32_t)loader->cell.y)
        DIO_TOO_LARGE(&loader->import, where, "a map may reach %d pixels from its origin",
                      DIO_LONGEST_MAP_SIDE);
}

/* Widens the grid to hold every piece. Returns the number of tile layers. */
static int64_t measure(dio_loader *loader, const dio_element *group, int64_t *stored)
{
    int64_t layers = 0;
    for (const dio_element *child = group->first_child; child; child = child->next) {
        if (dio_element_is(child, "group"))
            layers += measure(loader, child, stored);
        if (!dio_element_is(child, "layer"))
            continue;
        layers++;
        for (const dio_element *piece = first_piece(loader, child);
             piece && dio_import_ok(&loader->import); piece = next_piece(piece)) {
            const dio_area area = area_of_piece(loader, piece);
            loader->grid = join(loader->grid, area);
            *stored += cells_in(area);
            check_size(loader, piece, *stored);
        }
    }
    return layers;
}

void dio_tile_layers_measure(dio_loader *loader)
{
    if (!loader->infinite)
        loader->grid = loader->used = read_area(loader, loader->root);
    int64_t stored = 0;
    const int64_t layers = measure(loader, loader->root, &stored);
    if (dio_area_empty(loader->grid))
        loader->grid = (dio_area){0, 0, 1, 1};
    const int64_t cells = cells_in(loader->grid);
    check_size(loader, loader->root, layers == 0 ? 0 : cells > MOST_CELLS ? cells : layers * cells);
}

static void note_used(dio_loader *loader, int32_t x, int32_t y)
{
    const int32_t left = (int32_t)dio_floor_divide(x, BLOCK) * BLOCK;
    const int32_t top = (int32_t)dio_floor_divide(y, BLOCK) * BLOCK;
    loader->used = join(loader->used, (dio_area){left, top, left + BLOCK, top + BLOCK});
}

static void put_tile(dio_loader *loader, const dio_element *piece, const dio_read_layer *layer,
                     int32_t x, int32_t y, uint32_t gid)
{
    const dio_placed_tile found = dio_tilesets_find(loader, piece, loader->sets, gid);
    if (found.tile == 0) {
        DIO_DAMAGED(&loader->import, piece,
                    "layer \"%s\", column %" PRId32 ", row %" PRId32
                    ": no tile set has a tile with the global ID %" PRIu32,
                    layer->layer.name, x, y, gid & DIO_LARGEST_GID);
        return;
    }
    if (loader->infinite)
        note_used(loader, x, y);
    layer->tiles->tileset = loader->tiled.tileset;
    dio_import_note(&loader->import,
                    dio_tilemap_put(layer->tiles, "dio_tiled_load", x - loader->grid.left,
                                    y - loader->grid.top, found.tile, found.flip));
}

/* Called once some data is known to be sound, so that a false size takes no memory. */
static bool make_grid(dio_loader *loader, dio_tilemap *map)
{
    if (!map->grid.tiles && dio_import_ok(&loader->import))
        map->grid.tiles =
            dio_memory_new(map->app, (size_t)cells_in(loader->grid), sizeof *map->grid.tiles);
    return dio_import_note(&loader->import, map->grid.tiles ? DIO_OK : DIO_ERR_MEMORY);
}

static void read_piece(dio_loader *loader, const dio_element *data, const dio_element *piece,
                       const dio_read_layer *layer)
{
    dio_import *import = &loader->import;
    const dio_area area = area_of_piece(loader, piece);
    uint32_t *gids = dio_tile_data_read(import, data, piece, (size_t)cells_in(area));
    if (gids && !dio_area_empty(area) && make_grid(loader, layer->tiles)) {
        const uint32_t *gid = gids;
        for (int32_t y = area.top; y < area.bottom; y++)
            for (int32_t x = area.left; x < area.right && dio_import_ok(import); x++, gid++)
                if (*gid & DIO_LARGEST_GID)
                    put_tile(loader, piece, layer, x, y, *gid);
    }
    dio_memory_free(import->app, gids);
}

void dio_tile_layer_read(dio_loader *loader, const dio_element *element, dio_read_layer *layer)
{
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    dio_import *import = &loader->import;
    const size_t order = dio_element_choice(import, loader->root, "renderorder", orders);
    const dio_area grid = loader->grid;
    const dio_vec2 cell = loader->cell;
    layer->tiles = dio_import_new(import, &import->scratch, sizeof *layer->tiles);
    if (!layer->tiles)
        return;
    *layer->tiles = (dio_tilemap){
        .app = import->app,
        .grid = {.origin = {layer->origin.x + (float)grid.left * cell.x,
                            layer->origin.y + (float)grid.top * cell.y},
                 .tile_size = {cell.x, cell.y},
                 .count = {grid.right - grid.left, grid.bottom - grid.top},
                 .layers = loader->desc.layers},
        .borrows_tileset = true,
        .tint = layer->tint,
        .opacity = layer->opacity,
        .rows_upward = order & 1,
        .columns_leftward = order & 2,
    };
    const dio_element *data = dio_element_child(element, "data");
    for (const dio_element *piece = first_piece(loader, element); piece && dio_import_ok(import);
         piece = next_piece(piece))
        read_piece(loader, data, piece, layer);
    make_grid(loader, layer->tiles);
}
