/* dio_headless_main(): from a command line to one run, a suite of them, or exploring. */
#include <diorama/main.h>

#include "headless/explore/explore.h"
#include "headless/main.h"
#include "headless/suite.h"
#include "headless/supervisor.h"
#include "headless/test.h"
#include "headless/verify.h"

static dio_exit run_alone(const dio_options *options)
{
    dio_test test = dio_test_make(options, options->script_count > 0 ? options->scripts[0] : NULL);
    const bool is_test = test.script || test.files.check || options->verify;
    dio_progress *progress = is_test ? dio_supervisor_start(options->program) : NULL;
    const dio_outcome outcome = dio_test_run(&test, progress);
    dio_supervisor_finish(progress);
    dio_test_free(&test);
    return dio_failure_status(outcome.failure.kind);
}

dio_exit dio_headless_run(const dio_options *options)
{
    dio_verify_serve(options);
    const bool searches = options->explore || options->solve;
    if (!searches && !options->several)
        return run_alone(options);
    const dio_exit status = searches ? dio_explore(options) : dio_suite_run(options);
    return dio_options_flush(options) ? status : DIO_EXIT_USAGE;
}

int dio_headless_main(const dio_app_desc *game, int argc, char **argv)
{
    dio_options options;
    dio_exit status = DIO_EXIT_SUCCESS;
    if (dio_options_parse(&options, game, false, argc, argv, &status)) {
        status = dio_headless_run(&options);
        dio_options_free(&options);
    }
    return (int)status;
}
