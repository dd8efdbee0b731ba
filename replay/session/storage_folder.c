#include "replay/session/storage_folder.h"

#include "replay/support/heap.h"
#include "replay/support/output.h"

#include <diorama/storage.h>

#include <zlib.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char ENDING[] = ".save";
/* The first line of a file: these words, then the value's CRC-32 in eight digits. */
static const char MAGIC[] = "diorama-save 1 ";
enum { HEADER_SIZE = sizeof MAGIC - 1 + 8 + 1 };

/* No slash or dot is left to lead elsewhere, and no capital for a file system to fold. */
static void add_encoded(dio_buffer *path, const char *name)
{
    for (; *name; name++) {
        if (strchr("abcdefghijklmnopqrstuvwxyz0123456789-_", *name))
            dio_buffer_add_char(path, *name);
        else
            dio_buffer_printf(path, "%%%02x", (unsigned)(uint8_t)*name);
    }
}

/* False if no value has a file of this name. */
static bool decode_name(const char *file, dio_buffer *name)
{
    for (const char *at = file; *at && *at != '.'; at++) {
        const bool escaped = at[0] == '%' && at[1] && at[2];
        const long byte = escaped ? strtol((const char[]){at[1], at[2], 0}, NULL, 16) : *at;
        dio_buffer_add_char(name, (char)byte);
        at += escaped ? 2 : 0;
    }
    dio_buffer again = {0};
    add_encoded(&again, dio_buffer_text(name));
    dio_buffer_add_text(&again, ENDING);
    const bool same = name->length > 0 && strcmp(again.bytes, file) == 0;
    dio_buffer_free(&again);
    return same;
}

char *dio_storage_folder_default(const char *game)
{
    const char *data = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    dio_buffer path = {0};
    if (data && data[0] == '/')
        dio_buffer_printf(&path, "%s/diorama/", data);
    else if (home && home[0])
        dio_buffer_printf(&path, "%s/.local/share/diorama/", home);
    else
        return dio_heap_copy("", 0);
    add_encoded(&path, game);
    return path.bytes;
}

static void format_header(char header[HEADER_SIZE + 1], const void *bytes, size_t size)
{
    snprintf(header, HEADER_SIZE + 1, "%s%08x\n", MAGIC, (unsigned)crc32(0, bytes, (uInt)size));
}

/* NULL if the file is whole, and otherwise what is wrong. The caller frees the content. */
static const char *read_file(const char *path, dio_buffer *content)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "it is not a file";
    if (status.st_size > HEADER_SIZE + DIO_STORAGE_VALUE_MAX)
        return "it is too large";
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    content->bytes = dio_heap_new((size_t)status.st_size + 1, 1);
    content->length = fread(content->bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    if (content->length < HEADER_SIZE || memcmp(content->bytes, MAGIC, strlen(MAGIC)) != 0)
        return "it is damaged, or of another kind or version";
    char header[HEADER_SIZE + 1];
    format_header(header, content->bytes + HEADER_SIZE, content->length - HEADER_SIZE);
    return memcmp(content->bytes, header, HEADER_SIZE) == 0 ? NULL : "it is damaged";
}

static bool add_file(const char *path, const char *name, dio_stored_list *list,
                     dio_problem *problem)
{
    dio_buffer content = {0};
    const char *fault = read_file(path, &content);
    const bool added = fault ? dio_problem_set(problem, "%s", fault)
                             : dio_stored_add(list,
                                              &(dio_stored){name, content.bytes + HEADER_SIZE,
                                                            content.length - HEADER_SIZE},
                                              problem);
    dio_buffer_free(&content);
    return added ||
           dio_problem_set(problem, "cannot load %s: %s; the file is kept", path, problem->text);
}

static int by_name(const struct dirent **one, const struct dirent **other)
{
    return strcmp((*one)->d_name, (*other)->d_name);
}

void dio_storage_folder_read(const char *folder, dio_stored_list *list, dio_log_fn *log, void *user)
{
    dio_problem problem;
    struct dirent **entries = NULL;
    dio_output_remove_leftovers(folder);
    const int count = scandir(folder, &entries, NULL, by_name);
    if (count < 0 && errno != ENOENT) {
        dio_problem_set(&problem, "cannot read saved data in %s: %s", folder, strerror(errno));
        log(user, DIO_LOG_WARNING, problem.text);
    }
    for (int index = 0; index < count; index++) {
        const char *file = entries[index]->d_name;
        dio_buffer name = {0}, path = {0};
        dio_buffer_printf(&path, "%s/%s", folder, file);
        if (decode_name(file, &name) && !add_file(path.bytes, name.bytes, list, &problem))
            log(user, DIO_LOG_WARNING, problem.text);
        dio_buffer_free(&name);
        dio_buffer_free(&path);
        free(entries[index]);
    }
    free(entries);
}

/* A new, renamed or removed name lasts only once its folder is on the disk. */
static void sync_folder_of(char *path)
{
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
    const int descriptor = open(!slash ? "." : slash == path ? "/" : path, O_RDONLY | O_CLOEXEC);
    if (slash)
        *slash = '/';
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

/* A failure shows when the file is opened. */
static void make_folders_of(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0700) == 0)
            sync_folder_of(path);
        *slash = '/';
    }
}

/* A file that could not be loaded may yet be repaired, so it moves to a name that is free. */
static bool set_aside_if_damaged(const char *path, dio_problem *problem)
{
    if (access(path, F_OK) != 0)
        return true;
    dio_buffer content = {0}, aside = {0};
    const bool whole = !read_file(path, &content);
    dio_buffer_free(&content);
    for (int32_t number = 1; !whole && (number == 1 || access(aside.bytes, F_OK) == 0); number++) {
        dio_buffer_cut(&aside, 0);
        dio_buffer_printf(&aside, "%s.damaged-%d", path, (int)number);
    }
    const bool safe =
        whole || rename(path, aside.bytes) == 0 ||
        dio_problem_set(problem, "cannot move the damaged %s aside: %s", path, strerror(errno));
    dio_buffer_free(&aside);
    return safe;
}

static bool write_file(char *path, const dio_stored *value, dio_problem *problem)
{
    make_folders_of(path);
    dio_output *output = dio_output_open(path, problem);
    if (!output)
        return false;
    char header[HEADER_SIZE + 1];
    format_header(header, value->bytes, value->size);
    dio_output_write(output, header, HEADER_SIZE);
    dio_output_write(output, value->bytes, value->size);
    dio_output_sync(output);
    return dio_output_close(output, problem);
}

static bool remove_file(const char *path, dio_problem *problem)
{
    return unlink(path) == 0 || errno == ENOENT ||
           dio_problem_set(problem, "cannot remove %s: %s", path, strerror(errno));
}

bool dio_storage_folder_write(const char *folder, const dio_stored *value, dio_problem *problem)
{
    if (!folder[0])
        return dio_problem_set(problem, "cannot save \"%s\": HOME is not set; give --storage",
                               value->name);
    dio_buffer path = {0};
    dio_buffer_printf(&path, "%s/", folder);
    add_encoded(&path, value->name);
    dio_buffer_add_text(&path, ENDING);
    const bool done =
        set_aside_if_damaged(path.bytes, problem) &&
        (value->bytes ? write_file(path.bytes, value, problem) : remove_file(path.bytes, problem));
    sync_folder_of(path.bytes);
    dio_buffer_free(&path);
    return done;
}
