#include "replay/export/cast.h"

#include <stdio.h>
#include <string.h>

/* The bytes are valid UTF-8. */
static void add_json_string(dio_buffer *line, const char *bytes, size_t size)
{
    dio_buffer_add_char(line, '"');
    size_t plain = 0;
    for (size_t at = 0; at < size; at++) {
        const uint8_t byte = (uint8_t)bytes[at];
        if (byte >= 0x20 && byte != '"' && byte != '\\')
            continue;
        const char *digits = "0123456789abcdef";
        const char code[] = {'\\', 'u', '0', '0', digits[byte >> 4], digits[byte & 15]};
        const char quoted[] = {'\\', bytes[at]};
        dio_buffer_add(line, bytes + plain, at - plain);
        dio_buffer_add(line, byte < 0x20 ? code : quoted,
                       byte < 0x20 ? sizeof code : sizeof quoted);
        plain = at + 1;
    }
    dio_buffer_add(line, bytes + plain, size - plain);
    dio_buffer_add_char(line, '"');
}

static void send_line(dio_cast *cast, const char *ending)
{
    dio_buffer_add_text(&cast->line, ending);
    dio_output_write(cast->output, cast->line.bytes, cast->line.length);
    dio_buffer_cut(&cast->line, 0);
}

static void send_event(dio_cast *cast, char code, const char *bytes, size_t size)
{
    dio_buffer_printf(
        &cast->line, "[%lld.%06lld, \"%c\", ", (long long)(cast->frames / cast->frame_rate),
        (long long)(cast->frames % cast->frame_rate * 1000000 / cast->frame_rate), code);
    add_json_string(&cast->line, bytes, size);
    send_line(cast, "]\n");
}

bool dio_cast_begin(dio_cast *cast, dio_output *output, const dio_cells_desc *desc,
                    const dio_app_desc *game)
{
    static const char hide_and_clear[] = "\x1b[?25l\x1b[2J";
    *cast = (dio_cast){output, dio_cells_new(desc), desc->width, desc->height, game->frame_rate, 0,
                       {0}};
    if (!cast->cells)
        return false;
    dio_buffer title = {0};
    dio_buffer_add_visible(&title, game->name, strlen(game->name));
    dio_buffer_printf(&cast->line, "{\"version\": 2, \"width\": %d, \"height\": %d, \"title\": ",
                      (int)desc->width, (int)desc->height);
    add_json_string(&cast->line, dio_buffer_text(&title), title.length);
    dio_buffer_free(&title);
    send_line(cast, "}\n");
    send_event(cast, 'o', hide_and_clear, sizeof hide_and_clear - 1);
    return true;
}

static bool resize(dio_cast *cast, const dio_cells_desc *desc)
{
    dio_cells *cells = dio_cells_new(desc);
    if (!cells)
        return false;
    dio_cells_free(cast->cells);
    cast->cells = cells;
    cast->columns = desc->width;
    cast->rows = desc->height;
    char size[32];
    snprintf(size, sizeof size, "%dx%d", (int)desc->width, (int)desc->height);
    send_event(cast, 'r', size, strlen(size));
    return true;
}

bool dio_cast_write_frame(dio_cast *cast, const dio_cells_desc *desc, const dio_frame *frame)
{
    if ((desc->width != cast->columns || desc->height != cast->rows) && !resize(cast, desc))
        return false;
    size_t size = 0;
    const char *bytes =
        dio_cells_draw(cast->cells, frame) == DIO_OK ? dio_cells_present(cast->cells, &size) : NULL;
    if (bytes && size > 0)
        send_event(cast, 'o', bytes, size);
    cast->frames++;
    return bytes != NULL;
}

void dio_cast_end(dio_cast *cast)
{
    if (cast->cells) {
        char leave[48];
        snprintf(leave, sizeof leave, "\x1b[%d;1H\x1b[?25h", (int)cast->rows);
        send_event(cast, 'o', leave, strlen(leave));
        dio_cells_free(cast->cells);
    }
    dio_buffer_free(&cast->line);
    *cast = (dio_cast){0};
}
