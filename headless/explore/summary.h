/* What a search has seen of the game, in words. */
#ifndef DIO_HEADLESS_EXPLORE_SUMMARY_H
#define DIO_HEADLESS_EXPLORE_SUMMARY_H

#include "headless/explore/knowledge.h"
#include "replay/text/nearest.h"

/* Adds "journey.level 2, hero.transform.x 412": the farthest state's most telling values. */
void dio_summary_add_farthest(dio_buffer *text, const dio_knowledge *knowledge);
/* Prints the scenes that were reached, each field's range, and the fields that never changed. */
void dio_summary_print(const dio_variables *variables);

/* Whether a path of --guide-by, or that of the goal, has named a value in any state. */
bool dio_summary_has_path(const dio_variables *variables, const char *path);
/* Offer the path of every field that has been seen, and the name of every scene. */
void dio_summary_offer_paths(const dio_variables *variables, dio_nearest *nearest);
void dio_summary_offer_scenes(const dio_variables *variables, dio_nearest *nearest);

#endif
