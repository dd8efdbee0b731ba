#include "tui/viewer/search.h"

#include "replay/script/path.h"

#include <diorama/app.h>

#include <string.h>

void dio_search_add_value(dio_buffer *text, dio_app *app, const char *path)
{
    dio_path_target target;
    const dio_path_result result = dio_path_lookup(app, path, &target);
    if (result == DIO_PATH_FOUND)
        dio_scalar_format(text, &target.scalar);
    else
        dio_buffer_add_text(text, result == DIO_PATH_WHOLE ? "present" : "absent");
}

void dio_search_look(dio_search *search, dio_app *app, const char *path)
{
    dio_buffer value = {0};
    dio_search_add_value(&value, app, path);
    if (search->begun && strcmp(dio_buffer_text(&value), dio_buffer_text(&search->value)) != 0) {
        search->found = true;
        search->frame = dio_app_frame_number(app) - 1;
    }
    search->begun = true;
    dio_buffer_free(&search->value);
    search->value = value;
}

void dio_search_end(dio_search *search)
{
    dio_buffer_free(&search->value);
    *search = (dio_search){0};
}
