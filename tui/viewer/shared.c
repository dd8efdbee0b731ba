#include "tui/viewer/shared.h"

#include "replay/text/number.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char VARIABLE[] = "DIORAMA_SUPERVISOR";

static void name_version(char version[static sizeof((dio_shared *)0)->version])
{
    snprintf(version, sizeof((dio_shared *)0)->version, "%s %zu", DIO_VERSION, sizeof(dio_shared));
}

/* One that can be written at any offset; -1 on failure. */
static int new_file(void)
{
    FILE *file = dio_spool_new();
    if (!file)
        return -1;
    const int descriptor = fcntl(fileno(file), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    fclose(file);
    if (descriptor >= 0)
        fcntl(descriptor, F_SETFL, 0);
    return descriptor;
}

static dio_shared *map(int descriptor)
{
    void *memory =
        mmap(NULL, sizeof(dio_shared), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

dio_shared *dio_shared_new(dio_problem *problem)
{
    dio_tty tty = {0};
    if (!dio_tty_open(&tty, problem))
        return NULL;
    const dio_timeline_files files = {new_file(), new_file(), new_file()};
    const int descriptor = new_file();
    const bool opened = files.start >= 0 && files.input >= 0 && files.hashes >= 0 &&
                        descriptor >= 0 && ftruncate(descriptor, sizeof(dio_shared)) == 0;
    dio_shared *shared = opened ? map(descriptor) : NULL;
    if (!shared || !dio_spool_open(&shared->spool)) {
        dio_problem_set(problem, "cannot make a temporary file: %s", strerror(errno));
        return NULL;
    }
    name_version(shared->version);
    shared->descriptor = descriptor;
    shared->supervisor = getpid();
    shared->tty = tty;
    shared->files = files;
    dio_spool_divert(&shared->spool);
    return shared;
}

static void set_descriptor_flags(const dio_shared *shared, int flags)
{
    const int descriptors[] = {
        shared->descriptor,         shared->tty.descriptor,     shared->spool.descriptor,
        shared->spool.originals[0], shared->spool.originals[1], shared->files.start,
        shared->files.input,        shared->files.hashes,       shared->paths,
    };
    for (size_t index = 0; index < sizeof descriptors / sizeof *descriptors; index++)
        if (descriptors[index] >= 0)
            fcntl(descriptors[index], F_SETFD, flags);
}

void dio_shared_export(const dio_shared *shared)
{
    char number[16];
    snprintf(number, sizeof number, "%d", shared->descriptor);
    setenv(VARIABLE, number, 1);
    set_descriptor_flags(shared, 0);
}

dio_shared *dio_shared_import(dio_problem *problem)
{
    const char *number = getenv(VARIABLE);
    int64_t descriptor = -1;
    if (!number || !dio_parse_integer(number, 0, INT_MAX, &descriptor))
        return NULL;
    unsetenv(VARIABLE);
    char expected[sizeof((dio_shared *)0)->version] = "", found[sizeof expected];
    name_version(expected);
    const bool matches = pread((int)descriptor, found, sizeof found, 0) == sizeof found &&
                         memcmp(found, expected, sizeof found) == 0;
    dio_shared *shared = matches ? map((int)descriptor) : NULL;
    if (!shared) {
        dio_problem_set(problem, "this build has another version of Diorama; start --watch again");
        return NULL;
    }
    set_descriptor_flags(shared, FD_CLOEXEC);
    /* Lines must not wait for a full block, although they go to a file. */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    return shared;
}

off_t dio_shared_printed(const dio_shared *shared)
{
    return lseek(shared->spool.descriptor, 0, SEEK_END);
}

void dio_shared_cut_printed(const dio_shared *shared, off_t size)
{
    fflush(stdout);
    while (ftruncate(shared->spool.descriptor, size) != 0 && errno == EINTR)
        continue;
}
