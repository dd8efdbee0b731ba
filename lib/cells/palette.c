#include "cells/palette.h"

#include "base/memory.h"
#include "base/number.h"

/* Among the basic colours, anything dimmer than this is black, so dim backgrounds stay dark. */
#define BASIC_DARK 72
#define BASIC_DARK_BLUE 44
/* The least chroma with which a dark colour keeps its hue among the 256, and the same for blue. */
#define LEAST_CHROMA 22
#define LEAST_BLUE 20
/* From here up, the cube has colours that are near enough. */
#define DARK_TINT 112
/* No colour with a channel this high is taken for black. */
#define NEVER_BLACK 128

/* As xterm has them. Themes change these, so they are matched by hue and not by distance. */
static const dio_cell_color basic[16] = {
    {0, 0, 0, 0},       {205, 0, 0, 1},    {0, 205, 0, 2},    {205, 205, 0, 3},
    {0, 0, 238, 4},     {205, 0, 205, 5},  {0, 205, 205, 6},  {229, 229, 229, 7},
    {127, 127, 127, 8}, {255, 0, 0, 9},    {0, 255, 0, 10},   {255, 255, 0, 11},
    {92, 92, 255, 12},  {255, 0, 255, 13}, {0, 255, 255, 14}, {255, 255, 255, 15},
};

static const uint8_t cube_levels[6] = {0, 95, 135, 175, 215, 255};

static dio_cell_color match_basic(dio_cell_color color, bool has_bright)
{
    const int32_t high = dio_largest_channel(color);
    const int32_t low = dio_min(dio_min(color.r, color.g), color.b);
    const int32_t chroma = high - low;
    if (chroma * 10 <= high * 3) {
        if (!has_bright)
            return basic[high < 96 ? 0 : 7];
        return basic[high < 64 ? 0 : high < 172 ? 8 : high < 240 ? 7 : 15];
    }
    const int32_t lit = low + chroma * 11 / 20;
    /* Orange, brown and skin are nearer to yellow than their green alone would say. */
    const int32_t green_lit = color.r == high ? low + chroma * 7 / 20 : lit;
    const int32_t hue = (color.r > lit) | (color.g > green_lit) << 1 | (color.b > lit) << 2;
    /* Blue is dark enough to stand for a dim colour. */
    if (hue == 4 ? high < BASIC_DARK_BLUE : dio_brightness(color) < BASIC_DARK)
        return basic[0];
    /* The darker blue is hard to see on black, so paler blues leave it early. */
    const bool bright = has_bright && (hue == 4 ? dio_luma(color) > 72 : high > 224);
    return basic[hue + (bright ? 8 : 0)];
}

/*
 * Squared, and in a unit that depends on `wanted`. A wrong hue counts extra, and the aim is a fifth
 * more saturated than the colour: by plain distance, brown comes out pink and much else grey.
 */
static int64_t distance(dio_cell_color wanted, dio_cell_color offered)
{
    const int64_t light = dio_luma(wanted) - dio_luma(offered);
    const int64_t x = (2 * wanted.r - wanted.g - wanted.b) * 6 / 5;
    const int64_t y = (wanted.g - wanted.b) * 21 / 10;
    const int64_t dx = 2 * offered.r - offered.g - offered.b - x;
    const int64_t dy = (offered.g - offered.b) * 7 / 4 - y;
    const int64_t sideways = x * dy - y * dx;
    return (12 * light * light + dx * dx + dy * dy) * (x * x + y * y + 1) + 2 * sideways * sideways;
}

/* The lower of the two cube levels that a value lies between. */
static int32_t level_below(int32_t value)
{
    return value < 95 ? 0 : dio_min((value - 55) / 40, 4);
}

static int32_t chroma_of(dio_cell_color color)
{
    return dio_largest_channel(color) - dio_min(dio_min(color.r, color.g), color.b);
}

/* Whether a colour is a tint that is too dark for the cube, which has nothing between 0 and 95. */
static bool is_dark_tint(dio_cell_color color)
{
    const int32_t high = dio_largest_channel(color), chroma = chroma_of(color);
    /* Full blue is as dark as a night sky; any other hue would light it up. */
    return high < DARK_TINT && chroma * 3 > high &&
           chroma >= (color.b == high && color.r < high * 2 / 3 ? LEAST_BLUE : LEAST_CHROMA);
}

/* For those, what counts is the hue and the lightness. Every choice is far too saturated. */
static int64_t tint_distance(dio_cell_color wanted, dio_cell_color offered)
{
    const int64_t light = dio_luma(wanted) - dio_luma(offered);
    const int64_t excess = chroma_of(offered) - chroma_of(wanted);
    const int64_t x = 2 * wanted.r - wanted.g - wanted.b, y = (wanted.g - wanted.b) * 7 / 4;
    const int64_t u = 2 * offered.r - offered.g - offered.b, v = (offered.g - offered.b) * 7 / 4;
    /* Water must not turn teal, nor a night purple. */
    const bool clearly_blue = wanted.b * 4 >= wanted.g * 5 && wanted.b * 2 > wanted.r * 3;
    if (x * u + y * v <= 0 || (clearly_blue && offered.b <= dio_max(offered.r, offered.g)))
        return INT64_MAX;
    const int64_t sideways = x * v - y * u;
    /* Stronger blues are still dark, and keep the parts of a night scene apart. */
    const bool blue = offered.r == 0 && offered.b > offered.g;
    return light * light + excess * excess / (blue ? 50 : 6) +
           8000 * sideways * sideways / ((x * x + y * y) * (u * u + v * v));
}

/* Only the cube and the greys are used: no theme changes them. */
static dio_cell_color match_256(dio_cell_color color)
{
    const bool tinted = is_dark_tint(color);
    const int32_t step = dio_min(dio_max(dio_luma(color) - 3, 0) / 10, 23);
    const uint8_t grey = (uint8_t)(8 + 10 * step);
    dio_cell_color best = {grey, grey, grey, (uint8_t)(232 + step)};
    int64_t best_distance = tinted ? INT64_MAX : distance(color, best);
    const int32_t below[3] = {level_below(color.r), level_below(color.g), level_below(color.b)};
    /* The corners of the colour's own cube; for a tint, also the first with one more step of blue.
     */
    for (int32_t corner = 0; corner < (tinted ? 9 : 8); corner++) {
        const int32_t r = below[0] + (corner & 1), g = below[1] + (corner >> 1 & 1),
                      b = below[2] + (corner >> 2);
        const dio_cell_color near = {cube_levels[r], cube_levels[g], cube_levels[b],
                                     (uint8_t)(16 + 36 * r + 6 * g + b)};
        if (near.r == color.r && near.g == color.g && near.b == color.b)
            return near;
        const int64_t near_distance = (tinted ? tint_distance : distance)(color, near);
        if (near_distance < best_distance) {
            best = near;
            best_distance = near_distance;
        }
    }
    return best;
}

static dio_cell_color match(dio_depth depth, dio_cell_color color)
{
    if (depth == DIO_DEPTH_256)
        return match_256(color);
    if (depth == DIO_DEPTH_16 || depth == DIO_DEPTH_8)
        return match_basic(color, depth == DIO_DEPTH_16);
    return color;
}

void dio_palette_start(dio_palette *palette, dio_depth depth)
{
    palette->depth = depth;
    palette->black = match(depth, (dio_cell_color){0, 0, 0, 0});
    palette->white = match(depth, (dio_cell_color){255, 255, 255, 0});
    for (size_t i = 0; i < DIO_COUNT(palette->memo); i++) {
        palette->memo[i].asked = 0;
        palette->memo[i].answer = palette->black;
    }
}

dio_cell_color dio_palette_match(dio_palette *palette, dio_cell_color color)
{
    const uint32_t asked = dio_color_bits(color);
    const uint32_t slot = asked * UINT32_C(0x9e3779b1) >> (32 - DIO_PALETTE_MEMO_BITS);
    if (palette->memo[slot].asked != asked) {
        palette->memo[slot].asked = asked;
        palette->memo[slot].answer = match(palette->depth, color);
    }
    return palette->memo[slot].answer;
}

dio_cell_color dio_palette_match_lit(dio_palette *palette, dio_cell_color color)
{
    const dio_cell_color found = dio_palette_match(palette, color);
    const int32_t high = dio_largest_channel(color);
    if (dio_largest_channel(found) > 0 || high == 0)
        return found;
    const dio_cell_color raised = {(uint8_t)(color.r * NEVER_BLACK / high),
                                   (uint8_t)(color.g * NEVER_BLACK / high),
                                   (uint8_t)(color.b * NEVER_BLACK / high), 0};
    return dio_palette_match(palette, raised);
}
