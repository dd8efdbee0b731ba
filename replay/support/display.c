#include "replay/support/display.h"

#include "replay/support/heap.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { DIRECT_COLORS = 1 << 24 };

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

dio_depth dio_display_depth(int32_t colors, bool takes_rgb)
{
    if (*variable("NO_COLOR") || colors < 8)
        return DIO_DEPTH_NONE;
    /* GNU screen passes on the COLORTERM of the terminal outside it, but not its colours. */
    const char *promise = *variable("STY") && !*variable("TMUX") ? "" : variable("COLORTERM");
    if (takes_rgb && (colors >= DIRECT_COLORS || strcasecmp(promise, "truecolor") == 0 ||
                      strcasecmp(promise, "24bit") == 0))
        return DIO_DEPTH_TRUE;
    if (colors >= 256)
        return DIO_DEPTH_256;
    return colors >= 16 ? DIO_DEPTH_16 : DIO_DEPTH_8;
}

static bool names_utf8(const char *name)
{
    const char *dot = strchr(name, '.');
    const char *codeset = dot ? dot + 1 : name;
    return strncasecmp(codeset, "UTF-8", 5) == 0 || strncasecmp(codeset, "UTF8", 4) == 0;
}

bool dio_display_adopt_locale(void)
{
    /* ssh and containers often pass on the name of a locale that is not installed. */
    if (!setlocale(LC_CTYPE, "")) {
        const char *name = *variable("LC_ALL")     ? variable("LC_ALL")
                           : *variable("LC_CTYPE") ? variable("LC_CTYPE")
                                                   : variable("LANG");
        if (names_utf8(name))
            setlocale(LC_CTYPE, "C.UTF-8");
    }
    return names_utf8(nl_langinfo(CODESET));
}

static int32_t colors_by_name(const char *name)
{
    if (strstr(name, "direct"))
        return DIRECT_COLORS;
    if (strstr(name, "256color") || strstr(name, "kitty"))
        return 256;
    if (strstr(name, "16color"))
        return 16;
    return !*name || strcmp(name, "dumb") == 0 || strncmp(name, "vt", 2) == 0 ? 0 : 8;
}

dio_depth dio_stdout_depth(void)
{
    return dio_display_depth(isatty(STDOUT_FILENO) ? colors_by_name(variable("TERM")) : 0, true);
}

bool dio_stdout_is_ascii_only(void)
{
    if (!isatty(STDOUT_FILENO))
        return false;
    const char *current = setlocale(LC_CTYPE, NULL);
    char *saved = dio_heap_copy(current, strlen(current));
    const bool utf8 = dio_display_adopt_locale();
    setlocale(LC_CTYPE, saved);
    free(saved);
    return !utf8;
}
