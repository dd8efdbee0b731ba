/* Decoding a layer's tiles: CSV, or base64 that may be compressed. */
#ifndef DIO_IMPORT_TILE_DATA_H
#define DIO_IMPORT_TILE_DATA_H

#include "import/element.h"

/* The bytes that an element's text encodes, for the caller to free; NULL if the import fails. */
uint8_t *dio_base64_read(dio_import *import, const dio_element *element, size_t *size);
/* The `count` global IDs in the text of `piece`, which is `data` or one of its chunks. They are for
 * the caller to free; NULL if the import fails. */
uint32_t *dio_tile_data_read(dio_import *import, const dio_element *data, const dio_element *piece,
                             size_t count);

#endif
