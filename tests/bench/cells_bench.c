/* Pixels to cells against libchafa, and cells to bytes against snprintf() and ncurses. */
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
#include "tui/output/painter.h"

#include <curses.h>
#endif

enum { WIDTH = 200, HEIGHT = 50 };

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
static dio_cells *filled_grid(const dio_frame *frame, dio_glyphs glyphs, dio_depth depth)
{
    dio_cells *cells = dio_cells_new(&(dio_cells_desc){.width = WIDTH,
                                                       .height = HEIGHT,
                                                       .glyphs = glyphs,
                                                       .depth = depth,
                                                       .cell_width = frame->width * HEIGHT,
                                                       .cell_height = frame->height * WIDTH});
    BENCH_REQUIRE(cells && dio_cells_draw(cells, frame) == DIO_OK);
    const dio_cells_area picture = dio_cells_picture(cells);
    BENCH_REQUIRE(picture.width == WIDTH && picture.height == HEIGHT);
    return cells;
}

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
        "ascii",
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
    self.cells = filled_grid(&self.frame, glyphs, DIO_DEPTH_TRUE);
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

#define CELLS_BENCH(identifier, name, glyphs, width, height, target) \
    BENCH(identifier, name, target) \
    { \
        compare_with_chafa(glyphs, width, height); \
    }

CELLS_BENCH(cells_ascii, "cells-ascii", DIO_GLYPHS_ASCII, 400, 200, 0.02)
CELLS_BENCH(cells_ascii_fill, "cells-ascii-fill", DIO_GLYPHS_ASCII_FILL, 400, 200, 0.02)
CELLS_BENCH(cells_ascii_outline, "cells-ascii-outline", DIO_GLYPHS_ASCII_OUTLINE, 400, 200, 0.1)
CELLS_BENCH(cells_half, "cells-half", DIO_GLYPHS_HALF, 400, 200, 0.02)
CELLS_BENCH(cells_quadrant, "cells-quadrant", DIO_GLYPHS_QUADRANT, 400, 200, 0.02)
CELLS_BENCH(cells_sextant, "cells-sextant", DIO_GLYPHS_SEXTANT, 400, 200, 0.02)
CELLS_BENCH(cells_braille, "cells-braille", DIO_GLYPHS_BRAILLE, 400, 200, 0.02)
CELLS_BENCH(cells_odd_scale, "cells-odd-scale", DIO_GLYPHS_ASCII, 333, 187, 0.04)

enum { FRAMES = 20, LONGEST_CELL = 48 };

/* Each frame has its own grid, so that neither side's time includes converting pixels. */
typedef struct presentation {
    dio_cells *grids[FRAMES];
    dio_frame frames[FRAMES];
    FILE *files[2]; /* ours and theirs */
} presentation;

static presentation open_presentation(dio_depth depth)
{
    presentation self = {.files = {tmpfile(), tmpfile()}};
    BENCH_REQUIRE(self.files[0] && self.files[1]);
    for (int i = 0; i < FRAMES; i++) {
        self.frames[i] = detailed_frame(2 * WIDTH, 4 * HEIGHT, i + 1);
        self.grids[i] = filled_grid(&self.frames[i], DIO_GLYPHS_ASCII_FILL, depth);
    }
    return self;
}

/* Returns whether both sides wrote at least that many bytes for each cell of each frame. */
static bool close_presentation(presentation *self, long cell_bytes)
{
    bool whole = true;
    for (int i = 0; i < 2; i++) {
        whole &= fseek(self->files[i], 0, SEEK_END) == 0 &&
                 ftell(self->files[i]) > cell_bytes * FRAMES * WIDTH * HEIGHT;
        fclose(self->files[i]);
    }
    for (int i = 0; i < FRAMES; i++) {
        dio_cells_free(self->grids[i]);
        free((void *)self->frames[i].pixels);
    }
    return whole;
}

static void prepare_files(void *context)
{
    presentation *self = context;
    rewind(self->files[0]);
    rewind(self->files[1]);
}

static void prepare_ours(void *context)
{
    presentation *self = context;
    prepare_files(self);
    for (int i = 0; i < FRAMES; i++) {
        BENCH_REQUIRE(dio_cells_draw(self->grids[i], &self->frames[(i + 1) % FRAMES]) == DIO_OK);
        dio_cells_present(self->grids[i], NULL);
        BENCH_REQUIRE(dio_cells_draw(self->grids[i], &self->frames[i]) == DIO_OK);
    }
}

static void write_picture(FILE *file, const char *bytes, size_t size)
{
    BENCH_REQUIRE(fwrite(bytes, 1, size, file) == size && fflush(file) == 0);
}

static void present_ours(void *context)
{
    presentation *self = context;
    for (int i = 0; i < FRAMES; i++) {
        size_t size = 0;
        const char *bytes = dio_cells_present(self->grids[i], &size);
        write_picture(self->files[0], bytes, size);
    }
}

static void present_snprintf(void *context)
{
    static char bytes[LONGEST_CELL * WIDTH * HEIGHT];
    presentation *self = context;
    for (int i = 0; i < FRAMES; i++) {
        char *out = bytes;
        for (int row = 0; row < HEIGHT; row++) {
            const dio_cell *cell = dio_cells_row(self->grids[i], row);
            out += snprintf(out, LONGEST_CELL, "\033[%d;1H", row + 1);
            for (int column = 0; column < WIDTH; column++, cell++)
                out += snprintf(out, LONGEST_CELL, "\033[38;2;%d;%d;%d;48;2;%d;%d;%dm%c",
                                cell->ink.r, cell->ink.g, cell->ink.b, cell->paper.r, cell->paper.g,
                                cell->paper.b, (char)cell->code);
        }
        write_picture(self->files[1], bytes, out - bytes);
    }
}

BENCH(present_full, "present-full", 0.2)
{
    presentation self = open_presentation(DIO_DEPTH_TRUE);
    const bench_times times =
        bench_race((bench_side){present_ours, &self, FRAMES, prepare_ours},
                   (bench_side){present_snprintf, &self, FRAMES, prepare_files}, 10);
    bench_report(times, close_presentation(&self, 26));
}

#ifdef DIO_WITH_TUI
typedef struct curses_side {
    presentation *shown;
    SCREEN *screen;
    dio_painter *painter;
} curses_side;

static void prepare_screen(void *context)
{
    curses_side *self = context;
    prepare_files(self->shown);
    set_term(self->screen);
}

static void present_painter(void *context)
{
    curses_side *self = context;
    for (int i = 0; i < FRAMES; i++)
        dio_painter_paint(self->painter, self->shown->grids[i], WIDTH, HEIGHT);
}

static void present_curses(void *context)
{
    curses_side *self = context;
    for (int i = 0; i < FRAMES; i++) {
        for (int row = 0; row < HEIGHT; row++) {
            const dio_cell *cell = dio_cells_row(self->shown->grids[i], row);
            for (int column = 0; column < WIDTH; column++, cell++) {
                int pair = 1 + 16 * cell->ink.index + cell->paper.index;
                cchar_t character;
                setcchar(&character, (const wchar_t[]){(wchar_t)cell->code, 0}, A_NORMAL, 0, &pair);
                mvadd_wch(row, column, &character);
            }
        }
        refresh();
    }
}

/* The path that terminals of 16 colours or fewer get, against the plainest use of ncurses. */
BENCH(present_through_curses, "present-curses", 1.0)
{
    presentation shown = open_presentation(DIO_DEPTH_16);
    curses_side ours = {&shown, newterm("xterm-256color", shown.files[0], shown.files[0]), NULL};
    if (!ours.screen) {
        close_presentation(&shown, 0);
        bench_skip("terminfo has no xterm-256color");
        return;
    }
    ours.painter = dio_painter_new(DIO_DEPTH_16);
    typeahead(-1);
    BENCH_REQUIRE(dio_painter_reset(ours.painter, WIDTH, HEIGHT));
    curses_side theirs = {&shown, newterm("xterm-256color", shown.files[1], shown.files[1]), NULL};
    BENCH_REQUIRE(theirs.screen && start_color() == OK && resize_term(HEIGHT, WIDTH) == OK);
    typeahead(-1);
    for (int pair = 0; pair < 16 * 16; pair++)
        BENCH_REQUIRE(init_extended_pair(1 + pair, pair / 16, pair % 16) == OK);
    const bench_times times =
        bench_race((bench_side){present_painter, &ours, FRAMES, prepare_screen},
                   (bench_side){present_curses, &theirs, FRAMES, prepare_screen}, 10);
    endwin();
    set_term(ours.screen);
    endwin();
    delscreen(ours.screen);
    delscreen(theirs.screen);
    dio_painter_free(ours.painter);
    bench_report(times, close_presentation(&shown, 2));
}
#else
BENCH(present_through_curses, "present-curses", 1.0)
{
    bench_skip("the terminal frontend is not built");
}
#endif
