/* Aseprite: the header, the frames and their chunks, and palettes. */
#include "texture/aseprite.h"

#include "base/memory.h"
#include "graphics/area.h"

#include <inttypes.h>

enum { HEADER_SIZE = 128, FRAME_MARK = 0xf1fa, USUAL_MILLISECONDS = 100 };
enum { HAS_LAYER_OPACITY = 1, COMPOSES_GROUPS = 2 };

typedef enum chunk_kind {
    OLD_PALETTE = 0x0004,
    OLD_PALETTE_OF_6_BITS = 0x0011,
    LAYER = 0x2004,
    CEL = 0x2005,
    TAGS = 0x2018,
    PALETTE = 0x2019,
    SLICE = 0x2022,
    TILESET = 0x2023
} chunk_kind;

dio_status dio_ase_damaged(const dio_ase *file, const char *fault)
{
    return DIO_ERROR(file->reader->app, DIO_ERR_FORMAT,
                     "%s: a damaged Aseprite document: frame %" PRId32 ": %s", file->reader->name,
                     file->frame + 1, fault);
}

dio_status dio_ase_too_large(const dio_ase *file, const char *limit)
{
    return DIO_ERROR(file->reader->app, DIO_ERR_LIMIT,
                     "%s: too large: an Aseprite document may have at most %s", file->reader->name,
                     limit);
}

/* The colours of the frame being read, which start as those of the frame before. */
static dio_color *change_palette(dio_ase *file)
{
    const size_t count = file->palette_count;
    if (count == 0 || file->palettes[count - 1].frame != file->frame) {
        if (!DIO_RESERVE(file->reader->app, file->palettes, file->palette_capacity, count + 1))
            return NULL;
        file->palettes[count] = count > 0 ? file->palettes[count - 1] : (dio_ase_palette){0};
        file->palettes[file->palette_count++].frame = file->frame;
    }
    return file->palettes[file->palette_count - 1].colors;
}

static dio_status read_palette(dio_ase *file, dio_ase_bytes *chunk)
{
    dio_color *colors = change_palette(file);
    if (!colors)
        return DIO_ERR_MEMORY;
    file->has_new_palette = true;
    dio_ase_take(chunk, 4);
    const uint32_t first = dio_ase_number(chunk, 4);
    const uint32_t last = dio_ase_number(chunk, 4);
    dio_ase_take(chunk, 8);
    for (uint32_t i = first; i <= last && i < DIO_ASE_COLORS; i++) {
        const bool named = dio_ase_number(chunk, 2) & 1;
        const dio_ase_bytes color = dio_ase_take(chunk, 4);
        if (!color.overrun)
            colors[i] = dio_rgba(color.at[0], color.at[1], color.at[2], color.at[3]);
        if (named)
            dio_ase_string(chunk);
    }
    return DIO_OK;
}

static uint8_t read_old_channel(dio_ase_bytes *chunk, bool six_bits)
{
    const uint32_t value = dio_ase_number(chunk, 1);
    return (uint8_t)(six_bits ? value << 2 | value >> 4 : value);
}

static dio_status read_old_palette(dio_ase *file, dio_ase_bytes *chunk, bool six_bits)
{
    dio_color *colors = change_palette(file);
    if (!colors)
        return DIO_ERR_MEMORY;
    uint32_t start = 0;
    for (uint32_t packets = dio_ase_number(chunk, 2); packets > 0 && !chunk->overrun; packets--) {
        start += dio_ase_number(chunk, 1);
        const uint32_t count = dio_ase_number(chunk, 1);
        for (uint32_t i = start; i < start + (count ? count : DIO_ASE_COLORS); i++) {
            dio_color color = {.a = 255};
            color.r = read_old_channel(chunk, six_bits);
            color.g = read_old_channel(chunk, six_bits);
            color.b = read_old_channel(chunk, six_bits);
            if (i < DIO_ASE_COLORS)
                colors[i] = color;
        }
    }
    return DIO_OK;
}

static dio_status read_chunk(dio_ase *file, chunk_kind kind, dio_ase_bytes *chunk)
{
    const bool indexed = file->pixel_size == 1;
    switch (kind) {
    case OLD_PALETTE:
    case OLD_PALETTE_OF_6_BITS:
        return indexed && !file->has_new_palette
                   ? read_old_palette(file, chunk, kind == OLD_PALETTE_OF_6_BITS)
                   : DIO_OK;
    case PALETTE:
        return indexed ? read_palette(file, chunk) : DIO_OK;
    case LAYER:
        return dio_ase_read_layer(file, chunk);
    case CEL:
        return dio_ase_read_cel(file, chunk);
    case TAGS:
        return dio_ase_read_tags(file, chunk);
    case SLICE:
        return dio_ase_read_slice(file, chunk);
    case TILESET:
        return dio_ase_read_tileset(file, chunk);
    }
    return DIO_OK;
}

/* The bytes of a frame or chunk after their size, which counts itself. */
static dio_ase_bytes take_sized(dio_ase_bytes *bytes)
{
    const size_t size = dio_ase_number(bytes, 4);
    return dio_ase_take(bytes, size < 4 ? SIZE_MAX : size - 4);
}

static dio_status read_frame(dio_ase *file, dio_ase_bytes *rest)
{
    dio_ase_bytes frame = take_sized(rest);
    if (frame.overrun)
        return DIO_ERROR(file->reader->app, DIO_ERR_FORMAT,
                         "%s: a truncated Aseprite document: it ends in frame %" PRId32
                         " of %" PRId32,
                         file->reader->name, file->frame + 1, file->frame_count);
    const uint32_t mark = dio_ase_number(&frame, 2);
    const uint32_t old_count = dio_ase_number(&frame, 2);
    const uint32_t milliseconds = dio_ase_number(&frame, 2);
    dio_ase_take(&frame, 2);
    const uint32_t new_count = dio_ase_number(&frame, 4);
    if (mark != FRAME_MARK || frame.overrun)
        return dio_ase_damaged(file, "its header is invalid");
    if (milliseconds > 0)
        file->reader->timeline.frames[file->frame].seconds = (float)milliseconds / 1000;
    file->has_new_palette = false;
    for (uint32_t count = new_count ? new_count : old_count; count > 0; count--) {
        dio_ase_bytes chunk = take_sized(&frame);
        if (chunk.overrun)
            return dio_ase_damaged(file, "a chunk does not fit in it");
        const chunk_kind kind = (chunk_kind)dio_ase_number(&chunk, 2);
        const dio_status status = read_chunk(file, kind, &chunk);
        if (status != DIO_OK)
            return status;
        if (chunk.overrun)
            return dio_ase_damaged(file, "a chunk is too short for what it holds");
    }
    return DIO_OK;
}

/* Frames go side by side, and on further rows only if an image cannot be so wide. */
static dio_status measure_sheet(const dio_ase *file)
{
    dio_image_reader *reader = file->reader;
    const int32_t across = dio_min(file->frame_count, dio_max(DIO_MOST_SIDE / file->width, 1));
    const int64_t height = (int64_t)((file->frame_count + across - 1) / across) * file->height;
    const dio_status status =
        dio_image_check_size(reader->app, reader->name, (int64_t)across * file->width, height);
    if (status == DIO_OK)
        reader->image = (dio_image){.width = across * file->width, .height = (int32_t)height};
    return status;
}

static dio_status start_timeline(const dio_ase *file, uint32_t milliseconds)
{
    dio_timeline *timeline = &file->reader->timeline;
    timeline->frames =
        dio_memory_new(file->reader->app, (size_t)file->frame_count, sizeof *timeline->frames);
    if (!timeline->frames)
        return DIO_ERR_MEMORY;
    timeline->frame_count = file->frame_count;
    const int32_t across = file->reader->image.width / file->width;
    for (int32_t i = 0; i < file->frame_count; i++) {
        const int32_t x = i % across * file->width, y = i / across * file->height;
        timeline->frames[i] = (dio_timeline_frame){
            .source = dio_xywh((float)x, (float)y, (float)file->width, (float)file->height),
            .seconds = (float)(milliseconds ? milliseconds : USUAL_MILLISECONDS) / 1000};
    }
    return DIO_OK;
}

static dio_status read_header(dio_ase *file, dio_ase_bytes *rest)
{
    const dio_image_reader *reader = file->reader;
    const dio_ase_bytes header = dio_ase_take(rest, HEADER_SIZE);
    if (header.overrun)
        return dio_image_reader_truncated(reader, "in its header");
    const uint32_t depth = dio_little_endian(header.at + 12, 2);
    file->frame_count = (int32_t)dio_little_endian(header.at + 6, 2);
    file->width = (int32_t)dio_little_endian(header.at + 8, 2);
    file->height = (int32_t)dio_little_endian(header.at + 10, 2);
    file->pixel_size = depth / 8;
    file->has_layer_opacity = header.at[14] & HAS_LAYER_OPACITY;
    file->composes_groups = header.at[14] & COMPOSES_GROUPS;
    file->transparent_index = header.at[28];
    if (depth != 8 && depth != 16 && depth != 32)
        return dio_image_reader_damaged(reader, "its header gives an unknown colour depth");
    if (file->frame_count == 0 || file->width == 0 || file->height == 0)
        return dio_image_reader_damaged(reader, "its header gives no frames, width or height");
    const dio_status status = measure_sheet(file);
    if (status != DIO_OK || reader->head_only)
        return status;
    return start_timeline(file, dio_little_endian(header.at + 18, 2));
}

static void release(const dio_ase *file)
{
    dio_app *app = file->reader->app;
    for (size_t i = 0; i < file->tileset_count; i++)
        dio_memory_free(app, file->tilesets[i].pixels);
    dio_memory_free(app, file->tilesets);
    dio_memory_free(app, file->palettes);
    dio_memory_free(app, file->cel_numbers);
    dio_memory_free(app, file->cels);
    dio_memory_free(app, file->layers);
}

dio_status dio_aseprite_read(dio_image_reader *reader)
{
    dio_ase file = {.reader = reader};
    dio_ase_bytes rest = {.at = reader->bytes, .left = reader->size};
    dio_status status = read_header(&file, &rest);
    if (status != DIO_OK || reader->head_only)
        return status;
    for (; file.frame < file.frame_count && status == DIO_OK; file.frame++)
        status = read_frame(&file, &rest);
    if (status == DIO_OK)
        status = dio_ase_draw(&file);
    release(&file);
    if (status != DIO_OK)
        dio_timeline_release(reader->app, &reader->timeline);
    return status;
}
