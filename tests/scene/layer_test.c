#include "tests/harness/probe.h"

#include <math.h>

static fixture f;
static dio_scene *scene;
static dio_container *box;
static dio_layer *layer;

static void begin(void)
{
    scene = probe_stage(&f);
    box = dio_scene_container(scene);
    layer = dio_layer_new(scene, &(dio_layer_desc){.name = "main"});
}

static probe *member(dio_layer *into, const dio_type *type, const char *name)
{
    probe *made = probe_push(box, f.app, type, name);
    CHECK_INT(dio_layer_add(into, made), DIO_OK);
    return made;
}

static dio_entity *child(dio_entity *parent, const dio_type *type, const char *name)
{
    dio_entity *entity = dio_object_entity(probe_spawn(box, type, name));
    dio_entity_set_parent(entity, parent);
    return entity;
}

static const char *frame(void)
{
    journal_take();
    fixture_step(&f, 1);
    return journal_take();
}

static const char *listed(void)
{
    journal_take();
    for (probe *at = NULL; (at = dio_layer_next_updating(layer, at));)
        journal_write("in", at->name);
    return journal_take();
}

TEST(a_layer_updates_in_the_order_joined_and_the_container_does_not_update_again)
{
    begin();
    probe *a = probe_push(box, f.app, &probe_type, "a");
    probe *b = member(layer, &probe_type, "b");
    probe_push(box, f.app, &probe_type, "outside");
    member(layer, &idle_type, "idle");
    dio_layer_add(layer, a);
    dio_layer_add(layer, b);
    CHECK_TEXT(listed(), "in:b in:a");
    CHECK_TEXT(frame(), "update:outside update:b update:a");
    dio_layer_remove(layer, a);
    CHECK_TEXT(frame(), "update:a update:outside update:b");
    FIXTURE_END(&f);
}

TEST(layers_have_names_and_an_order)
{
    begin();
    dio_layer *front = dio_layer_new(scene, &(dio_layer_desc){.name = "front"});
    dio_layer *back = dio_layer_new(scene, &(dio_layer_desc){.name = "back", .order = -1});
    CHECK(!dio_layer_new(scene, &(dio_layer_desc){.name = "back"}));
    CHECK_MISUSE(&f, "scene \"stage\" has a layer \"back\" already");
    CHECK(dio_layer_find(scene, "front") == front && !dio_layer_find(scene, "side"));
    member(front, &full_type, "f");
    member(layer, &full_type, "m");
    member(back, &full_type, "b");
    CHECK_TEXT(frame(), "update:b after:b update:m after:m update:f after:f draw:b draw:m draw:f");
    CHECK_INT(dio_layer_set_parallax(back, dio_xy(NAN, 1)), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "the parallax of layer \"back\" is not finite");
    FIXTURE_END(&f);
}

TEST(a_layer_owns_nothing)
{
    begin();
    probe *loose = probe_new(f.app, &probe_type, "loose");
    probe *lasting = probe_push(dio_app_container(f.app), f.app, &probe_type, "lasting");
    dio_layer_add(layer, loose);
    dio_layer_add(layer, lasting);
    CHECK(dio_object_scene(loose) == scene);
    CHECK_TEXT(frame(), "update:loose update:lasting");
    dio_scene_remove(f.app, scene);
    CHECK(!dio_object_layer(loose) && !dio_object_layer(lasting));
    CHECK_TEXT(frame(), "update:lasting");
    dio_object_free(f.app, loose);
    FIXTURE_END(&f);
}

TEST(descendants_join_at_any_depth_under_any_parent_and_leave_as_a_subtree)
{
    begin();
    dio_entity *root = child(NULL, &idle_type, "");
    dio_entity *off = child(root, &probe_type, "off");
    dio_entity *deep = child(child(off, &idle_type, ""), &probe_type, "deep");
    dio_object_set_updatable(off, false);
    dio_layer_add(layer, root);
    child(deep, &probe_type, "late");
    child(root, &probe_type, "other");
    ((probe *)dio_entity_add(root, &twin_type))->name[0] = 'r';
    CHECK_TEXT(listed(), "in:deep in:late in:other in:r");
    dio_entity_set_parent(off, NULL);
    CHECK_TEXT(listed(), "in:other in:r");
    dio_entity_set_parent(off, root);
    CHECK_TEXT(listed(), "in:other in:r in:deep in:late");
    dio_layer_remove(layer, off);
    CHECK_TEXT(listed(), "in:other in:r");
    FIXTURE_END(&f);
}

TEST(a_descendant_in_another_layer_stays_there)
{
    begin();
    dio_layer *shadows = dio_layer_new(scene, &(dio_layer_desc){.name = "shadows"});
    dio_entity *root = child(NULL, &probe_type, "root"), *shadow = child(root, &probe_type, "s");
    dio_layer_add(shadows, shadow);
    dio_layer_add(layer, root);
    dio_layer_remove(layer, root);
    CHECK(dio_object_layer(shadow) == shadows && !dio_object_layer(root));
    FIXTURE_END(&f);
}

TEST(objects_layers_and_scenes_have_an_updatable_switch)
{
    begin();
    dio_layer *asleep = dio_layer_new(scene, &(dio_layer_desc){.name = "asleep", .paused = true});
    probe *a = member(layer, &probe_type, "a");
    member(layer, &probe_type, "b");
    member(asleep, &probe_type, "z");
    CHECK(dio_object_updatable(a) && dio_layer_updatable(layer) && dio_scene_updatable(scene));
    CHECK(!dio_layer_updatable(asleep));
    dio_object_set_updatable(a, false);
    CHECK_TEXT(listed(), "in:b");
    CHECK_TEXT(frame(), "update:b");
    dio_object_set_updatable(a, true);
    dio_layer_set_updatable(asleep, true);
    CHECK_TEXT(frame(), "update:a update:b update:z");
    dio_scene_set_updatable(scene, false);
    CHECK_TEXT(frame(), "");
    FIXTURE_END(&f);
}

TEST(being_invisible_stops_drawing_but_not_updates_and_keeps_the_order)
{
    begin();
    dio_entity *parent = child(NULL, &idle_type, "");
    child(parent, &full_type, "a");
    dio_layer_add(layer, parent);
    member(layer, &full_type, "b");
    dio_object_set_visible(parent, false);
    CHECK(!dio_object_visible(parent));
    CHECK_TEXT(frame(), "update:a after:a update:b after:b draw:b");
    dio_object_set_visible(parent, true);
    CHECK_TEXT(frame(), "update:a after:a update:b after:b draw:a draw:b");
    dio_layer_set_visible(layer, false);
    CHECK(!dio_layer_visible(layer));
    CHECK_TEXT(frame(), "update:a after:a update:b after:b");
    FIXTURE_END(&f);
}

static void move_target(dio_app *app, probe *self)
{
    (void)app;
    dio_layer_add(dio_layer_find(scene, self->value ? "later" : "main"), self->target);
}

TEST(moving_between_lists_in_mid_update_runs_an_object_just_once)
{
    begin();
    dio_layer *later = dio_layer_new(scene, &(dio_layer_desc){.name = "later"});
    probe *early = probe_push(dio_app_container(f.app), f.app, &probe_type, "early");
    probe *a = member(layer, &probe_type, "a");
    probe *z = member(later, &probe_type, "z");
    early->value = 1;
    probe_arm(early, "update", move_target, early);
    probe_arm(a, "update", move_target, z);
    CHECK_TEXT(frame(), "update:early update:a update:z");
    CHECK_TEXT(frame(), "update:a update:z update:early");
    FIXTURE_END(&f);
}

static void note_time(dio_app *app, probe *self)
{
    (void)app;
    self->value = (int)lroundf(dio_object_elapsed(self) * 60);
}

TEST(elapsed_time_advances_between_the_two_hooks_and_only_while_updating)
{
    begin();
    fixture_step(&f, 5);
    probe *plain = member(layer, &probe_type, "plain");
    probe *full = member(layer, &full_type, "full");
    fixture_step(&f, 3);
    probe_arm(full, "update", note_time, NULL);
    probe_arm(plain, "update", note_time, NULL);
    fixture_step(&f, 1);
    CHECK(full->value == 3 && plain->value == 3);
    probe_arm(full, "after", note_time, NULL);
    fixture_step(&f, 1);
    CHECK_INT(full->value, 5);
    dio_object_set_updatable(plain, false);
    fixture_step(&f, 10);
    dio_object_set_updatable(plain, true);
    dio_layer_remove(layer, plain);
    fixture_step(&f, 1);
    CHECK_NEAR(dio_object_elapsed(plain), 6 / 60.0, 1e-6);
    CHECK_NEAR(dio_object_elapsed(full), 16 / 60.0, 1e-6);
    FIXTURE_END(&f);
}

TEST(a_hidden_ancestor_hides_without_touching_its_descendants_switches)
{
    begin();
    dio_entity *root = child(NULL, &idle_type, ""), *middle = child(root, &idle_type, "");
    dio_entity *shown = child(middle, &full_type, "shown"), *shy = child(middle, &full_type, "shy");
    dio_layer_add(layer, root);
    dio_layer_set_updatable(layer, false);
    dio_object_set_visible(shy, false);
    dio_object_set_visible(root, false);
    child(shown, &full_type, "late");
    CHECK(dio_object_visible(shown));
    CHECK_TEXT(frame(), "");
    dio_object_set_visible(root, true);
    CHECK_TEXT(frame(), "draw:shown draw:late");
    dio_object_set_visible(root, false);
    dio_entity_set_parent(middle, NULL);
    dio_layer_add(layer, middle);
    CHECK_TEXT(frame(), "draw:shown draw:late");
    FIXTURE_END(&f);
}

static void spawn_for_another_scene(dio_app *app, probe *self)
{
    (void)app;
    for (int i = 0; i < 40; i++) {
        probe *made = member(layer, &probe_type, "");
        dio_layer_add(self->target, made);
    }
}

TEST(objects_that_wait_to_leave_a_layer_keep_their_room_in_it)
{
    begin();
    dio_scene *ticker = probe_scene(f.app, "ticker", 0);
    dio_scene *hud = dio_scene_new(f.app, &(dio_scene_desc){0});
    dio_layer *above = dio_layer_new(hud, &(dio_layer_desc){.name = "above"});
    dio_scene_push(f.app, ticker);
    dio_scene_push(f.app, hud);
    probe_arm(dio_scene_data(ticker), "tick", spawn_for_another_scene, above);
    fixture_step(&f, 1);
    int count = 0;
    for (void *at = NULL; (at = dio_layer_next_updating(above, at));)
        count++;
    CHECK(count == 40 && !dio_layer_next_updating(layer, NULL));
    FIXTURE_END(&f);
}

static void descend(dio_app *app, probe *self)
{
    (void)app;
    dio_layer_remove(dio_object_layer(self), self);
    dio_layer_add(layer, self);
}

TEST(leaving_and_joining_a_lower_scenes_layer_runs_an_object_just_once)
{
    begin();
    dio_scene *hud = dio_scene_new(f.app, &(dio_scene_desc){0});
    probe *loose = probe_new(f.app, &probe_type, "loose");
    dio_layer_add(dio_layer_new(hud, &(dio_layer_desc){.name = "above"}), loose);
    dio_scene_push(f.app, hud);
    probe_arm(loose, "update", descend, NULL);
    CHECK_TEXT(frame(), "update:loose");
    CHECK_TEXT(listed(), "in:loose");
    FIXTURE_END(&f);
}

static void note_scene(dio_app *app, probe *self)
{
    (void)app;
    journal_write("scene", dio_object_scene(self) == scene ? "known" : "lost");
}

TEST(a_destroy_hook_still_knows_the_scene_of_its_layer)
{
    begin();
    probe *guest = probe_push(dio_app_container(f.app), f.app, &probe_type, "guest");
    dio_layer_add(layer, guest);
    probe_arm(guest, "destroy", note_scene, NULL);
    journal_take();
    dio_object_remove(guest);
    CHECK_JOURNAL("destroy:guest scene:known");
    FIXTURE_END(&f);
}

TEST(a_layer_runs_neither_what_waits_for_its_container_nor_what_was_popped)
{
    begin();
    dio_container *own = dio_container_new(f.app);
    probe *a = probe_new(f.app, &full_type, "a");
    dio_container_push_transient(own, &full_type, "a", a);
    dio_layer_add(layer, a);
    CHECK_TEXT(frame(), "");
    dio_container_initialize(own);
    CHECK_TEXT(frame(), "update:a after:a draw:a");
    CHECK(!dio_object_layer(dio_container_pop_transient(own, &full_type, "a")));
    CHECK_TEXT(frame(), "");
    FIXTURE_END(&f);
}

TEST(a_component_in_another_layer_stays_there)
{
    begin();
    dio_layer *other = dio_layer_new(scene, &(dio_layer_desc){.name = "other"});
    probe *part = probe_spawn(box, &probe_type, "part");
    dio_layer_add(other, part);
    dio_layer_add(layer, dio_object_entity(part));
    dio_layer_remove(layer, part);
    CHECK(dio_object_layer(part) == other);
    FIXTURE_END(&f);
}

static void check_listed(dio_app *app, probe *self)
{
    (void)app;
    CHECK_TEXT(listed(), self->target);
}

TEST(walking_a_layer_finds_one_that_came_back_in_its_old_place)
{
    begin();
    probe *a = member(layer, &probe_type, "a");
    member(layer, &probe_type, "b");
    dio_object_set_updatable(a, false);
    dio_object_set_updatable(a, true);
    CHECK_TEXT(listed(), "in:a in:b");
    dio_object_set_updatable(a, false);
    dio_object_set_updatable(a, true);
    probe_arm(probe_push(box, f.app, &probe_type, "walker"), "update", check_listed, "in:a in:b");
    frame();
    FIXTURE_END(&f);
}

static void pause_self(dio_app *app, probe *self)
{
    (void)app;
    dio_object_set_updatable(self, false);
}

static void resume_target_here(dio_app *app, probe *self)
{
    (void)app;
    dio_layer_add(layer, self->target);
    dio_object_set_updatable(self->target, true);
}

static void move_target_to_new_layer(dio_app *app, probe *self)
{
    (void)app;
    dio_layer_add(dio_layer_new(dio_object_scene(self), &(dio_layer_desc){.name = "new"}),
                  self->target);
}

TEST(what_a_lower_scenes_tick_resumes_is_not_updated_twice)
{
    fixture_start(&f, NULL);
    dio_scene *low = probe_scene(f.app, "low", 0);
    layer = dio_layer_new(low, &(dio_layer_desc){.name = "main"});
    dio_scene_push(f.app, low);
    probe *a = probe_push(dio_app_container(f.app), f.app, &probe_type, "a");
    probe_arm(a, "update", pause_self, NULL);
    probe_arm(dio_scene_data(low), "tick", resume_target_here, a);
    CHECK_TEXT(frame(), "physics:low update:a tick:low draw:low");
    CHECK_TEXT(frame(), "physics:low tick:low update:a draw:low");
    FIXTURE_END(&f);
}

TEST(a_layer_made_during_an_update_takes_nothing_until_the_next)
{
    begin();
    probe *a = member(layer, &probe_type, "a");
    dio_scene *high = dio_scene_new(f.app, &(dio_scene_desc){0});
    dio_scene_push(f.app, high);
    probe_push(box, f.app, &probe_type, "low");
    probe_arm(probe_push(dio_scene_container(high), f.app, &probe_type, "high"), "update",
              move_target_to_new_layer, a);
    CHECK_TEXT(frame(), "update:high update:low update:a");
    CHECK_TEXT(frame(), "update:high update:a update:low");
    FIXTURE_END(&f);
}

static void blink_target(dio_app *app, probe *self)
{
    (void)app;
    for (int i = 0; i < 100; i++)
        dio_object_set_visible(self->target, i % 2);
}

static void move_target_here(dio_app *app, probe *self)
{
    (void)app;
    dio_layer_add(layer, self->target);
}

TEST(a_draw_hook_cannot_have_anything_drawn_twice_or_in_a_layer_that_it_has_left)
{
    begin();
    dio_layer *front = dio_layer_new(scene, &(dio_layer_desc){.name = "front", .paused = true});
    probe *a = member(front, &full_type, "a"), *b = member(front, &full_type, "b");
    probe *c = member(front, &full_type, "c");
    probe_arm(b, "draw", blink_target, a);
    CHECK_TEXT(frame(), "draw:a draw:b draw:c");
    probe_arm(b, "draw", move_target_here, c);
    CHECK_TEXT(frame(), "draw:a draw:b");
    FIXTURE_END(&f);
}
