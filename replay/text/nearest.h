/* The known name that an unknown one was most likely meant to be. */
#ifndef DIO_REPLAY_TEXT_NEAREST_H
#define DIO_REPLAY_TEXT_NEAREST_H

#include <diorama/core.h>

enum { DIO_NEAREST_MOST = 128 }; /* longer names are not compared */

/* Starts as {.unknown = name}. */
typedef struct dio_nearest {
    const char *unknown;
    size_t distance;
    char hint[DIO_NEAREST_MOST + 32]; /* `; did you mean "NAME"?`, or "" if none is near */
} dio_nearest;

/* Returns whether the name, which may be NULL, is the nearest so far. Of equals, the first wins. */
bool dio_nearest_offer(dio_nearest *nearest, const char *known);
/* Offers a known name, if the unknown one is among its other names, which spaces part. */
void dio_nearest_offer_as(dio_nearest *nearest, const char *known, const char *others);

#endif
