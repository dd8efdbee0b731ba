#include "replay/support/program.h"

#include "replay/support/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *dio_program_name(const char *invoked, const char *otherwise)
{
    const char *slash = invoked ? strrchr(invoked, '/') : NULL;
    const char *name = slash ? slash + 1 : invoked;
    name = name && name[0] ? name : otherwise;
    dio_buffer safe = {0};
    dio_buffer_add_visible(&safe, name, strlen(name));
    return safe.bytes;
}

static char *search_path(const char *name)
{
    char *found = NULL;
    dio_buffer candidate = {0};
    for (const char *path = getenv("PATH"); path && !found;) {
        const size_t length = strcspn(path, ":");
        dio_buffer_cut(&candidate, 0);
        dio_buffer_printf(&candidate, "%.*s%s/%s", (int)length, path, length ? "" : ".", name);
        if (access(dio_buffer_text(&candidate), X_OK) == 0)
            found = realpath(dio_buffer_text(&candidate), NULL);
        path = path[length] ? path + length + 1 : NULL;
    }
    dio_buffer_free(&candidate);
    return found;
}

char *dio_program_path(const char *invoked)
{
    /* argv[0] is only what the caller chose to say, so it is the second choice. */
    char *path = realpath("/proc/self/exe", NULL);
    if (!path && invoked && invoked[0])
        path = strchr(invoked, '/') ? realpath(invoked, NULL) : search_path(invoked);
    return path;
}

char *dio_program_folder(const char *invoked)
{
    char *path = dio_program_path(invoked);
    char *slash = path ? strrchr(path, '/') : NULL;
    if (slash)
        slash[slash == path] = '\0';
    return path;
}
