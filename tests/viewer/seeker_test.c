#include "replay/session/command.h"
#include "replay/session/seeker.h"
#include "tests/harness/test.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FRAMES = 120 };

static const char SCRIPT[] = "seed 7\nstorage best \"\\x09\"\nhold right 20\ntype \"é\\\"\"\n"
                             "mouse 3 4\ntap mouse-left\nwheel -2\npost gift \"a\\x00b\"\n"
                             "axis left-x -0.37\nwait 30\nfocus off\nwait 68\n";

struct tally {
    uint64_t sum;
    int unseen;
};

static int drift, unseen_drift; /* what a game must not have */

static void hear(dio_app *app, dio_scene *scene, const dio_signal *event)
{
    struct tally *self = dio_scene_data(scene);
    self->sum = self->sum * 31 + (uint64_t)dio_app_frame_number(app) + event->kind + event->key +
                (uint8_t)event->text[1] + (uint64_t)(event->mouse.x + event->pad.value) +
                event->game.size;
}

static void tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    struct tally *self = dio_scene_data(scene);
    self->unseen = unseen_drift;
    self->sum += dio_random_bits(dio_app_random(app)) + strlen(dio_app_option(app, "mode")) +
                 *(const uint8_t *)dio_storage_read(app, "best", NULL);
}

static void draw(dio_app *app, dio_scene *scene)
{
    const struct tally *self = dio_scene_data(scene);
    dio_draw_rect(app, dio_xywh(0, 0, 8, 8), dio_rgb((uint8_t)self->sum, (uint8_t)drift, 0));
}

static long blocks;

static void *resize(void *user, void *block, size_t size)
{
    (void)user;
    blocks += (size > 0 && !block) - (size == 0 && block);
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

static bool idle(void *self, dio_app *app, dio_feed *feed)
{
    (void)self, (void)app, (void)feed;
    return true;
}

static const dio_field fields[] = {DIO_FIELD(struct tally, sum, DIO_FIELD_UINT),
                                   DIO_FIELD(struct tally, unseen, DIO_FIELD_INT),
                                   {0}};
static const dio_scene_desc scene = {.name = "tally",
                                     .size = sizeof(struct tally),
                                     .fields = fields,
                                     .onsignal = hear,
                                     .ontick = tick,
                                     .ondraw = draw};
static const dio_option options[] = {{"mode", "WORD", ""}, {"fast", NULL, ""}, {0}};
static const dio_app_desc game = {.first_scene = &scene,
                                  .width = 16,
                                  .height = 16,
                                  .options = options,
                                  .allocator = {resize, NULL}};

typedef struct play {
    FILE *files[3];
    dio_script *script;
    dio_session_config config;
    dio_seeker seeker;
    dio_frame_hashes straight[FRAMES];
} play;

static dio_frame_hashes hashes_of(dio_app *app)
{
    return (dio_frame_hashes){dio_app_state_hash(app), dio_frame_hash(dio_app_frame(app))};
}

static void open_timeline(play *self)
{
    self->seeker.timeline =
        dio_timeline_open((dio_timeline_files){fileno(self->files[0]), fileno(self->files[1]),
                                               fileno(self->files[2])},
                          &game);
}

/* Plays the script straight, without a timeline, and then once into one. */
static void begin(play *self)
{
    static const char *const values[] = {"a \"b\"", NULL};
    dio_problem problem;
    *self =
        (play){.files = {tmpfile(), tmpfile(), tmpfile()},
               .script = dio_script_read(dio_lines_view(SCRIPT, strlen(SCRIPT), "t"), 0, &problem),
               .config = {.game = {.desc = &game, .program = "test", .values = values}},
               .seeker = {.config = &self->config}};
    drift = unseen_drift = 0;
    REQUIRE(self->script);
    self->config.script = self->script;
    dio_session *session = dio_session_new(&self->config);
    REQUIRE(dio_session_start(session));
    for (int frame = 0; frame < FRAMES && CHECK(dio_session_step(session)); frame++)
        self->straight[frame] = hashes_of(dio_session_app(session));
    dio_session_end(session);
    dio_session_free(session);

    self->config.player.advance = idle;
    open_timeline(self);
    dio_seeker_start(&self->seeker, DIO_RUN_WRITING);
    while (dio_seeker_step(&self->seeker, true) == DIO_SEEK_RAN)
        continue;
    CHECK_INT(dio_timeline_frames(self->seeker.timeline), FRAMES);
    dio_seeker_stop(&self->seeker);
    /* From here on the timeline alone must do. */
    self->config.script = NULL;
    self->config.game.values = NULL;
}

static void end(play *self)
{
    dio_seeker_stop(&self->seeker);
    CHECK(!dio_timeline_damaged(self->seeker.timeline));
    dio_timeline_free(self->seeker.timeline);
    dio_script_free(self->script);
    for (int file = 0; file < 3; file++)
        fclose(self->files[file]);
    CHECK_INT(blocks, 0);
}

static dio_seek_result seek(play *self, int64_t frame)
{
    dio_seek_result result = DIO_SEEK_RAN;
    if (!dio_seeker_can_reach(&self->seeker, frame))
        dio_seeker_start(&self->seeker, DIO_RUN_SILENT);
    while (result == DIO_SEEK_RAN && dio_seeker_frame(&self->seeker) < frame)
        result = dio_seeker_step(&self->seeker, dio_seeker_frame(&self->seeker) + 1 == frame);
    return result;
}

static bool arrives(play *self, int frame)
{
    if (!CHECK_INT(seek(self, frame), DIO_SEEK_RAN))
        return false;
    const dio_frame_hashes found = hashes_of(dio_seeker_app(&self->seeker));
    return CHECK_THAT(found.state == self->straight[frame].state &&
                          found.picture == self->straight[frame].picture,
                      "frame %d has other hashes", frame);
}

static int next_descriptor(void)
{
    const int descriptor = dup(STDOUT_FILENO);
    close(descriptor);
    return descriptor;
}

TEST(a_thousand_seeks_give_the_hashes_of_straight_play_and_leak_nothing)
{
    play self;
    begin(&self);
    const int descriptor = next_descriptor();
    for (int count = 0; count < 1000 && arrives(&self, count * 77 % FRAMES); count++)
        continue;
    CHECK(self.seeker.runs > 500);
    CHECK_INT(next_descriptor(), descriptor);
    end(&self);
}

TEST(another_process_reads_the_play_from_its_files)
{
    play self;
    begin(&self);
    dio_timeline_note_saved(self.seeker.timeline, "a b");
    dio_timeline_note_saved(self.seeker.timeline, "a b");
    dio_timeline_forget_hashes(self.seeker.timeline);
    dio_timeline_free(self.seeker.timeline);
    open_timeline(&self);
    CHECK_INT(dio_timeline_frames(self.seeker.timeline), FRAMES);
    CHECK_TEXT(dio_timeline_saved(self.seeker.timeline, 0), "a b");
    CHECK(!dio_timeline_saved(self.seeker.timeline, 1));
    arrives(&self, FRAMES - 1);
    arrives(&self, 40);
    end(&self);
}

TEST(a_state_or_a_picture_that_differs_is_caught)
{
    play self;
    begin(&self);
    unseen_drift = 1;
    CHECK_INT(seek(&self, 60), DIO_SEEK_DIFFERS);
    unseen_drift = 0;
    drift = 1;
    CHECK_INT(seek(&self, 50), DIO_SEEK_DIFFERS);
    self.seeker.trusting = true;
    CHECK_INT(seek(&self, 40), DIO_SEEK_RAN);
    end(&self);
}

TEST(a_rerun_replaces_the_recording_only_once_it_is_taken_over)
{
    play self;
    begin(&self);
    self.config.files.record = "new.play";
    for (int taken = 0; taken < 2; taken++) {
        dio_seeker_start(&self.seeker, DIO_RUN_WRITING);
        seek(&self, taken ? 19 : 60);
        if (taken)
            dio_session_take_over(self.seeker.session);
        dio_seeker_stop(&self.seeker);
        CHECK_INT(access("new.play", F_OK), taken ? 0 : -1);
        CHECK_INT(dio_timeline_frames(self.seeker.timeline), taken ? 20 : FRAMES);
    }
    dio_timeline_free(self.seeker.timeline);
    open_timeline(&self);
    dio_buffer input = {0};
    dio_timeline_describe(self.seeker.timeline, 20, &input);
    CHECK_TEXT(dio_buffer_text(&input), "");
    CHECK_INT(dio_timeline_frames(self.seeker.timeline), 20);
    dio_buffer_free(&input);
    end(&self);
}

static void check_command(dio_session_config config, const char *expected)
{
    static const char *const values[] = {"-it's", ""};
    dio_buffer text = {0};
    config.game.desc = &game;
    config.game.viewer = "./my game";
    config.game.values = config.has_seed ? values : NULL;
    dio_view_command(&text, &config);
    CHECK_TEXT(dio_buffer_text(&text), expected);
    dio_buffer_free(&text);
}

TEST(the_command_that_opens_a_failure_repeats_the_run_in_a_shell)
{
    check_command(
        (dio_session_config){.script_path = "-a$.play",
                             .files.check = "a.trace",
                             .undrawn = true,
                             .ignored = (const char *[]){"foe:*"},
                             .ignored_count = 1,
                             .has_seed = true,
                             .frames = 9,
                             .legacy_keyboard = true,
                             .game.timeout = 1050},
        "  to see it: './my game' --view ./'-a$.play' --check a.trace --state-only --ignore "
        "'foe:*' "
        "--mode='-it'\\''s' --fast --seed 0 --frames 9 --keyboard legacy --timeout 1.050\n");
    check_command((dio_session_config){.script_path = "a\033\n.play"},
                  "  to see it: './my game' --view $'a\\033\\012.play'\n");
    check_command((dio_session_config){.frames = 5, .files.check = "a.trace"},
                  "  to see it: './my game' --view /dev/null --check a.trace --frames 5\n");
    check_command((dio_session_config){.script_path = "-"}, "");
}
