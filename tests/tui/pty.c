#include "tests/tui/pty.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define PROMPT "earlier output\r\n"

static pty the_pty;

double pty_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

pty_setup pty_kind(int kind, const char *arguments)
{
    static const char *const terms[PTY_KINDS] = {"xterm", "xterm-256color", "tmux-256color",
                                                 "linux", "vt100"};
    return (pty_setup){.term = terms[kind],
                       .variables = kind >= PTY_TRUE_COLOR ? "COLORTERM=truecolor" : NULL,
                       .kitty_flags = kind == PTY_KITTY ? 31 : 0,
                       .arguments = arguments};
}

static void split(char *text, char **words)
{
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " "))
        *words++ = word;
}

_Noreturn static void run_game(const pty_setup *setup)
{
    setpgid(0, 0);
    tcsetpgrp(STDIN_FILENO, getpid());
    for (int number = 1; number < 32; number++)
        signal(number, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (setup->wrapped && fork() != 0)
        _exit(wait(NULL) < 0);
    if (setup->output_only) {
        close(STDIN_FILENO);
        close(STDERR_FILENO);
    }

    char *program = (char *)(setup->program ? setup->program : PTY_GAME);
    char command[1024], variables[1024], *arguments[32] = {program}, *environment[32] = {0};
    snprintf(command, sizeof command, "%s %s", setup->sound ? "" : "--mute",
             setup->arguments ? setup->arguments : "");
    /* A sanitizer would turn a crash into an exit. */
    snprintf(variables, sizeof variables, "%s TERM=%s LANG=C.UTF-8 ASAN_OPTIONS=handle_segv=0",
             setup->variables ? setup->variables : "",
             setup->term ? setup->term : "xterm-256color");
    split(command, arguments + 1);
    split(variables, environment);
    execve(program, arguments, environment);
    _exit(127);
}

/* Reports the game's process ID and then each status; after a stop, waits for the order to go on.
 */
_Noreturn static void run_shell(pty *self, int statuses, int orders)
{
    setsid();
    ioctl(self->slave, TIOCSCTTY, 0);
    for (int i = 0; i < 3; i++)
        dup2(self->slave, i);
    close(self->master);
    close(self->orders);
    signal(SIGTTOU, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    const pid_t game = fork();
    if (game == 0)
        run_game(&self->setup);
    int status = game;
    char order = 0;
    bool alive = write(statuses, &status, sizeof status) > 0;
    while (alive && waitpid(game, &status, WUNTRACED) == game) {
        tcsetpgrp(STDIN_FILENO, getpid());
        alive = WIFSTOPPED(status);
        if (write(statuses, &status, sizeof status) < 0 || read(orders, &order, 1) != 1)
            break;
        if (order == 'f')
            tcsetpgrp(STDIN_FILENO, game);
        kill(-game, SIGCONT);
    }
    _exit(0);
}

void pty_type(pty *self, const char *bytes)
{
    if (self->master >= 0)
        CHECK_INT(write(self->master, bytes, strlen(bytes)), strlen(bytes));
}

static void answer(const char *bytes, size_t size, void *user)
{
    pty *self = user;
    char copy[64];
    snprintf(copy, sizeof copy, "%.*s", (int)size, bytes);
    if (self->hold_answers && strcmp(copy, "\033[0n") == 0)
        self->held_answers++;
    else if (!self->setup.mute_terminal)
        pty_type(self, copy);
}

void pty_release_answers(pty *self)
{
    for (; self->held_answers > 0; self->held_answers--)
        pty_type(self, "\033[0n");
}

void pty_resize(pty *self, int width, int height)
{
    vterm_set_size(self->vterm, height, width);
    ioctl(self->master, TIOCSWINSZ, &(struct winsize){.ws_row = height, .ws_col = width});
}

static void open_terminal(pty *self)
{
    self->master = posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE(self->master >= 0 && grantpt(self->master) == 0 && unlockpt(self->master) == 0);
    self->slave = open(ptsname(self->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    REQUIRE(self->slave >= 0 && tcgetattr(self->slave, &self->original) == 0);

    const int width = self->setup.width ? self->setup.width : 80;
    const int height = self->setup.height ? self->setup.height : 24;
    self->vterm = vterm_new(height, width);
    vterm_set_utf8(self->vterm, 1);
    vterm_output_set_callback(self->vterm, answer, self);
    self->screen = vterm_obtain_screen(self->vterm);
    vterm_screen_enable_altscreen(self->screen, 1);
    vterm_screen_reset(self->screen, 1);
    vterm_input_write(self->vterm, PROMPT, strlen(PROMPT));
    pty_resize(self, width, height);
    self->modes[7] = self->modes[25] = true;
    self->bytes = calloc(1, 1);
}

pty *pty_start(pty_setup setup)
{
    pty *self = &the_pty;
    pty_close(self);
    *self = (pty){.setup = setup};
    open_terminal(self);
    int statuses[2], orders[2];
    REQUIRE(pipe(statuses) == 0 && pipe(orders) == 0);
    self->statuses = statuses[0];
    self->orders = orders[1];
    self->shell = fork();
    REQUIRE(self->shell >= 0);
    if (self->shell == 0)
        run_shell(self, statuses[1], orders[0]);
    close(statuses[1]);
    close(orders[0]);
    REQUIRE(read(self->statuses, &self->game, sizeof self->game) > 0 && self->game > 0);
    return self;
}

static bool has_input(pty *self)
{
    return poll(&(struct pollfd){.fd = self->slave, .events = POLLIN}, 1, 0) > 0;
}

pty *pty_play(pty_setup setup)
{
    pty *self = pty_start(setup);
    PTY_SEE(self, "typed [");
    PTY_UNTIL(self, !setup.kitty_flags || self->keyboard_depth == 1);
    /* A game that has heard no answer does not wait long for one as it ends. */
    for (const double start = pty_seconds(); has_input(self); poll(NULL, 0, 1))
        REQUIRE(pty_seconds() < start + 20);
    return self;
}

void pty_hang_up(pty *self)
{
    if (self->master >= 0)
        close(self->master);
    self->master = -1;
}

void pty_close(pty *self)
{
    if (!self->vterm)
        return;
    if (self->game > 0 && (!self->has_status || WIFSTOPPED(self->status)))
        kill(getpgid(self->game) == self->game ? -self->game : self->game, SIGKILL);
    pty_hang_up(self);
    close(self->orders);
    waitpid(self->shell, NULL, 0);
    close(self->statuses);
    close(self->slave);
    vterm_free(self->vterm);
    free(self->bytes);
    self->vterm = NULL;
}

/* Acts on the sequences that libvterm does not know, or does not tell of. */
static void notice(pty *self, int prefix, int number, char final)
{
    char reply[32];
    if (prefix == '?' && (final == 'h' || final == 'l') && number < (int)sizeof self->modes) {
        self->modes[number] = final == 'h';
    } else if (!prefix && final == 'n' && number == 5) {
        self->requests++;
    } else if (final == 'u' && prefix == '>') {
        self->keyboard_depth++;
        self->keyboard_flags = number & self->setup.kitty_flags;
    } else if (final == 'u' && prefix == '<') {
        self->keyboard_depth -= self->keyboard_depth > 0;
        self->keyboard_flags = 0;
    } else if (final == 'u' && prefix == '?' && self->setup.kitty_flags) {
        snprintf(reply, sizeof reply, "\033[?%du", self->keyboard_flags);
        pty_type(self, reply);
    }
}

/* Passes on whole sequences only, so that answers keep the order of their requests. */
static void interpret(pty *self)
{
    size_t fed = self->scanned;
    for (char *start;
         (start = memchr(self->bytes + self->scanned, '\033', self->size - self->scanned));) {
        char *end = start + (start[1] == '[' ? 2 : 1);
        end += start[1] == '[' ? strspn(end, "0123456789;:<=>?") : 0;
        self->scanned = start - self->bytes;
        if (end == self->bytes + self->size) {
            vterm_input_write(self->vterm, self->bytes + fed, self->scanned - fed);
            return;
        }
        self->scanned = end - self->bytes;
        if (start[1] != '[' || !strchr("hlnu", *end))
            continue;
        vterm_input_write(self->vterm, self->bytes + fed, ++self->scanned - fed);
        fed = self->scanned;
        const int prefix = strchr("<>?", start[2]) ? start[2] : 0;
        notice(self, prefix, (int)strtol(start + 2 + (prefix != 0), NULL, 10), *end);
    }
    self->scanned = self->size;
    vterm_input_write(self->vterm, self->bytes + fed, self->size - fed);
}

static bool read_some(pty *self, int timeout)
{
    enum { BLOCK = 1 << 16 };
    struct pollfd ready[2] = {{.fd = self->stalled ? -1 : self->master, .events = POLLIN},
                              {.fd = self->has_status ? -1 : self->statuses, .events = POLLIN}};
    poll(ready, 2, timeout);
    if (ready[1].revents)
        self->has_status = read(self->statuses, &self->status, sizeof self->status) > 0;
    if (!(ready[0].revents & POLLIN))
        return false;
    char *bytes = realloc(self->bytes, self->size + BLOCK + 1);
    REQUIRE(bytes);
    self->bytes = bytes;
    const ssize_t got =
        read(self->master, self->bytes + self->size, self->read_limit ? self->read_limit : BLOCK);
    self->size += got > 0 ? got : 0;
    self->bytes[self->size] = '\0';
    interpret(self);
    return got > 0;
}

void pty_pump(pty *self)
{
    const double start = pty_seconds();
    if (!read_some(self, 10))
        return;
    if (self->read_limit)
        poll(NULL, 0, 10);
    while (!self->read_limit && pty_seconds() - start < 0.01 && read_some(self, 0))
        continue;
}

const char *pty_text(pty *self)
{
    int width = 0, height = 0;
    vterm_get_size(self->vterm, &height, &width);
    const size_t size = vterm_screen_get_text(self->screen, self->text, sizeof self->text - 1,
                                              (VTermRect){0, height, 0, width});
    self->text[size < sizeof self->text ? size : sizeof self->text - 1] = '\0';
    return self->text;
}

bool pty_shows(pty *self, const char *text)
{
    return strstr(pty_text(self), text) != NULL;
}

VTermScreenCell pty_cell(pty *self, int column, int row)
{
    VTermScreenCell cell = {0};
    vterm_screen_get_cell(self->screen, (VTermPos){row, column}, &cell);
    return cell;
}

int pty_wait(pty *self)
{
    PTY_UNTIL(self, self->has_status);
    /* The kernel may still be passing on the last bytes; these come after them. */
    if (self->master >= 0 && write(self->slave, "\033[?2099h", 8) == 8)
        PTY_UNTIL(self, self->modes[2099]);
    self->modes[2099] = false;
    return self->status;
}

bool pty_stops(pty *self)
{
    int status = pty_wait(self);
    return WIFSTOPPED(status);
}

bool pty_dies_by(pty *self, int signal_number)
{
    int status = pty_wait(self);
    return WIFSIGNALED(status) && WTERMSIG(status) == signal_number;
}

void pty_resume(pty *self)
{
    self->has_status = false;
    CHECK_INT(write(self->orders, "f", 1), 1);
}

void pty_resume_behind(pty *self)
{
    self->has_status = false;
    CHECK_INT(write(self->orders, "b", 1), 1);
}

static bool has_unread_input(pty *self)
{
    struct termios raw = self->original;
    raw.c_lflag &= ~ICANON;
    tcsetattr(self->slave, TCSANOW, &raw);
    const bool waiting = has_input(self);
    tcsetattr(self->slave, TCSANOW, &self->original);
    return waiting;
}

const char *pty_damage(pty *self)
{
    static char mode_text[32];
    struct termios now;
    tcgetattr(self->slave, &now);
    if (now.c_iflag != self->original.c_iflag || now.c_oflag != self->original.c_oflag ||
        now.c_lflag != self->original.c_lflag || memcmp(now.c_cc, self->original.c_cc, NCCS) != 0)
        return "the line discipline";
    if (fcntl(self->slave, F_GETFL) & O_NONBLOCK)
        return "O_NONBLOCK";
    for (int mode = 0; mode < (int)sizeof self->modes; mode++) {
        snprintf(mode_text, sizeof mode_text, "mode %d", mode);
        if (self->modes[mode] != (mode == 7 || mode == 25))
            return mode_text;
    }
    VTermValue ink, paper;
    vterm_state_get_penattr(vterm_obtain_state(self->vterm), VTERM_ATTR_FOREGROUND, &ink);
    vterm_state_get_penattr(vterm_obtain_state(self->vterm), VTERM_ATTR_BACKGROUND, &paper);
    if (!VTERM_COLOR_IS_DEFAULT_FG(&ink.color) || !VTERM_COLOR_IS_DEFAULT_BG(&paper.color))
        return "the colours";
    if (self->keyboard_depth != 0)
        return "the keyboard protocol";
    if (pty_shows(self, "typed ["))
        return "the picture is still there";
    if (strstr(self->bytes, "\033[?1049h") && !pty_shows(self, "earlier output"))
        return "what was on the screen";
    return has_unread_input(self) ? "reports left for the shell" : "";
}

void pty_finish(pty *self)
{
    self->read_limit = 0;
    pty_type(self, self->keyboard_flags ? "\033[99;5u" : "\003");
    CHECK_THAT(pty_wait(self) == 0, "status %#x:\n%s", self->status, pty_text(self));
    CHECK_TEXT(pty_damage(self), "");
    pty_close(self);
}

void pty_give_up(pty *self, const char *condition, const char *file, int line)
{
    test_check(false, file, line, "under TERM=%s with \"%s\", the screen is:\n%s",
               self->setup.term ? self->setup.term : "xterm-256color",
               self->setup.arguments ? self->setup.arguments : "", pty_text(self));
    pty_close(self);
    test_abandon(condition, file, line);
}
