/* Aseprite: the chunks for layers, cels, tile sets, tags and slices. */
#include "asset/inflate.h"
#include "base/memory.h"
#include "graphics/area.h"
#include "texture/aseprite.h"

#include <string.h>

enum {
    MOST_LAYERS = 4096, /* and as many tile sets and tags */
    MOST_LEVELS = 64,
    MOST_CELS = 2000000,
    MOST_TAGS_LENGTH = 4000000
};
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { RAW_CEL = 0, LINKED_CEL = 1, COMPRESSED_CEL = 2, TILE_CEL = 3 };
enum { TILES_LINKED = 1, TILES_INCLUDED = 2, TILE_ZERO_IS_EMPTY = 4 };
enum { TAG_REVERSED = 1, TAG_PING_PONG = 2 };
enum { SLICE_HAS_CENTER = 1, SLICE_HAS_PIVOT = 2 };

/* Finds the group of the layer that is about to be added. */
static dio_status nest(dio_ase *file, dio_ase_layer *layer)
{
    const int32_t index = (int32_t)file->layer_count;
    layer->end = index + 1;
    layer->parent = index - 1;
    while (layer->parent != DIO_ASE_NONE && file->layers[layer->parent].level >= layer->level)
        layer->parent = file->layers[layer->parent].parent;
    if (layer->level == 0)
        return DIO_OK;
    if (layer->parent == DIO_ASE_NONE || file->layers[layer->parent].kind != DIO_ASE_GROUP ||
        file->layers[layer->parent].level != layer->level - 1)
        return dio_ase_damaged(file, "a layer is within a group that is missing");
    layer->shown = layer->shown && file->layers[layer->parent].shown;
    for (int32_t i = layer->parent; i != DIO_ASE_NONE; i = file->layers[i].parent)
        file->layers[i].end = layer->end;
    return DIO_OK;
}

dio_status dio_ase_read_layer(dio_ase *file, dio_ase_bytes *chunk)
{
    const uint32_t flags = dio_ase_number(chunk, 2);
    const uint32_t kind = dio_ase_number(chunk, 2);
    dio_ase_layer layer = {.kind = (dio_ase_layer_kind)kind,
                           .shown = (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE,
                           .background = flags & LAYER_BACKGROUND};
    layer.level = (int32_t)dio_ase_number(chunk, 2);
    dio_ase_take(chunk, 4);
    layer.blend_mode = dio_ase_number(chunk, 2);
    layer.opacity = (uint8_t)dio_ase_number(chunk, 1);
    dio_ase_take(chunk, 3);
    layer.name = dio_ase_string(chunk);
    layer.tileset = kind == DIO_ASE_TILE_LAYER ? dio_ase_number(chunk, 4) : 0;
    if (!file->has_layer_opacity || layer.background)
        layer.opacity = 255;
    if (layer.background)
        layer.blend_mode = 0;
    if (kind > DIO_ASE_TILE_LAYER || file->cel_numbers)
        return dio_ase_damaged(file, "a layer is of an unknown kind, or comes after a cel");
    if (file->layer_count == MOST_LAYERS || layer.level > MOST_LEVELS)
        return dio_ase_too_large(file, "4096 layers, in groups 64 deep");
    if ((size_t)file->frame_count * (file->layer_count + 1) > MOST_CELS)
        return dio_ase_too_large(file, "2 million cels, counted as frames times layers");
    if (!DIO_RESERVE(file->reader->app, file->layers, file->layer_capacity, file->layer_count + 1))
        return DIO_ERR_MEMORY;
    const dio_status status = nest(file, &layer);
    if (status == DIO_OK)
        file->layers[file->layer_count++] = layer;
    return status;
}

/* Refuses a grid that its data cannot fill, before any memory is taken for it. */
static dio_status check_grid(const dio_ase *file, const dio_ase_grid *grid)
{
    if (grid->height > DIO_MOST_PIXELS || grid->width * grid->height > DIO_MOST_PIXELS)
        return dio_ase_too_large(file, "64 million pixels in a cel or a tile set");
    const uint64_t size = (uint64_t)(grid->width * grid->height) * grid->item_size;
    if (size > (uint64_t)grid->data.left * (grid->compressed ? DIO_MOST_INFLATION : 1))
        return dio_ase_damaged(file, "a cel or a tile set has too little data for its size");
    return DIO_OK;
}

static dio_status read_cel_grid(const dio_ase *file, dio_ase_bytes *chunk, uint32_t kind,
                                dio_ase_cel *cel)
{
    dio_ase_grid *grid = &cel->grid;
    grid->compressed = kind != RAW_CEL;
    grid->item_size = file->pixel_size;
    grid->width = dio_ase_number(chunk, 2);
    grid->height = dio_ase_number(chunk, 2);
    if (kind == TILE_CEL) {
        const uint32_t bits = dio_ase_number(chunk, 2);
        if (bits != 8 && bits != 16 && bits != 32)
            return dio_ase_damaged(file, "a cel's tiles are not of 8, 16 or 32 bits");
        grid->item_size = bits / 8;
        cel->masks.id = dio_ase_number(chunk, 4);
        cel->masks.flip_x = dio_ase_number(chunk, 4);
        cel->masks.flip_y = dio_ase_number(chunk, 4);
        cel->masks.diagonal = dio_ase_number(chunk, 4);
        dio_ase_take(chunk, 10);
    }
    grid->data = *chunk;
    return check_grid(file, grid);
}

static dio_status read_cel_link(const dio_ase *file, dio_ase_bytes *chunk, size_t layer,
                                dio_ase_cel *cel)
{
    const size_t frame = dio_ase_number(chunk, 2);
    const uint32_t number =
        frame < (size_t)file->frame ? file->cel_numbers[frame * file->layer_count + layer] : 0;
    if (number == 0)
        return dio_ase_damaged(file, "a cel is linked to one that no earlier frame has");
    cel->grid = file->cels[number - 1].grid;
    cel->masks = file->cels[number - 1].masks;
    return DIO_OK;
}

static dio_status reserve_cel(dio_ase *file)
{
    const size_t places = (size_t)file->frame_count * file->layer_count;
    if (!file->cel_numbers)
        file->cel_numbers = dio_memory_new(file->reader->app, places, sizeof *file->cel_numbers);
    return file->cel_numbers && DIO_RESERVE(file->reader->app, file->cels, file->cel_capacity,
                                            file->cel_count + 1)
               ? DIO_OK
               : DIO_ERR_MEMORY;
}

dio_status dio_ase_read_cel(dio_ase *file, dio_ase_bytes *chunk)
{
    dio_ase_cel cel = {0};
    const size_t layer = dio_ase_number(chunk, 2);
    cel.x = dio_ase_signed(chunk, 2);
    cel.y = dio_ase_signed(chunk, 2);
    cel.opacity = (uint8_t)dio_ase_number(chunk, 1);
    const uint32_t kind = dio_ase_number(chunk, 2);
    cel.z_index = dio_ase_signed(chunk, 2);
    dio_ase_take(chunk, 5);
    if (layer >= file->layer_count || file->layers[layer].kind == DIO_ASE_GROUP)
        return dio_ase_damaged(file, "a cel is in a layer that is missing");
    const bool tiled = file->layers[layer].kind == DIO_ASE_TILE_LAYER;
    if (kind > TILE_CEL || (kind != LINKED_CEL && (kind == TILE_CEL) != tiled))
        return dio_ase_damaged(file, "a cel is of the wrong kind for its layer");
    dio_status status = reserve_cel(file);
    if (status == DIO_OK)
        status = kind == LINKED_CEL ? read_cel_link(file, chunk, layer, &cel)
                                    : read_cel_grid(file, chunk, kind, &cel);
    if (status != DIO_OK)
        return status;
    uint32_t *number = &file->cel_numbers[(size_t)file->frame * file->layer_count + layer];
    if (*number != 0)
        return dio_ase_damaged(file, "a layer has two cels");
    file->cels[file->cel_count++] = cel;
    *number = (uint32_t)file->cel_count;
    return DIO_OK;
}

dio_status dio_ase_read_tileset(dio_ase *file, dio_ase_bytes *chunk)
{
    dio_ase_tileset tileset = {.id = dio_ase_number(chunk, 4)};
    const uint32_t flags = dio_ase_number(chunk, 4);
    tileset.external = (flags & (TILES_LINKED | TILES_INCLUDED)) == TILES_LINKED;
    tileset.zero_is_empty = flags & TILE_ZERO_IS_EMPTY;
    const uint32_t count = dio_ase_number(chunk, 4);
    tileset.tile_width = (int32_t)dio_ase_number(chunk, 2);
    tileset.tile_height = (int32_t)dio_ase_number(chunk, 2);
    dio_ase_take(chunk, 16);
    dio_ase_string(chunk);
    dio_ase_take(chunk, flags & TILES_LINKED ? 8 : 0);
    if (tileset.tile_width == 0 || tileset.tile_height == 0)
        return dio_ase_damaged(file, "a tile set's tiles have no width or height");
    if (flags & TILES_INCLUDED) {
        const size_t size = dio_ase_number(chunk, 4);
        tileset.count = count;
        tileset.grid = (dio_ase_grid){dio_ase_take(chunk, size), true, tileset.tile_width,
                                      (int64_t)tileset.tile_height * count, file->pixel_size};
    }
    if (file->tileset_count == MOST_LAYERS)
        return dio_ase_too_large(file, "4096 tile sets");
    if (!DIO_RESERVE(file->reader->app, file->tilesets, file->tileset_capacity,
                     file->tileset_count + 1))
        return DIO_ERR_MEMORY;
    file->tilesets[file->tileset_count++] = tileset;
    return check_grid(file, &tileset.grid);
}

static dio_status read_tag(dio_ase *file, dio_ase_bytes *chunk)
{
    dio_timeline *timeline = &file->reader->timeline;
    dio_timeline_tag tag = {.first = (int32_t)dio_ase_number(chunk, 2)};
    const int32_t last = (int32_t)dio_ase_number(chunk, 2);
    const uint32_t direction = dio_ase_number(chunk, 1);
    tag.passes = (int32_t)dio_ase_number(chunk, 2);
    dio_ase_take(chunk, 10);
    const dio_ase_bytes name = dio_ase_string(chunk);
    tag.count = dio_min(last, file->frame_count - 1) - tag.first + 1;
    tag.reversed = direction & TAG_REVERSED;
    tag.ping_pong = direction & TAG_PING_PONG;
    /* Aseprite keeps a tag whose frames are gone, and shows nothing for it. */
    if (tag.count < 1)
        return DIO_OK;
    file->tags_length += dio_timeline_tag_length(&tag);
    if (timeline->tag_count == MOST_LAYERS || file->tags_length > MOST_TAGS_LENGTH)
        return dio_ase_too_large(file, "4096 tags, which with their repeats show 4 million frames");
    if (!DIO_RESERVE(file->reader->app, timeline->tags, timeline->tag_capacity,
                     timeline->tag_count + 1))
        return DIO_ERR_MEMORY;
    tag.name = dio_memory_new(file->reader->app, name.left + 1, 1);
    if (!tag.name)
        return DIO_ERR_MEMORY;
    memcpy(tag.name, name.at, name.left);
    timeline->tags[timeline->tag_count++] = tag;
    return DIO_OK;
}

dio_status dio_ase_read_tags(dio_ase *file, dio_ase_bytes *chunk)
{
    uint32_t count = dio_ase_number(chunk, 2);
    dio_ase_take(chunk, 8);
    dio_status status = DIO_OK;
    for (; count > 0 && status == DIO_OK && !chunk->overrun; count--)
        status = read_tag(file, chunk);
    return status;
}

/* Adds two numbers of the file, either of which may be as large as 32 bits allow. */
static float read_pivot_axis(dio_ase_bytes *corner, dio_ase_bytes *pivot)
{
    const float start = (float)dio_ase_signed(corner, 4);
    return start + (float)dio_ase_signed(pivot, 4);
}

/* The first slice that has a pivot gives every frame its own. A key lasts until the next. */
dio_status dio_ase_read_slice(dio_ase *file, dio_ase_bytes *chunk)
{
    dio_timeline *timeline = &file->reader->timeline;
    uint32_t count = dio_ase_number(chunk, 4);
    const uint32_t flags = dio_ase_number(chunk, 4);
    dio_ase_take(chunk, 4);
    dio_ase_string(chunk);
    if (!(flags & SLICE_HAS_PIVOT) || timeline->has_pivots)
        return DIO_OK;
    dio_vec2 pivot = {0, 0};
    uint32_t frame = 0;
    for (; count > 0 && !chunk->overrun; count--) {
        const uint32_t from = dio_ase_number(chunk, 4);
        dio_ase_bytes corner = dio_ase_take(chunk, 8);
        const bool hidden = dio_ase_number(chunk, 4) == 0;
        dio_ase_take(chunk, flags & SLICE_HAS_CENTER ? 20 : 4);
        dio_ase_bytes offset = dio_ase_take(chunk, 8);
        if (hidden)
            continue;
        for (; timeline->has_pivots && frame < from && frame < (uint32_t)file->frame_count; frame++)
            timeline->frames[frame].pivot = pivot;
        pivot.x = read_pivot_axis(&corner, &offset);
        pivot.y = read_pivot_axis(&corner, &offset);
        timeline->has_pivots = true;
    }
    for (; timeline->has_pivots && frame < (uint32_t)file->frame_count; frame++)
        timeline->frames[frame].pivot = pivot;
    return DIO_OK;
}
