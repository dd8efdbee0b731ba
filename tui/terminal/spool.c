#define _GNU_SOURCE /* for memfd_create(), which needs no writable folder */
#include "tui/terminal/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const int diverted[2] = {STDOUT_FILENO, STDERR_FILENO};

static FILE *open_in_memory(void)
{
#ifdef MFD_CLOEXEC
    const int descriptor = memfd_create("diorama", 0);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "w+") : NULL;
    if (!file && descriptor >= 0)
        close(descriptor);
    return file;
#else
    return NULL;
#endif
}

FILE *dio_spool_new(void)
{
    FILE *file = open_in_memory();
    file = file ? file : tmpfile();
    if (file) {
        fcntl(fileno(file), F_SETFL, O_APPEND);
        fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    }
    return file;
}

bool dio_spool_open(dio_spool *spool)
{
    *spool = (dio_spool){.file = dio_spool_new(), .originals = {-1, -1}};
    spool->descriptor = spool->file ? fileno(spool->file) : -1;
    return spool->file != NULL;
}

void dio_spool_close(dio_spool *spool)
{
    if (spool->file)
        fclose(spool->file);
    spool->file = NULL;
}

static int copy_descriptor(int descriptor)
{
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

void dio_spool_divert(dio_spool *spool)
{
    fflush(stdout);
    /* A stream chooses its buffering at its first use: lines must not wait for a full block. */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    for (size_t i = 0; i < 2; i++) {
        if (!isatty(diverted[i]))
            continue;
        spool->originals[i] = copy_descriptor(diverted[i]);
        if (spool->originals[i] >= 0)
            dup2(spool->descriptor, diverted[i]);
    }
}

static bool is_noise(const char *line, size_t length)
{
    static const char *const starts[] = {"ALSA lib ", "Expression '", "Cannot connect to server",
                                         "jack server is not", "JackShmReadWritePtr"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (length >= strlen(starts[i]) && memcmp(line, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static bool print(const char *bytes, size_t size)
{
    while (size > 0) {
        const ssize_t written = write(STDOUT_FILENO, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

static void print_held(int descriptor)
{
    char line[512];
    for (off_t offset = 0; lseek(descriptor, offset, SEEK_SET) == offset;) {
        const ssize_t got = read(descriptor, line, sizeof line);
        if (got <= 0)
            return;
        const char *newline = memchr(line, '\n', (size_t)got);
        const size_t length = newline ? (size_t)(newline - line) + 1 : (size_t)got;
        if (!is_noise(line, length) && !print(line, length))
            return;
        offset += (off_t)length;
    }
}

void dio_spool_release(dio_spool *spool)
{
    bool held = false;
    for (size_t i = 0; i < 2; i++) {
        if (spool->originals[i] < 0)
            continue;
        dup2(spool->originals[i], diverted[i]);
        close(spool->originals[i]);
        spool->originals[i] = -1;
        held = true;
    }
    if (held)
        print_held(spool->descriptor);
}

int dio_spool_mute(void)
{
    const int original = copy_descriptor(STDERR_FILENO);
    const int nothing = original >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (nothing >= 0) {
        dup2(nothing, STDERR_FILENO);
        close(nothing);
    }
    return original;
}

void dio_spool_unmute(int original)
{
    if (original < 0)
        return;
    dup2(original, STDERR_FILENO);
    close(original);
}
