/* Bytes as text, in the base64 of RFC 4648. */
#ifndef DIO_REPLAY_TEXT_BASE64_H
#define DIO_REPLAY_TEXT_BASE64_H

#include "replay/support/buffer.h"

void dio_buffer_add_base64(dio_buffer *buffer, const void *bytes, size_t size);
/* Adds the bytes that a text stands for, up to its first character that is no digit of base64. */
void dio_base64_decode(dio_buffer *bytes, const char *text);

#endif
