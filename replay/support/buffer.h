/* Text that grows, and the ways in which a stranger's bytes are made safe to put in it. */
#ifndef DIO_REPLAY_SUPPORT_BUFFER_H
#define DIO_REPLAY_SUPPORT_BUFFER_H

#include <diorama/core.h>

/* Starts zeroed. Whatever it holds is followed by a NUL. */
typedef struct dio_buffer {
    char *bytes;
    size_t length, capacity;
} dio_buffer;

void dio_buffer_free(dio_buffer *buffer);
/* Never NULL. */
const char *dio_buffer_text(const dio_buffer *buffer);
/* Keeps the first `length` bytes. */
void dio_buffer_cut(dio_buffer *buffer, size_t length);
/* If more than `most` bytes follow `start`, cuts them between characters and adds three dots. */
void dio_buffer_shorten(dio_buffer *buffer, size_t start, size_t most);

void dio_buffer_add(dio_buffer *buffer, const char *bytes, size_t length);
void dio_buffer_add_text(dio_buffer *buffer, const char *text);
void dio_buffer_add_char(dio_buffer *buffer, char byte);
void dio_buffer_printf(dio_buffer *buffer, const char *format, ...) DIO_PRINTF(2, 3);
/* Spells out control characters and broken UTF-8, as \n or \x1b. */
void dio_buffer_add_visible(dio_buffer *buffer, const char *bytes, size_t length);
/* The same, but newlines stay. */
void dio_buffer_add_visible_lines(dio_buffer *buffer, const char *bytes, size_t length);
/* Spelt out, and between double quotes, as a script or a trace reads it back. */
void dio_buffer_add_quoted(dio_buffer *buffer, const char *bytes, size_t length);
/* Bare if it reads back so, and otherwise quoted. */
void dio_buffer_add_word(dio_buffer *buffer, const char *bytes, size_t length);

/* Whether more than a lower-case ending, such as ".play", is in a name, and that ends it in any
 * letter case. */
bool dio_name_has_ending(const char *name, const char *ending);
/* Cuts such an ending away, and returns whether it was there. */
bool dio_name_cut_ending(dio_buffer *name, const char *ending);

/* 64-bit FNV-1a, which suits short names. Traces hold it, so it cannot change. */
uint64_t dio_text_hash(const char *bytes, size_t length);
/* The bytes in the UTF-8 character at the start, and its code; 0 if it is broken. */
size_t dio_utf8_read(const char *bytes, size_t length, uint32_t *code);

#endif
