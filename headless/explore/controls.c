#include "headless/explore/controls.h"

#include "replay/script/binding.h"
#include "replay/text/event.h"

#include <stdio.h>
#include <string.h>

static void add_action(dio_control_set *controls, const dio_action *action, int32_t index)
{
    dio_control control = {.action_index = index};
    dio_signal namesake;
    if (!dio_binding_first(action, &control.event))
        return;
    for (size_t key = 0; key < DIO_ACTION_BINDINGS; key++)
        controls->bound[action->keys[key]] = true;
    dio_buffer name = {0};
    if (dio_control_find(action->name, &namesake) && !dio_control_same(&namesake, &control.event))
        dio_buffer_add_text(&name, "action ");
    dio_buffer_add_word(&name, action->name, strlen(action->name));
    if (controls->count < DIO_MOST_CONTROLS && name.length < DIO_CONTROL_NAME_SIZE) {
        snprintf(control.name, sizeof control.name, "%s", name.bytes);
        snprintf(control.action, sizeof control.action, "%s", action->name);
        controls->items[controls->count++] = control;
    } else {
        controls->omitted++;
    }
    dio_buffer_free(&name);
}

static void add_usual_keys(dio_control_set *controls)
{
    static const char *const usual[] = {"left", "right", "up", "down", "space", "enter",
                                        "w",    "a",     "s",  "d",    "z",     "x"};
    for (size_t index = 0; index < sizeof usual / sizeof *usual; index++) {
        dio_control *control = &controls->items[controls->count++];
        snprintf(control->name, sizeof control->name, "%s", usual[index]);
        dio_control_find(usual[index], &control->event);
    }
}

void dio_control_set_collect(dio_control_set *controls, dio_app *app)
{
    const dio_app_desc *game = dio_app_describe(app);
    controls->width = game->width;
    controls->height = game->height;
    controls->frame_rate = game->frame_rate;
    controls->columns = game->text_columns;
    controls->rows = game->text_rows;
    if (!dio_app_running(app))
        return;
    for (int32_t index = 0; dio_action_nth(app, (size_t)index); index++)
        add_action(controls, dio_action_nth(app, (size_t)index), index);
    if (controls->count == 0)
        add_usual_keys(controls);
    for (int32_t code = 0; code < DIO_KEY_CODES; code++) {
        const dio_signal key = {.kind = DIO_SIGNAL_KEY, .key = (dio_key)code, .down = true};
        controls->ambiguous[code] = dio_key_name(key.key) && dio_binding_is_ambiguous(app, &key);
    }
}
