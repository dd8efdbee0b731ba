/* Options that make no sense together, and files that would overwrite one another. */
#include "replay/options/options.h"

#include "replay/support/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SCRIPT, CHECK, FIRST_WRITTEN, FILES = 10 };

typedef struct file {
    const char *option, *path;
    const char *ending; /* that its kind of file has */
} file;

static void list_files(const char *script, const dio_file_names *names, file files[FILES])
{
    const file list[FILES] = {
        {"--script", script, ".play"},
        {"--check", names->check, ".trace"},
        {"--record", names->record, ".play"},
        {"--trace", names->trace, ".trace"},
        {"--png", names->png, ".png"},
        {"--wav", names->wav, ".wav"},
        {"--cast", names->cast, ".cast"},
        {"--log", names->log, ".log"},
        {"--screenshot", names->screenshot, ".png"},
        {"--gif", names->gif, ".gif"},
    };
    memcpy(files, list, sizeof list);
}

static bool is_standard(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* Any number of things can go to a device, such as /dev/null. */
static bool is_same_file(const char *one, const char *other, bool reads)
{
    struct stat first;
    struct stat second;
    if ((reads && is_standard(one) ? fstat(STDIN_FILENO, &first) : stat(one, &first)) != 0 ||
        stat(other, &second) != 0)
        return strcmp(one, other) == 0;
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* What a file of that name is, unless the name has the given ending or none that is known. */
static const char *other_kind(const char *path, const char *own_ending)
{
    static const char *const kinds[][2] = {
        {".play", "a script"},     {".trace", "a trace"},   {".snap", "a snapshot"},
        {".cast", "a cast"},       {".c", "source code"},   {".h", "source code"},
        {".png", "an image"},      {".jpg", "an image"},    {".jpeg", "an image"},
        {".bmp", "an image"},      {".wav", "a sound"},     {".mp3", "a sound"},
        {".trace.gz", "a trace"},  {".cpp", "source code"}, {".cc", "source code"},
        {".hpp", "source code"},   {".tmx", "a map"},       {".tmj", "a map"},
        {".tsx", "a tile set"},    {".tsj", "a tile set"},  {".aseprite", "a sprite"},
        {".ase", "a sprite"},      {".gif", "an image"},    {".html", "a web page"},
        {".ogg", "a sound"},       {".opus", "a sound"},    {".flac", "a sound"},
        {".save", "a saved game"},
    };
    for (size_t index = 0; path && index < sizeof kinds / sizeof *kinds; index++)
        if (dio_name_has_ending(path, kinds[index][0]))
            return strncmp(kinds[index][0], own_ending, strlen(own_ending)) ? kinds[index][1]
                                                                            : NULL;
    return NULL;
}

/* One forgotten argument, as in "--trace *.play", would otherwise destroy somebody's work. */
static bool check_kind(const file *written, dio_problem *problem)
{
    struct stat old;
    if (!written->path || is_standard(written->path))
        return true;
    if (stat(written->path, &old) != 0 || !S_ISREG(old.st_mode) || old.st_size == 0) {
        const char *seeming = other_kind(written->path, written->ending);
        if (seeming)
            fprintf(stderr, "warning: %s writes a %s file, though its name is that of %s\n",
                    written->option, written->ending, seeming);
        return true;
    }
    /* Through a symbolic link, it is the target that would be replaced. */
    char *target = realpath(written->path, NULL);
    const char *kind = other_kind(written->path, written->ending);
    kind = kind ? kind : other_kind(target, written->ending);
    free(target);
    return !kind || dio_problem_set(problem,
                                    "%s would overwrite %s, which is %s; give it a name that ends "
                                    "in %s, or remove that file",
                                    written->option, written->path, kind, written->ending);
}

bool dio_options_check_files(const char *script, const dio_file_names *names, dio_problem *problem)
{
    file files[FILES];
    list_files(script, names, files);
    for (size_t later = CHECK; later < FILES; later++) {
        for (size_t earlier = 0; files[later].path && earlier < later; earlier++) {
            const file *one = &files[earlier];
            const file *other = &files[later];
            const bool crosses = earlier < FIRST_WRITTEN && later >= FIRST_WRITTEN;
            if (!one->path || (crosses && is_standard(one->path) && is_standard(other->path)) ||
                !is_same_file(one->path, other->path, crosses))
                continue;
            if (crosses)
                return dio_problem_set(problem, "%s would overwrite %s, which %s reads",
                                       other->option, other->path, one->option);
            return dio_problem_set(problem, "%s and %s cannot both use %s", one->option,
                                   other->option, other->path);
        }
        if (later >= FIRST_WRITTEN && !check_kind(&files[later], problem))
            return false;
    }
    return true;
}

static bool check_exploring(const dio_options *options, const file files[FILES],
                            dio_problem *problem)
{
    const char *searching = options->solve ? "--solve" : options->explore ? "--explore" : NULL;
    const char *for_guided = options->time_limit ? "--time-limit" : NULL;
    for_guided = options->memory ? "--memory" : for_guided;
    for_guided = options->actions ? "--actions" : for_guided;
    for_guided = options->guide_by ? "--guide-by" : for_guided;
    if (!searching && ((options->jobs > 0 && !options->several) || options->shard_count > 1))
        return dio_problem_set(problem, "%s needs --explore or --solve",
                               options->jobs > 0 ? "--jobs" : "--shard");
    if (!searching && options->guided)
        return dio_problem_set(problem, "--guided needs --explore RUNS");
    if (for_guided && !options->solve && !options->guided)
        return dio_problem_set(problem, "%s needs --solve, or --explore with --guided", for_guided);
    if (!searching)
        return true;
    const char *conflict = NULL;
    for (size_t index = CHECK; index < FILES; index++)
        conflict = files[index].path && files[index].path != options->files.record
                       ? files[index].option
                       : conflict;
    conflict = options->several ? "several scripts or --format tap" : conflict;
    conflict = options->verify ? "--verify" : conflict;
    conflict = options->show ? "--show" : conflict;
    conflict = options->solve && options->explore ? "--explore" : conflict;
    return !conflict || dio_problem_set(problem, "%s cannot be used with %s", searching, conflict);
}

static bool check_destinations(const dio_options *options, const file files[FILES],
                               dio_problem *problem)
{
    for (size_t index = CHECK; index < FILES; index++) {
        const file *one = &files[index];
        if (one->path && (options->script_count > 1 || options->suite) && !strstr(one->path, "%s"))
            return dio_problem_set(problem,
                                   "with several scripts, the name after %s needs a %%s, which "
                                   "stands for each script's path without .play",
                                   one->option);
        if (index >= FIRST_WRITTEN && is_standard(one->path) &&
            (!options->headless || options->tap || options->junit))
            return dio_problem_set(problem, "%s cannot write to standard output %s", one->option,
                                   options->tap     ? "with --format tap"
                                   : options->junit ? "with --format junit"
                                                    : "without --headless");
    }
    return true;
}

static bool check_report(const dio_options *options, const file files[FILES], dio_problem *problem)
{
    const char *report = options->report;
    if (!report)
        return !options->against || dio_problem_set(problem, "--against needs --report");
    if (is_standard(report))
        return dio_problem_set(problem,
                               "--report needs a file, as the results go to standard output");
    for (size_t index = 0; index < FILES + options->script_count; index++) {
        const file other =
            index < FILES ? files[index] : (file){"--script", options->scripts[index - FILES], ""};
        if (other.path && is_same_file(other.path, report, index >= FILES))
            return dio_problem_set(problem, "%s and --report cannot both use %s", other.option,
                                   report);
    }
    return check_kind(&(file){"--report", report, ".html"}, problem);
}

static bool check_undrawn(const dio_options *options, dio_problem *problem)
{
    const dio_file_names *files = &options->files;
    const struct {
        const char *option;
        bool given;
    } drawn[] = {
        {"--trace", files->trace},
        {"--png", files->png},
        {"--screenshot", files->screenshot},
        {"--gif", files->gif},
        {"--cast", files->cast},
        {"--show", options->show},
        {"--verify", options->verify},
        {"--report", options->report},
    };
    for (size_t index = 0; options->no_draw && index < sizeof drawn / sizeof *drawn; index++)
        if (drawn[index].given)
            return dio_problem_set(problem, "%s needs a picture; leave out --no-draw",
                                   drawn[index].option);
    return true;
}

bool dio_options_check(const dio_options *options, dio_problem *problem)
{
    const char *script = options->script_count > 0 ? options->scripts[0] : NULL;
    file files[FILES];
    list_files(script, &options->files, files);
    if (!check_exploring(options, files, problem) || !check_destinations(options, files, problem) ||
        !check_report(options, files, problem) || !check_undrawn(options, problem))
        return false;
    if (options->headless && (options->view || options->watch))
        return dio_problem_set(problem, "%s needs a terminal, and at most one script",
                               options->view ? "--view" : "--watch");
    if (options->headless && options->pause_at >= 0)
        return dio_problem_set(problem,
                               "--pause-at needs a terminal; --frames stops a headless run");
    const bool searches = options->explore || options->solve;
    if (options->legacy_keyboard && options->script_count == 0 && !options->suite && !searches)
        return dio_problem_set(problem, "--keyboard legacy needs --script or --explore");
    const bool has_end = options->script_count > 0 || options->frames > 0 || options->files.check ||
                         options->suite || searches || options->show || options->files.png ||
                         options->files.screenshot;
    if (options->headless && !has_end)
        return dio_problem_set(problem, "a headless run needs --script FILE or --frames N");
    /* A headless run does this for each script, once it has replaced "%s". */
    return (options->headless && !searches) ||
           dio_options_check_files(script, &options->files, problem);
}

bool dio_options_live(const dio_options *options)
{
    return !options->headless && options->script_count == 0 && !options->files.check;
}

void dio_options_warn(const dio_options *options)
{
    if (options->storage && !dio_options_live(options))
        fprintf(stderr, "%s: warning: --storage is for live play; a replay carries its own\n",
                options->program);
    if (options->from && options->headless && !options->files.cast && !options->files.wav &&
        !options->files.gif)
        fprintf(stderr,
                "%s: warning: headless, --from does nothing without --gif, --cast or --wav\n",
                options->program);
    if ((options->state_only || options->ignored_count > 0) && !options->files.check &&
        !options->verify && !options->suite)
        fprintf(stderr, "%s: warning: %s does nothing without --check or --verify\n",
                options->program, options->state_only ? "--state-only" : "--ignore");
    if (options->objects_from >= 0 && !options->files.trace && !options->files.check &&
        !options->verify)
        fprintf(stderr, "%s: warning: --trace-objects does nothing without --trace\n",
                options->program);
}
