#include "tests/harness/probe.h"

#include <string.h>

static fixture f;
static dio_container *box;

static dio_scene *begin(void)
{
    dio_scene *scene = probe_stage(&f);
    box = dio_scene_container(scene);
    return scene;
}

static dio_entity *child(dio_entity *parent, const char *name)
{
    dio_entity *entity = dio_object_entity(probe_spawn(box, &probe_type, name));
    CHECK_INT(dio_entity_set_parent(entity, parent), DIO_OK);
    return entity;
}

TEST(an_entity_holds_one_component_of_a_type_and_can_gain_and_lose_them)
{
    begin();
    CHECK(!dio_entity_new(box, DIO_TYPES(&idle_type, &probe_type, &idle_type)));
    CHECK_MISUSE(&f, "type \"idle\" is listed twice");
    dio_entity *entity = dio_entity_new(box, DIO_TYPES(&probe_type, &twin_type));
    CHECK_JOURNAL("init: init: conf: conf:");
    strcpy(((probe *)dio_entity_get(entity, &probe_type))->name, "p");
    strcpy(((probe *)dio_entity_get(entity, &twin_type))->name, "t");
    CHECK(!dio_entity_add(entity, &twin_type));
    CHECK_MISUSE(&f, "the entity has a twin already");
    probe *added = dio_entity_add(entity, &full_type);
    REQUIRE(added);
    strcpy(added->name, "f");
    CHECK(dio_entity_get(entity, &full_type) == added && dio_object_entity(added) == entity);
    dio_entity_remove(entity, &twin_type);
    dio_entity_remove(entity, &twin_type);
    CHECK(!dio_entity_get(entity, &twin_type));
    fixture_step(&f, 1);
    dio_entity_destroy(entity);
    CHECK_JOURNAL("init: conf: destroy:t update:p update:f after:f destroy:f destroy:p");
    CHECK_INT(dio_app_census(f.app).objects, 0);
    FIXTURE_END(&f);
}

static dio_status refuse(dio_app *app, void *self)
{
    (void)self;
    return dio_fail(app, "no room for %d more", 3);
}

TEST(an_entity_whose_component_fails_to_start_is_not_made)
{
    static const dio_type bad = {.tid = DIO_TID_USER, .name = "bad", .initialize = refuse};
    begin();
    CHECK(!dio_entity_new(box, DIO_TYPES(&probe_type, &bad, &twin_type)));
    CHECK_JOURNAL("init: destroy:");
    CHECK_TEXT(dio_app_error(f.app), "no room for 3 more");
    CHECK(!dio_entity_add(dio_entity_new(box, NULL), &bad));
    CHECK_INT(dio_app_census(f.app).objects, 1);
    FIXTURE_END(&f);
}

TEST(entity_names_are_unique_in_a_container)
{
    begin();
    dio_entity *a = dio_entity_new(box, NULL), *b = dio_entity_new(box, NULL);
    CHECK_INT(dio_entity_set_name(a, "hero"), DIO_OK);
    CHECK_INT(dio_entity_set_name(a, "hero"), DIO_OK);
    CHECK_INT(dio_entity_set_name(b, "hero"), DIO_ERR_EXISTS);
    CHECK_MISUSE(&f, "there is an entity named \"hero\" already");
    CHECK_INT(dio_entity_set_name(dio_entity_new(dio_app_container(f.app), NULL), "hero"), DIO_OK);
    CHECK(dio_entity_find_named(box, "hero") == a);
    dio_entity_set_name(a, "villain");
    CHECK_INT(dio_entity_set_name(b, "hero"), DIO_OK);
    CHECK_TEXT(dio_object_name(a), "villain");
    dio_entity_destroy(b);
    dio_entity_set_name(a, NULL);
    CHECK(!dio_entity_find_named(box, "hero") && !dio_entity_find_named(box, "villain"));
    FIXTURE_END(&f);
}

TEST(positions_compose_up_the_tree)
{
    begin();
    dio_entity *ship = child(NULL, ""), *mount = child(ship, ""), *gun = child(mount, "");
    CHECK_INT(dio_entity_set_position(ship, dio_xy(10, 20)), DIO_OK);
    ((dio_transform *)dio_entity_add(gun, dio_transform_type()))->position = dio_xy(1, -2);
    CHECK(dio_entity_world_position(gun).x == 11 && dio_entity_world_position(gun).y == 18);
    dio_entity_set_parent(mount, NULL);
    CHECK(dio_entity_world_position(gun).x == 1 && !dio_entity_parent(mount));
    FIXTURE_END(&f);
}

TEST(the_tree_refuses_cycles_strangers_and_the_loss_of_a_node)
{
    begin();
    dio_entity *a = child(NULL, "a"), *b = child(a, "b"), *c = child(b, "c"), *d = child(a, "d");
    CHECK_INT(dio_entity_set_parent(a, c), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "cannot be its own ancestor");
    CHECK_INT(dio_entity_set_parent(c, c), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "cannot be its own ancestor");
    dio_entity_set_parent(c, dio_entity_new(dio_app_container(f.app), NULL));
    CHECK_MISUSE(&f, "the parent is in another container");
    dio_entity_remove(b, dio_node_type());
    CHECK_MISUSE(&f, "keeps its node");
    CHECK(dio_entity_next_child(a, NULL) == b && dio_entity_next_child(a, b) == d);
    CHECK(!dio_entity_next_child(a, d) && dio_entity_parent(c) == b);
    FIXTURE_END(&f);
}

static void check_whole(dio_app *app, probe *self)
{
    (void)app;
    CHECK(dio_entity_parent(dio_object_entity(self)) == self->target);
}

TEST(destroying_an_entity_destroys_its_descendants_first_and_nothing_else)
{
    begin();
    dio_entity *root = child(NULL, "root"), *a = child(root, "a"), *b = child(a, "b");
    child(b, "c");
    child(a, "d");
    child(root, "kept");
    probe_arm(dio_entity_get(b, &probe_type), "destroy", check_whole, a);
    journal_take();
    dio_entity_destroy(a);
    fixture_step(&f, 1);
    CHECK_JOURNAL("destroy:d destroy:c destroy:b destroy:a update:root update:kept");
    CHECK_INT(dio_app_census(f.app).entities, 2);
    FIXTURE_END(&f);
}

TEST(a_destroy_hook_may_destroy_an_ancestor)
{
    begin();
    dio_entity *root = child(NULL, "root"), *a = child(root, "a"), *b = child(a, "b");
    probe_arm(dio_entity_get(b, &probe_type), "destroy", probe_remove_target, root);
    journal_take();
    dio_entity_destroy(a);
    CHECK_JOURNAL("destroy:b destroy:a destroy:root");
    CHECK_INT(dio_app_census(f.app).objects, 0);
    FIXTURE_END(&f);
}

static void count_update(dio_app *app, void *self, float dt)
{
    (void)self, (void)dt;
    ++*(int *)dio_app_user(app);
}

TEST(a_chain_a_hundred_thousand_deep_works)
{
    enum { DEPTH = 100000 };
    static const dio_type link = {.tid = DIO_TID_USER, .name = "link", .update = count_update};
    int updates = 0;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.user = &updates});
    dio_scene *scene = dio_scene_new(app, &(dio_scene_desc){0});
    dio_layer *layer = dio_layer_new(scene, &(dio_layer_desc){.name = "main"});
    dio_scene_push(app, scene);
    dio_entity *root = NULL, *last = NULL;
    for (int i = 0; i < DEPTH; i++) {
        dio_entity *entity =
            dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type(), &link));
        ((dio_transform *)dio_entity_get(entity, dio_transform_type()))->position.x = 1;
        dio_entity_set_parent(entity, last);
        root = root ? root : entity;
        last = entity;
    }
    CHECK_INT(dio_layer_add(layer, root), DIO_OK);
    CHECK(dio_object_layer(last) == layer && dio_entity_world_position(last).x == (float)DEPTH);
    fixture_step(&f, 1);
    CHECK_INT(updates, DEPTH);
    dio_layer_remove(layer, root);
    CHECK(!dio_layer_next_updating(layer, NULL));
    dio_entity_destroy(root);
    CHECK_INT(dio_app_census(app).objects, 0);
    FIXTURE_END(&f);
}

TEST(a_uid_leads_to_a_struct_only_of_the_right_type)
{
    begin();
    probe *part = probe_spawn(box, &probe_type, "part");
    const dio_uid whole = dio_object_uid(dio_object_entity(part));
    CHECK(dio_object_find_as(f.app, whole, &probe_type) == part);
    CHECK(dio_object_find_as(f.app, dio_object_uid(part), &probe_type) == part);
    CHECK(!dio_object_find_as(f.app, whole, &twin_type));
    CHECK(!dio_object_find_as(f.app, dio_object_uid(part), &twin_type));
    CHECK(!dio_object_find_as(f.app, DIO_ID_NONE, &probe_type));
    FIXTURE_END(&f);
}

TEST(an_entity_is_found_by_its_object_uid_or_by_that_of_a_component)
{
    dio_app *app = fixture_start(&f, NULL);
    const void *plain = dio_object_new(app, &idle_type);
    dio_entity *first = dio_entity_new(dio_app_container(app), DIO_TYPES(&idle_type));
    dio_entity *second = dio_entity_new(dio_app_container(app), NULL);
    const dio_uid uid = dio_object_uid(first),
                  part = dio_object_uid(dio_entity_get(first, &idle_type));
    CHECK(dio_entity_find(app, uid) == second);
    CHECK(dio_entity_find_object(app, uid) == first && dio_entity_find_object(app, part) == first);
    CHECK(!dio_entity_find_object(app, dio_object_uid(plain)) &&
          !dio_entity_find_object(NULL, uid));
    dio_entity_destroy(first);
    dio_entity_new(dio_app_container(app), DIO_TYPES(&idle_type));
    CHECK(!dio_entity_find_object(app, uid) && !dio_entity_find_object(app, part));
    CHECK(!dio_entity_find_object(app, DIO_ID_NONE) && !dio_entity_find_object(app, 99));
    FIXTURE_END(&f);
}

TEST(a_component_passed_as_an_entity_is_misuse)
{
    begin();
    void *part = probe_spawn(box, &probe_type, "not a pointer");
    CHECK(dio_entity_world_position(part).x == 0);
    CHECK_MISUSE(&f,
                 "dio_entity_world_position: a probe is not an entity; dio_object_entity gives");
    CHECK(dio_entity_position(part).x == 0);
    CHECK_MISUSE(&f, "dio_entity_position: ");
    CHECK_INT(dio_entity_set_position(part, dio_xy(1, 1)), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "dio_entity_set_position: ");
    CHECK(!dio_entity_get(part, &probe_type));
    CHECK_MISUSE(&f, "dio_entity_get: ");
    CHECK(!dio_entity_parent(part));
    CHECK_MISUSE(&f, "dio_entity_parent: ");
    CHECK(!dio_entity_sprite(part));
    CHECK_MISUSE(&f, "dio_entity_sprite: ");
    CHECK_INT(dio_entity_uid(part), DIO_ID_NONE);
    CHECK_MISUSE(&f, "dio_entity_uid: ");
    FIXTURE_END(&f);
}

TEST(an_entity_is_made_from_at_most_64_types)
{
    static dio_type types[65];
    const dio_type *list[66] = {0};
    for (int i = 0; i < 65; i++) {
        types[i] = (dio_type){.tid = DIO_TID_USER + i, .name = "part"};
        list[i] = &types[i];
    }
    begin();
    CHECK(!dio_entity_new(box, list));
    CHECK_MISUSE(&f, "more than 64 types");
    CHECK(dio_entity_get(dio_entity_new(box, list + 1), &types[64]));
    FIXTURE_END(&f);
}

TEST(a_child_keeps_its_place_among_its_own_siblings)
{
    begin();
    dio_entity *root = child(NULL, "root"), *a = child(root, "a"), *b = child(root, "b");
    CHECK_INT(dio_entity_set_parent(a, root), DIO_OK);
    CHECK(dio_entity_next_child(root, NULL) == a && dio_entity_next_child(root, a) == b);
    CHECK(!dio_entity_next_child(b, a));
    CHECK_MISUSE(&f, "the previous entity is not a child of this one");
    FIXTURE_END(&f);
}
