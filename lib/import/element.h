/* The content of a Tiled file as a tree in the shape of its XML form, and reading values from it.
 *
 * The first fault of an import is logged and kept. Later calls log nothing and give their defaults,
 * so a reader need check the status only where it would go on to do harm or much work. */
#ifndef DIO_IMPORT_ELEMENT_H
#define DIO_IMPORT_ELEMENT_H

#include "base/app.h"
#include "import/arena.h"

/* One load of a map, with every file that it refers to. */
typedef struct dio_import {
    dio_app *app;
    dio_status status;
    dio_arena scratch; /* freed when the load ends */
    dio_arena kept;    /* goes to the map */
    size_t value_count, byte_count;
} dio_import;

typedef struct dio_document {
    const char *name;
    const char *label; /* for messages: the name, after the place that refers to it */
    struct dio_element *root;
} dio_document;

typedef struct dio_attribute {
    struct dio_attribute *next;
    const char *name;
    const char *text; /* kept with the map; NULL for a JSON number or bool */
    double number;
} dio_attribute;

typedef struct dio_element {
    const char *name;
    const dio_document *document;
    struct dio_element *parent, *first_child, *last_child, *next;
    dio_attribute *attributes;
    const char *text; /* between its tags; not kept with the map */
    const char *key;  /* in JSON, what its parent calls it; or NULL if it is not apart there */
    int32_t position; /* its line in XML; in JSON its index in an array, or -1 */
    uint8_t depth;
    bool from_json;
} dio_element;

/* The range of a number that an attribute may have. */
typedef struct dio_range {
    double least, most;
} dio_range;

static inline bool dio_import_ok(const dio_import *import)
{
    return import->status == DIO_OK;
}

/* Fails the import, with the place of an element before the message. */
void dio_import_fail(dio_import *import, dio_status status, const dio_element *where,
                     const char *format, ...) DIO_PRINTF(4, 5);
#define DIO_DAMAGED(import, where, ...) dio_import_fail(import, DIO_ERR_FORMAT, where, __VA_ARGS__)
#define DIO_TOO_LARGE(import, where, ...) \
    dio_import_fail(import, DIO_ERR_LIMIT, where, "too large: " __VA_ARGS__)
/* Keeps a status that has been logged already, and returns whether the import is still sound. */
bool dio_import_note(dio_import *import, dio_status status);
/* Counts values against the limit on them, and returns whether the import is still sound. */
bool dio_import_count(dio_import *import, const dio_element *where, size_t values);
/* Zeroed room in one of the import's arenas; NULL once it has failed. */
void *dio_import_new(dio_import *import, dio_arena *arena, size_t size);
/* A copy with a NUL after it; empty once the import has failed. */
const char *dio_import_copy(dio_import *import, dio_arena *arena, const char *text, size_t size);

/* Adds a last child, or with no parent the root. It gives NULL once the import has failed. */
dio_element *dio_element_add(dio_import *import, dio_document *document, dio_element *parent,
                             const char *name);
/* Adds an attribute, which is the number if the text is NULL. It ignores a NULL element. */
void dio_element_set(dio_import *import, dio_element *element, const char *name, const char *text,
                     double number);

/* Writes "FILE:LINE", or for JSON "FILE: layers[2].objects[0]". */
void dio_element_place(const dio_element *element, char place[static DIO_MESSAGE_SIZE]);
bool dio_element_is(const dio_element *element, const char *name);
/* The first child with a name, and the next sibling with the same; or NULL, as for NULL. */
const dio_element *dio_element_child(const dio_element *element, const char *name);
const dio_element *dio_element_next(const dio_element *element);
const dio_attribute *dio_element_attribute(const dio_element *element, const char *name);

/* Each gives an attribute's value, or `otherwise` if it or the element is missing. */
const char *dio_element_text(dio_import *import, const dio_element *element, const char *name,
                             const char *otherwise);
double dio_element_number(dio_import *import, const dio_element *element, const char *name,
                          dio_range range, double otherwise);
int64_t dio_element_integer(dio_import *import, const dio_element *element, const char *name,
                            dio_range range, int64_t otherwise);
bool dio_element_flag(dio_import *import, const dio_element *element, const char *name,
                      bool otherwise);
dio_color dio_element_color(dio_import *import, const dio_element *element, const char *name,
                            dio_color otherwise);
/* A whole number that must be there. */
int32_t dio_element_required(dio_import *import, const dio_element *element, const char *name,
                             dio_range range);
/* The index of an attribute's value among some words, which end with NULL; 0 if it is missing. */
size_t dio_element_choice(dio_import *import, const dio_element *element, const char *name,
                          const char *const *words);

#endif
