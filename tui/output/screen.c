#include "tui/output/screen.h"

static bool curses_can_draw(const dio_terminfo *terminfo, dio_depth depth)
{
    /* With more than 256 colours, curses takes their numbers as red, green and blue. */
    const int32_t indexed = terminfo->colors <= 256 ? terminfo->colors : 8;
    switch (depth) {
    case DIO_DEPTH_TRUE:
        return false;
    case DIO_DEPTH_256:
        return indexed >= 256;
    case DIO_DEPTH_16:
        return indexed >= 16;
    case DIO_DEPTH_8:
        return indexed >= 8;
    case DIO_DEPTH_NONE:
        break;
    }
    return true;
}

static bool is_ascii(dio_glyphs glyphs)
{
    return glyphs == DIO_GLYPHS_ASCII || glyphs == DIO_GLYPHS_ASCII_FILL;
}

void dio_screen_open(dio_screen *screen, const dio_options *options, dio_terminfo *terminfo)
{
    dio_depth depth = options->picture.has_depth ? options->picture.depth : terminfo->depth;
    if (!terminfo->ansi && !curses_can_draw(terminfo, depth))
        depth = curses_can_draw(terminfo, terminfo->depth) ? terminfo->depth : DIO_DEPTH_NONE;
    const dio_glyphs glyphs =
        options->picture.has_glyphs ? options->picture.glyphs : DIO_GLYPHS_ASCII;
    *screen = (dio_screen){
        .options = options,
        .terminfo = terminfo,
        .desc = {.glyphs = terminfo->utf8 || is_ascii(glyphs) ? glyphs : DIO_GLYPHS_ASCII_FILL,
                 .depth = depth,
                 .ascii_only = !terminfo->utf8,
                 .synchronized = true,
                 .scalar_only = options->scalar_only},
        .painter = curses_can_draw(terminfo, depth) && !(terminfo->ansi && depth == DIO_DEPTH_256)
                       ? dio_painter_new(depth)
                       : NULL,
    };
}

void dio_screen_close(dio_screen *screen)
{
    dio_cells_free(screen->cells);
    dio_painter_free(screen->painter);
    *screen = (dio_screen){0};
}

static int32_t at_most(int32_t value, int32_t limit)
{
    return limit > 0 && limit < value ? limit : value;
}

bool dio_screen_fit(dio_screen *screen, dio_tty_size size)
{
    const int32_t width =
        at_most(size.width ? size.width : screen->terminfo->width, DIO_CELLS_MAX_WIDTH);
    const int32_t height =
        at_most(size.height ? size.height : screen->terminfo->height, DIO_CELLS_MAX_HEIGHT);
    screen->desc.width = at_most(width, screen->options->picture.width);
    screen->desc.height = at_most(height, screen->options->picture.height);
    screen->desc.cell_width = size.cell_width;
    screen->desc.cell_height = size.cell_height;
    dio_cells_free(screen->cells);
    screen->cells = dio_cells_new(&screen->desc);
    screen->wipe = true;
    return screen->cells && (!screen->painter || dio_painter_reset(screen->painter, width, height));
}

bool dio_screen_next_glyphs(dio_screen *screen, dio_tty_size size)
{
    const dio_glyphs next = (dio_glyphs)(screen->desc.glyphs + 1);
    const bool usable = dio_glyphs_name(next) && (screen->terminfo->utf8 || is_ascii(next));
    screen->desc.glyphs = usable ? next : DIO_GLYPHS_ASCII;
    return dio_screen_fit(screen, size);
}

void dio_screen_send(dio_screen *screen, dio_buffer *output)
{
    if (screen->wipe) {
        dio_buffer_add_text(output, screen->painter ? "" : "\033[?25l");
        dio_buffer_add_text(output, dio_buffer_text(&screen->terminfo->wipe));
    }
    screen->wipe = false;
    if (screen->painter) {
        dio_painter_paint(screen->painter, screen->cells, screen->desc.width, screen->desc.height);
        dio_terminfo_collect(screen->terminfo, output);
        return;
    }
    size_t size = 0;
    const char *bytes = dio_cells_present(screen->cells, &size);
    if (bytes && size > 0)
        dio_buffer_add(output, bytes, size);
}
