#include "texture/exif.h"

#include "base/memory.h"
#include "base/number.h"
#include "texture/reader.h"

#include <string.h>

enum { HEADER_SIZE = 8, ENTRY_SIZE = 12, TAG_ORIENTATION = 0x0112, TYPE_SHORT = 3, TYPE_LONG = 4 };

int32_t dio_exif_orientation(const uint8_t *bytes, size_t size)
{
    if (size < HEADER_SIZE || (memcmp(bytes, "II*", 4) != 0 && memcmp(bytes, "MM\0*", 4) != 0))
        return 1;
    uint32_t (*const number)(const uint8_t *, size_t) =
        bytes[0] == 'I' ? dio_little_endian : dio_big_endian;
    /* Only the first directory: the next describes the thumbnail. */
    size_t at = number(bytes + 4, 4);
    if (at > size - 2)
        return 1;
    uint32_t entries = number(bytes + at, 2);
    for (at += 2; entries > 0 && size - at >= ENTRY_SIZE; entries--, at += ENTRY_SIZE) {
        const uint32_t type = number(bytes + at + 2, 2);
        if (number(bytes + at, 2) != TAG_ORIENTATION || (type != TYPE_SHORT && type != TYPE_LONG))
            continue;
        const uint32_t value = number(bytes + at + 8, type == TYPE_SHORT ? 2 : 4);
        return value >= 1 && value <= 8 ? (int32_t)value : 1;
    }
    return 1;
}

/* In strips, so that reading down the columns of a large photograph stays in the cache. */
static void gather(const dio_image *to, const dio_color *corner, ptrdiff_t across, ptrdiff_t down)
{
    enum { STRIP = 64 };
    for (int32_t left = 0; left < to->width; left += STRIP) {
        const int32_t right = dio_min(left + STRIP, to->width);
        for (ptrdiff_t y = 0; y < to->height; y++)
            for (ptrdiff_t x = left; x < right; x++)
                to->pixels[y * to->width + x] = corner[y * down + x * across];
    }
}

bool dio_exif_turn_upright(dio_app *app, dio_image *image, int32_t orientation)
{
    /* Which corner of the stored image belongs at the top left, and whether its axes swap. */
    static const struct {
        bool right, bottom, swapped;
    } turns[] = {
        [2] = {true, false, false}, [3] = {true, true, false}, [4] = {false, true, false},
        [5] = {false, false, true}, [6] = {false, true, true}, [7] = {true, true, true},
        [8] = {true, false, true},
    };
    if (orientation == 1)
        return true;
    const bool right = turns[orientation].right, bottom = turns[orientation].bottom;
    const bool swapped = turns[orientation].swapped;
    const ptrdiff_t width = image->width, height = image->height;
    const dio_image upright = {
        .pixels = dio_memory_resize(app, NULL, (size_t)(width * height), sizeof(dio_color)),
        .width = swapped ? image->height : image->width,
        .height = swapped ? image->width : image->height};
    if (!upright.pixels)
        return false;
    const dio_color *corner =
        image->pixels + (bottom ? (height - 1) * width : 0) + (right ? width - 1 : 0);
    const ptrdiff_t column = right ? -1 : 1, row = bottom ? -width : width;
    gather(&upright, corner, swapped ? row : column, swapped ? column : row);
    dio_memory_free(app, image->pixels);
    *image = upright;
    return true;
}
