/* Maps from the Tiled editor, loaded into a scene with their layers, objects and properties. */
#ifndef DIORAMA_TILED_H
#define DIORAMA_TILED_H

#include <diorama/layer.h>
#include <diorama/tilemap.h>

DIO_BEGIN_DECLS

typedef enum dio_property_kind {
    DIO_PROPERTY_STRING = 0,
    DIO_PROPERTY_INT = 1,
    DIO_PROPERTY_FLOAT = 2,
    DIO_PROPERTY_BOOL = 3,
    DIO_PROPERTY_COLOR = 4,
    DIO_PROPERTY_FILE = 5,   /* text is a name that the loaders take */
    DIO_PROPERTY_OBJECT = 6, /* number is an object's ID, or 0 */
    DIO_PROPERTY_CLASS = 7,
    DIO_PROPERTY_LIST = 8
} dio_property_kind;

/* One of a list of custom properties. Members that its kind does not use are empty or zero. */
typedef struct dio_property {
    const struct dio_property *next;
    const char *name; /* empty for an item of a list */
    dio_property_kind kind;
    const char *type; /* the name of its custom class or enum */
    const char *text;
    double number; /* 0 or 1 for a bool; also set for a string that spells a number or a bool */
    dio_color color;
    const struct dio_property *members; /* of a class or a list */
} dio_property;

typedef enum dio_tiled_layer_kind {
    DIO_TILED_TILE_LAYER = 0,
    DIO_TILED_OBJECT_LAYER = 1,
    DIO_TILED_IMAGE_LAYER = 2,
    DIO_TILED_GROUP_LAYER = 3
} dio_tiled_layer_kind;

/* One of a Tiled map's layers. They are listed from the lowest up, each group before its own. */
typedef struct dio_tiled_layer {
    const struct dio_tiled_layer *next;
    const struct dio_tiled_layer *group; /* that it is in, or NULL */
    dio_tiled_layer_kind kind;
    const char *name;
    const char *type; /* its class */
    const dio_property *properties;
    dio_layer *scene_layer; /* that draws it; NULL for a group */
    dio_tilemap *tilemap;   /* of a tile layer */
    dio_entity *entity;     /* that shows an image layer's image */
} dio_tiled_layer;

typedef enum dio_tiled_shape {
    DIO_TILED_RECTANGLE = 0,
    DIO_TILED_ELLIPSE = 1,
    DIO_TILED_CAPSULE = 2,
    DIO_TILED_POINT = 3,
    DIO_TILED_POLYGON = 4,
    DIO_TILED_POLYLINE = 5,
    DIO_TILED_TEXT = 6,
    DIO_TILED_TILE = 7
} dio_tiled_shape;

/* One of a Tiled map's objects, with what it inherits from its template and its tile. */
typedef struct dio_tiled_object {
    const struct dio_tiled_object *next;
    const dio_tiled_layer *layer;
    int32_t id;
    const char *name;
    const char *type; /* its class */
    const dio_property *properties;
    dio_tiled_shape shape;
    dio_vec2 position; /* in the scene: its top left corner, but usually a tile's bottom left */
    dio_rect bounds;   /* in the scene, before it is turned */
    float angle;       /* about its position: clockwise, in radians */
    bool visible;
    const dio_vec2 *points; /* of a polygon or polyline, from its position */
    size_t point_count;
    const char *text;   /* of a text object */
    dio_tile tile;      /* of a tile object */
    uint32_t flip;      /* of dio_tile_flip */
    dio_entity *entity; /* that shows a tile object; the game may move, extend or destroy it */
} dio_tiled_object;

/* What a Tiled map's tile set says of one tile. */
typedef struct dio_tiled_tile {
    const char *tileset; /* its name */
    const dio_property *tileset_properties;
    int32_t id;       /* within the tile set, as the editor shows it */
    const char *type; /* its class */
    const dio_property *properties;
} dio_tiled_tile;

/* A loaded Tiled map. It and all that it points to last until it is unloaded or its scene ends. */
typedef struct dio_tiled_map {
    const char *type; /* its class */
    const dio_property *properties;
    const dio_tiled_layer *layers;
    const dio_tiled_object *objects; /* of all layers, in the file's order */
    int32_t tile_width, tile_height;
    dio_rect bounds; /* of its grid, in the scene */
    dio_rect extent; /* the bounds, widened by the layers' offsets */
    dio_color background;
} dio_tiled_map;

/* Describes how a Tiled map is loaded. Zero means the default. */
typedef struct dio_tiled_desc {
    const char *file;    /* a .tmx or .tmj file */
    const char *solid;   /* the property, class or layer name that makes tiles solid: "solid" */
    const char *one_way; /* the same, for tiles that stop only what comes down: "one_way" */
    uint32_t layers;     /* the collision layers of those tiles: 1 */
    int32_t order;       /* of the scene layers that it makes */
    dio_vec2 at;         /* where the map's origin lies in the scene */
    bool no_background;  /* leave out the map's background colour */
    bool no_parallax;    /* every layer moves with the camera */
} dio_tiled_desc;

/* Loads a Tiled map into a scene, which draws it and collides with it. `map` may be NULL. */
DIO_API dio_status dio_tiled_load(dio_scene *scene, const dio_tiled_desc *desc,
                                  const dio_tiled_map **map);
/* Removes a Tiled map from its scene, with its tile maps and entities. NULL is ignored. */
DIO_API void dio_tiled_unload(const dio_tiled_map *map);
/* A Tiled map's first layer with a name, or NULL. */
DIO_API const dio_tiled_layer *dio_tiled_find_layer(const dio_tiled_map *map, const char *name);
/* A Tiled map's first object with a name, or NULL. */
DIO_API const dio_tiled_object *dio_tiled_find_object(const dio_tiled_map *map, const char *name);
/* A Tiled map's object with an ID, such as the number of an object property, or NULL. */
DIO_API const dio_tiled_object *dio_tiled_find_id(const dio_tiled_map *map, int32_t id);
/* The class and properties of a tile in a Tiled map's tile maps or objects; NULL for no tile. */
DIO_API const dio_tiled_tile *dio_tiled_find_tile(const dio_tiled_map *map, dio_tile tile);

/* The property with a name in a list, or NULL. */
DIO_API const dio_property *dio_property_find(const dio_property *list, const char *name);
/* The number of the property with a name in a list, or `otherwise` if there is none. */
DIO_API double dio_property_number(const dio_property *list, const char *name, double otherwise);
/* The text of the property with a name in a list, or `otherwise` if there is none. */
DIO_API const char *dio_property_text(const dio_property *list, const char *name,
                                      const char *otherwise);

DIO_END_DECLS

#endif
