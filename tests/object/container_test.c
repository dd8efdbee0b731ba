#include "tests/harness/probe.h"

#include <math.h>

static fixture f;
static dio_app *app;
static dio_container *box;

static void begin(bool initialized)
{
    probe_stage(&f);
    app = f.app;
    box = dio_container_new(app);
    if (initialized)
        CHECK_INT(dio_container_initialize(box), DIO_OK);
}

static probe *transient(const char *name)
{
    probe *made = probe_new(app, &probe_type, name);
    CHECK_INT(dio_container_push_transient(box, &probe_type, name, made), DIO_OK);
    return made;
}

static probe *singleton(const dio_type *key, const char *name)
{
    probe *made = probe_new(app, &probe_type, name);
    CHECK_INT(dio_container_push_singleton(box, key, made), DIO_OK);
    return made;
}

TEST(initialize_runs_every_initialize_then_every_configure_and_only_once)
{
    begin(false);
    transient("a");
    singleton(&twin_type, "b");
    probe_spawn(box, &probe_type, "c");
    transient("d");
    dio_container_update(box, 1);
    CHECK_JOURNAL("");
    CHECK_INT(dio_container_initialize(box), DIO_OK);
    CHECK_JOURNAL("init:a init:b init:c init:d conf:a conf:b conf:c conf:d");
    CHECK_INT(dio_container_initialize(box), DIO_OK);
    dio_container_update(box, 1);
    CHECK_JOURNAL("update:a update:b update:c update:d");
    dio_container_destroy(box);
    CHECK_JOURNAL("destroy:d destroy:c destroy:b destroy:a");
    FIXTURE_END(&f);
    CHECK_JOURNAL("");
}

TEST(a_destroyed_container_is_empty_uninitialized_and_reusable)
{
    begin(true);
    const dio_uid uid = dio_object_uid(transient("a"));
    dio_container_destroy(box);
    CHECK(!dio_object_find(app, uid) && !dio_container_resolve_transient(box, &probe_type, "a"));
    journal_take();
    transient("a");
    dio_container_update(box, 1);
    CHECK_JOURNAL("");
    dio_container_initialize(box);
    dio_container_update(box, 1);
    dio_container_free(box);
    CHECK_JOURNAL("init:a conf:a update:a destroy:a");
    FIXTURE_END(&f);
}

TEST(what_was_never_initialized_is_never_destroyed)
{
    begin(false);
    transient("a");
    transient("b");
    singleton(&twin_type, "c");
    singleton(&twin_type, "d");
    dio_entity_destroy(dio_object_entity(probe_spawn(box, &probe_type, "e")));
    dio_object_free(app, dio_container_pop_transient(box, &probe_type, "a"));
    dio_container_free(box);
    CHECK_JOURNAL("");
    FIXTURE_END(&f);
}

static void resolve_self(dio_app *unused, probe *self)
{
    (void)unused;
    self->target = dio_container_resolve_transient(dio_object_container(self), &probe_type, "late");
}

TEST(a_late_object_gets_both_hooks_at_once_and_can_already_be_resolved)
{
    begin(true);
    probe *late = probe_new(app, &probe_type, "late");
    probe_arm(late, "init", resolve_self, NULL);
    CHECK_INT(dio_container_push_transient(box, &probe_type, "late", late), DIO_OK);
    CHECK_JOURNAL("init:late conf:late");
    CHECK(late->target == late);
    FIXTURE_END(&f);
}

static void add_transient(dio_app *unused, probe *self)
{
    (void)unused;
    transient(self->target);
}

TEST(objects_added_during_initialize_keep_the_order_of_the_phases)
{
    begin(false);
    probe_arm(transient("a"), "init", add_transient, "x");
    probe_arm(transient("b"), "conf", add_transient, "y");
    dio_container_initialize(box);
    CHECK_JOURNAL("init:a init:b init:x conf:a conf:b init:y conf:y conf:x");
    FIXTURE_END(&f);
}

TEST(a_failed_initialize_destroys_what_it_had_initialized)
{
    begin(false);
    transient("a");
    probe_spawn(box, &probe_type, "b");
    probe *bad = transient("c");
    transient("d");
    bad->fail_in = "init";
    CHECK_INT(dio_container_initialize(box), DIO_ERR_GAME);
    CHECK_JOURNAL("init:a init:b init:c destroy:b destroy:a");
    CHECK_CONTAINS(dio_app_error(app), "the initialize hook of type \"probe\" failed");
    bad->fail_in = "conf";
    CHECK_INT(dio_container_initialize(box), DIO_ERR_GAME);
    dio_container_update(box, 1);
    dio_container_destroy(box);
    CHECK_JOURNAL("init:a init:b init:c init:d conf:a conf:b conf:c "
                  "destroy:d destroy:c destroy:b destroy:a");
    FIXTURE_END(&f);
}

TEST(a_push_whose_hook_fails_takes_no_ownership)
{
    begin(true);
    probe *old = singleton(&twin_type, "old");
    probe *bad = probe_new(app, &probe_type, "bad");
    journal_take();
    bad->fail_in = "init";
    CHECK_INT(dio_container_push_transient(box, &probe_type, "bad", bad), DIO_ERR_GAME);
    bad->fail_in = "conf";
    CHECK_INT(dio_container_push_singleton(box, &twin_type, bad), DIO_ERR_GAME);
    dio_container_update(box, 1);
    CHECK_JOURNAL("init:bad init:bad conf:bad destroy:bad update:old");
    CHECK(dio_container_resolve_singleton(box, &twin_type) == old);
    CHECK(!dio_container_resolve_transient(box, &probe_type, "bad"));
    dio_object_free(app, bad);
    FIXTURE_END(&f);
}

TEST(replacing_a_singleton_starts_the_new_one_and_then_destroys_the_old)
{
    static const dio_type interface = {.tid = DIO_TID_USER, .name = "interface"};
    begin(true);
    const dio_uid old = dio_object_uid(singleton(&interface, "old"));
    probe *heir = singleton(&interface, "new");
    CHECK_JOURNAL("init:old conf:old init:new conf:new destroy:old");
    CHECK(!dio_object_find(app, old) && dio_container_resolve_singleton(box, &interface) == heir);
    CHECK(!dio_container_resolve_singleton(box, &probe_type));
    CHECK_INT(dio_container_push_singleton(box, &interface, heir), DIO_OK);
    CHECK_JOURNAL("");
    CHECK_INT(dio_container_push_singleton(box, &interface, NULL), DIO_OK);
    CHECK_JOURNAL("destroy:new");
    CHECK(!dio_container_resolve_singleton(box, &interface));
    FIXTURE_END(&f);
}

TEST(transients_are_told_apart_by_key_and_name)
{
    begin(true);
    probe *made[] = {transient("a"), transient("b"), transient("c")};
    probe *other = probe_new(app, &probe_type, "other");
    CHECK_INT(dio_container_push_transient(box, &probe_type, "b", other), DIO_ERR_EXISTS);
    CHECK_MISUSE(&f, "dio_container_push_transient: there is a probe named \"b\" already");
    CHECK_INT(dio_container_push_transient(box, &twin_type, "b", other), DIO_OK);
    singleton(&probe_type, "single");
    CHECK(dio_container_resolve_transient(box, &probe_type, "b") == made[1]);
    CHECK(dio_container_resolve_transient(box, &twin_type, "b") == other);
    CHECK(!dio_container_resolve_transient(box, &twin_type, "a"));
    CHECK(!dio_container_resolve_transient(box, &probe_type, ""));
    CHECK(!dio_container_pop_transient(box, &probe_type, "z"));

    dio_object_remove(made[0]);
    transient("a");
    journal_take();
    for (void *at = NULL; (at = dio_container_next_transient(box, &probe_type, at));)
        journal_write("name", dio_object_name(at));
    CHECK_JOURNAL("name:b name:c name:a");
    FIXTURE_END(&f);
}

TEST(pop_destroys_a_transient_and_leaves_it_readable)
{
    begin(true);
    transient("a")->value = 42;
    journal_take();
    probe *popped = dio_container_pop_transient(box, &probe_type, "a");
    REQUIRE(popped);
    dio_container_update(box, 1);
    CHECK_INT(popped->value, 42);
    CHECK(!dio_object_container(popped) && !dio_object_name(popped));
    dio_object_free(app, popped);
    CHECK_JOURNAL("destroy:a");
    FIXTURE_END(&f);
}

TEST(an_object_has_one_owner)
{
    begin(true);
    probe *owned = transient("a");
    probe *part = probe_spawn(box, &probe_type, "part");
    CHECK_INT(dio_container_push_singleton(box, &twin_type, owned), DIO_ERR_EXISTS);
    CHECK_MISUSE(&f, "the probe has an owner already");
    CHECK_INT(dio_container_push(dio_app_container(app), part), DIO_ERR_EXISTS);
    CHECK_MISUSE(&f, "has an owner already");
    void *const all[] = {owned, part, dio_object_entity(part)};
    for (int i = 0; i < 3; i++) {
        dio_object_free(app, all[i]);
        CHECK_MISUSE(&f, "dio_object_free");
        CHECK(dio_object_find(app, dio_object_uid(all[i])) == all[i]);
    }
    dio_object_remove(probe_new(app, &probe_type, "loose"));
    CHECK_MISUSE(&f, "has no owner; use dio_object_free");

    fixture other;
    fixture_start(&other, NULL);
    CHECK_INT(dio_container_push(box, probe_new(other.app, &idle_type, "")), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "another app's");
    FIXTURE_END(&other);
    FIXTURE_END(&f);
}

static void look_around(dio_app *unused, probe *self)
{
    (void)unused;
    CHECK(dio_object_scene(self) == self->target);
    CHECK(dio_object_container(self) == dio_scene_container(self->target));
    CHECK((dio_object_entity(self) != NULL) == (self->value == 1));
    journal_write("looked", self->name);
}

TEST(a_hook_can_reach_its_container_scene_and_entity_to_the_last)
{
    dio_scene *scene = probe_stage(&f);
    probe *plain = probe_push(dio_scene_container(scene), f.app, &probe_type, "a");
    probe *part = probe_spawn(dio_scene_container(scene), &probe_type, "b");
    part->value = 1;
    probe_arm(plain, "destroy", look_around, scene);
    probe_arm(part, "destroy", look_around, scene);
    journal_take();
    FIXTURE_END(&f);
    CHECK_JOURNAL("destroy:b looked:b destroy:a looked:a");
}

static void remove_and_read(dio_app *unused, probe *self)
{
    probe *victim = self->target;
    victim->value = 7;
    probe_remove_target(unused, self);
    transient("new");
    CHECK_INT(victim->value, 7);
}

TEST(hooks_add_and_remove_during_an_update_and_none_is_skipped_or_run_twice)
{
    begin(true);
    probe *a = transient("a"), *b = transient("b"), *c = transient("c"), *d = transient("d");
    probe *e = transient("e");
    probe_arm(b, "update", probe_remove_target, b);
    probe_arm(c, "update", remove_and_read, d);
    probe_arm(e, "update", probe_remove_target, a);
    journal_take();
    dio_container_update(box, 1);
    CHECK_JOURNAL("update:a update:b destroy:b update:c destroy:d init:new conf:new update:e "
                  "destroy:a");
    dio_container_update(box, 1);
    CHECK_JOURNAL("update:c update:e update:new");
    FIXTURE_END(&f);
}

TEST(an_object_that_removes_itself_in_initialize_is_still_destroyed_once)
{
    begin(false);
    probe *a = transient("a");
    probe_arm(a, "init", probe_remove_target, a);
    transient("b");
    CHECK_INT(dio_container_initialize(box), DIO_OK);
    CHECK_JOURNAL("init:a destroy:a init:b conf:b");
    FIXTURE_END(&f);
}

static void free_box(dio_app *unused, probe *self)
{
    (void)unused, (void)self;
    dio_container_free(box);
}

TEST(a_container_can_be_freed_from_inside_its_own_update)
{
    begin(true);
    probe_arm(probe_spawn(box, &probe_type, "a"), "update", free_box, NULL);
    transient("b");
    journal_take();
    dio_container_update(box, 1);
    CHECK_JOURNAL("update:a destroy:b destroy:a");
    FIXTURE_END(&f);
}

TEST(the_game_does_not_drive_a_scenes_container_or_the_apps)
{
    dio_scene *scene = probe_stage(&f);
    dio_container_update(dio_scene_container(scene), 1);
    CHECK_MISUSE(&f, "dio_container_update: the library drives");
    dio_container_free(dio_app_container(f.app));
    CHECK_MISUSE(&f, "dio_container_free: the library drives");
    FIXTURE_END(&f);
}

TEST(the_apps_container_outlives_scenes_and_is_updated_first)
{
    dio_scene *scene = probe_stage(&f);
    probe_push(dio_scene_container(scene), f.app, &probe_type, "local");
    probe_push(dio_app_container(f.app), f.app, &probe_type, "lasting");
    journal_take();
    fixture_step(&f, 1);
    dio_scene_remove(f.app, scene);
    fixture_step(&f, 1);
    FIXTURE_END(&f);
    CHECK_JOURNAL("update:lasting update:local destroy:local update:lasting destroy:lasting");
}

static void push_again(dio_app *unused, probe *self)
{
    (void)unused;
    probe *popped = dio_container_pop_transient(box, &probe_type, self->target);
    CHECK_INT(dio_container_push_transient(box, &probe_type, self->target, popped), DIO_OK);
}

TEST(what_is_popped_and_pushed_again_during_initialize_counts_as_new)
{
    static const char *const cases[][3] = {
        {"init", "a", "init:a init:b destroy:a init:c init:d init:a conf:b conf:c conf:d conf:a"},
        {"init", "c", "init:a init:b init:d init:c conf:a conf:b conf:d conf:c"},
        {"conf", "c", "init:a init:b init:c init:d conf:a conf:b destroy:c init:c conf:c conf:d"},
    };
    for (int i = 0; i < 3; i++) {
        begin(false);
        transient("a");
        probe_arm(transient("b"), cases[i][0], push_again, (void *)cases[i][1]);
        transient("c");
        transient("d");
        CHECK_INT(dio_container_initialize(box), DIO_OK);
        CHECK_JOURNAL(cases[i][2]);
        FIXTURE_END(&f);
    }
}

static void add_leftovers(dio_app *unused, probe *self)
{
    (void)unused;
    probe_push(dio_object_container(self), app, &probe_type, "plain");
    probe_spawn(dio_object_container(self), &probe_type, "part");
}

TEST(a_destroy_hook_can_add_to_a_container_that_is_ending)
{
    begin(true);
    dio_scene *scene = dio_scene_find_named(app, "stage");
    probe_arm(transient("a"), "destroy", add_leftovers, NULL);
    probe_arm(probe_spawn(dio_scene_container(scene), &probe_type, "b"), "destroy", add_leftovers,
              NULL);
    journal_take();
    dio_container_free(box);
    dio_scene_remove(app, scene);
    CHECK_JOURNAL("destroy:a destroy:b");
    CHECK_INT(dio_app_census(app).objects, 0);
    FIXTURE_END(&f);
}

static void free_box_and_use_it(dio_app *unused, probe *self)
{
    free_box(unused, self);
    CHECK(!dio_entity_new(box, NULL));
    CHECK_MISUSE(&f, "dio_entity_new: the container has been freed");
    CHECK_INT(dio_container_push(box, probe_new(app, &idle_type, "")), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "dio_container_push: the container has been freed");
    dio_container_free(box);
    CHECK_MISUSE(&f, "dio_container_free: the container has been freed");
}

TEST(a_hook_cannot_use_a_container_that_it_has_freed)
{
    begin(true);
    probe_arm(transient("a"), "update", free_box_and_use_it, NULL);
    dio_container_update(box, 1);
    CHECK_JOURNAL("init:a conf:a update:a destroy:a");
    FIXTURE_END(&f);
}

static void update_box(dio_app *unused, probe *self)
{
    (void)unused;
    for (int i = 0; i < self->value; i++)
        dio_container_update(box, 1);
}

TEST(a_games_own_container_can_be_updated_twice_in_a_frame)
{
    begin(true);
    probe *driver = probe_push(dio_app_container(app), app, &probe_type, "driver");
    driver->value = 2;
    probe_arm(driver, "update", update_box, NULL);
    probe_arm(transient("a"), "update", push_again, "b");
    transient("b");
    journal_take();
    fixture_step(&f, 1);
    CHECK_JOURNAL("update:driver update:a destroy:b init:b conf:b update:a update:b");
    FIXTURE_END(&f);
}

TEST(an_update_inside_itself_or_without_a_finite_step_is_refused)
{
    begin(true);
    probe *a = transient("a");
    a->value = 1;
    probe_arm(a, "update", update_box, NULL);
    dio_container_update(box, NAN);
    CHECK_MISUSE(&f, "dio_container_update: dt is not finite");
    dio_container_update(box, 2);
    CHECK_MISUSE(&f, "dio_container_update: the container is being updated already");
    CHECK_JOURNAL("init:a conf:a update:a");
    CHECK_NEAR(dio_object_elapsed(a), 2, 0);
    FIXTURE_END(&f);
}

TEST(a_transient_answers_only_to_its_own_key_and_app)
{
    begin(true);
    probe *a = transient("a");
    const dio_type impostor = probe_type;
    CHECK(!dio_container_resolve_transient(box, &impostor, "a"));
    CHECK(!dio_container_next_transient(box, &twin_type, a));
    CHECK_MISUSE(&f, "the previous object is not a transient twin here");
    dio_object_free(NULL, dio_container_pop_transient(box, &probe_type, "a"));
    CHECK_MISUSE(&f, "dio_object_free: the probe is another app's");
    FIXTURE_END(&f);
}
