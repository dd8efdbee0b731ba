/* `diorama embed DIR OUT.c`: a source file that builds a folder's files into a game. */
#include "replay/support/buffer.h"
#include "replay/support/heap.h"
#include "replay/support/output.h"
#include "tool/command.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A compiler needs several times this in memory. */
enum { MOST_BYTES = 256 << 20, LINE_LENGTH = 92 };

typedef struct listing {
    dio_buffer path; /* of what is being looked at */
    size_t start;    /* of its name within the folder */
    struct stat output;
    bool output_exists;
    char **names;
    size_t count, capacity;
    uintmax_t size;
    dio_problem problem;
} listing;

/* A folder that is being listed, and those that it is in. */
typedef struct ancestor {
    struct stat about;
    const struct ancestor *parent;
} ancestor;

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool refuse(listing *list, const char *cause)
{
    return dio_problem_set(&list->problem, "%s: %s", dio_buffer_text(&list->path), cause);
}

static bool add_file(listing *list, const struct stat *about)
{
    if (!S_ISREG(about->st_mode))
        return refuse(list, "a device or pipe, not a file");
    if (list->output_exists && same_file(about, &list->output))
        return true;
    list->size += (uintmax_t)about->st_size;
    if (list->size > MOST_BYTES)
        return refuse(list, "too large: with this the files have more than 256 MiB");
    list->names =
        dio_heap_reserve(list->names, &list->capacity, list->count + 1, sizeof *list->names);
    list->names[list->count++] =
        dio_heap_copy(list->path.bytes + list->start, list->path.length - list->start);
    return true;
}

static bool add_folder(listing *list, const ancestor *self)
{
    for (const ancestor *above = self->parent; above; above = above->parent)
        if (same_file(&above->about, &self->about))
            return refuse(list, "a link to a folder that it is in");
    DIR *folder = opendir(dio_buffer_text(&list->path));
    if (!folder)
        return refuse(list, strerror(errno));
    const size_t length = list->path.length;
    bool sound = true;
    while (sound) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            sound = errno == 0 || refuse(list, strerror(errno));
            break;
        }
        if (entry->d_name[0] == '.')
            continue;
        dio_buffer_printf(&list->path, "/%s", entry->d_name);
        ancestor next = {.parent = self};
        if (stat(list->path.bytes, &next.about) != 0)
            sound = refuse(list, strerror(errno));
        else
            sound =
                S_ISDIR(next.about.st_mode) ? add_folder(list, &next) : add_file(list, &next.about);
        dio_buffer_cut(&list->path, length);
    }
    closedir(folder);
    return sound;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool make_list(listing *list, const char *folder, const char *to)
{
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/')
        length--;
    dio_buffer_add(&list->path, folder, length);
    list->start = length + 1;
    list->output_exists = stat(to, &list->output) == 0;
    ancestor top = {.parent = NULL};
    if (stat(folder, &top.about) != 0)
        return refuse(list, strerror(errno));
    if (!add_folder(list, &top))
        return false;
    if (list->count == 0)
        return refuse(list, "there are no files in it");
    qsort(list->names, list->count, sizeof *list->names, compare_names);
    return true;
}

/* Compilers read a string many times faster than a list of numbers. A question mark could start a
 * trigraph, and an escape of three digits cannot run on into the next byte. */
static void add_literal(dio_buffer *text, const char *bytes, size_t size)
{
    size_t line = text->length;
    dio_buffer_add_char(text, '"');
    for (size_t i = 0; i < size; i++) {
        if (text->length - line > LINE_LENGTH) {
            dio_buffer_add_text(text, "\"\n     \"");
            line = text->length;
        }
        const uint8_t byte = (uint8_t)bytes[i];
        const char escape[] = {'\\', (char)('0' + (byte >> 6)), (char)('0' + (byte >> 3 & 7)),
                               (char)('0' + (byte & 7))};
        if (byte < ' ' || byte > '~' || strchr("\"\\?", byte))
            dio_buffer_add(text, escape, sizeof escape);
        else
            dio_buffer_add_char(text, (char)byte);
    }
    dio_buffer_add_char(text, '"');
}

/* Adds the file's entry to the text, which is sent on as it grows. */
static bool write_file(listing *list, const char *name, dio_buffer *text, dio_output *output)
{
    dio_buffer_printf(&list->path, "/%s", name);
    FILE *file = fopen(list->path.bytes, "rb");
    if (!file)
        return refuse(list, strerror(errno));
    dio_buffer_add_text(text, "    {");
    add_literal(text, name, strlen(name));
    dio_buffer_add_char(text, ',');
    char block[1 << 16];
    size_t size = 0, got = 0;
    do {
        size += got = fread(block, 1, sizeof block, file);
        dio_buffer_add_text(text, "\n     ");
        add_literal(text, block, got);
        dio_output_write(output, text->bytes, text->length);
        dio_buffer_cut(text, 0);
    } while (got == sizeof block);
    const bool sound = !ferror(file) || refuse(list, strerror(errno));
    fclose(file);
    dio_buffer_printf(text, ",\n     %zu},\n", size);
    dio_buffer_cut(&list->path, list->start - 1);
    return sound;
}

static bool write_source(listing *list, const char *to)
{
    dio_output *output = dio_output_open(to, &list->problem);
    if (!output)
        return false;
    dio_buffer text = {0};
    dio_buffer_add_text(&text, "/* Written by `diorama embed`. Compile it with the game. */\n"
                               "#include <diorama/embedded.h>\n\n"
                               "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n\n"
                               "static const dio_embedded_file files[] = {\n");
    bool sound = true;
    for (size_t i = 0; i < list->count && sound; i++)
        sound = write_file(list, list->names[i], &text, output);
    const char *slash = strrchr(list->path.bytes, '/');
    const char *name = slash ? slash + 1 : list->path.bytes;
    dio_buffer_add_text(&text, "};\n\nconst dio_embedded_folder dio_embedded = {");
    add_literal(&text, name, strlen(name));
    dio_buffer_printf(&text, ", files, %zu};\n", list->count);
    dio_output_write(output, text.bytes, text.length);
    dio_buffer_free(&text);
    if (sound)
        return dio_output_close(output, &list->problem);
    dio_output_abandon(output);
    return false;
}

int dio_command_embed(int argc, char **argv)
{
    const char *names[2];
    if (!dio_command_take_two(argc, argv, "a folder and a file: diorama embed DIR OUT.c", names))
        return DIO_EXIT_USAGE;
    if (!dio_command_ends_in(names[1], ".c"))
        return dio_command_refuse("%s: the output's name must end in .c", names[1]);
    if (!names[0][0])
        return dio_command_refuse("embed: the folder's name is empty");
    dio_command_catch_signals();
    listing list = {0};
    const bool done = make_list(&list, names[0], names[1]) && write_source(&list, names[1]);
    for (size_t i = 0; i < list.count; i++)
        free(list.names[i]);
    free(list.names);
    dio_buffer_free(&list.path);
    return done ? DIO_EXIT_SUCCESS : dio_command_refuse("%s", list.problem.text);
}
