/* Calling the draw hooks of a layer, in the order of its list or of y. */
#ifndef DIO_SCENE_LAYER_DRAWING_H
#define DIO_SCENE_LAYER_DRAWING_H

#include "scene/layer.h"

/* Without memory to sort in, it draws unsorted and fails. */
dio_status dio_layer_draw(dio_app *app, dio_layer *layer);

#endif
