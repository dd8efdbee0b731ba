#include "tui/input/sequence.h"

#include "tui/input/keyboard.h"

#include <string.h>

enum { MOST_NUMBER = 0x1fffff, PASTE_BEGIN = 200, PASTE_END = 201 };

/* How the reply about pixel-precise mouse reports begins; 1 or 3 after it means that they are on.
 */
static const char pixel_mode[] = "[?1016;";

static void emit_value(dio_parser *parser, dio_token_kind kind, int32_t value)
{
    parser->emit(parser->user, &(dio_token){.kind = kind, .value = value});
}

/* Places count from 1. While a button is held, they go on outside the window. */
static void decode_mouse(dio_parser *parser, int32_t bits, int32_t x, int32_t y, bool released)
{
    enum { BUTTON = 3, MOVED = 32, WHEEL = 64, EXTRA_BUTTON = 128 };
    dio_token token = {.kind = DIO_TOKEN_MOUSE,
                       .column = x > 0 ? x - 1 : 0,
                       .row = y > 0 ? y - 1 : 0,
                       .unit = parser->mouse_unit};
    const int32_t button = bits & BUTTON;
    if (((x < 1 || y < 1) && token.unit == DIO_UNIT_CELL && !released) || parser->pasting)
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

/* A negative number, which only the mouse gives, reads as 0. */
static bool read_csi(const char *body, dio_csi *sequence)
{
    *sequence = (dio_csi){0};
    if (body[0] && strchr("<=>?[", body[0]))
        sequence->prefix = *body++;
    size_t parameter = 0, part = 0;
    for (; body[0] && body[1]; body++) {
        if (*body == ';') {
            parameter++;
            part = 0;
        } else if (*body == ':') {
            part++;
        } else if (*body == '-' && sequence->prefix == '<') {
            part = DIO_MOST_PARTS;
        } else if (*body < '0' || *body > '9') {
            return false;
        } else if (parameter < DIO_MOST_PARAMETERS && part < DIO_MOST_PARTS) {
            int32_t *number = &sequence->parts[parameter][part];
            *number = *number * 10 + (*body - '0');
            if (*number > MOST_NUMBER)
                return false;
        }
    }
    sequence->final = body[0];
    return true;
}

void dio_sequence_reply(dio_parser *parser, const char *text)
{
    if (strncmp(text, pixel_mode, strlen(pixel_mode)) == 0) {
        const char state = text[strlen(pixel_mode)];
        parser->mouse_unit = state == '1' || state == '3' ? DIO_UNIT_PIXEL : DIO_UNIT_CELL;
    }
    parser->emit(parser->user, &(dio_token){.kind = DIO_TOKEN_REPLY, .reply = text});
}

static bool is_reply(const char *text)
{
    const char prefix = text[1], final = text[strlen(text) - 1];
    return (prefix == '?' && final != 'u') || prefix == '>' || prefix == '=' || final == 't';
}

void dio_sequence_csi(dio_parser *parser, const char *text)
{
    if (is_reply(text)) {
        dio_sequence_reply(parser, text);
        return;
    }
    dio_csi sequence;
    if (!read_csi(text + 1, &sequence))
        return;
    const char prefix = sequence.prefix, final = sequence.final;
    const int32_t first = sequence.parts[0][0];
    if (prefix == '?') {
        parser->keyboard_flags = first;
        emit_value(parser, DIO_TOKEN_KEYBOARD, first);
    } else if (!prefix && final == '~' && (first == PASTE_BEGIN || first == PASTE_END)) {
        parser->pasting = first == PASTE_BEGIN;
    } else if (!prefix && final == 'n') {
        emit_value(parser, DIO_TOKEN_ANSWER, 0);
    } else if (parser->pasting) {
        return;
    } else if (prefix == '<' && (final == 'M' || final == 'm')) {
        decode_mouse(parser, first, sequence.parts[1][0], sequence.parts[2][0], final == 'm');
    } else if (prefix == '[' && final >= 'A' && final <= 'E') {
        dio_keyboard_key(parser, (dio_key)(DIO_KEY_F1 + final - 'A'));
    } else if (!prefix && (final == 'I' || final == 'O')) {
        emit_value(parser, DIO_TOKEN_FOCUS, final == 'I');
    } else if (!prefix) {
        dio_keyboard_csi(parser, &sequence);
    }
}

void dio_sequence_ss3(dio_parser *parser, const char *text)
{
    dio_csi sequence;
    if (read_csi(text + 1, &sequence))
        dio_keyboard_ss3(parser, &sequence);
}
