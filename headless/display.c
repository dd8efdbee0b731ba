#include "headless/display.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

dio_depth dio_stdout_depth(void)
{
    const char *name = variable("TERM");
    /* GNU screen passes on the COLORTERM of the terminal outside it, but not its colours. */
    const char *colors = *variable("STY") && !*variable("TMUX") ? "" : variable("COLORTERM");
    if (!isatty(STDOUT_FILENO) || *variable("NO_COLOR") || !*name || strcmp(name, "dumb") == 0)
        return DIO_DEPTH_NONE;
    if (strcasecmp(colors, "truecolor") == 0 || strcasecmp(colors, "24bit") == 0 ||
        strstr(name, "direct"))
        return DIO_DEPTH_TRUE;
    if (strstr(name, "256color") || strstr(name, "kitty"))
        return DIO_DEPTH_256;
    if (strstr(name, "16color"))
        return DIO_DEPTH_16;
    return strncmp(name, "vt", 2) == 0 ? DIO_DEPTH_NONE : DIO_DEPTH_8;
}

bool dio_stdout_is_ascii_only(void)
{
    if (!isatty(STDOUT_FILENO))
        return false;
    /* ssh and containers often pass on a locale that is not installed, so its name must do. */
    const locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    const char *name = locale ? nl_langinfo_l(CODESET, locale) : variable("LC_ALL");
    name = *name ? name : variable("LC_CTYPE");
    name = *name ? name : variable("LANG");
    const char *codeset = strchr(name, '.') ? strchr(name, '.') + 1 : name;
    const bool utf8 = strncasecmp(codeset, "UTF-8", 5) == 0 || strncasecmp(codeset, "UTF8", 4) == 0;
    if (locale)
        freelocale(locale);
    return !utf8;
}
