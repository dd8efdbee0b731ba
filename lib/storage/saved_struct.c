/* A struct as a value, field by field under their names. dio_storage(3) gives the format. */
#include "base/memory.h"
#include "base/status.h"
#include "object/fields.h"
#include "storage/storage.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char MAGIC[] = "diorama-struct 1\n";
enum { MAGIC_SIZE = sizeof MAGIC - 1 };

/* With no bytes, it only measures. */
typedef struct writer {
    uint8_t *bytes;
    size_t size;
} writer;

typedef struct reader {
    const uint8_t *next, *end;
    bool damaged;
} reader;

static void put_bytes(writer *out, const void *bytes, size_t size)
{
    if (out->bytes && size > 0)
        memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void put_natural(writer *out, uint64_t number)
{
    for (bool more = true; more; number >>= 7) {
        more = number > 0x7f;
        put_bytes(out, &(uint8_t){(uint8_t)(more ? number | 0x80 : number)}, 1);
    }
}

static void put_integer(writer *out, int64_t number)
{
    put_natural(out, number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1);
}

static void put_real(writer *out, double number)
{
    uint64_t bits = UINT64_C(0x7ff8000000000000);
    if (!isnan(number))
        memcpy(&bits, &number, sizeof bits);
    for (size_t i = 0; i < sizeof bits; i++)
        put_bytes(out, &(uint8_t){(uint8_t)(bits >> 8 * i)}, 1);
}

static void put_text(writer *out, const char *text, size_t length)
{
    put_natural(out, length);
    put_bytes(out, text, length);
}

static void put_value(writer *out, const dio_value *value)
{
    if (value->kind == DIO_FIELD_UINT) {
        put_natural(out, value->natural);
    } else if (value->kind == DIO_FIELD_FLOAT) {
        put_real(out, value->real);
    } else if (value->kind == DIO_FIELD_VEC2) {
        put_real(out, (double)value->vector.x);
        put_real(out, (double)value->vector.y);
    } else if (value->kind != DIO_FIELD_STRING) {
        put_integer(out, value->integer);
    }
    if (value->kind == DIO_FIELD_STRING || value->kind == DIO_FIELD_ENUM)
        put_text(out, value->text, value->length);
}

static size_t element_count(const dio_field *field)
{
    return field->count ? field->count : 1;
}

static void put_struct(writer *out, const dio_field *fields, const void *data)
{
    put_bytes(out, MAGIC, MAGIC_SIZE);
    for (const dio_field *field = fields; field->name; field++) {
        put_text(out, field->name, strlen(field->name));
        put_natural(out, field->kind);
        put_natural(out, element_count(field));
        dio_field element = *field;
        element.count = 0;
        for (size_t i = 0; i < element_count(field); i++, element.offset += field->size) {
            const dio_value value = dio_field_read(&element, data);
            put_value(out, &value);
        }
    }
    put_natural(out, 0);
}

static const uint8_t *take_bytes(reader *in, uint64_t size)
{
    in->damaged |= size > (uint64_t)(in->end - in->next);
    if (in->damaged)
        return NULL;
    in->next += size;
    return in->next - size;
}

static uint64_t take_natural(reader *in)
{
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 64; shift += 7) {
        const uint8_t *byte = take_bytes(in, 1);
        if (!byte)
            break;
        number |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80)
            return number;
    }
    in->damaged = true;
    return 0;
}

static int64_t take_integer(reader *in)
{
    const uint64_t number = take_natural(in);
    return number & 1 ? -(int64_t)(number >> 1) - 1 : (int64_t)(number >> 1);
}

static double take_real(reader *in)
{
    uint64_t bits = 0;
    const uint8_t *bytes = take_bytes(in, sizeof bits);
    for (size_t i = 0; bytes && i < sizeof bits; i++)
        bits |= (uint64_t)bytes[i] << 8 * i;
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static void take_text(reader *in, dio_value *value)
{
    const uint64_t length = take_natural(in);
    value->text = (const char *)take_bytes(in, length);
    value->length = value->text ? (size_t)length : 0;
}

static dio_value take_value(reader *in, dio_field_kind kind)
{
    dio_value value = {.kind = kind};
    if (kind == DIO_FIELD_UINT) {
        value.natural = take_natural(in);
    } else if (kind == DIO_FIELD_FLOAT) {
        value.real = take_real(in);
    } else if (kind == DIO_FIELD_VEC2) {
        value.vector.x = (float)take_real(in);
        value.vector.y = (float)take_real(in);
    } else if (kind != DIO_FIELD_STRING) {
        value.integer = take_integer(in);
    }
    if (kind == DIO_FIELD_STRING || kind == DIO_FIELD_ENUM)
        take_text(in, &value);
    return value;
}

static bool spells(const dio_value *value, const char *name)
{
    return strlen(name) == value->length && memcmp(name, value->text, value->length) == 0;
}

/* Each `set` returns false, and changes nothing, if the member cannot hold the value. */

static bool set_whole(const dio_field *field, char *member, const dio_value *value)
{
    const bool is_signed =
        field->kind == DIO_FIELD_INT || (field->kind == DIO_FIELD_ENUM && field->size >= 4);
    const uint64_t most =
        field->kind == DIO_FIELD_BOOL ? 1 : UINT64_MAX >> (64 - 8 * field->size + is_signed);
    const uint64_t bits = (uint64_t)value->integer | value->natural;
    if (value->integer < 0 ? !is_signed || ~bits > most : bits > most)
        return false;
    const uint8_t one = (uint8_t)bits;
    const uint16_t two = (uint16_t)bits;
    const uint32_t four = (uint32_t)bits;
    const void *const sized[] = {[1] = &one, [2] = &two, [4] = &four, [8] = &bits};
    memcpy(member, sized[field->size], field->size);
    return true;
}

static bool set_named(const dio_field *field, char *member, const dio_value *value)
{
    for (int64_t i = 0; field->enum_names[i]; i++)
        if (spells(value, field->enum_names[i]))
            return set_whole(field, member, &(dio_value){.integer = i});
    return false;
}

static bool set_real(const dio_field *field, char *member, double wide)
{
    const bool is_wide = field->size == sizeof wide;
    if (!is_wide && isfinite(wide) && fabs(wide) > (double)FLT_MAX)
        return false;
    const float narrow = is_wide ? 0 : (float)wide;
    memcpy(member, is_wide ? (const void *)&wide : &narrow, field->size);
    return true;
}

/* As the member was saved: a text that fills it has no NUL. */
static bool set_text(const dio_field *field, char *member, const dio_value *value)
{
    if (value->length > field->size)
        return false;
    memset(member, 0, field->size);
    memcpy(member, value->text, value->length);
    return true;
}

static bool set_member(const dio_field *field, char *member, const dio_value *value)
{
    const bool whole = value->kind != DIO_FIELD_FLOAT && value->kind != DIO_FIELD_VEC2 &&
                       value->kind != DIO_FIELD_STRING;
    switch (field->kind) {
    case DIO_FIELD_STRING:
        return value->kind == DIO_FIELD_STRING && set_text(field, member, value);
    case DIO_FIELD_VEC2:
        if (value->kind == DIO_FIELD_VEC2)
            memcpy(member, &value->vector, sizeof value->vector);
        return value->kind == DIO_FIELD_VEC2;
    case DIO_FIELD_FLOAT:
        if (whole)
            return set_real(field, member, (double)value->integer + (double)value->natural);
        return value->kind == DIO_FIELD_FLOAT && set_real(field, member, value->real);
    default:
        if (field->kind == DIO_FIELD_ENUM && value->length > 0)
            return set_named(field, member, value);
        return whole && set_whole(field, member, value);
    }
}

/* Reads a whole value, and sets those of the fields that it has. With none, it only checks. */
static bool take_struct(dio_app *app, const char *name, reader in, const dio_field *fields,
                        void *data)
{
    const uint8_t *magic = take_bytes(&in, MAGIC_SIZE);
    if (!magic || memcmp(magic, MAGIC, MAGIC_SIZE) != 0)
        return false;
    dio_value key = {0};
    for (take_text(&in, &key); key.length > 0; take_text(&in, &key)) {
        const uint64_t kind = take_natural(&in);
        const uint64_t count = take_natural(&in);
        if (kind < DIO_FIELD_INT || kind > DIO_FIELD_ENUM)
            return false;
        const dio_field *field = fields;
        while (field->name && !spells(&key, field->name))
            field++;
        bool fits = true;
        for (uint64_t i = 0; i < count && !in.damaged; i++) {
            const dio_value value = take_value(&in, (dio_field_kind)kind);
            if (field->name && i < element_count(field))
                fits &= set_member(field, (char *)data + field->offset + i * field->size, &value);
        }
        if (!fits)
            dio_log(app, DIO_LOG_WARNING,
                    "the field %s cannot hold what \"%s\" saved in it, and keeps its value",
                    field->name, name);
    }
    return !in.damaged && in.next == in.end;
}

static dio_status check_fields(dio_app *app, const char *caller, const char *name,
                               const dio_field *fields, const void *data)
{
    if (!app || !name || !fields || !data)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                             "the name, the fields or the data is NULL");
    for (const dio_field *field = fields; field->name; field++)
        if (field->kind == DIO_FIELD_STRING_POINTER || !field->name[0])
            return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "field %s.%s %s", name, field->name,
                                 field->name[0]
                                     ? "is a pointer, which cannot be saved; use an array of char"
                                     : "has no name");
    return dio_fields_check(app, caller, name, fields, SIZE_MAX);
}

dio_status dio_storage_save(dio_app *app, const char *name, const dio_field *fields,
                            const void *data)
{
    dio_status status = check_fields(app, __func__, name, fields, data);
    if (status != DIO_OK)
        return status;
    writer out = {0};
    put_struct(&out, fields, data);
    out = (writer){.bytes = dio_memory_resize(app, NULL, out.size, 1)};
    if (!out.bytes)
        return DIO_ERR_MEMORY;
    put_struct(&out, fields, data);
    status = dio_storage_put(app, __func__, name, out.bytes, out.size);
    dio_memory_free(app, out.bytes);
    return status;
}

dio_status dio_storage_load(dio_app *app, const char *name, const dio_field *fields, void *data)
{
    const uint8_t *bytes = NULL;
    size_t size = 0;
    dio_status status = check_fields(app, __func__, name, fields, data);
    if (status == DIO_OK)
        status = dio_storage_get(app, __func__, name, &bytes, &size);
    if (!bytes)
        return status == DIO_OK ? DIO_ERR_FILE : status;
    const reader in = {.next = bytes, .end = bytes + size};
    if (!take_struct(app, name, in, dio_fields_or_none(NULL), data))
        return DIO_ERROR(app, DIO_ERR_FORMAT,
                         "the value \"%s\" is damaged, or was not written by dio_storage_save",
                         name);
    take_struct(app, name, in, fields, data);
    return DIO_OK;
}
