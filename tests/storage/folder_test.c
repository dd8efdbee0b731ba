/* The files of the player's saved data. */
#include "replay/session/storage_folder.h"
#include "tests/harness/fixture.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char warnings[2048];
static dio_stored_list list;
static dio_problem problem;

static void note(void *user, dio_log_level level, const char *message)
{
    (void)user, (void)level;
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

static void read_folder(void)
{
    warnings[0] = '\0';
    dio_stored_free(&list);
    dio_storage_folder_read("a/b", &list, note, NULL);
}

static bool save(const char *name, const char *text)
{
    return dio_storage_folder_write("a/b", &(dio_stored){name, text, text ? strlen(text) : 0},
                                    &problem);
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

TEST(no_name_leaves_the_folder_and_each_comes_back)
{
    const char *const names[] = {"%41", "..", "../../up", "/root", "A", "Zoë\n", "a"};
    read_folder();
    CHECK(list.count == 0 && !warnings[0] && count_files("*") == 0);
    for (size_t i = 0; i < 7; i++)
        CHECK(save(names[i], names[i]));
    CHECK(count_files("*") == 1 && count_files("a/*") == 1 && count_files("a/b/*.save") == 7);
    fixture_write("a/b/notes.txt", "x", 1);
    read_folder();
    REQUIRE(list.count == 7);
    for (size_t i = 0; i < 7; i++)
        CHECK_TEXT(list.items[i].bytes, list.items[i].name);
    CHECK(save("A", NULL) && save("A", NULL) && save("a", ""));
    read_folder();
    CHECK(list.count == 6 && list.items[5].size == 0);
    CHECK_TEXT(warnings, "");
}

TEST(a_file_of_the_first_format_is_read_and_a_damaged_one_is_named_and_kept)
{
    CHECK(save("best", "x"));
    fixture_write("a/b/best.save", "diorama-save 1 cbf43926\n123456789", 33);
    read_folder();
    REQUIRE(list.count == 1);
    CHECK_TEXT(list.items[0].bytes, "123456789");
    const size_t sizes[] = {32, 0};
    for (size_t i = 0; i < 2; i++) {
        fixture_write("a/b/best.save", "diorama-save 1 cbf43926\n123456789", sizes[i]);
        read_folder();
        CHECK_INT(list.count, 0);
        CHECK_CONTAINS(warnings, "cannot load a/b/best.save: it is damaged");
        CHECK(save("best", "new") && save("best", "newer"));
        CHECK_INT(count_files("a/b/best.save.damaged-*"), i + 1);
    }
    read_folder();
    CHECK(list.count == 1 && !warnings[0]);
}

/* A limit on the size of files stops the write half-way: with a failure, or with death. */
TEST(a_write_that_is_stopped_leaves_the_old_value_whole)
{
    enum { SIZE = 300000 };
    char *text = calloc(SIZE + 1, 1);
    memset(text, 'n', SIZE);
    CHECK(save("slot", "old"));
    for (int dies = 0; dies < 2; dies++) {
        const pid_t child = fork();
        if (child == 0) {
            setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){SIZE / 2, SIZE / 2});
            signal(SIGXFSZ, dies ? SIG_DFL : SIG_IGN);
            _exit(!save("slot", text) && strstr(problem.text, "cannot write a/b/slot.save") ? 0
                                                                                            : 1);
        }
        int status = 0;
        waitpid(child, &status, 0);
        CHECK(dies ? WIFSIGNALED(status) : status == 0);
        CHECK_INT(count_files("a/b/.*.part"), dies);
        read_folder();
        REQUIRE(list.count == 1);
        CHECK_TEXT(list.items[0].bytes, "old");
        CHECK_INT(count_files("a/b/.*.part"), 0);
    }
    free(text);
}

TEST(the_default_folder_is_the_games_own_under_the_data_home)
{
    const char *const homes[][2] = {{"/data", "/data/diorama/%4dy%2fgame"},
                                    {"relative", "/.local/share/diorama/%4dy%2fgame"}};
    const char *set = getenv("XDG_DATA_HOME");
    char *before = set ? strdup(set) : NULL;
    setenv("HOME", "/nowhere", 0);
    for (size_t i = 0; i < 2; i++) {
        setenv("XDG_DATA_HOME", homes[i][0], 1);
        char *folder = dio_storage_folder_default("My/game");
        CHECK_CONTAINS(folder, homes[i][1]);
        free(folder);
    }
    setenv("XDG_DATA_HOME", before ? before : "", 1);
    free(before);
}
