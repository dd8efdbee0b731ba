/* The viewer's test game on a pty. */
#ifndef TESTS_VIEWER_WALKER_H
#define TESTS_VIEWER_WALKER_H

#include "tests/tui/pty.h"

#define WALKER TEST_BUILD "/tests/viewer/game"
#define WALKER_REBUILT TEST_BUILD "/tests/viewer/rebuilt"
#define WALKER_HEADLESS "'" WALKER "' --headless >/dev/null 2>&1 "

#define KEY_UP "\033OA"
#define KEY_DOWN "\033OB"
#define KEY_RIGHT "\033OC"
#define KEY_LEFT "\033OD"
#define KEY_HOME "\033[H"
#define KEY_END "\033[F"
#define KEY_PAGE_DOWN "\033[6~"
#define KEY_F3 "\033OR"

/* Writes walk.play, in which x is one more than the frame, up to the last frame, 999. */
void walker_write_script(void);
void walker_write(const char *name, const char *text);
pty *walker_start(const char *arguments);
/* Runs a shell command, and returns its exit status. */
int walker_run(const char *command);
/* The number that follows a text on the screen. */
int walker_number(pty *terminal, const char *before);
/* Quits by Ctrl-C, and checks the status and the terminal, which stays open. */
void walker_quit(pty *terminal, int status);

/* Types keys, and waits until the viewer is paused at a frame and the game has drawn that one. */
#define WALKER_GO(terminal, keys, frame) \
    do { \
        pty_type(terminal, keys); \
        PTY_UNTIL(terminal, walker_rests_at(terminal, frame)); \
    } while (0)
bool walker_rests_at(pty *terminal, int frame);

#endif
