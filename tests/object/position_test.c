/* World positions, and the shortcut that sprites take to them in a deep tree. */
#include "object/position.h"
#include "object/state.h"
#include "object/tree.h"
#include "tests/harness/probe.h"

enum { LINKS = 1500, SIDE = 96 };

static dio_entity *links[LINKS];

/* A chain that winds about the canvas, with a side branch now and then. */
static void grow_chain(dio_container *box, dio_random *random, float step, bool whole)
{
    for (int i = 0; i < LINKS; i++) {
        dio_entity *parent = i ? links[i > 2 && i % 5 == 0 ? i - 2 : i - 1] : NULL;
        const dio_vec2 from = dio_entity_world_position(parent);
        dio_vec2 by = {dio_random_float(random, -step, step) + (SIDE / 2.0f - from.x) / 64,
                       dio_random_float(random, -step, step) + (SIDE / 2.0f - from.y) / 64};
        if (whole)
            by = dio_xy((float)(int)by.x, (float)(int)by.y);
        links[i] = dio_entity_new(box, NULL);
        if (i % 11 != 10)
            dio_entity_set_position(links[i], i ? by : dio_xy(40.3f, 50.7f));
        dio_entity_set_parent(links[i], parent);
    }
}

TEST(a_world_position_is_summed_from_the_entity_up)
{
    fixture f;
    dio_container *box = dio_app_container(fixture_start(&f, NULL));
    const float offsets[] = {-1e8f, 1e8f, 1};
    dio_entity *chain[3];
    for (int i = 0; i < 3; i++) {
        chain[i] = dio_entity_new(box, NULL);
        dio_entity_set_parent(chain[i], i ? chain[i - 1] : NULL);
        dio_entity_set_position(chain[i], dio_xy(offsets[i], offsets[2 - i]));
    }
    CHECK(dio_entity_world_position(chain[2]).x == 0 && dio_entity_world_position(chain[2]).y == 1);
    dio_entity_remove(chain[1], dio_transform_type());
    CHECK(dio_entity_world_position(chain[2]).x == -1e8f && dio_entity_position(chain[1]).x == 0);
    ((dio_transform *)dio_entity_add(chain[1], dio_transform_type()))->position.x = 2e8f;
    CHECK(dio_entity_world_position(chain[2]).x == 1e8f);
    dio_entity_set_parent(chain[2], NULL);
    dio_entity_remove(chain[2], dio_node_type());
    CHECK(dio_entity_world_position(chain[2]).x == 1 && !dio_entity_next_child(chain[2], NULL));
    CHECK_INT(dio_entity_set_parent(chain[2], chain[0]), DIO_OK);
    CHECK(dio_entity_get(chain[2], dio_node_type()));
    FIXTURE_END(&f);
}

TEST(an_estimate_holds_the_world_position_and_is_it_for_whole_numbers)
{
    for (int kind = 0; kind < 6; kind++) {
        fixture f;
        dio_app *app = fixture_start(&f, NULL);
        dio_random random = dio_random_seeded((uint64_t)kind);
        const bool whole = kind % 2;
        grow_chain(dio_app_container(app), &random, (float[]){3, 900, 3e6f}[kind / 2], whole);
        int ranges = 0;
        for (int i = 0; i < LINKS; i++) {
            const dio_entity *link = links[i * 7 % LINKS];
            const dio_position_range range = dio_position_estimate(link);
            const dio_vec2 at = dio_entity_world_position(link);
            CHECK_THAT(range.low.x <= at.x && at.x <= range.high.x && range.low.y <= at.y &&
                           at.y <= range.high.y,
                       "kind %d, link %d", kind, i);
            CHECK(kind > 0 || range.high.x - range.low.x < 0.05f);
            ranges += range.low.x != range.high.x;
        }
        CHECK_THAT(kind > 3 || (whole ? ranges == 0 : ranges > LINKS / 2), "%d ranges", ranges);
        CHECK(kind > 3 || dio_entity_node(links[LINKS - 1])->stretch == app->objects->stretch);
        FIXTURE_END(&f);
    }
}

static void draw_by_walking(dio_app *app, void *self)
{
    const dio_entity *entity = dio_object_entity(self);
    dio_draw_sprite(app, dio_entity_sprite(entity), dio_entity_world_position(entity));
}

static void shake(dio_app *app, void *self)
{
    (void)app, (void)self;
    dio_entity_set_position(links[3], dio_vec2_add(dio_entity_position(links[3]), dio_xy(2, 1)));
}

static const dio_type walker_type = {
    .tid = DIO_TID_USER + 30, .name = "walker", .draw = draw_by_walking};
static const dio_type shaker_type = {.tid = DIO_TID_USER + 31, .name = "shaker", .draw = shake};

static uint64_t draw_chain(int kind, bool by_walking)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.width = SIDE, .height = SIDE});
    dio_scene *scene = dio_scene_new(app, &(dio_scene_desc){0});
    dio_layer *layer = dio_layer_new(scene, &(dio_layer_desc){.name = "main"});
    const dio_color pixels[] = {{255, 0, 0, 90}, {0, 255, 0, 90}, {0, 0, 255, 90}, {99, 99, 9, 90}};
    dio_texture texture;
    dio_texture_load_pixels(app, "link", pixels, 2, 2, &texture);
    dio_sprite_define(scene,
                      &(dio_sprite_desc){.name = "link", .texture = texture, .pivot = {0.3f, 1}});
    dio_random random = dio_random_seeded((uint64_t)kind);
    grow_chain(dio_scene_container(scene), &random, kind == 4 ? 60 : 12, kind == 0);
    for (int i = 0; i < LINKS; i++) {
        dio_sprite *sprite = dio_sprite_attach(links[i], "link");
        dio_texture_style *style = dio_sprite_style(sprite);
        style->scale = kind > 1 ? dio_xy(2.5f, 9) : style->scale;
        style->angle = kind > 2 ? (float)i : 0;
        style->filter = kind > 3 ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST;
        if (by_walking) {
            dio_object_set_visible(sprite, false);
            dio_entity_add(links[i], &walker_type);
        }
        if (i == LINKS / 2)
            dio_entity_add(links[i], &shaker_type);
    }
    dio_layer_add(layer, links[0]);
    dio_scene_push(app, scene);
    uint64_t hash = 0;
    for (int frame = 0; frame < 2; frame++) {
        fixture_step(&f, 1);
        hash = hash * 31 + dio_frame_hash(dio_app_frame(app));
        dio_entity_set_position(links[1], dio_xy(-3, 2));
    }
    dio_texture_unload(app, texture);
    FIXTURE_END(&f);
    return hash;
}

TEST(a_deep_chain_of_sprites_is_drawn_just_as_at_its_world_positions)
{
    for (int kind = 0; kind < 5; kind++)
        CHECK_THAT(draw_chain(kind, false) == draw_chain(kind, true), "kind %d", kind);
}
