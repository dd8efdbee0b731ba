/* Running out of memory, not needing more, and not sharing any. */
#include "tests/harness/probe.h"

#include <string.h>

typedef struct world {
    dio_app *app;
    dio_scene *scene, *next;
    dio_container *box, *own;
    dio_layer *layer;
    dio_entity *parent, *child;
    void *objects[3];
    dio_texture texture;
    int visits;
} world;

static void no_system(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)batch, (void)dt;
}

enum { STEPS = 25 };

/* Each step is one call that can fail. */
static bool build(world *w, int step)
{
    static const dio_clip clips[] = {{.name = "idle"}, {.name = "run"}, {0}};
    const dio_color pixel = {1, 2, 3, 255};
    switch (step) {
    case 0:
        w->scene = dio_scene_new(w->app, &(dio_scene_desc){.name = "a", .size = 8});
        return (w->box = dio_scene_container(w->scene));
    case 1:
        return (w->layer = dio_layer_new(w->scene, &(dio_layer_desc){.name = "main"}));
    case 2:
        return dio_scene_push(w->app, w->scene) == DIO_OK;
    case 3:
    case 4:
    case 5:
        w->objects[step - 3] = dio_object_new(w->app, step == 3 ? &full_type : &twin_type);
        return w->objects[step - 3];
    case 6:
        return !dio_container_push_singleton(w->box, &idle_type, w->objects[0]);
    case 7:
        return !dio_container_push_transient(w->box, &probe_type, "name", w->objects[1]);
    case 8:
        return (w->parent = dio_entity_new(w->box, DIO_TYPES(dio_transform_type(), &probe_type)));
    case 9:
        return (w->child = dio_entity_new(w->box, DIO_TYPES(&full_type)));
    case 10:
        return !dio_entity_set_name(w->parent, "parent");
    case 11:
        return !dio_layer_add(w->layer, w->parent);
    case 12:
        return !dio_entity_set_parent(w->child, w->parent);
    case 13:
        return dio_entity_add(w->child, &twin_type);
    case 14:
        return !dio_texture_load_pixels(w->app, "dot", &pixel, 1, 1, &w->texture);
    case 15:
        return !dio_sprite_define(w->scene,
                                  &(dio_sprite_desc){"dot", .texture = w->texture, .clips = clips});
    case 16:
        return dio_sprite_attach(w->child, "dot");
    case 17:
        return !dio_system_add(w->box, &idle_type, no_system, NULL);
    case 18:
        return (w->own = dio_container_new(w->app));
    case 19:
        return !dio_container_push(w->own, w->objects[2]);
    case 20:
        return !dio_container_initialize(w->own);
    case 21:
        return (w->next = dio_scene_new(w->app, &(dio_scene_desc){.name = "b"}));
    case 22:
        return !dio_scene_transition(w->app,
                                     &(dio_transition_desc){w->scene, w->next, .seconds = 1});
    case 23:
        /* A query cannot fail: without memory for its cache, it walks without one. */
        DIO_QUERY(w->box, DIO_WITH(probe, it, &full_type), DIO_HAS(&twin_type),
                  DIO_WITHOUT(&probe_type))
            w->visits += dio_object_entity(it) == w->child ? 1 : 100;
        return CHECK_INT(w->visits, 1);
    default:
        return !dio_sprite_define(
            w->next, &(dio_sprite_desc){"ship", .file = TEST_SOURCE "/examples/ship.png"});
    }
}

static void count_subject(void *user, const dio_subject *subject)
{
    *(uint64_t *)user = *(uint64_t *)user * 31 + subject->uid + subject->kind;
}

static uint64_t fingerprint(const world *w)
{
    const dio_census census = dio_app_census(w->app);
    uint64_t print =
        dio_app_state_hash(w->app) + census.objects * 1000 + census.scenes * 10 + census.textures;
    dio_app_visit_named(w->app, count_subject, &print);
    for (void *at = NULL; (at = dio_layer_next_updating(w->layer, at));)
        print = print * 31 + dio_object_uid(at);
    return print * 31 + dio_object_uid(dio_entity_parent(w->child));
}

TEST(each_failed_allocation_gives_an_error_no_leak_and_an_unchanged_state)
{
    uint64_t finished = 0;
    long failing = 0;
    for (bool reached = true; reached; failing++) {
        fixture f = {.fail_at = failing};
        world w = {.app = fixture_start_with(&f, &(dio_app_desc){.width = 8, .height = 8})};
        for (int step = 0; w.app && step < STEPS; step++) {
            const uint64_t before = fingerprint(&w);
            journal_take();
            if (build(&w, step))
                continue;
            CHECK_THAT(fingerprint(&w) == before, "step %d changed the state", step);
            CHECK_JOURNAL("");
            CHECK_THAT(build(&w, step), "step %d cannot be tried again", step);
        }
        if (w.app) {
            finished = failing ? finished : fingerprint(&w);
            CHECK(fingerprint(&w) == finished);
        }
        reached = failing <= f.allocations;
        CHECK_THAT(!failing || !reached || strstr(f.log, "memory"), "allocation %ld", failing);
        FIXTURE_END(&f);
    }
    CHECK(failing > 80);
}

typedef struct spark {
    dio_vec2 at;
    int life;
} spark;

static const dio_type spark_type;

static void add_spark(dio_app *app, dio_scene *scene)
{
    dio_entity *entity = dio_entity_new(dio_scene_container(scene), DIO_TYPES(&spark_type));
    ((spark *)dio_entity_get(entity, &spark_type))->life = 20;
    ((spark *)dio_entity_get(entity, &spark_type))->at.y =
        dio_random_float(dio_app_random(app), 0, 96);
    dio_layer_add(dio_layer_find(scene, "main"), entity);
}

static void spark_update(dio_app *app, void *self, float dt)
{
    spark *it = self;
    it->at.x += dio_random_float(dio_app_random(app), 0, 400) * dt;
    dio_object_set_visible(self, it->life % 3);
    if (--it->life == 0)
        dio_entity_destroy(dio_object_entity(self));
}

static void spark_draw(dio_app *app, void *self)
{
    dio_draw_circle(app, ((spark *)self)->at, 3, dio_rgba(255, 200, 0, 128));
}

static const dio_type spark_type = {
    DIO_TID_USER,           "spark",
    sizeof(spark),          (const dio_field[]){DIO_FIELD(spark, at, DIO_FIELD_VEC2), {0}},
    .update = spark_update, .draw = spark_draw};

static dio_status sparks_init(dio_app *app, dio_scene *scene)
{
    (void)app;
    return dio_layer_new(scene, &(dio_layer_desc){.name = "main"}) ? DIO_OK : DIO_ERR_MEMORY;
}

static void sparks_tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    for (int i = 0; i < 5; i++)
        add_spark(app, scene);
    int alive = 0;
    DIO_QUERY(dio_scene_container(scene), DIO_WITH(spark, it, &spark_type), DIO_UPDATABLE)
        alive += it->life > 0;
    CHECK_INT(alive, dio_app_census(app).entities);
    dio_signal_send(app, "tick", NULL, 0);
}

static void sparks_draw(dio_app *app, dio_scene *scene)
{
    (void)scene;
    dio_draw_textf(app, dio_xy(0, 0), dio_rgb(255, 255, 255), NULL, "%05d",
                   (int)dio_app_frame_number(app));
}

static const dio_scene_desc forge = {
    .oninit = sparks_init, .ontick = sparks_tick, .ondraw = sparks_draw};

TEST(a_steady_frame_allocates_nothing_even_as_objects_come_and_go)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.first_scene = &forge});
    long warm = 0;
    for (int i = 0; i < 600; i++) {
        dio_app_post_event(app,
                           &(dio_signal){.kind = DIO_SIGNAL_KEY, .key = DIO_KEY_A, .down = i % 2});
        fixture_step(&f, 1);
        dio_app_state_hash(app);
        warm = i == 100 ? f.allocations : warm;
    }
    CHECK_INT(dio_app_census(app).entities, 95);
    CHECK_INT(f.allocations, warm);
    FIXTURE_END(&f);
}

static uint64_t step_and_hash(fixture *f)
{
    fixture_step(f, 1);
    return dio_app_state_hash(f->app) ^ dio_frame_hash(dio_app_frame(f->app));
}

TEST(two_apps_stepped_in_turn_give_the_same_frames_as_each_alone)
{
    enum { FRAMES = 60 };
    uint64_t alone[2][FRAMES];
    fixture f[2];
    for (int a = 0; a < 2; a++) {
        fixture_start(&f[a], &(dio_app_desc){.first_scene = &forge, .seed = a});
        for (int i = 0; i < FRAMES; i++)
            alone[a][i] = step_and_hash(&f[a]);
        FIXTURE_END(&f[a]);
    }
    for (int a = 0; a < 2; a++)
        fixture_start(&f[a], &(dio_app_desc){.first_scene = &forge, .seed = a});
    for (int i = 0; i < FRAMES; i++) {
        CHECK(alone[0][i] != alone[1][i]);
        for (int a = 0; a < 2; a++)
            CHECK(step_and_hash(&f[a]) == alone[a][i]);
    }
    FIXTURE_END(&f[0]);
    FIXTURE_END(&f[1]);
}

static const dio_type position = {.tid = DIO_TID_USER + 1, .name = "position", .size = 8};
static const dio_type velocity = {.tid = DIO_TID_USER + 2, .name = "velocity", .size = 8};

TEST(a_million_entities_with_two_components_take_under_150_megabytes)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    for (int i = 0; i < 1000000; i++)
        REQUIRE(dio_entity_new(dio_app_container(app), DIO_TYPES(&position, &velocity)));
    CHECK_THAT(f.peak_bytes < 150000000, "%zu bytes", f.peak_bytes);
    FIXTURE_END(&f);
}

TEST(dead_ids_cost_no_memory)
{
    enum { ALIVE = 1000 };
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_entity *alive[ALIVE] = {0};
    size_t settled = 0;
    for (int i = 0; i < 1000000; i++) {
        dio_entity **slot = &alive[dio_random_int(dio_app_random(app), 0, ALIVE - 1)];
        dio_entity_destroy(*slot);
        *slot = dio_entity_new(dio_app_container(app), DIO_TYPES(&position, &velocity));
        settled = i == 100000 ? f.bytes : settled;
    }
    CHECK_INT(f.bytes, settled);
    FIXTURE_END(&f);
}
