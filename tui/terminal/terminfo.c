#include "tui/terminal/terminfo.h"

#include "replay/support/display.h"
#include "tui/terminal/spool.h"

#include <curses.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

/* Mouse clicks, then all motion, in the SGR format; focus; bracketed paste. */
#define REPORTS_ON "\033[?1000h\033[?1003h\033[?1006h\033[?1004h\033[?2004h"
#define REPORTS_OFF "\033[?2004l\033[?1004l\033[?1016l\033[?1006l\033[?1003l\033[?1000l"
/* Stock xterm sends Alt-W as U+00F7. These make it ESC w, and put the player's own choice back. */
#define ALT_PREFIX_ON "\033[?1036s\033[?1036h"
#define ALT_PREFIX_OFF "\033[?1036r"
/* What a picture that is cut short can leave set: synchronized output and a scrolling region. */
#define PICTURE_OFF "\033[?2026l\033[r"

static const char *capability(const char *name)
{
    const char *value = tigetstr(name);
    return value && (intptr_t)value != -1 ? value : "";
}

/* Leaves out the padding, which only terminals without flow control ever needed. */
static void add_capability(dio_buffer *buffer, const char *name)
{
    for (const char *next = capability(name); *next; next++) {
        const char *end = next[0] == '$' && next[1] == '<' ? strchr(next, '>') : NULL;
        if (end)
            next = end;
        else
            dio_buffer_add_char(buffer, *next);
    }
}

static dio_depth best_depth(const dio_terminfo *terminfo)
{
    const bool direct = terminfo->colors >= 8 && (tigetflag("RGB") > 0 || tigetflag("Tc") > 0);
    return dio_display_depth(direct && terminfo->ansi ? INT32_MAX : terminfo->colors,
                             terminfo->ansi);
}

static void read_keys(dio_terminfo *terminfo)
{
    static const dio_key_string names[DIO_KEY_STRINGS] = {
        {"kcuu1", DIO_KEY_UP},     {"kcud1", DIO_KEY_DOWN},    {"kcub1", DIO_KEY_LEFT},
        {"kcuf1", DIO_KEY_RIGHT},  {"khome", DIO_KEY_HOME},    {"kend", DIO_KEY_END},
        {"kpp", DIO_KEY_PAGE_UP},  {"knp", DIO_KEY_PAGE_DOWN}, {"kich1", DIO_KEY_INSERT},
        {"kdch1", DIO_KEY_DELETE}, {"kent", DIO_KEY_ENTER},    {"kcbt", DIO_KEY_TAB},
        {"kf1", DIO_KEY_F1},       {"kf2", DIO_KEY_F2},        {"kf3", DIO_KEY_F3},
        {"kf4", DIO_KEY_F4},       {"kf5", DIO_KEY_F5},        {"kf6", DIO_KEY_F6},
        {"kf7", DIO_KEY_F7},       {"kf8", DIO_KEY_F8},        {"kf9", DIO_KEY_F9},
        {"kf10", DIO_KEY_F10},     {"kf11", DIO_KEY_F11},      {"kf12", DIO_KEY_F12},
    };
    size_t count = 0;
    for (size_t i = 0; i < DIO_KEY_STRINGS; i++) {
        const char *bytes = capability(names[i].bytes);
        if (bytes[0] == '\033' && bytes[1])
            terminfo->keys[count++] = (dio_key_string){bytes, names[i].key};
    }
}

static void compose_strings(dio_terminfo *terminfo)
{
    dio_buffer *enter = &terminfo->enter, *leave = &terminfo->leave;
    add_capability(&terminfo->wipe, "sgr0");
    add_capability(&terminfo->wipe, "clear");

    add_capability(enter, "smcup");
    add_capability(enter, "civis");
    add_capability(enter, "smkx");
    dio_buffer_add_text(enter, terminfo->ansi ? REPORTS_ON : "");
    /* Other terminals need no telling, and some take these for other commands. */
    if (terminfo->ansi && getenv("XTERM_VERSION")) {
        dio_buffer_add_text(enter, ALT_PREFIX_ON);
        dio_buffer_add_text(leave, ALT_PREFIX_OFF);
    }

    dio_buffer_add_text(leave, terminfo->ansi ? PICTURE_OFF REPORTS_OFF : "");
    add_capability(leave, "rmir");
    add_capability(leave, "smam");
    add_capability(leave, "rmkx");
    add_capability(leave, "op");
    /* Even with rmcup: a terminal may have its other screen switched off. */
    dio_buffer_add_text(leave, dio_buffer_text(&terminfo->wipe));
    add_capability(leave, "rmcup");
    add_capability(leave, "cnorm");
}

static void start_curses(dio_terminfo *terminfo, const char *name)
{
    /* newterm() leaks when it does not know the name. */
    int found = 0;
    if (setupterm(name, fileno(terminfo->spool), &found) != OK)
        return;
    del_curterm(cur_term);
    /* Outside UTF-8 curses sends runs with REP, which many terminals that call themselves xterm
     * lack or get wrong. It is given only ASCII there, so it may as well believe in UTF-8. */
    const bool pretending = !terminfo->utf8 && setlocale(LC_CTYPE, "C.UTF-8");
    terminfo->curses = newterm(name, terminfo->spool, stdin);
    if (pretending && !setlocale(LC_CTYPE, ""))
        setlocale(LC_CTYPE, "C");
}

bool dio_terminfo_open(dio_terminfo *terminfo, dio_problem *problem)
{
    const char *name = getenv("TERM");
    *terminfo = (dio_terminfo){0};
    if (!name || !*name)
        return dio_problem_set(problem, "TERM is not set; try TERM=xterm-256color, or --headless");
    terminfo->utf8 = dio_display_adopt_locale();
    terminfo->spool = dio_spool_new();
    if (!terminfo->spool)
        return dio_problem_set(problem, "cannot make a temporary file: %s", strerror(errno));

    start_curses(terminfo, name);
    /* As after ssh from a terminal that is newer than this system. All of those are like xterm. */
    static const char *const substitutes[] = {"xterm-256color", "xterm"};
    for (size_t i = 0; !terminfo->curses && i < sizeof substitutes / sizeof *substitutes; i++) {
        start_curses(terminfo, substitutes[i]);
        if (terminfo->curses)
            dio_problem_set(&terminfo->warning,
                            "this system has no terminfo entry for TERM=%s, so %s was used", name,
                            substitutes[i]);
    }
    if (!terminfo->curses)
        return dio_problem_set(problem,
                               "unknown terminal type TERM=%s; install the terminfo database, or "
                               "use --headless",
                               name);
    if (!*capability("cup"))
        return dio_problem_set(problem,
                               "a terminal of type TERM=%s cannot move its cursor; try "
                               "TERM=xterm-256color, or --headless",
                               name);
    typeahead(-1);
    leaveok(stdscr, TRUE);
    curs_set(0);

    terminfo->width = COLS;
    terminfo->height = LINES;
    terminfo->colors = has_colors() ? tigetnum("colors") : 0;
    terminfo->ansi = strncmp(capability("cup"), "\033[", 2) == 0;
    terminfo->depth = best_depth(terminfo);
    read_keys(terminfo);
    compose_strings(terminfo);
    /* The first refresh flushes curses' own opening, for which `enter` stands. */
    refresh();
    dio_terminfo_collect(terminfo, NULL);
    return true;
}

void dio_terminfo_close(dio_terminfo *terminfo)
{
    if (terminfo->curses) {
        endwin();
        delscreen(terminfo->curses);
    }
    if (terminfo->spool)
        fclose(terminfo->spool);
    dio_buffer_free(&terminfo->enter);
    dio_buffer_free(&terminfo->leave);
    dio_buffer_free(&terminfo->wipe);
    *terminfo = (dio_terminfo){0};
}

void dio_terminfo_collect(dio_terminfo *terminfo, dio_buffer *output)
{
    const int descriptor = fileno(terminfo->spool);
    char block[16384];
    fflush(terminfo->spool);
    ssize_t got = 0;
    for (off_t offset = 0; output && (got = pread(descriptor, block, sizeof block, offset)) > 0;
         offset += got)
        dio_buffer_add(output, block, (size_t)got);
    while (ftruncate(descriptor, 0) != 0 && errno == EINTR)
        continue;
}
