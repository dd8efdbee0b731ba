/* Key and text tokens, from characters and from the sequences that stand for keys. */
#ifndef DIO_TUI_INPUT_KEYBOARD_H
#define DIO_TUI_INPUT_KEYBOARD_H

#include "tui/input/parser.h"

enum { DIO_MOST_PARAMETERS = 3, DIO_MOST_PARTS = 8 };

/* A control sequence. Semicolons divide parameters, and colons their parts. What is left out is 0.
 */
typedef struct dio_csi {
    char prefix, final;
    int32_t parts[DIO_MOST_PARAMETERS][DIO_MOST_PARTS];
} dio_csi;

/* A character as a terminal without the kitty protocol sends it. */
void dio_keyboard_character(dio_parser *parser, uint32_t code, bool with_alt);
/* A sequence that began with ESC [, and is nothing else if it is no key. */
void dio_keyboard_csi(dio_parser *parser, const dio_csi *sequence);
/* A sequence that began with ESC O. */
void dio_keyboard_ss3(dio_parser *parser, const dio_csi *sequence);
/* A key that is known by the bytes that the parser holds. Tab here is the backward one. */
void dio_keyboard_key(dio_parser *parser, dio_key key);

#endif
