/* Decompressing data whose size is known. */
#ifndef DIO_ASSET_INFLATE_H
#define DIO_ASSET_INFLATE_H

#include <diorama/core.h>

typedef enum dio_inflation {
    DIO_INFLATED,
    DIO_INFLATED_DAMAGED,
    DIO_INFLATED_TOO_LITTLE,
    DIO_INFLATED_TOO_MUCH,
    DIO_INFLATED_NO_MEMORY /* which has been logged */
} dio_inflation;

/* No zlib stream grows by more than this factor, so a false size can be refused unread. */
enum { DIO_MOST_INFLATION = 1032 };

/* Fills `plain` from a zlib or gzip stream. Both sizes are below 4 GiB. */
dio_inflation dio_inflate(dio_app *app, const uint8_t *packed, size_t packed_size, uint8_t *plain,
                          size_t plain_size);

#endif
