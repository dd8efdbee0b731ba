#include "replay/text/base64.h"

#include <string.h>

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void dio_buffer_add_base64(dio_buffer *buffer, const void *bytes, size_t size)
{
    const uint8_t *from = bytes;
    for (size_t at = 0; at < size; at += 3) {
        const size_t left = size - at;
        const uint32_t bits = (uint32_t)(from[at] << 16 | (left > 1 ? from[at + 1] << 8 : 0) |
                                         (left > 2 ? from[at + 2] : 0));
        char group[] = "====";
        for (size_t digit = 0; digit < 4 && digit <= left; digit++)
            group[digit] = DIGITS[bits >> (18 - 6 * digit) & 63];
        dio_buffer_add(buffer, group, 4);
    }
}

void dio_base64_decode(dio_buffer *bytes, const char *text)
{
    uint32_t bits = 0, count = 0;
    for (const char *digit = NULL; *text && (digit = strchr(DIGITS, *text)); text++) {
        bits = (bits & 0xff) << 6 | (uint32_t)(digit - DIGITS);
        count += 6;
        if (count >= 8) {
            count -= 8;
            dio_buffer_add_char(bytes, (char)(bits >> count & 0xff));
        }
    }
}
