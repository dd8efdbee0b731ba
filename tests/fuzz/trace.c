/* Reads any bytes as a trace. What is read must be written so that it reads back the same. */
#include "replay/trace/compare.h"

#include <stdlib.h>
#include <string.h>

static dio_trace_reader *open_trace(const char *bytes, size_t size)
{
    dio_problem problem;
    return dio_trace_reader_open(dio_lines_view(bytes, size, "f"), &problem);
}

static bool rewrite(const char *bytes, size_t size, dio_buffer *text)
{
    dio_trace_reader *reader = open_trace(bytes, size);
    if (!reader)
        return false;
    dio_problem problem;
    dio_trace_frame frame = {0};
    dio_read read = DIO_READ_ONE;
    dio_trace_format_header(text, dio_trace_reader_header(reader));
    while ((read = dio_trace_reader_next(reader, &frame, &problem)) == DIO_READ_ONE)
        dio_trace_format_frame(text, &frame);
    dio_trace_format_end(text, frame.number);
    dio_trace_frame_free(&frame);
    dio_trace_reader_close(reader);
    return read == DIO_READ_END;
}

static dio_difference compare_traces(const char *one, size_t one_size, const char *other,
                                     size_t other_size)
{
    dio_trace_reader *first = open_trace(one, one_size);
    dio_trace_reader *second = open_trace(other, other_size);
    dio_difference difference = DIO_DIFFERENCE_UNREADABLE;
    if (first && second) {
        static const char *const ignored[] = {"*.age", "mover:1*"};
        dio_compare *compare =
            dio_compare_new(first, &(dio_compare_desc){.header = dio_trace_reader_header(second),
                                                       .source = second,
                                                       .ignored = ignored,
                                                       .ignored_count = one_size % 3});
        dio_problem problem;
        dio_trace_frame frame = {0};
        dio_read read = DIO_READ_ONE;
        do {
            read = dio_trace_reader_next(second, &frame, &problem);
            difference = read == DIO_READ_FAILED
                             ? DIO_DIFFERENCE_UNREADABLE
                             : dio_compare_next(compare, read == DIO_READ_ONE ? &frame : NULL);
        } while (read == DIO_READ_ONE && difference == DIO_DIFFERENCE_NONE);
        if (strchr(dio_compare_report(compare), '\x1b'))
            abort();
        dio_trace_frame_free(&frame);
        dio_compare_free(compare);
        first = NULL;
    }
    dio_trace_reader_close(first);
    dio_trace_reader_close(second);
    return difference;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A NUL byte parts two traces, which are then compared. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = (const char *)data;
    const char *parting = size > 0 ? memchr(bytes, '\0', size) : NULL;
    dio_buffer text = {0};
    if (parting) {
        const size_t first = (size_t)(parting - bytes);
        compare_traces(bytes, first, parting + 1, size - first - 1);
    } else if (rewrite(bytes, size, &text) &&
               compare_traces(bytes, size, text.bytes, text.length) != DIO_DIFFERENCE_NONE) {
        abort();
    }
    dio_buffer_free(&text);
    return 0;
}
