/* Noticing that files have changed, by asking stat() from time to time. */
#ifndef DIO_TUI_VIEWER_WATCH_H
#define DIO_TUI_VIEWER_WATCH_H

#include "replay/text/table.h"

typedef struct dio_watched {
    const char *path;
    uint64_t used, seen; /* stamps: of what the game has, and at the last look */
} dio_watched;

/* Starts zeroed. The first file is the program. */
typedef struct dio_watch {
    dio_table paths;
    dio_watched *files;
    size_t count, capacity;
    dio_buffer received;
    int32_t still_looks; /* in a row, at which nothing differed from the look before */
} dio_watch;

void dio_watch_free(dio_watch *watch);
void dio_watch_add(dio_watch *watch, const char *path);
/* Before a file is read: names it through a pipe, with its stamp, so that no change is missed. */
void dio_watch_send(int descriptor, const char *path);
/* Reads from such a pipe once. False at its end. */
bool dio_watch_receive(dio_watch *watch, int descriptor);

/* Looks at every file. Once changes have stopped, returns the first that has changed; else NULL. */
const char *dio_watch_look(dio_watch *watch);
/* Takes the files as they are now, and returns whether the program is among the changed. */
bool dio_watch_accept(dio_watch *watch);

#endif
