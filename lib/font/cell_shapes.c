/* The characters that fill a cell to its edges: box drawing, blocks, sextants and braille. */
#include "font/font.h"

#include <string.h>

enum { WIDTH = DIO_FONT_WIDTH, HEIGHT = DIO_FONT_HEIGHT, CENTER_X = 2, CENTER_Y = 6 };
typedef enum weight { NONE = '0', LIGHT = '1', HEAVY = '2', DOUBLE = '3' } weight;
typedef enum side { UP, RIGHT, DOWN, LEFT, SIDES } side;

/* From U+2500 on: the weight of the arm on each side. */
static const char ARMS[] =
    "0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0110 0210 0120 0220 "
    "0011 0012 0021 0022 1100 1200 2100 2200 1001 1002 2001 2002 1110 1210 2110 1120 "
    "2120 2210 1220 2220 1011 1012 2011 1021 2021 2012 1022 2022 0111 0112 0211 0212 "
    "0121 0122 0221 0222 1101 1102 1201 1202 2101 2102 2201 2202 1111 1112 1211 1212 "
    "2111 1121 2121 2112 2211 1122 1221 2212 1222 2122 2221 2222 0101 0202 1010 2020 "
    "0303 3030 0310 0130 0330 0013 0031 0033 1300 3100 3300 1003 3001 3003 1310 3130 "
    "3330 1013 3031 3033 0313 0131 0333 1303 3101 3303 1313 3131 3333 0110 0011 1001 "
    "1100 0000 0000 0000 0001 1000 0100 0010 0002 2000 0200 0020 0201 1020 0102 2010 ";

/* Sets or clears the pixels from the left and top up to, but without, the right and bottom. */
static void fill(dio_font_bitmap *bitmap, int32_t left, int32_t top, int32_t right, int32_t bottom,
                 bool set)
{
    const uint32_t mask = (1U << right) - (1U << left);
    for (int32_t y = top; y < bottom; y++)
        bitmap->rows[y] = (uint8_t)(set ? bitmap->rows[y] | mask : bitmap->rows[y] & ~mask);
}

/* A band from one edge to `reach` pixels past the centre, `before` and `after` thicker than one. */
static void fill_arm(dio_font_bitmap *bitmap, side to, int32_t before, int32_t after, int32_t reach,
                     bool set)
{
    if (to == UP || to == DOWN)
        fill(bitmap, CENTER_X - before, to == UP ? 0 : CENTER_Y - reach, CENTER_X + 1 + after,
             to == UP ? CENTER_Y + 1 + reach : HEIGHT, set);
    else
        fill(bitmap, to == LEFT ? 0 : CENTER_X - reach, CENTER_Y - before,
             to == LEFT ? CENTER_X + 1 + reach : WIDTH, CENTER_Y + 1 + after, set);
}

/* A double line is a band of three pixels, whose middle is then cleared. */
static void draw_box(const char arms[SIDES], dio_font_bitmap *bitmap)
{
    for (int32_t pass = 0; pass < 2; pass++) {
        for (side to = UP; to < SIDES; to++) {
            const char own = arms[to], opposite = arms[(to + 2) % SIDES];
            const char one = arms[(to + 1) % SIDES], other = arms[(to + 3) % SIDES];
            const bool meets_double = one == DOUBLE || other == DOUBLE;
            const bool meets_heavy = (one == HEAVY || other == HEAVY) && (to == UP || to == LEFT);
            const bool open =
                meets_double || (opposite == DOUBLE && (one == NONE || other == NONE));
            if (pass == 0 && own != NONE)
                fill_arm(bitmap, to, own == DOUBLE, own != LIGHT, meets_double || meets_heavy,
                         true);
            if (pass == 1 && own == DOUBLE)
                fill_arm(bitmap, to, 0, 0, open ? 0 : -1, false);
        }
    }
}

static void draw_line_character(uint32_t code, dio_font_bitmap *bitmap)
{
    const char *arms = ARMS + (size_t)(code - 0x2500) * (SIDES + 1);
    draw_box(arms, bitmap);
    const bool dashed = (code >= 0x2504 && code <= 0x250b) || (code >= 0x254c && code <= 0x254f);
    for (int32_t at = 2; dashed && arms[UP] != NONE && at < HEIGHT; at += 3)
        fill(bitmap, 0, at, WIDTH, at + 1, false);
    for (int32_t at = 2; dashed && arms[UP] == NONE && at < WIDTH; at += 3)
        fill(bitmap, at, 0, at + 1, HEIGHT, false);
    if (code >= 0x256d && code <= 0x2570) /* rounded corners */
        fill(bitmap, CENTER_X, CENTER_Y, CENTER_X + 1, CENTER_Y + 1, false);
    for (int32_t y = 0; y < HEIGHT; y++) {
        if (code == 0x2571 || code == 0x2573)
            fill(bitmap, WIDTH - 1 - y / 2, y, WIDTH - y / 2, y + 1, true);
        if (code == 0x2572 || code == 0x2573)
            fill(bitmap, y / 2, y, y / 2 + 1, y + 1, true);
    }
}

/* A bit for each part of a cell that is two parts wide, row by row. Braille leaves gaps. */
static void fill_parts(dio_font_bitmap *bitmap, uint32_t parts, int32_t rows, int32_t gap)
{
    for (int32_t part = 0; part < 2 * rows; part++) {
        const int32_t left = part % 2 * (WIDTH / 2), top = part / 2 * (HEIGHT / rows);
        if (parts >> part & 1)
            fill(bitmap, left, top, left + WIDTH / 2 - gap, top + HEIGHT / rows - gap, true);
    }
}

static void draw_block(uint32_t code, dio_font_bitmap *bitmap)
{
    static const uint8_t shades[3][4] = {
        {0x15, 0, 0x2a, 0}, {0x15, 0x2a, 0x15, 0x2a}, {0x2a, 0x3f, 0x15, 0x3f}};
    static const uint8_t quadrants[] = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    const int32_t index = (int32_t)code - 0x2580;
    if (code == 0x2580 || code == 0x2594)
        fill(bitmap, 0, 0, WIDTH, code == 0x2580 ? HEIGHT / 2 : 2, true);
    else if (code <= 0x2588)
        fill(bitmap, 0, HEIGHT - (index * HEIGHT + 4) / 8, WIDTH, HEIGHT, true);
    else if (code <= 0x258f)
        fill(bitmap, 0, 0, ((16 - index) * WIDTH + 4) / 8, HEIGHT, true);
    else if (code == 0x2590 || code == 0x2595)
        fill(bitmap, code == 0x2590 ? WIDTH / 2 : WIDTH - 1, 0, WIDTH, HEIGHT, true);
    else if (code >= 0x2596)
        fill_parts(bitmap, quadrants[code - 0x2596], 2, 0);
    else
        for (size_t y = 0; y < HEIGHT; y += 4)
            memcpy(bitmap->rows + y, shades[code - 0x2591], 4);
}

static void draw_braille(uint32_t dots, dio_font_bitmap *bitmap)
{
    static const uint8_t part_of_dot[] = {0, 2, 4, 1, 3, 5, 6, 7};
    for (size_t dot = 0; dot < sizeof part_of_dot; dot++)
        fill_parts(bitmap, (dots >> dot & 1) << part_of_dot[dot], 4, 1);
}

bool dio_font_cell_shape(uint32_t code, dio_font_bitmap *bitmap)
{
    /* The sextants skip the two patterns that are half blocks. */
    const uint32_t sextant = code - 0x1fb00;
    if (code >= 0x2500 && code < 0x2580)
        draw_line_character(code, bitmap);
    else if (code >= 0x2580 && code < 0x25a0)
        draw_block(code, bitmap);
    else if (code >= 0x2800 && code < 0x2900)
        draw_braille(code - 0x2800, bitmap);
    else if (sextant < 60)
        fill_parts(bitmap, sextant + 1 + sextant / 20, 3, 0);
    else
        return false;
    bitmap->fills_cell = true;
    return true;
}
