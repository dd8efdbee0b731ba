/* The player's keys and mouse, on their way from the parser to the game. */
#ifndef DIO_TUI_INPUT_CONTROLS_H
#define DIO_TUI_INPUT_CONTROLS_H

#include "replay/support/clock.h"
#include "tui/input/parser.h"

#include <diorama/cells.h>
#include <diorama/fallback.h>

/* A token that waits for a later frame. */
typedef struct dio_waiting_token {
    dio_token token;
    dio_time arrival;
} dio_waiting_token;

typedef struct dio_controls {
    dio_app *app;
    dio_fallback *fallback;
    bool releases; /* the terminal reports them, for some keys at least */
    bool focused;
    dio_key held[DIO_KEY_SWITCHES]; /* what each switch presses, by the terminal's own word */
    bool buttons[DIO_MOUSE_RIGHT + 1];
    bool mouse_seen;
    int32_t mouse_x, mouse_y;
    dio_time latest; /* that the fallback has been told */

    dio_token last_stroke;
    int64_t last_stroke_frame;
    dio_waiting_token *waiting;
    size_t waiting_count, waiting_capacity;
} dio_controls;

bool dio_controls_open(dio_controls *controls, dio_app *app);
void dio_controls_close(dio_controls *controls);
/* Posts a key, text, the mouse or focus. The grid tells which pixel the mouse is over. Times are
 * on the game's own clock, so that a tap lasts as many frames on a busy machine as on any.
 * Where strokes are counted, one that differs from the last waits briefly for a frame of its own.
 */
void dio_controls_take(dio_controls *controls, const dio_token *token, const dio_cells *cells,
                       dio_time now);
/* Before each frame of live play. */
void dio_controls_advance(dio_controls *controls, dio_time now);
/* Posts all that waits for a later frame. */
void dio_controls_flush(dio_controls *controls);
/* Releases every key and button, and says how keys arrive from now on. */
void dio_controls_reset(dio_controls *controls, bool releases);

#endif
