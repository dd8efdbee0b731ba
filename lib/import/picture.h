/* The component that shows a tile object or an image layer at its entity's position. */
#ifndef DIO_IMPORT_PICTURE_H
#define DIO_IMPORT_PICTURE_H

#include "scene/tileset.h"

#include <diorama/layer.h>

typedef struct dio_picture {
    const dio_tileset *tileset; /* that has the look's frames */
    const dio_tile_look *look;
    dio_tile_placement placement;
    bool repeat_x, repeat_y;
} dio_picture;

/* Makes an entity in a layer, at the placement's position. The tile set and the look must outlast
 * it. NULL for want of memory. */
dio_entity *dio_picture_new(dio_scene *scene, dio_layer *layer, const dio_picture *picture);

#endif
