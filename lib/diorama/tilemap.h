/* Tile maps: grids of tiles from a texture, which can be solid and are drawn only where visible. */
#ifndef DIORAMA_TILEMAP_H
#define DIORAMA_TILEMAP_H

#include <diorama/texture.h>

DIO_BEGIN_DECLS

/* A tile map: an object that its scene's container owns. Add it to a layer to have it drawn. */
typedef struct dio_tilemap dio_tilemap;

/* A tile's number: 0 is empty, 1 is the texture's top left tile, and so on along its rows. */
typedef uint16_t dio_tile;

/* How a tile is mirrored in its cell. The diagonal, which exchanges x and y, comes first. */
typedef enum dio_tile_flip {
    DIO_TILE_FLIP_X = 1,
    DIO_TILE_FLIP_Y = 2,
    DIO_TILE_FLIP_DIAGONAL = 4
} dio_tile_flip;

/* What a tile is like. A list of these ends with {0}. */
typedef struct dio_tile_desc {
    char symbol; /* that stands for it in text */
    dio_tile tile;
    bool solid;
    bool one_way;           /* it stops only what comes down on it */
    dio_color color;        /* unless transparent, drawn in the place of the texture */
    uint32_t flip;          /* of dio_tile_flip, wherever the symbol stands */
    const dio_tile *frames; /* tiles that are shown in turn in its place, ended by 0: none */
    float seconds;          /* that each of those lasts: 0.1 */
} dio_tile_desc;

/* Describes a tile map. Zero means the default. Everything but the texture is copied. */
typedef struct dio_tilemap_desc {
    const char *file;                /* an image, which the map loads and unloads: none */
    dio_texture texture;             /* in place of file; the game keeps it loaded */
    int32_t tile_width, tile_height; /* in pixels: 16, and the width */
    const char *const *text;         /* a string for each row, then NULL */
    const dio_tile *tiles;           /* in place of text, row by row: all empty */
    int32_t width, height;           /* in tiles; those of the text */
    const dio_tile_desc *legend;     /* no tile is solid */
    const char *blanks;              /* bytes of the text that are empty, beside space and dot */
    dio_vec2 at;                     /* the top left corner */
    uint32_t layers;                 /* the collision layers of its solid tiles: 1 */
    const char *name;                /* for scripts and traces: none */
    int32_t margin;                  /* pixels of the texture above and left of its first tile */
    int32_t spacing;                 /* pixels of the texture between tiles */
} dio_tilemap_desc;

/* Makes a tile map in a scene, whose swept movement meets it from now on. */
DIO_API dio_tilemap *dio_tilemap_new(dio_scene *scene, const dio_tilemap_desc *desc);
/* How many columns a tile map has. */
DIO_API int32_t dio_tilemap_width(const dio_tilemap *map);
/* How many rows a tile map has. */
DIO_API int32_t dio_tilemap_height(const dio_tilemap *map);
/* The rectangle that a tile map covers, in pixels. */
DIO_API dio_rect dio_tilemap_bounds(const dio_tilemap *map);
/* Moves a tile map's top left corner. */
DIO_API dio_status dio_tilemap_set_position(dio_tilemap *map, dio_vec2 at);
/* The tile at a column and row; 0 outside the map. */
DIO_API dio_tile dio_tilemap_get(const dio_tilemap *map, int32_t column, int32_t row);
/* Replaces the tile at a column and row, with one that is not flipped. */
DIO_API dio_status dio_tilemap_set(dio_tilemap *map, int32_t column, int32_t row, dio_tile tile);
/* The dio_tile_flip bits of the tile at a column and row; 0 outside the map. */
DIO_API uint32_t dio_tilemap_flip(const dio_tilemap *map, int32_t column, int32_t row);
/* Mirrors the tile at a column and row by a sum of dio_tile_flip bits. */
DIO_API dio_status dio_tilemap_set_flip(dio_tilemap *map, int32_t column, int32_t row,
                                        uint32_t flip);
/* The tile at a point; 0 outside the map. Its column and row go where those are not NULL. */
DIO_API dio_tile dio_tilemap_at(const dio_tilemap *map, dio_vec2 point, int32_t *column,
                                int32_t *row);
/* The rectangle that one tile covers, in pixels. */
DIO_API dio_rect dio_tilemap_tile_bounds(const dio_tilemap *map, int32_t column, int32_t row);
/* Draws the visible part of a tile map. */
DIO_API void dio_draw_tilemap(dio_app *app, const dio_tilemap *map);

DIO_END_DECLS

#endif
