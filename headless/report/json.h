/* What the report's page is given, as Jansson's values. Each function returns a new reference. */
#ifndef DIO_HEADLESS_REPORT_JSON_H
#define DIO_HEADLESS_REPORT_JSON_H

#include "replay/export/raster.h"
#include "replay/support/buffer.h"

#include <jansson.h>

/* Any bytes, with control characters but the newline, and broken UTF-8, spelt out. */
json_t *dio_json_bytes(const char *bytes, size_t length);
json_t *dio_json_text(const char *text);
/* A PNG file as a data URL. */
json_t *dio_json_png(const dio_buffer *file);
/* Pixels, and a frame with its text, as the data URL of a PNG. */
json_t *dio_json_pixels(const dio_color *pixels, int32_t width, int32_t height);
json_t *dio_json_frame(const dio_frame *frame);

#endif
