#include "replay/support/buffer.h"

#include "replay/support/heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

void dio_buffer_free(dio_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (dio_buffer){0};
}

const char *dio_buffer_text(const dio_buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void dio_buffer_cut(dio_buffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

void dio_buffer_shorten(dio_buffer *buffer, size_t start, size_t most)
{
    if (buffer->length - start <= most)
        return;
    size_t end = start + most;
    while (end > start && ((uint8_t)buffer->bytes[end] & 0xc0) == 0x80)
        end--;
    dio_buffer_cut(buffer, end);
    dio_buffer_add_text(buffer, "...");
}

/* Lengthens the buffer, and returns where the new bytes go. */
static char *extend(dio_buffer *buffer, size_t length)
{
    const size_t end = buffer->length + length;
    if (end >= buffer->capacity)
        buffer->bytes = dio_heap_reserve(buffer->bytes, &buffer->capacity, end + 32, 1);
    buffer->bytes[end] = '\0';
    buffer->length = end;
    return buffer->bytes + end - length;
}

void dio_buffer_add(dio_buffer *buffer, const char *bytes, size_t length)
{
    if (length > 0)
        memcpy(extend(buffer, length), bytes, length);
}

void dio_buffer_add_text(dio_buffer *buffer, const char *text)
{
    dio_buffer_add(buffer, text, strlen(text));
}

void dio_buffer_add_char(dio_buffer *buffer, char byte)
{
    *extend(buffer, 1) = byte;
}

void dio_buffer_printf(dio_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0)
        return;
    va_start(arguments, format);
    vsnprintf(extend(buffer, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

bool dio_name_has_ending(const char *name, const char *ending)
{
    if (strlen(name) <= strlen(ending))
        return false;
    for (name += strlen(name) - strlen(ending); *name; name++, ending++)
        if ((*name >= 'A' && *name <= 'Z' ? *name + ('a' - 'A') : *name) != *ending)
            return false;
    return true;
}

bool dio_name_cut_ending(dio_buffer *name, const char *ending)
{
    const bool is_there = dio_name_has_ending(dio_buffer_text(name), ending);
    if (is_there)
        dio_buffer_cut(name, name->length - strlen(ending));
    return is_there;
}

uint64_t dio_text_hash(const char *bytes, size_t length)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t at = 0; at < length; at++)
        hash = (hash ^ (uint8_t)bytes[at]) * 0x100000001b3;
    return hash;
}

size_t dio_utf8_read(const char *bytes, size_t length, uint32_t *code)
{
    utf8proc_int32_t found = 0;
    const utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)bytes, length < 4 ? (int)length : 4, &found);
    *code = size > 0 ? (uint32_t)found : 0;
    return size > 0 ? (size_t)size : 0;
}

/* A fixed list, not a Unicode property, so that a trace does not depend on the Unicode version. */
static bool is_visible(uint32_t code)
{
    const bool control = code < 0x20 || (code >= 0x7f && code <= 0x9f);
    const bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return !control && !reorders && code != 0xfeff;
}

static void add_escape(dio_buffer *buffer, uint8_t byte)
{
    if (byte == '\n')
        dio_buffer_add_text(buffer, "\\n");
    else if (byte == '\t')
        dio_buffer_add_text(buffer, "\\t");
    else if (byte == '\r')
        dio_buffer_add_text(buffer, "\\r");
    else
        dio_buffer_printf(buffer, "\\x%02x", byte);
}

static void add_escaped(dio_buffer *buffer, const char *bytes, size_t length, bool quoted)
{
    for (size_t at = 0; at < length;) {
        uint32_t code = 0;
        const size_t size = dio_utf8_read(bytes + at, length - at, &code);
        if (size == 0 || !is_visible(code)) {
            add_escape(buffer, (uint8_t)bytes[at++]);
            continue;
        }
        if (quoted && (code == '"' || code == '\\'))
            dio_buffer_add_char(buffer, '\\');
        dio_buffer_add(buffer, bytes + at, size);
        at += size;
    }
}

void dio_buffer_add_visible(dio_buffer *buffer, const char *bytes, size_t length)
{
    add_escaped(buffer, bytes, length, false);
}

void dio_buffer_add_visible_lines(dio_buffer *buffer, const char *bytes, size_t length)
{
    for (const char *end = bytes + length; bytes < end;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        dio_buffer_add_visible(buffer, bytes, (size_t)((newline ? newline : end) - bytes));
        if (newline)
            dio_buffer_add_char(buffer, '\n');
        bytes = newline ? newline + 1 : end;
    }
}

void dio_buffer_add_quoted(dio_buffer *buffer, const char *bytes, size_t length)
{
    dio_buffer_add_char(buffer, '"');
    add_escaped(buffer, bytes, length, true);
    dio_buffer_add_char(buffer, '"');
}

static bool is_bare(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || (byte != '\0' && strchr("._-/[]@:*", byte));
}

void dio_buffer_add_word(dio_buffer *buffer, const char *bytes, size_t length)
{
    size_t bare = 0;
    while (bare < length && is_bare(bytes[bare]))
        bare++;
    if (length > 0 && bare == length)
        dio_buffer_add(buffer, bytes, length);
    else
        dio_buffer_add_quoted(buffer, bytes, length);
}
