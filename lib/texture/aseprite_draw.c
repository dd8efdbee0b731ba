/* Aseprite: drawing each frame from its cels. */
#include "asset/inflate.h"
#include "base/memory.h"
#include "base/sort.h"
#include "graphics/area.h"
#include "graphics/pixel.h"
#include "texture/aseprite.h"
#include "texture/blend.h"

#include <stdio.h>
#include <string.h>

/* A few bytes can link a vast cel into every frame, so the work is limited too. */
#define MOST_PIXELS_DRAWN INT64_C(1000000000)

/* Room for one frame. */
typedef struct canvas {
    dio_color *pixels;
    ptrdiff_t stride;
} canvas;

/* How the pixels of one cel reach a canvas. */
typedef struct brush {
    const dio_ase *file;
    canvas target;
    const dio_color *palette;
    int32_t transparent_index; /* or DIO_ASE_NONE */
    dio_blend_mode mode;
    uint8_t opacity;
} brush;

/* A cel's pixels, or those of one of its tiles. */
typedef struct patch {
    const uint8_t *pixels;
    int64_t x, y, width, height;
    bool flip_x, flip_y, diagonal;
} patch;

static dio_status refuse_layer(const dio_ase *file, const dio_ase_layer *layer, const char *fault)
{
    return DIO_ERROR(file->reader->app, DIO_ERR_FORMAT, "%s: layer \"%.*s\" %s", file->reader->name,
                     (int)layer->name.left, (const char *)layer->name.at, fault);
}

static dio_ase_tileset *tileset_of(const dio_ase *file, const dio_ase_layer *layer)
{
    for (size_t i = 0; i < file->tileset_count; i++)
        if (file->tilesets[i].id == layer->tileset)
            return &file->tilesets[i];
    return NULL;
}

static bool is_drawn(const dio_ase *file, size_t index)
{
    const dio_ase_layer *layer = &file->layers[index];
    return layer->shown && (layer->kind == DIO_ASE_GROUP ? file->composes_groups
                                                         : dio_ase_cel_of(file, index) != NULL);
}

/* Refuses a layer that cannot be drawn, and adds the pixels that drawing it takes to *work. */
static dio_status check_layer(dio_ase *file, size_t index, int64_t *work)
{
    const dio_ase_layer *layer = &file->layers[index];
    const dio_ase_tileset *tileset =
        layer->kind == DIO_ASE_TILE_LAYER ? tileset_of(file, layer) : NULL;
    const int64_t area = (int64_t)file->width * file->height;
    int64_t items = 0;
    bool drawn = false;
    for (file->frame = 0; file->frame < file->frame_count; file->frame++) {
        if (!is_drawn(file, index))
            continue;
        const dio_ase_cel *cel = dio_ase_cel_of(file, index);
        items += (cel ? cel->grid.width * cel->grid.height : 0) + (!cel || tileset ? area : 0);
        drawn = true;
    }
    *work += items;
    const char *mode = dio_blend_unsupported(layer->blend_mode);
    if (drawn && mode) {
        char fault[160];
        (void)snprintf(fault, sizeof fault,
                       "has the blend mode %s; normal, multiply, screen, overlay, darken, lighten "
                       "and addition are supported",
                       mode);
        return refuse_layer(file, layer, fault);
    }
    if (drawn && layer->kind == DIO_ASE_TILE_LAYER && (!tileset || tileset->external))
        return refuse_layer(file, layer, "has a tile set that is not within the file");
    return DIO_OK;
}

static dio_status check_layers(dio_ase *file)
{
    int64_t work = 0, held = 0;
    for (size_t i = 0; i < file->layer_count; i++) {
        const dio_status status = check_layer(file, i, &work);
        if (status != DIO_OK)
            return status;
        const int64_t groups = (int64_t)file->layers[i].level * file->width * file->height;
        if (file->composes_groups && groups > held)
            held = groups;
    }
    for (size_t i = 0; i < file->tileset_count; i++)
        held += file->tilesets[i].grid.width * file->tilesets[i].grid.height;
    if (held > DIO_MOST_PIXELS)
        return dio_ase_too_large(file, "64 million pixels in its tile sets and nested groups");
    if (work > MOST_PIXELS_DRAWN)
        return dio_ase_too_large(file, "1000 million pixels in the visible cels of all its frames");
    return DIO_OK;
}

/* Gives the items of a grid, in memory for the caller to free. */
static dio_status unpack(const dio_ase *file, const dio_ase_grid *grid, uint8_t **items)
{
    dio_app *app = file->reader->app;
    const size_t size = (size_t)(grid->width * grid->height) * grid->item_size;
    *items = dio_memory_resize(app, NULL, size, 1);
    if (!*items)
        return DIO_ERR_MEMORY;
    if (size == 0)
        return DIO_OK;
    if (!grid->compressed) {
        memcpy(*items, grid->data.at, size);
        return DIO_OK;
    }
    const dio_inflation result = dio_inflate(app, grid->data.at, grid->data.left, *items, size);
    if (result == DIO_INFLATED_NO_MEMORY)
        return DIO_ERR_MEMORY;
    return result == DIO_INFLATED
               ? DIO_OK
               : dio_ase_damaged(file, "the compressed data of a cel or a tile set is invalid");
}

static dio_color color_of(const brush *with, const uint8_t *pixel)
{
    if (with->file->pixel_size == 4)
        return dio_rgba(pixel[0], pixel[1], pixel[2], pixel[3]);
    if (with->file->pixel_size == 2)
        return dio_rgba(pixel[0], pixel[0], pixel[0], pixel[1]);
    return with->palette && *pixel != with->transparent_index ? with->palette[*pixel]
                                                              : dio_rgba(0, 0, 0, 0);
}

static void draw_patch(const brush *with, const patch *part)
{
    const dio_ase *file = with->file;
    if (part->x >= file->width || part->y >= file->height)
        return;
    const int32_t left = (int32_t)part->x, top = (int32_t)part->y;
    const dio_area area = dio_area_intersect(
        (dio_area){left, top, left + (int32_t)part->width, top + (int32_t)part->height},
        (dio_area){0, 0, file->width, file->height});
    for (int32_t y = area.top; y < area.bottom && area.left < area.right; y++) {
        dio_color *row = with->target.pixels + y * with->target.stride;
        const int64_t down = part->flip_y ? part->height - 1 - (y - top) : y - top;
        for (int32_t x = area.left; x < area.right; x++) {
            const int64_t across = part->flip_x ? part->width - 1 - (x - left) : x - left;
            const int64_t u = part->diagonal ? down : across, v = part->diagonal ? across : down;
            if (u >= part->width || v >= part->height)
                continue;
            const uint8_t *pixel = part->pixels + (size_t)(v * part->width + u) * file->pixel_size;
            row[x] = dio_blend(row[x], color_of(with, pixel), with->mode, with->opacity);
        }
    }
}

static dio_status draw_tiles(const brush *with, const dio_ase_cel *cel, const uint8_t *items,
                             dio_ase_tileset *tileset)
{
    const dio_status status =
        tileset->pixels ? DIO_OK : unpack(with->file, &tileset->grid, &tileset->pixels);
    if (status != DIO_OK)
        return status;
    const int64_t width = tileset->tile_width, height = tileset->tile_height;
    for (int64_t i = 0; i < cel->grid.width * cel->grid.height; i++, items += cel->grid.item_size) {
        const uint32_t tile = dio_little_endian(items, cel->grid.item_size);
        const uint32_t id = tile & cel->masks.id;
        /* Aseprite too draws nothing for a tile that has been deleted from its set. */
        if (id >= tileset->count || (id == 0 && tileset->zero_is_empty))
            continue;
        const size_t start = (size_t)(id * width * height) * with->file->pixel_size;
        draw_patch(with, &(patch){.pixels = tileset->pixels + start,
                                  .x = cel->x + i % cel->grid.width * width,
                                  .y = cel->y + i / cel->grid.width * height,
                                  .width = width,
                                  .height = height,
                                  .flip_x = tile & cel->masks.flip_x,
                                  .flip_y = tile & cel->masks.flip_y,
                                  .diagonal = tile & cel->masks.diagonal});
    }
    return DIO_OK;
}

static dio_status draw_cel(brush with, size_t index)
{
    const dio_ase *file = with.file;
    const dio_ase_layer *layer = &file->layers[index];
    const dio_ase_cel *cel = dio_ase_cel_of(file, index);
    with.transparent_index = layer->background ? DIO_ASE_NONE : file->transparent_index;
    with.mode = (dio_blend_mode)layer->blend_mode;
    with.opacity = dio_channel_scale(cel->opacity, layer->opacity);
    uint8_t *items = NULL;
    dio_status status = unpack(file, &cel->grid, &items);
    if (status == DIO_OK && layer->kind == DIO_ASE_TILE_LAYER)
        status = draw_tiles(&with, cel, items, tileset_of(file, layer));
    else if (status == DIO_OK)
        draw_patch(&with, &(patch){.pixels = items,
                                   .x = cel->x,
                                   .y = cel->y,
                                   .width = cel->grid.width,
                                   .height = cel->grid.height});
    dio_memory_free(file->reader->app, items);
    return status;
}

static dio_status draw_layers(brush with, size_t first, size_t end);

static dio_status draw_group(brush with, size_t index)
{
    const dio_ase *file = with.file;
    const dio_ase_layer *group = &file->layers[index];
    const canvas below = with.target;
    dio_color *pixels = dio_memory_new(file->reader->app,
                                       (size_t)file->width * (size_t)file->height, sizeof *pixels);
    if (!pixels)
        return DIO_ERR_MEMORY;
    with.target = (canvas){pixels, file->width};
    const dio_status status = draw_layers(with, index + 1, (size_t)group->end);
    for (int32_t y = 0; y < file->height; y++) {
        dio_color *row = below.pixels + y * below.stride;
        for (int32_t x = 0; x < file->width; x++)
            row[x] = dio_blend(row[x], pixels[y * file->width + x],
                               (dio_blend_mode)group->blend_mode, group->opacity);
    }
    dio_memory_free(file->reader->app, pixels);
    return status;
}

/* The background goes first. Then a cel's z-index moves it that many places, and breaks ties. */
static uint64_t order_of(const dio_ase *file, size_t index, int32_t place)
{
    const dio_ase_cel *cel = dio_ase_cel_of(file, index);
    const int32_t z = (cel ? cel->z_index : 0) - INT16_MIN;
    return (uint64_t)!file->layers[index].background << 56 | (uint64_t)(place + z) << 32 |
           (uint64_t)z << 16 | index;
}

static dio_status draw_layers(brush with, size_t first, size_t end)
{
    const dio_ase *file = with.file;
    uint64_t *keys = dio_memory_resize(file->reader->app, NULL, end - first, sizeof *keys);
    if (!keys)
        return DIO_ERR_MEMORY;
    size_t count = 0;
    for (size_t i = first, place = 0; i < end; place++) {
        if (is_drawn(file, i))
            keys[count++] = order_of(file, i, (int32_t)place);
        i = file->composes_groups ? (size_t)file->layers[i].end : i + 1;
    }
    dio_sort_keys(keys, count);
    dio_status status = DIO_OK;
    for (size_t i = 0; i < count && status == DIO_OK; i++) {
        const size_t index = keys[i] & UINT16_MAX;
        status = file->layers[index].kind == DIO_ASE_GROUP ? draw_group(with, index)
                                                           : draw_cel(with, index);
    }
    dio_memory_free(file->reader->app, keys);
    return status;
}

dio_status dio_ase_draw(dio_ase *file)
{
    dio_image *image = &file->reader->image;
    dio_status status = check_layers(file);
    if (status != DIO_OK)
        return status;
    dio_color *pixels = dio_memory_new(
        file->reader->app, (size_t)image->width * (size_t)image->height, sizeof *pixels);
    if (!pixels)
        return DIO_ERR_MEMORY;
    brush with = {.file = file};
    size_t palettes = 0;
    for (file->frame = 0; file->frame < file->frame_count && status == DIO_OK; file->frame++) {
        const dio_rect place = file->reader->timeline.frames[file->frame].source;
        with.target =
            (canvas){pixels + (ptrdiff_t)place.y * image->width + (ptrdiff_t)place.x, image->width};
        if (palettes < file->palette_count && file->palettes[palettes].frame == file->frame)
            with.palette = file->palettes[palettes++].colors;
        status = draw_layers(with, 0, file->layer_count);
    }
    if (status == DIO_OK)
        image->pixels = pixels;
    else
        dio_memory_free(file->reader->app, pixels);
    return status;
}
