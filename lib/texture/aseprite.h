/* An Aseprite document, between reading its chunks and drawing its frames. */
#ifndef DIO_TEXTURE_ASEPRITE_H
#define DIO_TEXTURE_ASEPRITE_H

#include "texture/reader.h"

enum { DIO_ASE_NONE = -1, DIO_ASE_COLORS = 256 };

/* Some of the file's bytes. Reading past their end gives zeros, and is remembered. */
typedef struct dio_ase_bytes {
    const uint8_t *at;
    size_t left;
    bool overrun;
} dio_ase_bytes;

typedef enum dio_ase_layer_kind {
    DIO_ASE_IMAGE_LAYER = 0,
    DIO_ASE_GROUP = 1,
    DIO_ASE_TILE_LAYER = 2
} dio_ase_layer_kind;

typedef struct dio_ase_layer {
    dio_ase_bytes name;
    dio_ase_layer_kind kind;
    int32_t parent; /* a layer's index, or DIO_ASE_NONE */
    int32_t level;  /* how many groups it is in */
    int32_t end;    /* the index after its last descendant */
    bool shown;     /* it is visible, in visible groups, and not only for reference */
    bool background;
    uint32_t blend_mode;
    uint8_t opacity;
    uint32_t tileset; /* an ID */
} dio_ase_layer;

/* A grid of pixels or of tile numbers, as the file stores it. */
typedef struct dio_ase_grid {
    dio_ase_bytes data;
    bool compressed;
    int64_t width, height;
    size_t item_size;
} dio_ase_grid;

typedef struct dio_ase_tile_masks {
    uint32_t id, flip_x, flip_y, diagonal;
} dio_ase_tile_masks;

typedef struct dio_ase_cel {
    int32_t x, y, z_index;
    uint8_t opacity;
    dio_ase_grid grid;
    dio_ase_tile_masks masks;
} dio_ase_cel;

typedef struct dio_ase_tileset {
    uint32_t id, count;
    int32_t tile_width, tile_height;
    bool external, zero_is_empty;
    dio_ase_grid grid; /* the tiles, one below another */
    uint8_t *pixels;   /* the same, once decompressed */
} dio_ase_tileset;

typedef struct dio_ase_palette {
    int32_t frame; /* the first that has it */
    dio_color colors[DIO_ASE_COLORS];
} dio_ase_palette;

typedef struct dio_ase {
    dio_image_reader *reader;
    int32_t width, height, frame_count;
    size_t pixel_size; /* 4 for RGBA, 2 for grey, 1 for indexed */
    bool has_layer_opacity;
    bool composes_groups; /* a group is drawn apart, then blended as one layer */
    uint8_t transparent_index;
    int32_t frame; /* being read or drawn */

    dio_ase_layer *layers;
    size_t layer_count, layer_capacity;
    dio_ase_cel *cels;
    size_t cel_count, cel_capacity;
    uint32_t *cel_numbers; /* by frame, then layer: an index in cels plus 1, or 0 */
    dio_ase_tileset *tilesets;
    size_t tileset_count, tileset_capacity;
    dio_ase_palette *palettes; /* in the order of their frames */
    size_t palette_count, palette_capacity;
    bool has_new_palette;
    int64_t tags_length; /* in frames, with their repeats */
} dio_ase;

/* Each reads one kind of chunk. The caller checks afterward for an overrun. */
dio_status dio_ase_read_layer(dio_ase *file, dio_ase_bytes *chunk);
dio_status dio_ase_read_cel(dio_ase *file, dio_ase_bytes *chunk);
dio_status dio_ase_read_tileset(dio_ase *file, dio_ase_bytes *chunk);
dio_status dio_ase_read_tags(dio_ase *file, dio_ase_bytes *chunk);
dio_status dio_ase_read_slice(dio_ase *file, dio_ase_bytes *chunk);

/* Draws every frame into the reader's image, at the places that its timeline gives. */
dio_status dio_ase_draw(dio_ase *file);

/* Each logs a fault with the frame that it is in, and returns the status for it. */
dio_status dio_ase_damaged(const dio_ase *file, const char *fault);
dio_status dio_ase_too_large(const dio_ase *file, const char *limit);

static inline dio_ase_bytes dio_ase_take(dio_ase_bytes *bytes, size_t size)
{
    if (size > bytes->left) {
        *bytes = (dio_ase_bytes){.at = bytes->at, .overrun = true};
        return *bytes;
    }
    bytes->at += size;
    bytes->left -= size;
    return (dio_ase_bytes){.at = bytes->at - size, .left = size};
}

/* An unsigned number of 1 to 4 bytes. */
static inline uint32_t dio_ase_number(dio_ase_bytes *bytes, size_t size)
{
    const dio_ase_bytes taken = dio_ase_take(bytes, size);
    return dio_little_endian(taken.at, taken.left);
}

static inline int32_t dio_ase_signed(dio_ase_bytes *bytes, size_t size)
{
    const int64_t value = dio_ase_number(bytes, size), half = INT64_C(1) << (8 * size - 1);
    return (int32_t)(value < half ? value : value - 2 * half);
}

static inline dio_ase_bytes dio_ase_string(dio_ase_bytes *bytes)
{
    const size_t length = dio_ase_number(bytes, 2);
    return dio_ase_take(bytes, length);
}

/* A layer's cel in the frame being drawn, or NULL. */
static inline const dio_ase_cel *dio_ase_cel_of(const dio_ase *file, size_t layer)
{
    const uint32_t number =
        file->cel_numbers ? file->cel_numbers[(size_t)file->frame * file->layer_count + layer] : 0;
    return number ? &file->cels[number - 1] : NULL;
}

#endif
