/* Numbers to and from text, the same in every locale and with every C library. */
#ifndef DIO_REPLAY_TEXT_NUMBER_H
#define DIO_REPLAY_TEXT_NUMBER_H

#include "replay/support/buffer.h"

/* The longest time that can be written, which is 19 days at 60 frames a second. */
#define DIO_MOST_FRAMES 100000000

/* Each of these takes the whole text or nothing. */
bool dio_parse_natural(const char *text, uint64_t *value);
bool dio_parse_integer(const char *text, int64_t least, int64_t most, int64_t *value);
/* A finite decimal, with an optional sign and exponent. */
bool dio_parse_real(const char *text, double *value);
/* Sixteen hexadecimal digits. */
bool dio_parse_hash(const char *text, uint64_t *hash);

/* None of the next three calls the C library, so a signal handler can, if the buffer has room. */
void dio_buffer_add_natural(dio_buffer *buffer, uint64_t value);
void dio_buffer_add_integer(dio_buffer *buffer, int64_t value);
void dio_buffer_add_hash(dio_buffer *buffer, uint64_t hash);
/* With the fewest digits that read back as the same double or, if `single`, the same float. */
void dio_buffer_add_real(dio_buffer *buffer, double value, bool single);

/* "s", unless the count is 1. */
const char *dio_plural(int64_t count);

#endif
