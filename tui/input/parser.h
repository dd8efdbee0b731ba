/* What a terminal sends, decoded a byte at a time: how the bytes are split cannot matter. */
#ifndef DIO_TUI_INPUT_PARSER_H
#define DIO_TUI_INPUT_PARSER_H

#include "tui/terminal/terminfo.h"

typedef enum dio_token_kind {
    DIO_TOKEN_KEY = 1,  /* key, motion, control */
    DIO_TOKEN_TEXT,     /* value: a printable code point */
    DIO_TOKEN_MOUSE,    /* column, row; and button with motion, or value: notches of the wheel */
    DIO_TOKEN_FOCUS,    /* value: 1 or 0 */
    DIO_TOKEN_KEYBOARD, /* value: the flags of the kitty keyboard protocol that are in force */
    DIO_TOKEN_ANSWER    /* to a status request */
} dio_token_kind;

typedef enum dio_motion { DIO_MOTION_PRESS, DIO_MOTION_REPEAT, DIO_MOTION_RELEASE } dio_motion;

typedef struct dio_token {
    dio_token_kind kind;
    dio_key key;
    dio_motion motion;
    bool control;
    dio_mouse_button button;
    int32_t column, row; /* from 0 */
    int32_t value;
} dio_token;

typedef void dio_token_fn(void *user, const dio_token *token);

enum { DIO_SEQUENCE_MAX = 96 };

/* Starts zeroed but for the first three members; `strings` may be NULL. */
typedef struct dio_parser {
    dio_token_fn *emit;
    void *user;
    const dio_key_string *strings;
    char pending[DIO_SEQUENCE_MAX + 1];
    size_t length;
    bool skipping; /* the rest of an overlong sequence */
    bool pasting;
} dio_parser;

void dio_parser_feed(dio_parser *parser, const char *bytes, size_t size);
/* After how many milliseconds of silence to call dio_parser_flush(); -1 for never. */
int32_t dio_parser_timeout(const dio_parser *parser);
/* Stops waiting for the rest of a sequence. A lone escape byte is then the Escape key. */
void dio_parser_flush(dio_parser *parser);

#endif
