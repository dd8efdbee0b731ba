#include "tests/harness/probe.h"

#include <math.h>

static fixture f;
static dio_app *app;

static void begin(const dio_app_desc *desc)
{
    app = fixture_start(&f, desc);
    journal_take();
}

static dio_scene *pushed(const char *name, uint32_t flags)
{
    dio_scene *scene = probe_scene(app, name, flags);
    CHECK_INT(dio_scene_push(app, scene), DIO_OK);
    return scene;
}

static const char *frame(void)
{
    journal_take();
    fixture_step(&f, 1);
    return journal_take();
}

static void push_target(dio_app *unused, probe *self)
{
    (void)unused;
    self->value = dio_scene_push(app, self->target);
    journal_write("asked", self->name);
}

static void remove_target(dio_app *unused, probe *self)
{
    (void)unused;
    self->value = dio_scene_remove(app, self->target);
}

static void add_object(dio_app *unused, probe *self)
{
    (void)unused;
    probe_push(dio_scene_container(self->scene), app, &probe_type, "o");
}

TEST(a_scene_lives_its_whole_life_in_order)
{
    begin(NULL);
    dio_scene *scene = probe_scene(app, "s", 0);
    probe_arm(dio_scene_data(scene), "init", add_object, NULL);
    CHECK_JOURNAL("");
    CHECK_INT(dio_scene_push(app, scene), DIO_OK);
    CHECK_JOURNAL("init:s init:o conf:o start:s");
    dio_signal_send(app, "ping", NULL, 0);
    CHECK_TEXT(frame(), "signal:s physics:s tick:s update:o draw:s");
    const dio_uid uid = dio_scene_uid(scene);
    CHECK(uid == 0 && dio_scene_find(app, uid) == scene && dio_scene_find_named(app, "s") == scene);
    CHECK_INT(dio_scene_remove(app, scene), DIO_OK);
    CHECK_JOURNAL("destroy:s destroy:o");
    CHECK(!dio_scene_find(app, uid) && !dio_scene_find_named(app, "s") && !dio_app_running(app));
    CHECK_INT(dio_scene_uid(pushed("t", 0)), 1);
    CHECK_TEXT(f.reports, "init:s start:s destroy:s init:t start:t ");
    FIXTURE_END(&f);
}

TEST(a_new_scene_is_zeroed_and_owns_its_parts)
{
    begin(NULL);
    dio_scene *a = dio_scene_new(app, &(dio_scene_desc){.size = 100});
    dio_scene *b = dio_scene_new(app, &(dio_scene_desc){0});
    for (int i = 0; i < 100; i++)
        CHECK_INT(((const char *)dio_scene_data(a))[i], 0);
    CHECK(dio_scene_container(a) && dio_scene_container(a) != dio_scene_container(b));
    CHECK(dio_scene_colliders(a) && dio_scene_colliders(a) != dio_scene_colliders(b));
    CHECK(!dio_scene_data(b));
    CHECK_MISUSE(&f, "dio_scene_data: scene \"scene\" has no data; set its .size");
    dio_scene_free(app, a);
    FIXTURE_END(&f);
}

static void note_batch(dio_app *unused, dio_batch *batch, float dt)
{
    (void)unused, (void)batch, (void)dt;
    journal_write("system", "top");
}

TEST(a_frame_runs_logic_top_down_and_drawing_bottom_up)
{
    begin(NULL);
    pushed("low", 0);
    dio_scene *top = pushed("top", 0);
    dio_container *box = dio_scene_container(top);
    dio_layer_add(dio_layer_new(top, &(dio_layer_desc){.name = "l"}),
                  probe_spawn(box, &full_type, "layered"));
    probe_push(box, app, &probe_type, "boxed");
    dio_system_add(box, &full_type, note_batch, NULL);
    dio_app_post_event(app, &(dio_signal){.kind = DIO_SIGNAL_KEY, .key = DIO_KEY_A, .down = true});
    CHECK_TEXT(frame(), "signal:top signal:low physics:top physics:low tick:top update:boxed "
                        "update:layered after:layered system:top tick:low "
                        "draw:low draw:layered draw:top");
    FIXTURE_END(&f);
    CHECK_JOURNAL("destroy:top destroy:boxed destroy:layered destroy:low");
}

TEST(a_scene_whose_oninit_fails_is_freed_without_ondestroy)
{
    begin(NULL);
    dio_scene *scene = probe_scene(app, "bad", 0);
    ((probe *)dio_scene_data(scene))->fail_in = "init";
    probe_arm(dio_scene_data(scene), "init", add_object, NULL);
    CHECK_INT(dio_scene_push(app, scene), DIO_ERR_GAME);
    CHECK_JOURNAL("init:bad");
    CHECK_CONTAINS(dio_app_error(app), "the oninit of scene \"bad\" failed");
    CHECK(!dio_scene_find(app, 0) && dio_app_census(app).objects == 0);
    FIXTURE_END(&f);
}

TEST(a_scene_whose_container_fails_is_destroyed_without_starting)
{
    begin(NULL);
    dio_scene *scene = probe_scene(app, "s", 0);
    probe_push(dio_scene_container(scene), app, &probe_type, "o")->fail_in = "init";
    CHECK_INT(dio_scene_push(app, scene), DIO_ERR_GAME);
    CHECK_JOURNAL("init:s init:o destroy:s");
    FIXTURE_END(&f);
}

TEST(a_push_from_a_hook_is_drawn_in_this_frame_and_ticked_in_the_next)
{
    begin(NULL);
    probe_arm(dio_scene_data(pushed("a", 0)), "physics", push_target, probe_scene(app, "b", 0));
    CHECK_TEXT(frame(), "physics:a asked:a tick:a init:b start:b draw:a draw:b");
    CHECK_TEXT(frame(), "physics:b physics:a tick:b tick:a draw:a draw:b");
    FIXTURE_END(&f);
}

TEST(a_push_from_oninit_waits_for_onstart)
{
    begin(NULL);
    dio_scene *level = probe_scene(app, "level", 0);
    probe_arm(dio_scene_data(level), "init", push_target, probe_scene(app, "hud", 0));
    dio_scene_push(app, level);
    CHECK_JOURNAL("init:level asked:level start:level init:hud start:hud");
    FIXTURE_END(&f);
}

TEST(a_removal_from_a_hook_comes_before_drawing)
{
    begin(NULL);
    dio_scene *low = pushed("low", 0), *top = pushed("top", 0);
    probe_arm(dio_scene_data(top), "tick", remove_target, top);
    probe_arm(dio_scene_data(low), "tick", remove_target, top);
    CHECK_TEXT(frame(), "physics:top physics:low tick:top tick:low destroy:top draw:low");
    FIXTURE_END(&f);
}

TEST(a_late_oninit_that_fails_fails_the_step)
{
    begin(NULL);
    dio_scene *bad = probe_scene(app, "bad", 0);
    probe *asker = dio_scene_data(pushed("a", 0));
    ((probe *)dio_scene_data(bad))->fail_in = "init";
    probe_arm(asker, "tick", push_target, bad);
    CHECK_INT(dio_app_step(app), DIO_ERR_GAME);
    CHECK_INT(asker->value, DIO_OK);
    CHECK_TEXT(frame(), "physics:a tick:a draw:a");
    FIXTURE_END(&f);
}

TEST(misuse_of_the_stack_changes_nothing_and_leaves_the_scene_with_the_caller)
{
    begin(NULL);
    dio_scene *scene = pushed("a", 0), *spare = probe_scene(app, "spare", 0);
    probe *self = dio_scene_data(scene);
    CHECK_INT(dio_scene_push(app, scene), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "dio_scene_push: scene \"a\" is in play already");
    CHECK_INT(dio_scene_remove(app, spare), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "scene \"spare\" is not on the stack");
    dio_scene_free(app, scene);
    CHECK_MISUSE(&f, "is the manager's");
    probe_arm(self, "draw", push_target, spare);
    CHECK_TEXT(frame(), "physics:a tick:a draw:a asked:a");
    CHECK_INT(self->value, DIO_ERR_STATE);
    CHECK_MISUSE(&f, "cannot change while drawing");
    probe_arm(self, "draw", remove_target, scene);
    frame();
    CHECK_MISUSE(&f, "dio_scene_remove: scene \"a\": the stack cannot change while drawing");
    dio_scene_free(app, spare);
    CHECK_INT(dio_scene_push(app, spare), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "the scene has been freed");
    CHECK_INT(dio_scene_set_viewport(scene, dio_xywh(0, 0, -1, 5)), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "negative size");
    CHECK(!dio_scene_new(app, &(dio_scene_desc){.viewport = {NAN, 0, 1, 1}}));
    CHECK_MISUSE(&f, "not finite");
    CHECK(dio_scene_viewport(scene).width == 160);
    CHECK_TEXT(frame(), "physics:a tick:a draw:a");
    FIXTURE_END(&f);
}

TEST(flags_disable_capture_focus_and_stop_signals)
{
    begin(NULL);
    pushed("low", 0);
    dio_scene *top = pushed("top", DIO_SCENE_CAPTURES_FOCUS);
    dio_signal_send(app, "ping", NULL, 0);
    CHECK_TEXT(frame(), "signal:top signal:low physics:top tick:top draw:low draw:top");
    dio_scene_set_flag(top, DIO_SCENE_CAPTURES_FOCUS, false);
    dio_scene_set_flag(top, DIO_SCENE_STOPS_SIGNALS, true);
    dio_signal_send(app, "ping", NULL, 0);
    CHECK_TEXT(frame(), "signal:top physics:top physics:low tick:top tick:low draw:low draw:top");
    dio_scene_set_flag(top, DIO_SCENE_CAPTURES_FOCUS, true);
    dio_scene_set_flag(top, DIO_SCENE_DISABLED, true);
    dio_signal_send(app, "ping", NULL, 0);
    CHECK_TEXT(frame(), "signal:low physics:low tick:low draw:low");
    FIXTURE_END(&f);
}

static void count_step(dio_app *unused, dio_scene *scene, float dt)
{
    CHECK(dt == 1 / (float)dio_app_describe(unused)->physics_rate);
    ++*(int *)dio_scene_data(scene);
}

TEST(physics_steps_come_at_their_own_rate_without_drift)
{
    static const dio_scene_desc counter = {.size = sizeof(int), .onphystick = count_step};
    static const int rates[][2] = {{20, 60}, {60, 30}, {60, 60}, {60, 100}, {144, 7}};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        begin(&(dio_app_desc){.width = 2,
                              .height = 2,
                              .first_scene = &counter,
                              .frame_rate = rates[i][0],
                              .physics_rate = rates[i][1]});
        for (int frames = 1; frames <= 5000; frames++) {
            fixture_step(&f, 1);
            CHECK_INT(*(int *)dio_scene_data(dio_scene_find(app, 0)),
                      frames * rates[i][1] / rates[i][0]);
        }
        FIXTURE_END(&f);
    }
}

static void send_ping(dio_app *unused, probe *self)
{
    (void)unused, (void)self;
    dio_signal_send(app, "ping", NULL, 0);
}

TEST(a_sent_signal_arrives_in_the_next_frame)
{
    begin(NULL);
    probe_arm(dio_scene_data(pushed("a", 0)), "physics", send_ping, NULL);
    CHECK_TEXT(frame(), "physics:a tick:a draw:a");
    CHECK_TEXT(frame(), "signal:a physics:a tick:a draw:a");
    FIXTURE_END(&f);
}

TEST(each_physics_step_is_followed_by_its_collisions)
{
    begin(&(dio_app_desc){.frame_rate = 30, .physics_rate = 60});
    dio_scene *world = pushed("world", 0), *hud = pushed("hud", 0);
    dio_entity *ball = dio_entity_new(dio_scene_container(world), DIO_TYPES(dio_transform_type()));
    dio_collider_desc desc = {.shape = dio_shape_circle(dio_xy(0, 0), 2)};
    dio_collider_add(dio_scene_colliders(world), DIO_ID_NONE, &desc);
    desc.follow = true;
    dio_collider_add(dio_scene_colliders(world), dio_object_uid(ball), &desc);
    CHECK_TEXT(frame(), "physics:hud physics:world enter:hud enter:world physics:hud physics:world "
                        "tick:hud tick:world draw:world draw:hud");
    dio_scene_set_flag(hud, DIO_SCENE_STOPS_SIGNALS, true);
    ((dio_transform *)dio_entity_get(ball, dio_transform_type()))->position.x = 9;
    CHECK_CONTAINS(frame(), "physics:hud physics:world exit:hud exit:world physics:hud");
    FIXTURE_END(&f);
}

TEST(a_push_returns_its_own_scenes_failure_and_leaves_anothers_to_the_step)
{
    begin(NULL);
    dio_scene *good = probe_scene(app, "good", 0), *bad = probe_scene(app, "bad", 0);
    ((probe *)dio_scene_data(bad))->fail_in = "init";
    probe_arm(dio_scene_data(good), "start", push_target, bad);
    CHECK_INT(dio_scene_push(app, good), DIO_OK);
    CHECK_INT(dio_app_step(app), DIO_ERR_GAME);
    CHECK_TEXT(frame(), "physics:good tick:good draw:good");
    FIXTURE_END(&f);
}

static void disable_self(dio_app *unused, probe *self)
{
    (void)unused;
    dio_scene_set_flag(self->scene, DIO_SCENE_DISABLED, true);
}

TEST(a_scene_that_disables_itself_stops_at_once_and_lets_go_of_the_focus)
{
    begin(NULL);
    pushed("a", 0);
    dio_scene *menu = pushed("menu", DIO_SCENE_CAPTURES_FOCUS);
    probe_push(dio_scene_container(menu), app, &probe_type, "item");
    probe_arm(dio_scene_data(menu), "tick", disable_self, NULL);
    CHECK_TEXT(frame(), "physics:menu tick:menu tick:a draw:a");
    FIXTURE_END(&f);
}

TEST(a_push_from_an_objects_hook_between_frames_waits_for_the_next)
{
    begin(NULL);
    frame();
    CHECK(!dio_app_running(app));
    probe *object = probe_new(app, &probe_type, "o");
    probe_arm(object, "init", push_target, probe_scene(app, "a", 0));
    dio_container_push(dio_app_container(app), object);
    CHECK_JOURNAL("init:o asked:o conf:o");
    CHECK(dio_app_running(app));
    CHECK_TEXT(frame(), "update:o init:a start:a draw:a");
    FIXTURE_END(&f);
}

static dio_status fail_twice_more(dio_app *in, dio_scene *scene)
{
    (void)scene;
    for (int i = 0; i < 2; i++) {
        dio_scene *next = probe_scene(in, "next", 0);
        ((probe *)dio_scene_data(next))->fail_in = "init";
        dio_scene_push(in, next);
    }
    return DIO_ERR_FILE;
}

TEST(a_step_returns_its_first_failure)
{
    const dio_scene_desc failing = {.oninit = fail_twice_more};
    begin(&(dio_app_desc){.first_scene = &failing});
    CHECK_INT(dio_app_step(app), DIO_ERR_FILE);
    probe_arm(dio_scene_data(pushed("a", 0)), "tick", push_target, dio_scene_new(app, &failing));
    CHECK_INT(dio_app_step(app), DIO_ERR_FILE);
    FIXTURE_END(&f);
}

static void look_for_self(dio_app *unused, probe *self)
{
    (void)unused;
    journal_write(dio_scene_find(app, dio_scene_uid(self->scene)) ? "found" : "gone", self->name);
}

TEST(a_scenes_uid_is_dead_by_its_ondestroy)
{
    begin(NULL);
    probe_arm(dio_scene_data(pushed("a", 0)), "destroy", look_for_self, NULL);
    FIXTURE_END(&f);
    CHECK_JOURNAL("init:a start:a destroy:a gone:a");
}

static void stop_input(dio_app *unused, probe *self)
{
    (void)unused;
    self->value = dio_input_shutdown(app);
}

static void start_input(dio_app *unused, probe *self)
{
    (void)unused;
    self->value = dio_input_initialize(app);
}

TEST(a_manager_neither_stops_during_a_frame_nor_starts_while_drawing)
{
    begin(NULL);
    probe *a = dio_scene_data(pushed("a", 0));
    probe_arm(a, "tick", stop_input, NULL);
    frame();
    CHECK_MISUSE(&f, "dio_input_shutdown: not allowed during a frame");
    CHECK_INT(dio_input_shutdown(app), DIO_OK);
    probe_arm(a, "draw", start_input, NULL);
    frame();
    CHECK_MISUSE(&f, "dio_input_initialize: not allowed while drawing");
    FIXTURE_END(&f);
}
