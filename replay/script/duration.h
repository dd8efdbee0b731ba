/* Times in scripts, which are whole frames or carry a unit and round up. */
#ifndef DIO_REPLAY_SCRIPT_DURATION_H
#define DIO_REPLAY_SCRIPT_DURATION_H

#include "replay/text/words.h"

/* The frames a second of a descriptor with this rate, even before an app has checked it. */
int32_t dio_duration_rate(int32_t frame_rate);
bool dio_duration_parse(dio_words *words, int32_t frame_rate, int64_t *frames);

#endif
