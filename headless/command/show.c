/* `diorama show IMAGE`: prints an image as a game would show it. */
#include "headless/command/command.h"

#include <diorama/frontend.h>

#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef struct request {
    const char *image;
    dio_cells_desc cells;
    bool has_depth;
} request;

/* Reads a number from 1 to `limit` that is followed by `end`. Returns what follows, or NULL. */
static const char *read_side(const char *text, char end, int32_t limit, int32_t *side)
{
    int32_t value = 0;
    for (; *text >= '0' && *text <= '9' && value <= limit; text++)
        value = value * 10 + (*text - '0');
    *side = value;
    return value >= 1 && value <= limit && *text == end ? text + 1 : NULL;
}

static int read_glyphs(request *asked, const char *value)
{
    if (dio_glyphs_parse(value, &asked->cells.glyphs))
        return DIO_EXIT_SUCCESS;
    return dio_command_refuse(
        "show: --glyphs takes ascii, ascii-fill, half, quadrant, sextant or braille, not \"%s\"",
        value);
}

static int read_colors(request *asked, const char *value)
{
    asked->has_depth = true;
    if (dio_depth_parse(value, &asked->cells.depth))
        return DIO_EXIT_SUCCESS;
    return dio_command_refuse("show: --colors takes true, 256, 16, 8 or none, not \"%s\"", value);
}

static int read_size(request *asked, const char *value)
{
    const char *rest = read_side(value, 'x', DIO_CELLS_MAX_WIDTH, &asked->cells.width);
    if (rest && read_side(rest, '\0', DIO_CELLS_MAX_HEIGHT, &asked->cells.height))
        return DIO_EXIT_SUCCESS;
    return dio_command_refuse("show: --size takes COLSxROWS, from 1x1 to %dx%d, not \"%s\"",
                              DIO_CELLS_MAX_WIDTH, DIO_CELLS_MAX_HEIGHT, value);
}

/* Reads --name=VALUE or --name VALUE, and leaves *index at the last word that it used. */
static int read_option(request *asked, int argc, char **argv, int *index)
{
    static const struct {
        const char *name;
        int (*read)(request *asked, const char *value);
    } options[] = {{"--glyphs", read_glyphs}, {"--colors", read_colors}, {"--size", read_size}};
    const char *word = argv[*index];
    const size_t length = strcspn(word, "=");
    for (size_t i = 0; i < sizeof options / sizeof options[0]; i++) {
        if (strlen(options[i].name) != length || strncmp(word, options[i].name, length) != 0)
            continue;
        if (word[length] == '=')
            return options[i].read(asked, word + length + 1);
        if (++*index == argc)
            return dio_command_refuse("show: %s needs a value", word);
        return options[i].read(asked, argv[*index]);
    }
    return dio_command_refuse("show: unknown option \"%s\"", word);
}

static int read_arguments(request *asked, int argc, char **argv)
{
    int count = 0;
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        if (options_ended || argv[i][0] != '-' || !argv[i][1]) {
            asked->image = argv[i];
            count++;
        } else if (strcmp(argv[i], "--") == 0) {
            options_ended = true;
        } else if (read_option(asked, argc, argv, &i) != DIO_EXIT_SUCCESS) {
            return DIO_EXIT_USAGE;
        }
    }
    if (count != 1 || !asked->image[0])
        return dio_command_refuse("show takes one image: diorama show IMAGE");
    return DIO_EXIT_SUCCESS;
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

/* This program links no curses, so it goes by the terminal's name and not by terminfo. */
static dio_depth terminal_depth(void)
{
    const char *name = variable("TERM"), *colors = variable("COLORTERM");
    if (*variable("NO_COLOR") || !*name || strcmp(name, "dumb") == 0)
        return DIO_DEPTH_NONE;
    if (strcmp(colors, "truecolor") == 0 || strcmp(colors, "24bit") == 0 || strstr(name, "direct"))
        return DIO_DEPTH_TRUE;
    if (strstr(name, "256color") || strstr(name, "kitty"))
        return DIO_DEPTH_256;
    if (strstr(name, "16color"))
        return DIO_DEPTH_16;
    return strncmp(name, "vt", 2) == 0 ? DIO_DEPTH_NONE : DIO_DEPTH_8;
}

static bool locale_is_utf8(void)
{
    const bool utf8 = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    setlocale(LC_CTYPE, "C");
    return utf8;
}

/* Output through a pager still fits. One row is left for the shell's prompt. */
static void fit_terminal(dio_cells_desc *cells)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 &&
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return;
    if (size.ws_col == 0 || size.ws_row == 0)
        return;
    const int32_t rows = size.ws_row > 1 ? size.ws_row - 1 : 1;
    cells->width = size.ws_col < DIO_CELLS_MAX_WIDTH ? size.ws_col : DIO_CELLS_MAX_WIDTH;
    cells->height = rows < DIO_CELLS_MAX_HEIGHT ? rows : DIO_CELLS_MAX_HEIGHT;
    cells->cell_width = size.ws_xpixel / size.ws_col;
    cells->cell_height = size.ws_ypixel / size.ws_row;
}

/* What is transparent shows black, as a canvas does by default. */
static dio_color *flatten(const dio_color *pixels, size_t count)
{
    dio_color *flat = malloc(count * sizeof *flat);
    for (size_t i = 0; flat && i < count; i++) {
        const dio_color pixel = pixels[i];
        flat[i] = dio_rgb((uint8_t)((pixel.r * pixel.a + 127) / 255),
                          (uint8_t)((pixel.g * pixel.a + 127) / 255),
                          (uint8_t)((pixel.b * pixel.a + 127) / 255));
    }
    return flat;
}

static int show(dio_app *app, const request *asked)
{
    dio_texture texture = {0};
    if (dio_graphics_initialize(app) != DIO_OK || dio_texture_initialize(app) != DIO_OK ||
        dio_texture_load(app, asked->image, &texture) != DIO_OK)
        return dio_command_refuse("%s", dio_app_error(app));
    const dio_vec2 size = dio_texture_size(app, texture);
    dio_color *pixels = flatten(dio_texture_pixels(app, texture), (size_t)size.x * (size_t)size.y);
    const dio_frame frame = {.width = (int32_t)size.x, .height = (int32_t)size.y, .pixels = pixels};
    dio_cells *cells = dio_cells_new(&asked->cells);
    const bool drawn = pixels && cells && dio_cells_draw(cells, &frame) == DIO_OK;
    if (drawn) {
        const dio_cells_area picture = dio_cells_picture(cells);
        fputs(dio_cells_print(cells, &picture, NULL), stdout);
    }
    dio_cells_free(cells);
    free(pixels);
    dio_texture_unload(app, texture);
    return drawn ? DIO_EXIT_SUCCESS : dio_command_refuse("out of memory");
}

int dio_command_show(int argc, char **argv)
{
    request asked = {.cells.scalar_only = strcmp(variable("DIORAMA_SCALAR"), "1") == 0};
    if (read_arguments(&asked, argc, argv) != DIO_EXIT_SUCCESS)
        return DIO_EXIT_USAGE;
    const bool to_terminal = isatty(STDOUT_FILENO);
    if (!asked.has_depth)
        asked.cells.depth = to_terminal ? terminal_depth() : DIO_DEPTH_NONE;
    if (asked.cells.width == 0)
        fit_terminal(&asked.cells);
    asked.cells.ascii_only = to_terminal && !locale_is_utf8();
    dio_app *app = dio_app_new(&(dio_app_desc){.manual_managers = true});
    if (!app)
        return dio_command_refuse("out of memory");
    const int status = show(app, &asked);
    dio_app_free(app);
    return status;
}
