#include "replay/support/problem.h"

#include "replay/support/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool dio_problem_set(dio_problem *problem, const char *format, ...)
{
    char raw[2 * sizeof problem->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);

    dio_buffer clean = {0};
    dio_buffer_add_visible(&clean, raw, strlen(raw));
    dio_buffer_shorten(&clean, 0, sizeof problem->text - sizeof "...");
    memcpy(problem->text, dio_buffer_text(&clean), clean.length + 1);
    dio_buffer_free(&clean);
    return false;
}
