#include "replay/script/snapshot.h"

#include "replay/script/screen_diff.h"
#include "replay/support/output.h"
#include "replay/text/number.h"
#include "replay/text/words.h"

#include <diorama/cells.h>

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

enum { FORMAT_VERSION = 1, MOST_SCREEN = 1 << 22 };

/* The screen has a newline after each row. */
typedef struct snapshot {
    uint64_t picture;
    dio_buffer screen;
} snapshot;

static bool parse_heading(dio_words *words, dio_lines *lines, uint64_t *picture)
{
    dio_line line;
    int64_t version = 0;
    dio_read read = dio_words_read(words, lines, &line);
    if (read == DIO_READ_ONE && dio_words_accept(words, "diorama-snapshot") &&
        dio_words_integer(words, "a version", FORMAT_VERSION, FORMAT_VERSION, &version)) {
        read = dio_words_read(words, lines, &line);
        if (read == DIO_READ_ONE && dio_words_accept(words, "picture") &&
            dio_words_hash(words, picture))
            return true;
    }
    if (read == DIO_READ_FAILED)
        return false;
    dio_problem_set(&words->problem, "this is no snapshot, which begins \"diorama-snapshot 1\" and "
                                     "\"picture HASH\"; --update rewrites it");
    return dio_lines_add_place(lines, &words->problem);
}

/* The rows decide nothing, so whatever has become of them is no reason to fail. */
static void read_rows(dio_lines *lines, dio_buffer *screen)
{
    dio_line line;
    dio_problem ignored;
    while (dio_lines_next(lines, &line, &ignored) == DIO_READ_ONE && screen->length < MOST_SCREEN) {
        const char *left = strchr(line.text, '|');
        const char *right = strrchr(line.text, '|');
        if (left == right)
            continue;
        dio_buffer_add_visible(screen, left + 1, (size_t)(right - left) - 1);
        dio_buffer_add_char(screen, '\n');
    }
}

static bool read_snapshot(const char *path, snapshot *saved, dio_problem *problem)
{
    dio_lines *lines = dio_lines_open(path, problem);
    if (!lines)
        return false;
    dio_words words = {0};
    const bool parsed = parse_heading(&words, lines, &saved->picture);
    if (parsed)
        read_rows(lines, &saved->screen);
    else
        *problem = words.problem;
    dio_words_free(&words);
    dio_lines_close(lines);
    return parsed;
}

/* On the text grid, and whatever the options say, so that the file is the same for everyone. */
static void draw_screen(const dio_frame *frame, bool scalar_only, dio_buffer *screen)
{
    dio_cells *cells = dio_cells_new(&(dio_cells_desc){.width = frame->text_columns,
                                                       .height = frame->text_rows,
                                                       .depth = DIO_DEPTH_NONE,
                                                       .scalar_only = scalar_only});
    if (!cells)
        return;
    dio_cells_draw(cells, frame);
    for (int32_t row = 0; row < frame->text_rows; row++) {
        const dio_cell *cell = dio_cells_row(cells, row);
        for (int32_t column = 0; column < frame->text_columns; column++, cell++) {
            utf8proc_uint8_t bytes[4];
            if (cell->width == 0)
                continue;
            const utf8proc_ssize_t size = utf8proc_encode_char((utf8proc_int32_t)cell->code, bytes);
            dio_buffer_add(screen, (const char *)bytes, (size_t)size);
            dio_buffer_add_text(screen, dio_cells_marks(cells, column, row));
        }
        dio_buffer_add_char(screen, '\n');
    }
    dio_cells_free(cells);
}

/* Bars end each row, so that an editor that trims lines leaves the picture alone. */
static bool write_snapshot(const char *path, const snapshot *taken, dio_problem *problem)
{
    dio_buffer file = {0};
    dio_buffer_printf(&file, "diorama-snapshot %d\npicture ", FORMAT_VERSION);
    dio_buffer_add_hash(&file, taken->picture);
    dio_buffer_add_char(&file, '\n');
    for (const char *row = dio_buffer_text(&taken->screen); *row; row += strcspn(row, "\n") + 1)
        dio_buffer_printf(&file, "|%.*s|\n", (int)strcspn(row, "\n"), row);
    const bool written = dio_output_save(path, file.bytes, file.length, problem);
    dio_buffer_free(&file);
    return written;
}

static void describe_difference(const char *path, const snapshot *saved, const snapshot *taken,
                                dio_buffer *text)
{
    dio_buffer_printf(text, "the picture is not that of %s: expected ", path);
    dio_buffer_add_hash(text, saved->picture);
    dio_buffer_add_text(text, ", found ");
    dio_buffer_add_hash(text, taken->picture);
    dio_buffer_add_char(text, '\n');
    if (!dio_screen_diff_compare(dio_buffer_text(&saved->screen), dio_buffer_text(&taken->screen),
                                 dio_screen_diff_width(), text))
        dio_buffer_add_text(text, "  the characters are the same, so a colour or a fine detail "
                                  "differs; --png shows it\n");
    dio_buffer_add_text(text, "  if the new picture is right, run again with --update");
}

dio_failure_kind dio_snapshot_check(const char *path, const dio_frame *frame,
                                    const dio_snapshot_settings *settings, dio_buffer *text)
{
    if (!frame) {
        dio_buffer_add_text(text, "there is no picture, as the game has no graphics manager");
        return DIO_FAILURE_ASSERTION;
    }
    if (!settings->update && access(path, F_OK) != 0 && errno == ENOENT) {
        dio_buffer_printf(text, "the snapshot %s is missing; --update writes it", path);
        return DIO_FAILURE_ASSERTION;
    }
    dio_problem problem;
    snapshot saved = {0};
    snapshot taken = {.picture = dio_frame_hash(frame)};
    const bool readable = read_snapshot(path, &saved, &problem);
    dio_failure_kind kind = DIO_FAILURE_NONE;
    if (!readable || saved.picture != taken.picture) {
        draw_screen(frame, settings->scalar_only, &taken.screen);
        if (settings->update ? !write_snapshot(path, &taken, &problem) : !readable) {
            dio_buffer_add_text(text, problem.text);
            kind = DIO_FAILURE_INPUT;
        } else if (settings->update) {
            dio_buffer_printf(text, "%s: wrote %s", settings->program, path);
        } else {
            describe_difference(path, &saved, &taken, text);
            kind = DIO_FAILURE_ASSERTION;
        }
    }
    dio_buffer_free(&saved.screen);
    dio_buffer_free(&taken.screen);
    return kind;
}
