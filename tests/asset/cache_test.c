#include "tests/harness/fixture.h"

#include "asset/cache.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static fixture f;
static dio_asset_cache cache;
static int64_t loaded;

static dio_status decode(dio_app *app, const dio_asset_bytes *file, void **content)
{
    char *first = *content = dio_memory_new(app, 1, 2);
    first[0] = (char)file->bytes[0];
    return DIO_OK;
}

static dio_status check_head(dio_app *app, const dio_asset_bytes *head)
{
    return dio_fail(app, "saw %zu of %zu bytes", head->size, head->whole_size);
}

static const dio_asset_kind kind = {
    .noun = "note", .check_head = check_head, .decode = decode, .release = dio_memory_free};

static const char *load(const char *name)
{
    uint64_t id = 0;
    if (dio_asset_load(&cache, "load", name, &id) != DIO_OK)
        return dio_app_error(cache.app);
    return dio_asset_find(&cache, "find", id)->content;
}

TEST(names_are_looked_up_in_the_asset_folder_then_beside_the_program_then_here)
{
    mkdir("assets", 0777);
    mkdir("bin", 0777);
    const char *const files[] = {"assets/1", "bin/1", "bin/2", "./1", "./2", "./3"};
    for (int i = 0; i < 6; i++)
        fixture_write(files[i], files[i], 1);
    dio_app *app = dio_app_new_hosted(&(dio_app_desc){.asset_folder = "assets"},
                                      &(dio_host){.program_folder = "bin"});
    cache = (dio_asset_cache){.app = app, .kind = &kind, .count = &loaded};
    CHECK_TEXT(load("1"), "a");
    CHECK_TEXT(load("2"), "b");
    CHECK_TEXT(load("3"), ".");
    CHECK_TEXT(load("4"), "4: no such file in assets, bin/assets, bin or the current folder");
    dio_asset_cache_release(&cache);
    dio_app_free(app);
}

TEST(every_name_of_a_file_shares_one_asset_and_no_report_holds_a_path)
{
    cache = (dio_asset_cache){fixture_start(&f, &(dio_app_desc){.debug = true}), &kind,
                              .count = &loaded};
    fixture_write("a", "a", 1);
    CHECK_INT(symlink("a", "link"), 0);
    char *absolute = realpath("a", NULL);
    const char *content = load(absolute);
    free(absolute);
    CHECK(load("a") == content && load("./a") == content && load("link") == content);
    CHECK_TEXT(f.reports, "asset:a ");
    dio_asset_cache_release(&cache);
    CHECK_TEXT(f.log, "note a is still loaded at shutdown, with 4 references\n");
    CHECK_INT(loaded, 0);
    FIXTURE_END(&f);
}

TEST(what_is_not_a_readable_file_is_named_with_its_cause)
{
    cache = (dio_asset_cache){fixture_start(&f, NULL), &kind, .count = &loaded};
    fixture_write("empty", "", 0);
    fixture_write("vast", "", 0);
    CHECK(!mkdir("folder", 0777) && !mkfifo("pipe", 0666) && !symlink("loop", "loop"));
    CHECK_INT(truncate("vast", 1000000000), 0);
    CHECK_TEXT(load("empty"), "empty: the file is empty");
    CHECK_TEXT(load("folder"), "folder: a folder, not a file");
    CHECK_TEXT(load("pipe"), "pipe: a device or pipe, not a file");
    CHECK_TEXT(load("loop"), "loop: a loop of symbolic links");
    CHECK_TEXT(load("/no/such"), "/no/such: no such file");
    CHECK_TEXT(load("vast"), "saw 262144 of 1000000000 bytes");
    CHECK(f.peak_bytes < 5000000);
    dio_asset_cache_release(&cache);
    FIXTURE_END(&f);
}
