/* dio_headless_main(): from a command line to one run, a suite of them, or exploring. */
#include <diorama/main.h>

#include "headless/explore/explore.h"
#include "headless/main.h"
#include "headless/suite.h"

dio_exit dio_headless_run(const dio_options *options)
{
    const char *script = options->script_count > 0 ? options->scripts[0] : NULL;
    if (!options->explore && !options->several)
        return dio_failure_status(dio_script_run(options, script, NULL).failure.kind);
    const dio_exit status = options->explore ? dio_explore(options) : dio_suite_run(options);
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
