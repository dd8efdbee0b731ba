/* An app for the targets that load images. */
#ifndef TESTS_FUZZ_SMALL_APP_H
#define TESTS_FUZZ_SMALL_APP_H

#include <diorama/frontend.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Refusing large blocks keeps the runs quick, and tries the paths for a failed allocation. */
static void *resize(void *user, void *block, size_t size)
{
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return size > 1 << 20 ? NULL : realloc(block, size);
}

/* No file can be the game's fault. */
static void forbid_misuse(void *user, dio_log_level level, const char *message)
{
    (void)user, (void)message;
    if (level == DIO_LOG_MISUSE)
        abort();
}

static dio_app *small_app_new(void)
{
    dio_app *app = dio_app_new(&(dio_app_desc){.width = 16,
                                               .height = 16,
                                               .text_columns = 1,
                                               .manual_managers = true,
                                               .log = forbid_misuse,
                                               .allocator = {resize, NULL}});
    if (dio_graphics_initialize(app) != DIO_OK || dio_texture_initialize(app) != DIO_OK)
        abort();
    return app;
}

#endif
