/* diorama new DIR: a small game to start from. */
#include "tool/command.h"
#include "tool/template.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns 0 or an errno value. O_EXCL also refuses a symbolic link, wherever it points. */
static int create(int folder, const dio_template *file)
{
    const int descriptor = openat(folder, file->name, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0)
        return errno;
    int error = 0;
    for (size_t done = 0; done < file->size && !error;) {
        const ssize_t written = write(descriptor, file->bytes + done, file->size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            error = errno;
    }
    if (close(descriptor) != 0 && !error)
        error = errno;
    if (error)
        unlinkat(folder, file->name, 0);
    return error;
}

/* Writes all of the files, or none. */
static int fill(const char *path)
{
    const int folder = open(path, O_RDONLY | O_DIRECTORY);
    if (folder < 0)
        return dio_command_refuse("cannot use %s: %s", path, strerror(errno));
    int status = DIO_EXIT_SUCCESS;
    const dio_template *file = dio_templates;
    for (; file->name; file++) {
        const int error = create(folder, file);
        if (error) {
            status = dio_command_refuse("cannot make %s/%s: %s; nothing was changed", path,
                                        file->name, strerror(error));
            break;
        }
    }
    while (status != DIO_EXIT_SUCCESS && file != dio_templates)
        unlinkat(folder, (--file)->name, 0);
    close(folder);
    return status;
}

int dio_command_new(int argc, char **argv)
{
    const int first = argc > 1 && strcmp(argv[1], "--") == 0 ? 2 : 1;
    if (first == 1 && argc > 1 && argv[1][0] == '-')
        return dio_command_refuse("new has no option %s", argv[1]);
    if (argc != first + 1)
        return dio_command_refuse("new takes one folder: diorama new DIR");
    const char *path = argv[first];
    const bool made = mkdir(path, 0777) == 0;
    if (!made && errno != EEXIST)
        return dio_command_refuse("cannot make %s: %s", path, strerror(errno));
    const int status = fill(path);
    if (status == DIO_EXIT_SUCCESS)
        printf("In that folder, `make` builds the game, `./game` plays it and `make check` tests "
               "it.\n");
    else if (made)
        rmdir(path);
    return status;
}
