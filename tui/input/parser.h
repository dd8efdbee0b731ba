/* What a terminal sends, decoded a byte at a time: how the bytes are split cannot matter. */
#ifndef DIO_TUI_INPUT_PARSER_H
#define DIO_TUI_INPUT_PARSER_H

#include "tui/terminal/terminfo.h"

typedef enum dio_token_kind {
    DIO_TOKEN_KEY = 1, /* key to control; value: the character that it types, or 0 */
    DIO_TOKEN_TEXT,    /* value: a printable code point */
    DIO_TOKEN_MOUSE, /* column, row, unit; and button with motion, or value: notches of the wheel */
    DIO_TOKEN_FOCUS, /* value: 1 or 0 */
    DIO_TOKEN_KEYBOARD, /* value: the flags of the kitty keyboard protocol that are in force */
    DIO_TOKEN_ANSWER,   /* to a status request */
    DIO_TOKEN_REPLY     /* reply: to any other question */
} dio_token_kind;

typedef enum dio_motion { DIO_MOTION_PRESS, DIO_MOTION_REPEAT, DIO_MOTION_RELEASE } dio_motion;

/* What a mouse token's column and row count. */
typedef enum dio_unit {
    DIO_UNIT_CELL,
    DIO_UNIT_PIXEL, /* of the terminal, once it has replied that mode 1016 is set */
    DIO_UNIT_CANVAS /* pixels of the canvas: never from the parser, but for whoever converts */
} dio_unit;

/* A switch is a dio_key, or for the keypad and the right-hand modifiers a number after those. */
enum { DIO_KEY_SWITCHES = 320 };

typedef struct dio_token {
    dio_token_kind kind;
    dio_key key;   /* by its place, as far as that is known; none for a character with no place */
    dio_key label; /* by the Latin letter or sign on it, or else as `key` */
    int32_t key_switch; /* tells apart the keys of a keyboard that give one dio_key */
    bool releases;      /* the terminal reports when this key comes up */
    dio_motion motion;
    bool shift, alt, control;
    dio_mouse_button button;
    int32_t column, row; /* from 0 */
    dio_unit unit;
    int32_t value;
    const char *reply; /* without its first ESC or a string's terminator; lasts for the call */
} dio_token;

typedef void dio_token_fn(void *user, const dio_token *token);

enum { DIO_SEQUENCE_MAX = 96, DIO_STRING_MAX = 511 };

/* Starts zeroed but for the first three members; `strings` may be NULL. */
typedef struct dio_parser {
    dio_token_fn *emit;
    void *user;
    const dio_key_string *strings;
    char pending[DIO_SEQUENCE_MAX + 1];
    size_t length;
    char string[DIO_STRING_MAX + 1]; /* an open APC, DCS or OSC string, from its introducer */
    size_t string_length;
    bool skipping; /* the rest of an overlong sequence */
    bool pasting;
    /* The terminal's replies come in order with its reports, so these change at the right byte. */
    int32_t keyboard_flags;
    dio_unit mouse_unit;
} dio_parser;

void dio_parser_feed(dio_parser *parser, const char *bytes, size_t size);
/* After how many milliseconds of silence to call dio_parser_flush(); -1 for never. */
int32_t dio_parser_timeout(const dio_parser *parser);
/* Stops waiting for the rest of a sequence. A lone escape byte is then the Escape key. */
void dio_parser_flush(dio_parser *parser);

#endif
