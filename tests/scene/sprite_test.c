#include "tests/harness/probe.h"

#include <math.h>
#include <string.h>

static fixture f;
static dio_scene *scene;
static dio_layer *layer;
static dio_texture texture;
static dio_entity *hero;
static dio_sprite *sprite;

static const dio_clip clips[] = {
    {"loop", 1, 3, 2 / 60.0f, DIO_CLIP_LOOP, NULL, NULL},
    {"once", 2, 2, 2 / 60.0f, DIO_CLIP_ONCE, NULL, NULL},
    {"swing", 0, 4, 1 / 60.0f, DIO_CLIP_PING_PONG, NULL, NULL},
    {"uneven", 4, 2, 0, DIO_CLIP_LOOP, (const float[]){0.025f, 0.05f}, NULL},
    {"quick", 0, 5, 1 / 420.0f, DIO_CLIP_LOOP, NULL, NULL},
    {.name = "still", .first = 5, .mode = DIO_CLIP_PING_PONG},
    {0},
};

/* Six frames of 2x1 pixels in two rows; a pixel's red is ten times its number, plus ten. */
static void begin(void)
{
    scene = probe_stage(&f);
    dio_color pixels[12];
    for (int i = 0; i < 12; i++)
        pixels[i] = dio_rgb(10 * i + 10, 0, 0);
    dio_texture_load_pixels(f.app, "sheet", pixels, 6, 2, &texture);
    CHECK_INT(dio_sprite_define(scene, &(dio_sprite_desc){.name = "hero",
                                                          .texture = texture,
                                                          .frame_width = 2,
                                                          .frame_height = 1,
                                                          .pivot = {1, 0},
                                                          .clips = clips}),
              DIO_OK);
    layer = dio_layer_new(scene, &(dio_layer_desc){.name = "main"});
    hero = dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type()));
    ((dio_transform *)dio_entity_get(hero, dio_transform_type()))->position = dio_xy(5, 0);
    dio_layer_add(layer, hero);
    sprite = dio_sprite_attach(hero, "hero");
    REQUIRE(sprite && dio_entity_sprite(hero) == sprite);
}

static const char *record_frames(const char *clip, int frames)
{
    static char seen[64];
    CHECK_INT(dio_sprite_play(sprite, clip), DIO_OK);
    for (int i = 0; i < frames; i++) {
        seen[i] = (char)('0' + dio_sprite_frame(sprite));
        fixture_step(&f, 1);
    }
    seen[frames] = '\0';
    return seen;
}

TEST(clips_loop_play_once_and_go_to_and_fro)
{
    begin();
    CHECK_TEXT(record_frames("loop", 9), "112233112");
    CHECK_TEXT(record_frames("loop", 3), "233");
    CHECK_TEXT(record_frames("swing", 14), "01232101232101");
    CHECK_TEXT(record_frames("still", 8), "55555555");
    CHECK_TEXT(record_frames("once", 3), "223");
    CHECK(dio_sprite_playing(sprite));
    fixture_step(&f, 1);
    CHECK(!dio_sprite_playing(sprite) && dio_sprite_frame(sprite) == 3);
    CHECK_TEXT(record_frames("once", 3), "333");
    dio_sprite_stop(sprite);
    CHECK_TEXT(record_frames("once", 6), "223333");
    FIXTURE_END(&f);
}

TEST(leftover_time_carries_over_and_a_long_step_skips_frames)
{
    begin();
    CHECK_TEXT(record_frames("uneven", 19), "4455545554455545554");
    CHECK_TEXT(record_frames("quick", 6), "024130");
    FIXTURE_END(&f);
}

TEST(only_a_running_animation_is_in_the_update_list)
{
    begin();
    CHECK(!dio_layer_next_updating(layer, NULL));
    record_frames("loop", 3);
    CHECK(dio_layer_next_updating(layer, NULL) == sprite);
    dio_sprite_stop(sprite);
    CHECK(!dio_layer_next_updating(layer, NULL) && dio_sprite_frame(sprite) == 2);
    record_frames("once", 4);
    CHECK(!dio_layer_next_updating(layer, NULL));
    FIXTURE_END(&f);
}

static void note_frame(dio_app *app, probe *self)
{
    (void)app;
    self->value = dio_sprite_frame(sprite);
}

TEST(the_animation_advances_once_between_its_entitys_two_hooks)
{
    begin();
    probe *driver = dio_entity_add(hero, &full_type);
    dio_sprite_play(sprite, "swing");
    probe_arm(driver, "update", note_frame, NULL);
    fixture_step(&f, 1);
    CHECK(driver->value == 0 && dio_sprite_frame(sprite) == 1);
    probe_arm(driver, "after", note_frame, NULL);
    fixture_step(&f, 1);
    CHECK(driver->value == 2 && dio_sprite_frame(sprite) == 2);
    dio_object_set_updatable(driver, false);
    fixture_step(&f, 1);
    CHECK_INT(dio_sprite_frame(sprite), 3);
    dio_object_set_updatable(hero, false);
    fixture_step(&f, 1);
    CHECK_INT(dio_sprite_frame(sprite), 3);
    FIXTURE_END(&f);
}

TEST(a_sprite_draws_its_frame_about_its_pivot_and_flips)
{
    begin();
    dio_sprite_set_frame(sprite, 4);
    fixture_step(&f, 1);
    const dio_color *row = dio_app_frame(f.app)->pixels;
    CHECK(row[3].r == 0 && row[4].r == 90 && row[5].r == 100 && row[6].r == 0);
    dio_sprite_style(sprite)->flip_x = true;
    fixture_step(&f, 1);
    row = dio_app_frame(f.app)->pixels;
    CHECK(row[4].r == 100 && row[5].r == 90);

    const dio_rect parts[] = {{3, 1, 3, 1}};
    dio_sprite_define(
        scene, &(dio_sprite_desc){"odd", .texture = texture, .frames = parts, .frame_count = 1});
    CHECK(dio_sprite_attach(hero, "odd") == sprite);
    fixture_step(&f, 1);
    row = dio_app_frame(f.app)->pixels;
    CHECK(row[4].r == 0 && row[5].r == 100 && row[7].r == 120);
    FIXTURE_END(&f);
}

TEST(misuse_of_sprites_is_named_and_changes_nothing)
{
    begin();
    record_frames("loop", 2);
    CHECK_INT(dio_sprite_play(sprite, "fly"), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "dio_sprite_play: sprite \"hero\" has no clip \"fly\"");
    CHECK_INT(dio_sprite_set_frame(sprite, 6), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "has frames 0 to 5, and no frame 6");
    CHECK(!dio_sprite_attach(hero, "ghost"));
    CHECK_MISUSE(&f, "scene \"stage\" has no sprite \"ghost\"");
    CHECK(dio_sprite_playing(sprite) && dio_sprite_frame(sprite) == 2);

    const struct {
        dio_sprite_desc desc;
        const char *says;
    } cases[] = {
        {{"hero", .texture = texture}, "has a sprite \"hero\" already"},
        {{.name = "x"}, "needs either a file or a texture"},
        {{"x", .texture = texture, .frame_width = -2},
         "frames of -2x2 do not fit a texture of 6x2"},
        {{"x", .texture = texture, .pivot = {NAN, 0}}, "is not finite"},
        {{"x", .texture = texture, .frames = &(dio_rect){5, 0, 2, 1}, .frame_count = 1},
         "outside the texture"},
        {{"x", .texture = texture, .clips = (dio_clip[]){{"c", .count = 2}, {0}}},
         "frames that the sprite does not have"},
        {{"x", .texture = texture, .clips = (dio_clip[]){{"c", .seconds = NAN}, {0}}},
         "has a duration that"},
        {{"x", .texture = texture, .clips = (dio_clip[]){{"c", .seconds = -1}, {0}}},
         "has a duration that"},
        {{"x", .texture = texture, .clips = (dio_clip[]){{.name = "c"}, {.name = "c"}, {0}}},
         "is listed twice"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CHECK(dio_sprite_define(scene, &cases[i].desc) != DIO_OK);
        CHECK_MISUSE(&f, cases[i].says);
    }
    FIXTURE_END(&f);
}

TEST(a_scene_unloads_its_sprites_files_and_blanks_sprites_that_outlive_it)
{
    begin();
    CHECK_INT(dio_sprite_define(scene, &(dio_sprite_desc){"lost", .file = "lost.png"}),
              DIO_ERR_FILE);
    CHECK_INT(dio_sprite_define(
                  scene, &(dio_sprite_desc){"ship", .file = TEST_SOURCE "/examples/ship.png"}),
              DIO_OK);
    CHECK_INT(dio_app_census(f.app).textures, 2);
    dio_entity *lasting = dio_entity_new(dio_app_container(f.app), NULL);
    dio_layer_add(layer, lasting);
    sprite = dio_sprite_attach(lasting, "hero");
    record_frames("loop", 1);
    dio_scene_remove(f.app, scene);
    CHECK_INT(dio_app_census(f.app).textures, 1);
    fixture_step(&f, 2);
    CHECK_INT(dio_sprite_play(sprite, "loop"), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "the sprite shows nothing");
    FIXTURE_END(&f);
}

TEST(a_component_that_removes_itself_neither_stalls_nor_hurries_the_animation)
{
    for (int variant = 0; variant < 4; variant++) {
        begin();
        if (variant & 2)
            dio_entity_remove(hero, dio_sprite_type());
        probe *driver = dio_entity_add(hero, &full_type);
        sprite = dio_sprite_attach(hero, "hero");
        probe_arm(driver, variant & 1 ? "update" : "after", probe_remove_target, driver);
        CHECK_TEXT(record_frames("swing", 4), "0123");
        FIXTURE_END(&f);
    }
}

TEST(frames_change_on_the_very_step_at_any_rate)
{
    static const int64_t rates[] = {1, 7, 11, 13, 19, 30, 60, 61, 144, 1000};
    static const int lengths[][2] = {{1, 1},  {1, 10},    {2, 11},  {1, 19},  {3, 22},
                                     {1, 60}, {83, 1000}, {1, 420}, {201, 10}};
    enum { LENGTHS = sizeof lengths / sizeof *lengths };
    for (size_t r = 0; r < sizeof rates / sizeof *rates; r++) {
        begin();
        dio_container *box = dio_container_new(f.app);
        dio_container_initialize(box);
        dio_sprite *sprites[LENGTHS];
        for (int i = 0; i < LENGTHS; i++) {
            const char name[] = {(char)('a' + i), '\0'};
            const dio_clip list[] = {{"run", 0, 5, (float)lengths[i][0] / (float)lengths[i][1],
                                      DIO_CLIP_LOOP, NULL, NULL},
                                     {0}};
            dio_sprite_define(
                scene, &(dio_sprite_desc){
                           .name = name, .texture = texture, .frame_width = 1, .clips = list});
            dio_entity *entity = dio_entity_new(box, NULL);
            dio_layer_add(layer, entity);
            sprites[i] = dio_sprite_attach(entity, name);
            dio_layer_remove(layer, entity);
            dio_sprite_play(sprites[i], "run");
        }
        for (int64_t step = 1; step <= 25000; step++) {
            dio_container_update(box, 1 / (float)rates[r]);
            for (int i = 0; i < LENGTHS; i++) {
                const int64_t frame = step * lengths[i][1] / (rates[r] * lengths[i][0]) % 5;
                if (dio_sprite_frame(sprites[i]) != frame) {
                    CHECK_THAT(false, "step %d at rate %d, length %d", (int)step, (int)rates[r], i);
                    step = 25000;
                    break;
                }
            }
        }
        FIXTURE_END(&f);
    }
}

TEST(a_sprite_animates_wherever_and_whenever_its_entity_s_other_components_came)
{
    begin();
    dio_entity_remove(hero, dio_sprite_type());
    probe *driver = dio_entity_add(hero, &probe_type);
    sprite = dio_sprite_attach(hero, "hero");
    CHECK_TEXT(record_frames("swing", 1), "0");
    dio_layer_add(dio_layer_new(scene, &(dio_layer_desc){.name = "new"}), hero);
    CHECK_TEXT(record_frames("swing", 2), "12");
    dio_layer_add(dio_layer_new(scene, &(dio_layer_desc){.name = "off", .paused = true}), driver);
    CHECK_TEXT(record_frames("swing", 3), "321");
    FIXTURE_END(&f);
}

TEST(a_step_can_span_many_cycles_but_not_go_back)
{
    begin();
    dio_container *box = dio_container_new(f.app);
    dio_container_initialize(box);
    dio_entity *entity = dio_entity_new(box, NULL);
    dio_layer_add(layer, entity);
    sprite = dio_sprite_attach(entity, "hero");
    dio_layer_remove(layer, entity);
    dio_sprite_play(sprite, "swing");
    dio_container_update(box, -1);
    dio_container_update(box, 1 / 60.0f);
    CHECK_INT(dio_sprite_frame(sprite), 1);
    for (int i = 0; i < 3; i++) {
        dio_container_update(box, (float)(6 * (5 + i) + 1) / 60);
        CHECK_INT(dio_sprite_frame(sprite), i == 1 ? 3 : 2);
    }
    FIXTURE_END(&f);
}
