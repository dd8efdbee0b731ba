#include "headless/explore/shrink.h"

#include <string.h>

/* A `tap` takes two frames, and is the plainest line there is. */
enum { TAP_FRAMES = 2 };

typedef struct shrinker {
    dio_random_play *best;
    dio_random_play trial;
    dio_shrink_test *test;
    void *user;
    int32_t budget;
    bool improved;
} shrinker;

static dio_random_play *begin(shrinker *self)
{
    dio_random_play_copy(&self->trial, self->best);
    return &self->trial;
}

/* Tests the trial, and makes it the best if it fails. */
static bool keep(shrinker *self)
{
    if (self->budget <= 0)
        return false;
    self->budget--;
    if (!self->test(self->user, &self->trial))
        return false;
    dio_random_play_copy(self->best, &self->trial);
    self->improved = true;
    return true;
}

static void remove_presses(dio_random_play *play, size_t first, size_t count)
{
    memmove(play->presses + first, play->presses + first + count,
            (play->count - first - count) * sizeof(dio_press));
    play->count -= count;
}

/* Brings forward the presses from `first` on, and the end. */
static void shift_earlier(dio_random_play *play, size_t first, int64_t frames)
{
    for (size_t index = first; index < play->count; index++)
        play->presses[index].start -= frames;
    play->frames -= frames;
}

/* Some failures need the time that the presses took, and the others are better without it. */
static bool try_removing(shrinker *self, size_t first, size_t count)
{
    const dio_press *presses = self->best->presses;
    const size_t after = first + count;
    const int64_t span =
        after < self->best->count ? presses[after].start - presses[first].start : 0;
    if (span > 0) {
        remove_presses(begin(self), first, count);
        shift_earlier(&self->trial, first, span);
        if (keep(self))
            return true;
    }
    remove_presses(begin(self), first, count);
    return keep(self);
}

static void remove_chunks(shrinker *self)
{
    for (size_t size = self->best->count; size > 0; size = size > 1 ? (size + 1) / 2 : 0) {
        for (size_t first = 0; first < self->best->count && self->budget > 0;) {
            const size_t left = self->best->count - first;
            if (!try_removing(self, first, size < left ? size : left))
                first += size;
        }
    }
}

/* One long hold often does the work of several short ones. */
static void join_presses(shrinker *self)
{
    for (size_t first = 0; first < self->best->count && self->budget > 0;) {
        const dio_press *presses = self->best->presses;
        size_t next = first + 1;
        while (next < self->best->count && presses[next].control != presses[first].control)
            next++;
        if (next < self->best->count) {
            begin(self)->presses[first].length =
                presses[next].start + presses[next].length - presses[first].start;
            remove_presses(&self->trial, next, 1);
            if (keep(self))
                continue;
        }
        first++;
    }
}

/* How much of a length or a gap there is to take away, and taking some. */
typedef struct measure {
    int64_t (*excess)(const dio_random_play *play, size_t index);
    void (*reduce)(dio_random_play *play, size_t index, int64_t frames);
} measure;

static int64_t length_excess(const dio_random_play *play, size_t index)
{
    const dio_press *press = &play->presses[index];
    const int64_t left = play->frames - press->start;
    return (press->length < left ? press->length : left) - 1;
}

static void reduce_length(dio_random_play *play, size_t index, int64_t frames)
{
    play->presses[index].length = length_excess(play, index) + 1 - frames;
}

static int64_t gap_excess(const dio_random_play *play, size_t index)
{
    const int64_t start = play->presses[index].start;
    return index == 0 ? start : start - play->presses[index - 1].start - TAP_FRAMES;
}

/* Tries to take all, and then ever smaller parts of what is left. */
static void reduce_each(shrinker *self, measure how)
{
    for (size_t index = 0; index < self->best->count; index++) {
        int64_t part = how.excess(self->best, index);
        while (part > 0 && self->budget > 0) {
            how.reduce(begin(self), index, part);
            const bool kept = keep(self);
            const int64_t left = index < self->best->count ? how.excess(self->best, index) : 0;
            part = kept ? part : part / 2;
            part = part < left ? part : left;
        }
    }
}

static void trim_end(shrinker *self)
{
    for (int64_t part = self->best->frames; part > 0 && self->budget > 0;) {
        dio_random_play_cut(begin(self), self->best->frames - part);
        part = keep(self) ? part : part / 2;
        part = part < self->best->frames ? part : self->best->frames;
    }
}

void dio_shrink(dio_random_play *play, dio_shrink_test *test, void *user, int32_t budget)
{
    shrinker self = {.best = play, .test = test, .user = user, .budget = budget};
    do {
        self.improved = false;
        remove_chunks(&self);
        join_presses(&self);
        /* Numbers come last: once they are tight, no press can go without the timing failing. */
        if (self.improved)
            continue;
        reduce_each(&self, (measure){length_excess, reduce_length});
        reduce_each(&self, (measure){gap_excess, shift_earlier});
        trim_end(&self);
    } while (self.improved);
    dio_random_play_free(&self.trial);
}
