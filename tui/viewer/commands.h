/* What keys and the mouse do in the viewer. */
#ifndef DIO_TUI_VIEWER_COMMANDS_H
#define DIO_TUI_VIEWER_COMMANDS_H

#include "tui/input/parser.h"
#include "tui/viewer/viewer.h"

/* Acts on a token, whose mouse is in cells. False if it is the game's. */
bool dio_viewer_take(dio_viewer *self, const dio_token *token);

#endif
