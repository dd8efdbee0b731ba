/* Catching the ways in which a process ends early: fatal signals, a sanitizer's report and exit().
 * Signal handlers belong to the process, so one set of hooks is installed at a time. */
#ifndef DIO_REPLAY_SUPPORT_CRASH_H
#define DIO_REPLAY_SUPPORT_CRASH_H

#include <stdbool.h>

typedef struct dio_crash_hooks {
    /*
     * Called at most once, perhaps in a signal handler. `what` says what became of the game, and
     * is NULL for an end that is not its fault.
     */
    void (*clean_up)(const char *what);
    void (*on_exit)(void);      /* when exit() is called; it should call dio_crash_clean_up() */
    void (*resend)(int number); /* passes a signal on to its old handler; NULL for raise() */
} dio_crash_hooks;

/* A signal that is no crash is left alone if it is ignored or has a handler already. */
void dio_crash_install(const dio_crash_hooks *hooks);
/* Puts the old handlers back. */
void dio_crash_uninstall(void);
/* Calls the clean_up hook; false if that has been done, or this is a child that the game forked. */
bool dio_crash_clean_up(const char *what);

#endif
