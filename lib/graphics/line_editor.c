/* The cursor moves over characters as they are drawn, so a letter and its marks are one. */
#include <diorama/line_editor.h>

#include "base/app.h"
#include "base/status.h"
#include "graphics/layout.h"
#include "graphics/unicode.h"
#include "input/stroke.h"

#include <string.h>
#include <utf8proc.h>

/* Where the character at an offset ends. Adds its cells to `width`. */
static int32_t skip_character(const char *text, int32_t offset, int32_t *width)
{
    dio_text_glyph glyph = {0};
    const char *end =
        text[offset] == '\n' ? text + offset + 1 : dio_layout_glyph(text + offset, &glyph);
    *width += glyph.width;
    return (int32_t)(end - text);
}

static int32_t width_before(const char *text, int32_t end)
{
    int32_t width = 0;
    for (int32_t offset = 0; offset < end && text[offset];)
        offset = skip_character(text, offset, &width);
    return width;
}

/* The first boundary between characters from an offset on, or the end. */
static int32_t boundary_from(const char *text, int32_t least)
{
    int32_t offset = 0, width = 0;
    while (offset < least && text[offset])
        offset = skip_character(text, offset, &width);
    return offset;
}

static int32_t boundary_before(const char *text, int32_t end)
{
    int32_t before = 0, width = 0;
    for (int32_t offset = 0; offset < end; offset = skip_character(text, offset, &width))
        before = offset;
    return before;
}

static int32_t word_start(const char *text, int32_t offset)
{
    while (offset > 0 && text[offset - 1] == ' ')
        offset--;
    while (offset > 0 && text[offset - 1] != ' ')
        offset--;
    return offset;
}

static int32_t word_end(const char *text, int32_t offset)
{
    const size_t spaces = strspn(text + offset, " ");
    return offset + (int32_t)(spaces + strcspn(text + offset + spaces, " "));
}

/* The game may have written the members, or loaded them from a file. */
static void repair(dio_line_editor *editor)
{
    editor->text[DIO_LINE_MAX] = '\0';
    editor->cursor = boundary_from(editor->text, editor->cursor);
}

/* Leaves out what would not be seen. False if the character does not fit. */
static bool insert(dio_line_editor *editor, const char *character, size_t size, int32_t code)
{
    const dio_unicode_class kind = dio_unicode_class_of((uint32_t)code);
    if (kind == DIO_UNICODE_INVISIBLE || kind == DIO_UNICODE_UNSAFE || code < ' ' ||
        (kind == DIO_UNICODE_MARK && editor->cursor == 0))
        return true;
    const size_t length = strlen(editor->text), cursor = (size_t)editor->cursor;
    if (length + size > DIO_LINE_MAX ||
        (editor->most_bytes > 0 && length + size > (size_t)editor->most_bytes))
        return false;
    dio_line_editor longer = *editor;
    memcpy(longer.text + cursor, character, size);
    memcpy(longer.text + cursor + size, editor->text + cursor, length - cursor + 1);
    longer.cursor += (int32_t)size;
    if (editor->most_cells > 0 && width_before(longer.text, DIO_LINE_MAX) > editor->most_cells)
        return false;
    *editor = longer;
    return true;
}

static void insert_text(dio_line_editor *editor, const char *text)
{
    while (*text) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        if (size > 0 && !insert(editor, text, (size_t)size, code))
            return;
        text += size > 0 ? size : 1;
    }
}

typedef struct command {
    dio_key key;
    bool by_word;
    bool erases;
} command;

/* The keys of Emacs and the shell, as the plain keys that do the same. */
static command command_of(dio_key key, uint32_t modifiers)
{
    static const struct {
        uint32_t modifier;
        dio_key key;
        command meant;
    } shortcuts[] = {
        {DIO_MODIFIER_CONTROL, DIO_KEY_A, {DIO_KEY_HOME, false, false}},
        {DIO_MODIFIER_CONTROL, DIO_KEY_E, {DIO_KEY_END, false, false}},
        {DIO_MODIFIER_CONTROL, DIO_KEY_B, {DIO_KEY_LEFT, false, false}},
        {DIO_MODIFIER_CONTROL, DIO_KEY_F, {DIO_KEY_RIGHT, false, false}},
        {DIO_MODIFIER_CONTROL, DIO_KEY_H, {DIO_KEY_LEFT, false, true}},
        {DIO_MODIFIER_CONTROL, DIO_KEY_D, {DIO_KEY_RIGHT, false, true}},
        {DIO_MODIFIER_CONTROL, DIO_KEY_U, {DIO_KEY_HOME, false, true}},
        {DIO_MODIFIER_CONTROL, DIO_KEY_K, {DIO_KEY_END, false, true}},
        {DIO_MODIFIER_CONTROL, DIO_KEY_W, {DIO_KEY_LEFT, true, true}},
        {DIO_MODIFIER_ALT, DIO_KEY_B, {DIO_KEY_LEFT, true, false}},
        {DIO_MODIFIER_ALT, DIO_KEY_F, {DIO_KEY_RIGHT, true, false}},
    };
    for (size_t i = 0; i < sizeof shortcuts / sizeof *shortcuts; i++)
        if (modifiers == shortcuts[i].modifier && key == shortcuts[i].key)
            return shortcuts[i].meant;
    const bool by_word = (modifiers & (DIO_MODIFIER_CONTROL | DIO_MODIFIER_ALT)) != 0;
    if (key == DIO_KEY_BACKSPACE || key == DIO_KEY_DELETE)
        return (command){key == DIO_KEY_DELETE ? DIO_KEY_RIGHT : DIO_KEY_LEFT, by_word, true};
    return (command){key, by_word, false};
}

/* Where a command takes the cursor; -1 if it is no movement. */
static int32_t destination(const dio_line_editor *editor, command meant)
{
    const char *text = editor->text;
    switch (meant.key) {
    case DIO_KEY_LEFT:
        return meant.by_word ? word_start(text, editor->cursor)
                             : boundary_before(text, editor->cursor);
    case DIO_KEY_RIGHT:
        return meant.by_word ? word_end(text, editor->cursor)
                             : boundary_from(text, editor->cursor + 1);
    case DIO_KEY_HOME:
        return 0;
    case DIO_KEY_END:
        return (int32_t)strlen(text);
    default:
        return -1;
    }
}

static void erase(dio_line_editor *editor, int32_t start, int32_t end)
{
    const size_t kept = strlen(editor->text + end);
    memmove(editor->text + start, editor->text + end, kept);
    /* Zeroed, so that equal texts are equal bytes in a save. */
    memset(editor->text + (size_t)start + kept, 0, (size_t)(end - start));
    editor->cursor = start;
}

static dio_edit take_key(dio_line_editor *editor, dio_key key, uint32_t modifiers)
{
    if (key == DIO_KEY_ENTER || key == DIO_KEY_ESCAPE)
        return key == DIO_KEY_ENTER ? DIO_EDIT_ACCEPTED : DIO_EDIT_CANCELLED;
    const command meant = command_of(key, modifiers);
    const int32_t to = destination(editor, meant);
    if (to < 0)
        return DIO_EDIT_IGNORED;
    if (!meant.erases)
        editor->cursor = to;
    else if (to < editor->cursor)
        erase(editor, to, editor->cursor);
    else
        erase(editor, editor->cursor, to);
    return DIO_EDIT_TAKEN;
}

dio_edit dio_line_edit(dio_app *app, dio_line_editor *editor, const dio_signal *received)
{
    if (!app || !editor || !received)
        return DIO_MISUSE(app, DIO_EDIT_IGNORED, "the editor or the signal is NULL");
    repair(editor);
    const bool is_stroke = received->kind == DIO_SIGNAL_STROKE;
    if (received->kind == DIO_SIGNAL_TEXT || (is_stroke && received->text[0])) {
        /* A character is taken with its stroke, so the one that opened the editor is not typed. */
        if (!dio_stroke_echoed_by(app, received))
            insert_text(editor, received->text);
        return DIO_EDIT_TAKEN;
    }
    if (is_stroke || (received->kind == DIO_SIGNAL_KEY && received->down && !app->desc.strokes))
        return take_key(editor, received->key, received->modifiers);
    return DIO_EDIT_IGNORED;
}

void dio_line_editor_set(dio_line_editor *editor, const char *text)
{
    if (!editor)
        return;
    /* Built apart, since the text may be the editor's own. */
    dio_line_editor fresh = {.most_cells = editor->most_cells, .most_bytes = editor->most_bytes};
    insert_text(&fresh, text ? text : "");
    *editor = fresh;
}

int32_t dio_line_editor_column(const dio_line_editor *editor)
{
    if (!editor)
        return 0;
    dio_line_editor sound = *editor;
    repair(&sound);
    return width_before(sound.text, sound.cursor);
}
