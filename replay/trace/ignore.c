#include "replay/trace/ignore.h"

#include "replay/text/paths.h"

/* Not fnmatch(), to which the brackets of an element would be a set of characters. */
static bool matches(const char *pattern, const char *path)
{
    const char *after_star = NULL;
    const char *star_end = NULL; /* of what the last star stands for */
    for (;;) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = path;
        } else if (!*pattern && (!*path || *path == '.' || *path == '[')) {
            return true;
        } else if (*pattern && *pattern == *path) {
            pattern++;
            path++;
        } else if (after_star && *star_end) {
            pattern = after_star;
            path = ++star_end;
        } else {
            return false;
        }
    }
}

bool dio_ignore_matches(const dio_ignore *ignore, const char *path)
{
    bool any = false;
    for (size_t index = 0; index < ignore->count; index++) {
        const char *pattern = ignore->patterns[index];
        const bool found =
            matches(pattern, path) || matches(pattern, dio_path_without_incoming(path));
        ignore->used[index] |= found;
        any |= found;
    }
    return any;
}
