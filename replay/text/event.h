/* Input events as text: "press right" reads the same in a script and in a trace. */
#ifndef DIO_REPLAY_TEXT_EVENT_H
#define DIO_REPLAY_TEXT_EVENT_H

#include "replay/support/buffer.h"
#include "replay/text/nearest.h"
#include "replay/text/words.h"

#include <diorama/frontend.h>

/*
 * A control is something that can be pressed: a key, a button, an axis pushed all the way, or
 * the stroke of a character. It is held as the event that presses it.
 */

/* The key or button of that name, in any letter case; of pad 0. */
bool dio_control_find(const char *name, dio_signal *control);
/* The name of a key or button, or NULL for any other event. */
const char *dio_control_name(const dio_signal *event);
/* Offers the name of every key and button. */
void dio_control_offer_all(dio_nearest *nearest);
/* Whether two events are about one key, button or axis. */
bool dio_control_same(const dio_signal *one, const dio_signal *other);
/* The event that lets a control go; for a stroke, one that does nothing. */
dio_signal dio_control_released(const dio_signal *control);
/* Writes "right", or "pad-south pad 1". */
void dio_control_format(dio_buffer *buffer, const dio_signal *event);

/* Takes "pad N" if that comes next, and otherwise stores 0. */
bool dio_event_parse_pad(dio_words *words, int32_t *pad);
/* Reads one typed character from text, and returns its bytes; 0 if it cannot be typed. */
size_t dio_event_parse_character(const char *text, size_t length, dio_signal *event);
/*
 * Takes one event, whose pointers lead into the words. DIO_READ_END, with nothing taken, means
 * that the next word begins no event.
 */
dio_read dio_event_parse(dio_words *words, dio_signal *event);
/* Offers the word that begins each kind of event. */
void dio_event_offer_all(dio_nearest *nearest);
/* Writes what dio_event_parse() reads. */
void dio_event_format(dio_buffer *buffer, const dio_signal *event);

#endif
