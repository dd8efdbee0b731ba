#include "asset/inflate.h"

#include "base/memory.h"

#define ZLIB_CONST
#include <zlib.h>

enum { ZLIB_OR_GZIP = 32 };

static voidpf allocate(voidpf app, uInt count, uInt size)
{
    return dio_memory_resize(app, NULL, count, size);
}

static void release(voidpf app, voidpf block)
{
    dio_memory_free(app, block);
}

dio_inflation dio_inflate(dio_app *app, const uint8_t *packed, size_t packed_size, uint8_t *plain,
                          size_t plain_size)
{
    z_stream stream = {.next_in = packed,
                       .avail_in = (uInt)packed_size,
                       .avail_out = (uInt)plain_size,
                       .zalloc = allocate,
                       .zfree = release,
                       .opaque = app};
    stream.next_out = plain;
    if (inflateInit2(&stream, MAX_WBITS + ZLIB_OR_GZIP) != Z_OK)
        return DIO_INFLATED_NO_MEMORY;
    const int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result == Z_STREAM_END)
        return stream.avail_out == 0 ? DIO_INFLATED : DIO_INFLATED_TOO_LITTLE;
    if (result == Z_MEM_ERROR)
        return DIO_INFLATED_NO_MEMORY;
    return result == Z_BUF_ERROR && stream.avail_in > 0 ? DIO_INFLATED_TOO_MUCH
                                                        : DIO_INFLATED_DAMAGED;
}
