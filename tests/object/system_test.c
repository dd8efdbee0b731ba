#include "tests/harness/probe.h"

typedef struct tally {
    int visits;
    int kill; /* the index of the one to remove, plus one */
    bool spawn;
} tally;

static const dio_type tally_type = {.tid = DIO_TID_USER, .name = "tally", .size = sizeof(tally)};

enum { COUNT = 4000 };
static tally *all[COUNT], *spawned;
static int batches;

static tally *spawn(dio_container *box)
{
    return dio_entity_get(dio_entity_new(box, DIO_TYPES(&tally_type)), &tally_type);
}

static void visit(dio_app *app, dio_batch *batch, float dt)
{
    (void)app;
    batches++;
    DIO_EACH(tally, self, batch) {
        self->visits += (int)dt;
        if (self->kill) {
            tally *victim = all[self->kill - 1];
            all[self->kill - 1] = NULL;
            self->kill = 0;
            dio_entity_destroy(dio_object_entity(victim));
            victim->kill = -1000000; /* visiting it now would be far out of bounds */
        }
        if (self->spawn)
            spawned = spawn(batch->user);
        self->spawn = false;
    }
}

static dio_container *fill(fixture *f)
{
    dio_container *box = dio_scene_container(probe_stage(f));
    for (int i = 0; i < COUNT; i++)
        all[i] = spawn(box);
    batches = 0;
    return box;
}

TEST(a_system_visits_each_component_once_in_a_few_long_batches)
{
    fixture f;
    dio_container *box = fill(&f);
    const tally *foreign = spawn(dio_app_container(f.app));
    CHECK_INT(dio_system_add(box, &tally_type, visit, box), DIO_OK);
    dio_system_run(box, &tally_type, visit, box, 1);
    for (int i = 0; i < COUNT; i++)
        CHECK_INT(all[i]->visits, 1);
    CHECK(batches <= 4 && foreign->visits == 0 && all[1] == all[0] + 1);
    batches = 0;
    fixture_step(&f, 1);
    CHECK(batches > 0);
    FIXTURE_END(&f);
}

TEST(a_system_skips_what_is_removed_paused_or_added_under_it)
{
    fixture f;
    dio_container *box = fill(&f);
    dio_entity_destroy(dio_object_entity(all[3000]));
    all[3000] = NULL;
    all[10]->kill = 12;
    all[20]->kill = 6;
    all[30]->kill = 31;
    all[40]->kill = COUNT;
    all[50]->spawn = true;
    dio_object_set_updatable(all[64], false);
    dio_object_set_updatable(dio_object_entity(all[127]), false);
    dio_system_run(box, &tally_type, visit, box, 1);
    for (int i = 0; i < COUNT; i++)
        CHECK_THAT(!all[i] || all[i]->visits == (i != 64 && i != 127), "component %d", i);
    CHECK_INT(spawned->visits, 0);
    dio_object_set_updatable(all[64], true);
    dio_system_run(box, &tally_type, visit, box, 1);
    CHECK(spawned->visits == 1 && all[64]->visits == 1 && all[127]->visits == 0);
    FIXTURE_END(&f);
}

static void note(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    DIO_EACH(const probe, self, batch)
        journal_write(batch->user, self->name);
}

static void spawn_idle(dio_app *app, probe *self)
{
    (void)app;
    probe_spawn(dio_object_container(self), &idle_type, "late");
}

TEST(systems_run_in_order_after_the_hooks_and_leave_newcomers_for_the_next_update)
{
    fixture f;
    probe_stage(&f);
    dio_container *box = dio_container_new(f.app);
    dio_system_add(box, &idle_type, note, "first");
    dio_system_add(box, &idle_type, note, "second");
    probe_spawn(box, &idle_type, "a");
    probe_arm(probe_spawn(box, &probe_type, "p"), "update", spawn_idle, NULL);
    dio_container_initialize(box);
    journal_take();
    dio_container_update(box, 1);
    CHECK_JOURNAL("update:p first:a second:a");
    dio_container_update(box, 1);
    CHECK_JOURNAL("update:p first:a first:late second:a second:late");
    CHECK_INT(dio_system_add(box, &idle_type, NULL, NULL), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "dio_system_add: the function is NULL");
    FIXTURE_END(&f);
}

static void spawn_and_run(dio_app *app, probe *self)
{
    spawn_idle(app, self);
    dio_system_run(dio_object_container(self), &idle_type, note, "now", 0);
}

TEST(running_a_system_from_a_hook_visits_what_the_hook_has_just_made)
{
    fixture f;
    dio_container *box = dio_scene_container(probe_stage(&f));
    dio_system_add(box, &idle_type, note, "later");
    probe_arm(probe_spawn(box, &probe_type, "p"), "update", spawn_and_run, NULL);
    journal_take();
    fixture_step(&f, 2);
    CHECK_JOURNAL("update:p now:late update:p later:late");
    FIXTURE_END(&f);
}
