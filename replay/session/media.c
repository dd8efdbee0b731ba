#include "replay/session/media.h"

#include "replay/export/png.h"
#include "replay/support/display.h"

bool dio_media_open(dio_media *media, dio_logger *logger)
{
    const dio_file_names *files = &logger->config->files;
    const char *paths[DIO_MEDIA] = {files->png, files->wav, files->cast};
    *media = (dio_media){.logger = logger};
    for (size_t index = 0; index < DIO_MEDIA; index++) {
        dio_problem problem;
        if (paths[index] && !(media->outputs[index] = dio_output_open(paths[index], &problem)))
            return dio_logger_refuse(logger, &problem);
    }
    return true;
}

static dio_cells_desc describe_cells(const dio_session_config *config, dio_depth otherwise)
{
    const dio_picture_options *options = &config->picture;
    return (dio_cells_desc){.width = options->width ? options->width : 80,
                            .height = options->height ? options->height : 24,
                            .glyphs = options->glyphs,
                            .depth = options->has_depth ? options->depth : otherwise,
                            .scalar_only = config->game.scalar_only};
}

static bool refuse(dio_media *media, const char *option, const char *reason)
{
    dio_problem problem;
    dio_problem_set(&problem, "%s: %s", option, reason);
    return dio_logger_refuse(media->logger, &problem);
}

bool dio_media_begin(dio_media *media, const dio_app *app)
{
    const dio_cells_desc desc = describe_cells(media->logger->config, DIO_DEPTH_TRUE);
    dio_output *cast = media->outputs[DIO_MEDIUM_CAST];
    if (media->outputs[DIO_MEDIUM_WAV])
        dio_wav_begin(&media->wav, media->outputs[DIO_MEDIUM_WAV]);
    return !cast || dio_cast_begin(&media->cast, cast, &desc, dio_app_describe(app)) ||
           refuse(media, "--cast", "out of memory");
}

static void close_medium(dio_media *media, dio_medium which, bool keep)
{
    dio_problem problem;
    dio_output *output = media->outputs[which];
    media->outputs[which] = NULL;
    if (output && which == DIO_MEDIUM_WAV && keep)
        dio_wav_end(&media->wav);
    if (which == DIO_MEDIUM_CAST)
        dio_cast_end(&media->cast);
    if (!keep)
        dio_output_abandon(output);
    else if (output && !dio_output_close(output, &problem))
        dio_logger_refuse(media->logger, &problem);
}

void dio_media_step(dio_media *media, dio_app *app)
{
    if (media->outputs[DIO_MEDIUM_WAV])
        dio_wav_write_frame(&media->wav, app);
    if (media->outputs[DIO_MEDIUM_CAST] && !dio_cast_write_frame(&media->cast, dio_app_frame(app)))
        refuse(media, "--cast", "out of memory");
    for (dio_medium which = DIO_MEDIUM_WAV; which <= DIO_MEDIUM_CAST; which++)
        if (media->outputs[which] && dio_output_failed(media->outputs[which]))
            close_medium(media, which, true);
}

static bool write_png(dio_media *media, const dio_frame *frame)
{
    if (!frame)
        return refuse(media, "--png", "the game has no graphics manager");
    return dio_png_write(media->outputs[DIO_MEDIUM_PNG], frame->pixels, frame->width,
                         frame->height) ||
           refuse(media, "--png", "out of memory");
}

static void show(dio_media *media, const dio_frame *frame)
{
    dio_cells_desc desc = describe_cells(media->logger->config, dio_stdout_depth());
    desc.ascii_only = dio_stdout_is_ascii_only();
    dio_cells *cells = dio_cells_new(&desc);
    dio_problem problem;
    size_t size = 0;
    const char *text = cells && dio_cells_draw(cells, frame) == DIO_OK
                           ? dio_cells_print(cells, NULL, &size)
                           : NULL;
    if (!text)
        refuse(media, "--show", "out of memory");
    else if (!dio_output_save("-", text, size, &problem))
        dio_logger_refuse(media->logger, &problem);
    dio_cells_free(cells);
}

void dio_media_close(dio_media *media, const dio_app *app)
{
    const bool has_png =
        app && media->outputs[DIO_MEDIUM_PNG] && write_png(media, dio_app_frame(app));
    close_medium(media, DIO_MEDIUM_PNG, has_png);
    close_medium(media, DIO_MEDIUM_WAV, app != NULL);
    close_medium(media, DIO_MEDIUM_CAST, app != NULL);
    if (app && media->logger->config->show)
        show(media, dio_app_frame(app));
}
