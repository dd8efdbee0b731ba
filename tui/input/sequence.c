#include "tui/input/sequence.h"

#include <string.h>

enum { MOST_PARAMETERS = 3, MOST_PARTS = 8, MOST_NUMBER = 0x1fffff };
enum { SHIFT = 1, CONTROL = 4, CAPS_LOCK = 64, NUM_LOCK = 128 };
enum { PASTE_BEGIN = 200, PASTE_END = 201 };

/* The kitty protocol numbers the keys that have no character in the private use area. */
enum { PRIVATE_FIRST = 0xe000, PRIVATE_LAST = 0xf8ff, KEYPAD_FIRST = 57399, SHIFT_FIRST = 57441 };

/* Semicolons divide parameters, and colons their parts. What is left out is 0. */
typedef struct csi {
    char prefix, final;
    int32_t parts[MOST_PARAMETERS][MOST_PARTS];
} csi;

static void emit_key(dio_parser *parser, dio_key key, dio_motion motion, bool control)
{
    const dio_token token = {
        .kind = DIO_TOKEN_KEY, .key = key, .motion = motion, .control = control};
    if (key != DIO_KEY_NONE && !parser->pasting)
        parser->emit(parser->user, &token);
}

static void emit_value(dio_parser *parser, dio_token_kind kind, int32_t value)
{
    parser->emit(parser->user, &(dio_token){.kind = kind, .value = value});
}

static void emit_text(dio_parser *parser, int32_t code)
{
    const bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    if (!control && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff))
        emit_value(parser, DIO_TOKEN_TEXT, code);
}

void dio_sequence_key(dio_parser *parser, dio_key key)
{
    emit_key(parser, key, DIO_MOTION_PRESS, false);
}

/* A US keyboard's: nothing better is known of a terminal that sends only characters. */
static const char unshifted[] = "`1234567890-=[]\\;',./";
static const char shifted[] = "~!@#$%^&*()_+{}|:\"<>?";

static dio_key key_of_character(int32_t code)
{
    if (code == 0x7f)
        return DIO_KEY_BACKSPACE;
    if (code <= 0 || code > 0x7f)
        return DIO_KEY_NONE;
    const char *symbol = strchr(shifted, code);
    if (symbol)
        return (dio_key)unshifted[symbol - shifted];
    const dio_key key = (dio_key)(code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code);
    return dio_key_name(key) ? key : DIO_KEY_NONE;
}

void dio_sequence_character(dio_parser *parser, uint32_t code, bool with_alt)
{
    const int32_t character = code == '\n' ? '\r' : (int32_t)code;
    if (parser->pasting) {
        emit_text(parser, character == '\r' || character == '\t' ? ' ' : character);
        return;
    }
    const dio_key key = key_of_character(character);
    if (key == DIO_KEY_NONE && character <= 'z' - 'a' + 1)
        emit_key(parser, character ? (dio_key)('a' + character - 1) : DIO_KEY_SPACE,
                 DIO_MOTION_PRESS, true);
    else
        dio_sequence_key(parser, key);
    if (!with_alt)
        emit_text(parser, character);
}

static dio_key key_of_letter(char final)
{
    static const char letters[] = "ABCDHFPQRSZ";
    static const dio_key keys[] = {DIO_KEY_UP,   DIO_KEY_DOWN, DIO_KEY_RIGHT, DIO_KEY_LEFT,
                                   DIO_KEY_HOME, DIO_KEY_END,  DIO_KEY_F1,    DIO_KEY_F2,
                                   DIO_KEY_F3,   DIO_KEY_F4,   DIO_KEY_TAB};
    const char *letter = final ? strchr(letters, final) : NULL;
    return letter ? keys[letter - letters] : DIO_KEY_NONE;
}

static dio_key key_of_number(int32_t number)
{
    /* clang-format off */
    static const dio_key keys[] = {
        [1] = DIO_KEY_HOME, DIO_KEY_INSERT, DIO_KEY_DELETE, DIO_KEY_END, DIO_KEY_PAGE_UP,
        [6] = DIO_KEY_PAGE_DOWN, DIO_KEY_HOME, DIO_KEY_END,
        [11] = DIO_KEY_F1, DIO_KEY_F2, DIO_KEY_F3, DIO_KEY_F4, DIO_KEY_F5,
        [17] = DIO_KEY_F6, DIO_KEY_F7, DIO_KEY_F8, DIO_KEY_F9, DIO_KEY_F10,
        [23] = DIO_KEY_F11, DIO_KEY_F12,
    };
    /* clang-format on */
    return (size_t)number < sizeof keys / sizeof *keys ? keys[number] : DIO_KEY_NONE;
}

/* The character on a key of the keypad, or else the code itself. */
static int32_t off_keypad(int32_t code)
{
    static const char keypad[] = "0123456789./*-+\r=,";
    const int32_t place = code - KEYPAD_FIRST;
    return place >= 0 && place < (int32_t)strlen(keypad) ? keypad[place] : code;
}

static dio_key key_of_code(int32_t code)
{
    static const dio_key keypad[] = {DIO_KEY_LEFT,    DIO_KEY_RIGHT,     DIO_KEY_UP,   DIO_KEY_DOWN,
                                     DIO_KEY_PAGE_UP, DIO_KEY_PAGE_DOWN, DIO_KEY_HOME, DIO_KEY_END,
                                     DIO_KEY_INSERT,  DIO_KEY_DELETE};
    enum { KEYPAD_LEFT = KEYPAD_FIRST + 18, KEYPAD_COUNT = 10, MODIFIERS_A_SIDE = 6 };
    if (code >= KEYPAD_LEFT && code < KEYPAD_LEFT + KEYPAD_COUNT)
        return keypad[code - KEYPAD_LEFT];
    if (code >= SHIFT_FIRST && code < SHIFT_FIRST + 2 * MODIFIERS_A_SIDE) {
        const int32_t key = DIO_KEY_SHIFT + (code - SHIFT_FIRST) % MODIFIERS_A_SIDE;
        return key <= DIO_KEY_ALT ? (dio_key)key : DIO_KEY_NONE;
    }
    return key_of_character(off_keypad(code));
}

void dio_sequence_ss3(dio_parser *parser, char final)
{
    /* The keypad in application mode sends its characters plus 64. */
    if (final == 'M' || final == 'X' || (final >= 'j' && final <= 'y'))
        dio_sequence_character(parser, final == 'X' ? '=' : (uint32_t)(final - 64), false);
    else
        dio_sequence_key(parser, key_of_letter(final));
}

/* For a terminal that reports a key but not its text. */
static int32_t guess_text(const csi *sequence, int32_t modifiers)
{
    const int32_t code = off_keypad(sequence->parts[0][0]);
    if ((modifiers & ~(SHIFT | CAPS_LOCK | NUM_LOCK)) ||
        (code >= PRIVATE_FIRST && code <= PRIVATE_LAST))
        return 0;
    if (code >= 'a' && code <= 'z')
        return !(modifiers & SHIFT) != !(modifiers & CAPS_LOCK) ? code - 'a' + 'A' : code;
    if (!(modifiers & SHIFT))
        return code;
    if (sequence->parts[0][1])
        return sequence->parts[0][1];
    const char *symbol = code > 0 && code < 0x7f ? strchr(unshifted, code) : NULL;
    return symbol ? shifted[symbol - unshifted] : code;
}

static void decode_key(dio_parser *parser, const csi *sequence)
{
    const int32_t *codes = sequence->parts[0], *text = sequence->parts[2];
    const int32_t modifiers = sequence->parts[1][0] > 0 ? sequence->parts[1][0] - 1 : 0;
    const dio_motion motion = sequence->parts[1][1] == 3   ? DIO_MOTION_RELEASE
                              : sequence->parts[1][1] == 2 ? DIO_MOTION_REPEAT
                                                           : DIO_MOTION_PRESS;
    dio_key key = DIO_KEY_NONE;
    if (sequence->final == 'u')
        /* The third code is the key's place on a US keyboard, which serves for other scripts. */
        key = key_of_code(codes[0]) ? key_of_code(codes[0]) : key_of_code(codes[2]);
    else if (sequence->final == '~')
        key = key_of_number(codes[0]);
    else if (codes[0] <= 1)
        key = key_of_letter(sequence->final);
    emit_key(parser, key, motion, (modifiers & CONTROL) != 0);

    if (sequence->final != 'u' || motion == DIO_MOTION_RELEASE)
        return;
    if (!text[0])
        emit_text(parser, guess_text(sequence, modifiers));
    for (size_t i = 0; i < MOST_PARTS; i++)
        emit_text(parser, text[i]);
}

static void decode_mouse(dio_parser *parser, int32_t bits, int32_t x, int32_t y, bool released)
{
    enum { BUTTON = 3, MOVED = 32, WHEEL = 64, EXTRA_BUTTON = 128 };
    dio_token token = {.kind = DIO_TOKEN_MOUSE, .column = x - 1, .row = y - 1};
    const int32_t button = bits & BUTTON;
    if (x < 1 || y < 1 || parser->pasting)
        return;
    if ((bits & (MOVED | WHEEL | EXTRA_BUTTON)) == WHEEL && !released) {
        token.value = button == 0 ? 1 : button == 1 ? -1 : 0;
    } else if (!(bits & (MOVED | WHEEL | EXTRA_BUTTON)) && button != BUTTON) {
        token.button = (dio_mouse_button)(DIO_MOUSE_LEFT + button);
        token.motion = released ? DIO_MOTION_RELEASE : DIO_MOTION_PRESS;
    }
    parser->emit(parser->user, &token);
}

void dio_sequence_old_mouse(dio_parser *parser, const char *bytes)
{
    enum { BIAS = 32, RELEASE = 3, SHIFT_ALT_CONTROL = 28 };
    const int32_t bits = (uint8_t)bytes[0] - BIAS;
    const int32_t x = (uint8_t)bytes[1] - BIAS, y = (uint8_t)bytes[2] - BIAS;
    if ((bits & ~SHIFT_ALT_CONTROL) != RELEASE) {
        decode_mouse(parser, bits, x, y, false);
        return;
    }
    /* This format does not say which button came up. */
    for (int32_t button = 0; button < RELEASE; button++)
        decode_mouse(parser, button, x, y, true);
}

static bool read_csi(const char *body, csi *sequence)
{
    *sequence = (csi){0};
    if (body[0] && strchr("<=>?[", body[0]))
        sequence->prefix = *body++;
    size_t parameter = 0, part = 0;
    for (; body[0] && body[1]; body++) {
        if (*body == ';') {
            parameter++;
            part = 0;
        } else if (*body == ':') {
            part++;
        } else if (*body < '0' || *body > '9') {
            return false;
        } else if (parameter < MOST_PARAMETERS && part < MOST_PARTS) {
            int32_t *number = &sequence->parts[parameter][part];
            *number = *number * 10 + (*body - '0');
            if (*number > MOST_NUMBER)
                return false;
        }
    }
    sequence->final = body[0];
    return true;
}

void dio_sequence_csi(dio_parser *parser, const char *body)
{
    csi sequence;
    if (!read_csi(body, &sequence))
        return;
    const char prefix = sequence.prefix, final = sequence.final;
    const int32_t first = sequence.parts[0][0];
    if (!prefix && final == '~' && (first == PASTE_BEGIN || first == PASTE_END))
        parser->pasting = first == PASTE_BEGIN;
    else if (!prefix && final == 'n')
        emit_value(parser, DIO_TOKEN_ANSWER, 0);
    else if (parser->pasting)
        return;
    else if (prefix == '?' && final == 'u')
        emit_value(parser, DIO_TOKEN_KEYBOARD, first);
    else if (prefix == '<' && (final == 'M' || final == 'm'))
        decode_mouse(parser, first, sequence.parts[1][0], sequence.parts[2][0], final == 'm');
    else if (prefix == '[' && final >= 'A' && final <= 'E')
        dio_sequence_key(parser, (dio_key)(DIO_KEY_F1 + final - 'A'));
    else if (!prefix && (final == 'I' || final == 'O'))
        emit_value(parser, DIO_TOKEN_FOCUS, final == 'I');
    else if (!prefix)
        decode_key(parser, &sequence);
}
