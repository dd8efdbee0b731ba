#include "tests/harness/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *resize(void *user, void *block, size_t size)
{
    fixture *self = user;
    header *old = block ? (header *)block - 1 : NULL;
    const size_t old_size = old ? old->size : 0;
    if (size == 0) {
        self->blocks -= old != NULL;
        self->bytes -= old_size;
        free(old);
        return NULL;
    }
    if (++self->allocations == self->fail_at)
        return NULL;
    header *resized = realloc(old, sizeof *resized + size);
    if (!resized)
        return NULL;
    resized->size = size;
    self->blocks += block == NULL;
    self->bytes += size - old_size;
    if (self->bytes > self->peak_bytes)
        self->peak_bytes = self->bytes;
    /* Fresh memory is never zero by luck. */
    if (size > old_size)
        memset((char *)(resized + 1) + old_size, 0xa5, size - old_size);
    return resized + 1;
}

static void on_log(void *user, dio_log_level level, const char *message)
{
    fixture *self = user;
    self->misuses += level == DIO_LOG_MISUSE;
    self->errors += level == DIO_LOG_ERROR;
    self->warnings += level == DIO_LOG_WARNING;
    const size_t used = strlen(self->log);
    snprintf(self->log + used, sizeof self->log - used, "%s\n", message);
}

static void note(void *user, const dio_report *report)
{
    static const char *const kinds[] = {
        [DIO_REPORT_SCENE_INIT] = "init",       [DIO_REPORT_SCENE_START] = "start",
        [DIO_REPORT_SCENE_DESTROY] = "destroy", [DIO_REPORT_ASSET] = "asset",
        [DIO_REPORT_SOUND] = "sound",
    };
    fixture *self = user;
    const size_t used = strlen(self->reports);
    if (report->kind != DIO_REPORT_INPUT && report->kind != DIO_REPORT_STORAGE)
        snprintf(self->reports + used, sizeof self->reports - used, "%s:%s ", kinds[report->kind],
                 report->name);
}

dio_app *fixture_start_with(fixture *self, const dio_app_desc *desc)
{
    dio_app_desc counted = desc ? *desc : (dio_app_desc){0};
    counted.allocator = (dio_allocator){resize, self};
    const dio_host host = {
        .user = self, .log = on_log, .report = note, .scalar_only = self->scalar_only};
    self->app = dio_app_new_hosted(&counted, &host);
    return self->app;
}

dio_app *fixture_start(fixture *self, const dio_app_desc *desc)
{
    *self = (fixture){0};
    CHECK_THAT(fixture_start_with(self, desc), "no app: %s", self->log);
    REQUIRE(self->app);
    return self->app;
}

void fixture_step(fixture *self, int frames)
{
    for (int i = 0; i < frames; i++)
        CHECK_THAT(dio_app_step(self->app) == DIO_OK, "step: %s", dio_app_error(self->app));
}

void fixture_end(fixture *self, const char *file, int line)
{
    dio_app_free(self->app);
    self->app = NULL;
    test_check(self->blocks == 0, file, line, "%ld blocks leaked", self->blocks);
    test_check(self->misuses == 0, file, line, "unexpected misuse: %s", self->log);
}

void fixture_check_misuse(fixture *self, const char *part, const char *file, int line)
{
    test_check(self->misuses == 1, file, line, "%d misuses, not 1: %s", self->misuses, self->log);
    test_check_text(self->log, part, false, file, line);
    self->misuses = 0;
    self->log[0] = '\0';
}

void fixture_write(const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(name, "wb");
    REQUIRE(file);
    CHECK_INT(fwrite(bytes, 1, size, file), size);
    CHECK_INT(fclose(file), 0);
}
