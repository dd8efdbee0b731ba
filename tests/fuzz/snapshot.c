/* Reads any bytes as the picture of a snapshot, compressed and not. */
#include "replay/script/saved_frame.h"
#include "replay/text/base64.h"

#include <stdlib.h>
#include <zlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dio_buffer text = {0}, packed = {0};
    dio_buffer_add(&text, (const char *)data, size);
    dio_base64_decode(&packed, dio_buffer_text(&text));
    dio_saved_frame_free(dio_saved_frame_unpack(&packed, 0));

    uLongf length = compressBound(size);
    Bytef *compressed = malloc(length);
    if (!compressed || compress2(compressed, &length, data, size, 0) != Z_OK)
        abort();
    dio_buffer_cut(&packed, 0);
    for (int shift = 0; shift < 32; shift += 8)
        dio_buffer_add_char(&packed, (char)(size >> shift));
    dio_buffer_add(&packed, (const char *)compressed, length);
    dio_saved_frame_free(dio_saved_frame_unpack(&packed, 0));
    free(compressed);
    dio_buffer_free(&packed);
    dio_buffer_free(&text);
    return 0;
}
