#include "tui/device/ring.h"

enum { FADE = 256 };

uint32_t dio_ring_fill(dio_ring *ring)
{
    const uint32_t taken = atomic_load(&ring->taken);
    return atomic_load(&ring->written) - taken;
}

void dio_ring_write(dio_ring *ring, const dio_sample *samples, size_t count)
{
    const uint32_t room = DIO_RING_SIZE - dio_ring_fill(ring);
    uint32_t at = atomic_load(&ring->written);
    for (size_t i = 0; i < count && i < room; i++)
        ring->samples[at++ % DIO_RING_SIZE] = samples[i];
    atomic_store(&ring->written, at);
}

static int16_t blend(int16_t value, int32_t step, int32_t fading)
{
    const int32_t sum = value + step * fading / FADE;
    return (int16_t)(sum < INT16_MIN ? INT16_MIN : sum > INT16_MAX ? INT16_MAX : sum);
}

/* A click is a step in the wave. Starting from the last sample and fading the step out hides it. */
static dio_sample smooth(dio_ring *ring, dio_sample sample)
{
    if (ring->broken) {
        ring->step_left = ring->last.left - sample.left;
        ring->step_right = ring->last.right - sample.right;
        ring->fading = FADE;
        ring->broken = false;
    }
    if (ring->fading > 0) {
        ring->fading--;
        sample.left = blend(sample.left, ring->step_left, ring->fading);
        sample.right = blend(sample.right, ring->step_right, ring->fading);
    }
    ring->last = sample;
    return sample;
}

void dio_ring_read(dio_ring *ring, dio_sample *samples, size_t count)
{
    const bool ending = atomic_load(&ring->ending);
    const uint32_t written = atomic_load(&ring->written);
    uint32_t at = atomic_load(&ring->taken);
    /* A frame is due each time this falls to the cushion. */
    const size_t enough = count + ring->burst + DIO_RING_CUSHION;
    if (written - at > enough + ring->burst + DIO_RING_SLACK) {
        at = written - (uint32_t)enough;
        ring->broken = true;
    }
    if (!ring->flowing && written != at && (written - at >= enough || ending))
        ring->flowing = ring->broken = true;
    for (size_t i = 0; i < count; i++) {
        if (ring->flowing && at == written) {
            ring->flowing = false;
            ring->broken = true;
        }
        samples[i] =
            smooth(ring, ring->flowing ? ring->samples[at++ % DIO_RING_SIZE] : (dio_sample){0, 0});
    }
    atomic_store(&ring->taken, at);
}
