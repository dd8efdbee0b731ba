#include "replay/text/stroke.h"

#include "replay/text/event.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { MOST_NAME = 64 };

dio_signal dio_stroke_typing(uint32_t code)
{
    dio_signal stroke = {.kind = DIO_SIGNAL_STROKE};
    utf8proc_encode_char((utf8proc_int32_t)code, (utf8proc_uint8_t *)stroke.text);
    for (dio_key key = DIO_KEY_SPACE; code != 0 && key <= DIO_KEY_Z && !stroke.key; key++) {
        const bool plain = code == (uint32_t)dio_key_character(key, false);
        if (plain || code == (uint32_t)dio_key_character(key, true)) {
            stroke.key = key;
            stroke.modifiers = plain ? 0 : DIO_MODIFIER_SHIFT;
        }
    }
    return stroke;
}

static bool parse_character(dio_words *words, dio_signal *stroke)
{
    const dio_word *word = dio_words_peek(words, 0);
    dio_signal typed;
    uint32_t code = 0;
    if (word->length == 0 ||
        dio_event_parse_character(word->text, word->length, &typed) != word->length)
        return dio_words_expected(words, "one character");
    dio_utf8_read(word->text, word->length, &code);
    *stroke = dio_stroke_typing(code);
    words->next++;
    return true;
}

static bool find_key(dio_words *words, const char *name, dio_key *key)
{
    dio_signal control;
    const bool known = dio_control_find(name, &control);
    if (known && control.kind == DIO_SIGNAL_KEY) {
        *key = control.key;
        return true;
    }
    dio_nearest nearest = {.unknown = name};
    dio_control_offer_all(&nearest);
    return dio_problem_set(
        &words->problem, "unknown key \"%s\"%s", name,
        nearest.hint[0] && !known ? nearest.hint : "; an action or a button is struck by \"tap\"");
}

/* Names joined by "+", of which all but the last are modifiers. */
static bool parse_keys(dio_words *words, const char *rest, dio_signal *stroke)
{
    for (;;) {
        char name[MOST_NAME];
        const size_t length = strcspn(rest, "+");
        const bool last = rest[length] == '\0';
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        if (last && dio_same_letters(name, "none"))
            return true;
        dio_key key = DIO_KEY_NONE;
        if (!find_key(words, name, &key))
            return false;
        if (last == (dio_key_modifier(key) != 0))
            return dio_problem_set(&words->problem, "a stroke is one key after any of shift, "
                                                    "control and alt, as in \"control+s\"");
        if (last) {
            stroke->key = key;
            return true;
        }
        stroke->modifiers |= dio_key_modifier(key);
        rest += length + 1;
    }
}

bool dio_stroke_parse(dio_words *words, dio_signal *stroke)
{
    const dio_word *word = dio_words_peek(words, 0);
    const char first = word->text[0];
    uint32_t code = 0;
    const bool single =
        word->length > 0 && dio_utf8_read(word->text, word->length, &code) == word->length;
    if (single && !word->quoted && first >= 'A' && first <= 'Z')
        return dio_problem_set(&words->problem,
                               "%c is ambiguous; write \"%c\" in quotes for the capital, or %c for "
                               "the key",
                               first, first, first - 'A' + 'a');
    if (word->quoted || (single && dio_words_left(words) == 1))
        return parse_character(words, stroke);

    const char *names = dio_words_name(words, "a key, or a character in quotes");
    if (!names || !parse_keys(words, names, stroke))
        return false;
    if (stroke->key && !dio_words_peek(words, 0)->quoted)
        return true;
    dio_signal typed;
    if (!parse_character(words, &typed))
        return false;
    memcpy(stroke->text, typed.text, sizeof stroke->text);
    return true;
}

static void format_keys(dio_buffer *buffer, const dio_signal *stroke)
{
    for (dio_key key = DIO_KEY_SHIFT; key <= DIO_KEY_ALT; key++)
        if (stroke->modifiers & dio_key_modifier(key))
            dio_buffer_printf(buffer, "%s+", dio_key_name(key));
    dio_buffer_add_text(buffer, stroke->key ? dio_key_name(stroke->key) : "none");
}

void dio_stroke_format(dio_buffer *buffer, const dio_signal *stroke)
{
    const size_t length = strlen(stroke->text);
    uint32_t code = 0;
    if (length == 0 || dio_utf8_read(stroke->text, length, &code) == 0) {
        format_keys(buffer, stroke);
        return;
    }
    const dio_signal usual = dio_stroke_typing(code);
    const bool is_usual = usual.key == stroke->key && usual.modifiers == stroke->modifiers;
    if (is_usual && stroke->key && !stroke->modifiers) {
        format_keys(buffer, stroke);
        return;
    }
    if (!is_usual) {
        format_keys(buffer, stroke);
        dio_buffer_add_char(buffer, ' ');
    }
    dio_buffer_add_quoted(buffer, stroke->text, length);
}
