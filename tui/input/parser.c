#include "tui/input/parser.h"

#include "replay/support/buffer.h"
#include "tui/input/keyboard.h"
#include "tui/input/sequence.h"

#include <string.h>

enum {
    BELL = 0x07,
    ESCAPE = 0x1b,
    ESCAPE_TIMEOUT = 40,     /* too short to feel, long enough for a sequence split after ESC */
    ALT_TIMEOUT = 300,       /* for what may be a reply, or Alt with a rare key */
    SEQUENCE_TIMEOUT = 1000, /* no key is waiting on this one */
    OLD_MOUSE_LENGTH = 6
};

typedef enum verdict {
    VERDICT_MORE,
    VERDICT_DONE,
    VERDICT_BROKEN /* the newest byte belongs to whatever comes next */
} verdict;

static bool is_parameter(uint8_t byte)
{
    return byte >= 0x20 && byte <= 0x3f;
}

static bool is_final(uint8_t byte)
{
    return byte >= 0x40 && byte <= 0x7e;
}

static verdict classify_character(dio_parser *parser, size_t start)
{
    const char *bytes = parser->pending + start;
    const size_t length = parser->length - start;
    const uint8_t first = (uint8_t)bytes[0], last = (uint8_t)bytes[length - 1];
    if (length > 1 && (last & 0xc0) != 0x80)
        return VERDICT_BROKEN;
    const size_t whole = first < 0xc2 || first > 0xf4 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    if (length < whole)
        return VERDICT_MORE;
    uint32_t code = first;
    if (first < 0x80 || dio_utf8_read(bytes, length, &code) == length)
        dio_keyboard_character(parser, code, start > 0);
    return VERDICT_DONE;
}

static verdict classify_csi(dio_parser *parser, uint8_t last)
{
    const char *body = parser->pending + 2;
    if (body[0] == 'M' && last >= 0x20) {
        if (parser->length < OLD_MOUSE_LENGTH)
            return VERDICT_MORE;
        dio_sequence_old_mouse(parser, body + 1);
        return VERDICT_DONE;
    }
    /* The Linux console's function keys are ESC [ [ and a letter. */
    if (strcmp(body, "[") == 0 && last == '[')
        return VERDICT_MORE;
    /* rxvt ends shifted keys with a dollar sign, which is otherwise no final byte. */
    if (is_final(last) || (last == '$' && body[0] != '?')) {
        dio_sequence_csi(parser, parser->pending + 1);
        return VERDICT_DONE;
    }
    return is_parameter(last) ? VERDICT_MORE : VERDICT_BROKEN;
}

static verdict classify_escape(dio_parser *parser)
{
    const uint8_t second = (uint8_t)parser->pending[1];
    const uint8_t last = (uint8_t)parser->pending[parser->length - 1];
    if (second < 0x20) {
        dio_keyboard_key(parser, DIO_KEY_ESCAPE);
        return VERDICT_BROKEN;
    }
    if (second == '_' || second == 'P' || second == ']') {
        parser->string[parser->string_length++] = (char)second;
        return VERDICT_DONE;
    }
    if (second != '[' && second != 'O')
        return classify_character(parser, 1);
    if (parser->length == 2)
        return VERDICT_MORE;
    if (parser->length == 3 && !is_parameter(last) && !is_final(last)) {
        dio_keyboard_character(parser, second, true);
        return VERDICT_BROKEN;
    }
    if (second == '[')
        return classify_csi(parser, last);
    if (!is_final(last))
        return is_parameter(last) ? VERDICT_MORE : VERDICT_BROKEN;
    dio_sequence_ss3(parser, parser->pending + 1);
    return VERDICT_DONE;
}

static verdict classify(dio_parser *parser)
{
    if (parser->pending[0] != ESCAPE)
        return classify_character(parser, 0);
    if (parser->length == 1)
        return VERDICT_MORE;
    for (const dio_key_string *string = parser->strings; string && string->bytes; string++) {
        if (strlen(string->bytes) == parser->length &&
            memcmp(string->bytes, parser->pending, parser->length) == 0) {
            dio_keyboard_key(parser, string->key);
            return VERDICT_DONE;
        }
    }
    return classify_escape(parser);
}

/* ESC and _, P or ] open a string, but are also keys with Alt. These starts leave no doubt. */
static bool string_is_reply(const dio_parser *parser)
{
    const char introducer = parser->string[0], first = parser->string[1];
    if (parser->string_length < 2)
        return false;
    if (parser->string_length == DIO_STRING_MAX)
        return true;
    if (introducer == '_')
        return first == 'G';
    return (first >= '0' && first <= '9') || (introducer == 'P' && strchr(">!$+=", first));
}

static bool take_sequence(dio_parser *parser, char byte)
{
    if (parser->length == DIO_SEQUENCE_MAX) {
        parser->length = 0;
        parser->skipping = true;
    }
    if (parser->skipping) {
        parser->skipping = is_parameter((uint8_t)byte);
        return parser->skipping || is_final((uint8_t)byte);
    }
    parser->pending[parser->length++] = byte;
    parser->pending[parser->length] = '\0';
    const verdict found = classify(parser);
    if (found != VERDICT_MORE)
        parser->length = 0;
    return found != VERDICT_BROKEN;
}

/* A string that lacks its terminator was typed, unless it is clearly a reply that was cut off. */
static void abandon_string(dio_parser *parser)
{
    const size_t typed = string_is_reply(parser) ? 0 : parser->string_length;
    const size_t escapes = parser->length;
    parser->string_length = parser->length = 0;
    if (typed > 0)
        dio_keyboard_character(parser, (uint8_t)parser->string[0], true);
    for (size_t i = 1; i < typed;)
        i += take_sequence(parser, parser->string[i]);
    parser->pending[0] = ESCAPE;
    parser->length = escapes;
}

/* The only pending byte inside a string is the ESC that may begin its terminator. */
static bool take_string(dio_parser *parser, char byte)
{
    const bool escaped = parser->length > 0;
    const bool is_space = byte >= '\t' && byte <= '\r' && string_is_reply(parser);
    if (escaped ? byte == '\\' : byte == BELL) {
        parser->string[parser->string_length] = '\0';
        parser->string_length = parser->length = 0;
        dio_sequence_reply(parser, parser->string);
    } else if (!escaped && byte == ESCAPE) {
        parser->pending[parser->length++] = byte;
    } else if (escaped || ((uint8_t)byte < ' ' && !is_space)) {
        abandon_string(parser);
        return false;
    } else if (parser->string_length < DIO_STRING_MAX) {
        parser->string[parser->string_length++] = byte;
    }
    return true;
}

void dio_parser_feed(dio_parser *parser, const char *bytes, size_t size)
{
    /* Each of the two returns whether it used the byte. With nothing pending every byte is used. */
    for (size_t i = 0; i < size;)
        i += parser->string_length > 0 ? take_string(parser, bytes[i])
                                       : take_sequence(parser, bytes[i]);
}

/* Whether the bytes so far are Escape, or Alt with [ or O, if nothing follows. */
static bool holds_key(const dio_parser *parser)
{
    return parser->pending[0] == ESCAPE &&
           (parser->length == 1 || (parser->length == 2 && (uint8_t)parser->pending[1] < 0x80));
}

int32_t dio_parser_timeout(const dio_parser *parser)
{
    if (parser->pasting)
        return SEQUENCE_TIMEOUT;
    if (parser->string_length > 0)
        return string_is_reply(parser) ? SEQUENCE_TIMEOUT : ALT_TIMEOUT;
    if (holds_key(parser) && parser->length == 1)
        return ESCAPE_TIMEOUT;
    return parser->length > 0 || parser->skipping ? SEQUENCE_TIMEOUT : -1;
}

void dio_parser_flush(dio_parser *parser)
{
    if (parser->string_length > 0)
        abandon_string(parser);
    if (holds_key(parser) && parser->length == 1)
        dio_keyboard_key(parser, DIO_KEY_ESCAPE);
    else if (holds_key(parser))
        dio_keyboard_character(parser, (uint8_t)parser->pending[1], true);
    parser->length = 0;
    parser->skipping = false;
    parser->pasting = false;
}
