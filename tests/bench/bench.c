/* The benchmarks' main(): bench [PREFIX]. */
#include "tests/bench/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_CASES = 128 };

static struct bench_case {
    const char *name;
    double target;
    void (*run)(void);
} cases[MOST_CASES];
static size_t case_count;
static const struct bench_case *current;

void bench_register(const char *name, double target, void (*run)(void))
{
    if (case_count == MOST_CASES)
        abort();
    cases[case_count++] = (struct bench_case){name, target, run};
}

static double time_round(const bench_side *side)
{
    struct timespec start, end;
    if (side->prepare)
        side->prepare(side->context);
    clock_gettime(CLOCK_MONOTONIC, &start);
    side->run(side->context);
    clock_gettime(CLOCK_MONOTONIC, &end);
    const double elapsed =
        (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
    return side->units > 0 ? elapsed / side->units : elapsed;
}

bench_times bench_race(bench_side ours, bench_side baseline, int rounds)
{
    bench_times best = {INFINITY, INFINITY};
    for (int round = 0; round < rounds; round++) {
        best.ours = fmin(best.ours, time_round(&ours));
        best.baseline = fmin(best.baseline, time_round(&baseline));
    }
    return best;
}

void bench_report(bench_times times, bool same_work)
{
    BENCH_REQUIRE(same_work);
    const double ratio = times.ours / times.baseline;
    printf("%s %.2f %.2f %.4f %g%s\n", current->name, times.ours, times.baseline, ratio,
           current->target, ratio <= current->target ? "" : " MISSED");
    fflush(stdout);
}

void bench_skip(const char *reason)
{
    fprintf(stderr, "%s skipped: %s\n", current->name, reason);
}

void bench_abandon(const char *condition)
{
    fprintf(stderr, "%s failed: %s\n", current->name, condition);
    exit(1);
}

int main(int argc, char **argv)
{
    const char *prefix = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < case_count; i++) {
        if (strncmp(cases[i].name, prefix, strlen(prefix)) == 0) {
            current = &cases[i];
            cases[i].run();
        }
    }
    if (!current)
        fprintf(stderr, "no benchmark starts with \"%s\"\n", prefix);
    return current ? 0 : 2;
}
