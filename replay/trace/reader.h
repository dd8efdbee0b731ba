/* Reading a trace, one frame at a time. */
#ifndef DIO_REPLAY_TRACE_READER_H
#define DIO_REPLAY_TRACE_READER_H

#include "replay/text/lines.h"
#include "replay/trace/trace.h"

typedef struct dio_trace_reader dio_trace_reader;

/* Reads the header. It takes the lines even if it fails, and passes on a NULL with its problem. */
dio_trace_reader *dio_trace_reader_open(dio_lines *lines, dio_problem *problem);
void dio_trace_reader_close(dio_trace_reader *reader);

const char *dio_trace_reader_name(const dio_trace_reader *reader);
const dio_trace_header *dio_trace_reader_header(const dio_trace_reader *reader);
/*
 * A frame comes only once its details are known to be whole, and DIO_READ_END only after the
 * closing line, whose number is then the frame's `line`. A trace that is cut off fails.
 */
dio_read dio_trace_reader_next(dio_trace_reader *reader, dio_trace_frame *frame,
                               dio_problem *problem);
/* Reads no more frames, and fails if the file is compressed and its checksum is wrong. */
bool dio_trace_reader_is_intact(dio_trace_reader *reader, dio_problem *problem);
/* Fails for a compressed trace, saying that it cannot have `what`. */
bool dio_trace_reader_allows_large(const dio_trace_reader *reader, const char *what,
                                   dio_problem *problem);

#endif
