#include "replay/support/display.h"

#include "replay/support/heap.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { DIRECT_COLORS = 1 << 24 };

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

dio_display_size dio_display_measure(int descriptor)
{
    struct winsize window = {0};
    if (ioctl(descriptor, TIOCGWINSZ, &window) != 0 || !window.ws_col || !window.ws_row)
        return (dio_display_size){0};
    dio_display_size size = {window.ws_col, window.ws_row, window.ws_xpixel / window.ws_col,
                             window.ws_ypixel / window.ws_row};
    if (!dio_display_is_cell_size(size.cell_width, size.cell_height))
        size.cell_width = size.cell_height = 0;
    return size;
}

bool dio_display_is_cell_size(int32_t width, int32_t height)
{
    return width >= 4 && height >= width && height <= 255 && height <= 3 * width;
}

bool dio_display_refuses_images(void)
{
    /* Over ssh, only TERM tells of a multiplexer. */
    static const char *const names[] = {"tmux", "screen", "linux", "dumb"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strncmp(variable("TERM"), names[i], strlen(names[i])) == 0)
            return true;
    return *variable("TMUX") || *variable("STY");
}

static bool read_glyphs(const char *source, const char *name, dio_glyphs *glyphs,
                        dio_problem *problem)
{
    return !name || !*name || dio_glyphs_parse(name, glyphs) ||
           dio_problem_set(problem, "%s takes " DIO_GLYPHS_LIST ", not \"%s\"", source, name);
}

bool dio_display_choose_glyphs(dio_glyphs *glyphs, bool chosen, const char *of_game,
                               dio_problem *problem)
{
    /* The game's own mistake is refused even where it would have no effect. */
    return read_glyphs("dio_app_desc.glyphs", of_game, chosen ? NULL : glyphs, problem) &&
           (chosen || read_glyphs("DIORAMA_GLYPHS", variable("DIORAMA_GLYPHS"), glyphs, problem));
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
