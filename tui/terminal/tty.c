#include "tui/terminal/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define KEYBOARD_POP "\033[<u"
/* How long a terminal may take over the last bytes, and one that is yet to speak over its first. */
#define LAST_BYTES_TIMEOUT (2 * DIO_SECOND)
#define FIRST_ANSWER_TIMEOUT (300 * DIO_MILLISECOND)

/* Otherwise the terminal or a spool would get a closed one's number, and pass for it. */
static void fill_standard_descriptors(void)
{
    int descriptor = open("/dev/null", O_RDWR);
    while (descriptor >= 0 && descriptor <= STDERR_FILENO)
        descriptor = dup(descriptor);
    if (descriptor >= 0)
        close(descriptor);
}

bool dio_tty_open(dio_tty *tty, dio_problem *problem)
{
    tty->descriptor = -1;
    if (!isatty(STDOUT_FILENO))
        return dio_problem_set(problem, "standard output is not a terminal; play in one, or use "
                                        "--headless");
    fill_standard_descriptors();
    /* Opened afresh, so that the shell's descriptors never become non-blocking. After su(1) that
     * is forbidden, and a copy has to do. */
    const char *name = ttyname(STDOUT_FILENO);
    if (name)
        tty->descriptor = open(name, O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    if (tty->descriptor < 0)
        tty->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (tty->descriptor < 0)
        return dio_problem_set(problem, "cannot open the terminal: %s", strerror(errno));
    tty->original_flags = fcntl(tty->descriptor, F_GETFL);
    if ((tty->original_flags & O_ACCMODE) != O_RDWR)
        return dio_problem_set(problem, "cannot read keys from the terminal on standard output");
    return true;
}

void dio_tty_close(dio_tty *tty)
{
    if (tty->descriptor >= 0)
        close(tty->descriptor);
    tty->descriptor = -1;
}

dio_tty_size dio_tty_measure(const dio_tty *tty)
{
    return dio_display_measure(tty->descriptor);
}

dio_job dio_tty_job(const dio_tty *tty)
{
    const pid_t owner = tcgetpgrp(tty->descriptor);
    if (owner <= 0)
        return DIO_JOB_UNCONTROLLED;
    return owner == getpgrp() ? DIO_JOB_FOREGROUND : DIO_JOB_BACKGROUND;
}

const char *dio_tty_image_ending(dio_protocol protocol)
{
    static const char *const endings[] = {
        [DIO_PROTOCOL_NONE] = "",
        /* kitty would take the command that deletes as one more chunk, unless the last has come. */
        [DIO_PROTOCOL_KITTY] = "\033\\\033_Gm=0,q=2;\033\\\033_Ga=d,d=A,q=2\033\\",
        [DIO_PROTOCOL_SIXEL] = "\033\\",
    };
    return endings[protocol];
}

void dio_tty_take(dio_tty *tty, const dio_terminfo *terminfo)
{
    if (!tty->taken) {
        tcgetattr(tty->descriptor, &tty->original);
        tty->terminfo = terminfo;
        tty->taken_at = dio_clock_now();
        tty->taken = true;
    }
    struct termios raw = tty->original;
    raw.c_iflag &= ~(tcflag_t)(IXON | ICRNL | INLCR | IGNCR | ISTRIP);
    raw.c_oflag &= ~(tcflag_t)OPOST;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ECHONL | IEXTEN);
    /* Ctrl-C and Ctrl-Z come as keys. As signals they would also hit a script that runs the game,
     * and the shell would take the terminal before it has been restored. */
    if (raw.c_cc[VINTR] == ('C' & 0x1f))
        raw.c_cc[VINTR] = _POSIX_VDISABLE;
    if (raw.c_cc[VSUSP] == ('Z' & 0x1f))
        raw.c_cc[VSUSP] = _POSIX_VDISABLE;
    /* The signals that remain must not cut a picture short. */
    raw.c_lflag |= ISIG | NOFLSH;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(tty->descriptor, TCSANOW, &raw);
    fcntl(tty->descriptor, F_SETFL, tty->original_flags | O_NONBLOCK);
}

/* Whether it is worth trying a failed read or write again. */
static bool await(const dio_tty *tty, short event, dio_time deadline)
{
    if ((errno != EAGAIN && errno != EINTR) || dio_clock_now() >= deadline)
        return false;
    struct pollfd wanted = {.fd = tty->descriptor, .events = event};
    poll(&wanted, 1, dio_clock_timeout(deadline));
    return true;
}

static bool send_text(const dio_tty *tty, const char *text, dio_time deadline)
{
    while (*text) {
        const ssize_t written = write(tty->descriptor, text, strlen(text));
        if (written > 0)
            text += written;
        else if (written == 0 || !await(tty, POLLOUT, deadline))
            return false;
    }
    return true;
}

/* Reads up to the report of the cursor's position, ESC [ row ; column R, and nothing after it. */
static void discard_reports(const dio_tty *tty, dio_time deadline)
{
    bool inside = false, divided = false;
    while (dio_clock_now() < deadline) {
        char byte = 0;
        const ssize_t got = read(tty->descriptor, &byte, 1);
        if (got == 0 || (got < 0 && !await(tty, POLLIN, deadline)))
            return;
        if (got < 0)
            continue;
        if (byte == 'R' && inside && divided)
            return;
        divided = inside && (divided || byte == ';');
        inside = byte == '[' || (inside && (byte == ';' || (byte >= '0' && byte <= '9')));
    }
}

static void send_leave(dio_tty *tty)
{
    const char *ending = dio_tty_image_ending(atomic_exchange(&tty->images, DIO_PROTOCOL_NONE));
    /* Before leaving, since each of a terminal's two screens has its own flags. */
    const char *pop = atomic_exchange(&tty->keyboard_pushed, false) ? KEYBOARD_POP : "";
    const char *leave = dio_buffer_text(&tty->terminfo->leave);
    const dio_time limit = dio_clock_now() + LAST_BYTES_TIMEOUT;
    if (!send_text(tty, ending, limit) || !send_text(tty, pop, limit) ||
        !send_text(tty, leave, limit)) {
        /* The terminal is stuck. Make room, so that it finds these bytes if it wakes. */
        tcflush(tty->descriptor, TCOFLUSH);
        send_text(tty, ending, 0);
        send_text(tty, pop, 0);
        send_text(tty, leave, 0);
        return;
    }
    if (dio_tty_job(tty) == DIO_JOB_BACKGROUND)
        return;
    /* Whatever the terminal reported before it read those bytes would land in the shell. */
    const dio_time now = dio_clock_now();
    const dio_time deadline =
        tty->answers ? now + LAST_BYTES_TIMEOUT : tty->taken_at + FIRST_ANSWER_TIMEOUT;
    if (tty->terminfo->ansi && now < deadline && send_text(tty, "\033[6n", deadline))
        discard_reports(tty, tty->answers ? deadline : now + FIRST_ANSWER_TIMEOUT);
    else
        tcflush(tty->descriptor, TCIFLUSH);
}

void dio_tty_restore(dio_tty *tty)
{
    if (!atomic_exchange(&tty->taken, false))
        return;
    /* A process that finds itself in the background must still be able to end. */
    sigset_t stops, mask;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTTOU);
    sigaddset(&stops, SIGTTIN);
    pthread_sigmask(SIG_BLOCK, &stops, &mask);
    send_leave(tty);
    tcsetattr(tty->descriptor, TCSANOW, &tty->original);
    fcntl(tty->descriptor, F_SETFL, tty->original_flags);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
}
