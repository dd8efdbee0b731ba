#include "headless/explore/alphabet.h"

#include "replay/support/heap.h"
#include "replay/text/event.h"
#include "replay/text/stroke.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static dio_symbol_id add(dio_alphabet *self, dio_symbol symbol)
{
    symbol.name = symbol.name ? dio_heap_copy(symbol.name, strlen(symbol.name)) : NULL;
    self->symbols =
        dio_heap_reserve(self->symbols, &self->capacity, self->count + 1, sizeof symbol);
    self->symbols[self->count] = symbol;
    return (dio_symbol_id)self->count++;
}

static dio_signal text_event(const char *character)
{
    dio_signal event = {.kind = DIO_SIGNAL_TEXT};
    snprintf(event.text, sizeof event.text, "%s", character);
    return event;
}

/* Adds the symbol followed by the text that it types, if any, and each of the two alone. */
static void add_typing(dio_alphabet *self, dio_symbol symbol, const char *character)
{
    if (character[0]) {
        dio_symbol silent = symbol;
        silent.use = DIO_SYMBOL_SHRINKING;
        symbol.after = text_event(character);
        symbol.parts[0] = add(self, silent);
        symbol.parts[1] = add(self, (dio_symbol){.after = symbol.after});
    }
    add(self, symbol);
}

static void add_control(dio_alphabet *self, dio_symbol symbol, bool types)
{
    const dio_signal *control = &symbol.control;
    const char key[2] = {dio_key_character(control->key, false)};
    if (control->kind == DIO_SIGNAL_MOUSE_BUTTON)
        symbol.before.kind = DIO_SIGNAL_MOUSE_MOVE;
    const char *character = control->kind == DIO_SIGNAL_STROKE ? control->text : key;
    add_typing(self, symbol, types ? character : "");
}

/* Actions that share their first binding are one and the same input. */
static void add_action(dio_alphabet *self, const dio_control *action, bool types)
{
    for (size_t index = 1; index < self->count; index++) {
        const dio_signal *other = &self->symbols[index].control;
        if (dio_control_same(other, &action->event) && other->pad.value == action->event.pad.value)
            return;
    }
    char name[DIO_CONTROL_NAME_SIZE];
    memcpy(name, action->name, sizeof name);
    add_control(self,
                (dio_symbol){.use = DIO_SYMBOL_DECLARED,
                             .name = name,
                             .control = action->event,
                             .is_action = true,
                             .action = action->action_index},
                types);
}

/* A key or a button by its own name. */
static void add_direct(dio_alphabet *self, dio_signal control, dio_symbol_use use)
{
    char name[DIO_CONTROL_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", self->controls->ambiguous[control.key] ? "key " : "",
             dio_control_name(&control));
    add_control(self, (dio_symbol){.use = use, .name = name, .control = control}, true);
}

static dio_symbol_use use_of_key(const dio_control_set *controls, dio_key key)
{
    const bool is_common = key == DIO_KEY_LEFT || key == DIO_KEY_RIGHT || key == DIO_KEY_UP ||
                           key == DIO_KEY_DOWN || key == DIO_KEY_SPACE || key == DIO_KEY_ENTER;
    if (!controls->items[0].action[0] && is_common)
        return DIO_SYMBOL_COMMON;
    return controls->bound[key] ? DIO_SYMBOL_REDUNDANT : DIO_SYMBOL_OTHER;
}

static void add_character(dio_alphabet *self, uint32_t code, bool strokes, dio_symbol_id plainer)
{
    const dio_signal stroke = dio_stroke_typing(code);
    bool bound = false;
    for (int32_t index = 0; index < self->controls->count; index++)
        bound |= dio_control_same(&self->controls->items[index].event, &stroke);
    const dio_symbol_use use = bound || self->symbols[plainer].use == DIO_SYMBOL_REDUNDANT
                                   ? DIO_SYMBOL_REDUNDANT
                                   : DIO_SYMBOL_OTHER;
    if (strokes)
        add_typing(self, (dio_symbol){.use = use, .before = stroke, .plainer = plainer},
                   stroke.text);
    else
        add(self, (dio_symbol){.use = use, .after = text_event(stroke.text)});
}

static void add_keyboard(dio_alphabet *self, bool strokes)
{
    /* Of two bytes, of three and two cells, and of four. */
    static const uint32_t foreign[] = {0xe9, 0x4e16, 0x1f600};
    for (int32_t code = 0; code < DIO_KEY_CODES; code++) {
        const dio_key key = (dio_key)code;
        if (!dio_key_name(key))
            continue;
        add_direct(self, (dio_signal){.kind = DIO_SIGNAL_KEY, .key = key, .down = true},
                   use_of_key(self->controls, key));
        const dio_symbol_id plain = (dio_symbol_id)(self->count - 1);
        if (dio_key_character(key, true) != dio_key_character(key, false))
            add_character(self, (uint32_t)dio_key_character(key, true), strokes,
                          key >= DIO_KEY_A ? plain : 0);
        /* Ctrl-C and Ctrl-Z never reach a game. */
        if (strokes && key >= DIO_KEY_A && key < DIO_KEY_Z && key != DIO_KEY_C)
            add(self, (dio_symbol){.use = self->symbols[plain].use,
                                   .plainer = plain,
                                   .before = {.kind = DIO_SIGNAL_STROKE,
                                              .key = key,
                                              .modifiers = DIO_MODIFIER_CONTROL}});
    }
    for (size_t index = 0; index < sizeof foreign / sizeof *foreign; index++)
        add_character(self, foreign[index], strokes, 0);
}

static void add_mouse(dio_alphabet *self)
{
    const dio_symbol_id move =
        add(self, (dio_symbol){.use = DIO_SYMBOL_OTHER, .before.kind = DIO_SIGNAL_MOUSE_MOVE});
    for (dio_mouse_button button = DIO_MOUSE_LEFT; button <= DIO_MOUSE_RIGHT; button++) {
        add_direct(
            self,
            (dio_signal){.kind = DIO_SIGNAL_MOUSE_BUTTON, .down = true, .mouse.button = button},
            DIO_SYMBOL_OTHER);
        self->symbols[self->count - 1].plainer = button == DIO_MOUSE_LEFT ? 0 : move;
    }
    for (int32_t notches = -1; notches <= 1; notches += 2)
        add(self, (dio_symbol){.use = DIO_SYMBOL_OTHER,
                               .after = {.kind = DIO_SIGNAL_MOUSE_WHEEL, .mouse.wheel = notches}});
}

static bool add_named(dio_alphabet *self, dio_explorer *explorer, const char *name)
{
    const dio_control_set *controls = self->controls;
    dio_nearest nearest = {.unknown = name};
    for (const dio_control *item = controls->items; item < controls->items + controls->count;
         item++) {
        if (item->action[0] && dio_same_letters(item->action, name)) {
            add_action(self, item, !explorer->given->solve);
            return true;
        }
        dio_nearest_offer(&nearest, item->action);
    }
    dio_signal control;
    if (dio_control_find(name, &control)) {
        add_direct(self, control, DIO_SYMBOL_DECLARED);
        return true;
    }
    dio_control_offer_all(&nearest);
    return dio_problem_set(&explorer->problem, "--actions: unknown action or key \"%.60s\"%s", name,
                           nearest.hint);
}

static bool add_list(dio_alphabet *self, dio_explorer *explorer)
{
    size_t count = 0;
    char **names = dio_explorer_split(explorer->given->actions, &count);
    bool known =
        count <= DIO_MOST_CONTROLS ||
        dio_problem_set(&explorer->problem, "--actions has over %d names", DIO_MOST_CONTROLS);
    for (size_t index = 0; known && index < count; index++)
        known = add_named(self, explorer, names[index]);
    free(names);
    return known;
}

bool dio_alphabet_make(dio_alphabet *alphabet, dio_explorer *explorer)
{
    const dio_control_set *controls = explorer->controls;
    const bool solves = explorer->given->solve != NULL;
    *alphabet = (dio_alphabet){.controls = controls};
    add(alphabet, (dio_symbol){0});
    if (explorer->given->actions)
        return add_list(alphabet, explorer);
    /* A solution reads better without text that nothing asks for. Faults may need just that. */
    for (int32_t index = 0; index < controls->count && controls->items[index].action[0]; index++)
        add_action(alphabet, &controls->items[index], !solves);
    add_keyboard(alphabet, explorer->game.desc->strokes);
    add_mouse(alphabet);
    if (!solves && explorer->game.desc->grid == DIO_GRID_TERMINAL)
        add(alphabet, (dio_symbol){.use = DIO_SYMBOL_DECLARED, .before.kind = DIO_SIGNAL_RESIZE});
    return true;
}

void dio_alphabet_free(dio_alphabet *alphabet)
{
    for (size_t index = 0; index < alphabet->count; index++)
        free(alphabet->symbols[index].name);
    free(alphabet->symbols);
}
