/* Saved data in live play, in its recording and in its trace. */
#include "replay/session/session.h"
#include "replay/session/storage_folder.h"
#include "tests/harness/fixture.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct level {
    int32_t plays;
    uint32_t sum;
};

static const dio_field fields[] = {DIO_FIELD(struct level, plays, DIO_FIELD_INT),
                                   DIO_FIELD(struct level, sum, DIO_FIELD_UINT),
                                   {0}};
static struct level last;

static void tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    struct level *self = dio_scene_data(scene);
    if (dio_app_frame_number(app) > 0)
        return;
    dio_storage_load(app, "level", fields, self);
    self->plays++;
    size_t size = 0;
    const uint8_t *bytes = dio_storage_read(app, "large one", &size);
    for (size_t i = 0; i < size; i++)
        self->sum = self->sum * 31 + bytes[i];
    dio_storage_save(app, "level", fields, self);
    last = *self;
}

static const dio_scene_desc level = {
    .name = "level", .size = sizeof(struct level), .fields = fields, .ontick = tick};
static const dio_app_desc game = {.first_scene = &level};

static bool keep_playing(void *self, dio_app *app, dio_feed *feed)
{
    (void)self, (void)app, (void)feed;
    return true;
}

static dio_buffer failures;

static dio_failure_kind run(dio_session_config config)
{
    dio_buffer_free(&failures);
    config.game = (dio_game_config){.desc = &game, .program = "game"};
    config.failures = &failures;
    dio_session *session = dio_session_new(&config);
    if (dio_session_start(session))
        while (dio_session_step(session)) {
        }
    const dio_outcome outcome = dio_session_end(session);
    dio_session_free(session);
    return outcome.failure.kind;
}

static const dio_session_config LIVE = {
    .player = {.advance = keep_playing}, .frames = 3, .storage_folder = "saves"};

static void save_large(size_t size)
{
    uint8_t *bytes = malloc(size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = i < 70000 ? i * i >> 3 : 'a' + i % 26;
    dio_problem problem;
    CHECK(dio_storage_folder_write("saves", &(dio_stored){"large one", bytes, size}, &problem));
    free(bytes);
}

TEST(a_play_from_a_save_replays_whatever_has_become_of_the_save)
{
    save_large(DIO_STORAGE_VALUE_MAX);
    CHECK_INT(run(LIVE), DIO_FAILURE_NONE);
    dio_session_config recorded = LIVE;
    recorded.files = (dio_file_names){.record = "a.play", .trace = "a.trace"};
    CHECK_INT(run(recorded), DIO_FAILURE_NONE);
    const struct level played = last;
    CHECK(played.plays == 2 && played.sum != 0);

    save_large(5);
    dio_session_config replay = {
        .script_path = "a.play", .files.check = "a.trace", .storage_folder = "saves"};
    CHECK_INT(run(replay), DIO_FAILURE_NONE);
    CHECK(last.plays == 2 && last.sum == played.sum);
    CHECK_INT(run((dio_session_config){.files.check = "a.trace"}), DIO_FAILURE_NONE);
    CHECK_INT(run(LIVE), DIO_FAILURE_NONE);
    CHECK_INT(last.plays, 3);
}

TEST(a_script_neither_reads_nor_writes_the_folder)
{
    fixture_write("a.play", "wait 2\n", 7);
    const dio_session_config replay = {.script_path = "a.play", .storage_folder = "saves"};
    CHECK_INT(run(replay), DIO_FAILURE_NONE);
    CHECK(access("saves", F_OK) != 0);
    run(LIVE);
    run(replay);
    CHECK_INT(last.plays, 1);
}

TEST(a_save_that_cannot_be_written_is_told_and_the_game_goes_on)
{
    fixture_write("saves", "", 0);
    CHECK_INT(run(LIVE), DIO_FAILURE_NONE);
    CHECK_CONTAINS(dio_buffer_text(&failures), "cannot write saves/level.save");
}

TEST(misplaced_storage_lines_are_refused)
{
    const char *const scripts[][2] = {
        {"wait 1\nstorage a \"x\"\n", "a.play:2: \"storage\" can come only before"},
        {"storage a x\nstorage b x\nstorage a x\n",
         "a.play:3: the lines of the stored value \"a\""},
        {"storage a\n", "its bytes"},
    };
    for (size_t i = 0; i < 3; i++) {
        fixture_write("a.play", scripts[i][0], strlen(scripts[i][0]));
        CHECK_INT(run((dio_session_config){.script_path = "a.play"}), DIO_FAILURE_INPUT);
        CHECK_CONTAINS(dio_buffer_text(&failures), scripts[i][1]);
    }
}
