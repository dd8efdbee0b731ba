#include "replay/trace/reader.h"

#include "replay/support/heap.h"
#include "replay/text/event.h"
#include "replay/text/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A small compressed file must not be able to fill the memory. */
enum { MOST_COMPRESSED_FRAME = 32 << 20 };

/* Between calls, the words are those of the next "frame" or "end" line, past its number. */
struct dio_trace_reader {
    dio_lines *lines;
    dio_line line;
    dio_words words;
    dio_trace_header header;
    dio_stored_list stored;
    dio_option_list options;
    int64_t frames; /* read so far */
    bool finished;
};

static bool cut_off(dio_trace_reader *reader)
{
    dio_problem *problem = &reader->words.problem;
    if (reader->frames == 0)
        dio_problem_set(problem, "the trace is cut off before its first frame");
    else
        dio_problem_set(problem, "the trace is cut off after frame %lld: it has no \"end\" line",
                        (long long)reader->frames - 1);
    return dio_lines_add_place(reader->lines, problem);
}

/* A last line without a newline that makes no sense is half of one that did. */
static bool add_place(dio_trace_reader *reader)
{
    return reader->line.ended ? dio_lines_add_place(reader->lines, &reader->words.problem)
                              : cut_off(reader);
}

static bool advance(dio_trace_reader *reader)
{
    const dio_read read = dio_words_read(&reader->words, reader->lines, &reader->line);
    if (read == DIO_READ_END || (read == DIO_READ_FAILED && !reader->line.ended))
        return cut_off(reader);
    return read == DIO_READ_ONE;
}

static bool at_boundary(const dio_trace_reader *reader)
{
    const dio_word *first = &reader->words.items[0];
    return !first->quoted &&
           (dio_same_letters(first->text, "frame") || dio_same_letters(first->text, "end"));
}

/* Takes "frame N" or "end N". The details above it are whole only if that is the next number. */
static bool take_number(dio_trace_reader *reader)
{
    dio_words *words = &reader->words;
    const bool last = dio_words_accept(words, "end");
    int64_t number = 0;
    words->next = 1;
    if (!dio_words_integer(words, "a number", 0, INT64_MAX, &number))
        return add_place(reader);
    if (number == reader->frames)
        return true;
    dio_problem_set(&words->problem, "lines are missing or repeated: %s %lld, not %lld",
                    last ? "the frames above number" : "this should be frame",
                    (long long)reader->frames, (long long)number);
    return add_place(reader);
}

/* A later version may add lines that begin with other lower-case words, and nothing else. */
static bool skip_unknown(dio_words *words)
{
    const dio_word *first = dio_words_peek(words, 0);
    if (first->quoted || strspn(first->text, "abcdefghijklmnopqrstuvwxyz-") != first->length)
        return dio_problem_set(&words->problem, "no line of a trace begins with \"%.60s\"",
                               first->text);
    words->next = words->count;
    return true;
}

static bool parse_count(dio_words *words, int64_t *count)
{
    return dio_words_integer(words, "a whole number", 0, INT32_MAX, count);
}

static bool parse_header_line(dio_trace_reader *reader)
{
    dio_words *words = &reader->words;
    dio_trace_header *header = &reader->header;
    if (dio_words_accept(words, "storage"))
        return dio_stored_parse(words, &reader->stored);
    if (dio_words_accept(words, "option"))
        return dio_option_list_parse(words, reader->line.number, &reader->options);
    if (dio_words_accept(words, "compare")) {
        header->by_path = dio_words_accept(words, "by-path");
        words->next = words->count;
        return true;
    }
    if (dio_words_accept(words, "game")) {
        const dio_word *name = dio_words_take(words, "a name");
        snprintf(header->game, sizeof header->game, "%s", name ? name->text : "");
        return name != NULL;
    }
    if (dio_words_accept(words, "seed"))
        return dio_words_seed(words, &header->seed);
    if (dio_words_accept(words, "frame-rate"))
        return parse_count(words, &header->frame_rate);
    if (dio_words_accept(words, "physics-rate"))
        return parse_count(words, &header->physics_rate);
    if (dio_words_accept(words, "canvas"))
        return parse_count(words, &header->width) && parse_count(words, &header->height);
    if (dio_words_accept(words, "objects-from"))
        return parse_count(words, &header->objects_from);
    return skip_unknown(words);
}

static bool read_version(dio_trace_reader *reader)
{
    dio_words *words = &reader->words;
    const dio_read read = dio_words_read(words, reader->lines, &reader->line);
    int64_t version = 0;
    if (read == DIO_READ_FAILED)
        return false;
    if (read == DIO_READ_END || (!reader->line.ended && strncmp("diorama-trace ", reader->line.text,
                                                                reader->line.length) == 0))
        dio_problem_set(&words->problem, "the trace is empty, or cut off in its first line");
    else if (!dio_words_accept(words, "diorama-trace") || !parse_count(words, &version))
        dio_problem_set(&words->problem, "this is no trace: it does not begin \"diorama-trace 1\"");
    else if (version != DIO_TRACE_VERSION)
        dio_problem_set(&words->problem, "the trace is of version %lld, and this Diorama reads %d",
                        (long long)version, DIO_TRACE_VERSION);
    else
        return true;
    return dio_lines_add_place(reader->lines, &words->problem);
}

static bool read_header(dio_trace_reader *reader)
{
    if (!read_version(reader))
        return false;
    while (advance(reader)) {
        if (at_boundary(reader))
            return take_number(reader);
        if (!parse_header_line(reader) || !dio_words_finish(&reader->words))
            return add_place(reader);
    }
    return false;
}

dio_trace_reader *dio_trace_reader_open(dio_lines *lines, dio_problem *problem)
{
    if (!lines)
        return NULL;
    dio_trace_reader *reader = dio_heap_new(1, sizeof *reader);
    reader->lines = lines;
    reader->header.objects_from = -1;
    reader->header.stored = &reader->stored;
    reader->header.options = &reader->options;
    if (read_header(reader))
        return reader;
    *problem = reader->words.problem;
    dio_lines_intact(reader->lines, problem);
    dio_trace_reader_close(reader);
    return NULL;
}

void dio_trace_reader_close(dio_trace_reader *reader)
{
    if (!reader)
        return;
    dio_lines_close(reader->lines);
    dio_words_free(&reader->words);
    dio_stored_free(&reader->stored);
    dio_option_list_free(&reader->options);
    free(reader);
}

const char *dio_trace_reader_name(const dio_trace_reader *reader)
{
    return dio_lines_name(reader->lines);
}

const dio_trace_header *dio_trace_reader_header(const dio_trace_reader *reader)
{
    return &reader->header;
}

bool dio_trace_reader_allows_large(const dio_trace_reader *reader, const char *what,
                                   dio_problem *problem)
{
    if (!dio_lines_compressed(reader->lines))
        return true;
    dio_problem_set(problem, "a compressed trace cannot have %s; gunzip it if it is real", what);
    return dio_lines_add_place(reader->lines, problem);
}

bool dio_trace_reader_is_intact(dio_trace_reader *reader, dio_problem *problem)
{
    return dio_lines_intact(reader->lines, problem);
}

static bool parse_input(dio_words *words, dio_buffer *value)
{
    dio_signal event;
    const dio_read read = dio_event_parse(words, &event);
    if (read == DIO_READ_ONE)
        dio_event_format(value, &event);
    return read == DIO_READ_END ? dio_words_expected(words, "an event") : read == DIO_READ_ONE;
}

static bool parse_hash(dio_words *words, dio_buffer *value)
{
    uint64_t hash = 0;
    const bool parsed = dio_words_hash(words, &hash);
    dio_buffer_add_hash(value, hash);
    return parsed;
}

static bool parse_stage(dio_words *words, dio_buffer *value)
{
    static const char *const stages[] = {"init", "start", "destroy"};
    for (size_t index = 0; index < sizeof stages / sizeof *stages; index++) {
        if (dio_words_accept(words, stages[index])) {
            dio_buffer_add_text(value, stages[index]);
            return true;
        }
    }
    return dio_words_expected(words, "\"init\", \"start\" or \"destroy\"");
}

static bool parse_value(dio_words *words, dio_buffer *value)
{
    const dio_word *word = dio_words_keyword(words, "=") ? dio_words_take(words, "a value") : NULL;
    if (word && word->quoted)
        dio_buffer_add_quoted(value, word->text, word->length);
    else if (word)
        dio_buffer_add_visible(value, word->text, word->length);
    return word != NULL;
}

static dio_mark accept_mark(dio_words *words)
{
    for (dio_mark mark = DIO_MARKS - 1; mark > DIO_MARK_NONE; mark--)
        if (dio_words_accept(words, dio_mark_keyword(mark)))
            return mark;
    return DIO_MARK_NONE;
}

static bool parse_type(dio_words *words, dio_trace_frame *frame, const char *name)
{
    int64_t tid = 0;
    if (!parse_count(words, &tid))
        return false;
    dio_buffer_add_integer(dio_trace_frame_add(frame, DIO_DETAIL_TYPE, name), tid);
    frame->details[frame->count - 1].mark = accept_mark(words);
    return true;
}

static bool parse_part(dio_words *words, dio_trace_frame *frame, dio_detail_kind kind,
                       const char *owner)
{
    const dio_mark mark = accept_mark(words);
    if (mark == DIO_MARK_NONE)
        return dio_words_expected(words, "a kind of owner, such as \"entity\"");
    const char *type = mark == DIO_MARK_SCENE ? "" : dio_words_name(words, "a type's name");
    if (type)
        dio_trace_frame_add_part(frame, kind, owner, mark, type);
    return type != NULL;
}

static bool parse_detail(dio_words *words, dio_trace_frame *frame)
{
    dio_detail_kind kind = DIO_DETAIL_SET;
    if (!dio_words_accept(words, "set")) {
        kind = DIO_DETAIL_INPUT;
        while (kind < DIO_DETAIL_KINDS && !dio_words_accept(words, dio_detail_keyword(kind)))
            kind++;
    }
    if (kind == DIO_DETAIL_KINDS)
        return skip_unknown(words);
    if (kind == DIO_DETAIL_INPUT)
        return parse_input(words, dio_trace_frame_add(frame, kind, ""));
    if (kind == DIO_DETAIL_RANDOM)
        return parse_hash(words, dio_trace_frame_add(frame, kind, ""));

    const dio_word *name = dio_words_take(words, "a name");
    if (!name)
        return false;
    if (kind == DIO_DETAIL_TYPE)
        return parse_type(words, frame, name->text);
    if (kind == DIO_DETAIL_NEW || kind == DIO_DETAIL_DROP)
        return parse_part(words, frame, kind, name->text);
    dio_buffer *value = dio_trace_frame_add(frame, kind, name->text);
    if (kind == DIO_DETAIL_SET)
        return parse_value(words, value);
    if (kind == DIO_DETAIL_SCENE)
        return parse_stage(words, value);
    return kind != DIO_DETAIL_ASSET || parse_hash(words, value);
}

static bool read_frame(dio_trace_reader *reader, dio_trace_frame *frame)
{
    dio_words *words = &reader->words;
    if (!dio_words_keyword(words, "state") || !dio_words_hash(words, &frame->state) ||
        !dio_words_keyword(words, "picture") || !dio_words_hash(words, &frame->picture) ||
        !dio_words_finish(words))
        return add_place(reader);
    reader->frames++;
    while (advance(reader)) {
        if (at_boundary(reader))
            return take_number(reader);
        if (!parse_detail(words, frame) || !dio_words_finish(words))
            return add_place(reader);
        if (frame->text.length + frame->count * sizeof(dio_detail) > MOST_COMPRESSED_FRAME &&
            !dio_trace_reader_allows_large(reader, "a frame of over 32 MB", &words->problem))
            return false;
    }
    return false;
}

static bool read_end(dio_trace_reader *reader)
{
    dio_words *words = &reader->words;
    if (!dio_words_keyword(words, "frames") || !dio_words_finish(words))
        return add_place(reader);
    dio_line after;
    const dio_read read = dio_words_read(words, reader->lines, &after);
    if (read == DIO_READ_ONE) {
        dio_problem_set(&words->problem, "there is more after the end of the trace");
        return dio_lines_add_place(reader->lines, &words->problem);
    }
    reader->finished = read == DIO_READ_END;
    return reader->finished;
}

dio_read dio_trace_reader_next(dio_trace_reader *reader, dio_trace_frame *frame,
                               dio_problem *problem)
{
    dio_trace_frame_cut(frame, 0);
    frame->number = reader->frames;
    frame->line = reader->line.number;
    if (reader->finished)
        return DIO_READ_END;
    const bool last = dio_same_letters(reader->words.items[0].text, "end");
    if (last ? read_end(reader) : read_frame(reader, frame))
        return last ? DIO_READ_END : DIO_READ_ONE;
    *problem = reader->words.problem;
    dio_lines_intact(reader->lines, problem);
    return DIO_READ_FAILED;
}
