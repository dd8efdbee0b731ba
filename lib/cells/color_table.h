/* The palette of an image of runs: its colours, or as many as there is room for. */
#ifndef DIO_CELLS_COLOR_TABLE_H
#define DIO_CELLS_COLOR_TABLE_H

#include "cells/runs.h"

#include <stdbool.h>

#define DIO_COLOR_TABLE_MAX 1024
/* Every colour of 5 bits a channel fits. */
#define DIO_COLOR_TABLE_ENTRIES 32768

typedef struct dio_color_entry {
    uint32_t color, area;
    uint16_t slot;  /* in the hash table */
    uint16_t index; /* in the palette */
} dio_color_entry;

/* Only `slots` must start zeroed. */
typedef struct dio_color_table {
    uint32_t palette[DIO_COLOR_TABLE_MAX];
    int32_t palette_count;

    uint16_t slots[2 * DIO_COLOR_TABLE_ENTRIES]; /* an entry's number from 1, or 0 */
    dio_color_entry entries[DIO_COLOR_TABLE_ENTRIES];
    uint16_t order[DIO_COLOR_TABLE_ENTRIES];
    int32_t entry_count;
} dio_color_table;

/* Makes a palette of exactly the image's colours, and sets each run's index. False if there are
 * more than `most`, which is at most DIO_COLOR_TABLE_MAX. */
bool dio_color_table_list(dio_color_table *table, const dio_runs *image, int32_t most);
/* The same, but where there are too many, like colours share an entry of the palette. */
void dio_color_table_reduce(dio_color_table *table, const dio_runs *image, int32_t most);

#endif
