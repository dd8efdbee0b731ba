/* Telling how a guided search goes: a line of progress on a terminal, and its figures at the end.
 */
#ifndef DIO_HEADLESS_EXPLORE_METER_H
#define DIO_HEADLESS_EXPLORE_METER_H

#include "headless/explore/reducer.h"
#include "headless/explore/search.h"
#include "replay/support/clock.h"

typedef struct dio_meter {
    const dio_explorer *explorer;
    const dio_guided_search *search;
    const dio_reduction *reduction; /* while one goes on */
    dio_time began, shown;
} dio_meter;

/* Shows the progress, five times a second at most, and returns the time. */
dio_time dio_meter_tick(dio_meter *meter);
/* Prints the summary, and a line that begins with how the search ended, such as "solved". */
void dio_meter_report(const dio_meter *meter, const char *how);

#endif
