#include "headless/explore/play.h"

#include "replay/support/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void dio_random_play_free(dio_random_play *play)
{
    free(play->presses);
    *play = (dio_random_play){0};
}

void dio_random_play_copy(dio_random_play *copy, const dio_random_play *play)
{
    copy->presses =
        dio_heap_reserve(copy->presses, &copy->capacity, play->count, sizeof(dio_press));
    if (play->count > 0)
        memcpy(copy->presses, play->presses, play->count * sizeof(dio_press));
    copy->count = play->count;
    copy->frames = play->frames;
}

/* How one run's player behaves. Runs that each favour a few controls get further than even ones. */
typedef struct profile {
    int32_t weights[DIO_MOST_CONTROLS];
    int32_t total;
    int32_t longest_gap, longest_hold; /* in frames */
    bool one_at_a_time;
} profile;

static profile choose_profile(const dio_control_set *controls, dio_random *random)
{
    static const int32_t weights[] = {0, 0, 1, 1, 2, 8};
    const int32_t rate = controls->frame_rate;
    profile self = {0};
    const bool even = dio_random_int(random, 0, 3) == 0;
    for (int32_t index = 0; index < controls->count; index++) {
        self.weights[index] = even ? 1 : weights[dio_random_int(random, 0, 5)];
        self.total += self.weights[index];
    }
    if (self.total == 0)
        self.total = self.weights[dio_random_int(random, 0, controls->count - 1)] = 1;
    self.longest_gap = 2 + (rate >> dio_random_int(random, 0, 4));
    self.longest_hold = 1 + (4 * rate >> dio_random_int(random, 0, 5));
    self.one_at_a_time = dio_random_int(random, 0, 3) == 0;
    return self;
}

static dio_press choose_press(const profile *self, const dio_control_set *controls,
                              dio_random *random)
{
    dio_press press = {0};
    for (int32_t left = dio_random_int(random, 0, self->total - 1);
         left >= self->weights[press.control];)
        left -= self->weights[press.control++];
    const bool is_tap = dio_random_int(random, 0, 2) == 0;
    press.length = dio_random_int(random, 1, is_tap ? 3 : self->longest_hold);
    press.x = dio_random_int(random, 0, controls->width - 1);
    press.y = dio_random_int(random, 0, controls->height - 1);
    return press;
}

void dio_random_play_generate(dio_random_play *play, const dio_control_set *controls,
                              int64_t frames, dio_random random)
{
    const profile self = choose_profile(controls, &random);
    int64_t free_from[DIO_MOST_CONTROLS] = {0};
    play->count = 0;
    play->frames = frames;
    /* Not from 0, before which the actions that the first scene binds do not exist. */
    for (int64_t frame = 1; (frame += dio_random_int(&random, 0, self.longest_gap)) < frames;) {
        dio_press press = choose_press(&self, controls, &random);
        if (frame < free_from[press.control])
            continue;
        press.start = frame;
        free_from[press.control] = frame + press.length + 1;
        play->presses =
            dio_heap_reserve(play->presses, &play->capacity, play->count + 1, sizeof press);
        play->presses[play->count++] = press;
        frame += self.one_at_a_time ? press.length : 0;
    }
}

void dio_random_play_cut(dio_random_play *play, int64_t frames)
{
    play->frames = frames < play->frames ? frames : play->frames;
    while (play->count > 0 && play->presses[play->count - 1].start >= play->frames)
        play->count--;
}

/* Writes the releases up to and with a frame, earliest first. */
static void write_releases(int64_t ends[DIO_MOST_CONTROLS], const dio_control_set *controls,
                           int64_t frame, dio_script_writer *writer)
{
    for (;;) {
        int32_t first = -1;
        for (int32_t index = 0; index < controls->count; index++)
            if (ends[index] > 0 && ends[index] <= frame && (first < 0 || ends[index] < ends[first]))
                first = index;
        if (first < 0)
            return;
        dio_script_writer_control(writer, ends[first], controls->items[first].name, false);
        ends[first] = 0;
    }
}

void dio_random_play_write(const dio_random_play *play, const dio_control_set *controls,
                           dio_script_writer *writer)
{
    int64_t ends[DIO_MOST_CONTROLS] = {0}; /* of what is held */
    for (size_t index = 0; index < play->count; index++) {
        const dio_press *press = &play->presses[index];
        write_releases(ends, controls, press->start, writer);
        if (controls->items[press->control].event.kind == DIO_SIGNAL_MOUSE_BUTTON) {
            char line[48];
            snprintf(line, sizeof line, "mouse %d %d", (int)press->x, (int)press->y);
            dio_script_writer_line(writer, press->start, line);
        }
        if (ends[press->control] == 0)
            dio_script_writer_control(writer, press->start, controls->items[press->control].name,
                                      true);
        ends[press->control] = press->start + press->length;
    }
    write_releases(ends, controls, play->frames - 1, writer);
    dio_script_writer_end(writer, play->frames);
}
