/* The objects' share of the state hash. */
#ifndef DIO_OBJECT_STATE_HASH_H
#define DIO_OBJECT_STATE_HASH_H

#include "base/hash.h"

/* Adds each object that has fields, in the order of dio_objects_each(): its TID in 4 bytes, and
 * then what dio_fields_hash() adds. */
void dio_objects_hash(const dio_app *app, dio_hasher *hasher);

#endif
