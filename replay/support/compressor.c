#include "replay/support/compressor.h"

#include "replay/support/heap.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW = 16 + MAX_WBITS, MEMORY_LEVEL = 8, MOST_AT_ONCE = 1 << 30 };

struct dio_compressor {
    z_stream stream;
    dio_send_fn *send;
    void *user;
    bool finished; /* and nothing has been written since */
    Bytef bytes[16384];
};

dio_compressor *dio_compressor_new(dio_send_fn *send, void *user)
{
    dio_compressor *compressor = dio_heap_new(1, sizeof *compressor);
    compressor->send = send;
    compressor->user = user;
    if (deflateInit2(&compressor->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW,
                     MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK)
        return compressor;
    free(compressor);
    return NULL;
}

void dio_compressor_free(dio_compressor *compressor)
{
    if (compressor)
        deflateEnd(&compressor->stream);
    free(compressor);
}

static void run(dio_compressor *compressor, int flush)
{
    z_stream *stream = &compressor->stream;
    do {
        stream->next_out = compressor->bytes;
        stream->avail_out = sizeof compressor->bytes;
        deflate(stream, flush);
        compressor->send(compressor->user, (const char *)compressor->bytes,
                         sizeof compressor->bytes - stream->avail_out);
    } while (stream->avail_out == 0);
}

void dio_compressor_write(dio_compressor *compressor, const char *bytes, size_t size)
{
    for (size_t piece = 0; size > 0; bytes += piece, size -= piece) {
        piece = size < MOST_AT_ONCE ? size : MOST_AT_ONCE;
        compressor->stream.next_in = (const Bytef *)bytes;
        compressor->stream.avail_in = (uInt)piece;
        compressor->finished = false;
        run(compressor, Z_NO_FLUSH);
    }
}

void dio_compressor_finish(dio_compressor *compressor)
{
    if (compressor->finished)
        return;
    compressor->finished = true;
    run(compressor, Z_FINISH);
    deflateReset(&compressor->stream);
}
