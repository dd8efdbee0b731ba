/* The demo's longest script, drawn, hashed and traced, against the time that it takes to play. */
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

/* The whole process is timed, so starting it and decoding its music count too. */
static void replay(void *context)
{
    (void)context;
    char program[] = BENCH_BUILD "/diorama-demo", script[] = SCRIPTS "playthrough.play";
    char trace[] = TRACE;
    char *const arguments[] = {program, "--headless", "--script", script, "--trace", trace, NULL};
    pid_t child = 0;
    int status = 0;
    BENCH_REQUIRE(posix_spawn(&child, program, NULL, NULL, arguments, environ) == 0);
    BENCH_REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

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
BENCH(replay_demo, "replay-demo", 0.003)
{
    const long frames = count_frames(SCRIPTS "playthrough.trace");
    bench_times times = bench_race((bench_side){.run = replay, .units = (double)frames},
                                   (bench_side){.run = idle}, ROUNDS);
    times.baseline = 1e9 / (double)FRAME_RATE;
    const bool same_work = frames > 0 && count_frames(TRACE) == frames;
    unlink(TRACE);
    bench_report(times, same_work);
}
