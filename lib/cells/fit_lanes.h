/*
 * The fitting itself, written once for both paths. The file that includes this supplies `lanes`,
 * which holds a 16-bit number for each of LANE_COUNT cells, and the operations on it.
 * Fractions are in 32768ths.
 */
#ifndef DIO_CELLS_FIT_LANES_H
#define DIO_CELLS_FIT_LANES_H

#include "cells/fit.h"
#include "cells/shapes.h"

#define PERCENT(value) all((value)*32768 / 100)

#ifdef __GNUC__
#define UNROLLED _Pragma("GCC unroll 32")
#else
#define UNROLLED
#endif

/* A cell whose channels each span no more than this is drawn as plain paper. */
#define FILL_FLAT 16
#define BRAILLE_FLAT 10
/* How far, in percent, dots go beyond the colour that they stand for. */
#define BRAILLE_OVERSHOOT 70
/* In ascii an edge spans more brightness than this, and is drawn heavy above the second. */
#define EDGE_SPAN 28
#define EDGE_HEAVY 64
/* The brighter part of a cell has more than this share of its brightest tone, and is this near. */
#define LIT_PERCENT 33
#define LIT_DEPTH 104

typedef struct color_lanes {
    lanes channel[3];
} color_lanes;

typedef struct cell_lanes {
    lanes shape;
    color_lanes ink, paper;
} cell_lanes;

typedef struct spread {
    color_lanes sum, low, high;
    lanes span; /* of the widest channel */
} spread;

LANES_FUNCTION lanes clamp(lanes value, lanes low, lanes high)
{
    return least(most(value, low), high);
}

LANES_FUNCTION lanes largest_channel(const color_lanes *color)
{
    return most(most(color->channel[0], color->channel[1]), color->channel[2]);
}

/* From 0 to 2040. */
LANES_FUNCTION lanes eight_lumas(const color_lanes *color)
{
    const lanes red = color->channel[0];
    return add(add(add(red, red), multiply(color->channel[1], all(5))), color->channel[2]);
}

LANES_FUNCTION spread measure(const color_lanes *samples, int count)
{
    spread found = {samples[0], samples[0], samples[0], all(0)};
    for (int c = 0; c < 3; c++) {
        for (int i = 1; i < count; i++) {
            found.sum.channel[c] = add(found.sum.channel[c], samples[i].channel[c]);
            found.low.channel[c] = least(found.low.channel[c], samples[i].channel[c]);
            found.high.channel[c] = most(found.high.channel[c], samples[i].channel[c]);
        }
        found.span = most(found.span, subtract(found.high.channel[c], found.low.channel[c]));
    }
    return found;
}

/* What brings a span close to 255, so that faint detail survives being squared in 16 bits. */
LANES_FUNCTION lanes zoom_factor(lanes span)
{
    const lanes small = choose(above(span, all(31)), all(4), all(8));
    return choose(above(span, all(127)), all(1), choose(above(span, all(63)), all(2), small));
}

/* Each sample's value in the channel that varies most. */
LANES_FUNCTION void widest_channel(const color_lanes *samples, const spread *range, lanes values[8])
{
    const lanes not_green =
        above(range->span, subtract(range->high.channel[1], range->low.channel[1]));
    const lanes not_red =
        above(range->span, subtract(range->high.channel[0], range->low.channel[0]));
    for (int i = 0; i < 8; i++) {
        const lanes *channel = samples[i].channel;
        values[i] = choose(not_green, choose(not_red, channel[2], channel[0]), channel[1]);
    }
}

LANES_FUNCTION void extremes(const lanes values[8], lanes *low, lanes *high)
{
    *low = *high = values[0];
    for (int i = 1; i < 8; i++) {
        *low = least(*low, values[i]);
        *high = most(*high, values[i]);
    }
}

LANES_FUNCTION lanes mask_above(const lanes values[8], lanes threshold)
{
    lanes mask = all(0);
    for (int i = 0; i < 8; i++)
        mask = add(mask, both(above(values[i], threshold), all(1 << i)));
    return mask;
}

/* A count of 0 gives 0. */
LANES_FUNCTION color_lanes mean(const color_lanes *sum, lanes count)
{
    static const int16_t reciprocals[8] = {32767, 16384, 10923, 8192, 6554, 5461, 4681, 4096};
    const lanes share = look_up(reciprocals, 8, most(subtract(count, all(1)), all(0)));
    color_lanes result;
    for (int c = 0; c < 3; c++)
        result.channel[c] = scale(sum->channel[c], share);
    return result;
}

/* Colours a mask with the means of the samples in and out of it, and counts those in it. */
LANES_FUNCTION lanes split(cell_lanes *cell, const color_lanes *samples, int count)
{
    color_lanes inside = {{all(0), all(0), all(0)}}, outside = inside;
    lanes inked = all(0);
    for (int i = 0; i < count; i++) {
        const lanes in = above(both(cell->shape, all(1 << i)), all(0));
        inked = subtract(inked, in);
        for (int c = 0; c < 3; c++) {
            const lanes part = both(in, samples[i].channel[c]);
            inside.channel[c] = add(inside.channel[c], part);
            outside.channel[c] = add(outside.channel[c], subtract(samples[i].channel[c], part));
        }
    }
    cell->ink = mean(&inside, inked);
    cell->paper = mean(&outside, subtract(all(count), inked));
    return inked;
}

LANES_FUNCTION void invert(cell_lanes *cell, lanes condition, int count)
{
    cell->shape = choose(condition, subtract(all((1 << count) - 1), cell->shape), cell->shape);
    for (int c = 0; c < 3; c++) {
        const lanes ink = cell->ink.channel[c];
        cell->ink.channel[c] = choose(condition, cell->paper.channel[c], ink);
        cell->paper.channel[c] = choose(condition, ink, cell->paper.channel[c]);
    }
}

LANES_FUNCTION lanes paper_is_brighter(const cell_lanes *cell)
{
    return both(above(cell->shape, all(0)),
                above(eight_lumas(&cell->paper), eight_lumas(&cell->ink)));
}

/*
 * Tries every way to part the samples in two. The least squared error belongs to the mask whose
 * summed deviation from the mean, squared and divided by both parts' sizes, is the greatest.
 */
LANES_FUNCTION lanes best_mask(const color_lanes *samples, int count)
{
    const spread range = measure(samples, count);
    if (!any(above(range.span, all(0))))
        return all(0);
    const lanes zoom = multiply(zoom_factor(range.span), all(8));
    color_lanes deviations[6], sum = {{all(0), all(0), all(0)}};
    for (int i = 0; i < count; i++)
        for (int c = 0; c < 3; c++) {
            const lanes scaled = multiply(samples[i].channel[c], all(count));
            deviations[i].channel[c] = multiply(subtract(scaled, range.sum.channel[c]), zoom);
        }
    /* In Gray code order each mask is one sample away from the last. */
    static const uint8_t flips[31] = {0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0, 4,
                                      0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};
    lanes best = all(0), best_gain = all(0);
    int mask = 0, size = 0;
    UNROLLED
    for (int step = 0; step < (1 << (count - 1)) - 1; step++) {
        mask ^= 1 << flips[step];
        const bool joins = mask >> flips[step] & 1;
        size += joins ? 1 : -1;
        lanes gain = all(0);
        for (int c = 0; c < 3; c++) {
            const lanes change = deviations[flips[step]].channel[c];
            if (joins)
                sum.channel[c] = add(sum.channel[c], change);
            else
                sum.channel[c] = subtract(sum.channel[c], change);
            gain = add(gain, scale(sum.channel[c], sum.channel[c]));
        }
        gain = scale(gain, all(32767 * (count - 1) / (size * (count - size))));
        best = choose(above(gain, best_gain), all(mask), best);
        best_gain = most(gain, best_gain);
    }
    return best;
}

/* The darker colour is the paper: on a dark picture it seldom changes, which saves bytes. */
LANES_FUNCTION cell_lanes fit_blocks(const color_lanes *samples, int count)
{
    cell_lanes cell;
    cell.shape = best_mask(samples, count);
    split(&cell, samples, count);
    invert(&cell, paper_is_brighter(&cell), count);
    return cell;
}

/* A dot covers a third of its sample, so stronger ink and the paper make up the rest. */
LANES_FUNCTION cell_lanes fit_braille(const color_lanes *samples)
{
    /* By count of dots: the area they stand for, and the area they cover, over the paper's. The
     * first is a fifth short, as the whole of it would put a halo around every thin line. */
    static const int16_t part_shares[8] = {0, 3400, 7100, 11500, 16700};
    static const int16_t dot_shares[8] = {0, 1410, 2950, 4630, 6480};
    const spread range = measure(samples, 8);
    lanes values[8], low, high;
    widest_channel(samples, &range, values);
    extremes(values, &low, &high);
    cell_lanes cell;
    cell.shape = both(above(range.span, all(BRAILLE_FLAT)),
                      mask_above(values, scale(add(low, high), PERCENT(50))));
    lanes dots = split(&cell, samples, 8);
    /* The dots go to the smaller part, or to the brighter if they are equal. */
    const lanes inverted = above(subtract(dots, paper_is_brighter(&cell)), all(4));
    invert(&cell, inverted, 8);
    dots = choose(inverted, subtract(all(8), dots), dots);
    const lanes part_share = look_up(part_shares, 8, dots);
    const lanes dot_share = look_up(dot_shares, 8, dots);
    for (int c = 0; c < 3; c++) {
        const lanes paper = cell.paper.channel[c], ink = cell.ink.channel[c];
        const lanes contrast = subtract(ink, paper);
        cell.ink.channel[c] =
            clamp(add(ink, scale(contrast, PERCENT(BRAILLE_OVERSHOOT))), all(0), all(255));
        const lanes missing = subtract(scale(contrast, part_share),
                                       scale(subtract(cell.ink.channel[c], paper), dot_share));
        cell.paper.channel[c] = clamp(add(paper, missing), all(0), all(255));
    }
    return cell;
}

/* The glyph that removes the most error, given that its ink must be a colour the cell has. */
LANES_FUNCTION lanes best_fill_glyph(const color_lanes *samples, const spread *range)
{
    lanes values[8], sum = all(0), low, high;
    widest_channel(samples, range, values);
    for (int i = 0; i < 8; i++)
        sum = add(sum, values[i]);
    const lanes zoom = multiply(zoom_factor(range->span), all(4));
    for (int i = 0; i < 8; i++)
        values[i] = multiply(subtract(multiply(values[i], all(8)), sum), zoom);
    extremes(values, &low, &high);
    lanes best = all(0), best_gain = all(0);
    for (int glyph = 1; glyph < DIO_FILL_GLYPHS; glyph++) {
        lanes wanted = all(0);
        UNROLLED
        for (int i = 0; i < 8; i++)
            wanted = add(wanted, scale(values[i], all(dio_fill_patterns[i][glyph])));
        const lanes reach = all(dio_fill_reaches[glyph]);
        const lanes given = clamp(wanted, scale(low, reach), scale(high, reach));
        const lanes gain = scale(given, subtract(add(wanted, wanted), given));
        best = choose(above(gain, best_gain), all(glyph), best);
        best_gain = most(gain, best_gain);
    }
    return best;
}

/* The ink comes by least squares, and the paper then keeps the cell's mean colour. */
LANES_FUNCTION cell_lanes fit_ascii_fill(const color_lanes *samples)
{
    const spread range = measure(samples, 8);
    const color_lanes middle = mean(&range.sum, all(8));
    const lanes detailed = above(range.span, all(FILL_FLAT));
    cell_lanes cell = {all(0), middle, middle};
    if (!any(detailed))
        return cell;
    cell.shape = both(detailed, best_fill_glyph(samples, &range));
    lanes pattern[8];
    for (int i = 0; i < 8; i++)
        pattern[i] = look_up(dio_fill_patterns[i], DIO_FILL_GLYPHS, cell.shape);
    const lanes strength = look_up(dio_fill_strengths, DIO_FILL_GLYPHS, cell.shape);
    const lanes ink_share = look_up(dio_fill_ink_shares, DIO_FILL_GLYPHS, cell.shape);
    for (int c = 0; c < 3; c++) {
        const lanes level = middle.channel[c];
        lanes wanted = all(0);
        for (int i = 0; i < 8; i++) {
            const lanes deviation = multiply(subtract(samples[i].channel[c], level), all(16));
            wanted = add(wanted, scale(deviation, pattern[i]));
        }
        const lanes down = subtract(range.low.channel[c], level);
        const lanes up = subtract(range.high.channel[c], level);
        const lanes offset =
            clamp(scale(wanted, strength), add(down, scale(down, PERCENT(DIO_FILL_OVERSHOOT))),
                  add(up, scale(up, PERCENT(DIO_FILL_OVERSHOOT))));
        cell.ink.channel[c] = clamp(add(level, offset), all(0), all(255));
        const lanes excess = scale(subtract(cell.ink.channel[c], level), ink_share);
        cell.paper.channel[c] = clamp(subtract(level, excess), all(0), all(255));
    }
    return cell;
}

/* The sample in a mask that is nearest to the mask's mean. The mean itself would be muddy. */
LANES_FUNCTION color_lanes typical_color(const color_lanes *samples, lanes mask)
{
    cell_lanes parts = {.shape = mask};
    split(&parts, samples, 8);
    color_lanes best = parts.ink;
    lanes best_distance = all(INT16_MAX);
    for (int i = 0; i < 8; i++) {
        lanes distance = both(above(all(1), both(mask, all(1 << i))), all(1024));
        for (int c = 0; c < 3; c++)
            distance =
                add(distance, absolute(subtract(samples[i].channel[c], parts.ink.channel[c])));
        const lanes nearer = above(best_distance, distance);
        best_distance = least(distance, best_distance);
        for (int c = 0; c < 3; c++)
            best.channel[c] = choose(nearer, samples[i].channel[c], best.channel[c]);
    }
    return best;
}

/* Weak channels gain a little more than the strongest, since thin strokes read better pale. */
LANES_FUNCTION color_lanes brighten(color_lanes color)
{
    const lanes peak = multiply(largest_channel(&color), all(3));
    for (int c = 0; c < 3; c++) {
        const lanes headroom = subtract(all(4 * 255), add(peak, color.channel[c]));
        color.channel[c] =
            add(color.channel[c], scale(color.channel[c], multiply(headroom, all(32))));
    }
    return color;
}

/*
 * A cell with an edge in it takes the glyph for the outline of its brighter part, however dim; any
 * other takes one for its brightness. The ink is the colour of that part, brightened, since even
 * the densest glyph leaves most of its cell black.
 */
LANES_FUNCTION cell_lanes fit_ascii(const color_lanes *samples)
{
    lanes tones[8], sum = all(0), low, high;
    for (int i = 0; i < 8; i++) {
        const lanes sixteen =
            add(eight_lumas(&samples[i]), multiply(largest_channel(&samples[i]), all(8)));
        tones[i] = most(subtract(scale(sixteen, all(32768 / 16)), all(DIO_FIT_BLACK)), all(0));
        sum = add(sum, tones[i]);
    }
    extremes(tones, &low, &high);
    const color_lanes black = {{all(0), all(0), all(0)}};
    cell_lanes cell = {all(0), black, black};
    if (!any(above(high, all(0))))
        return cell;
    const lanes threshold = clamp(scale(high, PERCENT(LIT_PERCENT)), subtract(high, all(LIT_DEPTH)),
                                  subtract(high, all(1)));
    const lanes lit = mask_above(tones, threshold);
    cell.ink = brighten(typical_color(samples, lit));
    const lanes edge = both(above(subtract(high, low), all(EDGE_SPAN)), above(all(255), lit));
    const lanes outlines =
        choose(above(high, all(EDGE_HEAVY)), all(DIO_ASCII_HEAVY), all(DIO_ASCII_LIGHT));
    const lanes tone = scale(sum, all(32768 / 8 / DIO_ASCII_TONE_STEP));
    cell.shape = choose(edge, add(outlines, lit), tone);
    return cell;
}

LANES_FUNCTION cell_lanes fit_cells(dio_glyphs glyphs, dio_color *const *rows, size_t column)
{
    color_lanes samples[8];
    if (glyphs == DIO_GLYPHS_HALF) {
        load_singles(rows[0] + column, samples[0].channel);
        load_singles(rows[1] + column, samples[1].channel);
        return fit_blocks(samples, 2);
    }
    load_pairs(rows[0] + 2 * column, samples[0].channel, samples[1].channel);
    load_pairs(rows[1] + 2 * column, samples[2].channel, samples[3].channel);
    if (glyphs == DIO_GLYPHS_QUADRANT)
        return fit_blocks(samples, 4);
    load_pairs(rows[2] + 2 * column, samples[4].channel, samples[5].channel);
    if (glyphs == DIO_GLYPHS_SEXTANT)
        return fit_blocks(samples, 6);
    load_pairs(rows[3] + 2 * column, samples[6].channel, samples[7].channel);
    if (glyphs == DIO_GLYPHS_BRAILLE)
        return fit_braille(samples);
    return glyphs == DIO_GLYPHS_ASCII ? fit_ascii(samples) : fit_ascii_fill(samples);
}

LANES_FUNCTION void fit_run(dio_fit *fit, dio_glyphs glyphs, dio_color *const *rows, int32_t first,
                            int32_t count)
{
    for (size_t i = 0; i < (size_t)count; i += LANE_COUNT) {
        const cell_lanes cell = fit_cells(glyphs, rows, (size_t)first + i);
        store(fit->shapes + i, cell.shape);
        store_colors(fit->inks + i, cell.ink.channel);
        store_colors(fit->papers + i, cell.paper.channel);
    }
}

#endif
