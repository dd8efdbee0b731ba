#include "sound/mix.h"

enum { BLOCK = 512 };

typedef struct sum {
    float left, right;
} sum;

/* Adds samples that lie side by side in their sound, from `offset` in the mix. */
static void add_run(const dio_mix_source *source, const dio_sample *run, size_t count,
                    size_t offset, size_t slide, sum *sums)
{
    const dio_gain from = source->from, to = source->to;
    size_t i = 0;
    for (; i < count && offset + i < slide; i++) {
        const float rest = (float)(slide - 1 - offset - i) / (float)slide;
        sums[i].left += (float)run[i].left * (to.left + (from.left - to.left) * rest);
        sums[i].right += (float)run[i].right * (to.right + (from.right - to.right) * rest);
    }
    for (; i < count; i++) {
        sums[i].left += (float)run[i].left * to.left;
        sums[i].right += (float)run[i].right * to.right;
    }
}

static void add_source(const dio_mix_source *source, size_t offset, size_t count, size_t slide,
                       sum *sums)
{
    size_t position = source->position + offset;
    if (source->loop)
        position %= source->length;
    for (size_t done = 0; done < count && position < source->length;) {
        const size_t rest = source->length - position;
        const size_t run = count - done < rest ? count - done : rest;
        add_run(source, source->samples + position, run, offset + done, slide, sums + done);
        done += run;
        position = source->loop ? 0 : source->length;
    }
}

void dio_mix(const dio_mix_source *sources, size_t source_count, size_t slide, dio_sample *samples,
             size_t count)
{
    for (size_t offset = 0; offset < count; offset += BLOCK) {
        const size_t block = count - offset < BLOCK ? count - offset : BLOCK;
        sum sums[BLOCK] = {{0, 0}};
        for (size_t i = 0; i < source_count; i++)
            add_source(&sources[i], offset, block, slide, sums);
        for (size_t i = 0; i < block; i++)
            samples[offset + i] =
                (dio_sample){dio_mix_saturate(sums[i].left), dio_mix_saturate(sums[i].right)};
    }
}
