#include "replay/text/value.h"

#include "replay/text/number.h"

#include <math.h>
#include <string.h>

enum { MOST_WHOLE = 1024, KEPT = 64 };

dio_scalar dio_scalar_read(const dio_field *field, const void *data, size_t part)
{
    dio_scalar scalar = {dio_field_read(field, data), field->size == sizeof(float)};
    if (scalar.value.kind == DIO_FIELD_VEC2) {
        scalar.value.kind = DIO_FIELD_FLOAT;
        scalar.value.real = part == 0 ? scalar.value.vector.x : scalar.value.vector.y;
        scalar.single = true;
    }
    return scalar;
}

uint64_t dio_scalar_digest(const dio_scalar *scalar)
{
    const dio_value *value = &scalar->value;
    if (value->text)
        return dio_text_hash(value->text, value->length);
    uint64_t bits = (uint64_t)value->integer | value->natural;
    if (value->kind == DIO_FIELD_FLOAT)
        memcpy(&bits, &value->real, sizeof bits);
    return value->kind == DIO_FIELD_FLOAT && isnan(value->real) ? UINT64_MAX : bits;
}

void dio_buffer_add_abridged(dio_buffer *buffer, const char *bytes, size_t length)
{
    dio_buffer_add(buffer, bytes, length > MOST_WHOLE ? KEPT : length);
    if (length > MOST_WHOLE)
        dio_buffer_printf(buffer, "... (%zu bytes, %016llx)", length,
                          (unsigned long long)dio_text_hash(bytes, length));
}

static void format_text(dio_buffer *buffer, const dio_value *value)
{
    dio_buffer abridged = {0};
    const bool whole = value->length <= MOST_WHOLE;
    if (!whole)
        dio_buffer_add_abridged(&abridged, value->text, value->length);
    if (whole && value->kind == DIO_FIELD_ENUM)
        dio_buffer_add_word(buffer, value->text, value->length);
    else
        dio_buffer_add_quoted(buffer, whole ? value->text : abridged.bytes,
                              whole ? value->length : abridged.length);
    dio_buffer_free(&abridged);
}

void dio_scalar_format(dio_buffer *buffer, const dio_scalar *scalar)
{
    const dio_value *value = &scalar->value;
    if (value->kind == DIO_FIELD_FLOAT)
        dio_buffer_add_real(buffer, value->real, scalar->single);
    else if (value->kind == DIO_FIELD_UINT)
        dio_buffer_add_natural(buffer, value->natural);
    else if (value->kind == DIO_FIELD_BOOL)
        dio_buffer_add_text(buffer, value->integer ? "true" : "false");
    else if (value->kind == DIO_FIELD_STRING || (value->kind == DIO_FIELD_ENUM && value->text))
        format_text(buffer, value);
    else
        dio_buffer_add_integer(buffer, value->integer);
}
