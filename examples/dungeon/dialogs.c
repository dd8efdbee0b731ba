/* The scenes that lie over another in a box: the hero's name, the keys, and the end of a game. */
#include "dungeon.h"

#include <stdio.h>
#include <string.h>

static const char DEFAULT_NAME[] = "Rowan";

static dio_status name_init(dio_app *app, dio_scene *scene)
{
    (void)app;
    ((dio_line_editor *)dio_scene_data(scene))->most_cells = NAME_COLUMNS;
    return DIO_OK;
}

static void name_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    dio_line_editor *editor = dio_scene_data(scene);
    const dio_edit result = dio_line_edit(app, editor, received);
    if (result == DIO_EDIT_ACCEPTED || dio_action_struck(app, "confirm", received)) {
        const char *name = editor->text + strspn(editor->text, " ");
        play_begin(app, *name ? name : DEFAULT_NAME);
        dio_scene_remove(app, scene);
    } else if (result == DIO_EDIT_CANCELLED || dio_action_struck(app, "cancel", received)) {
        dio_scene_remove(app, scene);
    }
}

static void name_draw(dio_app *app, dio_scene *scene)
{
    const dio_line_editor *editor = dio_scene_data(scene);
    const dio_spot at = panel_dialog(app, NAME_COLUMNS + 8, 1, "Who goes there?");
    const int32_t left = at.column + 7;
    dio_draw_text(app, "Name", dio_grid_xy(app, at.column, at.row), TEXT, NULL);
    dio_draw_cell_fill(app, left, at.row, NAME_COLUMNS + 1, 1, ' ',
                       &(dio_cell_style){.ink = LINE, .underline = true});
    dio_draw_text(app, editor->text[0] ? editor->text : DEFAULT_NAME,
                  dio_grid_xy(app, left, at.row), editor->text[0] ? GOLD : LINE,
                  &(dio_text_style){.underline = true});
    dio_draw_cursor(app, left + dio_line_editor_column(editor), at.row);
}

const dio_scene_desc name_scene = {
    .name = "name",
    .size = sizeof(dio_line_editor),
    .fields = (const dio_field[]){DIO_FIELD(dio_line_editor, text, DIO_FIELD_STRING), {0}},
    .flags = DIO_SCENE_STOPS_SIGNALS,
    .oninit = name_init,
    .onsignal = name_signal,
    .ondraw = name_draw,
};

static bool is_dismissal(dio_app *app, const dio_signal *received)
{
    return dio_action_struck(app, "confirm", received) ||
           dio_action_struck(app, "cancel", received);
}

static void help_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    if (is_dismissal(app, received) || dio_action_struck(app, "help", received))
        dio_scene_remove(app, scene);
}

static void help_draw(dio_app *app, dio_scene *scene)
{
    (void)scene;
    static const char *const lines[][2] = {
        {"arrows h j k l", "move, or attack"},
        {"y u b n", "move diagonally"},
        {"keypad", "the same; 5 rests"},
        {".", "rest for a turn"},
        {"x", "explore, or fight the nearest"},
        {"click", "walk to a place"},
        {"q", "quaff a potion"},
        {">", "walk to the stairs, or go down"},
        {"S", "save and leave"},
        {"Esc", "close this"},
    };
    const int32_t count = sizeof lines / sizeof *lines;
    const dio_spot at = panel_dialog(app, 46, count, "Keys");
    for (int32_t i = 0; i < count; i++) {
        dio_draw_text(app, lines[i][0], dio_grid_xy(app, at.column + 14, at.row + i), GOLD,
                      &(dio_text_style){.anchor = DIO_ANCHOR_TOP_RIGHT});
        dio_draw_text(app, lines[i][1], dio_grid_xy(app, at.column + 16, at.row + i), TEXT, NULL);
    }
}

const dio_scene_desc help_scene = {
    .name = "help", .flags = DIO_SCENE_STOPS_SIGNALS, .onsignal = help_signal, .ondraw = help_draw};

static void ending_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    if (is_dismissal(app, received)) {
        dio_scene_remove(app, scene);
        play_leave(app);
    }
}

static void ending_draw(dio_app *app, dio_scene *scene)
{
    (void)scene;
    enum { COLUMNS = 40 };
    const struct play *play = play_find(app);
    const bool won = play->fate == FATE_WON;
    const struct floor_facts *floor = &floor_facts[play->floor - 1];
    char rest[96];
    snprintf(rest, sizeof rest, " after %d turns.\n\nScore %d\n\n", (int)play->turn,
             (int)save_score(play));
    const dio_text_span spans[] = {
        {.text = play->name, .color = GOLD, .bold = true},
        {.text = won ? " took " : " fell to the "},
        {.text = won ? "the amulet" : play->killer,
         .color = won ? tile_facts[TILE_AMULET].ink : DANGER},
        {.text = " in "},
        {.text = floor->name, .color = floor->stone},
        {.text = rest},
        {.text = "Press Enter", .color = DIM},
        {0},
    };
    const dio_text_style style = {.anchor = DIO_ANCHOR_TOP, .wrap = dio_grid_xy(app, COLUMNS, 0).x};
    const int32_t rows = dio_grid_cell_at(app, dio_spans_measure(app, spans, &style)).row;
    const dio_spot at = panel_dialog(app, COLUMNS, rows, won ? "Victory" : "You died");
    dio_draw_spans(app, spans, dio_grid_xy(app, at.column + COLUMNS / 2, at.row), TEXT, &style);
}

const dio_scene_desc ending_scene = {.name = "ending",
                                     .flags = DIO_SCENE_STOPS_SIGNALS,
                                     .onsignal = ending_signal,
                                     .ondraw = ending_draw};
