/* The ring between the game and the device, driven by made-up clocks. */
#include "tests/sound/samples.h"
#include "tui/device/ring.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

enum { FRAME = 800, HEARD = 96000, TONE_STEP = 950 /* the most that the tone moves in a sample */ };

typedef struct bench {
    dio_ring ring;
    long made;
    size_t count;
    dio_sample heard[HEARD];
} bench;

static bench *bench_new(void)
{
    bench *self = calloc(1, sizeof *self);
    REQUIRE(self);
    self->ring.burst = FRAME;
    return self;
}

static dio_sample tone(long index)
{
    return (dio_sample){(int16_t)(16000 * cos(2 * M_PI * 437 * (double)index / 48000)), 5000};
}

static void feed(bench *self, int frames)
{
    for (long i = 0; i < (long)frames * FRAME; i++)
        dio_ring_write(&self->ring, (dio_sample[]){tone(self->made++)}, 1);
}

static void play(bench *self, size_t count)
{
    REQUIRE(self->count + count <= HEARD);
    dio_ring_read(&self->ring, self->heard + self->count, count);
    self->count += count;
}

TEST(frames_that_are_a_little_late_are_heard_unchanged_in_reads_of_any_size)
{
    static const size_t sizes[] = {1, 100, 441, 4096};
    for (size_t i = 0; i < 4; i++) {
        bench *self = bench_new();
        while (self->count < 80000) {
            /* Every seventh frame comes 25 ms late. */
            while (self->made + (self->made / FRAME % 7 == 6 ? 1200 : 0) <= (long)self->count)
                feed(self, 1);
            play(self, sizes[i]);
        }
        size_t start = 0, wrong = 0;
        while (self->heard[start].right == 0)
            start++;
        for (size_t at = start + 256; at < self->count; at++)
            wrong += self->heard[at].left != tone((long)(at - start)).left;
        CHECK_THAT(wrong == 0 && start < 3000 + 2 * sizes[i], "reads of %zu: %zu wrong from %zu",
                   sizes[i], wrong, start);
        free(self);
    }
}

TEST(a_stall_and_the_rush_after_it_make_no_click_and_leave_no_delay)
{
    bench *self = bench_new();
    for (int frame = 0; frame < 100; frame++) {
        const bool stalled = frame >= 30 && frame < 50;
        feed(self, stalled ? 0 : frame == 50 || frame == 70 ? 20 : 1);
        play(self, FRAME);
        CHECK(dio_ring_fill(&self->ring) <= 2 * FRAME + DIO_RING_CUSHION + DIO_RING_SLACK);
    }
    CHECK(self->heard[(size_t)45 * FRAME].left == 0 && self->heard[(size_t)45 * FRAME].right == 0);
    CHECK_NEAR(level_at(self->heard + (size_t)80 * FRAME, 9600, 437), 16000 / 32768.0, 0.005);
    CHECK_THAT(largest_step(self->heard, self->count) < TONE_STEP + 125, "%d",
               largest_step(self->heard, self->count));
    free(self);
}

TEST(a_device_that_stops_reading_never_holds_up_the_game)
{
    bench *self = bench_new();
    feed(self, DIO_RING_SIZE / FRAME + 2);
    CHECK_INT(dio_ring_fill(&self->ring), DIO_RING_SIZE);
    free(self);
}

TEST(the_last_samples_need_no_cushion)
{
    bench *self = bench_new();
    feed(self, 1);
    play(self, 500);
    CHECK_INT(dio_ring_fill(&self->ring), FRAME);
    atomic_store(&self->ring.ending, true);
    play(self, FRAME);
    CHECK_INT(self->heard[500 + FRAME - 1].left, tone(FRAME - 1).left);
    free(self);
}

static void *feed_when_there_is_room(void *user)
{
    bench *self = user;
    while (self->made < 24000) {
        if (dio_ring_fill(&self->ring) < 5 * FRAME)
            feed(self, 1);
        sched_yield();
    }
    atomic_store(&self->ring.ending, true);
    return NULL;
}

TEST(samples_cross_between_two_threads_in_order_even_as_the_counts_wrap)
{
    bench *self = bench_new();
    atomic_store(&self->ring.written, UINT32_MAX - 9999);
    atomic_store(&self->ring.taken, UINT32_MAX - 9999);
    pthread_t game;
    REQUIRE(pthread_create(&game, NULL, feed_when_there_is_room, self) == 0);
    while (self->count < 24000) {
        if (dio_ring_fill(&self->ring) >= 3 * FRAME || atomic_load(&self->ring.ending))
            play(self, 100);
        else
            sched_yield();
    }
    pthread_join(game, NULL);
    size_t wrong = 0;
    for (size_t at = 256; at < self->count; at++)
        wrong += self->heard[at].left != tone((long)at).left;
    CHECK_INT(wrong, 0);
    free(self);
}
