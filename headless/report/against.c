#include "headless/report/against.h"

#include "headless/report/json.h"
#include "headless/run/child.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static dio_outcome execute(const void *user, dio_child_shared *shared)
{
    (void)shared;
    char *const *words = user;
    execvp(words[0], words);
    fprintf(stderr, "cannot run %s: %s\n", words[0], strerror(errno));
    return (dio_outcome){.failure.kind = DIO_FAILURE_INPUT};
}

static json_t *take_png(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    dio_buffer content = {0};
    char block[4096];
    for (size_t size = 0; (size = fread(block, 1, sizeof block, file)) > 0;)
        dio_buffer_add(&content, block, size);
    fclose(file);
    unlink(path);
    json_t *url = dio_json_png(&content);
    dio_buffer_free(&content);
    return url;
}

void dio_against_ask(const char *program, const char *recording, int64_t frame, json_t *failure)
{
    /* A game built with the first release has only the second. */
    static const char *const options[] = {"--screenshot", "--png"};
    dio_buffer path = {0}, frames = {0};
    dio_buffer_printf(&path, "%s.png", recording);
    dio_buffer_printf(&frames, "%lld", (long long)frame + 1);
    dio_child child = {0};
    json_t *picture = NULL;
    for (size_t index = 0; index < 2 && !picture; index++) {
        const char *words[] = {program,        "--headless", "--timeout", "10",
                               "--script",     recording,    "--frames",  frames.bytes,
                               options[index], path.bytes,   NULL};
        dio_problem problem;
        if (dio_child_start(&child,
                            &(dio_child_work){
                                .run = execute, .user = words, .captured = true, .throwaway = true},
                            &problem))
            dio_child_wait(&child, 1);
        picture = take_png(path.bytes);
        json_object_set_new(failure, "bare", json_boolean(picture && index > 0));
    }
    if (picture) {
        json_object_set_new(failure, "expected", picture);
    } else {
        dio_buffer_cut(&path, 0);
        dio_buffer_printf(&path, "--against gave no picture: %s", dio_buffer_text(&child.printed));
        json_object_set_new(failure, "note", dio_json_text(path.bytes));
        fprintf(stderr, "warning: %s", json_string_value(json_object_get(failure, "note")));
    }
    dio_child_free(&child);
    dio_buffer_free(&path);
    dio_buffer_free(&frames);
}
