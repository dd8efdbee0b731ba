#include "tui/input/keyboard.h"

#include "tui/input/layout.h"

#include <string.h>
#include <utf8proc.h>

/* The bits of a sequence's modifier parameter, once 1 is taken off it. */
enum { SHIFT = 1, ALT = 2, CONTROL = 4, CAPS_LOCK = 64, NUM_LOCK = 128 };
/* Flags of the kitty protocol. */
enum { REPORTS_RELEASES = 2, REPORTS_ALL_KEYS = 8 };

/* That protocol numbers the keys that have no character in the private use area. */
enum {
    PRIVATE_FIRST = 0xe000,
    PRIVATE_LAST = 0xf8ff,
    KEYPAD_0 = 57399,
    KEYPAD_LEFT = 57417,
    KEYPAD_BEGIN = 57427,
    LEFT_SHIFT = 57441,
    RIGHT_SHIFT = 57447
};
enum { KEYPAD_SWITCHES = 256, RIGHT_SWITCHES = 288 };
/* xterm's modifyOtherKeys sends ESC [ 27 ; modifiers ; code ~. */
enum { OTHER_KEY = 27 };

static const char keypad_characters[] = "0123456789./*-+\r=,";

static bool is_printable(int32_t code)
{
    return code >= 0x20 && (code < 0x7f || code >= 0xa0) && utf8proc_codepoint_valid(code);
}

static void emit_text(dio_parser *parser, int32_t code)
{
    if (is_printable(code))
        parser->emit(parser->user, &(dio_token){.kind = DIO_TOKEN_TEXT, .value = code});
}

/* Emits a key and then its character. The label and the switch are the key unless they are set. */
static void emit_key(dio_parser *parser, dio_token token, int32_t modifiers)
{
    token.kind = DIO_TOKEN_KEY;
    token.label = token.label ? token.label : token.key;
    token.key_switch = token.key_switch ? token.key_switch : (int32_t)token.key;
    token.shift = (modifiers & SHIFT) != 0;
    token.alt = (modifiers & ALT) != 0;
    token.control = (modifiers & CONTROL) != 0;
    token.value = is_printable(token.value) ? token.value : 0;
    if ((token.key || token.value) && !parser->pasting)
        parser->emit(parser->user, &token);
    emit_text(parser, token.value);
}

static dio_key key_of_control(int32_t code)
{
    if (code == 0x7f)
        return DIO_KEY_BACKSPACE;
    return code < ' ' && dio_key_name((dio_key)code) ? (dio_key)code : DIO_KEY_NONE;
}

/* The key that gives a control character while Control is held. */
static dio_key key_under_control(int32_t code)
{
    enum { BRACKET = 0x1d, CARET = 0x1e, UNDERSCORE = 0x1f };
    if (code <= 'z' - 'a' + 1)
        return code ? (dio_key)('a' + code - 1) : DIO_KEY_SPACE;
    return code == BRACKET      ? DIO_KEY_RIGHT_BRACKET
           : code == CARET      ? DIO_KEY_6
           : code == UNDERSCORE ? DIO_KEY_SLASH
                                : DIO_KEY_NONE;
}

void dio_keyboard_character(dio_parser *parser, uint32_t code, bool with_alt)
{
    const int32_t character = code == '\n' ? '\r' : (int32_t)code;
    const int32_t alt = with_alt ? ALT : 0;
    if (parser->pasting) {
        emit_text(parser, character == '\r' || character == '\t' ? ' ' : character);
    } else if (key_of_control(character)) {
        emit_key(parser, (dio_token){.key = key_of_control(character)}, alt);
    } else if (character < ' ') {
        emit_key(parser, (dio_token){.key = key_under_control(character)}, alt | CONTROL);
    } else {
        const dio_layout_place place = dio_layout_find(character);
        emit_key(parser, (dio_token){.key = place.key, .value = with_alt ? 0 : character},
                 alt | (place.shift ? SHIFT : 0));
    }
}

/* Keys that type, Enter, Tab and Backspace have releases only if all keys are reported. */
static bool has_release(const dio_parser *parser, dio_key key)
{
    const bool types = key <= DIO_KEY_Z && key != DIO_KEY_ESCAPE;
    const int32_t needed = REPORTS_RELEASES | (types ? REPORTS_ALL_KEYS : 0);
    return (parser->keyboard_flags & needed) == needed;
}

void dio_keyboard_key(dio_parser *parser, dio_key key)
{
    const bool is_csi =
        parser->length > 2 && parser->pending[1] == '[' && parser->pending[2] != '[';
    emit_key(parser, (dio_token){.key = key, .releases = is_csi && has_release(parser, key)},
             key == DIO_KEY_TAB ? SHIFT : 0);
}

static dio_key key_of_letter(char final)
{
    /* G is keypad 5 on the Linux console, and the small letters are rxvt's arrows. */
    static const char letters[] = "ABCDHFPQRSZEGabcd";
    static const dio_key keys[] = {DIO_KEY_UP,       DIO_KEY_DOWN, DIO_KEY_RIGHT, DIO_KEY_LEFT,
                                   DIO_KEY_HOME,     DIO_KEY_END,  DIO_KEY_F1,    DIO_KEY_F2,
                                   DIO_KEY_F3,       DIO_KEY_F4,   DIO_KEY_TAB,   DIO_KEY_KEYPAD_5,
                                   DIO_KEY_KEYPAD_5, DIO_KEY_UP,   DIO_KEY_DOWN,  DIO_KEY_RIGHT,
                                   DIO_KEY_LEFT};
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
    if (number == KEYPAD_BEGIN)
        return DIO_KEY_KEYPAD_5;
    return (size_t)number < sizeof keys / sizeof *keys ? keys[number] : DIO_KEY_NONE;
}

/* The character on a key of the keypad, or else the code itself. */
static int32_t off_keypad(int32_t code)
{
    return code >= KEYPAD_0 && code < KEYPAD_LEFT ? keypad_characters[code - KEYPAD_0] : code;
}

/* A key of the keypad is one switch with Num Lock on or off, which can change while it is held. */
static dio_token identify_private(int32_t code)
{
    static const dio_key moves[] = {DIO_KEY_LEFT,   DIO_KEY_RIGHT,   DIO_KEY_UP,
                                    DIO_KEY_DOWN,   DIO_KEY_PAGE_UP, DIO_KEY_PAGE_DOWN,
                                    DIO_KEY_HOME,   DIO_KEY_END,     DIO_KEY_INSERT,
                                    DIO_KEY_DELETE, DIO_KEY_KEYPAD_5};
    static const int32_t places[] = {4, 6, 8, 2, 9, 3, 7, 1, 0, 10, 5};
    dio_token token = {0};
    if (code >= KEYPAD_0 && code < KEYPAD_LEFT) {
        token.key =
            off_keypad(code) == '\r' ? DIO_KEY_ENTER : dio_layout_find(off_keypad(code)).key;
        token.key_switch = KEYPAD_SWITCHES + code - KEYPAD_0;
    } else if (code >= KEYPAD_LEFT && code <= KEYPAD_BEGIN) {
        token.key = moves[code - KEYPAD_LEFT];
        token.key_switch = KEYPAD_SWITCHES + places[code - KEYPAD_LEFT];
    } else if (code >= LEFT_SHIFT && code < LEFT_SHIFT + 3) {
        token.key = (dio_key)(DIO_KEY_SHIFT + code - LEFT_SHIFT);
    } else if (code >= RIGHT_SHIFT && code < RIGHT_SHIFT + 3) {
        token.key = (dio_key)(DIO_KEY_SHIFT + code - RIGHT_SHIFT);
        token.key_switch = RIGHT_SWITCHES + code - RIGHT_SHIFT;
    }
    return token;
}

static bool is_private(int32_t code)
{
    return code >= PRIVATE_FIRST && code <= PRIVATE_LAST;
}

/* The kitty protocol gives a key's unshifted character, and its `place` on a US keyboard if that
 * differs. Terminals that only borrow the form give the shifted character. */
static dio_token identify(const dio_parser *parser, int32_t code, int32_t place)
{
    if (is_private(code))
        return identify_private(code);
    if (key_of_control(code))
        return (dio_token){.key = key_of_control(code)};
    const dio_layout_place found = dio_layout_find(code);
    const bool other_layout = found.shift && parser->keyboard_flags && !utf8proc_isupper(code);
    const dio_key marked = other_layout ? DIO_KEY_NONE : found.key;
    const bool placed = place <= DIO_KEY_Z && dio_key_character((dio_key)place, false);
    return (dio_token){.key = placed ? (dio_key)place : marked,
                       .label = code < 0x80 ? marked : DIO_KEY_NONE};
}

/* For a terminal that reports a key but not its text. */
static int32_t guess_text(const int32_t *codes, int32_t modifiers)
{
    const int32_t code = off_keypad(codes[0]);
    if ((modifiers & ~(SHIFT | CAPS_LOCK | NUM_LOCK)) || is_private(code))
        return 0;
    const bool shift = (modifiers & SHIFT) != 0;
    if (shift && codes[1] && !(modifiers & CAPS_LOCK))
        return codes[1];
    if (utf8proc_islower(code))
        return shift != ((modifiers & CAPS_LOCK) != 0) ? utf8proc_toupper(code) : code;
    if (!shift || code != codes[0])
        return code;
    if (codes[1])
        return codes[1];
    const char shifted = dio_key_character(code <= DIO_KEY_Z ? (dio_key)code : DIO_KEY_NONE, true);
    return shifted ? shifted : code;
}

static int32_t modifiers_of(int32_t parameter)
{
    return parameter > 0 ? parameter - 1 : 0;
}

/* Some sequences tell their modifiers by the last byte: rxvt's, and the backward tab. */
static int32_t modifiers_of_final(char final)
{
    if (final == '^' || final == '@')
        return final == '^' ? CONTROL : CONTROL | SHIFT;
    return final == '$' || final == 'Z' || (final >= 'a' && final <= 'd') ? SHIFT : 0;
}

void dio_keyboard_csi(dio_parser *parser, const dio_csi *sequence)
{
    const char final = sequence->final;
    const int32_t *codes = sequence->parts[0], *text = sequence->parts[2];
    const int32_t modifiers = modifiers_of(sequence->parts[1][0]) | modifiers_of_final(final);
    const int32_t motion = sequence->parts[1][1];
    /* A release shows that the terminal reports them, whatever it has said. */
    if (motion == 3 && !(parser->keyboard_flags & REPORTS_RELEASES))
        parser->keyboard_flags |= REPORTS_RELEASES | REPORTS_ALL_KEYS;

    dio_token token = {0};
    if (final == 'u') {
        token = identify(parser, codes[0], codes[2]);
        token.value = motion == 3 ? 0 : text[0] ? text[0] : guess_text(codes, modifiers);
    } else if (final == '~' && codes[0] == OTHER_KEY) {
        token = identify(parser, text[0], 0);
        token.value = modifiers & ~SHIFT ? 0 : text[0];
    } else if (strchr("~$^@", final)) {
        token.key = key_of_number(codes[0]);
    } else if (codes[0] <= 1) {
        token.key = key_of_letter(final);
    }
    if (token.key == DIO_KEY_KEYPAD_5)
        token = identify_private(KEYPAD_BEGIN);
    token.motion = motion == 3   ? DIO_MOTION_RELEASE
                   : motion == 2 ? DIO_MOTION_REPEAT
                                 : DIO_MOTION_PRESS;
    token.releases = has_release(parser, token.key);
    emit_key(parser, token, modifiers);
    for (size_t i = 1; final == 'u' && motion != 3 && i < DIO_MOST_PARTS; i++)
        emit_text(parser, text[i]);
}

void dio_keyboard_ss3(dio_parser *parser, const dio_csi *sequence)
{
    const char final = sequence->final;
    /* The keypad in application mode sends its characters plus 64. */
    if (final == 'M' || final == 'X' || (final >= 'j' && final <= 'y')) {
        dio_keyboard_character(parser, final == 'X' ? '=' : (uint32_t)(final - 64), false);
        return;
    }
    const int32_t parameter = sequence->parts[1][0] ? sequence->parts[1][0] : sequence->parts[0][0];
    emit_key(parser, (dio_token){.key = key_of_letter(final)},
             final >= 'a' ? CONTROL : modifiers_of(parameter));
}
