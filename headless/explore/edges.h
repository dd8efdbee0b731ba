/* Adding a rollout's steps to the graphs. */
#ifndef DIO_HEADLESS_EXPLORE_EDGES_H
#define DIO_HEADLESS_EXPLORE_EDGES_H

#include "headless/explore/tracker.h"

/* Takes the record of a change before the tracker's value does, with the step's only input or 0. */
void dio_edges_add_change(dio_tracker *tracker, dio_variable_id id, dio_observation record,
                          dio_symbol_id input);
/* Adds the state that has just been filed, whose exact hash is given, and the edge to it. */
void dio_edges_add_step(dio_tracker *tracker, uint64_t hash, dio_tap_result *result);

#endif
