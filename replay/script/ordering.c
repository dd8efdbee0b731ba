#include "replay/script/ordering.h"

#include "replay/text/nearest.h"

#include <math.h>
#include <string.h>

static dio_order order_reals(double field, double literal, double tolerance)
{
    if (field == literal || fabs(field - literal) <= tolerance)
        return DIO_ORDER_EQUAL;
    if (isnan(field))
        return DIO_ORDER_NONE;
    return field < literal ? DIO_ORDER_LESS : DIO_ORDER_GREATER;
}

/* By sign and size, since no one type holds both every int64_t and every uint64_t. */
static dio_order order_wholes(bool negative, uint64_t size, const dio_literal *literal)
{
    if (negative != (literal->real < 0))
        return negative ? DIO_ORDER_LESS : DIO_ORDER_GREATER;
    if (size == literal->size)
        return DIO_ORDER_EQUAL;
    return (size < literal->size) != negative ? DIO_ORDER_LESS : DIO_ORDER_GREATER;
}

static dio_order order_numbers(const dio_scalar *scalar, const dio_literal *literal,
                               double tolerance)
{
    const dio_value *value = &scalar->value;
    if (value->kind == DIO_FIELD_FLOAT) {
        /* So that a float set to 0.1f equals 0.1. */
        const bool narrow = scalar->single && fabs(literal->real) < 0x1.ffffffp127;
        return order_reals(value->real, narrow ? (float)literal->real : literal->real, tolerance);
    }
    const bool negative = value->kind != DIO_FIELD_UINT && value->integer < 0;
    uint64_t size = value->kind == DIO_FIELD_UINT ? value->natural : (uint64_t)value->integer;
    size = negative ? 0 - size : size;
    if (literal->is_whole && tolerance == 0)
        return order_wholes(negative, size, literal);
    return order_reals(negative ? -(double)size : (double)size, literal->real, tolerance);
}

static bool refuse(dio_buffer *error, const dio_condition *condition, const char *kind,
                   const char *advice)
{
    if (error)
        dio_buffer_printf(error, "%s is %s, and cannot be \"%.60s\"%s", condition->name, kind,
                          condition->literal.text, advice);
    return false;
}

static bool order_enum(const dio_path_target *target, const dio_condition *condition,
                       dio_order *order, dio_buffer *error)
{
    const char *const *names = target->field->enum_names;
    for (size_t index = 0; names && names[index]; index++) {
        if (strcmp(names[index], condition->literal.text) == 0) {
            const dio_literal place = {.is_whole = true, .size = index, .real = (double)index};
            *order = order_numbers(&target->scalar, &place, 0);
            return true;
        }
    }
    dio_nearest nearest = {.unknown = condition->literal.text};
    dio_buffer listed = {0};
    for (size_t index = 0; error && names && names[index]; index++) {
        dio_nearest_offer(&nearest, names[index]);
        dio_buffer_printf(&listed, "%s%s", index == 0 ? "; its values are: " : ", ", names[index]);
    }
    refuse(error, condition, "an enum", nearest.hint[0] ? nearest.hint : dio_buffer_text(&listed));
    dio_buffer_free(&listed);
    return false;
}

static bool order_string(const dio_value *value, const dio_condition *condition, dio_order *order,
                         dio_buffer *error)
{
    const dio_literal *literal = &condition->literal;
    const bool same =
        value->length == literal->length &&
        (value->length == 0 || memcmp(value->text, literal->text, value->length) == 0);
    *order = same ? DIO_ORDER_EQUAL : DIO_ORDER_NONE;
    if (!condition->equality && error)
        dio_buffer_printf(error, "%s is a string, which only == and != compare", condition->name);
    return condition->equality;
}

bool dio_field_order(const dio_path_target *target, const dio_condition *condition,
                     dio_order *order, dio_buffer *error)
{
    const dio_value *value = &target->scalar.value;
    const dio_literal *literal = &condition->literal;
    if (target->hashed &&
        (!condition->equality || !literal->is_whole || condition->tolerance != 0)) {
        if (error)
            dio_buffer_printf(error, "%s is an array, which only == and != compare, with its hash",
                              condition->name);
        return false;
    }
    if (value->kind == DIO_FIELD_STRING)
        return order_string(value, condition, order, error);
    if (value->kind == DIO_FIELD_BOOL) {
        const bool yes = dio_same_letters(literal->text, "true") || strcmp(literal->text, "1") == 0;
        const bool no = dio_same_letters(literal->text, "false") || strcmp(literal->text, "0") == 0;
        *order = order_reals(value->integer != 0, yes, 0);
        return yes || no || refuse(error, condition, "true or false", "");
    }
    if (literal->is_number) {
        *order = order_numbers(&target->scalar, literal, condition->tolerance);
        return true;
    }
    if (value->kind == DIO_FIELD_ENUM)
        return order_enum(target, condition, order, error);
    if (value->kind == DIO_FIELD_FLOAT && dio_same_letters(literal->text, "nan")) {
        *order = isnan(value->real) ? DIO_ORDER_EQUAL : DIO_ORDER_NONE;
        return true;
    }
    const bool below = literal->text[0] == '-';
    if (value->kind == DIO_FIELD_FLOAT && dio_same_letters(literal->text + below, "inf")) {
        *order = order_reals(value->real, below ? -INFINITY : INFINITY, 0);
        return true;
    }
    return refuse(error, condition, "a number", "");
}
