#include "import/element.h"

#include "base/status.h"
#include "import/decimal.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* An element takes twice the memory of an attribute. */
enum { MOST_VALUES = 4000000, ELEMENT_COST = 2, MOST_DEPTH = 100 };

static void add_path(const dio_element *element, char *place, size_t start)
{
    if (element->parent)
        add_path(element->parent, place, start);
    if (!element->key)
        return;
    size_t used = strlen(place);
    (void)snprintf(place + used, DIO_MESSAGE_SIZE - used, "%s%s", used > start ? "." : ": ",
                   element->key);
    used = strlen(place);
    if (element->position >= 0)
        (void)snprintf(place + used, DIO_MESSAGE_SIZE - used, "[%" PRId32 "]", element->position);
}

void dio_element_place(const dio_element *element, char place[static DIO_MESSAGE_SIZE])
{
    const char *label = element->document->label;
    if (element->from_json) {
        (void)snprintf(place, DIO_MESSAGE_SIZE, "%s", label);
        add_path(element, place, strlen(place));
    } else {
        (void)snprintf(place, DIO_MESSAGE_SIZE, "%s:%" PRId32, label, element->position);
    }
}

void dio_import_fail(dio_import *import, dio_status status, const dio_element *where,
                     const char *format, ...)
{
    if (!dio_import_ok(import))
        return;
    char place[DIO_MESSAGE_SIZE], message[DIO_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    dio_element_place(where, place);
    import->status = DIO_ERROR(import->app, status, "%s: %s", place, message);
}

bool dio_import_note(dio_import *import, dio_status status)
{
    if (dio_import_ok(import))
        import->status = status;
    return dio_import_ok(import);
}

bool dio_import_count(dio_import *import, const dio_element *where, size_t values)
{
    import->value_count += values;
    if (import->value_count > MOST_VALUES && where)
        DIO_TOO_LARGE(import, where, "a map's files may hold 4 million values beside the tiles");
    return dio_import_ok(import);
}

void *dio_import_new(dio_import *import, dio_arena *arena, size_t size)
{
    void *block = dio_import_ok(import) ? dio_arena_new(import->app, arena, size) : NULL;
    dio_import_note(import, block ? DIO_OK : DIO_ERR_MEMORY);
    return block;
}

const char *dio_import_copy(dio_import *import, dio_arena *arena, const char *text, size_t size)
{
    char *copy = size > 0 ? dio_import_new(import, arena, size + 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

dio_element *dio_element_add(dio_import *import, dio_document *document, dio_element *parent,
                             const char *name)
{
    if (parent && parent->depth == MOST_DEPTH)
        DIO_TOO_LARGE(import, parent, "a file's elements may be nested %d deep", MOST_DEPTH);
    dio_import_count(import, parent, ELEMENT_COST);
    name = dio_import_copy(import, &import->scratch, name, strlen(name));
    dio_element *element = dio_import_new(import, &import->scratch, sizeof *element);
    if (!element)
        return NULL;
    *element = (dio_element){.name = name, .document = document, .parent = parent, .text = ""};
    if (!parent)
        return document->root = element;
    element->depth = parent->depth + 1;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
    return parent->last_child = element;
}

void dio_element_set(dio_import *import, dio_element *element, const char *name, const char *text,
                     double number)
{
    if (!element || !dio_import_count(import, element, 1))
        return;
    dio_attribute *attribute = dio_import_new(import, &import->scratch, sizeof *attribute);
    if (!attribute)
        return;
    attribute->next = element->attributes;
    attribute->name = dio_import_copy(import, &import->scratch, name, strlen(name));
    attribute->text = text ? dio_import_copy(import, &import->kept, text, strlen(text)) : NULL;
    attribute->number = number;
    element->attributes = attribute;
}

bool dio_element_is(const dio_element *element, const char *name)
{
    return element && strcmp(element->name, name) == 0;
}

static const dio_element *first_named(const dio_element *element, const char *name)
{
    while (element && !dio_element_is(element, name))
        element = element->next;
    return element;
}

const dio_element *dio_element_child(const dio_element *element, const char *name)
{
    return element ? first_named(element->first_child, name) : NULL;
}

const dio_element *dio_element_next(const dio_element *element)
{
    return element ? first_named(element->next, element->name) : NULL;
}

const dio_attribute *dio_element_attribute(const dio_element *element, const char *name)
{
    const dio_attribute *attribute = element ? element->attributes : NULL;
    while (attribute && strcmp(attribute->name, name) != 0)
        attribute = attribute->next;
    return attribute;
}

static void refuse(dio_import *import, const dio_element *element, const dio_attribute *attribute,
                   const char *wanted)
{
    if (attribute->text)
        DIO_DAMAGED(import, element, "%s is \"%.40s\", and must be %s", attribute->name,
                    attribute->text, wanted);
    else
        DIO_DAMAGED(import, element, "%s must be %s", attribute->name, wanted);
}

const char *dio_element_text(dio_import *import, const dio_element *element, const char *name,
                             const char *otherwise)
{
    const dio_attribute *attribute = dio_element_attribute(element, name);
    if (attribute && !attribute->text)
        refuse(import, element, attribute, "a string");
    return attribute && attribute->text ? attribute->text : otherwise;
}

static double read_number(dio_import *import, const dio_element *element, const char *name,
                          dio_range range, bool whole, double otherwise)
{
    const dio_attribute *attribute = dio_element_attribute(element, name);
    if (!attribute || (attribute->text && !attribute->text[0]))
        return otherwise;
    double number = attribute->number;
    const char *rest = attribute->text ? dio_decimal_read(attribute->text, &number) : "";
    if (!rest || *rest || (whole && floor(number) != number)) {
        refuse(import, element, attribute, whole ? "a whole number" : "a number");
        return otherwise;
    }
    if (number >= range.least && number <= range.most)
        return number;
    char wanted[64];
    (void)snprintf(wanted, sizeof wanted, "from %" PRId64 " to %" PRId64, (int64_t)range.least,
                   (int64_t)range.most);
    refuse(import, element, attribute, wanted);
    return otherwise;
}

double dio_element_number(dio_import *import, const dio_element *element, const char *name,
                          dio_range range, double otherwise)
{
    return read_number(import, element, name, range, false, otherwise);
}

int64_t dio_element_integer(dio_import *import, const dio_element *element, const char *name,
                            dio_range range, int64_t otherwise)
{
    return (int64_t)read_number(import, element, name, range, true, (double)otherwise);
}

int32_t dio_element_required(dio_import *import, const dio_element *element, const char *name,
                             dio_range range)
{
    const int64_t missing = (int64_t)range.least - 1;
    const int64_t value = dio_element_integer(import, element, name, range, missing);
    if (value != missing)
        return (int32_t)value;
    DIO_DAMAGED(import, element, "the %s has no %s", element->name, name);
    return (int32_t)range.least;
}

bool dio_element_flag(dio_import *import, const dio_element *element, const char *name,
                      bool otherwise)
{
    const dio_attribute *attribute = dio_element_attribute(element, name);
    if (attribute && attribute->text && strcmp(attribute->text, "true") == 0)
        return true;
    if (attribute && attribute->text && strcmp(attribute->text, "false") == 0)
        return false;
    return dio_element_integer(import, element, name, (dio_range){0, 1}, otherwise) != 0;
}

dio_color dio_element_color(dio_import *import, const dio_element *element, const char *name,
                            dio_color otherwise)
{
    const char *text = dio_element_text(import, element, name, "");
    if (!text[0])
        return otherwise;
    text += text[0] == '#';
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] || (length != 6 && length != 8)) {
        refuse(import, element, dio_element_attribute(element, name), "#RRGGBB or #AARRGGBB");
        return otherwise;
    }
    uint32_t value = UINT8_MAX;
    for (; *text; text++)
        value = value << 4 | (uint32_t)(dio_is_digit(*text) ? *text - '0' : (*text & 7) + 9);
    return dio_rgba((uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value,
                    (uint8_t)(value >> 24));
}

size_t dio_element_choice(dio_import *import, const dio_element *element, const char *name,
                          const char *const *words)
{
    const char *text = dio_element_text(import, element, name, "");
    for (size_t i = 0; words[i]; i++)
        if (!text[0] || strcmp(text, words[i]) == 0)
            return i;
    DIO_DAMAGED(import, element, "\"%.40s\" is not a known %s", text, name);
    return 0;
}
