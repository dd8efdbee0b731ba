/* Random changes, from outside and from inside every hook, against a model in plain arrays. */
#include "tests/harness/fixture.h"

#include <stdio.h>
#include <string.h>

enum { MOST = 1500, KEYS = 3, NAMES = 12, LAYERS = 3, NONE = -1 };
typedef enum kind { SINGLETON, TRANSIENT, ENTITY } kind;

static struct thing {
    kind kind;
    int slot; /* its key or name */
    int parent, layer;
    bool alive, paused, settled, disturbed;
    int initialized, configured, destroyed, updated;
    dio_uid uid;
    void *object;
} things[MOST];

static int count, depth, making, last_in_container;
static bool calm;
static dio_random random_numbers;
static dio_app *app;
static dio_container *box;
static dio_layer *layers[LAYERS];

static void act_at_random(void);

static int random_below(int sides)
{
    return dio_random_int(&random_numbers, 0, sides - 1);
}

static dio_status initialize(dio_app *unused, void *self)
{
    (void)unused;
    struct thing *thing = &things[*(int *)self = making];
    thing->object = self;
    thing->uid = dio_object_uid(self);
    thing->initialized++;
    act_at_random();
    return DIO_OK;
}

static dio_status configure(dio_app *unused, void *self)
{
    (void)unused;
    CHECK_INT(things[*(int *)self].configured++, 0);
    act_at_random();
    return DIO_OK;
}

static void update(dio_app *unused, void *self, float dt)
{
    (void)unused, (void)dt;
    struct thing *thing = &things[*(int *)self];
    CHECK(thing->alive && !thing->paused && thing->settled);
    CHECK_INT(thing->updated++, 0);
    if (thing->layer == NONE && !thing->disturbed) {
        CHECK(*(int *)self > last_in_container);
        last_in_container = *(int *)self;
    }
    act_at_random();
}

static void destroy(dio_app *unused, void *self)
{
    (void)unused;
    struct thing *thing = &things[*(int *)self];
    CHECK(thing->initialized == 1 && thing->destroyed++ == 0);
    CHECK(!thing->alive || calm);
    act_at_random();
}

static const dio_type type = {.tid = DIO_TID_USER,
                              .name = "thing",
                              .size = sizeof(int),
                              .initialize = initialize,
                              .configure = configure,
                              .update = update,
                              .destroy = destroy};
static const dio_type keys[KEYS] = {
    {.tid = 300, .name = "a"}, {.tid = 301, .name = "b"}, {.tid = 302, .name = "c"}};

static const char *name_of(int slot)
{
    static const char *const names[NAMES] = {"0", "1", "2", "3", "4",  "5",
                                             "6", "7", "8", "9", "10", "11"};
    return names[slot];
}

static int holder(kind sort, int slot)
{
    for (int i = 0; i < count; i++)
        if (things[i].alive && things[i].kind == sort && things[i].slot == slot)
            return i;
    return NONE;
}

static int pick(bool entity)
{
    for (int tries = 0; count > 0 && tries < 40; tries++) {
        const int i = count - 1 - random_below(count < 150 ? count : 150);
        if (things[i].alive && (!entity || things[i].kind == ENTITY))
            return i;
    }
    return NONE;
}

static void *handle(int i)
{
    return things[i].kind == ENTITY ? dio_object_entity(things[i].object) : things[i].object;
}

static void mark_dead(int i)
{
    things[i].alive = false;
    for (int j = 0; j < count; j++)
        if (things[j].alive && things[j].parent == i)
            mark_dead(j);
}

static void move(int i, int from, int to)
{
    if (from == to || (things[i].layer != from && things[i].layer != NONE))
        return;
    things[i].layer = to;
    things[i].disturbed = true;
    for (int j = 0; j < count; j++)
        if (things[j].alive && things[j].parent == i)
            move(j, from, to);
}

static void make(kind sort)
{
    const int slot = random_below(sort == SINGLETON ? KEYS : NAMES);
    const int old = sort == ENTITY ? NONE : holder(sort, slot);
    if (count == MOST || (sort == TRANSIENT && old != NONE))
        return;
    if (old != NONE)
        things[old].alive = false;
    making = count++;
    things[making] = (struct thing){sort, slot, NONE, NONE, .alive = true};
    if (sort == ENTITY)
        dio_entity_new(box, DIO_TYPES(&type));
    else if (sort == SINGLETON)
        CHECK(!dio_container_push_singleton(box, &keys[slot], dio_object_new(app, &type)));
    else
        CHECK(!dio_container_push_transient(box, &type, name_of(slot), dio_object_new(app, &type)));
}

static void unmake(int i)
{
    mark_dead(i);
    if (things[i].kind == TRANSIENT && random_below(2))
        dio_object_free(app, dio_container_pop_transient(box, &type, name_of(things[i].slot)));
    else if (things[i].kind == SINGLETON && random_below(2))
        dio_container_push_singleton(box, &keys[things[i].slot], NULL);
    else
        dio_object_remove(handle(i));
}

static void reparent(int i, int parent)
{
    for (int above = parent; above != NONE; above = things[above].parent)
        if (above == i)
            return;
    const int old = things[i].parent;
    if (old == parent)
        return;
    things[i].parent = parent;
    if (parent != NONE && things[parent].layer != NONE)
        move(i, things[i].layer, things[parent].layer);
    else if (old != NONE && things[old].layer == things[i].layer)
        move(i, things[i].layer, NONE);
    CHECK(!dio_entity_set_parent(handle(i), parent == NONE ? NULL : handle(parent)));
}

static void relayer(int i, int layer)
{
    const int old = things[i].layer;
    move(i, old, layer);
    if (layer != NONE)
        CHECK(!dio_layer_add(layers[layer], handle(i)));
    else if (old != NONE)
        dio_layer_remove(layers[old], handle(i));
}

/* Whatever hooks change during the loop, it visits each entity that outlives it, once. */
static void query(void)
{
    bool visited[MOST] = {0};
    const int before = count;
    DIO_FOR_EACH(int, index, box, &type) {
        /* The model marks a subtree dead at once, and the library gets to each in turn. */
        CHECK(things[*index].object == index && things[*index].destroyed == 0);
        CHECK(*index < before && !visited[*index]);
        visited[*index] = true;
        act_at_random();
    }
    for (int i = 0; i < before; i++)
        CHECK_THAT(visited[i] || !things[i].alive || things[i].kind != ENTITY, "thing %d", i);
}

static void change(void)
{
    if (random_below(60) == 0)
        query();
    const int what = random_below(12);
    const int i = pick(what >= 9);
    if (what < 5) {
        make(what < 2 ? (kind)what : ENTITY);
    } else if (i == NONE) {
        return;
    } else if (what < 7) {
        unmake(i);
    } else if (what == 7) {
        things[i].paused = random_below(3) == 0;
        things[i].settled &= !things[i].paused;
        dio_object_set_updatable(handle(i), !things[i].paused);
    } else if (what == 8) {
        relayer(i, random_below(LAYERS + 1) - 1);
    } else {
        reparent(i, random_below(5) ? pick(true) : NONE);
    }
}

static void act_at_random(void)
{
    if (calm || depth > 3 || random_below(depth ? 3 : 12))
        return;
    depth++;
    change();
    depth--;
}

static void compare(const struct thing *thing)
{
    CHECK(thing->initialized == 1 && thing->destroyed == !thing->alive);
    CHECK(dio_object_find(app, thing->uid) == (thing->alive ? thing->object : NULL));
    if (!thing->alive)
        return;
    CHECK_INT(thing->configured, 1);
    CHECK(dio_object_layer(thing->object) == (thing->layer == NONE ? NULL : layers[thing->layer]));
    if (thing->kind == SINGLETON)
        CHECK(dio_container_resolve_singleton(box, &keys[thing->slot]) == thing->object);
    else if (thing->kind == TRANSIENT)
        CHECK(dio_container_resolve_transient(box, &type, name_of(thing->slot)) == thing->object);
    else
        CHECK(dio_entity_parent(dio_object_entity(thing->object)) ==
              (thing->parent == NONE ? NULL : handle(thing->parent)));
}

static void play_frame(fixture *f)
{
    for (int i = 0; i < count; i++) {
        things[i].settled = things[i].alive && !things[i].paused;
        things[i].disturbed = false;
        things[i].updated = 0;
    }
    last_in_container = NONE;
    fixture_step(f, 1);
    for (int i = 0; i < count; i++) {
        CHECK_THAT(!things[i].alive || !things[i].settled || things[i].updated == 1,
                   "thing %d was skipped", i);
        compare(&things[i]);
    }
}

TEST(random_changes_agree_with_a_simple_model)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        fixture f;
        app = fixture_start(&f, &(dio_app_desc){.width = 8, .height = 8});
        random_numbers = dio_random_seeded(seed);
        dio_scene *scene = dio_scene_new(app, &(dio_scene_desc){0});
        box = dio_scene_container(scene);
        layers[0] = dio_layer_new(scene, &(dio_layer_desc){.name = "low"});
        layers[1] = dio_layer_new(scene, &(dio_layer_desc){.name = "high"});
        dio_scene *hud = dio_scene_new(app, &(dio_scene_desc){0});
        layers[2] = dio_layer_new(hud, &(dio_layer_desc){.name = "elsewhere"});
        dio_scene_push(app, seed % 2 ? scene : hud);
        dio_scene_push(app, seed % 2 ? hud : scene);
        calm = false;
        for (count = 0; count < MOST;) {
            for (int i = random_below(8); i > 0; i--)
                change();
            play_frame(&f);
        }
        calm = true;
        FIXTURE_END(&f);
        for (int i = 0; i < count; i++)
            CHECK_INT(things[i].destroyed, 1);
    }
}
