/*
 * Samples on their way from the stepping thread to the device's, without locks. The two run by
 * different clocks and the game may be late, so the reader waits for a cushion before it starts,
 * skips what piles up, and smooths over each gap and skip.
 */
#ifndef DIO_TUI_DEVICE_RING_H
#define DIO_TUI_DEVICE_RING_H

#include <diorama/mixer.h>

#include <stdatomic.h>

enum {
    DIO_RING_SIZE = 1 << 18,                       /* enough for one frame a second */
    DIO_RING_CUSHION = DIO_MIXER_RATE * 30 / 1000, /* how late a frame may be */
    DIO_RING_SLACK = DIO_MIXER_RATE * 50 / 1000    /* how much more may pile up */
};

/* Start it zeroed, with `burst` set. */
typedef struct dio_ring {
    uint32_t burst; /* the samples of one frame, which arrive together */
    _Atomic uint32_t written, taken;
    atomic_bool ending; /* no more will come, so the reader must not wait for a cushion */

    /* The reader's own. */
    bool flowing;
    bool broken; /* the next sample does not follow from the last */
    dio_sample last;
    int32_t step_left, step_right; /* across the last break */
    int32_t fading;                /* samples until that step is gone */

    dio_sample samples[DIO_RING_SIZE];
} dio_ring;

/* From one thread. Whatever does not fit is dropped. */
void dio_ring_write(dio_ring *ring, const dio_sample *samples, size_t count);
/* From one other: always gives `count` samples, and never allocates, locks or waits. */
void dio_ring_read(dio_ring *ring, dio_sample *samples, size_t count);
/* How many samples are queued. */
uint32_t dio_ring_fill(dio_ring *ring);

#endif
