#define _DEFAULT_SOURCE /* for flock() */
#include "replay/support/output.h"

#include "replay/support/buffer.h"
#include "replay/support/compressor.h"
#include "replay/support/heap.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = 65536, MOST_LINKS = 40, MOST_UNFINISHED = 16, MOST_NAMES_TRIED = 100 };

#define DRAFT_PREFIX ".diorama-"

struct dio_output {
    pid_t process;     /* that opened it: a child that crashes leaves its parent's files alone */
    char *name;        /* as the user gave it */
    dio_buffer target; /* after symbolic links */
    dio_buffer folder; /* of that */
    dio_buffer draft;  /* beside the target; empty when writing directly */
    bool published;
    bool borrowed;
    int descriptor;
    int lock;     /* another descriptor of the draft, which stays open until that is renamed */
    off_t origin; /* of the first byte; negative where bytes cannot be overwritten */
    off_t whole;  /* how much of it was there after the last flush that went well */
    int error;    /* the first errno */
    const char *reason; /* for that, if it is none of the system's */
    dio_compressor *compressor;
    size_t used;
    char buffer[BUFFER_SIZE];
};

/* Those with drafts, for a signal handler to remove. One that finds no slot is left behind. */
static _Atomic(dio_output *) unfinished[MOST_UNFINISHED];

static void swap_unfinished(dio_output *old, dio_output *new)
{
    for (size_t slot = 0; slot < MOST_UNFINISHED; slot++) {
        dio_output *expected = old;
        if (atomic_compare_exchange_strong(&unfinished[slot], &expected, new))
            return;
    }
}

void dio_output_remove_unfinished(void)
{
    for (size_t slot = 0; slot < MOST_UNFINISHED; slot++) {
        const dio_output *output = atomic_load(&unfinished[slot]);
        if (output && output->process == getpid())
            unlink(output->draft.bytes);
    }
}

/* A draft is locked while it is written. Release 0.1, whose names have "-" after PID, did not. */
static void remove_if_left_over(int folder, const char *name)
{
    if (strncmp(name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) != 0 ||
        !dio_name_has_ending(name, ".part"))
        return;
    char *after = NULL;
    const pid_t process = (pid_t)strtol(name + strlen(DRAFT_PREFIX), &after, 10);
    if (process <= 0 || (*after == '-' && (kill(process, 0) == 0 || errno != ESRCH)))
        return;
    const int descriptor = openat(folder, name, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_SH | LOCK_NB) == 0)
        unlinkat(folder, name, 0);
    close(descriptor);
}

void dio_output_remove_leftovers(const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (const struct dirent *entry = NULL; (entry = readdir(entries));)
        remove_if_left_over(dirfd(entries), entry->d_name);
    closedir(entries);
}

static bool is_same_file(const char *one, const char *other)
{
    struct stat first, second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static void refuse(dio_output *output, const char *reason)
{
    output->error = EEXIST;
    output->reason = reason;
}

void dio_output_protect(const char *path)
{
    for (size_t slot = 0; slot < MOST_UNFINISHED; slot++) {
        dio_output *output = atomic_load(&unfinished[slot]);
        if (output && is_same_file(output->target.bytes, path))
            refuse(output, "the game loads that file; choose another name");
    }
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Not realpath(), which refuses a link to a file that is yet to be made. */
static void follow_links(dio_buffer *path)
{
    for (int32_t links = 0; links < MOST_LINKS; links++) {
        char next[4096];
        const ssize_t length = readlink(dio_buffer_text(path), next, sizeof next);
        if (length <= 0)
            return;
        dio_buffer_cut(path, next[0] == '/' ? 0 : folder_length(dio_buffer_text(path)));
        dio_buffer_add(path, next, (size_t)length);
    }
}

/* A target need not be there yet, so it is known by its folder and its name in that. */
static bool is_taken(const dio_output *output)
{
    const char *target = output->target.bytes;
    for (size_t slot = 0; slot < MOST_UNFINISHED; slot++) {
        const dio_output *other = atomic_load(&unfinished[slot]);
        if (other && is_same_file(other->folder.bytes, output->folder.bytes) &&
            strcmp(other->target.bytes + folder_length(other->target.bytes),
                   target + folder_length(target)) == 0)
            return true;
    }
    return false;
}

/* As open(). Another process may take the file for a leftover before it has been locked. */
static int create_locked(const char *path)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    struct stat status;
    if (descriptor < 0)
        return -1;
    const bool contested = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!contested && (fstat(descriptor, &status) != 0 || status.st_nlink > 0))
        return descriptor;
    close(descriptor);
    errno = EEXIST;
    return -1;
}

/* Returns the descriptor, or -1 with errno set. `old` is the target, if that exists. */
static int open_draft(dio_output *output, const struct stat *old)
{
    dio_buffer_add_text(&output->target, output->name);
    follow_links(&output->target);
    const char *target = dio_buffer_text(&output->target);
    dio_buffer_printf(&output->folder, "%.*s.", (int)folder_length(target), target);
    if (is_taken(output))
        refuse(output, "another option writes that file too");
    else if (old && is_same_file(target, "/proc/self/exe"))
        refuse(output, "it is this program");
    if (output->reason || (old && access(target, W_OK) != 0))
        return -1;
    int descriptor = -1;
    for (int32_t attempt = 0; descriptor < 0 && attempt < MOST_NAMES_TRIED; attempt++) {
        dio_buffer_cut(&output->draft, 0);
        dio_buffer_add(&output->draft, target, folder_length(target));
        dio_buffer_printf(&output->draft, DRAFT_PREFIX "%ld.%d.part", (long)getpid(), (int)attempt);
        descriptor = create_locked(output->draft.bytes);
        if (descriptor < 0 && errno != EEXIST)
            break;
    }
    if (descriptor < 0) {
        dio_buffer_cut(&output->draft, 0);
        return -1;
    }
    swap_unfinished(NULL, output);
    output->lock = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (old)
        fchmod(descriptor, old->st_mode & 0777);
    return descriptor;
}

/* /dev/stdout may lead to a plain file, which the shell holds open and must not be replaced. */
static int standard_descriptor(const struct stat *file)
{
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat standard;
        if (fstat(descriptor, &standard) == 0 && standard.st_dev == file->st_dev &&
            standard.st_ino == file->st_ino)
            return descriptor;
    }
    return -1;
}

dio_output *dio_output_borrow(int descriptor, const char *name)
{
    dio_output *output = dio_heap_new(1, sizeof *output);
    output->name = dio_heap_copy(name, strlen(name));
    output->descriptor = descriptor;
    output->borrowed = true;
    output->process = getpid();
    if (descriptor >= 0)
        output->origin =
            fcntl(descriptor, F_GETFL) & O_APPEND ? -1 : lseek(descriptor, 0, SEEK_CUR);
    return output;
}

static void send_bytes(void *user, const char *bytes, size_t size)
{
    dio_output *output = user;
    while (size > 0 && output->error == 0) {
        const ssize_t written = write(output->descriptor, bytes, size);
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (written == 0 || errno != EINTR) {
            output->error = written == 0 ? ENOSPC : errno;
        }
    }
}

dio_output *dio_output_open(const char *path, dio_problem *problem)
{
    fflush(stdout);
    if (strcmp(path, "-") == 0)
        return dio_output_borrow(STDOUT_FILENO, "standard output");
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    const bool can_be_made = !exists && errno == ENOENT && path[0] != '\0';
    const int standard = exists ? standard_descriptor(&old) : -1;
    if (standard >= 0)
        return dio_output_borrow(standard, path);

    const int stat_error = errno;
    dio_output *output = dio_output_borrow(-1, path);
    output->borrowed = false;
    errno = stat_error;
    if (exists && !S_ISREG(old.st_mode))
        output->descriptor = open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    else if (exists || can_be_made)
        output->descriptor = open_draft(output, exists ? &old : NULL);
    const bool compressed = dio_name_has_ending(path, ".gz");
    if (output->descriptor >= 0 && compressed)
        output->compressor = dio_compressor_new(send_bytes, output);
    if (output->descriptor < 0 || (compressed && !output->compressor)) {
        output->error = output->descriptor >= 0 ? ENOMEM : output->reason ? output->error : errno;
        dio_output_close(output, problem);
        return NULL;
    }
    output->origin = compressed ? -1 : lseek(output->descriptor, 0, SEEK_CUR);
    return output;
}

static void pass_on(dio_output *output, const char *bytes, size_t size)
{
    if (output->compressor)
        dio_compressor_write(output->compressor, bytes, size);
    else
        send_bytes(output, bytes, size);
}

static void empty_buffer(dio_output *output)
{
    const size_t used = output->used;
    output->used = 0;
    pass_on(output, output->buffer, used);
}

void dio_output_flush(dio_output *output)
{
    if (output->descriptor < 0)
        return;
    empty_buffer(output);
    if (output->compressor)
        dio_compressor_finish(output->compressor);
    if (output->error == 0)
        output->whole = lseek(output->descriptor, 0, SEEK_CUR);
    else if (output->published && ftruncate(output->descriptor, output->whole) != 0)
        output->reason = "the disk fails, and the end of the file may be broken";
}

void dio_output_write(dio_output *output, const void *bytes, size_t size)
{
    if (size > BUFFER_SIZE - output->used)
        empty_buffer(output);
    if (size > BUFFER_SIZE) {
        pass_on(output, bytes, size);
    } else if (size > 0) {
        memcpy(output->buffer + output->used, bytes, size);
        output->used += size;
    }
}

bool dio_output_patch(dio_output *output, uint64_t offset, const void *bytes, size_t size)
{
    if (output->origin < 0)
        return false;
    dio_output_flush(output);
    const off_t end = lseek(output->descriptor, 0, SEEK_CUR);
    if (end < 0 || lseek(output->descriptor, output->origin + (off_t)offset, SEEK_SET) < 0)
        return false;
    send_bytes(output, bytes, size);
    lseek(output->descriptor, end, SEEK_SET);
    return true;
}

void dio_output_sync(dio_output *output)
{
    dio_output_flush(output);
    if (output->error == 0 && output->draft.length > 0 && fsync(output->descriptor) != 0)
        output->error = errno;
}

void dio_output_publish(dio_output *output)
{
    dio_output_flush(output);
    if (output->draft.length == 0 || output->published || output->error != 0)
        return;
    /* Set first, or a signal that comes as rename() returns would have its handler try again. */
    output->published = true;
    if (rename(output->draft.bytes, output->target.bytes) != 0) {
        output->published = false;
        output->error = errno;
    }
}

bool dio_output_failed(const dio_output *output)
{
    return output->error != 0;
}

bool dio_output_close(dio_output *output, dio_problem *problem)
{
    dio_output_flush(output);
    /* A network file system may tell of a full disk only here. */
    if (!output->borrowed && output->descriptor >= 0 && close(output->descriptor) != 0 &&
        output->error == 0 && errno != EINTR)
        output->error = errno;
    output->descriptor = -1;
    dio_output_publish(output);
    const int error = output->error;
    if (error != 0)
        dio_problem_set(problem, "cannot write %s: %s", output->name,
                        output->reason ? output->reason : strerror(error));
    dio_output_abandon(output);
    return error == 0;
}

void dio_output_abandon(dio_output *output)
{
    if (!output)
        return;
    if (!output->borrowed && output->descriptor >= 0)
        close(output->descriptor);
    if (output->draft.length > 0) {
        if (!output->published)
            unlink(output->draft.bytes);
        swap_unfinished(output, NULL);
        close(output->lock);
        dio_output_remove_leftovers(output->folder.bytes);
    }
    dio_compressor_free(output->compressor);
    dio_buffer_free(&output->folder);
    dio_buffer_free(&output->draft);
    dio_buffer_free(&output->target);
    free(output->name);
    free(output);
}

bool dio_output_save(const char *path, const void *bytes, size_t size, dio_problem *problem)
{
    dio_output *output = dio_output_open(path, problem);
    if (!output)
        return false;
    dio_output_write(output, bytes, size);
    return dio_output_close(output, problem);
}
