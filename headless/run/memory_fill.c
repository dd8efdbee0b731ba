#include "headless/run/memory_fill.h"

#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* It goes before each block, so that only the new part of one that grows is filled. */
typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *resize_inner(const dio_memory_fill *filler, void *block, size_t size)
{
    if (filler->inner.resize)
        return filler->inner.resize(filler->inner.user, block, size);
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

static void *resize(void *user, void *block, size_t size)
{
    const dio_memory_fill *filler = user;
    header *old = block ? (header *)block - 1 : NULL;
    const size_t old_size = old ? old->size : 0;
    if (size == 0)
        return old ? resize_inner(filler, old, 0) : NULL;
    header *moved =
        size <= SIZE_MAX - sizeof *old ? resize_inner(filler, old, sizeof *old + size) : NULL;
    if (!moved)
        return NULL;
    moved->size = size;
    if (size > old_size)
        memset((char *)(moved + 1) + old_size, filler->byte, size - old_size);
    return moved + 1;
}

#ifdef M_PERTURB
/* Small blocks come from a cache that M_PERTURB passes by, so its blocks are filled by hand. */
static void fill_cache(uint8_t byte)
{
    enum { STEP = 16, LARGEST = 1032, DEPTH = 8 };
    for (size_t size = STEP + STEP / 2; size <= LARGEST; size += STEP) {
        volatile uint8_t *blocks[DEPTH];
        for (size_t index = 0; index < DEPTH; index++)
            blocks[index] = malloc(size);
        for (size_t index = 0; index < DEPTH; index++) {
            for (size_t at = 0; blocks[index] && at < size; at++)
                blocks[index][at] = byte;
            free((void *)blocks[index]);
        }
    }
}
#endif

void dio_memory_fill_start(dio_memory_fill *filler, uint8_t byte, dio_app_desc *game)
{
    *filler = (dio_memory_fill){game->allocator, byte};
    game->allocator = (dio_allocator){resize, filler};
#ifdef M_PERTURB
    mallopt(M_PERTURB, byte ^ 0xff);
    fill_cache(byte);
#endif
}

void dio_memory_fill_stop(void)
{
#ifdef M_PERTURB
    mallopt(M_PERTURB, 0);
#endif
}
