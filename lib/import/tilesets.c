/* Tile sets, and the numbers that their tiles have in tile maps.
 *
 * A tile's number is its global ID if all of the map's fit in a dio_tile. Otherwise, as for a tile
 * that only a template reaches, it gets the next number when it is first used. */
#include "base/memory.h"
#include "import/loader.h"
#include "import/properties.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_SETS = 1024, MOST_TILES = 4000000 };

struct dio_tiled_set {
    const dio_element *element;
    const char *name;
    const dio_property *properties;
    uint8_t mark;
    dio_tile_look look; /* what its tiles share; no texture for a collection of images */
    dio_vec2 tile_size, alignment;
    int32_t margin, spacing, columns, count;
    dio_tile *numbers; /* by ID; 0 for a tile that has none yet */
    bool described;    /* its tile elements have been read */
};

static dio_vec2 read_alignment(dio_import *import, const dio_element *element)
{
    static const char *const names[] = {"unspecified", "topleft",     "top",   "topright",
                                        "left",        "center",      "right", "bottomleft",
                                        "bottom",      "bottomright", NULL};
    const size_t choice = dio_element_choice(import, element, "objectalignment", names);
    const size_t place = choice == 0 ? 6 : choice - 1, column = place % 3, row = place / 3;
    return dio_xy((float)column / 2, (float)row / 2);
}

static int32_t read_id(dio_import *import, const dio_element *element, const char *name)
{
    return dio_element_required(import, element, name, (dio_range){0, DIO_LARGEST_GID});
}

static void count_tiles(dio_import *import, dio_tiled_set *set)
{
    const dio_element *element = set->element;
    if (!set->look.texture.id) {
        for (const dio_element *tile = dio_element_child(element, "tile"); tile;
             tile = dio_element_next(tile))
            set->count = dio_max(set->count, read_id(import, tile, "id") + 1);
        return;
    }
    const dio_range gap = {0, DIO_LARGEST_TILE};
    const int32_t width = dio_element_required(import, element, "tilewidth", DIO_TILE_SIDE);
    const int32_t height = dio_element_required(import, element, "tileheight", DIO_TILE_SIDE);
    set->tile_size = dio_xy((float)width, (float)height);
    set->margin = (int32_t)dio_element_integer(import, element, "margin", gap, 0);
    set->spacing = (int32_t)dio_element_integer(import, element, "spacing", gap, 0);
    const dio_rect image = set->look.source;
    set->columns = dio_tileset_fit((int32_t)image.width, width, set->margin, set->spacing);
    set->count =
        set->columns * dio_tileset_fit((int32_t)image.height, height, set->margin, set->spacing);
}

static void *read_set(dio_loader *loader, const dio_element *element)
{
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    dio_import *import = &loader->import;
    dio_tiled_set *set = dio_import_new(import, &import->scratch, sizeof *set);
    if (!set)
        return NULL;
    set->element = element;
    set->name = dio_element_text(import, element, "name", "");
    set->properties = dio_properties_read(import, element);
    set->mark = dio_mark_read(loader, "", dio_element_text(import, element, "class", ""),
                              set->properties, DIO_UNMARKED);
    set->alignment = read_alignment(import, element);
    set->look = dio_image_read(loader, dio_element_child(element, "image"));
    set->look.offset =
        dio_element_point(import, dio_element_child(element, "tileoffset"), "x", "y", dio_xy(0, 0));
    set->look.fills_cell = dio_element_choice(import, element, "tilerendersize", sizes) == 1;
    set->look.keeps_aspect = dio_element_choice(import, element, "fillmode", fills) == 1;
    count_tiles(import, set);
    loader->tile_count += set->count;
    if (loader->tile_count > MOST_TILES)
        DIO_TOO_LARGE(import, element, "a map's tile sets may have 4 million tiles in all");
    set->numbers =
        dio_import_new(import, &import->scratch, (size_t)set->count * sizeof *set->numbers);
    return set->numbers ? set : NULL;
}

/* Makes the numbers below `count` exist, as those of no tile. */
static bool extend(dio_loader *loader, const dio_element *where, size_t count)
{
    dio_import *import = &loader->import;
    dio_tiled *tiled = &loader->tiled;
    if (count > UINT16_MAX + 1)
        DIO_TOO_LARGE(import, where, "a map may use 65535 different tiles");
    if (!dio_import_ok(import))
        return false;
    if (!DIO_RESERVE(import->app, tiled->tileset.looks, loader->look_capacity, count) ||
        !DIO_RESERVE(import->app, tiled->tiles, loader->tile_capacity, count) ||
        !DIO_RESERVE(import->app, loader->marks, loader->mark_capacity, count))
        return dio_import_note(import, DIO_ERR_MEMORY);
    for (size_t *made = &tiled->tileset.count; *made < count; ++*made) {
        tiled->tileset.looks[*made] = (dio_tile_look){0};
        tiled->tiles[*made] = (dio_tiled_tile){0};
        loader->marks[*made] = DIO_SOLIDITY_NONE;
    }
    return true;
}

static void give_number(dio_loader *loader, dio_tiled_set *set, int32_t id, dio_tile number)
{
    dio_tile_look *look = &loader->tiled.tileset.looks[number];
    set->numbers[id] = number;
    *look = set->look;
    if (!look->texture.id)
        return;
    look->source = dio_tileset_cut(id, set->columns, set->tile_size, set->margin, set->spacing);
    loader->tiled.tiles[number] = (dio_tiled_tile){set->name, set->properties, id, "", NULL};
    loader->marks[number] = set->mark;
}

/* 0 if the ID is beyond the set, or on failure. */
static dio_tile number_of(dio_loader *loader, const dio_element *where, dio_tiled_set *set,
                          int64_t id)
{
    if (id >= set->count)
        return 0;
    const size_t next = loader->tiled.tileset.count;
    if (set->numbers[id] == 0 && extend(loader, where, next + 1))
        give_number(loader, set, (int32_t)id, (dio_tile)next);
    return set->numbers[id];
}

static void read_own_image(dio_loader *loader, const dio_element *tile, dio_tile_look *look)
{
    dio_import *import = &loader->import;
    const dio_tile_look image = dio_image_read(loader, dio_element_child(tile, "image"));
    if (!image.texture.id)
        return;
    const dio_vec2 corner = dio_element_point(import, tile, "x", "y", dio_xy(0, 0));
    const int64_t width =
        dio_element_integer(import, tile, "width", DIO_TILE_SIDE, (int64_t)image.source.width);
    const int64_t height =
        dio_element_integer(import, tile, "height", DIO_TILE_SIDE, (int64_t)image.source.height);
    look->texture = image.texture;
    look->source = dio_xywh(corner.x, corner.y, (float)width, (float)height);
}

static void read_animation(dio_loader *loader, dio_tiled_set *set, const dio_element *tile,
                           dio_tile number)
{
    dio_import *import = &loader->import;
    const dio_element *frame = dio_element_child(dio_element_child(tile, "animation"), "frame");
    if (loader->tiled.tileset.looks[number].frames)
        return;
    size_t capacity = 0;
    /* As in Tiled, a frame with no duration stays. */
    for (int64_t end = 0; frame && end < INT64_MAX && dio_import_ok(import);
         frame = dio_element_next(frame)) {
        const int32_t id = read_id(import, frame, "tileid");
        const int64_t duration =
            dio_element_integer(import, frame, "duration", (dio_range){0, 1e8}, 0);
        const dio_tile shown = number_of(loader, frame, set, id);
        dio_tile_look *look = &loader->tiled.tileset.looks[number];
        end = duration > 0 ? end + duration * import->app->desc.frame_rate : INT64_MAX;
        if (shown == 0)
            DIO_DAMAGED(import, frame, "tile set \"%s\" has no tile %" PRId32 " to show", set->name,
                        id);
        else if (DIO_RESERVE(import->app, look->frames, capacity, look->frame_count + 1))
            look->frames[look->frame_count++] = (dio_tile_frame){shown, end};
        else
            dio_import_note(import, DIO_ERR_MEMORY);
    }
}

static void describe_tiles(dio_loader *loader, dio_tiled_set *set)
{
    dio_import *import = &loader->import;
    const dio_element *tile = set->described ? NULL : dio_element_child(set->element, "tile");
    set->described = true;
    for (; tile && dio_import_ok(import); tile = dio_element_next(tile)) {
        const int32_t id = read_id(import, tile, "id");
        /* Tiled keeps what is said of a tile that its image no longer has. */
        const dio_tile number = number_of(loader, tile, set, id);
        if (number == 0)
            continue;
        dio_tiled_tile *about = &loader->tiled.tiles[number];
        *about = (dio_tiled_tile){set->name, set->properties, id, "", NULL};
        about->type = dio_class_read(import, tile, "");
        about->properties = dio_properties_read(import, tile);
        loader->marks[number] =
            dio_mark_read(loader, "", about->type, about->properties, set->mark);
        if (!set->look.texture.id)
            read_own_image(loader, tile, &loader->tiled.tileset.looks[number]);
        read_animation(loader, set, tile, number);
    }
}

static void number_by_gid(dio_loader *loader, const dio_element *map, dio_gid_ranges sets)
{
    const dio_gid_range *last = sets.count > 0 ? &sets.ranges[sets.count - 1] : NULL;
    const size_t end = last ? last->first + (size_t)last->set->count : 1;
    if (!extend(loader, map, end <= UINT16_MAX + 1 ? end : 1) || end > UINT16_MAX + 1)
        return;
    for (size_t i = 0; i < sets.count; i++) {
        const dio_gid_range *range = &sets.ranges[i];
        const size_t room = (range == last ? end : range[1].first) - range->first;
        for (int32_t id = 0; id < range->set->count && (size_t)id < room; id++)
            if (range->set->numbers[id] == 0)
                give_number(loader, range->set, id, (dio_tile)(range->first + (uint32_t)id));
    }
}

static void add_range(dio_loader *loader, const dio_element *element, dio_gid_ranges *sets)
{
    dio_import *import = &loader->import;
    const uint32_t first = (uint32_t)dio_element_required(import, element, "firstgid",
                                                          (dio_range){1, DIO_LARGEST_GID});
    const char *path = dio_element_text(import, element, "source", "");
    dio_tiled_set *set = path[0] ? dio_source_read(loader, element, path, "tileset", read_set)
                                 : read_set(loader, element);
    if (!set)
        return;
    size_t place = sets->count++;
    for (; place > 0 && sets->ranges[place - 1].first > first; place--)
        sets->ranges[place] = sets->ranges[place - 1];
    sets->ranges[place] = (dio_gid_range){first, set};
}

dio_gid_ranges dio_tilesets_read(dio_loader *loader, const dio_element *owner)
{
    dio_import *import = &loader->import;
    const dio_element *first = dio_element_child(owner, "tileset");
    size_t count = 0;
    for (const dio_element *element = first; element; element = dio_element_next(element))
        if (++count > MOST_SETS)
            DIO_TOO_LARGE(import, element, "a map may have %d tile sets", MOST_SETS);
    dio_gid_ranges sets = {dio_import_new(import, &import->scratch, count * sizeof *sets.ranges),
                           0};
    for (const dio_element *element = first; element && sets.ranges && dio_import_ok(import);
         element = dio_element_next(element))
        add_range(loader, element, &sets);
    if (owner == loader->root)
        number_by_gid(loader, owner, sets);
    for (size_t i = 0; i < sets.count; i++)
        describe_tiles(loader, sets.ranges[i].set);
    return sets;
}

dio_placed_tile dio_tilesets_find(dio_loader *loader, const dio_element *where, dio_gid_ranges sets,
                                  uint32_t gid)
{
    const uint32_t flip = (gid >> 31 & 1) * DIO_TILE_FLIP_X | (gid >> 30 & 1) * DIO_TILE_FLIP_Y |
                          (gid >> 29 & 1) * DIO_TILE_FLIP_DIAGONAL;
    gid &= DIO_LARGEST_GID;
    size_t after = 0;
    for (size_t end = sets.count; after < end;) {
        const size_t middle = (after + end) / 2;
        if (sets.ranges[middle].first <= gid)
            after = middle + 1;
        else
            end = middle;
    }
    if (after == 0)
        return (dio_placed_tile){0};
    const dio_gid_range *range = &sets.ranges[after - 1];
    const dio_tile number = number_of(loader, where, range->set, gid - range->first);
    const dio_tile_look *look = &loader->tiled.tileset.looks[number];
    return (dio_placed_tile){look->texture.id ? number : 0, flip, range->set->alignment};
}
