/* The pieces that both formats are made of. */
#include "replay/script/duration.h"
#include "replay/script/screen_diff.h"
#include "replay/script/script.h"
#include "replay/text/event.h"
#include "replay/text/number.h"
#include "replay/text/table.h"
#include "replay/text/value.h"
#include "replay/trace/reader.h"
#include "tests/harness/test.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *real_text(dio_buffer *text, double value, bool single)
{
    dio_buffer_cut(text, 0);
    dio_buffer_add_real(text, value, single);
    return text->bytes;
}

TEST(reals_are_written_short)
{
    dio_buffer text = {0};
    CHECK_TEXT(real_text(&text, 0.1f, true), "0.1");
    CHECK_TEXT(real_text(&text, 0.1f, false), "0.10000000149011612");
    CHECK_TEXT(real_text(&text, -28, true), "-28");
    CHECK_TEXT(real_text(&text, 1.0f / 60, true), "0.016666668");
    CHECK_TEXT(real_text(&text, -0.0, true), "-0");
    CHECK_TEXT(real_text(&text, 1.5e-7f, true), "1.5e-07");
    CHECK_TEXT(real_text(&text, FLT_MAX, true), "3.4028235e+38");
    CHECK_TEXT(real_text(&text, -INFINITY, false), "-inf");
    CHECK_TEXT(real_text(&text, -NAN, false), "nan");
    dio_buffer_free(&text);
}

TEST(every_real_reads_back_as_it_was)
{
    dio_buffer text = {0};
    dio_random random = dio_random_seeded(1);
    int wrong = 0;
    for (int round = 0; round < 6000; round++) {
        const uint64_t bits = dio_random_bits(&random);
        double wide = 0, read = 0;
        float narrow = 0;
        memcpy(&wide, &bits, sizeof wide);
        memcpy(&narrow, &bits, sizeof narrow);
        if (round % 8 != 0) {
            wide = ldexp((double)(bits >> 11), round % 64 - 76);
            narrow = (float)wide;
        }
        if (isfinite(wide))
            wrong += !dio_parse_real(real_text(&text, wide, false), &read) || read != wide;
        if (isfinite(narrow))
            wrong += strtof(real_text(&text, narrow, true), NULL) != narrow;
    }
    CHECK_INT(wrong, 0);
    dio_buffer_free(&text);
}

TEST(any_bytes_survive_quoting_as_one_printable_word)
{
    dio_buffer text = {0};
    dio_words words = {0};
    dio_random random = dio_random_seeded(2);
    for (int round = 0; round < 3000; round++) {
        static const char awkward[] = "a#\"\\ =\n\x1b\xc2\xa0\x9b\xe2\x80\x9c\xef\xbb\xbf";
        char bytes[6];
        const size_t length = (size_t)round % (sizeof bytes + 1);
        for (size_t at = 0; at < length; at++)
            bytes[at] = awkward[dio_random_int(&random, 0, sizeof awkward - 1)];
        dio_buffer_cut(&text, 0);
        dio_buffer_add_word(&text, bytes, length);
        REQUIRE(strlen(text.bytes) == text.length && !strpbrk(text.bytes, "\n\x1b"));
        REQUIRE(!strstr(text.bytes, "\xc2\x9b"));
        REQUIRE(dio_words_split(&words, text.bytes, text.length) && words.count == 1);
        REQUIRE(words.items[0].length == length && memcmp(words.items[0].text, bytes, length) == 0);
    }
    CHECK_INT(words.count, 1);
    dio_words_free(&words);
    dio_buffer_free(&text);
}

TEST(every_position_of_an_axis_reads_back)
{
    dio_buffer text = {0};
    dio_words words = {0};
    int wrong = 0;
    for (int value = -32767; value <= 32767; value += abs(value) < 32700 ? 7 : 1) {
        dio_signal event = {.kind = DIO_SIGNAL_PAD_AXIS,
                            .pad = {.axis = DIO_AXIS_LEFT_Y, .value = value}};
        dio_buffer_cut(&text, 0);
        dio_event_format(&text, &event);
        wrong += !dio_words_split(&words, text.bytes, text.length) ||
                 dio_event_parse(&words, &event) != DIO_READ_ONE || event.pad.value != value;
    }
    CHECK_INT(wrong, 0);
    CHECK_TEXT(text.bytes, "axis left-y 1");
    dio_words_free(&words);
    dio_buffer_free(&text);
}

static int64_t frames_in(const char *text, int32_t rate)
{
    dio_words words = {0};
    int64_t frames = 0;
    const bool parsed =
        dio_words_split(&words, text, strlen(text)) && dio_duration_parse(&words, rate, &frames);
    dio_words_free(&words);
    return parsed ? frames : -1;
}

TEST(times_round_up_exactly)
{
    CHECK_INT(frames_in("0.1s", 60), 6);
    CHECK_INT(frames_in("0.100000001s", 60), 7);
    CHECK_INT(frames_in("1.1s", 50), 55);
    CHECK_INT(frames_in("16ms", 60), 1);
    CHECK_INT(frames_in("17ms", 60), 2);
    CHECK_INT(frames_in(".5 S", 25), 13);
    CHECK_INT(frames_in("0ms", 60), 0);
    CHECK_INT(frames_in("100000000", 10000), 100000000);
    const char *refused[] = {"100000001", "1666667s", "99999999999999999999999ms",
                             "-1",        "1.5",      "1e3",
                             "1,5s",      "2m",       "2 minutes",
                             "s",         "",         "1."};
    for (size_t index = 0; index < sizeof refused / sizeof *refused; index++)
        CHECK_THAT(frames_in(refused[index], 60) == -1, "\"%s\" was taken", refused[index]);
}

static void check_refused(const char *text, const char *message)
{
    dio_problem problem = {{0}};
    dio_script *script = dio_script_read(dio_lines_view(text, strlen(text), "f"), 60, &problem);
    CHECK_THAT(!script, "\"%s\" was taken", text);
    CHECK_CONTAINS(problem.text, message);
    dio_script_free(script);
}

TEST(a_line_of_the_wrong_form_is_refused_with_its_cause)
{
    check_refused("\r\n# one\r\n\nwait 1 2", "f:4: expected s, ms, frames or the end of the line");
    check_refused("press", "expected a key, a button or an action after \"press\"");
    check_refused("tap a b", "expected the end of the line after \"a\", found \"b\"");
    check_refused("hold a", "expected a time");
    check_refused("wait 1\nseed 1", "before any frame");
    check_refused("seed -1", "from 0 to 18446744073709551615");
    check_refused("expect a.x = 1", "expected ==, !=, <, <=, > or >= after \"a.x\", found \"=\"");
    check_refused("expect a.x == 1,5", "a point and no comma");
    check_refused("expect a.x == 1e999", "no number that a field can hold");
    check_refused("expect a.x < 1 +- 2", "only with == or !=");
    check_refused("expect txet \"a\"", "did you mean \"text\"?");
    check_refused("expect text \"\"", "expected some text");
    check_refused("expect text Coins 1", "found \"1\"");
    check_refused("expect text “a”", "curled a quote");
    check_refused("expect text \"a\\nb\"", "within one row");
    check_refused("expect a.x == 1 +- -2", "a tolerance of 0 or more");
    check_refused("expect scene level", "expected == or !=");
    check_refused("focus maybe", "\"on\" or \"off\"");
    check_refused("type \"a", "closing quote");
    check_refused("type \"\\q\"", "a backslash must begin");
    check_refused("type \"\\n\"", "tap its key instead");
    check_refused("type \"caf\xe9\"", "not UTF-8");
    check_refused("axis left-z 1", "did you mean \"left-x\"?");
    check_refused("axis left-trigger -0.5", "from 0 to 1");
    check_refused("connect pad 8", "from 0 to 7");
    check_refused("mouse 1 99999999999", "a y in pixels");
}

TEST(a_line_may_be_just_under_64_KiB_and_end_across_a_refill)
{
    enum { SIZE = 2 * DIO_LINE_MOST + 2 };
    char *bytes = malloc(SIZE + DIO_LINE_MOST);
    REQUIRE(bytes);
    memset(bytes, 'x', SIZE + DIO_LINE_MOST);
    bytes[DIO_LINE_MOST - 1] = '\n';
    bytes[2 * DIO_LINE_MOST - 1] = '\r';
    bytes[(size_t)2 * DIO_LINE_MOST] = '\n';
    dio_lines *lines = dio_lines_view(bytes, SIZE + DIO_LINE_MOST - 1, "f");
    dio_line line;
    dio_problem problem;
    for (int number = 1; number <= 2; number++)
        CHECK(dio_lines_next(lines, &line, &problem) == DIO_READ_ONE &&
              line.length == DIO_LINE_MOST - 1);
    CHECK_INT(dio_lines_next(lines, &line, &problem), DIO_READ_FAILED);
    CHECK_CONTAINS(problem.text, "f:3: the line is too long");
    dio_lines_close(lines);
    free(bytes);
}

TEST(a_long_string_is_abridged_but_still_tells_changes)
{
    static char bytes[100000];
    memset(bytes, '\1', sizeof bytes);
    const dio_scalar scalar = {
        .value = {.kind = DIO_FIELD_STRING, .text = bytes, .length = sizeof bytes}};
    dio_buffer before = {0}, after = {0};
    dio_scalar_format(&before, &scalar);
    bytes[sizeof bytes - 1] = 'x';
    dio_scalar_format(&after, &scalar);
    CHECK(before.length < 400 && strcmp(before.bytes, after.bytes) != 0);
    CHECK_CONTAINS(before.bytes, "(100000 bytes, ");
    dio_buffer_free(&before);
    dio_buffer_free(&after);
}

TEST(a_trace_cut_at_any_byte_is_said_to_be_cut_off)
{
    static const char whole[] = "diorama-trace 1\ngame \"a b\"\nseed 12\n"
                                "frame 0 state 0123456789abcdef picture 0123456789abcdef\n"
                                "  input press left\n  set a.b = \"c d\"\n"
                                "frame 1 state 0123456789abcdef picture 0123456789abcdef\n"
                                "end 2 frames";
    for (size_t size = 0; size < sizeof whole; size++) {
        dio_problem problem = {{0}};
        dio_trace_frame frame = {0};
        dio_trace_reader *reader =
            dio_trace_reader_open(dio_lines_view(whole, size, "f"), &problem);
        dio_read read = reader ? DIO_READ_ONE : DIO_READ_FAILED;
        while (read == DIO_READ_ONE)
            read = dio_trace_reader_next(reader, &frame, &problem);
        CHECK_INT(read, size == sizeof whole - 1 ? DIO_READ_END : DIO_READ_FAILED);
        if (read == DIO_READ_FAILED)
            CHECK_CONTAINS(problem.text, "cut off");
        dio_trace_frame_free(&frame);
        dio_trace_reader_close(reader);
    }
}

TEST(the_table_keeps_what_is_not_removed)
{
    dio_table table = {0};
    char name[16];
    for (int number = 0; number < 1000; number++) {
        snprintf(name, sizeof name, "%d", number);
        dio_table_enter(&table, name)->number = number;
        snprintf(name, sizeof name, "%d", number / 2);
        dio_table_remove(&table, name);
    }
    CHECK_INT(table.count, 500);
    CHECK(!dio_table_find(&table, "499"));
    CHECK(dio_table_find(&table, "500") && dio_table_find(&table, "500")->number == 500);
    dio_table_free(&table);
}

TEST(screens_too_wide_for_the_terminal_show_the_columns_that_differ)
{
    dio_buffer text = {0};
    CHECK(dio_screen_diff_compare("0123456789012345678901234世789\nsame\n",
                                  "0123456789012345678901234ab789\nsame\n", NULL, 40, &text));
    CHECK_TEXT(text.bytes, "   expected           found (columns 15 to 30)\n"
                           "! |45678901234世789| |45678901234ab789|\n"
                           "              ^^                 ^^\n"
                           "  |                | |                |\n");
    dio_buffer_free(&text);
}
