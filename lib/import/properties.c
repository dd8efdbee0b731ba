#include "import/properties.h"

#include "import/decimal.h"
#include "import/document.h"

#include <float.h>
#include <string.h>

static const dio_property *read_list(dio_import *import, const dio_element *first);

/* Before Tiled 0.16 every property was a string, and that is still the default. */
static double number_spelled(const char *text)
{
    double number = 0;
    const char *rest = dio_decimal_read(text, &number);
    return rest && !*rest ? number : strcmp(text, "true") == 0;
}

static const char *read_text(dio_import *import, const dio_element *element)
{
    const char *text = dio_element_text(import, element, "value", NULL);
    return text ? text
                : dio_import_copy(import, &import->kept, element->text, strlen(element->text));
}

static const char *read_file_name(dio_import *import, const dio_element *element)
{
    const char *path = read_text(import, element);
    dio_reference file;
    if (!path[0] || !dio_reference_make(import, element, path, &file))
        return "";
    return dio_import_copy(import, &import->kept, file.name, strlen(file.name));
}

static void read_value(dio_import *import, const dio_element *element, dio_property *property)
{
    switch (property->kind) {
    case DIO_PROPERTY_STRING:
        property->text = read_text(import, element);
        property->number = number_spelled(property->text);
        break;
    case DIO_PROPERTY_INT:
    case DIO_PROPERTY_FLOAT:
        property->number =
            dio_element_number(import, element, "value", (dio_range){-DBL_MAX, DBL_MAX}, 0);
        break;
    case DIO_PROPERTY_OBJECT:
        property->number =
            (double)dio_element_integer(import, element, "value", (dio_range){0, INT32_MAX}, 0);
        break;
    case DIO_PROPERTY_BOOL:
        property->number = dio_element_flag(import, element, "value", false);
        break;
    case DIO_PROPERTY_COLOR:
        property->color = dio_element_color(import, element, "value", dio_rgba(0, 0, 0, 0));
        break;
    case DIO_PROPERTY_FILE:
        property->text = read_file_name(import, element);
        break;
    case DIO_PROPERTY_CLASS:
        property->members = dio_properties_read(import, element);
        break;
    case DIO_PROPERTY_LIST:
        property->members = read_list(import, dio_element_child(element, "item"));
        break;
    }
}

/* As in Tiled, a type that is not known keeps its value as it is. */
static dio_property_kind read_kind(dio_import *import, const dio_element *element)
{
    static const char *const kinds[] = {"string", "int",    "float", "bool", "color",
                                        "file",   "object", "class", "list"};
    const char *type = dio_element_text(import, element, "type", "");
    for (size_t kind = 0; kind <= DIO_PROPERTY_LIST; kind++)
        if (strcmp(type, kinds[kind]) == 0)
            return (dio_property_kind)kind;
    const dio_attribute *value = dio_element_attribute(element, "value");
    return value && !value->text ? DIO_PROPERTY_FLOAT : DIO_PROPERTY_STRING;
}

static const dio_property *read_list(dio_import *import, const dio_element *first)
{
    const dio_property *list = NULL, **link = &list;
    for (const dio_element *element = first; element; element = dio_element_next(element)) {
        dio_property *property = dio_import_new(import, &import->kept, sizeof *property);
        if (!property)
            break;
        property->name = dio_element_text(import, element, "name", "");
        property->kind = read_kind(import, element);
        property->type = dio_element_text(import, element, "propertytype", "");
        property->text = "";
        read_value(import, element, property);
        *link = property;
        link = &property->next;
    }
    return list;
}

const dio_property *dio_properties_read(dio_import *import, const dio_element *owner)
{
    return read_list(import, dio_element_child(dio_element_child(owner, "properties"), "property"));
}

const dio_property *dio_properties_inherit(dio_import *import, const dio_element *where,
                                           const dio_property *own, const dio_property *inherited)
{
    if (!own || !inherited)
        return own ? own : inherited;
    const dio_property *list = NULL, **link = &list;
    size_t own_count = 0;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (const dio_property *from = pass == 0 ? own : inherited; from; from = from->next) {
            own_count += pass == 0;
            /* Copies and searches both count, since a small file could ask for billions. */
            if (!dio_import_count(import, where, pass == 0 ? 1 : 1 + own_count / 32))
                return NULL;
            if (pass == 1 && dio_property_find(own, from->name))
                continue;
            dio_property *copy = dio_import_new(import, &import->kept, sizeof *copy);
            if (!copy)
                return NULL;
            *copy = *from;
            copy->next = NULL;
            *link = copy;
            link = &copy->next;
        }
    }
    return list;
}

const char *dio_class_read(dio_import *import, const dio_element *element, const char *otherwise)
{
    const char *type =
        dio_element_text(import, element, "type", dio_element_text(import, element, "class", ""));
    return type[0] ? type : otherwise;
}

const dio_property *dio_property_find(const dio_property *list, const char *name)
{
    while (list && (!name || strcmp(list->name, name) != 0))
        list = list->next;
    return list;
}

double dio_property_number(const dio_property *list, const char *name, double otherwise)
{
    const dio_property *property = dio_property_find(list, name);
    return property ? property->number : otherwise;
}

const char *dio_property_text(const dio_property *list, const char *name, const char *otherwise)
{
    const dio_property *property = dio_property_find(list, name);
    return property ? property->text : otherwise;
}
