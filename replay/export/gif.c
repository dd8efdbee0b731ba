#include "replay/export/gif.h"

#include "replay/support/heap.h"

#include <gif_lib.h>

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Delays are in hundredths of a second. Browsers make one below 2 into 10. */
enum { LEAST_DELAY = 2, MOST_DELAY = 65535, SIZE_OFFSET = 6 };
enum { COLORS = 256, UNCHANGED = 0, SLOT_BITS = 16, SLOTS = 1 << SLOT_BITS };

typedef struct area {
    int32_t left, top, right, bottom;
} area;

/* One colour of the changed pixels. */
typedef struct tally {
    dio_color color;
    uint32_t count;    /* 0 in a free slot */
    uint32_t distance; /* squared, to the nearest colour in the palette */
    uint8_t index;     /* of that colour */
} tally;

struct dio_gif {
    dio_output *output;
    GifFileType *file; /* NULL before the first picture */
    bool failed;
    int32_t frame_rate;
    dio_raster shown; /* as large as any picture so far */
    dio_raster next;

    /* The last change is held back, since only the next gives its delay. */
    area held;
    int64_t held_since;
    GifPixelType *indices;
    size_t capacity;
    GifColorType palette[COLORS];
    int32_t palette_size;

    tally tallies[SLOTS];
    tally *used[SLOTS / 2];
    size_t used_count;
};

static int pass_on(GifFileType *file, const GifByteType *bytes, int size)
{
    dio_output_write(file->UserData, bytes, (size_t)size);
    return size;
}

dio_gif *dio_gif_begin(dio_output *output, int32_t frame_rate)
{
    dio_gif *gif = dio_heap_new(1, sizeof *gif);
    gif->output = output;
    gif->frame_rate = frame_rate;
    return gif;
}

bool dio_gif_wants(const dio_gif *gif, int64_t frame)
{
    return frame % ((gif->frame_rate * LEAST_DELAY + 99) / 100) == 0;
}

static int64_t time_of(const dio_gif *gif, int64_t frame)
{
    return (frame * 100 + gif->frame_rate / 2) / gif->frame_rate;
}

static bool open_file(dio_gif *gif)
{
    static const GifByteType for_ever[] = {1, 0, 0};
    int error = 0;
    GifFileType *file = gif->file = EGifOpen(gif->output, pass_on, &error);
    if (!file)
        return false;
    EGifSetGifVersion(file, true);
    return EGifPutScreenDesc(file, gif->shown.width, gif->shown.height, 8, 0, NULL) &&
           EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, (int)strlen("NETSCAPE2.0"), "NETSCAPE2.0") &&
           EGifPutExtensionBlock(file, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(file);
}

static bool write_image(dio_gif *gif, int32_t delay)
{
    const GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = delay, .TransparentColor = UNCHANGED};
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);
    const int bits = GifBitSize(gif->palette_size);
    const ColorMapObject colors = {
        .ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = gif->palette};
    const int32_t width = gif->held.right - gif->held.left,
                  height = gif->held.bottom - gif->held.top;
    return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
           EGifPutImageDesc(gif->file, gif->held.left, gif->held.top, width, height, false,
                            &colors) &&
           EGifPutLine(gif->file, gif->indices, width * height);
}

static void write_held(dio_gif *gif, int64_t until)
{
    while (gif->held_since < until && !gif->failed) {
        const int64_t rest = until - gif->held_since;
        const int32_t delay = rest > MOST_DELAY ? MOST_DELAY - LEAST_DELAY : (int32_t)rest;
        gif->failed = !write_image(gif, delay);
        gif->held_since += delay;
    }
}

static bool same_color(dio_color a, dio_color b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* Once the table is half full, a new colour counts as a coarser one, of which there are few. */
static tally *tally_of(dio_gif *gif, dio_color color)
{
    for (bool coarse = false;; coarse = true) {
        const uint32_t key = (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
        size_t slot = (key * 2654435761U) >> (32 - SLOT_BITS);
        while (gif->tallies[slot].count > 0 && !same_color(gif->tallies[slot].color, color))
            slot = (slot + 1) % SLOTS;
        tally *found = &gif->tallies[slot];
        if (found->count > 0)
            return found;
        if (coarse || gif->used_count < SLOTS / 4) {
            *found = (tally){.color = color, .distance = UINT32_MAX};
            return gif->used[gif->used_count++] = found;
        }
        color = dio_rgb((color.r & 0xf0) | 8, (color.g & 0xf8) | 4, (color.b & 0xf0) | 8);
    }
}

/* Counts the colours of the pixels that differ, and returns the area around them. */
static area count_changes(dio_gif *gif)
{
    while (gif->used_count > 0)
        gif->used[--gif->used_count]->count = 0;
    area changed = {INT32_MAX, INT32_MAX, 0, 0};
    size_t at = 0;
    for (int32_t y = 0; y < gif->shown.height; y++) {
        for (int32_t x = 0; x < gif->shown.width; x++, at++) {
            if (same_color(gif->shown.pixels[at], gif->next.pixels[at]))
                continue;
            tally_of(gif, gif->next.pixels[at])->count++;
            changed =
                (area){MIN(changed.left, x), MIN(changed.top, y), MAX(changed.right, x + 1), y + 1};
        }
    }
    return changed;
}

/* Each entry goes to the colour that is worst off so far, so up to 255 colours are exact. */
static void choose_palette(dio_gif *gif)
{
    memset(gif->palette, 0, sizeof gif->palette);
    const tally *worst = gif->used[0];
    for (gif->palette_size = 1; worst && gif->palette_size < COLORS; gif->palette_size++) {
        const dio_color chosen = worst->color;
        gif->palette[gif->palette_size] = (GifColorType){chosen.r, chosen.g, chosen.b};
        uint64_t most_error = 0;
        worst = NULL;
        for (size_t i = 0; i < gif->used_count; i++) {
            tally *other = gif->used[i];
            const int32_t r = other->color.r - chosen.r, g = other->color.g - chosen.g,
                          b = other->color.b - chosen.b;
            const uint32_t distance = (uint32_t)(r * r + 2 * g * g + b * b);
            if (distance < other->distance) {
                other->distance = distance;
                other->index = (uint8_t)gif->palette_size;
            }
            if ((uint64_t)other->distance * other->count > most_error) {
                most_error = (uint64_t)other->distance * other->count;
                worst = other;
            }
        }
    }
}

/* A pixel that has not changed is transparent, unless it can lengthen a run of one colour. */
static void index_pixels(dio_gif *gif)
{
    const area held = gif->held;
    gif->indices =
        dio_heap_reserve(gif->indices, &gif->capacity,
                         (size_t)(held.right - held.left) * (size_t)(held.bottom - held.top), 1);
    GifPixelType *index = gif->indices;
    for (int32_t y = held.top; y < held.bottom; y++) {
        const dio_color *old = gif->shown.pixels + (size_t)y * (size_t)gif->shown.width;
        const dio_color *now = gif->next.pixels + (size_t)y * (size_t)gif->shown.width;
        for (int32_t x = held.left; x < held.right; x++, index++) {
            if (x > held.left && index[-1] != UNCHANGED && same_color(now[x], now[x - 1]))
                *index = index[-1];
            else
                *index = same_color(old[x], now[x]) ? UNCHANGED : tally_of(gif, now[x])->index;
        }
    }
}

/* Copies a picture to the top left of a new one, whose other pixels have the given colour. */
static dio_raster extend(const dio_raster *picture, int32_t width, int32_t height, dio_color rest)
{
    dio_raster copy = {width, height, dio_heap_new((size_t)width * (size_t)height, sizeof rest), 0};
    dio_color *to = copy.pixels;
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            *to++ = y < picture->height && x < picture->width
                        ? picture->pixels[(size_t)y * (size_t)picture->width + (size_t)x]
                        : rest;
    return copy;
}

static void replace(dio_raster *raster, dio_raster with)
{
    dio_raster_free(raster);
    *raster = with;
}

void dio_gif_add(dio_gif *gif, int64_t frame, const dio_raster *picture)
{
    const int32_t width = MAX(picture->width, gif->shown.width);
    const int32_t height = MAX(picture->height, gif->shown.height);
    if (width > gif->shown.width || height > gif->shown.height)
        replace(&gif->shown, extend(&gif->shown, width, height, dio_rgba(0, 0, 0, 0)));
    if (!gif->file && !gif->failed)
        gif->failed = !open_file(gif);
    replace(&gif->next, extend(picture, width, height, dio_rgb(0, 0, 0)));
    const area changed = count_changes(gif);
    if (gif->used_count == 0)
        return;
    /* Only the last frame of a run can come too soon after the one before it. */
    const int64_t earliest = gif->indices ? gif->held_since + LEAST_DELAY : 0;
    write_held(gif, time_of(gif, frame) > earliest ? time_of(gif, frame) : earliest);
    gif->held = changed;
    choose_palette(gif);
    index_pixels(gif);
    replace(&gif->shown, gif->next);
    gif->next = (dio_raster){0};
}

bool dio_gif_end(dio_gif *gif, int64_t frames)
{
    if (!gif)
        return true;
    if (gif->file) {
        const int64_t earliest = gif->held_since + LEAST_DELAY;
        write_held(gif, time_of(gif, frames) > earliest ? time_of(gif, frames) : earliest);
        int error = 0;
        gif->failed |= !EGifCloseFile(gif->file, &error);
        /* A picture may have grown since the size was written. */
        const int32_t width = gif->shown.width, height = gif->shown.height;
        const uint8_t size[] = {(uint8_t)width, (uint8_t)(width >> 8), (uint8_t)height,
                                (uint8_t)(height >> 8)};
        dio_output_patch(gif->output, SIZE_OFFSET, size, sizeof size);
    }
    const bool whole = !gif->failed;
    dio_raster_free(&gif->shown);
    dio_raster_free(&gif->next);
    free(gif->indices);
    free(gif);
    return whole;
}
