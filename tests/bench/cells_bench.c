/* Pixels to cells against libchafa, and cells to bytes against ncurses. */
#include "config.h"

#include "tests/bench/bench.h"

#include <diorama/frontend.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_CHAFA
#include <chafa.h>
#endif
#ifdef DIO_WITH_TUI
#include <curses.h>
#endif

enum { WIDTH = 200, HEIGHT = 50 };

#if defined(HAVE_CHAFA) || defined(DIO_WITH_TUI)
/* Gradients, edges and noise: no cell is flat, and hardly two are alike. */
static dio_frame detailed_frame(int width, int height, int seed)
{
    dio_color *pixels = malloc(sizeof *pixels * width * height);
    BENCH_REQUIRE(pixels);
    uint32_t noise = seed;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            noise = noise * 1664525 + 1013904223;
            const int ring = (x * x + y * y + 97 * seed) / 300 % 2 * 90;
            const int check = (x / 7 + y / 5 + seed) % 2 * 90;
            pixels[y * width + x] = dio_rgb(x * 100 / width + ring + (noise >> 26),
                                            y * 100 / height + check + (noise >> 20 & 63),
                                            ring + check + (noise >> 14 & 63));
        }
    return (dio_frame){.width = width, .height = height, .pixels = pixels};
}

/* The cells have the proportions with which the frame fills the whole grid, as the peer's does. */
static dio_cells *filled_grid(const dio_frame *frame, dio_glyphs glyphs)
{
    dio_cells *cells = dio_cells_new(&(dio_cells_desc){.width = WIDTH,
                                                       .height = HEIGHT,
                                                       .glyphs = glyphs,
                                                       .cell_width = frame->width * HEIGHT,
                                                       .cell_height = frame->height * WIDTH});
    BENCH_REQUIRE(cells && dio_cells_draw(cells, frame) == DIO_OK);
    const dio_cells_area picture = dio_cells_picture(cells);
    BENCH_REQUIRE(picture.width == WIDTH && picture.height == HEIGHT);
    return cells;
}
#endif

#ifdef HAVE_CHAFA
typedef struct conversion {
    dio_frame frame;
    dio_cells *cells;
    ChafaCanvas *canvas;
} conversion;

static void convert_ours(void *context)
{
    conversion *self = context;
    BENCH_REQUIRE(dio_cells_draw(self->cells, &self->frame) == DIO_OK);
}

static void convert_chafa(void *context)
{
    conversion *self = context;
    chafa_canvas_draw_all_pixels(self->canvas, CHAFA_PIXEL_RGBA8_UNASSOCIATED,
                                 (const guint8 *)self->frame.pixels, self->frame.width,
                                 self->frame.height, self->frame.width * 4);
}

static ChafaCanvas *chafa_grid(dio_glyphs glyphs)
{
    static const char *const symbols[] = {
        "ascii",
        "ascii",
        "space+solid+vhalf",
        "space+solid+half+quad",
        "space+solid+hhalf+sextant",
        "space+braille",
    };
    chafa_set_n_threads(1);
    ChafaSymbolMap *map = chafa_symbol_map_new();
    BENCH_REQUIRE(chafa_symbol_map_apply_selectors(map, symbols[glyphs], NULL));
    ChafaCanvasConfig *config = chafa_canvas_config_new();
    chafa_canvas_config_set_geometry(config, WIDTH, HEIGHT);
    chafa_canvas_config_set_canvas_mode(config, CHAFA_CANVAS_MODE_TRUECOLOR);
    chafa_canvas_config_set_work_factor(config, 0);
    chafa_canvas_config_set_symbol_map(config, map);
    chafa_canvas_config_set_fg_only_enabled(config, glyphs == DIO_GLYPHS_ASCII);
    ChafaCanvas *canvas = chafa_canvas_new(config);
    chafa_canvas_config_unref(config);
    chafa_symbol_map_unref(map);
    return canvas;
}

static int brighter_green(int ink, int paper)
{
    const int first = ink < 0 ? 0 : ink >> 8 & 255, second = paper < 0 ? 0 : paper >> 8 & 255;
    return first > second ? first : second;
}

/* Whether the two pictures are light and dark in the same places: a correlation above a half. */
static bool alike(const conversion *self)
{
    double a = 0, b = 0, aa = 0, bb = 0, ab = 0;
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++) {
            const dio_cell cell = dio_cells_row(self->cells, row)[column];
            int ink = 0, paper = 0;
            chafa_canvas_get_colors_at(self->canvas, column, row, &ink, &paper);
            const double ours = brighter_green(cell.ink.g << 8, cell.paper.g << 8);
            const double theirs = brighter_green(ink, paper);
            a += ours, b += theirs, aa += ours * ours, bb += theirs * theirs, ab += ours * theirs;
        }
    const double count = WIDTH * HEIGHT, shared = count * ab - a * b;
    return shared > 0 && 4 * shared * shared > (count * aa - a * a) * (count * bb - b * b);
}

static void compare_with_chafa(dio_glyphs glyphs, int width, int height)
{
    conversion self = {.frame = detailed_frame(width, height, 1), .canvas = chafa_grid(glyphs)};
    self.cells = filled_grid(&self.frame, glyphs);
    BENCH_REQUIRE(dio_cells_draw(self.cells, NULL) == DIO_OK);
    const bench_times times = bench_race((bench_side){.run = convert_ours, .context = &self},
                                         (bench_side){.run = convert_chafa, .context = &self}, 20);
    bench_report(times, alike(&self));
    chafa_canvas_unref(self.canvas);
    dio_cells_free(self.cells);
    free((void *)self.frame.pixels);
}
#else
static void compare_with_chafa(dio_glyphs glyphs, int width, int height)
{
    (void)glyphs, (void)width, (void)height;
    bench_skip("libchafa is not installed");
}
#endif

#define CELLS_BENCH(identifier, name, glyphs, width, height) \
    BENCH(identifier, name) \
    { \
        compare_with_chafa(glyphs, width, height); \
    }

CELLS_BENCH(cells_ascii, "cells-ascii", DIO_GLYPHS_ASCII, 400, 200)
CELLS_BENCH(cells_ascii_fill, "cells-ascii-fill", DIO_GLYPHS_ASCII_FILL, 400, 200)
CELLS_BENCH(cells_half, "cells-half", DIO_GLYPHS_HALF, 400, 200)
CELLS_BENCH(cells_quadrant, "cells-quadrant", DIO_GLYPHS_QUADRANT, 400, 200)
CELLS_BENCH(cells_sextant, "cells-sextant", DIO_GLYPHS_SEXTANT, 400, 200)
CELLS_BENCH(cells_braille, "cells-braille", DIO_GLYPHS_BRAILLE, 400, 200)
CELLS_BENCH(cells_odd_scale, "cells-odd-scale", DIO_GLYPHS_ASCII, 333, 187)

#if defined(DIO_WITH_TUI) && defined(NCURSES_EXT_COLORS)
enum { FRAMES = 20 };

/* Each frame has its own grid, so that neither side's time includes converting pixels. */
typedef struct presentation {
    dio_cells *grids[FRAMES];
    dio_frame frames[FRAMES];
    FILE *our_file, *their_file, *no_input;
    SCREEN *screen;
} presentation;

static void prepare_ours(void *context)
{
    presentation *self = context;
    rewind(self->our_file);
    for (int i = 0; i < FRAMES; i++) {
        BENCH_REQUIRE(dio_cells_draw(self->grids[i], &self->frames[(i + 1) % FRAMES]) == DIO_OK);
        dio_cells_present(self->grids[i], NULL);
        BENCH_REQUIRE(dio_cells_draw(self->grids[i], &self->frames[i]) == DIO_OK);
    }
}

static void present_ours(void *context)
{
    presentation *self = context;
    for (int i = 0; i < FRAMES; i++) {
        size_t size = 0;
        const char *bytes = dio_cells_present(self->grids[i], &size);
        BENCH_REQUIRE(fwrite(bytes, 1, size, self->our_file) == size);
        BENCH_REQUIRE(fflush(self->our_file) == 0);
    }
}

static void close_screen(presentation *self)
{
    if (self->screen) {
        endwin();
        delscreen(self->screen);
    }
    self->screen = NULL;
}

static void prepare_curses(void *context)
{
    presentation *self = context;
    close_screen(self);
    rewind(self->their_file);
    self->screen = newterm("xterm-direct", self->their_file, self->no_input);
    if (self->screen)
        BENCH_REQUIRE(start_color() == OK && resize_term(HEIGHT, WIDTH) == OK);
}

static int direct_color(dio_cell_color color)
{
    return color.r << 16 | color.g << 8 | color.b;
}

static void present_curses(void *context)
{
    presentation *self = context;
    for (int i = 0; i < FRAMES; i++) {
        for (int row = 0; row < HEIGHT; row++) {
            const dio_cell *line = dio_cells_row(self->grids[i], row);
            cchar_t characters[WIDTH];
            for (int column = 0; column < WIDTH; column++) {
                const dio_cell *cell = &line[column];
                int pair = alloc_pair(direct_color(cell->ink), direct_color(cell->paper));
                const wchar_t text[] = {(wchar_t)cell->code, 0};
                BENCH_REQUIRE(setcchar(&characters[column], text, A_NORMAL, 0, &pair) == OK);
            }
            mvadd_wchnstr(row, 0, characters, WIDTH);
        }
        BENCH_REQUIRE(refresh() == OK);
    }
}

/* Two colours a cell take at least this many bytes, so a file of that size holds whole frames. */
static bool sent_everything(FILE *file)
{
    return fseek(file, 0, SEEK_END) == 0 && ftell(file) > 26L * FRAMES * WIDTH * HEIGHT;
}

BENCH(present_full, "present-full")
{
    presentation self = {.our_file = tmpfile(), .their_file = tmpfile(), .no_input = tmpfile()};
    BENCH_REQUIRE(self.our_file && self.their_file && self.no_input);
    for (int i = 0; i < FRAMES; i++) {
        self.frames[i] = detailed_frame(2 * WIDTH, 4 * HEIGHT, i + 1);
        self.grids[i] = filled_grid(&self.frames[i], DIO_GLYPHS_ASCII_FILL);
    }
    prepare_curses(&self);
    if (self.screen) {
        const bench_times times =
            bench_race((bench_side){present_ours, &self, FRAMES, prepare_ours},
                       (bench_side){present_curses, &self, FRAMES, prepare_curses}, 3);
        bench_report(times, sent_everything(self.our_file) && sent_everything(self.their_file));
    } else {
        bench_skip("terminfo has no xterm-direct");
    }
    close_screen(&self);
    for (int i = 0; i < FRAMES; i++) {
        dio_cells_free(self.grids[i]);
        free((void *)self.frames[i].pixels);
    }
    fclose(self.our_file);
    fclose(self.their_file);
    fclose(self.no_input);
}
#else
BENCH(present_full, "present-full")
{
    bench_skip("it needs ncursesw 6.1 or later");
}
#endif
