/* The kitty graphics protocol: https://sw.kovidgoyal.net/kitty/graphics-protocol/ */
#include "cells/encoder.h"
#include "cells/escape.h"
#include "cells/run_png.h"

/* What makes the 4096 characters that one escape sequence may hold. */
enum { CHUNK_BYTES = 3072 };
/* Unlikely to be that of another program's image. */
enum { FIRST_ID = 0x44494f };

/* Sending to an ID blanks it until the last chunk has come, so two take turns. */
static char *put_id(char *out, uint64_t number)
{
    return dio_put_decimal(DIO_PUT(out, "i="), FIRST_ID + (uint32_t)(number % 2));
}

static char *erase(char *out, uint64_t number)
{
    return DIO_PUT(put_id(DIO_PUT(out, "\033_Ga=d,d=I,q=2,"), number), "\033\\");
}

static inline char *put_group(char *out, uint32_t bits)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char group[4] = {digits[bits >> 18], digits[bits >> 12 & 63], digits[bits >> 6 & 63],
                           digits[bits & 63]};
    memcpy(out, group, sizeof group);
    return out + sizeof group;
}

static char *put_base64(char *out, const uint8_t *bytes, size_t size)
{
    for (; size >= 3; size -= 3, bytes += 3)
        out = put_group(out, (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2]);
    if (size > 0) {
        out = put_group(out, (uint32_t)bytes[0] << 16 | (size > 1 ? (uint32_t)bytes[1] << 8 : 0));
        memset(out - (3 - size), '=', 3 - size);
    }
    return out;
}

static char *encode(char *out, const dio_encoding *encoding)
{
    const uint8_t *file = encoding->scratch;
    const size_t size = dio_run_png_write(encoding->scratch, encoding->image, encoding->table);
    /* Show a PNG, under any text that there is or may be, and leave the cursor where it is. */
    out = DIO_PUT(out, "\033_Ga=T,f=100,C=1,");
    if (encoding->number || encoding->has_text)
        out = DIO_PUT(out, "z=-1,");
    if (encoding->number)
        out = DIO_PUT(put_id(out, encoding->number), ",");
    for (size_t sent = 0; sent < size; sent += CHUNK_BYTES) {
        const bool last = size - sent <= CHUNK_BYTES;
        if (sent > 0)
            out = DIO_PUT(out, "\033_G");
        out = last ? DIO_PUT(out, "q=2,m=0;") : DIO_PUT(out, "q=2,m=1;");
        out = DIO_PUT(put_base64(out, file + sent, last ? size - sent : CHUNK_BYTES), "\033\\");
    }
    return encoding->number ? erase(out, encoding->number - 1) : out;
}

static uint64_t output_size(const dio_runs_limits *limits)
{
    return dio_run_png_bound(limits) * 3 / 2 + 2 * (uint64_t)DIO_ENCODER_ERASE_BYTES;
}

const dio_encoder dio_kitty_encoder = {
    .under_text = true,
    .scratch_size = dio_run_png_bound,
    .output_size = output_size,
    .encode = encode,
    .erase = erase,
};
