#include "headless/run/exports.h"

#include "headless/display.h"
#include "headless/export/png.h"

bool dio_exports_open(dio_exports *exports, dio_journal *journal)
{
    const dio_options *options = journal->options;
    const char *paths[DIO_EXPORTS] = {options->png, options->wav, options->cast};
    *exports = (dio_exports){.journal = journal};
    for (size_t index = 0; index < DIO_EXPORTS; index++) {
        dio_problem problem;
        if (paths[index] && !(exports->outputs[index] = dio_output_open(paths[index], &problem)))
            return dio_journal_refuse(journal, &problem);
    }
    return true;
}

static dio_cells_desc describe_cells(const dio_options *options, dio_depth otherwise)
{
    return (dio_cells_desc){.width = options->width ? options->width : 80,
                            .height = options->height ? options->height : 24,
                            .glyphs = options->glyphs,
                            .depth = options->has_depth ? options->depth : otherwise,
                            .scalar_only = options->scalar_only};
}

static bool refuse(dio_exports *exports, const char *option, const char *reason)
{
    dio_problem problem;
    dio_problem_set(&problem, "%s: %s", option, reason);
    return dio_journal_refuse(exports->journal, &problem);
}

bool dio_exports_begin(dio_exports *exports, const dio_app *app)
{
    const dio_cells_desc desc = describe_cells(exports->journal->options, DIO_DEPTH_TRUE);
    dio_output *cast = exports->outputs[DIO_EXPORT_CAST];
    if (exports->outputs[DIO_EXPORT_WAV])
        dio_wav_begin(&exports->wav, exports->outputs[DIO_EXPORT_WAV]);
    return !cast || dio_cast_begin(&exports->cast, cast, &desc, dio_app_describe(app)) ||
           refuse(exports, "--cast", "out of memory");
}

static void close_export(dio_exports *exports, dio_export which, bool keep)
{
    dio_problem problem;
    dio_output *output = exports->outputs[which];
    exports->outputs[which] = NULL;
    if (output && which == DIO_EXPORT_WAV && keep)
        dio_wav_end(&exports->wav);
    if (which == DIO_EXPORT_CAST)
        dio_cast_end(&exports->cast);
    if (!keep)
        dio_output_abandon(output);
    else if (output && !dio_output_close(output, &problem))
        dio_journal_refuse(exports->journal, &problem);
}

void dio_exports_step(dio_exports *exports, dio_app *app)
{
    if (exports->outputs[DIO_EXPORT_WAV])
        dio_wav_write_frame(&exports->wav, app);
    if (exports->outputs[DIO_EXPORT_CAST] &&
        !dio_cast_write_frame(&exports->cast, dio_app_frame(app)))
        refuse(exports, "--cast", "out of memory");
    for (dio_export which = DIO_EXPORT_WAV; which <= DIO_EXPORT_CAST; which++)
        if (exports->outputs[which] && dio_output_failed(exports->outputs[which]))
            close_export(exports, which, true);
}

static bool write_png(dio_exports *exports, const dio_frame *frame)
{
    if (!frame)
        return refuse(exports, "--png", "the game has no graphics manager");
    return dio_png_write(exports->outputs[DIO_EXPORT_PNG], frame->pixels, frame->width,
                         frame->height) ||
           refuse(exports, "--png", "out of memory");
}

static void show(dio_exports *exports, const dio_frame *frame)
{
    dio_cells_desc desc = describe_cells(exports->journal->options, dio_stdout_depth());
    desc.ascii_only = dio_stdout_is_ascii_only();
    dio_cells *cells = dio_cells_new(&desc);
    dio_problem problem;
    size_t size = 0;
    const char *text = cells && dio_cells_draw(cells, frame) == DIO_OK
                           ? dio_cells_print(cells, NULL, &size)
                           : NULL;
    if (!text)
        refuse(exports, "--show", "out of memory");
    else if (!dio_output_save("-", text, size, &problem))
        dio_journal_refuse(exports->journal, &problem);
    dio_cells_free(cells);
}

void dio_exports_close(dio_exports *exports, const dio_app *app)
{
    const bool has_png =
        app && exports->outputs[DIO_EXPORT_PNG] && write_png(exports, dio_app_frame(app));
    close_export(exports, DIO_EXPORT_PNG, has_png);
    close_export(exports, DIO_EXPORT_WAV, app != NULL);
    close_export(exports, DIO_EXPORT_CAST, app != NULL);
    if (app && exports->journal->options->show)
        show(exports, dio_app_frame(app));
}
