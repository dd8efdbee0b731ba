/* A game of turns that shows its strokes, and asks for a name in a scene of its own. */
#include <diorama/diorama.h>

#include <stdio.h>
#include <string.h>

struct level {
    int32_t column, waits, depth, strokes;
    dio_line_editor name;
    char journal[400];
};

static const dio_field fields[] = {
    DIO_FIELD(struct level, column, DIO_FIELD_INT),
    DIO_FIELD(struct level, waits, DIO_FIELD_INT),
    DIO_FIELD(struct level, depth, DIO_FIELD_INT),
    DIO_FIELD(struct level, strokes, DIO_FIELD_INT),
    DIO_FIELD(struct level, name.text, DIO_FIELD_STRING),
    {0},
};

static struct level *level;

static void hear_name(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    if (dio_line_edit(app, &level->name, received) >= DIO_EDIT_ACCEPTED)
        dio_scene_remove(app, scene);
}

static const dio_scene_desc naming = {.name = "naming",
                                      .flags = DIO_SCENE_CAPTURES_FOCUS | DIO_SCENE_STOPS_SIGNALS,
                                      .onsignal = hear_name};

static void note(const dio_signal *stroke)
{
    const size_t length = strlen(level->journal);
    snprintf(level->journal + length, sizeof level->journal - length, "%s%s%s%s:%s ",
             stroke->modifiers & DIO_MODIFIER_SHIFT ? "S-" : "",
             stroke->modifiers & DIO_MODIFIER_CONTROL ? "C-" : "",
             stroke->modifiers & DIO_MODIFIER_ALT ? "A-" : "",
             stroke->key ? dio_key_name(stroke->key) : "", stroke->text);
    level->strokes++;
}

static void hear(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    level = dio_scene_data(scene);
    if (received->kind == DIO_SIGNAL_STROKE)
        note(received);
    if (dio_action_struck(app, "name", received))
        dio_scene_push(app, dio_scene_new(app, &naming));
}

static void tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    struct level *self = dio_scene_data(scene);
    self->column += dio_action_strokes(app, "east");
    self->waits += dio_action_strokes(app, "wait");
    self->depth += dio_action_strokes(app, "descend");
}

static void draw(dio_app *app, dio_scene *scene)
{
    const struct level *self = dio_scene_data(scene);
    dio_draw_textf(app, dio_xy(0, 0), dio_rgb(255, 255, 255), &(dio_text_style){.wrap = 160},
                   "column %d waits %d depth %d name [%s]\n%s", (int)self->column, (int)self->waits,
                   (int)self->depth, self->name.text, self->journal);
}

int main(int argc, char **argv)
{
    static const dio_scene_desc first = {.name = "level",
                                         .size = sizeof(struct level),
                                         .fields = fields,
                                         .onsignal = hear,
                                         .ontick = tick,
                                         .ondraw = draw};
    static const dio_action actions[] = {
        {.name = "east", .keys = {DIO_KEY_RIGHT, DIO_KEY_L}},
        {.name = "wait", .keys = {DIO_KEY_PERIOD, DIO_KEY_KEYPAD_5}},
        {.name = "descend", .characters = ">"},
        {.name = "name", .characters = "N"},
        {0},
    };
    return dio_main(&(dio_app_desc){.first_scene = &first, .actions = actions, .strokes = true},
                    argc, argv);
}
