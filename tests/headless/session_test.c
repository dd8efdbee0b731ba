/* A session as the terminal frontend drives it, and one whose game has no managers. */
#include "replay/session/session.h"
#include "tests/harness/test.h"

#include <string.h>

typedef struct run {
    dio_app_desc game;
    dio_session_config config;
    bool headless;
    dio_script *script;
    dio_buffer failures;
    dio_session *session;
} run;

static bool idle(void *self, dio_app *app, dio_feed *feed)
{
    (void)self, (void)app, (void)feed;
    return true;
}

/* The caller has set what it wants of the game and the configuration. With no text, play is live.
 */
static void begin(run *self, const char *text)
{
    static const dio_scene_desc scene = {.name = "still"};
    dio_problem problem;
    self->game.first_scene = &scene;
    self->config.game = (dio_game_config){.desc = &self->game, .program = "test"};
    self->config.player.advance = self->headless ? NULL : idle;
    self->config.failures = &self->failures;
    if (text)
        self->config.script = self->script =
            dio_script_read(dio_lines_view(text, strlen(text), "t.play"), 0, &problem);
    self->session = dio_session_new(&self->config);
    CHECK(dio_session_start(self->session));
}

static void check_end(run *self, dio_exit status, const char *message)
{
    CHECK_INT(dio_failure_status(dio_session_end(self->session).failure.kind), status);
    CHECK_CONTAINS(dio_buffer_text(&self->failures), message);
    dio_session_free(self->session);
    dio_script_free(self->script);
    dio_buffer_free(&self->failures);
}

static int step(run *self, int most)
{
    int frames = 0;
    while (frames < most && dio_session_step(self->session))
        frames++;
    return frames;
}

TEST(the_player_takes_over_at_the_end_of_a_replay_with_nothing_held)
{
    run self = {0};
    begin(&self, "press a\nwait 2\n");
    CHECK_INT(step(&self, 2), 2);
    CHECK(dio_session_scripted(self.session));
    CHECK(dio_key_down(dio_session_app(self.session), DIO_KEY_A));
    CHECK_INT(step(&self, 5), 5);
    CHECK(!dio_session_scripted(self.session));
    CHECK(!dio_key_down(dio_session_app(self.session), DIO_KEY_A));
    check_end(&self, DIO_EXIT_SUCCESS, "");
}

TEST(a_replay_in_a_terminal_is_judged_before_the_player_takes_over)
{
    run longer = {.headless = true, .config.files.trace = "three.trace"};
    begin(&longer, "wait 3\n");
    CHECK_INT(step(&longer, 9), 3);
    check_end(&longer, DIO_EXIT_SUCCESS, "");

    run shorter = {.config.files.check = "three.trace"};
    begin(&shorter, "wait 2\n");
    CHECK_INT(step(&shorter, 9), 2);
    check_end(&shorter, DIO_EXIT_FAILURE, "frames: expected 3, found 2");

    run untested = {0};
    begin(&untested, "always ghost.x > 0\nwait 2\n");
    CHECK_INT(step(&untested, 9), 2);
    check_end(&untested, DIO_EXIT_FAILURE, "nothing named \"ghost\"");
}

TEST(assertions_are_judged_when_the_frontend_stops_on_their_frame)
{
    run self = {0};
    begin(&self, "wait 2\nexpect scene == still\n");
    CHECK_INT(step(&self, 2), 2);
    check_end(&self, DIO_EXIT_SUCCESS, "");
}

static uint64_t live_seed(uint64_t described)
{
    run self = {.game.seed = described};
    begin(&self, NULL);
    const uint64_t seed = dio_app_describe(dio_session_app(self.session))->seed;
    check_end(&self, DIO_EXIT_SUCCESS, "");
    return seed;
}

TEST(live_play_takes_a_new_seed_unless_the_game_has_one)
{
    CHECK_INT(live_seed(5), 5);
    const uint64_t first = live_seed(0);
    int tries = 0;
    while (tries < 1000 && live_seed(0) == first)
        tries++;
    CHECK(tries < 1000);
}

TEST(a_game_without_graphics_has_no_picture_to_save_or_compare)
{
    run snapshot = {
        .game.manual_managers = true, .headless = true, .config.update_snapshots = true};
    begin(&snapshot, "expect not text a\nsnapshot a\n");
    CHECK_INT(step(&snapshot, 9), 1);
    check_end(&snapshot, DIO_EXIT_FAILURE, "t.play:2: frame 0: there is no picture");

    run png = {.game.manual_managers = true, .headless = true, .config.files.png = "none.png"};
    begin(&png, "");
    CHECK_INT(step(&png, 9), 1);
    check_end(&png, DIO_EXIT_USAGE, "--png: the game has no graphics manager");
}

TEST(a_failure_holds_its_line_frame_path_and_values)
{
    struct ball {
        int x;
    };
    dio_scene_desc ball = {.name = "ball", .size = sizeof(struct ball)};
    ball.fields = (const dio_field[]){DIO_FIELD(struct ball, x, DIO_FIELD_INT), {0}};
    const char *text = "wait 3\nexpect ball.x == 7\n";
    dio_problem problem;
    dio_buffer printed = {0};
    dio_script *script = dio_script_read(dio_lines_view(text, strlen(text), "t.play"), 0, &problem);
    const dio_app_desc game = {.first_scene = &ball};
    dio_session *session = dio_session_new(&(dio_session_config){
        .game = {.desc = &game, .program = "test"}, .script = script, .failures = &printed});
    REQUIRE(dio_session_start(session));
    while (dio_session_step(session))
        continue;
    const dio_failure failure = dio_session_end(session).failure;
    CHECK_INT(failure.kind, DIO_FAILURE_ASSERTION);
    CHECK_CONTAINS(failure.file.text, "t.play");
    CHECK_INT(failure.line, 2);
    CHECK_INT(failure.frame, 2);
    CHECK_CONTAINS(failure.path, "ball.x");
    CHECK_CONTAINS(failure.expected, "== 7");
    CHECK_CONTAINS(failure.found, "0");
    CHECK_CONTAINS(failure.summary.text, "expected ball.x == 7, found 0");
    dio_session_free(session);
    dio_script_free(script);
    dio_buffer_free(&printed);
}
