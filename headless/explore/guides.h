/* What the command line tells the search to look at: the goal of --solve, and --guide-by. */
#ifndef DIO_HEADLESS_EXPLORE_GUIDES_H
#define DIO_HEADLESS_EXPLORE_GUIDES_H

#include "headless/explore/explorer.h"
#include "headless/explore/observer.h"
#include "headless/explore/variables.h"

typedef struct dio_guides {
    dio_extra_paths watched;
    char **list;
    dio_condition *goal;  /* or NULL */
    dio_buffer goal_text; /* as a script writes it */
    double target;        /* the number that the goal's field should come near, or NaN */
} dio_guides;

/* False, with the explorer's problem, for a mistake. Either way they must be freed. */
bool dio_guides_read(dio_guides *guides, dio_explorer *explorer);
void dio_guides_free(dio_guides *guides);

/*
 * False, with a problem, if a path of --guide-by has never named anything. Since what it names may
 * yet appear, before the end of the search that is only so if it is a slip for a path that has.
 */
bool dio_guides_check(const dio_guides *guides, const dio_variables *variables, bool at_end,
                      dio_problem *problem);
/* For a goal that was not reached: tells of a name in it that seems wrong, or what else to try. */
void dio_guides_advise(const dio_guides *guides, const dio_variables *variables,
                       const dio_explorer *explorer);

#endif
