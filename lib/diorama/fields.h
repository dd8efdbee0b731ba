/* Lists of a struct's members, for state hashes, traces, scripts and the inspector. */
#ifndef DIORAMA_FIELDS_H
#define DIORAMA_FIELDS_H

#include <diorama/maths.h>

#if defined(__cplusplus) && __cplusplus >= 201103L
extern "C++" {
#include <type_traits>
}
#endif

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

/* Lists an array of any kind, with DIO_FIELD()'s arguments. Traces and scripts name each element,
 * as in level.tiles[37]. */
#define DIO_FIELD_ARRAY(type, member, ...) DIO_FIELD_ARRAY_(type, member, __VA_ARGS__, NULL, 0)

/* clang-format off */
#define DIO_FIELD_(type, member, kind, names, ...) \
    {#member, offsetof(type, member), sizeof(((type *)0)->member), 0, names, kind, \
     DIO_FIELD_COMPILED_(&((type *)0)->member, kind)}
#define DIO_FIELD_ARRAY_(type, member, kind, names, ...) \
    {#member, offsetof(type, member), sizeof(((type *)0)->member[0]), \
     sizeof(((type *)0)->member) / sizeof(((type *)0)->member[0]), names, kind, \
     DIO_FIELD_COMPILED_(&((type *)0)->member[0], kind)}

#if defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define DIO_FIELD_COMPILED_(address, kind) _Generic((address), \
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
#elif defined(__cplusplus) && __cplusplus >= 201103L
#define DIO_FIELD_COMPILED_(address, kind) \
    dio_field_compiled_<typename std::remove_cv< \
        typename std::remove_pointer<decltype(address)>::type>::type>(kind)
/* A plain struct of two floats can stand for a vector, and one of bytes for a string. */
extern "C++" {
template <typename T> constexpr int32_t dio_field_compiled_(dio_field_kind listed)
{
    return std::is_same<T, bool>::value ? DIO_FIELD_BOOL
        : std::is_integral<T>::value || std::is_enum<T>::value ? DIO_FIELD_INT
        : std::is_floating_point<T>::value ? DIO_FIELD_FLOAT
        : std::is_same<T, dio_vec2>::value ? DIO_FIELD_VEC2
        : std::is_same<T, char *>::value || std::is_same<T, const char *>::value
            ? DIO_FIELD_STRING_POINTER
        : std::is_pointer<T>::value || !std::is_trivially_copyable<T>::value ? -1
        : listed == DIO_FIELD_STRING && alignof(T) == 1 ? DIO_FIELD_STRING
        : listed == DIO_FIELD_VEC2 && alignof(T) == alignof(float) &&
            !std::is_integral<typename std::remove_all_extents<T>::type>::value ? DIO_FIELD_VEC2
        : std::is_same<typename std::remove_extent<T>::type, char>::value ? DIO_FIELD_STRING
        : -1;
}
}
#else
#define DIO_FIELD_COMPILED_(address, kind) 0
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

/* Reads a field of the struct at data: an array as a hash, and every NaN as the same NaN. */
DIO_API dio_value dio_field_read(const dio_field *field, const void *data);

DIO_END_DECLS

#endif
