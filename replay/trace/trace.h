/* What a trace holds, whether it was read from a file or is being made. diorama-trace(5). */
#ifndef DIO_REPLAY_TRACE_TRACE_H
#define DIO_REPLAY_TRACE_TRACE_H

#include "replay/support/buffer.h"
#include "replay/text/option_values.h"
#include "replay/text/stored.h"

#include <diorama/host.h>

enum { DIO_TRACE_VERSION = 1 };

typedef struct dio_trace_header {
    char game[128];
    uint64_t seed;
    int64_t frame_rate, physics_rate;
    int64_t width, height;
    int64_t objects_from;           /* the first frame that lists every object, or -1 */
    const dio_stored_list *stored;  /* may be NULL */
    const dio_option_list *options; /* may be NULL */
    bool by_path; /* false for one that is compared by its state hashes, as release 0.1 wrote */
} dio_trace_header;

typedef enum dio_detail_kind {
    DIO_DETAIL_INPUT,  /* value: the event */
    DIO_DETAIL_SCENE,  /* name; value: init, start or destroy */
    DIO_DETAIL_ASSET,  /* name; value: a hash */
    DIO_DETAIL_SOUND,  /* name */
    DIO_DETAIL_RANDOM, /* value: the generator's state */
    DIO_DETAIL_SET,    /* name, value */
    DIO_DETAIL_GONE,   /* name */
    DIO_DETAIL_TYPE,   /* name, mark; value: the TID */
    DIO_DETAIL_NEW,    /* name: the owner; mark; value: the type's name in raw bytes, or "" */
    DIO_DETAIL_DROP,   /* the same */
    DIO_DETAIL_KINDS
} dio_detail_kind;

/* What sort of thing a "type", "new" or "drop" line is about. */
typedef enum dio_mark {
    DIO_MARK_NONE,
    DIO_MARK_FIELDLESS,
    DIO_MARK_COSMETIC,
    DIO_MARK_SCENE,
    DIO_MARK_ENTITY, /* a component of a named one */
    DIO_MARK_TRANSIENT,
    DIO_MARK_SINGLETON,
    DIO_MARK_UNNAMED,
    DIO_MARK_SUMMARY,
    DIO_MARKS
} dio_mark;

/* One of the lines under a frame. A name is raw bytes; a value is as it is written. */
typedef struct dio_detail {
    dio_detail_kind kind;
    dio_mark mark;
    size_t name, value; /* where each begins in the frame's text */
} dio_detail;

/* Starts zeroed, and keeps its memory from one frame to the next. */
typedef struct dio_trace_frame {
    int64_t number;
    int64_t line; /* in its file; 0 if it has none */
    uint64_t state, picture;
    dio_detail *details;
    size_t count, capacity;
    dio_buffer text;
} dio_trace_frame;

/* The word that begins a detail's line. */
const char *dio_detail_keyword(dio_detail_kind kind);
const char *dio_mark_keyword(dio_mark mark);
const char *dio_detail_name(const dio_trace_frame *frame, const dio_detail *detail);
const char *dio_detail_value(const dio_trace_frame *frame, const dio_detail *detail);
/* Writes a detail's line, without indent or newline. */
void dio_detail_format(dio_buffer *buffer, const dio_trace_frame *frame, const dio_detail *detail);

void dio_trace_frame_free(dio_trace_frame *frame);
/* Keeps the first `count` details. */
void dio_trace_frame_cut(dio_trace_frame *frame, size_t count);
/* Adds a detail, and returns the buffer to which its value can be added. */
dio_buffer *dio_trace_frame_add(dio_trace_frame *frame, dio_detail_kind kind, const char *name);
/* Adds a "new" or a "drop". */
void dio_trace_frame_add_part(dio_trace_frame *frame, dio_detail_kind kind, const char *owner,
                              dio_mark mark, const char *type);
/* Adds the detail that tells of a report. */
void dio_trace_frame_report(dio_trace_frame *frame, const dio_report *report);

/* The three parts of a file. */
void dio_trace_format_header(dio_buffer *buffer, const dio_trace_header *header);
void dio_trace_format_frame(dio_buffer *buffer, const dio_trace_frame *frame);
void dio_trace_format_end(dio_buffer *buffer, int64_t frames);

#endif
