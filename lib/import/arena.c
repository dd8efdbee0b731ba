#include "import/arena.h"

#include "base/memory.h"

enum { CHUNK_SIZE = 32 * 1024, ALIGNMENT = 8 };

typedef struct dio_arena_chunk {
    struct dio_arena_chunk *older;
    _Alignas(ALIGNMENT) uint8_t bytes[];
} dio_arena_chunk;

static uint8_t *add_chunk(dio_app *app, dio_arena *arena, size_t size)
{
    dio_arena_chunk *chunk = dio_memory_new(app, 1, sizeof *chunk + size);
    if (!chunk)
        return NULL;
    chunk->older = arena->newest;
    arena->newest = chunk;
    return chunk->bytes;
}

void *dio_arena_new(dio_app *app, dio_arena *arena, size_t size)
{
    if (size > CHUNK_SIZE / 8)
        return add_chunk(app, arena, size);
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->room || size > arena->room_size) {
        arena->room = add_chunk(app, arena, CHUNK_SIZE);
        arena->room_size = CHUNK_SIZE;
        if (!arena->room)
            return NULL;
    }
    arena->room += size;
    arena->room_size -= size;
    return arena->room - size;
}

void dio_arena_release(dio_app *app, dio_arena *arena)
{
    while (arena->newest) {
        dio_arena_chunk *chunk = arena->newest;
        arena->newest = chunk->older;
        dio_memory_free(app, chunk);
    }
    *arena = (dio_arena){0};
}
