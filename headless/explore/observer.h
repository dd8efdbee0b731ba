/* In a worker: reading the game's state after each step, and recording what has changed. */
#ifndef DIO_HEADLESS_EXPLORE_OBSERVER_H
#define DIO_HEADLESS_EXPLORE_OBSERVER_H

#include "headless/explore/records.h"
#include "replay/support/buffer.h"

#include <diorama/app.h>

/* A path of --guide-by. */
typedef struct dio_guide {
    const char *path;
    double step; /* 0 if the search is to choose */
} dio_guide;

/* The paths that are read besides the game's own fields, or with guides in place of them. */
typedef struct dio_extra_paths {
    dio_guide *guides;
    size_t guide_count;
    const char *goal; /* or NULL */
} dio_extra_paths;

typedef struct dio_observer dio_observer;

/* What is watched must outlast it. It lasts as long as its process. */
dio_observer *dio_observer_new(const dio_extra_paths *watched);
/* Room for a new table of known keys, which the caller fills. */
uint64_t *dio_observer_table(dio_observer *observer, size_t count);
/* Adds the records of one step. A survey reports everything, even what the table mutes. */
void dio_observer_look(dio_observer *observer, dio_app *app, bool survey, dio_buffer *records);

#endif
