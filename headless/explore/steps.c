#include "headless/explore/steps.h"

#include "replay/support/heap.h"
#include "replay/text/event.h"

#include <stdlib.h>
#include <string.h>

bool dio_step_holds(const dio_step *step, dio_symbol_id symbol)
{
    for (size_t slot = 0; slot < DIO_MOST_HELD; slot++)
        if (step->held[slot] == symbol)
            return true;
    return false;
}

/* The symbol in a slot of one step, if the other does not hold it; else 0. */
static dio_symbol_id held_only_by(const dio_step *step, size_t slot, const dio_step *other)
{
    return step->held[slot] && !dio_step_holds(other, step->held[slot]) ? step->held[slot] : 0;
}

uint32_t dio_step_changes(const dio_step *before, const dio_step *step)
{
    uint32_t changes = step->tap != 0;
    for (size_t slot = 0; slot < DIO_MOST_HELD; slot++) {
        changes += held_only_by(step, slot, before) != 0;
        changes += held_only_by(before, slot, step) != 0;
    }
    return changes;
}

static void press(const dio_symbol *symbol, const dio_step *step, dio_input_fn *receive, void *user)
{
    if (symbol->before.kind) {
        dio_signal event = symbol->before;
        if (event.kind == DIO_SIGNAL_MOUSE_MOVE) {
            event.mouse.x = step->x;
            event.mouse.y = step->y;
        } else if (event.kind == DIO_SIGNAL_RESIZE) {
            event.grid.width = step->x;
            event.grid.height = step->y;
        }
        receive(user, NULL, &event, true);
    }
    if (symbol->name)
        receive(user, symbol, &symbol->control, true);
    if (symbol->after.kind)
        receive(user, NULL, &symbol->after, true);
}

static void release(const dio_symbol *symbol, dio_input_fn *receive, void *user)
{
    if (symbol->name)
        receive(user, symbol, &symbol->control, false);
}

void dio_step_input(const dio_alphabet *alphabet, const dio_step *before, const dio_step *step,
                    int32_t frame, dio_input_fn *receive, void *user)
{
    const dio_symbol *symbols = alphabet->symbols;
    if (frame == 1)
        release(&symbols[step->tap], receive, user);
    if (frame != 0)
        return;
    for (size_t slot = 0; slot < DIO_MOST_HELD; slot++)
        release(&symbols[held_only_by(before, slot, step)], receive, user);
    for (size_t slot = 0; slot < DIO_MOST_HELD; slot++)
        press(&symbols[held_only_by(step, slot, before)], step, receive, user);
    press(&symbols[step->tap], step, receive, user);
}

void dio_steps_free(dio_steps *steps)
{
    free(steps->items);
    *steps = (dio_steps){0};
}

void dio_steps_add(dio_steps *steps, const dio_step *items, size_t count)
{
    if (count == 0)
        return;
    steps->items =
        dio_heap_reserve(steps->items, &steps->capacity, steps->count + count, sizeof *items);
    memcpy(steps->items + steps->count, items, count * sizeof *items);
    steps->count += count;
}

void dio_steps_copy(dio_steps *copy, const dio_steps *steps)
{
    copy->count = 0;
    dio_steps_add(copy, steps->items, steps->count);
}

int64_t dio_steps_frames(const dio_steps *steps)
{
    int64_t frames = 0;
    for (size_t index = 0; index < steps->count; index++)
        frames += steps->items[index].frames;
    return frames;
}

void dio_steps_cut(dio_steps *steps, int64_t frames)
{
    size_t count = 0;
    for (; count < steps->count && frames > 0; count++) {
        dio_step *step = &steps->items[count];
        step->frames = step->frames < frames ? step->frames : (uint16_t)frames;
        frames -= step->frames;
    }
    steps->count = count;
}

void dio_steps_join(dio_steps *steps)
{
    size_t count = steps->count > 0;
    for (size_t index = 1; index < steps->count; index++) {
        dio_step *last = &steps->items[count - 1];
        const dio_step step = steps->items[index];
        if (dio_step_changes(last, &step) == 0 && last->frames + step.frames <= UINT16_MAX)
            last->frames = (uint16_t)(last->frames + step.frames);
        else
            steps->items[count++] = step;
    }
    steps->count = count;
}

typedef struct writing {
    dio_script_writer *writer;
    int64_t frame;
    dio_buffer line;
} writing;

static void write_input(void *user, const dio_symbol *symbol, const dio_signal *event, bool down)
{
    writing *self = user;
    if (symbol) {
        dio_script_writer_control(self->writer, self->frame, symbol->name, down);
        return;
    }
    dio_buffer_cut(&self->line, 0);
    dio_event_format(&self->line, event);
    dio_script_writer_line(self->writer, self->frame, self->line.bytes);
}

void dio_steps_write(const dio_steps *steps, const dio_alphabet *alphabet,
                     dio_script_writer *writer)
{
    writing self = {.writer = writer};
    int64_t start = 1;
    dio_step before = {0};
    for (size_t index = 0; index < steps->count; index++) {
        const dio_step *step = &steps->items[index];
        for (int32_t frame = 0; frame < step->frames && frame < DIO_TAP_FRAMES; frame++) {
            self.frame = start + frame;
            dio_step_input(alphabet, &before, step, frame, write_input, &self);
        }
        start += step->frames;
        before = *step;
    }
    dio_script_writer_end(writer, start);
    dio_buffer_free(&self.line);
}
