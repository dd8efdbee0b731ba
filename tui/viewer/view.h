/* What the viewer has been asked to show, and what it has learnt of the game. It holds no pointers,
 * as it outlasts the process that runs the game. */
#ifndef DIO_TUI_VIEWER_VIEW_H
#define DIO_TUI_VIEWER_VIEW_H

#include "replay/support/clock.h"
#include "replay/support/failure.h"

#include <diorama/cells.h>

typedef enum dio_view_mode { DIO_VIEW_PAUSED, DIO_VIEW_PLAYING, DIO_VIEW_LIVE } dio_view_mode;

typedef enum dio_view_task {
    DIO_TASK_LOAD, /* run the script to its end, or live play to where it is first shown */
    DIO_TASK_SHOW,
    DIO_TASK_FIND_LAST, /* a change of the chosen field */
    DIO_TASK_FIND_NEXT
} dio_view_task;

typedef enum dio_prompt { DIO_PROMPT_NONE, DIO_PROMPT_FRAME, DIO_PROMPT_FILTER } dio_prompt;

enum { DIO_VIEW_SLOWEST = -4, DIO_VIEW_FASTEST = 5, DIO_VIEW_TYPED_SIZE = 64 };

/* What is known of one build of the game and its files. It starts zeroed. */
typedef struct dio_findings {
    dio_failure failure;
    dio_problem printed; /* the last line before a crash */
    dio_exit status;
    bool limited;   /* the game crashes or ends before its input does, */
    int64_t frames; /* and this many frames can be shown */

    /* What it takes to make the game run as it did. */
    bool needs_drawing;
    bool needs_process;
    bool unrepeatable; /* nothing does */
    int64_t differs_at;
} dio_findings;

/* Starts zeroed. */
typedef struct dio_view {
    dio_view_mode mode;
    dio_view_task task;
    int32_t searches; /* asked for while one was under way */
    int64_t frame;    /* it is kept if this build cannot reach it, for the next */
    int32_t speed;    /* as a power of two */
    bool opened;      /* the first frame to show has been chosen */
    bool played;      /* a player has made the input, and not a script alone */
    bool changed;     /* the game has, since the timeline's hashes were taken */
    bool reloaded;    /* it has at some time */
    dio_findings findings;

    dio_problem notice;
    dio_time notice_until;
    bool hidden, inspecting, helping, dragging;
    bool has_glyphs;
    dio_glyphs glyphs; /* as F2 has left them */
    dio_prompt prompt;
    char typed[DIO_VIEW_TYPED_SIZE];
    char filter[DIO_VIEW_TYPED_SIZE];
    char path[DIO_FAILURE_TEXT_SIZE]; /* of the chosen field */
} dio_view;

/* Shows a text for a few seconds. */
void dio_view_notify(dio_view *view, const char *format, ...) DIO_PRINTF(2, 3);
/* Keeps the first failure, and chooses its field. */
void dio_view_fail(dio_view *view, const dio_failure *failure);
/* Says that only the first so many frames can be shown. */
void dio_view_limit(dio_view *view, int64_t frames);

#endif
