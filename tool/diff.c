/* diorama diff: the first difference between two traces. */
#include "tool/command.h"

#include "replay/support/heap.h"
#include "replay/trace/compare.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRACES = 2 };

static int print_error(const char *lines)
{
    fprintf(stderr, "%s%s", lines, lines[strlen(lines) - 1] == '\n' ? "" : "\n");
    return DIO_EXIT_USAGE;
}

static int compare_frames(dio_compare *compare, dio_trace_reader *second)
{
    dio_problem problem;
    dio_trace_frame frame = {0};
    dio_difference difference = DIO_DIFFERENCE_NONE;
    dio_read read = DIO_READ_ONE;
    while (read == DIO_READ_ONE && difference == DIO_DIFFERENCE_NONE) {
        read = dio_trace_reader_next(second, &frame, &problem);
        if (read != DIO_READ_FAILED)
            difference = dio_compare_next(compare, read == DIO_READ_ONE ? &frame : NULL);
    }
    dio_trace_frame_free(&frame);
    if (read == DIO_READ_FAILED)
        return print_error(problem.text);
    if (difference == DIO_DIFFERENCE_UNREADABLE)
        return print_error(dio_compare_report(compare));
    dio_buffer place = {0};
    dio_failure_add_place(&place, dio_compare_failure(compare));
    fprintf(difference == DIO_DIFFERENCE_NONE ? stderr : stdout, "%s%s", dio_buffer_text(&place),
            dio_compare_report(compare));
    dio_buffer_free(&place);
    return difference == DIO_DIFFERENCE_NONE ? DIO_EXIT_SUCCESS : DIO_EXIT_FAILURE;
}

static int compare_files(const char *const paths[TRACES], dio_compare_desc desc)
{
    dio_problem problem;
    dio_trace_reader *first = dio_trace_reader_open(dio_lines_open(paths[0], &problem), &problem);
    dio_trace_reader *second =
        first ? dio_trace_reader_open(dio_lines_open(paths[1], &problem), &problem) : NULL;
    if (!second) {
        dio_trace_reader_close(first);
        return print_error(problem.text);
    }
    desc.header = dio_trace_reader_header(second);
    desc.source = second;
    desc.name = dio_trace_reader_name(second);
    dio_compare *compare = dio_compare_new(first, &desc);
    const int status = compare_frames(compare, second);
    dio_compare_free(compare);
    dio_trace_reader_close(second);
    return status;
}

static int run(int argc, char **argv, const char **ignored)
{
    const char *paths[TRACES] = {NULL, NULL};
    size_t count = 0;
    dio_compare_desc desc = {.ignored = ignored};
    bool options_ended = false;
    for (int index = 1; index < argc; index++) {
        const char *word = argv[index];
        if (options_ended || word[0] != '-' || word[1] == '\0')
            paths[count++ % TRACES] = word;
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (strcmp(word, "--state-only") == 0)
            desc.no_pictures = desc.no_sounds = true;
        else if (strncmp(word, "--ignore=", strlen("--ignore=")) == 0)
            ignored[desc.ignored_count++] = word + strlen("--ignore=");
        else if (strcmp(word, "--ignore") == 0 && index + 1 < argc)
            ignored[desc.ignored_count++] = argv[++index];
        else if (strcmp(word, "--ignore") == 0)
            return dio_command_refuse("--ignore needs an argument: PATTERN");
        else
            return dio_command_refuse("unknown option \"%s\"; diff has --state-only and --ignore",
                                      word);
    }
    if (count != TRACES)
        return dio_command_refuse("diff takes two traces: diorama diff A B");
    if (strcmp(paths[0], "-") == 0 && strcmp(paths[1], "-") == 0)
        return dio_command_refuse("only one of the traces can be standard input");
    return compare_files(paths, desc);
}

int dio_command_diff(int argc, char **argv)
{
    const char **ignored = dio_heap_new((size_t)argc, sizeof *ignored);
    const int status = run(argc, argv, ignored);
    free(ignored);
    return status;
}
