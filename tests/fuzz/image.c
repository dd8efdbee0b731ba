/* Loads any bytes as a texture. Seed it with small PNG, JPEG and BMP files. */
#include "tests/fuzz/small_app.h"

#include <string.h>

/* A changed PNG would otherwise never get past its checksums. */
static void mend_checksums(uint8_t *bytes, size_t size)
{
    for (size_t at = 8; at + 12 <= size;) {
        const size_t length = (size_t)bytes[at] << 24 | (size_t)bytes[at + 1] << 16 |
                              (size_t)bytes[at + 2] << 8 | bytes[at + 3];
        if (length > size - at - 12)
            return;
        uint32_t crc = UINT32_MAX;
        for (size_t i = at + 4; i < at + 8 + length; i++) {
            crc ^= bytes[i];
            for (int bit = 0; bit < 8; bit++)
                crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
        }
        for (size_t i = 0; i < 4; i++)
            bytes[at + 8 + length + i] = (uint8_t)(~crc >> (24 - 8 * i));
        at += 12 + length;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = malloc(size ? size : 1);
    dio_app *app = small_app_new();
    if (!bytes)
        abort();
    memcpy(bytes, data, size);
    if (size > 0 && bytes[0] == 0x89)
        mend_checksums(bytes, size);
    dio_texture texture = {0};
    if (dio_texture_load_memory(app, "input", bytes, size, &texture) == DIO_OK) {
        const dio_vec2 corner = dio_texture_size(app, texture);
        dio_draw_texture(app, texture, dio_xy(8 - corner.x, 8 - corner.y));
    } else if (!dio_app_error(app)[0]) {
        abort();
    }
    dio_app_free(app);
    free(bytes);
    return 0;
}
