#include "input/stroke.h"

#include "base/app.h"
#include "base/status.h"
#include "input/input.h"

#include <string.h>

/* In UTF-8, Greek and every later script begins with this byte or a higher one. */
enum { FIRST_NON_LATIN_BYTE = 0xce };

void dio_stroke_complete(dio_signal *stroke)
{
    if (!stroke->text[0] && !(stroke->modifiers & (DIO_MODIFIER_CONTROL | DIO_MODIFIER_ALT)))
        stroke->text[0] = dio_key_character(stroke->key, stroke->modifiers & DIO_MODIFIER_SHIFT);
}

bool dio_stroke_implied(const dio_devices *devices, const dio_signal *event, const dio_signal *next,
                        dio_signal *stroke)
{
    if (event->kind != DIO_SIGNAL_KEY || !event->down || dio_key_modifier(event->key) ||
        (next && next->kind == DIO_SIGNAL_STROKE && next->key == event->key))
        return false;
    *stroke = (dio_signal){.kind = DIO_SIGNAL_STROKE, .key = event->key};
    for (dio_key key = DIO_KEY_SHIFT; key <= DIO_KEY_ALT; key++)
        stroke->modifiers |= devices->held[key] ? dio_key_modifier(key) : 0;
    dio_stroke_complete(stroke);
    return true;
}

static bool has_character(const dio_action *action, const char *character)
{
    return character[0] && action->characters && strstr(action->characters, character);
}

static bool is_bound(const dio_input *input, const char *character)
{
    for (size_t i = 0; i < input->action_count; i++)
        if (has_character(&input->actions[i].action, character))
            return true;
    return false;
}

/* What a stroke means to the actions. */
typedef struct meaning {
    char character[sizeof((dio_signal *)0)->text];
    bool hides_key; /* an action has the character, which is not the key's own: ">" on the period */
} meaning;

static meaning meaning_of(const dio_input *input, const dio_signal *stroke)
{
    meaning meant = {0};
    /* A Russian or Greek layout has no "S", so there its place stands for it. */
    if ((uint8_t)stroke->text[0] >= FIRST_NON_LATIN_BYTE && !is_bound(input, stroke->text))
        meant.character[0] = dio_key_character(stroke->key, stroke->modifiers & DIO_MODIFIER_SHIFT);
    else
        memcpy(meant.character, stroke->text, sizeof meant.character);
    meant.hides_key = meant.character[0] != dio_key_character(stroke->key, false) &&
                      is_bound(input, meant.character);
    return meant;
}

static bool strikes(const meaning *meant, dio_key key, const dio_action *action)
{
    return has_character(action, meant->character) ||
           (key != DIO_KEY_NONE && !meant->hides_key && dio_action_has_key(action, key));
}

bool dio_stroke_strikes(const dio_input *input, const dio_signal *stroke, const dio_action *action)
{
    const meaning meant = meaning_of(input, stroke);
    return strikes(&meant, stroke->key, action);
}

void dio_stroke_begin_hold(dio_input *input, const dio_signal *stroke)
{
    const meaning meant = meaning_of(input, stroke);
    input->hidden[stroke->key] = meant.hides_key;
    for (size_t i = 0; i < input->action_count; i++)
        if (has_character(&input->actions[i].action, meant.character))
            input->actions[i].typing_key = stroke->key;
}

void dio_stroke_count(dio_input *input, const dio_signal *stroke)
{
    const meaning meant = meaning_of(input, stroke);
    for (size_t period = 0; period < DIO_PERIODS; period++) {
        input->changes[period].strokes[stroke->key]++;
        for (size_t i = 0; i < input->action_count; i++) {
            dio_bound_action *bound = &input->actions[i];
            bound->strokes[period] += strikes(&meant, stroke->key, &bound->action);
            /* A character that came with no press is held for no time. */
            if (bound->strength == 0 && has_character(&bound->action, meant.character))
                bound->edges[period] |= DIO_EDGE_PRESSED | DIO_EDGE_RELEASED;
        }
    }
}

bool dio_stroke_echoed_by(const dio_app *app, const dio_signal *received)
{
    size_t count = 0;
    const dio_signal *signals = dio_input_signals(app, &count);
    /* A signal of the game's own making lies outside the array. */
    const uintptr_t index = ((uintptr_t)received - (uintptr_t)signals) / sizeof *signals;
    return received->kind == DIO_SIGNAL_TEXT && index > 0 && index < count &&
           signals[index - 1].kind == DIO_SIGNAL_STROKE &&
           strcmp(signals[index - 1].text, received->text) == 0;
}

bool dio_strokes_required(dio_app *app, const char *caller)
{
    if (!app->desc.strokes)
        dio_misuse_log(app, caller, "strokes are not counted; set the app's .strokes");
    return app->desc.strokes;
}
