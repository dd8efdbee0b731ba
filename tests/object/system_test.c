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

TEST(a_newcomer_waits_for_just_one_update_however_many_follow_it)
{
    fixture f;
    dio_container *box = dio_scene_container(probe_stage(&f));
    dio_system_add(box, &idle_type, note, "visit");
    probe *spawner = probe_spawn(box, &probe_type, "p");
    journal_take();
    for (int i = 0; i < 3; i++) {
        probe_arm(spawner, "update", spawn_idle, NULL);
        fixture_step(&f, 1);
    }
    CHECK_JOURNAL("update:p update:p visit:late update:p visit:late visit:late");
    FIXTURE_END(&f);
}

static void equip(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    DIO_EACH(const probe, self, batch) {
        journal_write("equip", self->name);
        if (!dio_entity_get(batch->user, &idle_type))
            dio_entity_add(batch->user, &idle_type);
    }
}

TEST(a_system_passes_over_a_component_gained_during_it_or_by_a_paused_entity)
{
    fixture f;
    dio_container *box = dio_scene_container(probe_stage(&f));
    dio_entity *bare = dio_entity_new(box, NULL), *paused = dio_entity_new(box, NULL);
    dio_object_set_updatable(paused, false);
    dio_entity_add(paused, &idle_type);
    probe_spawn(box, &idle_type, "a");
    dio_system_run(box, &idle_type, equip, bare, 0);
    CHECK_JOURNAL("equip:a");
    FIXTURE_END(&f);
}

static void add_system(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    dio_system_add(batch->user, &idle_type, note, "added");
}

static void start_afresh(dio_app *app, dio_batch *batch, float dt)
{
    dio_container_destroy(batch->user);
    probe_spawn(batch->user, &idle_type, "b");
    dio_container_initialize(batch->user);
    note(app, batch, dt);
}

TEST(a_system_can_add_a_system_for_the_next_update_or_destroy_them_all)
{
    fixture f;
    probe_stage(&f);
    dio_container *box = dio_container_new(f.app);
    probe_spawn(box, &idle_type, "a");
    dio_system_add(box, &idle_type, add_system, box);
    dio_container_initialize(box);
    dio_container_update(box, 1);
    CHECK_JOURNAL("");
    dio_system_add(box, &idle_type, start_afresh, box);
    dio_system_add(box, &idle_type, note, "last");
    dio_container_update(box, 1);
    dio_container_update(box, 1);
    CHECK_JOURNAL("added:a");
    FIXTURE_END(&f);
}

TEST(running_a_system_over_a_type_that_is_absent_changes_nothing)
{
    fixture f;
    dio_container *box = dio_scene_container(probe_stage(&f));
    const long allocations = f.allocations;
    dio_system_run(box, &idle_type, note, "visit", 0);
    CHECK_INT(f.allocations, allocations);
    FIXTURE_END(&f);
}

static void visit_all_but_one(dio_app *app, dio_batch *batch, float dt)
{
    REQUIRE(batches < 100);
    dio_object_set_updatable(batch->user, false);
    visit(app, batch, dt);
    dio_object_set_updatable(batch->user, true);
}

TEST(a_system_can_pause_a_component_for_as_long_as_it_runs)
{
    fixture f;
    dio_container *box = fill(&f);
    dio_system_run(box, &tally_type, visit_all_but_one, all[7], 1);
    for (int i = 0; i < COUNT; i++)
        CHECK_INT(all[i]->visits, i != 7);
    FIXTURE_END(&f);
}

static void visit_first(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    DIO_EACH(tally, self, batch) {
        self->visits++;
        break;
    }
}

TEST(leaving_the_loop_ends_only_its_batch)
{
    fixture f;
    dio_container *box = fill(&f);
    dio_object_set_updatable(all[5], false);
    dio_system_run(box, &tally_type, visit_first, NULL, 1);
    for (int i = 0; i < 100; i++)
        CHECK_INT(all[i]->visits, i == 0 || i == 6);
    FIXTURE_END(&f);
}

/* Runs within runs, each of which destroys, makes, pauses and resumes components at random. */
enum { DEEPEST = 3, MOST = 2 * COUNT };
static struct {
    dio_container *box;
    dio_random random;
    tally *live[MOST]; /* each holds its own index in `visits` */
    int count, depth;
    enum { BARRED, OPTIONAL, OWED } due[DEEPEST][MOST];
} storm;

static void storm_run(void);

static void storm_spawn(void)
{
    storm.live[storm.count] = spawn(storm.box);
    storm.live[storm.count]->visits = storm.count;
    for (int depth = 0; depth < DEEPEST; depth++)
        storm.due[depth][storm.count] = BARRED;
    storm.count++;
}

static void storm_act(int near)
{
    const int act = dio_random_int(&storm.random, 0, 2000);
    const int index = (near + storm.count + dio_random_int(&storm.random, -2, 3)) % storm.count;
    tally *target = storm.live[index];
    if (act == 0 && storm.depth < DEEPEST) {
        storm_run();
    } else if (act < 10 && storm.count < MOST) {
        storm_spawn();
    } else if (act < 20 && target) {
        storm.live[index] = NULL;
        dio_entity_destroy(dio_object_entity(target));
    } else if (act < 60 && target) {
        dio_object_set_updatable(target, !dio_object_updatable(target));
        for (int depth = 0; depth < storm.depth; depth++)
            if (storm.due[depth][index] == OWED)
                storm.due[depth][index] = OPTIONAL;
    }
}

static void storm_visit(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    DIO_EACH(tally, self, batch) {
        const int index = self->visits;
        REQUIRE(storm.live[index] == self && dio_object_updatable(self));
        REQUIRE(storm.due[storm.depth - 1][index] != BARRED);
        storm.due[storm.depth - 1][index] = BARRED;
        storm_act(index);
    }
}

static void storm_run(void)
{
    const int depth = storm.depth++;
    for (int i = 0; i < storm.count; i++)
        storm.due[depth][i] = dio_object_updatable(storm.live[i]) ? OWED : OPTIONAL;
    dio_system_run(storm.box, &tally_type, storm_visit, NULL, 0);
    for (int i = 0; i < storm.count; i++)
        REQUIRE(!storm.live[i] || storm.due[depth][i] != OWED);
    storm.depth--;
}

TEST(runs_within_runs_visit_each_component_once_whatever_they_change)
{
    fixture f;
    storm.box = dio_scene_container(probe_stage(&f));
    storm.random = dio_random_seeded(1);
    while (storm.count < COUNT)
        storm_spawn();
    for (int i = 0; i < 10; i++)
        storm_run();
    CHECK(storm.count > COUNT);
    FIXTURE_END(&f);
}

static void visit_as_doubles(dio_app *app, dio_batch *batch, float dt)
{
    (void)app;
    DIO_EACH(double, wrong, batch)
        *wrong = dt;
}

TEST(walking_a_batch_as_a_type_of_another_size_is_misuse_and_touches_nothing)
{
    fixture f;
    dio_system_run(fill(&f), &tally_type, visit_as_doubles, NULL, 0.1f);
    CHECK_MISUSE(&f, "DIO_EACH: its type has 8 bytes, but the system's tally has 12");
    CHECK(all[0]->visits == 0 && all[0]->kill == 0);
    FIXTURE_END(&f);
}
