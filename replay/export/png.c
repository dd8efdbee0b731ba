#include "replay/export/png.h"

#include <zlib.h>

#include <stdlib.h>

/* stb_image_write's own compressor makes files several times as large. */
static unsigned char *deflate_rows(unsigned char *rows, int size, int *deflated_size, int level)
{
    uLongf room = compressBound((uLong)size);
    unsigned char *deflated = malloc(room);
    if (deflated && compress2(deflated, &room, rows, (uLong)size, level) == Z_OK) {
        *deflated_size = (int)room;
        return deflated;
    }
    free(deflated);
    return NULL;
}

#define STBIW_ZLIB_COMPRESS deflate_rows
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#ifndef __clang_analyzer__ /* the analyser would report on stb_image_write's own code */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>

static void pass_on(void *file, void *bytes, int size)
{
    dio_buffer_add(file, bytes, (size_t)size);
}

bool dio_png_encode(dio_buffer *file, const dio_color *pixels, int32_t width, int32_t height)
{
    const int channels = sizeof *pixels;
    return stbi_write_png_to_func(pass_on, file, width, height, channels, pixels,
                                  width * channels) != 0;
}

bool dio_png_write(dio_output *output, const dio_color *pixels, int32_t width, int32_t height)
{
    dio_buffer file = {0};
    const bool encoded = dio_png_encode(&file, pixels, width, height);
    dio_output_write(output, file.bytes, file.length);
    dio_buffer_free(&file);
    return encoded;
}

bool dio_png_save(const char *path, const dio_color *pixels, int32_t width, int32_t height,
                  dio_problem *problem)
{
    dio_output *output = dio_output_open(path, problem);
    if (!output)
        return false;
    if (dio_png_write(output, pixels, width, height))
        return dio_output_close(output, problem);
    dio_output_abandon(output);
    return dio_problem_set(problem, "cannot write %s: out of memory", path);
}
