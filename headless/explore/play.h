/* A stretch of random play: controls, each pressed at some frame and held for a while. */
#ifndef DIO_HEADLESS_EXPLORE_PLAY_H
#define DIO_HEADLESS_EXPLORE_PLAY_H

#include "headless/explore/controls.h"
#include "replay/script/writer.h"

#include <diorama/random.h>

typedef struct dio_press {
    int64_t start, length; /* in frames */
    int32_t control;
    int32_t x, y; /* of the mouse, for a control that points */
} dio_press;

/* Starts zeroed. The presses are in the order of their starts. */
typedef struct dio_random_play {
    dio_press *presses;
    size_t count, capacity;
    int64_t frames;
} dio_random_play;

void dio_random_play_free(dio_random_play *play);
void dio_random_play_copy(dio_random_play *copy, const dio_random_play *play);
void dio_random_play_generate(dio_random_play *play, const dio_control_set *controls,
                              int64_t frames, dio_random random);
/* Ends the play after that many frames, if it is longer. */
void dio_random_play_cut(dio_random_play *play, int64_t frames);
void dio_random_play_write(const dio_random_play *play, const dio_control_set *controls,
                           dio_script_writer *writer);

#endif
