#include "tests/import/stage.h"

#include "replay/export/png.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void stage_start(stage *self, int32_t width, int32_t height)
{
    *self = (stage){0};
    self->app = canvas_start_with(
        &self->f,
        (dio_app_desc){.width = width, .height = height, .text_columns = 1, .frame_rate = 10});
    self->scene = dio_scene_new(self->app, &(dio_scene_desc){0});
    REQUIRE(dio_scene_push(self->app, self->scene) == DIO_OK);
}

const char *stage_picture(stage *self)
{
    fixture_step(&self->f, 1);
    const dio_frame *frame = dio_app_frame(self->app);
    return canvas_letters(frame->pixels, frame->width, frame->height);
}

dio_color stage_pixel(stage *self, int32_t x, int32_t y)
{
    const dio_frame *frame = dio_app_frame(self->app);
    return frame->pixels[y * frame->width + x];
}

void stage_image(const char *name, const char *rows)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    const dio_texture texture = canvas_texture(app, rows);
    const dio_vec2 size = dio_texture_size(app, texture);
    dio_problem problem;
    CHECK(dio_png_save(name, dio_texture_pixels(app, texture), size.x, size.y, &problem));
    FIXTURE_END(&f);
}

void stage_write(const char *name, const char *format, ...)
{
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    REQUIRE((size_t)length < sizeof text);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    fixture_write(name, text, length);
}

void stage_dots(void)
{
    stage_image("dots.png", "RG|B#");
    stage_write("dots.tsx", "<tileset name='dots' tilewidth='1' tileheight='1'>\n"
                            "<image source='dots.png'/></tileset>");
}

const dio_tiled_map *stage_load(stage *self, const char *text, dio_tiled_desc desc)
{
    const dio_tiled_map *map = NULL;
    desc.file = desc.file ? desc.file : "map";
    stage_write(desc.file, "%s", text);
    CHECK_THAT(dio_tiled_load(self->scene, &desc, &map) == DIO_OK, "%s", dio_app_error(self->app));
    REQUIRE(map);
    return map;
}

const char *stage_map_picture(int32_t width, int32_t height, const char *text)
{
    stage s;
    stage_start(&s, width, height);
    stage_load(&s, text, (dio_tiled_desc){0});
    const char *picture = stage_picture(&s);
    FIXTURE_END(&s.f);
    return picture;
}
