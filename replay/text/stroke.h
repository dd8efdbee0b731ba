/* Strokes as text: `right`, `control+s`, `">"`, or in full, `shift+1 "1"`. */
#ifndef DIO_REPLAY_TEXT_STROKE_H
#define DIO_REPLAY_TEXT_STROKE_H

#include "replay/support/buffer.h"
#include "replay/text/words.h"

#include <diorama/signal.h>

/* The stroke that types a character on a US keyboard; it has no key if none does. */
dio_signal dio_stroke_typing(uint32_t code);
/* Takes what follows the word "stroke". */
bool dio_stroke_parse(dio_words *words, dio_signal *stroke);
/* Writes the shortest form that dio_stroke_parse() reads as the same stroke. */
void dio_stroke_format(dio_buffer *buffer, const dio_signal *stroke);

#endif
