/* A screen of changed cells, from the game's drawing to the terminal's bytes, against ncurses. */
#include "config.h"

#include "tests/bench/bench.h"

#ifdef DIO_WITH_TUI
#include <diorama/frontend.h>

#include <curses.h>
#endif

#if defined(DIO_WITH_TUI) && defined(NCURSES_EXT_COLORS)
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 200, ROWS = 50, FRAMES = 10, INKS = 216, PAPERS = 24 };

typedef struct game_cell {
    uint32_t code;
    int ink, paper; /* of the 256 colours: one of the cube, on one of the greys */
} game_cell;

typedef struct screens {
    game_cell frames[FRAMES][ROWS][COLUMNS];
    dio_color colors[256];
    cchar_t ready[FRAMES][ROWS][COLUMNS];
    int frame, run; /* how many cells in a row have the same colours */
    dio_app *app;
    dio_cells *cells;
    FILE *our_file, *their_file;
} screens;

/* A roguelike's characters, a quarter of them beyond ASCII. None is as in the frame before. */
static void make_frames(screens *self)
{
    static const uint32_t codes[] = {'#', '.', '@', 'g', '"',  '+',    '>',    '~',
                                     '!', '$', 'r', '%', 0xb7, 0x2500, 0x2502, 0x2592};
    uint32_t noise = 1, colors = 0;
    for (int frame = 0; frame < FRAMES; frame++)
        for (int row = 0; row < ROWS; row++)
            for (int column = 0; column < COLUMNS; column++) {
                noise = noise * 1664525 + 1013904223;
                colors = column % self->run == 0 ? noise : colors;
                const int ink = (int)(colors >> 8 & 0xfff) % (INKS / 2) * 2 + frame % 2;
                self->frames[frame][row][column] = (game_cell){
                    codes[noise >> 28], 16 + ink, 232 + (int)(colors >> 20 & 0xff) % PAPERS};
            }
    static const uint8_t levels[] = {0, 95, 135, 175, 215, 255};
    for (int i = 0; i < INKS; i++)
        self->colors[16 + i] = dio_rgb(levels[i / 36], levels[i / 6 % 6], levels[i % 6]);
    for (int i = 0; i < PAPERS; i++)
        self->colors[232 + i] = dio_rgb(8 + 10 * i, 8 + 10 * i, 8 + 10 * i);
}

static void draw_cells(dio_app *app, dio_scene *scene)
{
    (void)scene;
    const screens *self = dio_app_user(app);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const game_cell cell = self->frames[self->frame][row][column];
            dio_draw_cell(app, column, row, cell.code, self->colors[cell.ink],
                          self->colors[cell.paper]);
        }
}

/* All that the terminal frontend does for a frame, the hash that spots an unchanged one included.
 */
static void run_ours(void *context)
{
    screens *self = context;
    rewind(self->our_file);
    for (self->frame = 0; self->frame < FRAMES; self->frame++) {
        BENCH_REQUIRE(dio_app_step(self->app) == DIO_OK);
        BENCH_REQUIRE(dio_frame_hash(dio_app_frame(self->app)) != 0);
        BENCH_REQUIRE(dio_cells_draw(self->cells, dio_app_frame(self->app)) == DIO_OK);
        size_t size = 0;
        const char *bytes = dio_cells_present(self->cells, &size);
        BENCH_REQUIRE(fwrite(bytes, 1, size, self->our_file) == size);
        BENCH_REQUIRE(fflush(self->our_file) == 0);
    }
}

static int pair_of(game_cell cell)
{
    return 1 + (cell.ink - 16) * PAPERS + cell.paper - 232;
}

/* The pairs, and even the characters with their pairs, are made before the timing. */
static void prepare_curses(screens *self)
{
    BENCH_REQUIRE(start_color() == OK && resize_term(ROWS, COLUMNS) == OK);
    for (int ink = 16; ink < 16 + INKS; ink++)
        for (int paper = 232; paper < 232 + PAPERS; paper++)
            BENCH_REQUIRE(init_extended_pair(pair_of((game_cell){0, ink, paper}), ink, paper) ==
                          OK);
    for (int frame = 0; frame < FRAMES; frame++)
        for (int row = 0; row < ROWS; row++)
            for (int column = 0; column < COLUMNS; column++) {
                const game_cell cell = self->frames[frame][row][column];
                int pair = pair_of(cell);
                BENCH_REQUIRE(setcchar(&self->ready[frame][row][column],
                                       (const wchar_t[]){(wchar_t)cell.code, 0}, A_NORMAL, 0,
                                       &pair) == OK);
            }
}

static void run_curses(void *context)
{
    screens *self = context;
    rewind(self->their_file);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int row = 0; row < ROWS; row++)
            for (int column = 0; column < COLUMNS; column++)
                mvadd_wch(row, column, &self->ready[frame][row][column]);
        BENCH_REQUIRE(refresh() == OK);
    }
}

/* Two colours take at least this many bytes, so a file of that size holds whole frames. */
static bool holds_every_cell(const screens *self, FILE *file)
{
    return fseek(file, 0, SEEK_END) == 0 &&
           ftell(file) > (1 + 17L / self->run) * FRAMES * COLUMNS * ROWS;
}

static bool show_the_same(const screens *self)
{
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const dio_cell ours = dio_cells_row(self->cells, row)[column];
            cchar_t theirs;
            wchar_t text[CCHARW_MAX + 1];
            attr_t attributes;
            short short_pair;
            int pair = 0, ink = 0, paper = 0;
            if (mvwin_wch(curscr, row, column, &theirs) != OK ||
                getcchar(&theirs, text, &attributes, &short_pair, &pair) != OK ||
                extended_pair_content(pair, &ink, &paper) != OK || ours.code != (uint32_t)text[0] ||
                ours.ink.index != ink || ours.paper.index != paper)
                return false;
        }
    return holds_every_cell(self, self->our_file) && holds_every_cell(self, self->their_file);
}

static void race(screens *self)
{
    static const dio_scene_desc scene = {.name = "grid", .ondraw = draw_cells};
    make_frames(self);
    prepare_curses(self);
    self->app = dio_app_new(&(dio_app_desc){.grid = DIO_GRID_FIXED,
                                            .text_columns = COLUMNS,
                                            .text_rows = ROWS,
                                            .first_scene = &scene,
                                            .user = self});
    self->cells =
        dio_cells_new(&(dio_cells_desc){.width = COLUMNS, .height = ROWS, .depth = DIO_DEPTH_256});
    BENCH_REQUIRE(self->app && self->cells);
    const bench_times times =
        bench_race((bench_side){.run = run_ours, .context = self, .units = FRAMES},
                   (bench_side){.run = run_curses, .context = self, .units = FRAMES}, 10);
    bench_report(times, show_the_same(self));
    dio_cells_free(self->cells);
    dio_app_free(self->app);
}

static void compare_with_curses(int run)
{
    screens *self = calloc(1, sizeof *self);
    FILE *no_input = tmpfile();
    BENCH_REQUIRE(self && no_input && (self->our_file = tmpfile()) &&
                  (self->their_file = tmpfile()));
    self->run = run;
    const bool utf8 = setlocale(LC_CTYPE, "C.UTF-8") || setlocale(LC_CTYPE, "en_US.UTF-8");
    SCREEN *screen = utf8 ? newterm("xterm-256color", self->their_file, no_input) : NULL;
    if (screen) {
        race(self);
        endwin();
        delscreen(screen);
    } else {
        bench_skip("it needs a UTF-8 locale, and xterm-256color in terminfo");
    }
    setlocale(LC_CTYPE, "C");
    fclose(self->our_file);
    fclose(self->their_file);
    fclose(no_input);
    free(self);
}
#else
static void compare_with_curses(int run)
{
    (void)run;
    bench_skip("it needs ncursesw 6.1 or later");
}
#endif

BENCH(grid_draw, "grid-draw", 0.25)
{
    compare_with_curses(1);
}

/* Colours that change only every eight cells spare ncurses most of its work. */
BENCH(grid_draw_runs, "grid-draw-runs", 0.5)
{
    compare_with_curses(8);
}
