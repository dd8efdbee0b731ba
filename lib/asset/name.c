#include "asset/name.h"

#include <string.h>

typedef struct builder {
    char *text; /* each part ends with a slash */
    size_t used;
    size_t fixed; /* what ".." cannot remove: the root, or earlier ".." parts */
} builder;

static bool add_part(builder *name, const char *part, size_t length)
{
    const bool up = length == 2 && part[0] == '.' && part[1] == '.';
    if (length == 0 || (length == 1 && part[0] == '.'))
        return true;
    if (up && name->used > name->fixed) {
        do
            name->used--;
        while (name->used > name->fixed && name->text[name->used - 1] != '/');
        return true;
    }
    if (length >= PATH_MAX - name->used)
        return false;
    memcpy(name->text + name->used, part, length);
    name->used += length;
    name->text[name->used++] = '/';
    if (up)
        name->fixed = name->used;
    return true;
}

static bool add_parts(builder *name, const char *text, size_t length, char other_slash)
{
    for (size_t start = 0, end = 0; end <= length; end++) {
        if (end < length && text[end] != '/' && text[end] != other_slash)
            continue;
        if (!add_part(name, text + start, end - start))
            return false;
        start = end + 1;
    }
    return true;
}

bool dio_name_join(const char *folder, size_t length, const char *relative,
                   char joined[static PATH_MAX])
{
    builder name = {.text = joined};
    if (relative[0] == '/')
        length = 0;
    if ((length > 0 ? folder[0] : relative[0]) == '/') {
        joined[0] = '/';
        name.used = name.fixed = 1;
    }
    if (!add_parts(&name, folder, length, '/') ||
        !add_parts(&name, relative, strlen(relative), '\\'))
        return false;
    if (name.used == 0)
        joined[name.used++] = '.';
    joined[name.used > 1 ? name.used - 1 : 1] = '\0';
    return true;
}

size_t dio_name_folder_length(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? (size_t)(slash - name) + 1 : 0;
}
