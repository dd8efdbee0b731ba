#include "object/fields.h"

#include "base/status.h"

#include <math.h>
#include <string.h>

const dio_field *dio_fields_or_none(const dio_field *fields)
{
    static const dio_field none = {0};
    return fields ? fields : &none;
}

static bool is_integer(dio_field_kind kind)
{
    return kind == DIO_FIELD_INT || kind == DIO_FIELD_UINT || kind == DIO_FIELD_ENUM;
}

static bool kind_fits(const dio_field *field)
{
    const int32_t kind = is_integer(field->kind) ? DIO_FIELD_INT : (int32_t)field->kind;
    if (field->compiled_kind != 0 && field->compiled_kind != kind)
        return false;
    switch (field->kind) {
    case DIO_FIELD_INT:
    case DIO_FIELD_UINT:
    case DIO_FIELD_ENUM:
        return field->size == 1 || field->size == 2 || field->size == 4 || field->size == 8;
    case DIO_FIELD_FLOAT:
        return field->size == sizeof(float) || field->size == sizeof(double);
    case DIO_FIELD_BOOL:
        return field->size == sizeof(bool);
    case DIO_FIELD_VEC2:
        return field->size == sizeof(dio_vec2);
    case DIO_FIELD_STRING:
        return field->size > 0;
    case DIO_FIELD_STRING_POINTER:
        return field->size == sizeof(const char *);
    }
    return false;
}

static const char *fault_of(const dio_field *fields, const dio_field *field, size_t size)
{
    if (field->offset > size ||
        field->size * (field->count ? field->count : 1) > size - field->offset)
        return "lies outside the struct; is .size set?";
    if (field->kind == DIO_FIELD_STRING && field->compiled_kind == DIO_FIELD_STRING_POINTER)
        return "is a pointer; list it as DIO_FIELD_STRING_POINTER";
    if (field->compiled_kind < 0)
        return "is of no kind that can be listed; for an array, use DIO_FIELD_ARRAY";
    if (!kind_fits(field))
        return "is not of the kind that it is listed as";
    if (field->kind == DIO_FIELD_ENUM && !field->enum_names)
        return "is an enum without its list of names";
    for (; fields != field; fields++)
        if (strcmp(fields->name, field->name) == 0)
            return "is listed twice";
    return NULL;
}

dio_status dio_fields_check(dio_app *app, const char *caller, const char *owner,
                            const dio_field *fields, size_t size)
{
    for (const dio_field *field = dio_fields_or_none(fields); field->name; field++) {
        const char *fault = fault_of(fields, field, size);
        if (fault)
            return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "field %s.%s %s", owner,
                                 field->name, fault);
    }
    return DIO_OK;
}

static uint64_t read_bits(const char *at, size_t size)
{
    union {
        uint8_t one;
        uint16_t two;
        uint32_t four;
        uint64_t eight;
    } bits;
    switch (size) {
    case 1:
        memcpy(&bits, at, 1);
        return bits.one;
    case 2:
        memcpy(&bits, at, 2);
        return bits.two;
    case 4:
        memcpy(&bits, at, 4);
        return bits.four;
    default:
        memcpy(&bits, at, 8);
        return bits.eight;
    }
}

static int64_t read_signed(const char *at, size_t size)
{
    const uint64_t sign = UINT64_C(1) << (size * 8 - 1);
    const uint64_t extended = (read_bits(at, size) ^ sign) - sign;
    int64_t value = 0;
    memcpy(&value, &extended, sizeof value);
    return value;
}

/* Machines disagree about a NaN's sign and payload. */
static double read_real(const char *at, size_t size)
{
    double wide = 0;
    float narrow = 0;
    if (size == sizeof wide) {
        memcpy(&wide, at, sizeof wide);
    } else {
        memcpy(&narrow, at, sizeof narrow);
        wide = (double)narrow;
    }
    return isnan(wide) ? (double)NAN : wide;
}

static void read_enum(const dio_field *field, const char *at, dio_value *value)
{
    value->integer =
        field->size < 4 ? (int64_t)read_bits(at, field->size) : read_signed(at, field->size);
    for (int64_t i = 0; i <= value->integer && field->enum_names[i]; i++)
        if (i == value->integer)
            value->text = field->enum_names[i];
    value->length = value->text ? strlen(value->text) : 0;
}

static dio_value read_value(const dio_field *field, const char *at)
{
    dio_value value = {.kind = field->kind};
    switch (field->kind) {
    case DIO_FIELD_INT:
        value.integer = read_signed(at, field->size);
        break;
    case DIO_FIELD_UINT:
        value.natural = read_bits(at, field->size);
        break;
    case DIO_FIELD_FLOAT:
        value.real = read_real(at, field->size);
        break;
    case DIO_FIELD_BOOL:
        value.integer = read_bits(at, field->size) != 0;
        break;
    case DIO_FIELD_VEC2:
        value.vector.x = (float)read_real(at, sizeof(float));
        value.vector.y = (float)read_real(at + offsetof(dio_vec2, y), sizeof(float));
        break;
    case DIO_FIELD_STRING:
        value.text = at;
        value.length = strnlen(at, field->size);
        break;
    case DIO_FIELD_ENUM:
        read_enum(field, at, &value);
        break;
    case DIO_FIELD_STRING_POINTER:
        value.kind = DIO_FIELD_STRING;
        memcpy(&value.text, at, sizeof value.text);
        value.text = value.text ? value.text : "";
        value.length = strlen(value.text);
        break;
    }
    return value;
}

static void hash_real(dio_hasher *hasher, const char *at, size_t size)
{
    const double value = read_real(at, size);
    uint64_t bits = UINT64_C(0x7ff8000000000000);
    if (!isnan(value))
        memcpy(&bits, &value, sizeof bits);
    dio_hasher_integer(hasher, bits, sizeof bits);
}

/* Every number counts as 8 bytes, so that the width of long or of an enum changes no hash. */
static void hash_value(dio_hasher *hasher, const dio_field *field, const char *at)
{
    if (field->kind == DIO_FIELD_FLOAT) {
        hash_real(hasher, at, field->size);
    } else if (field->kind == DIO_FIELD_VEC2) {
        hash_real(hasher, at, sizeof(float));
        hash_real(hasher, at + offsetof(dio_vec2, y), sizeof(float));
    } else {
        const dio_value value = read_value(field, at);
        if (value.kind == DIO_FIELD_STRING)
            dio_hasher_text(hasher, value.text, value.length);
        else
            dio_hasher_integer(hasher, (uint64_t)value.integer | value.natural, 8);
    }
}

static void hash_field(dio_hasher *hasher, const dio_field *field, const void *data)
{
    for (size_t i = 0; i == 0 || i < field->count; i++)
        hash_value(hasher, field, (const char *)data + field->offset + i * field->size);
}

void dio_fields_hash(dio_hasher *hasher, const dio_field *fields, const void *data)
{
    for (const dio_field *field = dio_fields_or_none(fields); field->name; field++)
        hash_field(hasher, field, data);
}

dio_value dio_field_read(const dio_field *field, const void *data)
{
    if (field->count == 0)
        return read_value(field, (const char *)data + field->offset);
    dio_hasher hasher;
    dio_hasher_start(&hasher, 0);
    hash_field(&hasher, field, data);
    return (dio_value){.kind = DIO_FIELD_UINT, .natural = dio_hasher_finish(&hasher)};
}
