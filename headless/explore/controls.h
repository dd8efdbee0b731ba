/* What a game can be played with: its actions, as they are bound once its script has run. */
#ifndef DIO_HEADLESS_EXPLORE_CONTROLS_H
#define DIO_HEADLESS_EXPLORE_CONTROLS_H

#include <diorama/input.h>
#include <diorama/signal.h>

enum { DIO_MOST_CONTROLS = 4096, DIO_CONTROL_NAME_SIZE = 256, DIO_KEY_CODES = 256 };

typedef struct dio_control {
    char name[DIO_CONTROL_NAME_SIZE];   /* as a script writes it */
    char action[DIO_CONTROL_NAME_SIZE]; /* as the game does; empty for a key that is no action */
    int32_t action_index;
    dio_signal event; /* that presses it */
} dio_control;

/* It holds no pointers, as it passes between processes. */
typedef struct dio_control_set {
    int32_t count;
    int32_t omitted; /* actions past the limits of number and name */
    int32_t width, height, frame_rate;
    int32_t columns, rows;         /* of the text grid, at its least */
    bool bound[DIO_KEY_CODES];     /* some action has the key */
    bool ambiguous[DIO_KEY_CODES]; /* a script must write "key" before its name */
    dio_control items[DIO_MOST_CONTROLS];
} dio_control_set;

/*
 * Fills a zeroed set with the game's bound actions, else with the keys that games most often use;
 * with nothing if the game has ended.
 */
void dio_control_set_collect(dio_control_set *controls, dio_app *app);

#endif
