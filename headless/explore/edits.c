#include "headless/explore/edits.h"

#include <string.h>

/* A step must not tap what it holds. */
static void set_held(dio_step *step, const dio_step *like)
{
    memcpy(step->held, like->held, sizeof step->held);
    step->tap = dio_step_holds(step, step->tap) ? 0 : step->tap;
}

/* Puts another symbol, or none, in place of one from a step on, for as long as it is held. */
static void replace_hold(dio_steps *steps, size_t index, dio_symbol_id symbol, dio_symbol_id by)
{
    for (; index < steps->count && dio_step_holds(&steps->items[index], symbol); index++) {
        dio_step *step = &steps->items[index];
        const bool is_there = dio_step_holds(step, by) || step->tap == by;
        for (size_t slot = 0; slot < DIO_MOST_HELD; slot++)
            step->held[slot] = step->held[slot] != symbol ? step->held[slot] : is_there ? 0 : by;
    }
}

/* What a symbol becomes under an edit for parts, or 0. A capital's first part is its plain key. */
static dio_symbol_id part_of(const dio_alphabet *alphabet, dio_symbol_id id, dio_step_edit edit)
{
    const dio_symbol *symbol = &alphabet->symbols[id];
    if (edit == DIO_STEPS_SECOND_PART)
        return symbol->parts[1];
    return symbol->parts[0] ? symbol->parts[0] : alphabet->symbols[symbol->plainer].parts[0];
}

/* A step that has a tap already gets another step before it. */
static void tap_instead(dio_steps *steps, size_t index, dio_symbol_id symbol)
{
    replace_hold(steps, index, symbol, 0);
    if (steps->items[index].tap) {
        dio_steps_add(steps, &(dio_step){0}, 1);
        memmove(steps->items + index + 1, steps->items + index,
                (steps->count - 1 - index) * sizeof(dio_step));
        steps->items[index].frames = 0;
    }
    dio_step *step = &steps->items[index];
    step->tap = symbol;
    step->frames = step->frames > DIO_TAP_FRAMES ? step->frames : DIO_TAP_FRAMES;
}

/* Edits the holds that begin in a step. */
static void edit_holds(dio_steps *steps, const dio_alphabet *alphabet, dio_step_edit edit,
                       size_t index)
{
    for (size_t turn = 0; turn < DIO_MOST_HELD; turn++) {
        const size_t slot = edit == DIO_STEPS_DROP_LAST_HOLD ? DIO_MOST_HELD - 1 - turn : turn;
        const dio_symbol_id symbol = steps->items[index].held[slot];
        if (!symbol || (index > 0 && dio_step_holds(&steps->items[index - 1], symbol)))
            continue;
        if (edit == DIO_STEPS_DROP_FIRST_HOLD || edit == DIO_STEPS_DROP_LAST_HOLD) {
            replace_hold(steps, index, symbol, 0);
            return;
        }
        if (edit == DIO_STEPS_TAP_HOLDS)
            tap_instead(steps, index, symbol);
        else if (part_of(alphabet, symbol, edit))
            replace_hold(steps, index, symbol, part_of(alphabet, symbol, edit));
    }
}

static void shorten(dio_step *step, int32_t frames)
{
    const int32_t least = step->tap ? DIO_TAP_FRAMES : 1;
    frames = frames > least ? frames : least;
    step->frames = frames < step->frames ? (uint16_t)frames : step->frames;
}

void dio_steps_edit(dio_steps *steps, const dio_alphabet *alphabet, dio_step_edit edit,
                    size_t first, size_t end)
{
    const dio_step none = {0};
    const dio_step before = first > 0 && edit == DIO_STEPS_GO_ON ? steps->items[first - 1] : none;
    const dio_step after = end < steps->count ? steps->items[end] : none;
    if (edit == DIO_STEPS_DELETE) {
        memmove(steps->items + first, steps->items + end, (steps->count - end) * sizeof none);
        steps->count -= end - first;
        return;
    }
    /* Backwards, since an edit may add a step. */
    for (size_t index = end; index-- > first;) {
        dio_step *step = &steps->items[index];
        const dio_symbol_id part = part_of(alphabet, step->tap, edit);
        switch (edit) {
        case DIO_STEPS_GO_ON:
        case DIO_STEPS_STAND:
            set_held(step, &before);
            step->tap = 0;
            break;
        case DIO_STEPS_UNTAP:
            step->tap = 0;
            break;
        case DIO_STEPS_HOLD_AHEAD:
            set_held(step, &after);
            break;
        case DIO_STEPS_FIRST_PART:
        case DIO_STEPS_SECOND_PART:
            step->tap = part && !dio_step_holds(step, part) ? part : step->tap;
            edit_holds(steps, alphabet, edit, index);
            break;
        case DIO_STEPS_TAP_HOLDS:
        case DIO_STEPS_DROP_FIRST_HOLD:
        case DIO_STEPS_DROP_LAST_HOLD:
            edit_holds(steps, alphabet, edit, index);
            break;
        case DIO_STEPS_HURRY:
        case DIO_STEPS_HALVE:
            shorten(step, edit == DIO_STEPS_HALVE ? step->frames / 2 : 0);
            break;
        case DIO_STEPS_TRIM:
            shorten(step, step->frames - 1);
            break;
        case DIO_STEPS_DELETE:
            break;
        }
    }
}
