/* A place on a grid: of the screen's cells, or of a game's own map. */
#ifndef DIORAMA_SPOT_H
#define DIORAMA_SPOT_H

#include <diorama/core.h>

/* A column and a row, counted from 0 at the top left. */
typedef struct dio_spot {
    int32_t column, row;
} dio_spot;

#endif
