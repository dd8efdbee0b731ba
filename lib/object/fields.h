/* Checking and hashing a list of fields. */
#ifndef DIO_OBJECT_FIELDS_H
#define DIO_OBJECT_FIELDS_H

#include "base/hash.h"

#include <diorama/fields.h>

/* Refuses, as misuse, a list that does not fit a struct of that size. `owner` names the struct. */
dio_status dio_fields_check(dio_app *app, const char *caller, const char *owner,
                            const dio_field *fields, size_t size);
void dio_fields_hash(dio_hasher *hasher, const dio_field *fields, const void *data);
/* The list itself, or for NULL an empty one. */
const dio_field *dio_fields_or_none(const dio_field *fields);

#endif
