/* What the parts of the Tiled loader share. A map is read whole, and only then put in its scene. */
#ifndef DIO_IMPORT_LOADER_H
#define DIO_IMPORT_LOADER_H

#include "base/map.h"
#include "graphics/area.h"
#include "import/element.h"
#include "import/picture.h"
#include "scene/tilemap.h"

#include <diorama/tiled.h>

/* The ranges of a position or size in pixels, and of a tile's side. */
#define DIO_PIXELS ((dio_range){-1e8, 1e8})
#define DIO_TILE_SIDE ((dio_range){1, DIO_LARGEST_TILE})

/* What a tile or a layer says of collision: a dio_solidity, or this if it says nothing. */
enum { DIO_UNMARKED = 3 };
/* The bits of a global ID that are not flips. */
enum { DIO_LARGEST_GID = 0x0fffffff };

/* A map as an object of its scene. */
typedef struct dio_tiled {
    dio_tiled_map map; /* first, so that the game's pointer is the object's */
    dio_arena arena;
    dio_tileset tileset;
    dio_tiled_tile *tiles; /* as the tile set's looks; one that does not exist has no tile set */
    dio_texture *textures;
    size_t texture_count, texture_capacity;
    dio_uid *parts; /* the object UIDs of its tile maps and entities */
    size_t part_count, part_capacity;
} dio_tiled;

typedef struct dio_tiled_set dio_tiled_set;

/* The global IDs that start at one number. */
typedef struct dio_gid_range {
    uint32_t first;
    dio_tiled_set *set;
} dio_gid_range;

/* The tile sets of a map or of a template, in the order of their IDs. */
typedef struct dio_gid_ranges {
    dio_gid_range *ranges;
    size_t count;
} dio_gid_ranges;

/* A tile as a layer or an object shows it. */
typedef struct dio_placed_tile {
    dio_tile tile;
    uint32_t flip;
    dio_vec2 alignment; /* the part of an object's size that lies left of and above its position */
} dio_placed_tile;

typedef struct dio_read_object {
    dio_tiled_object object;
    dio_vec2 size, alignment;
    float opacity;
} dio_read_object;

/* All but `layer` is with the effects of the groups that it is in. */
typedef struct dio_read_layer {
    dio_tiled_layer layer;
    struct dio_read_layer *next;
    dio_vec2 offset; /* in the file */
    dio_vec2 origin; /* in the scene, with the map's position and the shift for parallax */
    dio_vec2 parallax;
    dio_color tint;
    float opacity;
    bool visible;
    uint8_t mark;
    dio_tilemap *tiles;       /* of a tile layer, until the scene has them */
    dio_read_object *objects; /* of an object layer */
    size_t object_count;
    bool top_down;
    dio_tile_look image; /* of an image layer */
    bool repeat_x, repeat_y;
} dio_read_layer;

typedef struct dio_loader {
    dio_import import;
    dio_scene *scene;
    dio_tiled_desc desc; /* with the defaults filled in */
    dio_tiled tiled;
    const dio_element *root;
    dio_vec2 cell;

    dio_gid_ranges sets;
    uint8_t *marks; /* as the tile set's looks */
    size_t look_capacity, tile_capacity, mark_capacity;
    int64_t tile_count, pixel_count;
    dio_map files; /* tile sets and templates, by the hash of their names */

    bool infinite;
    dio_area grid; /* of the map, in tiles; for an infinite one, what its chunks cover */
    dio_area used; /* of an infinite map: the blocks that have tiles */
    dio_read_layer *first_layer, *last_layer;
    const dio_tiled_object **object_link; /* the end of the map's list */
    size_t layer_count, object_count;
    bool any_solid;
} dio_loader;

/* tilesets.c */

/* Reads the tile sets of the map, or the one of a template. */
dio_gid_ranges dio_tilesets_read(dio_loader *loader, const dio_element *owner);
/* The tile for a global ID with its flips; the number is 0 if there is none. */
dio_placed_tile dio_tilesets_find(dio_loader *loader, const dio_element *where, dio_gid_ranges sets,
                                  uint32_t gid);

/* sources.c */

/* The whole of an image element's picture, or of its first frame. No texture if it names none. */
dio_tile_look dio_image_read(dio_loader *loader, const dio_element *image);
/* What `read` made of the file that an element names, which is read only once; NULL on failure. */
void *dio_source_read(dio_loader *loader, const dio_element *from, const char *path,
                      const char *root, void *(*read)(dio_loader *, const dio_element *));

/* tile_layers.c */

/* Sets the grid, and refuses too many tiles before any are decoded. */
void dio_tile_layers_measure(dio_loader *loader);
void dio_tile_layer_read(dio_loader *loader, const dio_element *element, dio_read_layer *layer);
/* The mark that a name, a class or a property gives, or else `otherwise`. */
uint8_t dio_mark_read(dio_loader *loader, const char *name, const char *type,
                      const dio_property *properties, uint8_t otherwise);

/* objects.c, layers.c and placing.c */

void dio_objects_read(dio_loader *loader, const dio_element *element, dio_read_layer *layer);
void dio_layers_read(dio_loader *loader);
/* Gives the scene the layers, tile maps and entities of a map that has become its object. */
dio_status dio_layers_place(dio_loader *loader, dio_tiled *tiled);

/* An object's rectangle, from its position. */
static inline dio_rect dio_read_object_box(const dio_read_object *read)
{
    return dio_xywh(-read->alignment.x * read->size.x, -read->alignment.y * read->size.y,
                    read->size.x, read->size.y);
}

static inline dio_vec2 dio_element_point(dio_import *import, const dio_element *element,
                                         const char *x, const char *y, dio_vec2 otherwise)
{
    otherwise.x = (float)dio_element_number(import, element, x, DIO_PIXELS, otherwise.x);
    otherwise.y = (float)dio_element_number(import, element, y, DIO_PIXELS, otherwise.y);
    return otherwise;
}

#endif
