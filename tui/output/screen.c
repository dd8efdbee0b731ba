#include "tui/output/screen.h"

/* How long characters are held back, so that they do not flash before the first image. */
#define PROBE_PATIENCE (150 * DIO_MILLISECOND)
/* The reply to the question tells the parser from which report on the unit has changed. */
#define PIXEL_MOUSE_ON "\033[?1016h\033[?1016$p"
#define PIXEL_MOUSE_OFF "\033[?1016l\033[?1006h\033[?1016$p"
#define HIDE_CURSOR "\033[?25l"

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

static void send_by_curses(dio_screen *screen, dio_buffer *output)
{
    dio_painter_paint(screen->painter, screen->cells, screen->desc.width, screen->desc.height);
    dio_terminfo_collect(screen->terminfo, output);
}

static void send_directly(dio_screen *screen, dio_buffer *output)
{
    size_t size = 0;
    const char *bytes = dio_cells_present(screen->cells, &size);
    dio_buffer_add(output, bytes, size);
    screen->cursor_shown = dio_cells_cursor(screen->cells, NULL, NULL);
}

/* The ways of showing a picture. The first that the screen has the means for is taken. */
static const struct dio_screen_way {
    dio_protocol protocol;
    bool needs_painter;
    void (*send)(dio_screen *screen, dio_buffer *output);
    const char *pixels_name; /* of the mode `pixels`, when shown this way */
} ways[] = {
    {DIO_PROTOCOL_KITTY, false, send_directly, "pixels (kitty)"},
    {DIO_PROTOCOL_SIXEL, false, send_directly, "pixels (sixel)"},
    {DIO_PROTOCOL_NONE, true, send_by_curses, "pixels (as characters)"},
    {DIO_PROTOCOL_NONE, false, send_directly, "pixels (as characters)"},
};

static const struct dio_screen_way *choose_way(const dio_screen *screen)
{
    const struct dio_screen_way *way = ways;
    while (way->protocol != screen->desc.images.protocol ||
           (way->needs_painter && !screen->painter))
        way++;
    return way;
}

static bool locale_allows(const dio_terminfo *terminfo, dio_glyphs glyphs)
{
    return terminfo->utf8 || glyphs < DIO_GLYPHS_HALF || glyphs > DIO_GLYPHS_BRAILLE;
}

void dio_screen_open(dio_screen *screen, const dio_options *options, dio_terminfo *terminfo)
{
    dio_depth depth = options->picture.has_depth ? options->picture.depth : terminfo->depth;
    if (!terminfo->ansi && !curses_can_draw(terminfo, depth))
        depth = curses_can_draw(terminfo, terminfo->depth) ? terminfo->depth : DIO_DEPTH_NONE;
    /* ANSI terminals all write 256 colours alike, and curses takes several times as long. */
    const bool direct =
        !curses_can_draw(terminfo, depth) || (terminfo->ansi && depth == DIO_DEPTH_256);
    const dio_glyphs glyphs = options->picture.glyphs;
    *screen = (dio_screen){
        .options = options,
        .terminfo = terminfo,
        .depth = depth,
        .desc = {.glyphs = locale_allows(terminfo, glyphs) ? glyphs : DIO_GLYPHS_ASCII_FILL,
                 .depth = depth,
                 .ascii_only = !terminfo->utf8,
                 .synchronized = true,
                 .scalar_only = options->scalar_only},
        .painter = direct ? NULL : dio_painter_new(depth),
    };
    screen->way = choose_way(screen);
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
    screen->desc.depth = screen->depth;
    dio_probe_describe(&screen->probe, &screen->desc, screen->options->picture.has_depth);
    screen->way = choose_way(screen);
    dio_cells_free(screen->cells);
    screen->cells = dio_cells_new(&screen->desc);
    screen->wipe = true;
    return screen->cells && (!screen->painter || dio_painter_reset(screen->painter, width, height));
}

bool dio_screen_next_glyphs(dio_screen *screen, dio_tty_size size)
{
    dio_glyphs next = screen->desc.glyphs;
    do
        next = dio_glyphs_name((dio_glyphs)(next + 1)) ? (dio_glyphs)(next + 1) : DIO_GLYPHS_ASCII;
    while (!locale_allows(screen->terminfo, next));
    screen->desc.glyphs = next;
    return dio_screen_fit(screen, size);
}

const char *dio_screen_glyphs_name(const dio_screen *screen)
{
    return screen->desc.glyphs == DIO_GLYPHS_PIXELS ? screen->way->pixels_name
                                                    : dio_glyphs_name(screen->desc.glyphs);
}

bool dio_screen_prepare(dio_screen *screen, dio_buffer *output, dio_time now)
{
    const bool wants_images = screen->desc.glyphs == DIO_GLYPHS_PIXELS && screen->terminfo->ansi &&
                              screen->depth != DIO_DEPTH_NONE;
    if (wants_images && screen->probe.stage == DIO_PROBE_UNASKED) {
        dio_probe_start(&screen->probe, output);
        screen->probed_at = now;
    }
    const bool pixel_mouse =
        screen->way->protocol != DIO_PROTOCOL_NONE && screen->probe.pixel_mouse;
    if (pixel_mouse != screen->pixel_mouse)
        dio_buffer_add_text(output, pixel_mouse ? PIXEL_MOUSE_ON : PIXEL_MOUSE_OFF);
    screen->pixel_mouse = pixel_mouse;
    return !dio_probe_is_waiting(&screen->probe) || now - screen->probed_at >= PROBE_PATIENCE;
}

void dio_screen_forget_terminal(dio_screen *screen, dio_protocol left_over, dio_buffer *output)
{
    if (left_over != DIO_PROTOCOL_NONE) {
        dio_buffer_add_text(output, dio_tty_image_ending(left_over));
        dio_buffer_add_text(output, PIXEL_MOUSE_OFF);
    }
    screen->probe = (dio_probe){0};
    screen->pixel_mouse = screen->cursor_shown = false;
    screen->last_way = NULL;
}

bool dio_screen_take_reply(dio_screen *screen, const char *reply, dio_buffer *output)
{
    const bool was_waiting = dio_probe_is_waiting(&screen->probe);
    dio_probe_take(&screen->probe, reply, output);
    return was_waiting && !dio_probe_is_waiting(&screen->probe);
}

void dio_screen_send(dio_screen *screen, dio_buffer *output)
{
    if (screen->wipe) {
        if (screen->last_way)
            dio_buffer_add_text(output, dio_tty_image_ending(screen->last_way->protocol));
        dio_buffer_add_text(output, screen->cursor_shown ? HIDE_CURSOR : "");
        dio_buffer_add_text(output, dio_buffer_text(&screen->terminfo->wipe));
        screen->wipe = screen->cursor_shown = false;
    }
    screen->last_way = screen->way;
    screen->way->send(screen, output);
}
