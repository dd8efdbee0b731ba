/* Built in the place of gamepads.c where there is no libevdev. */
#include "tui/device/gamepads.h"

dio_gamepads *dio_gamepads_open(void)
{
    return NULL;
}

void dio_gamepads_poll(dio_gamepads *gamepads, dio_app *app)
{
    (void)gamepads, (void)app;
}

void dio_gamepads_close(dio_gamepads *gamepads)
{
    (void)gamepads;
}
