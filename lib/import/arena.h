/* Many small blocks of memory that are freed together. */
#ifndef DIO_IMPORT_ARENA_H
#define DIO_IMPORT_ARENA_H

#include <diorama/core.h>

/* Zeroed, it is empty. */
typedef struct dio_arena {
    struct dio_arena_chunk *newest;
    uint8_t *room;
    size_t room_size;
} dio_arena;

/* Zeroed room, aligned for pointers and numbers; or NULL, which has been logged. */
void *dio_arena_new(dio_app *app, dio_arena *arena, size_t size);
/* Frees every block, and leaves the arena empty. */
void dio_arena_release(dio_app *app, dio_arena *arena);

#endif
