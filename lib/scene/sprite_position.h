/* Where to draw a sprite, without walking to the root of a deep tree for each. */
#ifndef DIO_SCENE_SPRITE_POSITION_H
#define DIO_SCENE_SPRITE_POSITION_H

#include <diorama/entity.h>
#include <diorama/texture.h>

/* A position at which a frame, in that style, gives the very pixels that it gives at the entity's
 * world position. Only for the draw hook of a built-in type. */
dio_vec2 dio_sprite_position(dio_app *app, const dio_entity *entity, dio_rect frame,
                             const dio_texture_style *style);

#endif
