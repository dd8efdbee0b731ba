/* Colliders: shapes that signal when they meet, queries, and moving a box among solids. */
#ifndef DIORAMA_COLLIDER_H
#define DIORAMA_COLLIDER_H

#include <diorama/signal.h>

DIO_BEGIN_DECLS

#define DIO_MASK_ALL UINT32_C(0xffffffff) /* the mask that leaves out no collision layer */

/* A scene's map of colliders. */
typedef struct dio_colliders dio_colliders;

typedef enum dio_shape_kind {
    DIO_SHAPE_BOX = 0,         /* at: the top left corner; size */
    DIO_SHAPE_ROTATED_BOX = 1, /* at: the centre; size, angle */
    DIO_SHAPE_CIRCLE = 2,      /* at: the centre; radius */
    DIO_SHAPE_CAPSULE = 3      /* at: the centre of one end; span, radius */
} dio_shape_kind;

/* A collider's shape. Members that the kind does not name are ignored. */
typedef struct dio_shape {
    dio_shape_kind kind;
    dio_vec2 at;
    dio_vec2 size;
    dio_vec2 span; /* from `at` to the centre of the other end */
    float radius;
    float angle;
} dio_shape;

/* Describes a collider. Zero means the default. */
typedef struct dio_collider_desc {
    dio_shape shape;
    const char *name; /* copied, and unique in its map; none */
    uint32_t layers;  /* the bits of the collision layers that it is in: 1 */
    uint32_t mask;    /* the collision layers that it meets: all */
    bool sensor;      /* it signals, but stops no movement */
    bool one_way;     /* a box that stops only what comes down on it */
    bool follow;      /* it stays with its owner, and shape.at is its offset from there */
} dio_collider_desc;

/* A box to move. Zero means the default. */
typedef struct dio_sweep {
    dio_rect box;
    dio_vec2 motion;
    uint32_t mask;       /* the collision layers that stop it: all */
    dio_collider ignore; /* the mover's own collider */
    bool drop;           /* fall through one-way platforms */
    bool grip;           /* stand on slopes of up to 45 degrees instead of sliding down them */
    float snap;          /* how far down a box that stood on the ground reaches, to stay on it */
    float nudge; /* how far to the side a corner may end, for the box to be steered round it */
} dio_sweep;

/* A collider or a tile that stopped a box or a ray. */
typedef struct dio_hit {
    dio_vec2 normal;       /* of its surface, and out of it; zero if nothing was hit */
    dio_collider collider; /* zero for a tile */
    dio_uid owner;         /* the collider's owner, the tile map, or DIO_ID_NONE */
    int32_t column, row;   /* of the tile, or -1 */
} dio_hit;

typedef struct dio_movement {
    dio_vec2 at; /* the box's top left corner, afterwards */
    bool ground, ceiling, wall;
    bool stuck;         /* it began deep inside solids, and has not moved */
    dio_hit vertical;   /* the ground or the ceiling */
    dio_hit horizontal; /* the wall */
} dio_movement;

/* A straight line to look along. Zero means the default. */
typedef struct dio_ray {
    dio_vec2 from, to;
    uint32_t mask;       /* the collision layers that stop it: all */
    dio_collider ignore; /* the collider that it starts in */
    bool sensors;        /* sensors stop it too */
} dio_ray;

/* Where a ray ends. */
typedef struct dio_ray_hit {
    bool struck;
    dio_vec2 at;    /* the ray's own end, unless it struck something */
    float distance; /* from its start to there */
    dio_hit hit;
} dio_ray_hit;

/* Makes a box shape from a rectangle. */
static inline dio_shape dio_shape_box(dio_rect rect)
{
    const dio_shape shape = {
        DIO_SHAPE_BOX, {rect.x, rect.y}, {rect.width, rect.height}, {0, 0}, 0, 0};
    return shape;
}

/* Makes a box that is turned about its centre. */
static inline dio_shape dio_shape_rotated_box(dio_vec2 center, dio_vec2 size, float angle)
{
    const dio_shape shape = {
        DIO_SHAPE_ROTATED_BOX, {center.x, center.y}, {size.x, size.y}, {0, 0}, 0, angle};
    return shape;
}

/* Makes a circle. */
static inline dio_shape dio_shape_circle(dio_vec2 center, float radius)
{
    const dio_shape shape = {DIO_SHAPE_CIRCLE, {center.x, center.y}, {0, 0}, {0, 0}, radius, 0};
    return shape;
}

/* Makes a capsule: all that is within a radius of a line. */
static inline dio_shape dio_shape_capsule(dio_vec2 from, dio_vec2 to, float radius)
{
    const dio_shape shape = {
        DIO_SHAPE_CAPSULE, {from.x, from.y}, {0, 0}, {to.x - from.x, to.y - from.y}, radius, 0};
    return shape;
}

/* Whether two shapes overlap. Moving b by normal * depth separates them. The pointers normal and
 * depth may be NULL. */
DIO_API bool dio_shape_overlap(dio_shape a, dio_shape b, dio_vec2 *normal, float *depth);

/* Adds a collider for an owner's object UID, or DIO_ID_NONE. Failure gives the zero handle. */
DIO_API dio_collider dio_collider_add(dio_colliders *colliders, dio_uid owner,
                                      const dio_collider_desc *desc);
/* Removes a collider. What it overlapped gets exit signals. */
DIO_API void dio_collider_remove(dio_colliders *colliders, dio_collider collider);
/* Whether a handle is of a collider that is in the map. */
DIO_API bool dio_collider_exists(const dio_colliders *colliders, dio_collider collider);
/* The collider with a name, or the zero handle. */
DIO_API dio_collider dio_collider_find(const dio_colliders *colliders, const char *name);
/* A collider's name; empty if it has none or has been removed. */
DIO_API const char *dio_collider_name(const dio_colliders *colliders, dio_collider collider);
/* A collider's collision layers; 0 if it has been removed. */
DIO_API uint32_t dio_collider_layers(const dio_colliders *colliders, dio_collider collider);
/* The object UID of a collider's owner; DIO_ID_NONE if it has none or has been removed. */
DIO_API dio_uid dio_collider_owner(const dio_colliders *colliders, dio_collider collider);
/* A collider's shape, at its current position. */
DIO_API dio_shape dio_collider_shape(const dio_colliders *colliders, dio_collider collider);
/* Gives a collider another shape. */
DIO_API dio_status dio_collider_set_shape(dio_colliders *colliders, dio_collider collider,
                                          dio_shape shape);
/* Sets the `at` of a collider's shape, whatever is in the way. */
DIO_API dio_status dio_collider_set_position(dio_colliders *colliders, dio_collider collider,
                                             dio_vec2 at);
/* Sets a collider's collision layers and its mask. Here zero means none. */
DIO_API dio_status dio_collider_set_filter(dio_colliders *colliders, dio_collider collider,
                                           uint32_t layers, uint32_t mask);
/* The other collider of a collision; the zero handle if this one has no part in it. */
DIO_API dio_collider dio_collision_other(const dio_collision *collision, dio_collider collider);

/* Finds the colliders at a point, oldest first, and returns how many there are in all. */
DIO_API size_t dio_colliders_at(const dio_colliders *colliders, dio_vec2 point, uint32_t mask,
                                dio_collider *found, size_t capacity);
/* Finds the colliders that overlap a shape, oldest first, and returns how many there are in all. */
DIO_API size_t dio_colliders_in(const dio_colliders *colliders, dio_shape area, uint32_t mask,
                                dio_collider *found, size_t capacity);
/* Works out where a box ends that moves and slides among solid colliders and tiles. */
DIO_API dio_movement dio_colliders_sweep(const dio_colliders *colliders, const dio_sweep *sweep);
/* Finds the first solid collider or tile along a ray. */
DIO_API dio_ray_hit dio_colliders_cast(const dio_colliders *colliders, const dio_ray *ray);
/* Outlines the colliders and the solid tiles, for debugging. */
DIO_API void dio_draw_colliders(dio_app *app, const dio_colliders *colliders);

DIO_END_DECLS

#endif
