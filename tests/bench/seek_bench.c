/* One step back in the viewer, from the key to the picture, against playing up to there. */
#include "tests/bench/bench.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEMO BENCH_BUILD "/diorama-demo"
#define SCRIPT BENCH_SOURCE "/examples/demo/scripts/playthrough.play"

enum { FRAME_RATE = 60, ROUNDS = 20, PATIENCE_MILLISECONDS = 20000 };

static int terminal;
static char picture[1 << 20];

static void type(const char *bytes)
{
    BENCH_REQUIRE(write(terminal, bytes, strlen(bytes)) == (ssize_t)strlen(bytes));
}

static bool ends_with(size_t size, const char *text)
{
    return size >= strlen(text) && strcmp(picture + size - strlen(text), text) == 0;
}

/* Up to the end of a synchronized update. A terminal answers status requests as it reads them. */
static void read_picture(void)
{
    static char unread[1 << 16];
    static ssize_t next, count;
    static const char request[] = "\033[5n", end[] = "\033[?2026l";
    for (size_t size = 0; !ends_with(size, end);) {
        if (next == count) {
            BENCH_REQUIRE(poll(&(struct pollfd){terminal, POLLIN, 0}, 1, PATIENCE_MILLISECONDS) >
                          0);
            count = read(terminal, unread, sizeof unread);
            next = 0;
        }
        BENCH_REQUIRE(count > 0 && size + 1 < sizeof picture);
        picture[size++] = unread[next++];
        picture[size] = '\0';
        if (ends_with(size, request))
            type("\033[0n");
    }
}

static void await_pause(void)
{
    while (!strstr(picture, "PAUSED"))
        read_picture();
}

/* A new size makes the viewer send its whole screen, and so the whole number. */
static long shown_frame(unsigned short width)
{
    ioctl(terminal, TIOCSWINSZ, &(struct winsize){.ws_row = 40, .ws_col = width});
    read_picture();
    await_pause();
    const char *place = strstr(strstr(picture, "PAUSED"), "frame ");
    BENCH_REQUIRE(place);
    return strtol(place + strlen("frame "), NULL, 10);
}

static void step_back(void *context)
{
    (void)context;
    type(",");
    read_picture();
    if (strstr(picture, "SEEKING"))
        await_pause();
}

static void idle(void *context)
{
    (void)context;
}

_Noreturn static void run_viewer(const char *name)
{
    setsid();
    const int own = open(name, O_RDWR);
    ioctl(own, TIOCSCTTY, 0);
    for (int descriptor = 0; descriptor < 3; descriptor++)
        dup2(own, descriptor);
    close(terminal);
    char *environment[] = {"TERM=xterm-256color", "LANG=C.UTF-8", NULL};
    execle(DEMO, DEMO, "--view", SCRIPT, "--mute", "--from", "3600s", (char *)NULL, environment);
    _exit(127);
}

/* Nanoseconds. Playing to a frame takes a sixtieth of a second for each before it. */
BENCH(seek_back, "seek-back", 0.001)
{
    terminal = posix_openpt(O_RDWR | O_NOCTTY);
    BENCH_REQUIRE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const int held_open = open(ptsname(terminal), O_RDWR | O_NOCTTY | O_CLOEXEC);
    ioctl(terminal, TIOCSWINSZ, &(struct winsize){.ws_row = 40, .ws_col = 120});
    const pid_t viewer = fork();
    BENCH_REQUIRE(viewer >= 0);
    if (viewer == 0)
        run_viewer(ptsname(terminal));
    await_pause();
    const long last = shown_frame(121);
    bench_times times =
        bench_race((bench_side){.run = step_back}, (bench_side){.run = idle}, ROUNDS);
    const long reached = shown_frame(120);
    times.baseline = (double)reached * 1e9 / FRAME_RATE;
    close(held_open);
    close(terminal);
    waitpid(viewer, NULL, 0);
    bench_report(times, last > 1000 && reached == last - ROUNDS);
}
