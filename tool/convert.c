/* `diorama convert IN OUT`: saves exactly what the loaders read. */
#include "replay/export/png.h"
#include "replay/export/wav.h"
#include "tool/command.h"
#include "tool/map_picture.h"

#include <diorama/frontend.h>

#include <stdlib.h>

/* A tile set or a template is among them, so that it is refused for what it is. */
static bool is_for_tiled(const char *name)
{
    static const char *const endings[] = {".tmx", ".tmj", ".json", ".xml",
                                          ".tsx", ".tsj", ".tx",   ".tj"};
    for (size_t i = 0; i < sizeof endings / sizeof endings[0]; i++)
        if (dio_command_ends_in(name, endings[i]))
            return true;
    return false;
}

static int save_png(const char *to, const dio_color *pixels, int32_t width, int32_t height)
{
    dio_problem problem;
    if (!dio_png_save(to, pixels, width, height, &problem))
        return dio_command_refuse("%s", problem.text);
    return DIO_EXIT_SUCCESS;
}

static int convert_map(dio_app *app, const char *from, const char *to)
{
    dio_map_picture picture;
    if (dio_map_picture_draw(app, from, &picture) != DIO_OK)
        return dio_command_refuse("%s", dio_app_error(app));
    const int status = save_png(to, picture.pixels, picture.width, picture.height);
    free(picture.pixels);
    return status;
}

static int convert_image(dio_app *app, const char *from, const char *to)
{
    if (dio_graphics_initialize(app) != DIO_OK || dio_texture_initialize(app) != DIO_OK)
        return dio_command_refuse("%s", dio_app_error(app));
    if (is_for_tiled(from))
        return convert_map(app, from, to);
    dio_texture texture = {0};
    if (dio_texture_load(app, from, &texture) != DIO_OK)
        return dio_command_refuse("%s", dio_app_error(app));
    const dio_vec2 size = dio_texture_size(app, texture);
    return save_png(to, dio_texture_pixels(app, texture), (int32_t)size.x, (int32_t)size.y);
}

static int convert_sound(dio_app *app, const char *from, const char *to)
{
    dio_sound sound = {0};
    if (dio_sound_initialize(app) != DIO_OK || dio_sound_load(app, from, &sound) != DIO_OK)
        return dio_command_refuse("%s", dio_app_error(app));
    size_t count = 0;
    const dio_sample *samples = dio_mixer_samples(app, sound, &count);
    if (!samples)
        return dio_command_refuse("%s", dio_app_error(app));
    dio_problem problem;
    if (!dio_wav_save(to, samples, count, &problem))
        return dio_command_refuse("%s", problem.text);
    return DIO_EXIT_SUCCESS;
}

/* Errors are printed once, by whoever meets them. */
static void print_warning(void *user, dio_log_level level, const char *message)
{
    (void)user;
    if (level == DIO_LOG_WARNING)
        dio_command_refuse("warning: %s", message);
}

static int convert(const char *from, const char *to)
{
    const bool image = dio_command_ends_in(to, ".png");
    if (!image && !dio_command_ends_in(to, ".wav"))
        return dio_command_refuse("%s: the output's name must end in .png or .wav", to);
    if (!from[0])
        return dio_command_refuse("convert: the input's name is empty");
    dio_app *app = dio_app_new(&(dio_app_desc){.log = print_warning, .manual_managers = true});
    if (!app)
        return dio_command_refuse("out of memory");
    dio_command_catch_signals();
    const int status = image ? convert_image(app, from, to) : convert_sound(app, from, to);
    dio_app_free(app);
    return status;
}

int dio_command_convert(int argc, char **argv)
{
    const char *names[2];
    if (!dio_command_take_two(argc, argv, "two files: diorama convert IN OUT", names))
        return DIO_EXIT_USAGE;
    return convert(names[0], names[1]);
}
