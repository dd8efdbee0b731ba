/* What each tile number looks like, and drawing one tile. */
#ifndef DIO_SCENE_TILESET_H
#define DIO_SCENE_TILESET_H

#include <diorama/tilemap.h>

/* Animations count in thousandths of a frame, in which both frames and milliseconds are whole. */
enum { DIO_TILE_TIME_PER_FRAME = 1000 };

typedef struct dio_tile_frame {
    dio_tile tile;
    int64_t end; /* from the start of the animation; INT64_MAX if it stays */
} dio_tile_frame;

typedef struct dio_tile_look {
    dio_texture texture; /* none for a tile that has no picture */
    dio_rect source;
    dio_vec2 offset;
    dio_color color;   /* unless transparent, it fills the cell in the place of the texture */
    bool fills_cell;   /* in a tile map it is scaled to the cell */
    bool keeps_aspect; /* when scaled */
    dio_tile_frame *frames;
    size_t frame_count;
} dio_tile_look;

typedef struct dio_tileset {
    dio_tile_look *looks; /* by tile; those past the end have none */
    size_t count;
    dio_vec2 before,
        after; /* how far any tile reaches beyond its cell, up or left and down or right */
} dio_tileset;

/* Where and how one tile is drawn. */
typedef struct dio_tile_placement {
    dio_vec2 at;
    dio_rect box; /* from `at`, before it is turned about that point */
    float angle;
    uint32_t flip; /* of dio_tile_flip */
    dio_color tint;
    float opacity;
} dio_tile_placement;

/* Sets how far the tiles reach, once they all have their looks. */
void dio_tileset_measure(dio_tileset *tileset, dio_vec2 cell);
/* Frees the looks and their frames, but no texture. */
void dio_tileset_release(dio_app *app, dio_tileset *tileset);
/* A look, or for an animated one that of its frame at a time. */
const dio_tile_look *dio_tileset_animate(const dio_tileset *tileset, const dio_tile_look *look,
                                         int64_t time);
/* The time of the animations in a scene, which stands still while the scene is not updated. */
int64_t dio_tile_time(const dio_scene *scene);
/* Stretches a look's texture over a box. */
void dio_tile_draw(dio_app *app, const dio_tile_look *look, const dio_tile_placement *placement);

/* How many tiles fit along one side of an image. */
static inline int32_t dio_tileset_fit(int32_t side, int32_t tile, int32_t margin, int32_t spacing)
{
    return side < margin ? 0 : (side - margin + spacing) / (tile + spacing);
}

/* A tile's part of an image, counted from 0 along the rows. */
static inline dio_rect dio_tileset_cut(int32_t index, int32_t columns, dio_vec2 tile,
                                       int32_t margin, int32_t spacing)
{
    const int32_t x = margin + index % columns * ((int32_t)tile.x + spacing);
    const int32_t y = margin + index / columns * ((int32_t)tile.y + spacing);
    return dio_xywh((float)x, (float)y, tile.x, tile.y);
}

/* A tile's box, from the top left of its cell. A larger tile reaches up and to the right. */
static inline dio_rect dio_tile_box(const dio_tile_look *look, dio_vec2 cell)
{
    if (look->fills_cell)
        return dio_xywh(0, 0, cell.x, cell.y);
    return dio_xywh(0, cell.y - look->source.height, look->source.width, look->source.height);
}

#endif
