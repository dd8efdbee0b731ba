/* Putting the state that a rollout has reached into the archive, in each region that it is in. */
#ifndef DIO_HEADLESS_EXPLORE_FILING_H
#define DIO_HEADLESS_EXPLORE_FILING_H

#include "headless/explore/tracker.h"

/* It adds to the tracker's finds, and keeps the farthest state. */
void dio_file_state(dio_tracker *tracker);

#endif
