#include "asset/file.h"

#include "asset/embedded.h"
#include "base/app.h"
#include "base/memory.h"
#include "base/status.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* strerror() follows the locale, and need not be safe in threads. */
static dio_status refuse(dio_app *app, const char *name, int error)
{
    static const struct {
        int error;
        const char *text;
    } causes[] = {
        {ENOENT, "no such file"},
        {ENOTDIR, "no such file"},
        {EACCES, "permission denied"},
        {EISDIR, "a folder, not a file"},
        {ELOOP, "a loop of symbolic links"},
        {ENAMETOOLONG, "the name is too long"},
        {EMFILE, "too many files are open"},
        {EIO, "the disk reports an input/output error"},
    };
    for (size_t i = 0; i < DIO_COUNT(causes); i++)
        if (causes[i].error == error)
            return DIO_ERROR(app, DIO_ERR_FILE, "%s: %s", name, causes[i].text);
    return DIO_ERROR(app, DIO_ERR_FILE, "%s: cannot be read (system error %d)", name, error);
}

/* Returns 0, or an errno value. */
static int resolve_at(const dio_app *app, const char *place, char path[static PATH_MAX])
{
    if (app->host.seek_file)
        app->host.seek_file(app->host.user, place);
    return realpath(place, path) ? 0 : errno;
}

static int resolve_in(const dio_app *app, const char *folder, const char *name,
                      char path[static PATH_MAX])
{
    char joined[PATH_MAX];
    const int length = snprintf(joined, sizeof joined, "%s/%s", folder, name);
    if (length < 0 || (size_t)length >= sizeof joined)
        return ENAMETOOLONG;
    return resolve_at(app, joined, path);
}

/* A relative asset folder as seen from the program's folder; otherwise empty. */
static void find_beside_program(const dio_app *app, char folder[static PATH_MAX])
{
    const char *assets = app->desc.asset_folder, *program = app->host.program_folder;
    if (!assets || !assets[0] || assets[0] == '/' || !program || !program[0] ||
        !dio_name_join(program, strlen(program), assets, folder))
        folder[0] = '\0';
}

static dio_status resolve(dio_app *app, const char *name, dio_file *file)
{
    if (name[0] == '/') {
        const int error = resolve_at(app, name, file->path);
        return error == 0 ? DIO_OK : refuse(app, file->label, error);
    }

    char beside[PATH_MAX];
    find_beside_program(app, beside);
    const char *const folders[] = {app->desc.asset_folder, beside, app->host.program_folder, "."};
    char tried[DIO_MESSAGE_SIZE];
    (void)snprintf(tried, sizeof tried, "%s", dio_embedded.count > 0 ? "the embedded files" : "");
    for (size_t i = 0; i < DIO_COUNT(folders); i++) {
        if (!folders[i] || !folders[i][0])
            continue;
        const int error = resolve_in(app, folders[i], name, file->path);
        if (error == 0)
            return DIO_OK;
        if (error != ENOENT && error != ENOTDIR)
            return refuse(app, file->label, error);
        const size_t used = strlen(tried);
        if (strcmp(folders[i], ".") != 0)
            (void)snprintf(tried + used, sizeof tried - used, "%s%s", used ? ", " : "", folders[i]);
    }
    return DIO_ERROR(app, DIO_ERR_FILE, "%s: no such file in %s%sthe current folder", file->label,
                     tried, tried[0] ? " or " : "");
}

static dio_status measure(dio_app *app, dio_file *file)
{
    struct stat about;
    if (fstat(file->descriptor, &about) != 0)
        return refuse(app, file->label, errno);
    if (S_ISDIR(about.st_mode))
        return refuse(app, file->label, EISDIR);
    if (!S_ISREG(about.st_mode))
        return DIO_ERROR(app, DIO_ERR_FILE, "%s: a device or pipe, not a file", file->label);
    if ((uintmax_t)about.st_size > PTRDIFF_MAX)
        return DIO_ERROR(app, DIO_ERR_LIMIT, "%s: too large for this machine", file->label);
    file->size = (size_t)about.st_size;
    return DIO_OK;
}

dio_status dio_file_open(dio_app *app, const char *name, const char *label, dio_file *file)
{
    const dio_embedded_file *built = dio_embedded_find(&dio_embedded, app->desc.asset_folder, name);
    file->label = label;
    file->embedded = built ? built->bytes : NULL;
    if (built) {
        file->size = built->size;
        /* Relative, so it is no real file's path. */
        (void)snprintf(file->path, sizeof file->path, "%s", built->name);
        return DIO_OK;
    }
    dio_status status = resolve(app, name, file);
    if (status != DIO_OK)
        return status;
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    file->descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file->descriptor < 0)
        return refuse(app, label, errno);
    status = measure(app, file);
    if (status != DIO_OK)
        dio_file_close(file);
    return status;
}

dio_status dio_file_read(dio_app *app, const dio_file *file, uint8_t *bytes, size_t size)
{
    if (file->embedded) {
        memcpy(bytes, file->embedded, size);
        return DIO_OK;
    }
    for (size_t done = 0; done < size;) {
        const ssize_t got = pread(file->descriptor, bytes + done, size - done, (off_t)done);
        if (got > 0)
            done += (size_t)got;
        else if (got == 0)
            return DIO_ERROR(app, DIO_ERR_FILE, "%s: it shrank while being read", file->label);
        else if (errno != EINTR)
            return refuse(app, file->label, errno);
    }
    return DIO_OK;
}

void dio_file_close(const dio_file *file)
{
    if (!file->embedded)
        close(file->descriptor);
}
