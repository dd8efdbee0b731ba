/* Lists of a struct's members, for state hashes, traces, scripts and the inspector. */
#ifndef DIORAMA_FIELDS_H
#define DIORAMA_FIELDS_H

#include <diorama/maths.h>

DIO_BEGIN_DECLS

typedef enum dio_field_kind {
    DIO_FIELD_INT = 1,           /* a signed integer of 1, 2, 4 or 8 bytes */
    DIO_FIELD_UINT = 2,          /* an unsigned integer of 1, 2, 4 or 8 bytes */
    DIO_FIELD_FLOAT = 3,         /* float or double */
    DIO_FIELD_BOOL = 4,          /* bool */
    DIO_FIELD_VEC2 = 5,          /* dio_vec2 */
    DIO_FIELD_STRING = 6,        /* an array of char, up to its first NUL */
    DIO_FIELD_ENUM = 7,          /* an enum counted from 0, with a list of names ended by NULL */
    DIO_FIELD_STRING_POINTER = 8 /* a pointer to a string; the text counts, not the address */
} dio_field_kind;

/* A struct member's name, place and kind, made by DIO_FIELD(). A list of these ends with {0}. */
typedef struct dio_field {
    const char *name;
    size_t offset;
    size_t size;  /* of one value */
    size_t count; /* of an array's elements, or 0 */
    const char *const *enum_names;
    dio_field_kind kind;
    int32_t compiled_kind; /* as the compiler sees the member: 0 if it cannot, -1 for no kind */
} dio_field;

/* Lists a struct's member as a field:
 * DIO_FIELD(struct hero, lives, DIO_FIELD_INT), or (struct hero, pose, DIO_FIELD_ENUM, names) */
#define DIO_FIELD(type, member, ...) DIO_FIELD_(type, member, __VA_ARGS__, NULL, 0)

/* Lists an array of any kind, with DIO_FIELD()'s arguments. It reads as one DIO_FIELD_UINT: a hash
 * of its elements. */
#define DIO_FIELD_ARRAY(type, member, ...) DIO_FIELD_ARRAY_(type, member, __VA_ARGS__, NULL, 0)

/* clang-format off */
#define DIO_FIELD_(type, member, kind, names, ...) \
    {#member, offsetof(type, member), sizeof(((type *)0)->member), 0, names, kind, \
     DIO_FIELD_COMPILED_(&((type *)0)->member)}
#define DIO_FIELD_ARRAY_(type, member, kind, names, ...) \
    {#member, offsetof(type, member), sizeof(((type *)0)->member[0]), \
     sizeof(((type *)0)->member) / sizeof(((type *)0)->member[0]), names, kind, \
     DIO_FIELD_COMPILED_(&((type *)0)->member[0])}

#if defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define DIO_FIELD_COMPILED_(address) _Generic((address), \
    char (*)[sizeof *(address)]: DIO_FIELD_STRING, \
    default: _Generic(*(address), \
        float: DIO_FIELD_FLOAT, double: DIO_FIELD_FLOAT, bool: DIO_FIELD_BOOL, \
        dio_vec2: DIO_FIELD_VEC2, \
        char *: DIO_FIELD_STRING_POINTER, const char *: DIO_FIELD_STRING_POINTER, \
        char: DIO_FIELD_INT, signed char: DIO_FIELD_INT, unsigned char: DIO_FIELD_INT, \
        short: DIO_FIELD_INT, unsigned short: DIO_FIELD_INT, \
        int: DIO_FIELD_INT, unsigned: DIO_FIELD_INT, \
        long: DIO_FIELD_INT, unsigned long: DIO_FIELD_INT, \
        long long: DIO_FIELD_INT, unsigned long long: DIO_FIELD_INT, default: -1))
#else
#define DIO_FIELD_COMPILED_(address) 0
#endif
/* clang-format on */

/* A field's value. Members that its kind does not use are zero. */
typedef struct dio_value {
    dio_field_kind kind; /* never DIO_FIELD_STRING_POINTER, which reads as DIO_FIELD_STRING */
    int64_t integer;     /* INT, BOOL, ENUM */
    uint64_t natural;    /* UINT */
    double real;         /* FLOAT */
    dio_vec2 vector;     /* VEC2 */
    const char *text;    /* STRING, with no NUL promised; an ENUM's name, or NULL if it has none */
    size_t length;       /* of text, in bytes */
} dio_value;

/* Reads a field of the struct at data. Every NaN reads as the same NaN. */
DIO_API dio_value dio_field_read(const dio_field *field, const void *data);

DIO_END_DECLS

#endif
