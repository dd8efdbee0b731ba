#include "headless/explore/play.h"

#include "headless/heap.h"
#include "headless/script/binding.h"
#include "headless/text/event.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_control(dio_repertoire *repertoire, const char *name, bool points)
{
    if (repertoire->count == DIO_MOST_CONTROLS || strlen(name) >= DIO_CONTROL_NAME_SIZE)
        return;
    snprintf(repertoire->names[repertoire->count], DIO_CONTROL_NAME_SIZE, "%s", name);
    repertoire->points[repertoire->count++] = points;
}

void dio_repertoire_gather(dio_repertoire *repertoire, dio_app *app)
{
    static const char *const usual[] = {"left", "right", "up", "down", "space", "enter",
                                        "w",    "a",     "s",  "d",    "z",     "x"};
    const dio_app_desc *game = dio_app_describe(app);
    *repertoire = (dio_repertoire){
        .width = game->width, .height = game->height, .frame_rate = game->frame_rate};
    if (!dio_app_running(app))
        return;
    dio_buffer name = {0};
    const dio_action *action = NULL;
    for (size_t index = 0; (action = dio_action_nth(app, index)); index++) {
        dio_signal control;
        dio_signal namesake;
        if (!dio_binding_first(action, &control))
            continue;
        dio_buffer_cut(&name, 0);
        if (dio_control_find(action->name, &namesake) && !dio_control_same(&namesake, &control))
            dio_buffer_add_text(&name, "action ");
        dio_buffer_add_word(&name, action->name, strlen(action->name));
        add_control(repertoire, name.bytes, control.kind == DIO_SIGNAL_MOUSE_BUTTON);
    }
    dio_buffer_free(&name);
    if (repertoire->count == 0)
        for (size_t index = 0; index < sizeof usual / sizeof *usual; index++)
            add_control(repertoire, usual[index], false);
}

void dio_random_play_free(dio_random_play *play)
{
    free(play->strokes);
    *play = (dio_random_play){0};
}

void dio_random_play_copy(dio_random_play *copy, const dio_random_play *play)
{
    copy->strokes =
        dio_heap_reserve(copy->strokes, &copy->capacity, play->count, sizeof(dio_stroke));
    if (play->count > 0)
        memcpy(copy->strokes, play->strokes, play->count * sizeof(dio_stroke));
    copy->count = play->count;
    copy->frames = play->frames;
}

/* How one run's player behaves. Runs that each favour a few controls get further than even ones. */
typedef struct temper {
    int32_t weights[DIO_MOST_CONTROLS];
    int32_t total;
    int32_t longest_gap, longest_hold; /* in frames */
    bool one_at_a_time;
} temper;

static temper choose_temper(const dio_repertoire *repertoire, dio_random *random)
{
    static const int32_t weights[] = {0, 0, 1, 1, 2, 8};
    const int32_t rate = repertoire->frame_rate;
    temper self = {0};
    const bool even = dio_random_int(random, 0, 3) == 0;
    for (int32_t index = 0; index < repertoire->count; index++) {
        self.weights[index] = even ? 1 : weights[dio_random_int(random, 0, 5)];
        self.total += self.weights[index];
    }
    if (self.total == 0)
        self.total = self.weights[dio_random_int(random, 0, repertoire->count - 1)] = 1;
    self.longest_gap = 2 + (rate >> dio_random_int(random, 0, 4));
    self.longest_hold = 1 + (4 * rate >> dio_random_int(random, 0, 5));
    self.one_at_a_time = dio_random_int(random, 0, 3) == 0;
    return self;
}

static dio_stroke choose_stroke(const temper *self, const dio_repertoire *repertoire,
                                dio_random *random)
{
    dio_stroke stroke = {0};
    for (int32_t left = dio_random_int(random, 0, self->total - 1);
         left >= self->weights[stroke.control];)
        left -= self->weights[stroke.control++];
    const bool is_tap = dio_random_int(random, 0, 2) == 0;
    stroke.length = dio_random_int(random, 1, is_tap ? 3 : self->longest_hold);
    stroke.x = dio_random_int(random, 0, repertoire->width - 1);
    stroke.y = dio_random_int(random, 0, repertoire->height - 1);
    return stroke;
}

void dio_random_play_invent(dio_random_play *play, const dio_repertoire *repertoire, int64_t frames,
                            dio_random random)
{
    const temper self = choose_temper(repertoire, &random);
    int64_t free_from[DIO_MOST_CONTROLS] = {0};
    play->count = 0;
    play->frames = frames;
    /* Not from 0, before which the actions that the first scene binds do not exist. */
    for (int64_t frame = 1; (frame += dio_random_int(&random, 0, self.longest_gap)) < frames;) {
        dio_stroke stroke = choose_stroke(&self, repertoire, &random);
        if (frame < free_from[stroke.control])
            continue;
        stroke.start = frame;
        free_from[stroke.control] = frame + stroke.length + 1;
        play->strokes =
            dio_heap_reserve(play->strokes, &play->capacity, play->count + 1, sizeof stroke);
        play->strokes[play->count++] = stroke;
        frame += self.one_at_a_time ? stroke.length : 0;
    }
}

void dio_random_play_cut(dio_random_play *play, int64_t frames)
{
    play->frames = frames < play->frames ? frames : play->frames;
    while (play->count > 0 && play->strokes[play->count - 1].start >= play->frames)
        play->count--;
}

/* Writes the releases up to and with a frame, earliest first. */
static void write_releases(int64_t ends[DIO_MOST_CONTROLS], const dio_repertoire *repertoire,
                           int64_t frame, dio_scribe *scribe)
{
    for (;;) {
        int32_t first = -1;
        for (int32_t index = 0; index < repertoire->count; index++)
            if (ends[index] > 0 && ends[index] <= frame && (first < 0 || ends[index] < ends[first]))
                first = index;
        if (first < 0)
            return;
        dio_scribe_control(scribe, ends[first], repertoire->names[first], false);
        ends[first] = 0;
    }
}

void dio_random_play_write(const dio_random_play *play, const dio_repertoire *repertoire,
                           dio_scribe *scribe)
{
    int64_t ends[DIO_MOST_CONTROLS] = {0}; /* of what is held */
    for (size_t index = 0; index < play->count; index++) {
        const dio_stroke *stroke = &play->strokes[index];
        write_releases(ends, repertoire, stroke->start, scribe);
        if (repertoire->points[stroke->control]) {
            char line[48];
            snprintf(line, sizeof line, "mouse %d %d", (int)stroke->x, (int)stroke->y);
            dio_scribe_line(scribe, stroke->start, line);
        }
        if (ends[stroke->control] == 0)
            dio_scribe_control(scribe, stroke->start, repertoire->names[stroke->control], true);
        ends[stroke->control] = stroke->start + stroke->length;
    }
    write_releases(ends, repertoire, play->frames - 1, scribe);
    dio_scribe_end(scribe, play->frames);
}
