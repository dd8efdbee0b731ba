/* The names by which one asset refers to another. */
#ifndef DIO_ASSET_NAME_H
#define DIO_ASSET_NAME_H

#include <diorama/core.h>

#include <limits.h>

#ifndef PATH_MAX
#define PATH_MAX 4096
#endif

/* Writes the name of `relative` within the first `length` bytes of `folder`, with no needless "."
 * or "..". A backslash in `relative` is a slash. False if the name would be too long. */
bool dio_name_join(const char *folder, size_t length, const char *relative,
                   char joined[static PATH_MAX]);
/* The length of a file's name up to and including its last slash. */
size_t dio_name_folder_length(const char *name);

#endif
