/* The sprite component. */
#ifndef DIO_SCENE_SPRITE_H
#define DIO_SCENE_SPRITE_H

#include <diorama/sprite.h>

/* Makes the type known to the app's objects. */
dio_status dio_sprites_start(dio_app *app);
/* Blanks the sprites of other containers that show one of this scene's sprite sheets. */
void dio_sprites_detach(dio_scene *scene);

#endif
