/* Output that must not reach the terminal yet, kept in a file without a name. */
#ifndef DIO_TUI_TERMINAL_SPOOL_H
#define DIO_TUI_TERMINAL_SPOOL_H

#include <stdbool.h>
#include <stdio.h>

/* An empty file that is always written at its end. NULL, with errno set, on failure. */
FILE *dio_spool_new(void);

/* Holds back what the process writes to the terminal by standard output and standard error. */
typedef struct dio_spool {
    FILE *file;
    int descriptor;
    int originals[2]; /* copies of the two descriptors while they are diverted, or -1 */
} dio_spool;

bool dio_spool_open(dio_spool *spool);
void dio_spool_close(dio_spool *spool);
void dio_spool_divert(dio_spool *spool);
/* Puts the descriptors back and prints what was held, without the sound libraries' complaints.
 * It is safe in a signal handler, and so flushes no stream. */
void dio_spool_release(dio_spool *spool);

/* Points standard error at nothing, and returns what dio_spool_unmute() needs. */
int dio_spool_mute(void);
void dio_spool_unmute(int original);

#endif
