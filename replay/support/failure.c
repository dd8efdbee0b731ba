#include "replay/support/failure.h"

#include <string.h>

dio_exit dio_failure_status(dio_failure_kind kind)
{
    if (kind == DIO_FAILURE_NONE)
        return DIO_EXIT_SUCCESS;
    const bool usage = kind == DIO_FAILURE_INPUT || kind == DIO_FAILURE_CONTROL;
    return usage ? DIO_EXIT_USAGE : DIO_EXIT_FAILURE;
}

const char *dio_failure_kind_name(dio_failure_kind kind)
{
    static const char *const names[] = {
        [DIO_FAILURE_NONE] = "none",         [DIO_FAILURE_INPUT] = "input",
        [DIO_FAILURE_CONTROL] = "control",   [DIO_FAILURE_ASSERTION] = "assertion",
        [DIO_FAILURE_UNTESTED] = "untested", [DIO_FAILURE_DIVERGENCE] = "divergence",
        [DIO_FAILURE_MISUSE] = "misuse",     [DIO_FAILURE_GAME] = "game",
        [DIO_FAILURE_CRASH] = "crash",       [DIO_FAILURE_HANG] = "hang",
    };
    return names[kind];
}

void dio_failure_set_summary(dio_failure *failure, const char *message)
{
    dio_problem_set(&failure->summary, "%.*s", (int)strcspn(message, "\n"), message);
}

static void keep(char kept[static DIO_FAILURE_TEXT_SIZE], const char *text)
{
    dio_buffer visible = {0};
    if (text)
        dio_buffer_add_visible(&visible, text, strlen(text));
    dio_buffer_shorten(&visible, 0, DIO_FAILURE_TEXT_SIZE - sizeof "...");
    memcpy(kept, dio_buffer_text(&visible), visible.length + 1);
    dio_buffer_free(&visible);
}

void dio_failure_set_values(dio_failure *failure, const char *path, const char *expected,
                            const char *found)
{
    keep(failure->path, path);
    keep(failure->expected, expected);
    keep(failure->found, found);
}

void dio_failure_add_place(dio_buffer *text, const dio_failure *failure)
{
    if (failure->line > 0)
        dio_buffer_printf(text, "%s:%lld: ", failure->file.text, (long long)failure->line);
    if (failure->has_frame)
        dio_buffer_printf(text, "frame %lld: ", (long long)failure->frame);
}
