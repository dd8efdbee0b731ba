#include "cells/color_table.h"

/* Entries that share a colour of the palette: order[first] and those after it. */
typedef struct box {
    int32_t first, count;
    uint64_t error; /* the squared error of the channel that has most */
    uint32_t mean;
    uint8_t channel, threshold; /* where to divide it */
} box;

static uint32_t channel_of(uint32_t color, uint32_t channel)
{
    return color >> 8 * channel & 0xff;
}

/* The entry of the colours that agree in the bits of `mask`; -1 if one more would be too many. */
static inline int32_t find(dio_color_table *table, uint32_t color, uint32_t mask, int32_t most)
{
    uint16_t slot = (uint16_t)((color & mask) * UINT32_C(0x9e3779b1) >> 16);
    for (; table->slots[slot]; slot++)
        if (((table->entries[table->slots[slot] - 1].color ^ color) & mask) == 0)
            return table->slots[slot] - 1;
    if (table->entry_count == most)
        return -1;
    table->entries[table->entry_count] = (dio_color_entry){.color = color, .slot = slot};
    table->slots[slot] = (uint16_t)++table->entry_count;
    return table->entry_count - 1;
}

/* Sets each run's index to its entry. */
static bool add_runs(dio_color_table *table, const dio_runs *image, uint32_t mask, int32_t most)
{
    for (int32_t i = 0; i < image->strip_count; i++) {
        const dio_strip strip = image->strips[i];
        int32_t start = 0;
        for (dio_run *run = strip.runs; run < strip.runs + strip.count; start = run++->end) {
            if (run->color == DIO_RUN_HOLE)
                continue;
            const int32_t entry = find(table, run->color, mask, most);
            if (entry < 0)
                return false;
            run->index = (uint16_t)entry;
            table->entries[entry].area += (uint32_t)((run->end - start) * strip.height);
        }
    }
    return true;
}

static bool count_colors(dio_color_table *table, const dio_runs *image, uint32_t mask, int32_t most)
{
    table->entry_count = 0;
    const bool fitted = add_runs(table, image, mask, most);
    for (int32_t i = 0; i < table->entry_count; i++)
        table->slots[table->entries[i].slot] = 0;
    return fitted;
}

static void keep_all(dio_color_table *table)
{
    for (int32_t i = 0; i < table->entry_count; i++)
        table->palette[i] = table->entries[i].color;
    table->palette_count = table->entry_count;
}

bool dio_color_table_list(dio_color_table *table, const dio_runs *image, int32_t most)
{
    const bool fitted = count_colors(table, image, UINT32_MAX, most);
    keep_all(table);
    return fitted;
}

static box measure(const dio_color_table *table, int32_t first, int32_t count)
{
    uint64_t area = 0, sums[3] = {0}, squares[3] = {0};
    for (int32_t i = first; i < first + count; i++) {
        const dio_color_entry *entry = &table->entries[table->order[i]];
        area += entry->area;
        for (uint32_t c = 0; c < 3; c++) {
            const uint64_t value = channel_of(entry->color, c);
            sums[c] += value * entry->area;
            squares[c] += value * value * entry->area;
        }
    }
    box found = {.first = first, .count = count};
    for (uint32_t c = 0; c < 3 && area > 0; c++) {
        const uint64_t mean = (sums[c] + area / 2) / area;
        const uint64_t error = squares[c] + mean * mean * area - 2 * mean * sums[c];
        found.mean |= (uint32_t)mean << 8 * c;
        if (error > found.error) {
            found.error = error;
            found.channel = (uint8_t)c;
            /* Rounded down, so that the channel has values on both sides of it. */
            found.threshold = (uint8_t)(sums[c] / area);
        }
    }
    return found;
}

/* Leaves the lower part in `whole`, and returns the upper. */
static box divide(dio_color_table *table, box *whole)
{
    const int32_t first = whole->first, end = first + whole->count;
    int32_t middle = first;
    for (int32_t i = first; i < end; i++) {
        const uint16_t entry = table->order[i];
        table->order[i] = table->order[middle];
        table->order[middle] = entry;
        middle += channel_of(table->entries[entry].color, whole->channel) <= whole->threshold;
    }
    *whole = measure(table, first, middle - first);
    return measure(table, middle, end - middle);
}

/* Errors count by area, so large flat parts keep their colours from one picture to the next. */
static void choose_palette(dio_color_table *table, int32_t most)
{
    box boxes[DIO_COLOR_TABLE_MAX];
    for (int32_t i = 0; i < table->entry_count; i++)
        table->order[i] = (uint16_t)i;
    boxes[0] = measure(table, 0, table->entry_count);
    for (int32_t count = 1; count < most; count++) {
        int32_t worst = 0;
        for (int32_t i = 1; i < count; i++)
            if (boxes[i].error > boxes[worst].error)
                worst = i;
        boxes[count] = divide(table, &boxes[worst]);
    }
    for (int32_t i = 0; i < most; i++) {
        table->palette[i] = boxes[i].mean;
        for (int32_t j = boxes[i].first; j < boxes[i].first + boxes[i].count; j++)
            table->entries[table->order[j]].index = (uint16_t)i;
    }
    table->palette_count = most;
}

void dio_color_table_reduce(dio_color_table *table, const dio_runs *image, int32_t most)
{
    for (uint32_t bits = 0xff;
         !count_colors(table, image, bits * 0x010101, DIO_COLOR_TABLE_ENTRIES);)
        bits = bits << 1 & 0xff;
    if (table->entry_count <= most) {
        keep_all(table);
        return;
    }
    choose_palette(table, most);
    for (int32_t i = 0; i < image->strip_count; i++) {
        const dio_strip strip = image->strips[i];
        for (dio_run *run = strip.runs; run < strip.runs + strip.count; run++)
            if (run->color != DIO_RUN_HOLE)
                run->index = table->entries[run->index].index;
    }
}
