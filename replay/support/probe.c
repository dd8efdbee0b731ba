#include "replay/support/probe.h"

#include "replay/support/clock.h"
#include "replay/support/display.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#define ASK_KITTY "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
#define KITTY_AGREES "_Gi=31;OK"
#define ASK_CELL_SIZE "\033[16t"
#define ASK_PIXEL_MOUSE "\033[?1016$p"
#define ASK_ATTRIBUTES "\033[c"
/* The registers; the size, which may be just the window's; and, where it is known, the largest. */
#define ASK_SIXEL_LIMITS "\033[?1;1;0S\033[?2;1;0S\033[?2;4;0S"

#define STDOUT_TIMEOUT DIO_SECOND

enum { MOST_NUMBERS = 32, SIXEL_ATTRIBUTE = 4, PIXEL_MOUSE_MODE = 1016 };

typedef struct numbers {
    int32_t values[MOST_NUMBERS]; /* what is left out is 0 */
    size_t count;
} numbers;

/* Whether a reply is some numbers between a prefix and a suffix. */
static bool read_numbers(const char *reply, const char *prefix, const char *suffix, numbers *found)
{
    *found = (numbers){0};
    if (strncmp(reply, prefix, strlen(prefix)) != 0)
        return false;
    for (reply += strlen(prefix); found->count < MOST_NUMBERS; reply++) {
        int32_t *value = &found->values[found->count++];
        for (; *reply >= '0' && *reply <= '9'; reply++)
            *value = *value < INT32_MAX / 10 ? *value * 10 + (*reply - '0') : INT32_MAX;
        if (*reply != ';')
            break;
    }
    return strcmp(reply, suffix) == 0;
}

void dio_probe_start(dio_probe *probe, dio_buffer *questions)
{
    *probe = (dio_probe){.stage = DIO_PROBE_DONE};
    if (dio_display_refuses_images())
        return;
    probe->stage = DIO_PROBE_PROTOCOLS;
    dio_buffer_add_text(questions, ASK_KITTY ASK_CELL_SIZE ASK_PIXEL_MOUSE ASK_ATTRIBUTES);
}

bool dio_probe_is_waiting(const dio_probe *probe)
{
    return probe->stage == DIO_PROBE_PROTOCOLS || probe->stage == DIO_PROBE_SIXEL_LIMITS;
}

static void take_attributes(dio_probe *probe, const numbers *attributes, dio_buffer *questions)
{
    probe->stage = DIO_PROBE_DONE;
    /* The first is the terminal's model. kitty would log the further questions as errors. */
    for (size_t i = 1; i < attributes->count && probe->images.protocol == DIO_PROTOCOL_NONE; i++)
        if (attributes->values[i] == SIXEL_ATTRIBUTE) {
            probe->images.protocol = DIO_PROTOCOL_SIXEL;
            probe->stage = DIO_PROBE_SIXEL_LIMITS;
            dio_buffer_add_text(questions, ASK_SIXEL_LIMITS ASK_ATTRIBUTES);
        }
}

void dio_probe_take(dio_probe *probe, const char *reply, dio_buffer *questions)
{
    numbers found;
    const int32_t *values = found.values;
    if (!dio_probe_is_waiting(probe))
        return;
    if (strcmp(reply, KITTY_AGREES) == 0) {
        probe->images = (dio_image_support){.protocol = DIO_PROTOCOL_KITTY};
    } else if (read_numbers(reply, "[?", "c", &found)) {
        take_attributes(probe, &found, questions);
    } else if (read_numbers(reply, "[?", "$y", &found) && values[0] == PIXEL_MOUSE_MODE) {
        probe->pixel_mouse = values[1] == 1 || values[1] == 2;
    } else if (read_numbers(reply, "[6;", "t", &found) &&
               dio_display_is_cell_size(values[1], values[0])) {
        probe->cell_width = values[1];
        probe->cell_height = values[0];
    } else if (read_numbers(reply, "[?1;0;", "S", &found) && values[0] > 1) {
        probe->images.colors = values[0];
    } else if (read_numbers(reply, "[?2;0;", "S", &found) && values[0] > 0 && values[1] > 0) {
        probe->images.max_width = values[0];
        probe->images.max_height = values[1];
    }
}

void dio_probe_describe(const dio_probe *probe, dio_cells_desc *desc, bool depth_chosen)
{
    desc->images = (dio_image_support){0};
    if (probe->stage != DIO_PROBE_DONE || desc->glyphs != DIO_GLYPHS_PIXELS)
        return;
    if (desc->cell_width == 0) {
        desc->cell_width = probe->cell_width;
        desc->cell_height = probe->cell_height;
    }
    if (desc->cell_width == 0 || desc->depth == DIO_DEPTH_NONE ||
        probe->images.protocol == DIO_PROTOCOL_NONE)
        return;
    desc->images = probe->images;
    desc->depth = depth_chosen ? desc->depth : DIO_DEPTH_TRUE;
}

/* Reads a control sequence or a string, and nothing after it. False if none comes in time. */
static bool read_reply(dio_buffer *reply, dio_time deadline)
{
    struct pollfd terminal = {.fd = STDOUT_FILENO, .events = POLLIN};
    bool inside = false;
    while (dio_clock_now() < deadline) {
        char byte = 0;
        if (poll(&terminal, 1, dio_clock_timeout(deadline)) <= 0)
            continue;
        if (read(STDOUT_FILENO, &byte, 1) != 1)
            return false;
        const char introducer = dio_buffer_text(reply)[0];
        if (byte == '\033' && inside && introducer == '_')
            return true;
        if (byte == '\033' || !inside)
            dio_buffer_cut(reply, 0);
        else
            dio_buffer_add_char(reply, byte);
        inside |= byte == '\033';
        if (reply->length > 1 && introducer == '[' && byte >= '@')
            return true;
    }
    return false;
}

static void converse(dio_probe *probe)
{
    const dio_time deadline = dio_clock_now() + STDOUT_TIMEOUT;
    dio_buffer questions = {0}, reply = {0};
    dio_probe_start(probe, &questions);
    while (dio_probe_is_waiting(probe) &&
           write(STDOUT_FILENO, dio_buffer_text(&questions), questions.length) >= 0 &&
           read_reply(&reply, deadline)) {
        dio_buffer_cut(&questions, 0);
        dio_probe_take(probe, dio_buffer_text(&reply), &questions);
    }
    dio_buffer_free(&questions);
    dio_buffer_free(&reply);
}

/* Signals wait, since one would leave the terminal without its echo. */
static void ask_stdout(dio_probe *probe)
{
    struct termios original;
    const pid_t owner = tcgetpgrp(STDOUT_FILENO);
    if ((owner > 0 && owner != getpgrp()) ||
        (fcntl(STDOUT_FILENO, F_GETFL) & O_ACCMODE) != O_RDWR ||
        tcgetattr(STDOUT_FILENO, &original) != 0)
        return;
    struct termios raw = original;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    sigset_t all, mask;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &mask);
    tcsetattr(STDOUT_FILENO, TCSANOW, &raw);
    converse(probe);
    tcsetattr(STDOUT_FILENO, TCSANOW, &original);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    /* Some terminals print a question that they do not know. */
    fputs(dio_display_refuses_images() ? "" : "\r\033[K", stdout);
    fflush(stdout);
}

void dio_probe_stdout(dio_cells_desc *desc, bool depth_chosen)
{
    if (desc->glyphs != DIO_GLYPHS_PIXELS || desc->depth == DIO_DEPTH_NONE)
        return;
    dio_probe probe = {0};
    ask_stdout(&probe);
    const dio_display_size size = dio_display_measure(STDOUT_FILENO);
    desc->cell_width = size.cell_width;
    desc->cell_height = size.cell_height;
    dio_probe_describe(&probe, desc, depth_chosen);
    /* The cursor goes back over the lines to place the image, so they must all be on the screen. */
    if (desc->images.protocol != DIO_PROTOCOL_NONE && size.height > 1) {
        desc->width = desc->width < size.width ? desc->width : size.width;
        desc->height = desc->height < size.height ? desc->height : size.height - 1;
    }
}
