#include "headless/report/formatter.h"

#include <string.h>

static void begin(void *self, size_t count)
{
    (void)self;
    printf("TAP version 13\n1..%zu\n", count);
}

/* A "#" would begin a directive, and let a failure's name excuse it. */
static void print_name(const char *script)
{
    dio_buffer name = {0};
    dio_buffer_add_visible(&name, script, strlen(script));
    for (size_t at = 0; at < name.length; at++)
        printf("%s%c", name.bytes[at] == '#' || name.bytes[at] == '\\' ? "\\" : "", name.bytes[at]);
    putchar('\n');
    dio_buffer_free(&name);
}

/* YAML reads a string in double quotes with the escapes that scripts have. */
static void print_member(const char *key, const char *text)
{
    dio_buffer quoted = {0};
    dio_buffer_add_quoted(&quoted, text, strlen(text));
    if (text[0])
        printf("  %s: %s\n", key, quoted.bytes);
    dio_buffer_free(&quoted);
}

static void print_failure(const dio_failure *failure)
{
    printf("  ---\n  kind: %s\n", dio_failure_kind_name(failure->kind));
    print_member("message", failure->summary.text);
    print_member("file", failure->file.text);
    if (failure->line > 0)
        printf("  line: %lld\n", (long long)failure->line);
    if (failure->has_frame)
        printf("  frame: %lld\n", (long long)failure->frame);
    print_member("path", failure->path);
    print_member("expected", failure->expected);
    print_member("found", failure->found);
    printf("  ...\n");
}

static void print_as_comments(const dio_buffer *printed)
{
    dio_buffer line = {0};
    for (size_t at = 0; at < printed->length;) {
        const char *end = memchr(printed->bytes + at, '\n', printed->length - at);
        const size_t length = end ? (size_t)(end - printed->bytes) - at : printed->length - at;
        dio_buffer_cut(&line, 0);
        dio_buffer_add_visible(&line, printed->bytes + at, length);
        printf("# %s\n", dio_buffer_text(&line));
        at += length + 1;
    }
    dio_buffer_free(&line);
}

static void add(void *self, const dio_result *result)
{
    (void)self;
    const bool passed = result->outcome.failure.kind == DIO_FAILURE_NONE;
    printf("%s %zu - ", passed ? "ok" : "not ok", result->number);
    print_name(result->name);
    if (!passed)
        print_failure(&result->outcome.failure);
    print_as_comments(result->printed);
    fflush(stdout);
}

dio_formatter dio_formatter_tap(void)
{
    return (dio_formatter){.begin = begin, .add = add};
}
