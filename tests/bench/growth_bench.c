/* Awkward arrangements of colliders, sprites and scenes, each against a plain one of the same work.
 */
#include "tests/bench/bench.h"

#include <diorama/frontend.h>

enum { MANY = 10000, SIDE = 100, MOVERS = 100, ROUNDS = 40 };

typedef struct stage {
    dio_app *app;
    dio_scene *scene;
    dio_colliders *colliders;
    dio_collider movers[MANY];
    int mover_count, frame;
    long signals;
} stage;

static stage stages[2];

static void count_signal(dio_app *app, dio_scene *scene, const dio_signal *signal)
{
    (void)scene, (void)signal;
    ((stage *)dio_app_user(app))->signals++;
}

static stage *start(int index, bool drawing)
{
    stage *self = &stages[index];
    *self = (stage){.app = dio_app_new(&(dio_app_desc){.user = self})};
    self->scene = dio_scene_new(self->app, &(dio_scene_desc){.onsignal = count_signal});
    self->colliders = dio_scene_colliders(self->scene);
    BENCH_REQUIRE(dio_scene_push(self->app, self->scene) == DIO_OK);
    dio_app_set_drawing(self->app, drawing);
    return self;
}

/* The movers go to and fro in a row of their own, above all else. */
static void step(void *context)
{
    stage *self = context;
    self->frame++;
    for (int i = 0; i < self->mover_count; i++)
        dio_collider_set_position(self->colliders, self->movers[i],
                                  dio_xy((float)(i * 16 + self->frame % 2), -50));
    BENCH_REQUIRE(dio_app_step(self->app) == DIO_OK);
}

static bench_times race(void)
{
    return bench_race((bench_side){.run = step, .context = &stages[0]},
                      (bench_side){.run = step, .context = &stages[1]}, ROUNDS);
}

static void finish(bench_times times, bool same_work)
{
    bench_report(times, same_work);
    dio_app_free(stages[0].app);
    dio_app_free(stages[1].app);
}

static dio_vec2 spot(int i)
{
    const int column = i % SIDE, row = i / SIDE;
    return dio_xy((float)column * 16, (float)row * 16);
}

static dio_collider add_box(stage *self, dio_vec2 at, float side, dio_uid followed)
{
    const dio_collider added = dio_collider_add(
        self->colliders, followed,
        &(dio_collider_desc){.shape = dio_shape_box(dio_xywh(at.x, at.y, side, side)),
                             .follow = followed >= 0});
    BENCH_REQUIRE(added.id);
    return added;
}

static void add_movers(stage *self, int count)
{
    for (; self->mover_count < count; self->mover_count++)
        self->movers[self->mover_count] = add_box(self, dio_xy(0, -50), 8, DIO_ID_NONE);
}

/* Two thirds of a pool are switched off and lie on one spot, against lying apart. */
BENCH(collide_parked, "collide-parked", 1.5)
{
    for (int apart = 0; apart < 2; apart++) {
        stage *self = start(apart, false);
        add_movers(self, MANY / 3);
        for (int i = MANY / 3; i < MANY; i++)
            dio_collider_set_filter(self->colliders, add_box(self, spot(i * apart), 8, DIO_ID_NONE),
                                    0, 0);
    }
    const bench_times times = race();
    finish(times, stages[0].signals == 0 && stages[1].signals == 0);
}

/* A few move while one huge collider overlaps many still ones, against the same without it. */
BENCH(collide_huge, "collide-huge", 1.5)
{
    for (int side = 0; side < 2; side++) {
        stage *self = start(side, false);
        add_movers(self, MOVERS);
        for (int i = 0; i < MANY; i++)
            add_box(self, spot(i), 8, DIO_ID_NONE);
    }
    add_box(&stages[0], dio_xy(-1, -1), SIDE * 16, DIO_ID_NONE);
    const bench_times times = race();
    finish(times, stages[0].signals == MANY && stages[1].signals == 0);
}

static dio_entity *owners[MANY];

static void read_owners(void *sum)
{
    for (int i = 0; i < MANY; i++)
        *(float *)sum += dio_entity_world_position(owners[i]).y;
}

/* A frame of colliders whose owners stand still, against only asking each owner where it is. */
BENCH(collide_followers, "collide-followers", 3)
{
    stage *self = start(0, false);
    dio_collider last = {0};
    for (int i = 0; i < MANY; i++) {
        owners[i] = dio_entity_new(dio_scene_container(self->scene), NULL);
        dio_entity_set_position(owners[i], spot(i));
        last = add_box(self, dio_xy(0, 0), 8, dio_object_uid(owners[i]));
    }
    float sum = 0;
    const bench_times times = bench_race((bench_side){step, self, .units = MANY},
                                         (bench_side){read_owners, &sum, .units = MANY}, ROUNDS);
    bench_report(times,
                 sum > 0 && dio_collider_shape(self->colliders, last).at.y == spot(MANY - 1).y);
    dio_app_free(self->app);
}

/* Sprites that are each the child of the last, at fractional offsets, against the same without
 * parents. */
BENCH(sprite_chain, "sprite-chain", 3)
{
    static const dio_color pixels[16] = {{255, 255, 255, 99}, [10] = {255, 0, 0, 99}};
    dio_entity *chain[MANY / 2];
    for (int flat = 0; flat < 2; flat++) {
        stage *self = start(flat, true);
        dio_layer *layer = dio_layer_new(self->scene, &(dio_layer_desc){.name = "main"});
        dio_sprite_desc desc = {.name = "link"};
        BENCH_REQUIRE(!dio_texture_load_pixels(self->app, "link", pixels, 4, 4, &desc.texture) &&
                      !dio_sprite_define(self->scene, &desc));
        dio_texture_unload(self->app, desc.texture);
        for (int i = 0; i < MANY / 2; i++) {
            dio_entity *link = dio_entity_new(dio_scene_container(self->scene), NULL);
            const dio_vec2 along =
                i ? dio_vec2_rotate(dio_xy(0.7f, 0), (float)i / 50) : dio_xy(80, 10);
            dio_entity_set_position(link, flat ? dio_entity_world_position(chain[i]) : along);
            if (!flat)
                dio_entity_set_parent(chain[i] = link, i ? chain[i - 1] : NULL);
            BENCH_REQUIRE(dio_sprite_attach(link, "link") && !dio_layer_add(layer, link));
        }
    }
    const bench_times times = race();
    finish(times, dio_frame_hash(dio_app_frame(stages[0].app)) ==
                      dio_frame_hash(dio_app_frame(stages[1].app)));
}

static void live_scenes(void *count)
{
    static dio_scene *scenes[MANY];
    dio_app *app = dio_app_new(&(dio_app_desc){.manual_managers = true});
    for (int i = 0; i < *(int *)count; i++) {
        scenes[i] = dio_scene_new(app, &(dio_scene_desc){0});
        BENCH_REQUIRE(
            dio_entity_new(dio_scene_container(scenes[i]), DIO_TYPES(dio_transform_type())));
        BENCH_REQUIRE(dio_scene_push(app, scenes[i]) == DIO_OK);
    }
    BENCH_REQUIRE(dio_app_step(app) == DIO_OK && dio_app_census(app).scenes == *(int *)count);
    for (int i = 0; i < *(int *)count; i += 2)
        BENCH_REQUIRE(dio_scene_remove(app, dio_scene_find(app, i)) == DIO_OK);
    dio_app_free(app);
}

/* The whole life of a scene with one entity, among 10,000 and among 1,000. */
BENCH(scene_growth, "scene-growth", 1.5)
{
    int many = MANY, few = MANY / 10;
    bench_report(bench_race((bench_side){live_scenes, &many, .units = many},
                            (bench_side){live_scenes, &few, .units = few}, 5),
                 true);
}
