/* Giving the text of a Tiled file to Jansson, within limits. */
#ifndef DIO_IMPORT_JSON_TEXT_H
#define DIO_IMPORT_JSON_TEXT_H

#include "asset/cache.h"

#include <jansson.h>

/* Each member "data" that is an array of whole numbers comes out as a string of them. */
dio_status dio_json_text_parse(dio_app *app, const dio_asset_bytes *file, json_t **parsed);

#endif
