/* `diorama show IMAGE`: prints an image as a game would show it. */
#include "tool/command.h"

#include "replay/options/builtins.h"
#include "replay/support/display.h"
#include "replay/support/probe.h"

#include <diorama/frontend.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct request {
    const char *image;
    dio_options options; /* as a game would have them */
} request;

/* Reads --name=VALUE or --name VALUE, and leaves *index at the last word that it used. */
static int read_option(request *asked, int argc, char **argv, int *index)
{
    static const char *const names[] = {"--glyphs", "--colors", "--size"};
    const char *word = argv[*index];
    const size_t length = strcspn(word, "=");
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        if (strlen(names[i]) != length || strncmp(word, names[i], length) != 0)
            continue;
        if (!word[length] && ++*index == argc)
            return dio_command_refuse("show: %s needs a value", word);
        dio_problem problem;
        return dio_builtin_take(dio_builtin_find(word + 2, length - 2),
                                word[length] ? word + length + 1 : argv[*index], &asked->options,
                                &problem)
                   ? DIO_EXIT_SUCCESS
                   : dio_command_refuse("show: %s", problem.text);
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

/* Output through a pager still fits. One row is left for the shell's prompt. */
static void fit_terminal(dio_cells_desc *cells)
{
    const dio_display_size size =
        dio_display_measure(isatty(STDOUT_FILENO) ? STDOUT_FILENO : STDERR_FILENO);
    if (size.width == 0)
        return;
    const int32_t rows = size.height > 1 ? size.height - 1 : 1;
    cells->width = size.width < DIO_CELLS_MAX_WIDTH ? size.width : DIO_CELLS_MAX_WIDTH;
    cells->height = rows < DIO_CELLS_MAX_HEIGHT ? rows : DIO_CELLS_MAX_HEIGHT;
    cells->cell_width = size.cell_width;
    cells->cell_height = size.cell_height;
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

static int show(dio_app *app, const char *image, const dio_cells_desc *desc)
{
    dio_texture texture = {0};
    if (dio_graphics_initialize(app) != DIO_OK || dio_texture_initialize(app) != DIO_OK ||
        dio_texture_load(app, image, &texture) != DIO_OK)
        return dio_command_refuse("%s", dio_app_error(app));
    const dio_vec2 size = dio_texture_size(app, texture);
    dio_color *pixels = flatten(dio_texture_pixels(app, texture), (size_t)size.x * (size_t)size.y);
    const dio_frame frame = {.width = (int32_t)size.x, .height = (int32_t)size.y, .pixels = pixels};
    dio_cells *cells = dio_cells_new(desc);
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
    request asked = {0};
    if (read_arguments(&asked, argc, argv) != DIO_EXIT_SUCCESS)
        return DIO_EXIT_USAGE;
    dio_picture_options *options = &asked.options.picture;
    dio_problem problem;
    if (!dio_display_choose_glyphs(&options->glyphs, options->has_glyphs, NULL, &problem))
        return dio_command_refuse("show: %s", problem.text);
    dio_cells_desc cells = {.width = options->width,
                            .height = options->height,
                            .glyphs = options->glyphs,
                            .depth = options->has_depth ? options->depth : dio_stdout_depth(),
                            .ascii_only = dio_stdout_is_ascii_only(),
                            .scalar_only = dio_options_scalar_only()};
    if (cells.width == 0)
        fit_terminal(&cells);
    dio_probe_stdout(&cells, options->has_depth);
    dio_app *app = dio_app_new(&(dio_app_desc){.manual_managers = true});
    if (!app)
        return dio_command_refuse("out of memory");
    const int status = show(app, asked.image, &cells);
    dio_app_free(app);
    return status;
}
