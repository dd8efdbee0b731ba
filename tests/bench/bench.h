/* Benchmarks: ours and a baseline, run in turn in one process. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include <stdbool.h>

/* BENCH(identifier, "case-name", target) { ... } runs if the prefix asked for matches its name.
 * The target is the most that its ratio is meant to be. */
#define BENCH(identifier, name, target) \
    static void identifier(void); \
    __attribute__((constructor)) static void register_##identifier(void) \
    { \
        bench_register(name, target, identifier); \
    } \
    static void identifier(void)

typedef struct bench_side {
    void (*run)(void *context); /* one round, timed */
    void *context;
    double units;                   /* the round's time is divided by this; 1 if zero */
    void (*prepare)(void *context); /* before each round, not timed; optional */
} bench_side;

typedef struct bench_times {
    double ours, baseline; /* nanoseconds a unit, in each side's best round */
} bench_times;

void bench_register(const char *name, double target, void (*run)(void));
/* Gives each side the same number of rounds, in turn. */
bench_times bench_race(bench_side ours, bench_side baseline, int rounds);
/* Prints NAME OURS_NS BASELINE_NS RATIO TARGET, and MISSED after a ratio above its target. Fails
 * the run if the two did not do the same work. */
void bench_report(bench_times times, bool same_work);
void bench_skip(const char *reason);
/* Ends the run unless something that a benchmark needs has worked. */
#define BENCH_REQUIRE(condition) ((condition) ? (void)0 : bench_abandon(#condition))
_Noreturn void bench_abandon(const char *condition);

#endif
