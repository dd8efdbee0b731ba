#include "replay/text/lines.h"

#include "replay/support/buffer.h"
#include "replay/support/heap.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* Real text shrinks to a tenth or a twentieth, and endless repetition to a thousandth. */
enum { STRETCH = 4 << 20, MOST_RATIO = 200, MOST_UNREAD = 64 << 20 };

struct dio_lines {
    char *name;
    int descriptor; /* -1 for a view */
    bool owned;
    gzFile compressed;
    size_t stretch;       /* of text since the ratio was last looked at, */
    z_off_t stretch_from; /* and where in the file that was */
    const char *fault;    /* that has been found in a compressed file */
    bool is_cut;
    const char *view;
    size_t view_size;
    int64_t number;
    bool drained;
    bool after_return; /* so a newline that comes next belongs to the last line */
    size_t start, end;
    char bytes[2 * DIO_LINE_MOST + 1];
};

dio_lines *dio_lines_view(const char *bytes, size_t size, const char *name)
{
    dio_lines *lines = dio_heap_new(1, sizeof *lines);
    lines->name = dio_heap_copy(name, strlen(name));
    lines->descriptor = -1;
    lines->view = bytes;
    lines->view_size = size;
    return lines;
}

dio_lines *dio_lines_borrow(int descriptor, const char *name)
{
    dio_lines *lines = dio_lines_view(NULL, 0, name);
    lines->descriptor = descriptor;
    lseek(descriptor, 0, SEEK_SET);
    return lines;
}

dio_lines *dio_lines_open(const char *path, dio_problem *problem)
{
    const bool standard = strcmp(path, "-") == 0;
    const int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) {
        dio_problem_set(problem, "%s: cannot read it: %s", path, strerror(errno));
        return NULL;
    }
    dio_lines *lines = dio_lines_view(NULL, 0, standard ? "<stdin>" : path);
    lines->descriptor = descriptor;
    lines->owned = !standard;
    if (dio_name_has_ending(path, ".gz") && !(lines->compressed = gzdopen(descriptor, "rb"))) {
        dio_problem_set(problem, "%s: cannot read it: out of memory", path);
        dio_lines_close(lines);
        return NULL;
    }
    return lines;
}

void dio_lines_close(dio_lines *lines)
{
    if (!lines)
        return;
    if (lines->compressed)
        gzclose(lines->compressed);
    else if (lines->owned)
        close(lines->descriptor);
    free(lines->name);
    free(lines);
}

const char *dio_lines_name(const dio_lines *lines)
{
    return lines->name;
}

bool dio_lines_add_place(const dio_lines *lines, dio_problem *problem)
{
    return dio_problem_set(problem, "%s:%lld: %s", lines->name,
                           (long long)(lines->number ? lines->number : 1), problem->text);
}

bool dio_lines_compressed(const dio_lines *lines)
{
    return lines->compressed != NULL;
}

/* As read(). A failure leaves its cause in `fault`, or else in errno. */
static ssize_t decompress(dio_lines *lines, char *bytes, size_t size)
{
    int error = Z_OK;
    const int found = lines->fault ? -1 : gzread(lines->compressed, bytes, (unsigned)size);
    gzerror(lines->compressed, &error);
    if (lines->fault || (found < 0 && error == Z_ERRNO))
        return -1;
    /* That may come with the last bytes, and not again with the read that finds no more. */
    lines->is_cut = error == Z_BUF_ERROR || (found == 0 && lines->is_cut);
    if (found <= 0 && (error != Z_OK || lines->is_cut))
        lines->fault =
            lines->is_cut ? "the compressed file is cut off" : "the compressed file is damaged";
    lines->stretch += found > 0 ? (size_t)found : 0;
    if (lines->stretch >= STRETCH) {
        const z_off_t offset = gzoffset(lines->compressed);
        if (offset >= 0 && offset - lines->stretch_from < STRETCH / MOST_RATIO)
            lines->fault = "the compressed file is enormous: it grows over 200 times";
        lines->stretch_from = offset;
        lines->stretch = 0;
    }
    return lines->fault ? -1 : found;
}

static bool refuse(const dio_lines *lines, dio_problem *problem)
{
    return dio_problem_set(problem, "%s: cannot read it: %s", lines->name,
                           lines->fault ? lines->fault : strerror(errno));
}

bool dio_lines_intact(dio_lines *lines, dio_problem *problem)
{
    ssize_t found = lines->compressed != NULL;
    for (size_t total = 0; found > 0 && total < MOST_UNREAD; total += (size_t)found)
        found = decompress(lines, lines->bytes, sizeof lines->bytes - 1);
    return found >= 0 || refuse(lines, problem);
}

/* Moves the unread bytes to the front, and adds more. */
static bool refill(dio_lines *lines)
{
    memmove(lines->bytes, lines->bytes + lines->start, lines->end - lines->start);
    lines->end -= lines->start;
    lines->start = 0;
    size_t size = sizeof lines->bytes - 1 - lines->end;
    if (lines->descriptor >= 0) {
        ssize_t found = 0;
        do
            found = lines->compressed ? decompress(lines, lines->bytes + lines->end, size)
                                      : read(lines->descriptor, lines->bytes + lines->end, size);
        while (found < 0 && errno == EINTR && !lines->compressed);
        if (found < 0)
            return false;
        size = (size_t)found;
    } else if ((size = size < lines->view_size ? size : lines->view_size) > 0) {
        memcpy(lines->bytes + lines->end, lines->view, size);
        lines->view += size;
        lines->view_size -= size;
    }
    lines->end += size;
    lines->bytes[lines->end] = '\0';
    lines->drained = size == 0;
    return true;
}

static bool looks_like_utf16(const char *bytes, size_t size)
{
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        return true;
    return size >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] && !bytes[0] != !bytes[1];
}

/* Whether the `length` bytes at the start, which a line ending or a NUL follows, are a line. */
static bool accept_line(const dio_lines *lines, size_t length, dio_problem *problem)
{
    const char *text = lines->bytes + lines->start;
    const size_t available = lines->end - lines->start;
    if (lines->number == 1 && looks_like_utf16(text, available))
        dio_problem_set(problem, "the file is in UTF-16; save it as UTF-8");
    else if (lines->number == 1 && strncmp(text, "\x1f\x8b", 2) == 0)
        dio_problem_set(problem, "this is compressed; give it by a name that ends in .gz");
    else if (length >= DIO_LINE_MOST)
        dio_problem_set(problem, "the line is too long; the limit is 64 KiB");
    else if (length < available && text[length] == '\0')
        dio_problem_set(problem, "there is a NUL byte here, so this is not a text file");
    else
        return true;
    return dio_lines_add_place(lines, problem);
}

dio_read dio_lines_next(dio_lines *lines, dio_line *line, dio_problem *problem)
{
    size_t length = 0;
    for (;;) {
        if (lines->after_return && lines->start < lines->end) {
            lines->start += lines->bytes[lines->start] == '\n';
            lines->after_return = false;
        }
        length += strcspn(lines->bytes + lines->start + length, "\r\n");
        if (lines->start + length < lines->end || length >= DIO_LINE_MOST || lines->drained)
            break;
        if (!refill(lines)) {
            refuse(lines, problem);
            return DIO_READ_FAILED;
        }
    }
    if (lines->start == lines->end)
        return DIO_READ_END;
    lines->number++;
    if (!accept_line(lines, length, problem))
        return DIO_READ_FAILED;

    char *text = lines->bytes + lines->start;
    const bool ended = lines->start + length < lines->end;
    lines->after_return = text[length] == '\r';
    lines->start += length + ended;
    text[length] = '\0';
    /* A byte-order mark can begin any line of files that were joined with cat. */
    const size_t mark = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    /* DOS tools end a file with Ctrl-Z. */
    if (!ended && length > mark && text[length - 1] == '\x1a')
        text[--length] = '\0';
    *line = (dio_line){text + mark, length - mark, lines->number, ended};
    return DIO_READ_ONE;
}
