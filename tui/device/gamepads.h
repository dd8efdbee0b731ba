/* Gamepads, through libevdev. Every function takes NULL as a machine that has none. */
#ifndef DIO_TUI_DEVICE_GAMEPADS_H
#define DIO_TUI_DEVICE_GAMEPADS_H

#include <diorama/core.h>

typedef struct dio_gamepads dio_gamepads;

/* NULL without libevdev, or without memory. */
dio_gamepads *dio_gamepads_open(void);
/* Before each frame of live play: posts what was plugged, unplugged and done. It never waits. */
void dio_gamepads_poll(dio_gamepads *gamepads, dio_app *app);
void dio_gamepads_close(dio_gamepads *gamepads);

#endif
