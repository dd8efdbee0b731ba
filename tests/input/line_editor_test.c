#include "tests/input/events.h"

#include <stdio.h>

static dio_line_editor editor;
static bool editing;

/* The editor opens on N. */
static void hear(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    (void)scene;
    if (editing)
        editing = dio_line_edit(app, &editor, received) < DIO_EDIT_ACCEPTED;
    else
        editing = received->kind == DIO_SIGNAL_STROKE && received->key == DIO_KEY_N;
}

static dio_app *start(fixture *test, bool strokes, const char *text)
{
    static const dio_scene_desc scene = {.name = "naming", .onsignal = hear};
    editor = (dio_line_editor){0};
    editing = true;
    dio_line_editor_set(&editor, text);
    return fixture_start(test, &(dio_app_desc){.first_scene = &scene, .strokes = strokes});
}

/* The text, with a bar for the cursor. */
static const char *shown(void)
{
    static char text[DIO_LINE_MAX + 2];
    snprintf(text, sizeof text, "%.*s|%s", editor.cursor, editor.text, editor.text + editor.cursor);
    return text;
}

static const char *after(fixture *test, dio_key key, uint32_t modifiers, const char *text)
{
    post_stroke(test->app, key, modifiers, text);
    fixture_step(test, 1);
    return shown();
}

TEST(the_cursor_moves_and_deletes_by_whole_characters_and_words)
{
    enum { CONTROL = DIO_MODIFIER_CONTROL, ALT = DIO_MODIFIER_ALT };
    fixture test;
    start(&test, true, "Zoe\u0308 of 日本");
    CHECK_INT(dio_line_editor_column(&editor), 11);
    CHECK_TEXT(after(&test, DIO_KEY_LEFT, 0, ""), "Zoe\u0308 of 日|本");
    CHECK_INT(dio_line_editor_column(&editor), 9);
    CHECK_TEXT(after(&test, DIO_KEY_DELETE, 0, ""), "Zoe\u0308 of 日|");
    CHECK_TEXT(after(&test, DIO_KEY_DELETE, 0, ""), "Zoe\u0308 of 日|");
    CHECK_TEXT(after(&test, DIO_KEY_LEFT, CONTROL, ""), "Zoe\u0308 of |日");
    CHECK_TEXT(after(&test, DIO_KEY_W, CONTROL, ""), "Zoe\u0308 |日");
    CHECK_TEXT(after(&test, DIO_KEY_HOME, 0, ""), "|Zoe\u0308 日");
    CHECK_TEXT(after(&test, DIO_KEY_BACKSPACE, 0, ""), "|Zoe\u0308 日");
    CHECK_TEXT(after(&test, DIO_KEY_NONE, 0, "\u0301"), "|Zoe\u0308 日");
    CHECK_TEXT(after(&test, DIO_KEY_F, ALT, ""), "Zoe\u0308| 日");
    CHECK_TEXT(after(&test, DIO_KEY_BACKSPACE, 0, ""), "Zo| 日");
    CHECK_TEXT(after(&test, DIO_KEY_2, 0, "é"), "Zoé| 日");
    CHECK_TEXT(after(&test, DIO_KEY_RIGHT, 0, ""), "Zoé |日");
    CHECK_TEXT(after(&test, DIO_KEY_K, CONTROL, ""), "Zoé |");
    CHECK_TEXT(after(&test, DIO_KEY_U, CONTROL, ""), "|");
    CHECK(memcmp(&editor, &(dio_line_editor){0}, sizeof editor) == 0);
    FIXTURE_END(&test);
}

TEST(a_character_goes_in_once_and_the_one_that_opens_the_editor_not_at_all)
{
    fixture test;
    dio_app *app = start(&test, true, "");
    editing = false;
    post_key(app, DIO_KEY_N, true);
    POST(app, .kind = DIO_SIGNAL_TEXT, .text = "n");
    post_stroke(app, DIO_KEY_A, 0, "a");
    POST(app, .kind = DIO_SIGNAL_TEXT, .text = "a");
    POST(app, .kind = DIO_SIGNAL_TEXT, .text = "a");
    post_key(app, DIO_KEY_LEFT, true);
    CHECK_TEXT(after(&test, DIO_KEY_B, 0, ""), "ab|a");
    CHECK_INT(
        dio_line_edit(app, &editor, &(dio_signal){.kind = DIO_SIGNAL_STROKE, .key = DIO_KEY_UP}),
        DIO_EDIT_IGNORED);
    CHECK_INT(dio_line_edit(app, &editor,
                            &(dio_signal){.kind = DIO_SIGNAL_STROKE, .key = DIO_KEY_ESCAPE}),
              DIO_EDIT_CANCELLED);
    FIXTURE_END(&test);
}

TEST(without_strokes_presses_and_text_edit)
{
    fixture test;
    dio_app *app = start(&test, false, "ab");
    post_key(app, DIO_KEY_BACKSPACE, true);
    post_key(app, DIO_KEY_BACKSPACE, false);
    post_key(app, DIO_KEY_C, true);
    POST(app, .kind = DIO_SIGNAL_TEXT, .text = "c");
    post_key(app, DIO_KEY_ENTER, true);
    fixture_step(&test, 1);
    CHECK_TEXT(shown(), "ac|");
    CHECK(!editing);
    FIXTURE_END(&test);
}

TEST(text_keeps_within_its_limits_and_is_never_cut_inside_a_character)
{
    fixture test;
    start(&test, true, "");
    editor.most_cells = 4;
    dio_line_editor_set(&editor, "a\033\xff\n\u202e日本b");
    CHECK_TEXT(shown(), "a日|");
    CHECK_TEXT(after(&test, DIO_KEY_B, 0, ""), "a日b|");
    CHECK_TEXT(after(&test, DIO_KEY_B, 0, ""), "a日b|");
    editor = (dio_line_editor){.most_bytes = 4};
    dio_line_editor_set(&editor, "ééé");
    CHECK_TEXT(shown(), "éé|");

    editor.most_bytes = 1000;
    editor.cursor = 1;
    CHECK_TEXT(after(&test, DIO_KEY_B, 0, ""), "éb|é");
    memset(editor.text, 'x', sizeof editor.text);
    editor.cursor = 9999;
    after(&test, DIO_KEY_B, 0, "");
    CHECK_INT(strspn(editor.text, "x"), DIO_LINE_MAX);
    CHECK_INT(editor.cursor, DIO_LINE_MAX);
    FIXTURE_END(&test);
}
