/* Options that make no sense together, and files that would overwrite one another. */
#include "headless/options.h"

#include <string.h>
#include <sys/stat.h>

enum { SCRIPT, CHECK, FIRST_WRITTEN, FILES = 8 };

typedef struct file {
    const char *option, *path;
} file;

static void list_files(const dio_options *options, file files[FILES])
{
    const file list[FILES] = {
        {"--script", options->script_count > 0 ? options->scripts[0] : NULL},
        {"--check", options->check},
        {"--record", options->record},
        {"--trace", options->trace},
        {"--png", options->png},
        {"--wav", options->wav},
        {"--cast", options->cast},
        {"--log", options->log},
    };
    memcpy(files, list, sizeof list);
}

static bool is_standard(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* Any number of things can go to a device, such as /dev/null. */
static bool is_same_file(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    if (stat(one, &first) != 0 || stat(other, &second) != 0)
        return strcmp(one, other) == 0;
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool dio_options_check_files(const dio_options *options, dio_problem *problem)
{
    file files[FILES];
    list_files(options, files);
    for (size_t later = CHECK; later < FILES; later++) {
        for (size_t earlier = 0; files[later].path && earlier < later; earlier++) {
            const file *one = &files[earlier];
            const file *other = &files[later];
            const bool crosses = earlier < FIRST_WRITTEN && later >= FIRST_WRITTEN;
            if (!one->path || (crosses && is_standard(one->path)) ||
                !is_same_file(one->path, other->path))
                continue;
            if (crosses)
                return dio_problem_set(problem, "%s would overwrite %s, which %s reads",
                                       other->option, other->path, one->option);
            return dio_problem_set(problem, "%s and %s cannot both use %s", one->option,
                                   other->option, other->path);
        }
    }
    return true;
}

static bool check_exploring(const dio_options *options, const file files[FILES],
                            dio_problem *problem)
{
    if (!options->explore && (options->jobs > 0 || options->shard_count > 1))
        return dio_problem_set(problem, "%s needs --explore",
                               options->jobs > 0 ? "--jobs" : "--shard");
    if (!options->explore)
        return true;
    const char *rival = NULL;
    for (size_t index = CHECK; index < FILES; index++)
        rival =
            files[index].path && files[index].path != options->record ? files[index].option : rival;
    rival = options->several ? "several scripts or --format tap" : rival;
    rival = options->verify ? "--verify" : rival;
    rival = options->show ? "--show" : rival;
    return !rival || dio_problem_set(problem, "--explore cannot be used with %s", rival);
}

static bool check_destinations(const dio_options *options, const file files[FILES],
                               dio_problem *problem)
{
    for (size_t index = CHECK; index < FILES; index++) {
        const file *one = &files[index];
        if (one->path && options->script_count > 1 && !strstr(one->path, "%s"))
            return dio_problem_set(problem,
                                   "with several scripts, the name after %s needs a %%s, which "
                                   "stands for each script's path without .play",
                                   one->option);
        if (index >= FIRST_WRITTEN && is_standard(one->path) &&
            (!options->headless || options->tap))
            return dio_problem_set(problem, "%s cannot write to standard output %s", one->option,
                                   options->tap ? "with --format tap" : "without --headless");
    }
    return true;
}

bool dio_options_check(const dio_options *options, dio_problem *problem)
{
    file files[FILES];
    list_files(options, files);
    if (!check_exploring(options, files, problem) || !check_destinations(options, files, problem))
        return false;
    if (options->headless && options->pause_at >= 0)
        return dio_problem_set(problem,
                               "--pause-at needs a terminal; --frames stops a headless run");
    if (options->legacy_keyboard && options->script_count == 0 && !options->explore)
        return dio_problem_set(problem, "--keyboard legacy needs --script or --explore");
    const bool has_end = options->script_count > 0 || options->frames > 0 || options->check ||
                         options->explore || options->show || options->png;
    if (options->headless && !has_end)
        return dio_problem_set(problem, "a headless run needs --script FILE or --frames N");
    /* A headless run does this for each script, once it has replaced "%s". */
    return (options->headless && !options->explore) || dio_options_check_files(options, problem);
}
