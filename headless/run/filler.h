/* Filling fresh memory with a chosen byte, to show up a game that reads what it has not written. */
#ifndef DIO_HEADLESS_RUN_FILLER_H
#define DIO_HEADLESS_RUN_FILLER_H

#include <diorama/app.h>

typedef struct dio_filler {
    dio_allocator inner;
    uint8_t byte;
} dio_filler;

/*
 * Puts the filler, which must outlast the app, in front of the descriptor's allocator. With the GNU
 * C library it also reaches the game's own malloc(), until dio_filler_stop().
 */
void dio_filler_start(dio_filler *filler, uint8_t byte, dio_app_desc *game);
void dio_filler_stop(void);

#endif
