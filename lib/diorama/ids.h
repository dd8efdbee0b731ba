/* The three kinds of ID, and the TIDs of the built-in types. */
#ifndef DIORAMA_IDS_H
#define DIORAMA_IDS_H

#include <diorama/core.h>

typedef int32_t dio_tid; /* names a type */
typedef int64_t dio_uid; /* names one object, entity or scene for the life of the app */
typedef int64_t dio_sid; /* numbers an object within its type */

/* Every negative ID is invalid; this is the one that the library gives. */
#define DIO_ID_NONE (-1)

enum {
    DIO_TID_ENTITY = 0,
    DIO_TID_TRANSFORM = 1,
    DIO_TID_NODE = 2,
    DIO_TID_SPRITE = 3,
    DIO_TID_TILEMAP = 4,
    DIO_TID_TILED_MAP = 5,
    DIO_TID_TILED_PICTURE = 6,
    DIO_TID_EMITTER = 7,
    DIO_TID_USER = 256 /* a game's own TIDs start here */
};

#endif
