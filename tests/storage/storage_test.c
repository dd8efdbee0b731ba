/* Named values in the app's memory. */
#include "tests/harness/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST(a_value_is_read_as_it_was_last_written_until_it_is_removed)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    size_t size = 9;
    CHECK(!dio_storage_read(app, "m", &size) && size == 0);
    const char *const names[] = {"m", "z", "a", "M", "mm"};
    for (size_t i = 0; i < 5; i++)
        CHECK_INT(dio_storage_write(app, names[i], names[i], strlen(names[i])), DIO_OK);
    CHECK_INT(dio_storage_write(app, "m", "x\0y", 3), DIO_OK);
    CHECK(memcmp(dio_storage_read(app, "m", &size), "x\0y", 4) == 0 && size == 3);
    CHECK_INT(dio_storage_remove(app, "m"), DIO_OK);
    CHECK_INT(dio_storage_remove(app, "m"), DIO_OK);
    CHECK(!dio_storage_read(app, "m", NULL));
    for (size_t i = 1; i < 5; i++)
        CHECK_TEXT(dio_storage_read(app, names[i], NULL), names[i]);
    CHECK_INT(dio_storage_write(app, "empty", NULL, 0), DIO_OK);
    CHECK(dio_storage_read(app, "empty", &size) && size == 0);
    const char *own = dio_storage_read(app, "mm", NULL);
    CHECK_INT(dio_storage_write(app, own, own, 1), DIO_OK);
    CHECK_TEXT(dio_storage_read(app, "mm", NULL), "m");
    FIXTURE_END(&f);
}

TEST(each_limit_of_storage_can_be_reached_and_not_passed)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    char *bytes = calloc(DIO_STORAGE_VALUE_MAX + 1, 1);
    char name[DIO_STORAGE_NAME_MAX + 2] = {0};
    memset(name, 'n', DIO_STORAGE_NAME_MAX + 1);
    CHECK_INT(dio_storage_write(app, name, "", 0), DIO_ERR_LIMIT);
    CHECK_INT(dio_storage_write(app, name + 1, "", 0), DIO_OK);
    CHECK_INT(dio_storage_write(app, "0", bytes, DIO_STORAGE_VALUE_MAX + 1), DIO_ERR_LIMIT);
    CHECK_CONTAINS(dio_app_error(app), "the limit is 16 MiB");
    for (int i = 0; i < DIO_STORAGE_COUNT_MAX - 1; i++) {
        snprintf(name, sizeof name, "%d", i);
        CHECK_INT(dio_storage_write(app, name, bytes, i < 4 ? DIO_STORAGE_VALUE_MAX : 0), DIO_OK);
    }
    CHECK_INT(dio_storage_write(app, "more", "", 0), DIO_ERR_LIMIT);
    CHECK_INT(dio_storage_write(app, "9", "x", 1), DIO_ERR_LIMIT);
    CHECK_INT(dio_storage_write(app, "0", bytes, DIO_STORAGE_VALUE_MAX), DIO_OK);
    CHECK_INT(dio_storage_remove(app, "0"), DIO_OK);
    CHECK_INT(dio_storage_write(app, "more", bytes, DIO_STORAGE_VALUE_MAX), DIO_OK);
    free(bytes);
    FIXTURE_END(&f);
}

TEST(a_write_without_memory_keeps_the_old_value)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_storage_write(app, "a", "old", 3);
    f.fail_at = f.allocations + 1;
    CHECK_INT(dio_storage_write(app, "a", "new", 3), DIO_ERR_MEMORY);
    CHECK_TEXT(dio_storage_read(app, "a", NULL), "old");
    FIXTURE_END(&f);
}

static void save_while_drawing(dio_app *app, dio_scene *scene)
{
    (void)scene;
    CHECK_INT(dio_storage_write(app, "a", "", 0), DIO_ERR_STATE);
}

TEST(storage_refuses_misuse)
{
    fixture f;
    static const dio_scene_desc scene = {.name = "s", .ondraw = save_while_drawing};
    dio_app *app = fixture_start(&f, &(dio_app_desc){.first_scene = &scene});
    CHECK_INT(dio_storage_write(app, "", "", 0), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "dio_storage_write: the name");
    CHECK_INT(dio_storage_write(app, "a", NULL, 1), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "the bytes are NULL");
    CHECK(!dio_storage_read(NULL, "a", NULL));
    fixture_step(&f, 1);
    CHECK_MISUSE(&f, "while drawing");
    FIXTURE_END(&f);
}
