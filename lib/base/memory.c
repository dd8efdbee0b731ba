#include "base/memory.h"

#include "base/app.h"
#include "base/status.h"

#include <stdlib.h>
#include <string.h>

void *dio_memory_standard(void *user, void *block, size_t size)
{
    (void)user;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

void *dio_memory_resize(dio_app *app, void *block, size_t count, size_t size)
{
    void *resized = NULL;
    if (size == 0 || count <= PTRDIFF_MAX / size) {
        const size_t total = count * size;
        resized = app->desc.allocator.resize(app->desc.allocator.user, block, total ? total : 1);
    }
    if (!resized)
        dio_error_log(app, "out of memory: no room for %zu times %zu bytes", count, size);
    return resized;
}

void *dio_memory_new(dio_app *app, size_t count, size_t size)
{
    void *block = dio_memory_resize(app, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void dio_memory_free(dio_app *app, void *block)
{
    if (block)
        app->desc.allocator.resize(app->desc.allocator.user, block, 0);
}

char *dio_memory_copy_string(dio_app *app, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = dio_memory_resize(app, NULL, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool dio_memory_grow(dio_app *app, void *items, size_t *capacity, size_t needed, size_t size)
{
    size_t wanted = *capacity < 4 ? 8 : *capacity * 2;
    if (wanted < needed)
        wanted = needed;
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = dio_memory_resize(app, block, wanted, size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = wanted;
    return true;
}
