#include "replay/script/snapshot.h"

#include "replay/script/picture_diff.h"
#include "replay/script/screen_diff.h"
#include "replay/support/output.h"
#include "replay/text/base64.h"
#include "replay/text/number.h"
#include "replay/text/words.h"

#include <diorama/cells.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

enum { FORMAT_VERSION = 1, MOST_SCREEN = 1 << 22, MOST_PACKED = 1 << 27, BYTES_A_LINE = 72 };

/* The screen has a newline after each row. */
typedef struct snapshot {
    uint64_t picture;
    dio_buffer screen;
    dio_buffer packed;
} snapshot;

static void free_snapshot(snapshot *self)
{
    dio_buffer_free(&self->screen);
    dio_buffer_free(&self->packed);
}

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

/* The rest decides nothing, so whatever has become of it is no reason to fail. */
static void read_rest(dio_lines *lines, snapshot *saved)
{
    dio_buffer *screen = &saved->screen;
    dio_line line;
    dio_problem ignored;
    while (dio_lines_next(lines, &line, &ignored) == DIO_READ_ONE && screen->length < MOST_SCREEN &&
           saved->packed.length < MOST_PACKED) {
        const char *word = line.text + strspn(line.text, " \t");
        if (strncmp(word, "data", 4) == 0)
            dio_base64_decode(&saved->packed, word + 4 + strspn(word + 4, " \t"));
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
        read_rest(lines, saved);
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
    for (size_t at = 0; at < taken->packed.length; at += BYTES_A_LINE) {
        const size_t left = taken->packed.length - at;
        dio_buffer_add_text(&file, "data ");
        dio_buffer_add_base64(&file, taken->packed.bytes + at,
                              left < BYTES_A_LINE ? left : BYTES_A_LINE);
        dio_buffer_add_char(&file, '\n');
    }
    const bool written = dio_output_save(path, file.bytes, file.length, problem);
    dio_buffer_free(&file);
    return written;
}

static void describe_difference(const snapshot *saved, const snapshot *taken,
                                const dio_frame *frame, dio_failure *failure, dio_buffer *text)
{
    dio_buffer hashes[2] = {{0}}, details = {0};
    dio_buffer_add_hash(&hashes[0], saved->picture);
    dio_buffer_add_hash(&hashes[1], taken->picture);
    dio_buffer_printf(text, "the picture is not that of %s: expected %s, found %s\n",
                      failure->snapshot.text, hashes[0].bytes, hashes[1].bytes);
    dio_saved_frame *picture = dio_saved_frame_unpack(&saved->packed, saved->picture);
    bool *marks = picture ? dio_picture_diff(&picture->frame, frame, failure, &details) : NULL;
    const dio_screen_marks known = {marks, (size_t)frame->text_columns, (size_t)frame->text_rows};
    if (!dio_screen_diff_compare(dio_buffer_text(&saved->screen), dio_buffer_text(&taken->screen),
                                 marks ? &known : NULL, dio_screen_diff_width(), text) &&
        !picture)
        dio_buffer_add_text(text, "  the characters are the same, and the file has no picture to "
                                  "tell which colour or detail differs\n");
    dio_buffer_printf(text, "%s  if the new picture is right, run again with --update",
                      dio_buffer_text(&details));
    if (!failure->path[0])
        dio_failure_set_values(failure, "picture", hashes[0].bytes, hashes[1].bytes);
    free(marks);
    dio_saved_frame_free(picture);
    dio_buffer_free(&details);
    dio_buffer_free(&hashes[0]);
    dio_buffer_free(&hashes[1]);
}

dio_saved_frame *dio_snapshot_read_picture(const char *path)
{
    dio_problem ignored;
    snapshot saved = {0};
    dio_saved_frame *picture = read_snapshot(path, &saved, &ignored)
                                   ? dio_saved_frame_unpack(&saved.packed, saved.picture)
                                   : NULL;
    free_snapshot(&saved);
    return picture;
}

static dio_failure_kind update(const char *path, const dio_frame *frame,
                               const dio_snapshot_settings *settings, dio_buffer *text)
{
    snapshot taken = {.picture = dio_frame_hash(frame)};
    dio_saved_frame *old = dio_snapshot_read_picture(path);
    const bool current = old && dio_frame_hash(&old->frame) == taken.picture;
    dio_saved_frame_free(old);
    if (current)
        return DIO_FAILURE_NONE;
    dio_problem message;
    draw_screen(frame, settings->scalar_only, &taken.screen);
    const bool written = dio_saved_frame_pack(&taken.packed, frame)
                             ? write_snapshot(path, &taken, &message)
                             : dio_problem_set(&message, "cannot write %s: out of memory", path);
    if (written)
        dio_problem_set(&message, "%s: wrote %s", settings->program, path);
    dio_buffer_add_text(text, message.text);
    free_snapshot(&taken);
    return written ? DIO_FAILURE_NONE : DIO_FAILURE_INPUT;
}

dio_failure_kind dio_snapshot_check(const char *path, const dio_frame *frame,
                                    const dio_snapshot_settings *settings, dio_failure *failure,
                                    dio_buffer *text)
{
    if (!frame) {
        dio_buffer_add_text(text, "there is no picture, as the game has no graphics manager");
        return DIO_FAILURE_ASSERTION;
    }
    if (settings->update)
        return update(path, frame, settings, text);
    dio_problem problem;
    snapshot saved = {0};
    snapshot taken = {.picture = dio_frame_hash(frame)};
    dio_failure_kind kind = DIO_FAILURE_NONE;
    if (access(path, F_OK) != 0 && errno == ENOENT) {
        dio_problem_set(&problem, "the snapshot %s is missing; --update writes it", path);
        dio_buffer_add_text(text, problem.text);
        kind = DIO_FAILURE_ASSERTION;
    } else if (!read_snapshot(path, &saved, &problem)) {
        dio_buffer_add_text(text, problem.text);
        kind = DIO_FAILURE_INPUT;
    } else if (saved.picture != taken.picture) {
        dio_problem_set(&failure->snapshot, "%s", path);
        draw_screen(frame, settings->scalar_only, &taken.screen);
        describe_difference(&saved, &taken, frame, failure, text);
        kind = DIO_FAILURE_ASSERTION;
    }
    free_snapshot(&saved);
    free_snapshot(&taken);
    return kind;
}
