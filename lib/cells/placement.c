#include "cells/placement.h"

enum { ACROSS, DOWN };

typedef struct axis {
    int64_t pixels, nominal_cells;
    int64_t picture_start, picture_cells, grid_cells;
} axis;

/* On one axis, the part of a block that is on the text grid. */
typedef struct extent {
    int64_t nominal, start, length;
} extent;

typedef struct box {
    extent on[2];
} box;

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* `halves` says which point of the block is at the anchor: 0 its start, 1 its middle, 2 its end. */
static extent place_alone(const axis *along, int64_t anchor, int64_t halves, int64_t nominal,
                          int64_t length)
{
    extent placed = {.nominal = larger(nominal, 0)};
    placed.length = larger(smaller(nominal + length, along->nominal_cells) - placed.nominal, 0);
    int64_t start = placed.nominal;
    if (along->picture_cells != along->nominal_cells) {
        /* The nearest cell, with a tie going up or left, as on the text grid. */
        const int64_t doubled = 2 * anchor * along->picture_cells - length * halves * along->pixels;
        const int64_t skipped = 2 * along->pixels * (placed.nominal - nominal);
        start = larger(doubled + skipped + along->pixels - 1, 0) / (2 * along->pixels);
    }
    const int64_t spare = along->picture_cells - placed.length;
    placed.start = along->picture_start + (spare >= 0 ? smaller(start, spare) : spare / 2);
    placed.start = larger(smaller(placed.start, along->grid_cells - placed.length), 0);
    return placed;
}

static bool overlap(int64_t a, int64_t a_length, int64_t b, int64_t b_length)
{
    return a < b + b_length && b < a + a_length;
}

/*
 * How far `after` must start beyond the start of `before`, or 0 if they are not in each other's
 * way. Blocks that shared a row keep their order, and a space if they had one. Columns are placed
 * first, so rows need only part the blocks that would meet.
 */
static int64_t clearance(const box *before, const box *after, int direction)
{
    const extent *a = &before->on[direction], *b = &after->on[direction];
    const extent *a_other = &before->on[!direction], *b_other = &after->on[!direction];
    const int64_t gap = b->nominal - (a->nominal + a->length);
    if (gap < 0 || a->length == 0 || b->length == 0)
        return 0;
    if (direction == ACROSS)
        return overlap(a_other->nominal, a_other->length, b_other->nominal, b_other->length)
                   ? a->length + smaller(gap, 1)
                   : 0;
    return overlap(a_other->start, a_other->length, b_other->start, b_other->length) ? a->length
                                                                                     : 0;
}

static void sort_boxes(box *boxes, size_t count, int direction, box **order)
{
    for (size_t i = 0; i < count; i++) {
        size_t place = i;
        const int64_t nominal = boxes[i].on[direction].nominal;
        for (; place > 0 && order[place - 1]->on[direction].nominal > nominal; place--)
            order[place] = order[place - 1];
        order[place] = &boxes[i];
    }
}

/* Pushes blocks onward until they are apart, then back from the grid's far edge. */
static void separate(box *boxes, size_t count, int direction, int64_t grid_cells)
{
    box *order[DIO_PLACEMENT_BATCH];
    sort_boxes(boxes, count, direction, order);
    for (size_t i = 0; i < count; i++) {
        extent *moved = &order[i]->on[direction];
        for (size_t j = 0; j < i; j++) {
            const int64_t needed = clearance(order[j], order[i], direction);
            if (needed > 0)
                moved->start = larger(moved->start, order[j]->on[direction].start + needed);
        }
    }
    for (size_t i = count; i-- > 0;) {
        extent *moved = &order[i]->on[direction];
        moved->start = smaller(moved->start, grid_cells - moved->length);
        for (size_t j = i + 1; j < count; j++) {
            const int64_t needed = clearance(order[i], order[j], direction);
            if (needed > 0)
                moved->start = smaller(moved->start, order[j]->on[direction].start - needed);
        }
        moved->start = larger(moved->start, 0);
    }
}

void dio_placement_find(const dio_cells_desc *desc, dio_cells_area picture, const dio_frame *frame,
                        size_t first, size_t count, dio_placement *places)
{
    const axis across = {frame->width, frame->text_columns, picture.column, picture.width,
                         desc->width};
    const axis down = {frame->height, frame->text_rows, picture.row, picture.height, desc->height};
    const dio_text_block *blocks = frame->blocks + first;
    box boxes[DIO_PLACEMENT_BATCH];
    for (size_t i = 0; i < count; i++) {
        const dio_text_block *block = &blocks[i];
        const uint32_t anchor = (uint32_t)block->anchor % 9;
        boxes[i].on[ACROSS] =
            place_alone(&across, block->x, anchor % 3, block->column, block->width);
        boxes[i].on[DOWN] = place_alone(&down, block->y, anchor / 3, block->row, block->height);
    }
    if (picture.width != frame->text_columns || picture.height != frame->text_rows) {
        separate(boxes, count, ACROSS, across.grid_cells);
        separate(boxes, count, DOWN, down.grid_cells);
    }
    for (size_t i = 0; i < count; i++) {
        const extent *on = boxes[i].on;
        places[i].column = on[ACROSS].start - (on[ACROSS].nominal - blocks[i].column);
        places[i].row = on[DOWN].start - (on[DOWN].nominal - blocks[i].row);
    }
}

static bool holds(const dio_text_block *outer, const dio_text_block *inner)
{
    return inner->column >= outer->column && inner->row >= outer->row &&
           (int64_t)inner->column + inner->width <= (int64_t)outer->column + outer->width &&
           (int64_t)inner->row + inner->height <= (int64_t)outer->row + outer->height;
}

/* Whether the two were drawn as parts of one thing: one on the other, as a monster on a line of a
 * map; side by side, as the words of a sentence; or flush, as the lines of a map. */
static bool belong_together(const dio_text_block *a, const dio_text_block *b)
{
    const bool beside =
        (int64_t)a->column + a->width == b->column && overlap(a->row, a->height, b->row, b->height);
    const bool flush = (int64_t)a->row + a->height == b->row && a->column == b->column &&
                       a->anchor == b->anchor && (uint32_t)a->anchor % 3 == 0;
    return holds(a, b) || beside || flush;
}

static bool meet(const dio_text_block *a, dio_placement at_a, const dio_text_block *b,
                 dio_placement at_b)
{
    return overlap(at_a.column, a->width, at_b.column, b->width) &&
           overlap(at_a.row, a->height, at_b.row, b->height);
}

bool dio_placement_garbles(const dio_cells_desc *desc, dio_cells_area picture,
                           const dio_frame *frame)
{
    const size_t count = frame->block_count;
    if (count < 2 || (picture.width >= frame->text_columns && picture.height >= frame->text_rows))
        return false;
    if (count > DIO_PLACEMENT_BATCH)
        return true;
    dio_placement places[DIO_PLACEMENT_BATCH];
    dio_placement_find(desc, picture, frame, 0, count, places);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++) {
            const dio_text_block *a = &frame->blocks[i], *b = &frame->blocks[j];
            const dio_placement drawn_a = {a->column, a->row}, drawn_b = {b->column, b->row};
            const bool moved_alike = places[i].column - a->column == places[j].column - b->column &&
                                     places[i].row - a->row == places[j].row - b->row;
            if (!moved_alike && (belong_together(a, b) || (meet(a, places[i], b, places[j]) &&
                                                           !meet(a, drawn_a, b, drawn_b))))
                return true;
        }
    return false;
}
