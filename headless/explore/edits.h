/* The ways in which a stretch of a play can be made plainer. */
#ifndef DIO_HEADLESS_EXPLORE_EDITS_H
#define DIO_HEADLESS_EXPLORE_EDITS_H

#include "headless/explore/steps.h"

typedef enum dio_step_edit {
    DIO_STEPS_DELETE,
    DIO_STEPS_GO_ON, /* for as long, keep holding what was held before, and do no more */
    DIO_STEPS_STAND, /* for as long, do nothing at all */
    DIO_STEPS_UNTAP,
    DIO_STEPS_HOLD_AHEAD,      /* hold what is held after it */
    DIO_STEPS_TAP_HOLDS,       /* tap what it begins to hold */
    DIO_STEPS_DROP_FIRST_HOLD, /* never press one of those */
    DIO_STEPS_DROP_LAST_HOLD,
    DIO_STEPS_FIRST_PART, /* of each symbol, such as a key without its text */
    DIO_STEPS_SECOND_PART,
    DIO_STEPS_HURRY, /* make each step as short as can be */
    DIO_STEPS_HALVE,
    DIO_STEPS_TRIM /* take a frame off each */
} dio_step_edit;

/* Applies an edit to the steps from `first` up to `end`. */
void dio_steps_edit(dio_steps *steps, const dio_alphabet *alphabet, dio_step_edit edit,
                    size_t first, size_t end);

#endif
