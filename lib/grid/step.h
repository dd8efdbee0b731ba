/* Single steps: their order, which breaks every tie, their cost, and which are allowed. */
#ifndef DIO_GRID_STEP_H
#define DIO_GRID_STEP_H

#include "grid/terrain.h"

enum { DIO_STRAIGHT_STEPS = 4, DIO_STEPS = 8 };

/* North, east, south and west; then, for each of those, the diagonal that follows it clockwise. */
static inline dio_spot dio_step_from(dio_spot from, int32_t step)
{
    static const dio_spot moves[DIO_STEPS] = {{0, -1}, {1, 0}, {0, 1},  {-1, 0},
                                              {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    return (dio_spot){from.column + moves[step].column, from.row + moves[step].row};
}

static inline int32_t dio_step_opposite(int32_t step)
{
    return step ^ 2;
}

/* The terrain, with its defaults filled in. */
static inline dio_terrain dio_step_rules(const dio_terrain *terrain)
{
    dio_terrain rules = *terrain;
    rules.straight = rules.straight ? rules.straight : 1;
    rules.diagonal = rules.diagonal ? rules.diagonal : rules.straight;
    return rules;
}

static inline int32_t dio_step_count(const dio_terrain *rules)
{
    return rules->moves == DIO_MOVES_FOUR ? DIO_STRAIGHT_STEPS : DIO_STEPS;
}

/* A blocked cell is entered only as a goal, and then costs 1. */
static inline int64_t dio_step_cost(const dio_terrain *rules, int32_t step, int32_t entered)
{
    return (int64_t)(entered > 0 ? entered : 1) *
           (step < DIO_STRAIGHT_STEPS ? rules->straight : rules->diagonal);
}

/* Whether a step is a diagonal that the rules bar. `open` has a bit for each straight step that
 * leads to a cell which is not blocked. */
static inline bool dio_step_cuts_corner(const dio_terrain *rules, int32_t step, uint32_t open)
{
    const uint32_t sides =
        1U << (step % DIO_STRAIGHT_STEPS) | 1U << ((step + 1) % DIO_STRAIGHT_STEPS);
    return rules->moves == DIO_MOVES_AROUND_CORNERS && step >= DIO_STRAIGHT_STEPS &&
           (open & sides) != sides;
}

#endif
