/* The lines of a text file, however an editor or a checkout has saved it, in bounded memory. */
#ifndef DIO_REPLAY_TEXT_LINES_H
#define DIO_REPLAY_TEXT_LINES_H

#include "replay/support/problem.h"

enum { DIO_LINE_MOST = 65536 }; /* a line must be shorter than this many bytes */

typedef enum dio_read { DIO_READ_FAILED, DIO_READ_END, DIO_READ_ONE } dio_read;

typedef struct dio_line {
    const char *text; /* without its ending and with no NUL inside; it lasts until the next line */
    size_t length;
    int64_t number; /* from 1 */
    bool ended;     /* false for a last line that has no newline */
} dio_line;

typedef struct dio_lines dio_lines;

/* "-" is standard input. A file whose name ends in ".gz" is decompressed. */
dio_lines *dio_lines_open(const char *path, dio_problem *problem);
/* Reads a descriptor that stays the caller's, from the start of its file. */
dio_lines *dio_lines_borrow(int descriptor, const char *name);
/* Reads bytes that outlast the reader. */
dio_lines *dio_lines_view(const char *bytes, size_t size, const char *name);
void dio_lines_close(dio_lines *lines);

/* What messages call the file. */
const char *dio_lines_name(const dio_lines *lines);
dio_read dio_lines_next(dio_lines *lines, dio_line *line, dio_problem *problem);
bool dio_lines_compressed(const dio_lines *lines);
/*
 * Damage to a compressed file may show as any text until its end. This reads on to there, within
 * reason, and fails if it finds such damage. No more lines may be read.
 */
bool dio_lines_intact(dio_lines *lines, dio_problem *problem);
/* Puts "FILE:LINE: " before a problem with the last line read. Returns false. */
bool dio_lines_add_place(const dio_lines *lines, dio_problem *problem);

#endif
