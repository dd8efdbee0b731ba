/* The meaning of a whole control sequence, for the parser that finds its end. */
#ifndef DIO_TUI_INPUT_SEQUENCE_H
#define DIO_TUI_INPUT_SEQUENCE_H

#include "tui/input/parser.h"

/* What follows the ESC of ESC [, ended by NUL. */
void dio_sequence_csi(dio_parser *parser, const char *text);
/* What follows the ESC of ESC O, ended by NUL. */
void dio_sequence_ss3(dio_parser *parser, const char *text);
/* The three bytes after ESC [ M, from terminals that lack the SGR mouse format. */
void dio_sequence_old_mouse(dio_parser *parser, const char *bytes);
/* Hands on a reply to one of the frontend's questions. */
void dio_sequence_reply(dio_parser *parser, const char *text);

#endif
