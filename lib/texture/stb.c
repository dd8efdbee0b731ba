#include "texture/stb.h"

#include "base/memory.h"
#include "graphics/area.h"

#include <setjmp.h>

/* A progressive JPEG of four components holds 14 at once. */
enum { MOST_BLOCKS = 32 };

/* Every block is noted, and a refusal jumps straight out, because not all of stb_image's own
 * paths for a failed allocation are correct. */
typedef struct decoding {
    dio_app *app;
    uint64_t most_bytes;
    void *blocks[MOST_BLOCKS];
    bool out_of_memory;
    jmp_buf escape;
} decoding;

/* stb_image's allocation hooks take no context. This carries it for the length of one call, on
 * one thread, and is put back afterward: nothing is shared between apps. */
static _Thread_local decoding *current;

static void **find_block(const void *block)
{
    for (size_t i = 0; i < MOST_BLOCKS; i++)
        if (current->blocks[i] == block)
            return &current->blocks[i];
    longjmp(current->escape, 1);
}

/* New blocks are zeroed, so that what a damaged file leaves unwritten is the same every time. */
static void *resize_block(void *block, size_t size)
{
    void **place = find_block(block);
    if (size > current->most_bytes)
        longjmp(current->escape, 1);
    block = block ? dio_memory_resize(current->app, block, size, 1)
                  : dio_memory_new(current->app, size, 1);
    if (!block) {
        current->out_of_memory = true;
        longjmp(current->escape, 1);
    }
    *place = block;
    return block;
}

static void free_block(void *block)
{
    if (!block)
        return;
    *find_block(block) = NULL;
    dio_memory_free(current->app, block);
}

#define STBI_MALLOC(size) resize_block(NULL, size)
#define STBI_REALLOC(block, size) resize_block(block, size)
#define STBI_FREE(block) free_block(block)
#define STBI_ASSERT(condition) ((condition) ? (void)0 : longjmp(current->escape, 1))
#define STBI_MAX_DIMENSIONS DIO_MOST_SIDE
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS /* they would hold settings, which are never changed */
#define STBI_NO_SIMD          /* with it, a damaged JPEG decodes differently */
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__ /* the analyser would report on stb_image's own code */
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
/* Before version 2.28, a scan that ends too soon makes stb_image shift a zero by 32 bits or more.
 * That gives zero on any processor, and must not stop the fuzzer. */
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("shift-exponent"))), apply_to = function)
#endif
#include <stb_image.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

static dio_image run(decoding *job, dio_plain plain)
{
    if (setjmp(job->escape) != 0)
        return (dio_image){0};
    int width = 0, height = 0, channels = 0;
    void *pixels = stbi_load_from_memory(plain.bytes, (int)plain.size, &width, &height, &channels,
                                         STBI_rgb_alpha);
    return (dio_image){pixels, width, height};
}

dio_status dio_stb_decode(dio_image_reader *reader, dio_plain plain, uint64_t most_bytes)
{
    decoding job = {.app = reader->app, .most_bytes = most_bytes};
    decoding *const outer = current;
    current = &job;
    reader->image = run(&job, plain);
    current = outer;
    for (size_t i = 0; i < MOST_BLOCKS; i++)
        if (job.blocks[i] != reader->image.pixels)
            dio_memory_free(reader->app, job.blocks[i]);
    if (reader->image.pixels)
        return DIO_OK;
    if (job.out_of_memory)
        return DIO_ERR_MEMORY;
    return dio_image_reader_damaged(reader, "its compressed pixels cannot be decoded");
}
