/* What the app does with the sound manager. */
#ifndef DIO_SOUND_SOUND_H
#define DIO_SOUND_SOUND_H

#include <diorama/sound.h>

/* Brings the voices to the start of app->frame. Without a manager it does nothing. */
void dio_sound_advance(dio_app *app);

#endif
