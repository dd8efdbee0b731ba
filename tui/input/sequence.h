/* The meaning of whole characters and control sequences, for the parser that finds their ends. */
#ifndef DIO_TUI_INPUT_SEQUENCE_H
#define DIO_TUI_INPUT_SEQUENCE_H

#include "tui/input/parser.h"

/* A character as a terminal without the kitty protocol sends it. */
void dio_sequence_character(dio_parser *parser, uint32_t code, bool with_alt);
/* What follows ESC [, ended by NUL. */
void dio_sequence_csi(dio_parser *parser, const char *body);
/* The last byte after ESC O. */
void dio_sequence_ss3(dio_parser *parser, char final);
/* The three bytes after ESC [ M, from terminals that lack the SGR mouse format. */
void dio_sequence_old_mouse(dio_parser *parser, const char *bytes);
void dio_sequence_key(dio_parser *parser, dio_key key);

#endif
