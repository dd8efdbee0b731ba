/* Tiled's custom properties. */
#ifndef DIO_IMPORT_PROPERTIES_H
#define DIO_IMPORT_PROPERTIES_H

#include "import/element.h"

#include <diorama/tiled.h>

/* The list that an element has, which is kept with the map; NULL if it has none. */
const dio_property *dio_properties_read(dio_import *import, const dio_element *owner);
/* A list of `own`, then of those in `inherited` that have other names. */
const dio_property *dio_properties_inherit(dio_import *import, const dio_element *where,
                                           const dio_property *own, const dio_property *inherited);
/* An object's or a tile's class, which Tiled calls "class" in version 1.9 and otherwise "type". */
const char *dio_class_read(dio_import *import, const dio_element *element, const char *otherwise);

#endif
