/* Giving pools their chunks, and taking them back. */
#ifndef DIO_OBJECT_POOL_H
#define DIO_OBJECT_POOL_H

#include "object/slot.h"

/* Adds chunks until `more` slots are free. */
bool dio_pool_grow(dio_pool *pool, dio_slabs *slabs, size_t more);
void dio_pool_release(dio_pool *pool, dio_slabs *slabs);
void dio_slabs_release(dio_app *app, dio_slabs *slabs);

#endif
