/* Filling fresh memory with a chosen byte, to show up a game that reads what it has not written. */
#ifndef DIO_HEADLESS_RUN_MEMORY_FILL_H
#define DIO_HEADLESS_RUN_MEMORY_FILL_H

#include <diorama/app.h>

typedef struct dio_memory_fill {
    dio_allocator inner;
    uint8_t byte;
} dio_memory_fill;

/*
 * Puts the filler, which must outlast the app, in front of the descriptor's allocator. With the GNU
 * C library it also reaches the game's own malloc(), until dio_memory_fill_stop().
 */
void dio_memory_fill_start(dio_memory_fill *filler, uint8_t byte, dio_app_desc *game);
void dio_memory_fill_stop(void);

#endif
