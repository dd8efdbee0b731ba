/* A layer is a named group of objects with its place in a scene. */
#ifndef DIO_SCENE_LAYER_H
#define DIO_SCENE_LAYER_H

#include "object/group.h"

#include <diorama/layer.h>

struct dio_layer {
    dio_group group; /* first, so that an object's group leads to its layer */
    int32_t order;
    bool paused, hidden, cosmetic, sort_by_y;
    uint64_t *keys; /* room to sort in */
    size_t key_capacity;
    dio_vec2 parallax;
    dio_layer *next;
    char name[];
};

void dio_layers_release(dio_scene *scene);

#endif
