/* Reading one of Tiled's files, in XML or JSON, into elements. */
#ifndef DIO_IMPORT_DOCUMENT_H
#define DIO_IMPORT_DOCUMENT_H

#include "asset/cache.h"
#include "asset/name.h"
#include "import/element.h"

/* A file that an element names. */
typedef struct dio_reference {
    char name[PATH_MAX];
    char label[DIO_MESSAGE_SIZE]; /* the element's place, then the name */
} dio_reference;

/* Resolves a path that is relative to an element's file. False if the import has failed. */
bool dio_reference_make(dio_import *import, const dio_element *from, const char *path,
                        dio_reference *reference);
/* The root of a file, which must be "map", "tileset" or "template" as asked; or NULL. */
const dio_element *dio_document_read(dio_import *import, const char *name, const char *label,
                                     const char *root);

/* Each gives a document its root, or fails the import. */
void dio_xml_parse(dio_import *import, dio_document *document, const dio_asset_bytes *file);
void dio_json_parse(dio_import *import, dio_document *document, const dio_asset_bytes *file);

#endif
