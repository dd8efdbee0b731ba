/* A play as the search makes it: steps of a few frames, in each of which some input is given. */
#ifndef DIO_HEADLESS_EXPLORE_STEPS_H
#define DIO_HEADLESS_EXPLORE_STEPS_H

#include "headless/explore/alphabet.h"

enum { DIO_MOST_HELD = 3, DIO_TAP_FRAMES = 2 };

typedef struct dio_step {
    dio_symbol_id held[DIO_MOST_HELD]; /* through all of the step; no symbol is there twice */
    dio_symbol_id tap;                 /* pressed for its first frame; it is none of those */
    uint16_t x, y;                     /* of the mouse, or the size of the grid */
    uint16_t frames;
} dio_step;

/* Starts zeroed. */
typedef struct dio_steps {
    dio_step *items;
    size_t count, capacity;
} dio_steps;

/* Receives an event, and its symbol if it presses or releases that symbol's control. */
typedef void dio_input_fn(void *user, const dio_symbol *symbol, const dio_signal *event, bool down);

/* Gives the input of one of a step's frames; only the first two have any. Releases come first. */
void dio_step_input(const dio_alphabet *alphabet, const dio_step *before, const dio_step *step,
                    int32_t frame, dio_input_fn *receive, void *user);
bool dio_step_holds(const dio_step *step, dio_symbol_id symbol);

static inline bool dio_step_holds_any(const dio_step *step)
{
    return step->held[0] || step->held[1] || step->held[2];
}

/* The taps, presses and releases with which a step begins. */
uint32_t dio_step_changes(const dio_step *before, const dio_step *step);

void dio_steps_free(dio_steps *steps);
void dio_steps_add(dio_steps *steps, const dio_step *items, size_t count);
void dio_steps_copy(dio_steps *copy, const dio_steps *steps);
int64_t dio_steps_frames(const dio_steps *steps);
/* Ends the play after that many frames, if it is longer. */
void dio_steps_cut(dio_steps *steps, int64_t frames);
/* Joins each step that gives no input to the one before it. */
void dio_steps_join(dio_steps *steps);
/* Writes the play after one frame of waiting, which takes the input that a script left queued. */
void dio_steps_write(const dio_steps *steps, const dio_alphabet *alphabet,
                     dio_script_writer *writer);

#endif
