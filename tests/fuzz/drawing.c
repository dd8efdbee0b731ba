/* Draws shapes, textures, text and cells from any bytes, with and without the vector paths, and
 * requires the same picture from both, with nothing but printable characters in it. */
#include <diorama/frontend.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct input {
    const uint8_t *bytes;
    size_t size;
} input;

static uint8_t byte(input *from)
{
    if (from->size == 0)
        return 0;
    from->size--;
    return *from->bytes++;
}

/* Mostly near the canvas, and otherwise any float at all. */
static float number(input *from)
{
    const uint8_t first = byte(from);
    if (first < 224)
        return (float)(first - 32) / 4;
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits = bits << 8 | byte(from);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static dio_vec2 point(input *from)
{
    const float x = number(from);
    return dio_xy(x, number(from));
}

static void draw_texture(dio_app *app, dio_texture texture, input *from, dio_color color)
{
    const uint8_t flags = byte(from);
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    if (flags & 1) {
        const dio_vec2 corner = point(from), size = point(from);
        style.source = dio_xywh(corner.x, corner.y, size.x, size.y);
    }
    style.scale = flags & 2 ? point(from) : style.scale;
    style.pivot = flags & 4 ? point(from) : style.pivot;
    style.angle = flags & 8 ? number(from) : 0;
    style.flip_x = flags & 16;
    style.flip_y = flags & 32;
    style.filter = flags & 64 ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST;
    style.tint = flags & 128 ? color : style.tint;
    dio_draw_texture_styled(app, texture, point(from), &style);
}

static void draw_text(dio_app *app, input *from, dio_color color)
{
    char text[64] = "";
    for (size_t i = 0; i < sizeof text - 1 && (i == 0 || text[i - 1]); i++)
        text[i] = (char)byte(from);
    dio_text_style style = {.anchor = byte(from) % 9};
    style.wrap = number(from);
    dio_draw_text(app, text, point(from), color, &style);
}

/* Mostly near the grid, and otherwise any integer at all. */
static int32_t cell_number(input *from)
{
    const uint8_t first = byte(from);
    uint32_t bits = 0;
    for (int i = 0; i < 4 && first >= 240; i++)
        bits = bits << 8 | byte(from);
    return first < 240 ? first % 60 - 5 : (int32_t)bits;
}

static void draw_cells(dio_app *app, input *from, dio_color color)
{
    const uint8_t flags = byte(from);
    const dio_cell_style style = {color, {9, 99, 9, byte(from)}, flags & 1, flags & 2, flags & 4};
    int32_t n[5];
    for (int i = 0; i < 5; i++)
        n[i] = cell_number(from);
    const uint32_t code = flags & 8 ? 0x65e5 : (uint32_t)n[4];
    if (flags >> 6 == 0)
        dio_draw_cell_styled(app, n[0], n[1], code, &style);
    else if (flags >> 6 == 1)
        dio_draw_cell_fill(app, n[0], n[1], n[2], n[3], code, &style);
    else if (flags >> 6 == 2)
        dio_draw_cell_border(app, n[0], n[1], n[2], n[3], flags % 5, &style);
    else
        dio_draw_cursor(app, n[0], n[1]);
}

static void draw(dio_app *app, dio_texture texture, input *from)
{
    const uint8_t kind = byte(from);
    const dio_color color = dio_rgba(kind, 200, 90, byte(from));
    if (kind % 8 == 0) {
        draw_texture(app, texture, from, color);
    } else if (kind % 8 == 1) {
        draw_text(app, from, color);
    } else if (kind % 8 == 7) {
        draw_cells(app, from, color);
    } else {
        const dio_vec2 a = point(from), b = point(from);
        if (kind % 8 < 4)
            (kind & 1 ? dio_draw_rect : dio_draw_rect_outline)(app, dio_xywh(a.x, a.y, b.x, b.y),
                                                               color);
        else if (kind % 8 < 6)
            (kind & 1 ? dio_draw_circle : dio_draw_circle_outline)(app, a, b.x, color);
        else
            dio_draw_line(app, a, b, color);
    }
}

static void check_text(const dio_frame *frame)
{
    for (size_t b = 0; b < frame->block_count; b++)
        for (size_t g = 0; g < frame->blocks[b].glyph_count; g++) {
            const dio_text_glyph *glyph = &frame->blocks[b].glyphs[g];
            const int32_t column = frame->blocks[b].column + glyph->column;
            const int32_t row = frame->blocks[b].row + glyph->row;
            if (column < 0 || column + glyph->width > frame->text_columns || row < 0 ||
                row >= frame->text_rows || !glyph->text[0])
                abort();
            for (const uint8_t *at = (const uint8_t *)glyph->text; *at; at++)
                if (*at < ' ' || *at == 0x7f || (at[0] == 0xc2 && at[1] < 0xa0))
                    abort();
        }
}

/* In a terminal of any size, each wide character has its second half. */
static void check_shown(const dio_frame *frame, int32_t width, int32_t height)
{
    dio_cells *cells = dio_cells_new(&(dio_cells_desc){.width = width, .height = height});
    if (!cells || dio_cells_draw(cells, frame) != DIO_OK)
        abort();
    for (int32_t row = 0; row < height; row++)
        for (const dio_cell *cell = dio_cells_row(cells, row), *end = cell + width; cell < end;
             cell += cell->width)
            if (cell->width == 0 || cell + cell->width > end || (cell->width == 2 && cell[1].width))
                abort();
    dio_cells_free(cells);
}

static uint64_t run(input from, bool scalar_only)
{
    const uint8_t shape = byte(&from), terminal = byte(&from);
    const dio_app_desc desc = {.width = 37,
                               .height = 21,
                               .text_columns = 1 + shape % 50,
                               .grid = shape < 128 ? DIO_GRID_SCALED : DIO_GRID_FIXED,
                               .manual_managers = true};
    dio_app *app = dio_app_new_hosted(&desc, &(dio_host){.scalar_only = scalar_only});
    dio_color pixels[11 * 5];
    for (size_t i = 0; i < sizeof pixels; i++)
        ((uint8_t *)pixels)[i] = (uint8_t)(i * i * 37 + i);
    dio_texture texture = {0};
    if (dio_graphics_initialize(app) != DIO_OK || dio_texture_initialize(app) != DIO_OK ||
        dio_texture_load_pixels(app, "noise", pixels, 11, 5, &texture) != DIO_OK)
        abort();
    for (int i = 0; i < 12 && from.size > 0; i++)
        draw(app, texture, &from);
    dio_graphics_flip(app);
    check_text(dio_app_frame(app));
    check_shown(dio_app_frame(app), 1 + terminal % 16 * 4, 1 + terminal / 16);
    const uint64_t hash = dio_frame_hash(dio_app_frame(app));
    dio_app_free(app);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (run((input){data, size}, true) != run((input){data, size}, false))
        abort();
    return 0;
}
