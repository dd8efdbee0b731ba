/* The pixels of a BMP: plain rows, or runs. */
#include "texture/bmp.h"

#include "base/memory.h"

/* Takes one channel out of a pixel, and stretches it to 0 to 255. */
typedef struct channel {
    uint32_t mask, shift;
    uint8_t levels[256];
} channel;

static void make_channel(channel *made, uint32_t mask, uint8_t if_absent)
{
    *made = (channel){.mask = mask, .levels = {if_absent}};
    if (mask == 0)
        return;
    while ((mask >> made->shift & 1) == 0)
        made->shift++;
    while (mask >> made->shift > 255)
        made->shift++;
    const uint32_t most = mask >> made->shift;
    for (uint32_t level = 0; level <= most; level++)
        made->levels[level] = (uint8_t)((level * 255 + most / 2) / most);
}

static uint8_t extract(const channel *from, uint32_t pixel)
{
    return from->levels[(pixel & from->mask) >> from->shift];
}

static dio_color *row_of(const dio_bmp *bmp, dio_color *pixels, int32_t row)
{
    return pixels + (ptrdiff_t)(bmp->top_down ? row : bmp->height - 1 - row) * bmp->width;
}

/* Pixel x of indices packed from the top bit down, or of 24-bit colours. */
static dio_color look_up(const dio_bmp *bmp, const uint8_t *packed, size_t x)
{
    if (bmp->bits == 24)
        return dio_rgb(packed[3 * x + 2], packed[3 * x + 1], packed[3 * x]);
    const size_t bit = x * bmp->bits;
    return bmp
        ->palette[(uint32_t)packed[bit / 8] >> (8 - bmp->bits - bit % 8) & ((1U << bmp->bits) - 1)];
}

static size_t row_size(const dio_bmp *bmp)
{
    return ((size_t)bmp->width * bmp->bits + 7) / 8;
}

static size_t row_stride(const dio_bmp *bmp)
{
    return (row_size(bmp) + 3) / 4 * 4;
}

static void read_rows(const dio_bmp *bmp, const uint8_t *data, dio_color *pixels)
{
    channel channels[4];
    for (size_t i = 0; i < 4; i++)
        make_channel(&channels[i], bmp->masks[i], i == 3 ? 255 : 0);
    const size_t size = bmp->bits / 8;
    for (int32_t y = 0; y < bmp->height; y++) {
        const uint8_t *from = data + (size_t)y * row_stride(bmp);
        dio_color *row = row_of(bmp, pixels, y);
        for (size_t x = 0; x < (size_t)bmp->width; x++) {
            if (bmp->bits <= 8) {
                row[x] = look_up(bmp, from, x);
                continue;
            }
            const uint32_t pixel = dio_little_endian(from + x * size, size);
            row[x] = dio_rgba(extract(&channels[0], pixel), extract(&channels[1], pixel),
                              extract(&channels[2], pixel), extract(&channels[3], pixel));
        }
    }
}

/* Some programs keep alpha in the spare byte, and the others leave it 0 throughout. */
static void resolve_alpha(dio_color *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (pixels[i].a != 0)
            return;
    for (size_t i = 0; i < count; i++)
        pixels[i].a = 255;
}

typedef struct runs {
    const dio_bmp *bmp;
    const uint8_t *data;
    size_t left;       /* bytes */
    dio_color *pixels; /* NULL to find only whether the data is whole */
    int64_t x;
    int32_t y;
    bool overrun;
} runs;

/* NULL if the data has ended. */
static const uint8_t *take(runs *state, size_t size)
{
    if (size > state->left)
        return NULL;
    state->data += size;
    state->left -= size;
    return state->data - size;
}

/* Some programs encode a row's padding too, which is dropped; more than that is damage. */
static void put(runs *state, const uint8_t *packed, size_t count, size_t period)
{
    const dio_bmp *bmp = state->bmp;
    if (state->pixels) {
        dio_color *row = row_of(bmp, state->pixels, state->y);
        for (size_t i = 0; i < count && state->x + (int64_t)i < bmp->width; i++)
            row[state->x + (int64_t)i] = look_up(bmp, packed, i % period);
    }
    state->x += (int64_t)count;
    state->overrun |= (uint64_t)state->x * bmp->bits > 8 * (uint64_t)row_stride(bmp);
}

/* What follows a count of 0. False if the data has ended. */
static bool read_escape(runs *state)
{
    enum { END_OF_ROW = 0, END_OF_IMAGE = 1, SKIP = 2 };
    const uint8_t *code = take(state, 1);
    if (!code)
        return false;
    if (*code == END_OF_ROW || *code == END_OF_IMAGE) {
        state->x = 0;
        state->y = *code == END_OF_ROW ? state->y + 1 : state->bmp->height;
        return true;
    }
    const size_t size = *code == SKIP ? 2 : (*code * state->bmp->bits + 15) / 16 * 2;
    const uint8_t *data = take(state, size);
    if (data && *code == SKIP) {
        state->x += data[0];
        state->y += data[1];
    } else if (data) {
        put(state, data, *code, *code);
    }
    return data != NULL;
}

/* False if the data ends before the image does. */
static bool read_runs(runs *state)
{
    const dio_bmp *bmp = state->bmp;
    while (state->y < bmp->height - 1 || (state->y == bmp->height - 1 && state->x < bmp->width)) {
        const uint8_t *count = take(state, 1);
        if (!count || (*count == 0 && !read_escape(state)))
            return false;
        if (*count == 0)
            continue;
        const uint8_t *value = take(state, bmp->bits == 24 ? 3 : 1);
        if (!value)
            return false;
        put(state, value, *count, bmp->bits == 4 ? 2 : 1);
    }
    return true;
}

/* Before anything is allocated. The last row may lack its padding. */
static dio_status check_pixels(const dio_image_reader *reader, const dio_bmp *bmp)
{
    if (bmp->offset >= reader->size)
        return dio_image_reader_truncated(reader, "before its pixels");
    const size_t size = reader->size - bmp->offset;
    runs trial = {.bmp = bmp, .data = reader->bytes + bmp->offset, .left = size};
    if (bmp->run_length ? !read_runs(&trial)
                        : size < (size_t)(bmp->height - 1) * row_stride(bmp) + row_size(bmp))
        return dio_image_reader_truncated(reader, "in its pixels");
    return trial.overrun ? dio_image_reader_damaged(reader, "a run goes beyond its row") : DIO_OK;
}

dio_status dio_bmp_read(dio_image_reader *reader)
{
    dio_bmp bmp;
    dio_status status = dio_bmp_read_header(reader, &bmp);
    if (status != DIO_OK || reader->head_only)
        return status;
    status = check_pixels(reader, &bmp);
    if (status != DIO_OK)
        return status;
    const uint8_t *data = reader->bytes + bmp.offset;
    const size_t size = reader->size - bmp.offset;
    const size_t count = (size_t)bmp.width * (size_t)bmp.height;
    dio_color *pixels = dio_memory_resize(reader->app, NULL, count, sizeof *pixels);
    if (!pixels)
        return DIO_ERR_MEMORY;
    if (bmp.run_length) {
        /* What the runs skip has the first colour. */
        for (size_t i = 0; i < count; i++)
            pixels[i] = bmp.palette[0];
        read_runs(&(runs){.bmp = &bmp, .data = data, .left = size, .pixels = pixels});
    } else {
        read_rows(&bmp, data, pixels);
    }
    if (bmp.ambiguous_alpha)
        resolve_alpha(pixels, count);
    reader->image = (dio_image){pixels, bmp.width, bmp.height};
    return DIO_OK;
}
