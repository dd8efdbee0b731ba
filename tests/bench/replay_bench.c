/* The demo's longest script, traced and checked, against the time that it takes to play. */
#include "tests/bench/bench.h"

#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCRIPTS BENCH_SOURCE "/examples/demo/scripts/"
#define TRACE BENCH_BUILD "/tests/bench/replay.trace"

enum { FRAME_RATE = 60, ROUNDS = 5 };

extern char **environ;

/* The whole process is timed, so starting it and loading its assets count too. */
static void run_demo(void *arguments)
{
    pid_t child = 0;
    int status = 0;
    BENCH_REQUIRE(
        posix_spawn(&child, BENCH_BUILD "/diorama-demo", NULL, NULL, arguments, environ) == 0);
    BENCH_REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

static char script[] = SCRIPTS "playthrough.play", trace[] = TRACE;
static char *tracing[] = {"diorama-demo", "--headless", script, "--trace", trace, NULL};
static char *checking[] = {"diorama-demo", "--check", trace, "--state-only", "--no-draw", NULL};

static void idle(void *context)
{
    (void)context;
}

/* Only frames that were drawn and hashed count. */
static long count_frames(const char *path)
{
    FILE *file = fopen(path, "r");
    BENCH_REQUIRE(file);
    long frames = 0;
    char line[1024];
    while (fgets(line, sizeof line, file))
        frames += strncmp(line, "frame ", strlen("frame ")) == 0 && strstr(line, " picture ");
    fclose(file);
    return frames;
}

/* Nanoseconds a frame. In real time a frame lasts a sixtieth of a second by definition. */
static void race(char **arguments)
{
    run_demo(tracing);
    const long frames = count_frames(TRACE);
    bench_times times =
        bench_race((bench_side){.run = run_demo, .context = arguments, .units = (double)frames},
                   (bench_side){.run = idle}, ROUNDS);
    times.baseline = 1e9 / (double)FRAME_RATE;
    const bool same_work = frames > 0 && count_frames(SCRIPTS "playthrough.trace") == frames;
    unlink(TRACE);
    bench_report(times, same_work);
}

BENCH(replay_demo, "replay-demo", 0.003)
{
    race(tracing);
}

BENCH(replay_undrawn, "replay-undrawn", 0.001)
{
    race(checking);
}
