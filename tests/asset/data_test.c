/* Data files, names within files, and embedded files. */
#include "tests/harness/fixture.h"

#include "asset/embedded.h"
#include "asset/name.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(a_data_file_is_read_whole_shared_and_traced)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.debug = true});
    fixture_write("story", "\xef\xbb\xbfone\0two\r\n", 12);
    fixture_write("empty", "", 0);
    dio_data story, again, empty;
    REQUIRE(dio_data_load(app, "story", &story) == DIO_OK);
    REQUIRE(dio_data_load(app, "./story", &again) == DIO_OK);
    REQUIRE(dio_data_load(app, "empty", &empty) == DIO_OK);
    CHECK(story.size == 12 && memcmp(story.bytes, "\xef\xbb\xbfone\0two\r\n", 13) == 0);
    CHECK(again.bytes == story.bytes && empty.size == 0 && empty.bytes[0] == '\0');
    CHECK_TEXT(f.reports, "asset:story asset:empty ");
    dio_data_unload(app, story);
    dio_data_unload(app, again);
    dio_data_unload(app, (dio_data){0});
    dio_data_unload(app, again);
    CHECK_MISUSE(&f, "is stale");
    FIXTURE_END(&f);
    CHECK_TEXT(f.log, "data file empty is still loaded at shutdown, with 1 reference\n");
}

TEST(a_data_file_that_cannot_be_loaded_leaves_its_place_alone)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_data data = {.size = 7};
    CHECK_INT(dio_data_load(app, "missing", &data), DIO_ERR_FILE);
    fixture_write("vast", "", 0);
    CHECK_INT(truncate("vast", (1 << 30) + 1), 0);
    CHECK_INT(dio_data_load(app, "vast", &data), DIO_ERR_LIMIT);
    CHECK(data.size == 7 && data.id == 0 && f.peak_bytes < 5000000);
    CHECK_INT(dio_data_load(app, "vast", NULL), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "dio_data_load: vast: the place for its handle is NULL");
    FIXTURE_END(&f);
}

static void note_path(void *user, const char *path)
{
    snprintf((char *)user + strlen(user), 64, "%s ", path);
}

TEST(a_relative_asset_folder_is_also_sought_from_the_programs_folder)
{
    CHECK(!mkdir("game", 0777) && !mkdir("game/bin", 0777) && !mkdir("game/art", 0777));
    fixture_write("game/art/a", "art", 3);
    fixture_write("a", "stray", 5);
    char sought[256] = "";
    dio_app *app = dio_app_new_hosted(
        &(dio_app_desc){.asset_folder = "../art"},
        &(dio_host){.user = sought, .program_folder = "game/bin", .seek_file = note_path});
    dio_data data;
    REQUIRE(dio_data_load(app, "a", &data) == DIO_OK);
    CHECK_TEXT(data.bytes, "art");
    CHECK_TEXT(sought, "../art/a game/art/a ");
    dio_app_free(app);
}

TEST(a_name_is_joined_to_a_folder_without_needless_dots)
{
    static const char *const cases[][3] = {{"", "a", "a"},
                                           {"m/", "./a//b", "m/a/b"},
                                           {"m/n/", "../../../a", "../a"},
                                           {"../", "../a", "../../a"},
                                           {"/m/", "..\\a", "/a"},
                                           {"m/", "/x/../a", "/a"},
                                           {"m/", "..", "."},
                                           {"/", ".", "/"},
                                           {"m/", "..a/...", "m/..a/..."}};
    char joined[PATH_MAX], vast[PATH_MAX] = "";
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        CHECK(dio_name_join(cases[i][0], strlen(cases[i][0]), cases[i][1], joined));
        CHECK_TEXT(joined, cases[i][2]);
    }
    memset(vast, 'a', sizeof vast - 1);
    CHECK(dio_name_join("", 0, vast, joined) && !dio_name_join("m", 1, vast, joined));
}

TEST(an_embedded_file_is_found_by_each_name_that_finds_it_on_disk)
{
    const dio_embedded_file files[] = {{"a", "", 0}, {"art/a", "", 0}, {"art/b", "", 0}};
    const dio_embedded_folder folder = {"assets", files, 3};
    CHECK(dio_embedded_find(&folder, NULL, "./art/../a") == &files[0]);
    CHECK(dio_embedded_find(&folder, "/usr/share/game", "art/b") == &files[2]);
    CHECK(dio_embedded_find(&folder, NULL, "assets/art/b") == &files[2]);
    CHECK(dio_embedded_find(&folder, "art", "a") == &files[1]);
    CHECK(dio_embedded_find(&folder, "assets/art/", "b") == &files[2]);
    CHECK(!dio_embedded_find(&folder, NULL, "b") && !dio_embedded_find(&folder, NULL, "/a"));
    CHECK(!dio_embedded_find(&folder, NULL, "assets2/a"));
}
