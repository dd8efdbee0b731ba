#include "headless/depth.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

dio_depth dio_stdout_depth(void)
{
    const char *name = variable("TERM"), *colors = variable("COLORTERM");
    if (!isatty(STDOUT_FILENO) || *variable("NO_COLOR") || !*name || strcmp(name, "dumb") == 0)
        return DIO_DEPTH_NONE;
    if (strcmp(colors, "truecolor") == 0 || strcmp(colors, "24bit") == 0 || strstr(name, "direct"))
        return DIO_DEPTH_TRUE;
    if (strstr(name, "256color") || strstr(name, "kitty"))
        return DIO_DEPTH_256;
    if (strstr(name, "16color"))
        return DIO_DEPTH_16;
    return strncmp(name, "vt", 2) == 0 ? DIO_DEPTH_NONE : DIO_DEPTH_8;
}
