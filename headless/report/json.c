#include "headless/report/json.h"

#include "replay/export/png.h"
#include "replay/text/base64.h"

#include <string.h>

static json_t *take_string(dio_buffer *text)
{
    json_t *string = json_stringn(dio_buffer_text(text), text->length);
    dio_buffer_free(text);
    return string;
}

json_t *dio_json_bytes(const char *bytes, size_t length)
{
    dio_buffer text = {0};
    dio_buffer_add_visible_lines(&text, bytes, length);
    return take_string(&text);
}

json_t *dio_json_text(const char *text)
{
    return dio_json_bytes(text, strlen(text));
}

json_t *dio_json_png(const dio_buffer *file)
{
    dio_buffer url = {0};
    dio_buffer_add_text(&url, "data:image/png;base64,");
    dio_buffer_add_base64(&url, file->bytes, file->length);
    return take_string(&url);
}

json_t *dio_json_pixels(const dio_color *pixels, int32_t width, int32_t height)
{
    dio_buffer file = {0};
    json_t *url = dio_png_encode(&file, pixels, width, height) ? dio_json_png(&file) : NULL;
    dio_buffer_free(&file);
    return url;
}

json_t *dio_json_frame(const dio_frame *frame)
{
    dio_raster raster = {0};
    dio_raster_draw_frame(&raster, frame);
    json_t *url = dio_json_pixels(raster.pixels, raster.width, raster.height);
    dio_raster_free(&raster);
    return url;
}
