#include "tests/harness/probe.h"

#include <stdio.h>

static void on_log(void *user, dio_log_level level, const char *message)
{
    snprintf(user, 200, "%d %s", level, message);
}

static dio_status fail(dio_app *app)
{
    probe_push(dio_app_container(app), app, &probe_type, "o");
    return dio_fail(app, "no save file");
}

static void note_end(dio_app *app)
{
    journal_write("ondestroy", dio_app_frame(app) ? "with-managers" : "alone");
}

TEST(a_descriptor_of_zeros_gives_the_defaults)
{
    dio_app *app = dio_app_new(&(dio_app_desc){0});
    const dio_app_desc *desc = dio_app_describe(app);
    CHECK(desc->width == 160 && desc->height == 96 && desc->frame_rate == 60);
    CHECK(desc->physics_rate == 60 && desc->text_columns == 80 && desc->text_rows == 24);
    CHECK_TEXT(dio_app_error(app), "");
    CHECK_TEXT(dio_version(), DIO_VERSION);
    for (int i = 0; i < 90; i++)
        CHECK_INT(dio_app_step(app), DIO_OK);
    CHECK(dio_app_frame_number(app) == 90 && dio_app_seconds(app) == 1.5);
    dio_app_free(app);
}

TEST(the_cause_of_a_failed_start_goes_to_the_log)
{
    char heard[200] = "";
    journal_take();
    CHECK(!dio_app_new(&(dio_app_desc){.frame_rate = -1, .user = heard, .log = on_log}));
    CHECK_TEXT(heard, "4 dio_app_new: .frame_rate is -1; it can be 1 to 10000");
    CHECK(!dio_app_new(
        &(dio_app_desc){.user = heard, .log = on_log, .oninit = fail, .ondestroy = note_end}));
    CHECK_TEXT(heard, "3 no save file");
    CHECK_JOURNAL("init:o conf:o destroy:o");
}

TEST(an_app_ends_scenes_then_its_container_then_the_game_then_the_managers)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.ondestroy = note_end});
    probe_push(dio_app_container(app), app, &probe_type, "o");
    dio_scene_push(app, probe_scene(app, "low", 0));
    dio_scene_push(app, probe_scene(app, "top", 0));
    journal_take();
    FIXTURE_END(&f);
    CHECK_JOURNAL("destroy:top destroy:low destroy:o ondestroy:with-managers");
}

static void note_tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)scene;
    CHECK(dt == 1 / 60.0f);
    journal_write("tick", dio_key_pressed(app, DIO_KEY_A) ? "pressed" : "free");
}

static void note_signal(dio_app *app, dio_scene *scene, const dio_signal *signal)
{
    (void)app, (void)scene;
    journal_write("signal", signal->kind == DIO_SIGNAL_QUIT ? "quit" : "other");
}

TEST(the_first_frame_pushes_the_first_scene_and_a_quit_signal_ends_the_run)
{
    static const dio_scene_desc first = {
        .name = "first", .ontick = note_tick, .onsignal = note_signal};
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.first_scene = &first});
    journal_take();
    CHECK(dio_app_running(app) && !dio_scene_find_named(app, "first"));
    dio_app_post_event(app, &(dio_signal){.kind = DIO_SIGNAL_KEY, .key = DIO_KEY_A, .down = true});
    fixture_step(&f, 1);
    dio_app_post_event(app, &(dio_signal){.kind = DIO_SIGNAL_QUIT});
    CHECK(dio_app_running(app));
    fixture_step(&f, 1);
    CHECK_JOURNAL("signal:other tick:pressed signal:quit tick:free");
    CHECK(!dio_app_running(app));
    FIXTURE_END(&f);
}

static void misuse_app(dio_app *app, probe *self)
{
    if (self->value++ == 0)
        CHECK_INT(dio_app_step(app), DIO_ERR_STATE);
    else
        dio_app_free(app);
    dio_app_quit(app);
}

TEST(a_hook_can_quit_but_not_step_or_free_its_app)
{
    fixture f;
    probe *self = probe_spawn(dio_scene_container(probe_stage(&f)), &probe_type, "o");
    for (int i = 0; i < 2; i++) {
        probe_arm(self, "update", misuse_app, NULL);
        fixture_step(&f, 1);
        CHECK_MISUSE(&f, "not allowed inside a hook");
    }
    CHECK(!dio_app_running(f.app));
    FIXTURE_END(&f);
}

TEST(managers_keep_their_order)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.manual_managers = true});
    fixture_step(&f, 1);
    CHECK_INT(dio_texture_initialize(app), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "dio_graphics_initialize");
    CHECK(!dio_sound_initialize(app) && !dio_graphics_initialize(app));
    CHECK(!dio_input_initialize(app) && !dio_texture_initialize(app));
    CHECK_INT(dio_sound_initialize(app), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "dio_sound_initialize: the sound manager is already initialized");
    CHECK_INT(dio_graphics_shutdown(app), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "call dio_texture_shutdown first");
    CHECK(!dio_texture_shutdown(app) && !dio_input_shutdown(app) && !dio_graphics_shutdown(app));
    CHECK_INT(dio_graphics_shutdown(app), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "the graphics manager is not initialized");
    FIXTURE_END(&f);
}

TEST(a_game_reads_its_own_options)
{
    static const dio_option options[] = {{"level", "N", ""}, {"easy", NULL, ""}, {0}};
    dio_app *app = dio_app_new_hosted(&(dio_app_desc){.options = options},
                                      &(dio_host){.option_values = (const char *[]){"2", NULL}});
    CHECK_TEXT(dio_app_option(app, "level"), "2");
    CHECK(!dio_app_option(app, "easy") && !dio_app_option(app, "hard"));
    CHECK_TEXT(dio_app_error(app), "dio_app_option: the descriptor lists no option \"hard\"");
    dio_app_free(app);
}

static void free_inner(dio_app *app, probe *self)
{
    (void)app;
    dio_container_free(self->target);
}

static void free_spare(dio_app *app)
{
    dio_scene_free(app, *(dio_scene **)dio_app_user(app));
    journal_write("ondestroy", "app");
}

TEST(what_the_game_left_goes_after_its_ondestroy_and_owners_go_first)
{
    fixture f;
    dio_scene *spare = NULL;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.user = &spare, .ondestroy = free_spare});
    spare = probe_scene(app, "spare", 0);
    dio_container *outer = dio_container_new(app), *inner = dio_container_new(app);
    probe_arm(probe_push(outer, app, &probe_type, "owner"), "destroy", free_inner, inner);
    probe_push(inner, app, &probe_type, "owned");
    CHECK(!dio_container_initialize(outer) && !dio_container_initialize(inner));
    journal_take();
    FIXTURE_END(&f);
    CHECK_JOURNAL("ondestroy:app destroy:owner destroy:owned");
}

static dio_status step_early(dio_app *app)
{
    CHECK_INT(dio_app_step(app), DIO_ERR_STATE);
    dio_app_free(app);
    return DIO_OK;
}

TEST(the_apps_oninit_is_a_hook_too)
{
    fixture f;
    fixture_start(&f, &(dio_app_desc){.oninit = step_early});
    CHECK_INT(f.misuses, 2);
    f.misuses = 0;
    FIXTURE_END(&f);
}

TEST(a_game_without_a_scene_is_told_so)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.debug = true});
    fixture_step(&f, 2);
    CHECK_TEXT(f.log, "there is no scene to play; set the app's .first_scene\n");
    CHECK(!dio_app_running(app));
    FIXTURE_END(&f);
}
