#include "tui/viewer/watch.h"

#include "replay/support/heap.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

/* A linker removes the program, and may work for a while before the new one can be run. */
enum { LOOKS_TO_SETTLE = 2, LOOKS_FOR_A_LINKER = 40 };

/* The time of the last change of status, since a copy can be given an old time of modification. */
static uint64_t stamp_of(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return 0;
    const int64_t facts[] = {(int64_t)file.st_ino, file.st_size, file.st_mode, file.st_ctim.tv_sec,
                             file.st_ctim.tv_nsec};
    return dio_text_hash((const char *)facts, sizeof facts);
}

void dio_watch_free(dio_watch *watch)
{
    dio_table_free(&watch->paths);
    free(watch->files);
    dio_buffer_free(&watch->received);
    *watch = (dio_watch){0};
}

static void add(dio_watch *watch, const char *path, uint64_t stamp)
{
    if (dio_table_find(&watch->paths, path))
        return;
    watch->files =
        dio_heap_reserve(watch->files, &watch->capacity, watch->count + 1, sizeof *watch->files);
    watch->files[watch->count++] =
        (dio_watched){dio_table_enter(&watch->paths, path)->name, stamp, stamp};
}

void dio_watch_add(dio_watch *watch, const char *path)
{
    add(watch, path, stamp_of(path));
}

/* A message is the stamp's bytes, then the path with its NUL. */
void dio_watch_send(int descriptor, const char *path)
{
    const uint64_t stamp = stamp_of(path);
    dio_buffer message = {0};
    dio_buffer_add(&message, (const char *)&stamp, sizeof stamp);
    dio_buffer_add(&message, path, strlen(path) + 1);
    for (size_t sent = 0; sent < message.length;) {
        const ssize_t written = write(descriptor, message.bytes + sent, message.length - sent);
        if (written < 0 && errno != EINTR)
            break;
        sent += written > 0 ? (size_t)written : 0;
    }
    dio_buffer_free(&message);
}

bool dio_watch_receive(dio_watch *watch, int descriptor)
{
    char bytes[16384];
    const ssize_t got = read(descriptor, bytes, sizeof bytes);
    dio_buffer *received = &watch->received;
    if (got <= 0) {
        const bool interrupted = got < 0 && errno == EINTR;
        if (!interrupted)
            dio_buffer_free(received);
        return interrupted;
    }
    dio_buffer_add(received, bytes, (size_t)got);
    size_t at = 0;
    for (uint64_t stamp = 0; received->length - at > sizeof stamp;) {
        const char *path = received->bytes + at + sizeof stamp;
        const size_t end = at + sizeof stamp + strlen(path);
        if (end == received->length)
            break;
        memcpy(&stamp, received->bytes + at, sizeof stamp);
        add(watch, path, stamp);
        at = end + 1;
    }
    memmove(received->bytes, received->bytes + at, received->length - at);
    dio_buffer_cut(received, received->length - at);
    return true;
}

const char *dio_watch_look(dio_watch *watch)
{
    const char *changed = NULL;
    watch->still_looks += watch->still_looks < LOOKS_FOR_A_LINKER;
    for (dio_watched *file = watch->files; file < watch->files + watch->count; file++) {
        const uint64_t stamp = stamp_of(file->path);
        if (stamp != file->seen)
            watch->still_looks = 0;
        file->seen = stamp;
        if (!changed && stamp != file->used)
            changed = file->path;
    }
    if (!changed)
        return NULL;
    const bool linking = access(watch->files[0].path, X_OK) != 0;
    return watch->still_looks >= (linking ? LOOKS_FOR_A_LINKER : LOOKS_TO_SETTLE) ? changed : NULL;
}

bool dio_watch_accept(dio_watch *watch)
{
    const uint64_t program = watch->files[0].used;
    for (dio_watched *file = watch->files; file < watch->files + watch->count; file++)
        file->used = file->seen = stamp_of(file->path);
    return watch->files[0].used != program;
}
