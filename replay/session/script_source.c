#include "replay/session/script_source.h"

#include "replay/script/interpreter.h"

static bool advance(void *self, dio_app *app, dio_feed *feed)
{
    return dio_interpreter_advance(self, app, feed) == DIO_SCRIPT_NEEDS_FRAME;
}

static void on_report(void *self, const dio_report *report)
{
    dio_interpreter_add_report(self, report);
}

static void after_frame(void *self, dio_app *app)
{
    dio_interpreter_observe(self, app);
}

static void finish(void *self, dio_app *app)
{
    dio_interpreter_finish(self, app);
}

static int64_t line(const void *self)
{
    return dio_interpreter_line(self);
}

static void free_interpreter(void *self)
{
    dio_interpreter_free(self);
}

static void on_message(void *logger, const dio_failure *failure, const char *text)
{
    if (failure)
        dio_logger_fail(logger, failure, text);
    else
        dio_logger_print(logger, text);
}

dio_source dio_script_source(const dio_script *script, dio_logger *logger)
{
    const dio_session_config *config = logger->config;
    const dio_interpreter_desc desc = {.script = script,
                                       .snapshots = {.update = config->update_snapshots,
                                                     .scalar_only = config->game.scalar_only,
                                                     .program = config->game.program},
                                       .on_message = on_message,
                                       .user = logger};
    return (dio_source){.self = dio_interpreter_new(&desc),
                        .advance = advance,
                        .on_report = on_report,
                        .after_frame = after_frame,
                        .finish = finish,
                        .line = line,
                        .free = free_interpreter};
}
