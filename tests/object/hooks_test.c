/* What hooks can and cannot do to the very things that are calling them. */
#include "tests/harness/probe.h"

static fixture f;
static dio_container *box;

static void begin(bool initialized)
{
    probe_stage(&f);
    box = dio_container_new(f.app);
    if (initialized)
        CHECK_INT(dio_container_initialize(box), DIO_OK);
}

static void note(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    DIO_EACH(const probe, self, batch)
        journal_write("visit", self->name);
}

static void destroy_box(dio_app *app, probe *self)
{
    (void)app, (void)self;
    dio_container_destroy(box);
}

TEST(a_container_cannot_be_destroyed_while_it_is_initialized)
{
    begin(false);
    probe_arm(probe_push(box, f.app, &probe_type, "a"), "init", destroy_box, NULL);
    CHECK_INT(dio_container_initialize(box), DIO_OK);
    CHECK_MISUSE(&f, "dio_container_destroy: the container is being initialized");
    CHECK_JOURNAL("init:a conf:a");
    FIXTURE_END(&f);
}

static void destroy_and_revive(dio_app *app, probe *self)
{
    destroy_box(app, self);
    CHECK_INT(dio_container_initialize(box), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "dio_container_initialize: the container is being destroyed");
    CHECK_INT(dio_system_add(box, &probe_type, note, NULL), DIO_OK);
}

TEST(a_destroy_hook_leaves_its_container_uninitialized_and_without_systems)
{
    begin(true);
    probe_arm(probe_push(box, f.app, &probe_type, "a"), "destroy", destroy_and_revive, NULL);
    dio_container_destroy(box);
    probe_spawn(box, &probe_type, "b");
    dio_container_initialize(box);
    dio_container_update(box, 1);
    CHECK_JOURNAL("init:a conf:a destroy:a init:b conf:b update:b");
    FIXTURE_END(&f);
}

TEST(a_failed_initialize_goes_on_destroying_past_one_that_removes_itself)
{
    begin(false);
    probe_push(box, f.app, &probe_type, "a");
    probe *b = probe_push(box, f.app, &probe_type, "b");
    probe_arm(b, "destroy", probe_remove_target, b);
    probe_push(box, f.app, &probe_type, "c")->fail_in = "init";
    CHECK_INT(dio_container_initialize(box), DIO_ERR_GAME);
    CHECK_JOURNAL("init:a init:b init:c destroy:b destroy:a");
    FIXTURE_END(&f);
}

static void update_box(dio_app *app, probe *self)
{
    (void)app, (void)self;
    dio_container_update(box, 1);
}

TEST(what_is_being_removed_is_not_updated_from_its_destroy_hook)
{
    for (int kind = 0; kind < 3; kind++) {
        begin(true);
        dio_system_add(box, &probe_type, note, NULL);
        probe *a =
            kind ? probe_spawn(box, &probe_type, "a") : probe_push(box, f.app, &probe_type, "a");
        probe_spawn(box, &probe_type, "b");
        probe_arm(a, "destroy", update_box, NULL);
        journal_take();
        dio_object_remove(kind == 2 ? (void *)dio_object_entity(a) : a);
        CHECK_JOURNAL("destroy:a update:b visit:b");
        FIXTURE_END(&f);
    }
}

static void pop_and_push(dio_app *app, probe *self)
{
    (void)app;
    CHECK(dio_container_pop_transient(box, &probe_type, "a") == self);
    CHECK_INT(dio_container_push(box, self), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "inside its own initialize or destroy hook");
}

TEST(an_object_cannot_be_pushed_from_inside_its_own_initialize)
{
    begin(true);
    probe *a = probe_new(f.app, &probe_type, "a");
    probe_arm(a, "init", pop_and_push, NULL);
    dio_container_push_transient(box, &probe_type, "a", a);
    CHECK_JOURNAL("init:a destroy:a");
    FIXTURE_END(&f);
}

TEST(a_push_that_a_failing_hook_has_freed_gives_nothing_back)
{
    begin(true);
    probe *a = probe_new(f.app, &probe_type, "a");
    probe_arm(a, "init", probe_remove_target, a);
    a->fail_in = "init";
    CHECK_INT(dio_container_push(box, a), DIO_OK);
    CHECK_INT(dio_app_census(f.app).objects, 0);
    FIXTURE_END(&f);
}

TEST(a_new_singleton_may_remove_the_old_one_itself)
{
    begin(true);
    probe *old = probe_new(f.app, &probe_type, "old"), *heir = probe_new(f.app, &probe_type, "new");
    dio_container_push_singleton(box, &probe_type, old);
    probe_arm(heir, "init", probe_remove_target, old);
    CHECK_INT(dio_container_push_singleton(box, &probe_type, heir), DIO_OK);
    CHECK_JOURNAL("init:old conf:old init:new destroy:old conf:new");
    CHECK(dio_container_resolve_singleton(box, &probe_type) == heir);
    FIXTURE_END(&f);
}

static void add_twin(dio_app *app, probe *self)
{
    (void)app;
    CHECK(!dio_entity_add(dio_object_entity(self), &twin_type));
}

TEST(a_dying_entity_gains_no_component)
{
    begin(true);
    probe *a = probe_spawn(box, &probe_type, "a");
    probe_arm(a, "destroy", add_twin, NULL);
    dio_entity_destroy(dio_object_entity(a));
    CHECK_MISUSE(&f, "dio_entity_add: the entity is being destroyed");
    FIXTURE_END(&f);
}

static void note_after(dio_app *app, void *self, float dt)
{
    (void)app, (void)dt;
    journal_write("after", ((probe *)self)->name);
}

TEST(after_update_needs_no_update_hook_and_is_skipped_once_removed)
{
    static const dio_type late = {
        .tid = DIO_TID_USER, .name = "late", .size = sizeof(probe), .after_update = note_after};
    begin(true);
    probe_push(box, f.app, &late, "a");
    probe *b = probe_push(box, f.app, &full_type, "b");
    probe_arm(b, "update", probe_remove_target, b);
    journal_take();
    dio_container_update(box, 1);
    CHECK_JOURNAL("after:a update:b destroy:b");
    FIXTURE_END(&f);
}
