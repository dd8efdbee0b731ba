#include "replay/session/media.h"

#include "replay/export/png.h"
#include "replay/support/display.h"
#include "replay/support/probe.h"

bool dio_media_open(dio_media *media, dio_logger *logger)
{
    const dio_file_names *files = &logger->config->files;
    const char *paths[DIO_MEDIA] = {files->png, files->screenshot, files->gif, files->wav,
                                    files->cast};
    *media = (dio_media){.logger = logger};
    for (size_t index = 0; index < DIO_MEDIA; index++) {
        dio_problem problem;
        if (paths[index] && !(media->outputs[index] = dio_output_open(paths[index], &problem)))
            return dio_logger_refuse(logger, &problem);
    }
    return true;
}

/* An exact grid needs all its cells. The frame may be NULL. */
static dio_cells_desc describe_cells(const dio_session_config *config, const dio_frame *frame,
                                     dio_depth otherwise)
{
    const dio_picture_options *options = &config->picture;
    const bool exact = frame && frame->grid != DIO_GRID_SCALED;
    return (dio_cells_desc){.width = options->width ? options->width
                                     : exact        ? frame->text_columns
                                                    : 80,
                            .height = options->height ? options->height
                                      : exact         ? frame->text_rows
                                                      : 24,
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
    const dio_cells_desc desc =
        describe_cells(media->logger->config, dio_app_frame(app), DIO_DEPTH_TRUE);
    dio_output *cast = media->outputs[DIO_MEDIUM_CAST];
    if (media->outputs[DIO_MEDIUM_WAV])
        dio_wav_begin(&media->wav, media->outputs[DIO_MEDIUM_WAV]);
    if (media->outputs[DIO_MEDIUM_GIF])
        media->gif =
            dio_gif_begin(media->outputs[DIO_MEDIUM_GIF], dio_app_describe(app)->frame_rate);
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
    if (which == DIO_MEDIUM_GIF) {
        if (!dio_gif_end(media->gif, media->gif_frames))
            keep = refuse(media, "--gif", "out of memory");
        media->gif = NULL;
    }
    if (!keep)
        dio_output_abandon(output);
    else if (output && !dio_output_close(output, &problem))
        dio_logger_refuse(media->logger, &problem);
}

static bool draw_raster(dio_media *media, const char *option, const dio_frame *frame)
{
    const dio_session_config *config = media->logger->config;
    if (!frame)
        return refuse(media, option, "the game has no graphics manager");
    if (!config->picture.has_glyphs) {
        dio_raster_draw_frame(&media->raster, frame);
        return true;
    }
    const dio_cells_desc desc = describe_cells(config, frame, DIO_DEPTH_TRUE);
    dio_cells *cells = dio_cells_new(&desc);
    const bool drawn = cells && dio_cells_draw(cells, frame) == DIO_OK;
    if (drawn)
        dio_raster_draw_cells(&media->raster, cells, desc.width, desc.height);
    dio_cells_free(cells);
    return drawn || refuse(media, option, "out of memory");
}

static void add_to_gif(dio_media *media, const dio_frame *frame)
{
    if (draw_raster(media, "--gif", frame))
        dio_gif_add(media->gif, media->gif_frames - 1, &media->raster);
    else
        close_medium(media, DIO_MEDIUM_GIF, false);
}

void dio_media_step(dio_media *media, dio_app *app)
{
    if (media->gif && dio_gif_wants(media->gif, media->gif_frames++))
        add_to_gif(media, dio_app_frame(app));
    if (media->outputs[DIO_MEDIUM_WAV])
        dio_wav_write_frame(&media->wav, app);
    const dio_cells_desc desc =
        describe_cells(media->logger->config, dio_app_frame(app), DIO_DEPTH_TRUE);
    if (media->outputs[DIO_MEDIUM_CAST] &&
        !dio_cast_write_frame(&media->cast, &desc, dio_app_frame(app)))
        refuse(media, "--cast", "out of memory");
    for (dio_medium which = DIO_MEDIUM_GIF; which <= DIO_MEDIUM_CAST; which++)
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

static bool write_screenshot(dio_media *media, const dio_frame *frame)
{
    const dio_raster *raster = &media->raster;
    return draw_raster(media, "--screenshot", frame) &&
           (dio_png_write(media->outputs[DIO_MEDIUM_SCREENSHOT], raster->pixels, raster->width,
                          raster->height) ||
            refuse(media, "--screenshot", "out of memory"));
}

static void show(dio_media *media, const dio_frame *frame)
{
    dio_cells_desc desc = describe_cells(media->logger->config, frame, dio_stdout_depth());
    desc.ascii_only = dio_stdout_is_ascii_only();
    dio_probe_stdout(&desc, media->logger->config->picture.has_depth);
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
    close_medium(media, DIO_MEDIUM_SCREENSHOT,
                 app && media->outputs[DIO_MEDIUM_SCREENSHOT] &&
                     write_screenshot(media, dio_app_frame(app)));
    /* A GIF always ends on the last frame, which is where a failure is. */
    if (app && media->gif && media->gif_frames > 0)
        add_to_gif(media, dio_app_frame(app));
    close_medium(media, DIO_MEDIUM_GIF, app && media->gif_frames > 0);
    dio_raster_free(&media->raster);
    close_medium(media, DIO_MEDIUM_WAV, app != NULL);
    close_medium(media, DIO_MEDIUM_CAST, app != NULL);
    if (app && media->logger->config->show)
        show(media, dio_app_frame(app));
}
