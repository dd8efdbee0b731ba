/* A field's value as traces and messages write it. */
#ifndef DIO_REPLAY_TEXT_VALUE_H
#define DIO_REPLAY_TEXT_VALUE_H

#include "replay/support/buffer.h"

#include <diorama/state.h>

/* One value that a script can name: a vector is two of them. */
typedef struct dio_scalar {
    dio_value value; /* never a vector */
    bool single;     /* a float, not a double */
} dio_scalar;

/* `part` is 1 for a vector's y, and otherwise 0. */
dio_scalar dio_scalar_read(const dio_field *field, const void *data, size_t part);
void dio_scalar_format(dio_buffer *buffer, const dio_scalar *scalar);
/* Bits that change when the value does: those of a number, or a hash of a text. */
uint64_t dio_scalar_digest(const dio_scalar *scalar);

/* Text of over 1024 bytes becomes its start, its length and a hash, so that lines stay short. */
void dio_buffer_add_abridged(dio_buffer *buffer, const char *bytes, size_t length);

/* Whether a field reads as two values, x and y. An array of vectors reads as one hash. */
static inline bool dio_field_is_vector(const dio_field *field)
{
    return field->kind == DIO_FIELD_VEC2 && field->count == 0;
}

/* The field that is one element of an array; for any other field, that field. */
static inline dio_field dio_field_element(const dio_field *field, size_t index)
{
    dio_field element = *field;
    element.offset += index * field->size;
    element.count = 0;
    return element;
}

/* Whether two subjects are one scene or object, as the components of an entity are. */
static inline bool dio_subject_same_owner(const dio_subject *one, const dio_subject *other)
{
    return one->uid == other->uid &&
           (one->kind == DIO_SUBJECT_SCENE) == (other->kind == DIO_SUBJECT_SCENE);
}

#endif
