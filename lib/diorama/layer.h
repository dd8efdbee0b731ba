/* Layers: they order a scene's updates and its drawing, and own nothing. */
#ifndef DIORAMA_LAYER_H
#define DIORAMA_LAYER_H

#include <diorama/object.h>

DIO_BEGIN_DECLS

typedef struct dio_layer dio_layer;

/* Describes a layer. Zero means the default. */
typedef struct dio_layer_desc {
    const char *name; /* unique in its scene; it is copied */
    int32_t order;    /* lower is updated and drawn first; equals go in the order made */
    bool paused;      /* start with the updatable switch off */
    bool hidden;
    bool cosmetic;  /* checks leave out its objects and entities */
    bool sort_by_y; /* draw entities from the top of the world down, so the lower are in front */
} dio_layer_desc;

/* Makes a layer, which lasts as long as its scene. */
DIO_API dio_layer *dio_layer_new(dio_scene *scene, const dio_layer_desc *desc);
/* The scene's layer of that name, or NULL. */
DIO_API dio_layer *dio_layer_find(const dio_scene *scene, const char *name);
/* Puts an object in a layer; an entity brings its components and descendants. */
DIO_API dio_status dio_layer_add(dio_layer *layer, void *object);
/* Takes an object out of a layer, if it is there, with an entity's components and descendants. */
DIO_API void dio_layer_remove(dio_layer *layer, void *object);
/* The layer that an object is in, or NULL. */
DIO_API dio_layer *dio_object_layer(const void *object);
/* A layer's update list, in order: the first after NULL, and NULL after the last. */
DIO_API void *dio_layer_next_updating(dio_layer *layer, const void *previous);

/* Switches a layer's updates on or off. */
DIO_API void dio_layer_set_updatable(dio_layer *layer, bool updatable);
/* Whether a layer's updates are switched on. */
DIO_API bool dio_layer_updatable(const dio_layer *layer);
/* Shows or hides a layer. */
DIO_API void dio_layer_set_visible(dio_layer *layer, bool visible);
/* Whether a layer is shown. */
DIO_API bool dio_layer_visible(const dio_layer *layer);
/* Sets whether a layer draws its entities in order of y. */
DIO_API void dio_layer_set_sort_by_y(dio_layer *layer, bool sort_by_y);
/* Sets how much of the camera's movement a layer shows: (1, 1) at first, and (0, 0) for none. */
DIO_API dio_status dio_layer_set_parallax(dio_layer *layer, dio_vec2 parallax);

DIO_END_DECLS

#endif
