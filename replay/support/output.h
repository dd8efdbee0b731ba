/* A file being written, which replaces its target only when it is complete. */
#ifndef DIO_REPLAY_SUPPORT_OUTPUT_H
#define DIO_REPLAY_SUPPORT_OUTPUT_H

#include "replay/support/problem.h"

typedef struct dio_output dio_output;

/*
 * "-" is standard output. That, a device and a pipe are written directly; a symbolic link stays,
 * and what it points to is replaced. A name that ends in ".gz" is compressed. NULL on failure, as
 * for the target of another output, with "cannot write PATH: REASON".
 */
dio_output *dio_output_open(const char *path, dio_problem *problem);
/* Writes to a descriptor that stays the caller's; the name is for messages. */
dio_output *dio_output_borrow(int descriptor, const char *name);
/* Buffered. The first failure is kept for dio_output_close(), and later writes do nothing. */
void dio_output_write(dio_output *output, const void *bytes, size_t size);
/* Overwrites bytes written before, such as a header. False, and no failure, on a pipe. */
bool dio_output_patch(dio_output *output, uint64_t offset, const void *bytes, size_t size);
/*
 * Sends what is buffered. If that fails, a published file goes back to its end at the last flush.
 * Safe in a signal handler that has not interrupted a write.
 */
void dio_output_flush(dio_output *output);
/* Waits until all that was written is on the disk. */
void dio_output_sync(dio_output *output);
/* Replaces the target now, for a file that is of use however early it ends. Signal-safe. */
void dio_output_publish(dio_output *output);
/* Whether a write has failed, so that a long run can stop early. */
bool dio_output_failed(const dio_output *output);

/* Replaces the target and frees the output. On failure the target is as it was. */
bool dio_output_close(dio_output *output, dio_problem *problem);
/* Frees the output, which may be NULL, and leaves the target as it was. */
void dio_output_abandon(dio_output *output);
/* For the handler of a fatal signal: removes this process's unfinished files. */
void dio_output_remove_unfinished(void);
/* Fails each open output that would replace this file, which the game has loaded. */
void dio_output_protect(const char *path);
/* Removes what killed processes have left unfinished in a folder, as writing a file there does. */
void dio_output_remove_leftovers(const char *folder);

/* Opens, writes and closes. */
bool dio_output_save(const char *path, const void *bytes, size_t size, dio_problem *problem);

#endif
