#include "replay/options/builtins.h"

#include "replay/support/display.h"
#include "replay/text/number.h"

#include <stdio.h>
#include <string.h>

enum { MOST_JOBS = 256, MOST_RUNS = 1000000000, MOST_TIMEOUT = 86400 };

typedef struct argument {
    dio_options *options;
    const char *value;
    void *member; /* of the options, where the entry names one */
} argument;

/* Each returns NULL, or what the value should have been. */

static const char *take_flag(const argument *self)
{
    *(bool *)self->member = true;
    return NULL;
}

static const char *take_file(const argument *self)
{
    *(const char **)self->member = self->value;
    return self->value[0] ? NULL : "a file's name";
}

static const char *take_text(const argument *self)
{
    *(const char **)self->member = self->value;
    return self->value[0] ? NULL : "some text";
}

static const char *take_ignore(const argument *self)
{
    const char **pattern = &self->options->ignored[self->options->ignored_count++];
    return take_text(&(argument){self->options, self->value, pattern});
}

static const char *take_script(const argument *self)
{
    const char **script = &self->options->scripts[self->options->script_count++];
    return take_file(&(argument){self->options, self->value, script});
}

static const char *take_frames(const argument *self)
{
    return dio_parse_integer(self->value, 1, DIO_MOST_FRAMES, self->member)
               ? NULL
               : "a whole number from 1 to 100000000";
}

static const char *take_frame(const argument *self)
{
    return dio_parse_integer(self->value, 0, DIO_MOST_FRAMES, self->member)
               ? NULL
               : "a whole number from 0 to 100000000";
}

static const char *take_runs(const argument *self)
{
    return dio_parse_integer(self->value, 1, MOST_RUNS, self->member)
               ? NULL
               : "a whole number from 1 to 1000000000";
}

static const char *take_jobs(const argument *self)
{
    return dio_parse_integer(self->value, 1, MOST_JOBS, self->member)
               ? NULL
               : "a whole number from 1 to 256";
}

static const char *take_megabytes(const argument *self)
{
    return dio_parse_integer(self->value, 32, 1048576, self->member)
               ? NULL
               : "a number of megabytes from 32 to 1048576";
}

static const char *take_seed(const argument *self)
{
    self->options->has_seed = true;
    return dio_parse_natural(self->value, &self->options->seed)
               ? NULL
               : "a whole number from 0 to 18446744073709551615";
}

static const char *take_seconds(const argument *self)
{
    double seconds = 0;
    if (!dio_parse_real(self->value, &seconds) || seconds < 0.01 || seconds > MOST_TIMEOUT)
        return "seconds from 0.01 to 86400";
    *(int64_t *)self->member = (int64_t)(seconds * 1000);
    return NULL;
}

static bool parse_pair(const char *text, const char *separators, const int64_t most[2],
                       int64_t values[2])
{
    char first[24];
    const size_t length = strcspn(text, separators);
    snprintf(first, sizeof first, "%.*s", (int)length, text);
    return length < sizeof first && text[length] &&
           dio_parse_integer(first, 1, most[0], &values[0]) &&
           dio_parse_integer(text + length + 1, 1, most[1], &values[1]);
}

static const char *take_size(const argument *self)
{
    int64_t size[2];
    if (!parse_pair(self->value, "xX", (const int64_t[]){DIO_CELLS_MAX_WIDTH, DIO_CELLS_MAX_HEIGHT},
                    size))
        return "COLSxROWS, from 1x1 to 2000x1000";
    self->options->picture.width = (int32_t)size[0];
    self->options->picture.height = (int32_t)size[1];
    return NULL;
}

static const char *take_shard(const argument *self)
{
    int64_t shard[2];
    if (!parse_pair(self->value, "/", (const int64_t[]){MOST_RUNS, MOST_RUNS}, shard) ||
        shard[0] > shard[1])
        return "I/N, with I from 1 to N";
    self->options->shard = shard[0];
    self->options->shard_count = shard[1];
    return NULL;
}

static const char *take_glyphs(const argument *self)
{
    self->options->picture.has_glyphs = true;
    return dio_glyphs_parse(self->value, &self->options->picture.glyphs) ? NULL : DIO_GLYPHS_LIST;
}

static const char *take_colors(const argument *self)
{
    self->options->picture.has_depth = true;
    return dio_depth_parse(self->value, &self->options->picture.depth) ? NULL
                                                                       : "true, 256, 16, 8 or none";
}

static const char *take_keyboard(const argument *self)
{
    self->options->has_keyboard = true;
    self->options->legacy_keyboard = strcmp(self->value, "legacy") == 0;
    return self->options->legacy_keyboard || strcmp(self->value, "full") == 0 ? NULL
                                                                              : "full or legacy";
}

static const char *take_format(const argument *self)
{
    self->options->tap = strcmp(self->value, "tap") == 0;
    self->options->junit = strcmp(self->value, "junit") == 0;
    return self->options->tap || self->options->junit || strcmp(self->value, "text") == 0
               ? NULL
               : "text, tap or junit";
}

#define MEMBER(name) offsetof(dio_options, name)

static const struct entry {
    dio_option option;
    const char *(*take)(const argument *self);
    size_t member;
} entries[] = {
    {{NULL, NULL, "Playing"}, NULL, 0},
    {{"glyphs", "MODE", DIO_GLYPHS_LIST}, take_glyphs, 0},
    {{"colors", "DEPTH", "true, 256, 16, 8 or none"}, take_colors, 0},
    {{"size", "COLSxROWS", "the size of the picture in cells (headless: 80x24)"}, take_size, 0},
    {{"mute", NULL, "use no sound device"}, take_flag, MEMBER(mute)},
    {{"seed", "N", "seed the random numbers"}, take_seed, 0},
    {{"storage", "DIR", "keep saved data there"}, take_file, MEMBER(storage)},
    {{NULL, NULL, "Recording and replaying"}, NULL, 0},
    {{"record", "FILE", "write what is played as a script"}, take_file, MEMBER(files.record)},
    {{"script", "FILE", "take input from a script; - is standard input"}, take_script, 0},
    {{"headless", NULL, "use no terminal and no sound device, at full speed"},
     take_flag,
     MEMBER(headless)},
    {{"frames", "N", "stop after N frames"}, take_frames, MEMBER(frames)},
    {{"keyboard", "full|legacy", "simulate a terminal with or without key releases"},
     take_keyboard,
     0},
    {{NULL, NULL, "Finding a fault, and tuning"}, NULL, 0},
    {{"view", NULL, "move through a replay or live play, in both directions"},
     take_flag,
     MEMBER(view)},
    {{"watch", NULL, "when the program or its files change, return to the same frame"},
     take_flag,
     MEMBER(watch)},
    {{"from", "TIME", "run unseen and unheard up to there"}, take_text, MEMBER(from)},
    {{"pause-at", "FRAME", "pause a replay in the terminal there"}, take_frame, MEMBER(pause_at)},
    {{"debug", NULL, "show every message, and warn of assets left loaded"},
     take_flag,
     MEMBER(debug)},
    {{"log", "FILE", "write every message there too"}, take_file, MEMBER(files.log)},
    {{NULL, NULL, "Testing"}, NULL, 0},
    {{"trace", "FILE", "write a trace; - is standard output"}, take_file, MEMBER(files.trace)},
    {{"check", "FILE", "compare the run with a trace; alone, replay that"},
     take_file,
     MEMBER(files.check)},
    {{"state-only", NULL, "leave pictures and sounds out of that comparison"},
     take_flag,
     MEMBER(state_only)},
    {{"ignore", "PATTERN", "leave matching paths out; * is a wildcard"}, take_ignore, 0},
    {{"trace-objects", "FRAME", "from there on, list every object of a swarm too"},
     take_frame,
     MEMBER(objects_from)},
    {{"no-draw", NULL, "draw nothing, which is faster"}, take_flag, MEMBER(no_draw)},
    {{"update", NULL, "write the snapshots that are missing or differ"}, take_flag, MEMBER(update)},
    {{"verify", NULL, "run again, and report what is not deterministic"},
     take_flag,
     MEMBER(verify)},
    {{"timeout", "SECONDS", "a frame that takes longer has hung (exploring: 5)"},
     take_seconds,
     MEMBER(timeout)},
    {{NULL, NULL, "Running many tests"}, NULL, 0},
    {{"suite", "DIR", "run each script there, against the trace beside it"},
     take_file,
     MEMBER(suite)},
    {{"jobs", "N", "make N runs at once (one for each core)"}, take_jobs, MEMBER(jobs)},
    {{"format", "text|tap|junit", "how to list the results of scripts"}, take_format, 0},
    {{"report", "FILE", "write the results and the failures as a web page"},
     take_file,
     MEMBER(report)},
    {{"against", "PROGRAM", "ask an older build for that page's expected pictures"},
     take_file,
     MEMBER(against)},
    {{NULL, NULL, "Letting the game play itself"}, NULL, 0},
    {{"solve", "CONDITION", "play until it holds, and write the script"}, take_text, MEMBER(solve)},
    {{"explore", "RUNS", "play at random, and shrink a failure to a script"},
     take_runs,
     MEMBER(explore)},
    {{"guided", NULL, "with --explore, go on from each new state"}, take_flag, MEMBER(guided)},
    {{"time-limit", "SECONDS", "how long --solve or --guided may search"},
     take_seconds,
     MEMBER(time_limit)},
    {{"memory", "MEGABYTES", "how much that search may use (1024)"},
     take_megabytes,
     MEMBER(memory)},
    {{"guide-by", "PATH[/STEP],...", "tell states apart by these fields only"},
     take_text,
     MEMBER(guide_by)},
    {{"actions", "NAME,...", "search with these actions only"}, take_text, MEMBER(actions)},
    {{"shard", "I/N", "make only the Ith of every N runs"}, take_shard, 0},
    {{NULL, NULL, "Saving pictures and sound"}, NULL, 0},
    {{"show", NULL, "print the last frame"}, take_flag, MEMBER(show)},
    {{"png", "FILE", "save the last canvas"}, take_file, MEMBER(files.png)},
    {{"screenshot", "FILE", "save the last frame as a PNG, with its text"},
     take_file,
     MEMBER(files.screenshot)},
    {{"gif", "FILE", "save the run as a GIF"}, take_file, MEMBER(files.gif)},
    {{"cast", "FILE", "save the run as an asciicast"}, take_file, MEMBER(files.cast)},
    {{"wav", "FILE", "save the mixed sound"}, take_file, MEMBER(files.wav)},
    {{NULL, NULL, "Other"}, NULL, 0},
    {{"help", NULL, "print this"}, take_flag, MEMBER(help)},
    {{"version", NULL, "print the version"}, take_flag, MEMBER(version)},
};

enum { ENTRIES = sizeof entries / sizeof *entries };

const dio_option *dio_builtin_nth(size_t index)
{
    return index < ENTRIES ? &entries[index].option : NULL;
}

const dio_option *dio_builtin_find(const char *name, size_t length)
{
    for (const struct entry *entry = entries; entry < entries + ENTRIES; entry++)
        if (dio_option_is_named(&entry->option, name, length))
            return &entry->option;
    return NULL;
}

bool dio_builtin_take(const dio_option *builtin, const char *value, dio_options *options,
                      dio_problem *problem)
{
    const struct entry *entry = (const struct entry *)builtin;
    const char *earlier =
        entry->take == take_file ? *(char **)((char *)options + entry->member) : NULL;
    if (earlier && strcmp(earlier, value) != 0)
        fprintf(stderr, "%s: warning: --%s comes twice, and only the last counts\n",
                options->program, builtin->name);
    const char *wanted = entry->take(&(argument){options, value, (char *)options + entry->member});
    return !wanted ||
           dio_problem_set(problem, "--%s takes %s, not \"%.60s\"", builtin->name, wanted, value);
}

bool dio_option_is_named(const dio_option *option, const char *name, size_t length)
{
    return option->name && strlen(option->name) == length &&
           memcmp(option->name, name, length) == 0;
}
