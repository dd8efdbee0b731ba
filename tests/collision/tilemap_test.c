/* Tile maps and colliders in a real scene, and how both are drawn. */
#include "replay/export/png.h"
#include "tests/collision/world.h"

#include <math.h>
#include <string.h>

static const dio_color RED = {255, 0, 0, 255};
static const dio_scene_desc plain = {.name = "level"};
static const dio_tile_desc legend[] = {
    {.symbol = '#', .tile = 1, .solid = true},
    {.symbol = '=', .tile = 2, .solid = true, .one_way = true},
    {.symbol = '*', .tile = 6},
    {.symbol = 'r', .tile = 900, .color = {255, 0, 0, 255}},
    {.symbol = 'P'},
    {0},
};
static const char *const rows[] = {"P*", ". =r", "####", NULL};

static dio_scene *start(fixture *f, const dio_scene_desc *desc)
{
    dio_app *app = fixture_start(f, &(dio_app_desc){.width = 32, .height = 24});
    dio_scene *scene = dio_scene_new(app, desc);
    REQUIRE(dio_scene_push(app, scene) == DIO_OK);
    return scene;
}

/* Three tiles by two, of 4x4 pixels. Red is a pixel's tile, and green its place in that. */
static dio_texture make_sheet(dio_app *app)
{
    dio_color pixels[8][12];
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 12; x++)
            pixels[y][x] = dio_rgb(1 + y / 4 * 3 + x / 4, y % 4 * 4 + x % 4, 0);
    dio_texture sheet = {0};
    REQUIRE(dio_texture_load_pixels(app, "sheet", &pixels[0][0], 12, 8, &sheet) == DIO_OK);
    return sheet;
}

static dio_color pixel(const fixture *f, int x, int y)
{
    return dio_app_frame(f->app)->pixels[y * 32 + x];
}

TEST(a_map_is_read_from_text_and_its_tiles_can_be_changed)
{
    fixture f;
    dio_tilemap *map = dio_tilemap_new(
        start(&f, &plain), &(dio_tilemap_desc){.text = rows, .legend = legend, .at = {-8, 100}});
    REQUIRE(map);
    CHECK_INT(dio_object_tid(map), DIO_TID_TILEMAP);
    CHECK(dio_tilemap_width(map) == 4 && dio_tilemap_height(map) == 3);
    static const dio_tile wanted[] = {0, 6, 0, 0, 0, 0, 2, 900, 1, 1, 1, 1};
    for (int i = 0; i < 12; i++)
        CHECK_INT(dio_tilemap_get(map, i % 4, i / 4), wanted[i]);
    CHECK(dio_tilemap_get(map, -1, 2) == 0 && dio_tilemap_get(map, 4, 1) == 0);
    const dio_rect all = dio_tilemap_bounds(map), one = dio_tilemap_tile_bounds(map, 2, 1);
    CHECK(all.x == -8 && all.y == 100 && all.width == 64 && all.height == 48);
    CHECK(one.x == 24 && one.y == 116 && one.width == 16);
    int32_t column = 0, row = 0;
    CHECK(dio_tilemap_at(map, dio_xy(24, 131.9f), &column, &row) == 2 && column == 2 && row == 1);
    CHECK(dio_tilemap_at(map, dio_xy(NAN, 1e30f), &column, &row) == 0 && column == -1 && row == 3);

    const uint64_t hash = dio_app_state_hash(f.app);
    CHECK_INT(dio_tilemap_set(map, 1, 0, 1), DIO_OK);
    CHECK(dio_tilemap_get(map, 1, 0) == 1 && dio_app_state_hash(f.app) != hash);
    dio_tilemap_set(map, 1, 0, 6);
    CHECK(dio_app_state_hash(f.app) == hash);
    CHECK_INT(dio_tilemap_set(map, 4, 0, 1), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "dio_tilemap_set: column 4, row 0 is outside the map of 4 by 3");
    FIXTURE_END(&f);
}

TEST(the_scenes_sweeps_meet_a_maps_tiles_while_it_lasts)
{
    fixture f;
    dio_scene *scene = start(&f, &plain);
    const dio_colliders *colliders = dio_scene_colliders(scene);
    dio_tilemap *map =
        dio_tilemap_new(scene, &(dio_tilemap_desc){.text = rows, .legend = legend, .layers = 4});
    dio_sweep fall = {.box = {33, -20, 8, 8}, .motion = {0, 100}};
    const dio_movement moved = dio_colliders_sweep(colliders, &fall);
    CHECK(moved.at.y == 8 && moved.vertical.owner == dio_object_uid(map) &&
          moved.vertical.row == 1);
    fall.drop = true;
    CHECK(dio_colliders_sweep(colliders, &fall).at.y == 24);
    dio_tilemap_set_position(map, dio_xy(16, 5));
    CHECK(dio_colliders_sweep(colliders, &fall).at.y == 29);
    fall.mask = 3;
    CHECK(dio_colliders_sweep(colliders, &fall).at.y == 80);
    fall.mask = 4;
    dio_object_remove(map);
    CHECK(dio_colliders_sweep(colliders, &fall).at.y == 80);
    FIXTURE_END(&f);
}

TEST(a_map_in_a_layer_is_drawn_pixel_for_pixel_wherever_it_lies)
{
    fixture f;
    dio_scene *scene = start(&f, &plain);
    dio_tile tiles[10][12];
    for (int i = 0; i < 120; i++)
        tiles[i / 12][i % 12] = i % 11 == 10 ? 900 : i * 5 % 7;
    dio_tilemap *map = dio_tilemap_new(scene, &(dio_tilemap_desc){.texture = make_sheet(f.app),
                                                                  .tile_width = 4,
                                                                  .tiles = &tiles[0][0],
                                                                  .width = 12,
                                                                  .height = 10,
                                                                  .legend = legend});
    REQUIRE(dio_layer_add(dio_layer_new(scene, &(dio_layer_desc){.name = "ground"}), map) ==
            DIO_OK);
    for (int offset = -50; offset < 34; offset += 3) {
        dio_tilemap_set_position(map, dio_xy((float)offset + 0.3f, (float)offset - 0.5f));
        fixture_step(&f, 1);
        int wrong = 0;
        for (int i = 0; i < 32 * 24; i++) {
            const int x = i % 32 - offset, y = i / 32 - offset;
            const dio_tile tile = x < 0 || y < 0 || x >= 48 || y >= 40 ? 0 : tiles[y / 4][x / 4];
            const dio_color wanted =
                tile == 900 ? RED : dio_rgb(tile, tile ? y % 4 * 4 + x % 4 : 0, 0);
            const dio_color found = pixel(&f, i % 32, i / 32);
            wrong += memcmp(&found, &wanted, sizeof found) != 0;
        }
        CHECK_THAT(wrong == 0, "%d wrong pixels at %d", wrong, offset);
    }
    FIXTURE_END(&f);
}

TEST(a_map_loads_and_unloads_its_own_file_and_passes_over_blanks)
{
    fixture f;
    dio_scene *scene = start(&f, &plain);
    dio_tilemap_desc desc = {.file = "tiles.png",
                             .tile_width = 1,
                             .text = (const char *[]){"@#s", NULL},
                             .legend = legend,
                             .blanks = "s#@"};
    CHECK(!dio_tilemap_new(scene, &desc));
    CHECK_CONTAINS(dio_app_error(f.app), "tiles.png");
    dio_problem problem;
    REQUIRE(dio_png_save("tiles.png", &RED, 1, 1, &problem));
    dio_tilemap *map = dio_tilemap_new(scene, &desc);
    dio_layer_add(dio_layer_new(scene, &(dio_layer_desc){.name = "ground"}), map);
    fixture_step(&f, 1);
    CHECK(pixel(&f, 0, 0).r == 0 && pixel(&f, 1, 0).r == 255 && pixel(&f, 2, 0).r == 0);
    desc.blanks = "@";
    CHECK(!dio_tilemap_new(scene, &desc));
    CHECK_MISUSE(&f, "'s' is not in the legend");
    CHECK_INT(dio_app_census(f.app).textures, 1);
    dio_object_remove(map);
    CHECK_INT(dio_app_census(f.app).textures, 0);
    FIXTURE_END(&f);
}

static void read_map_fields(void *user, const dio_subject *subject)
{
    static const char *const names[] = {"x", "y", "checksum"};
    dio_value *values = user;
    if (strcmp(subject->name, "ground") != 0)
        return;
    for (int i = 0; i < 3; i++) {
        CHECK_TEXT(subject->fields[i].name, names[i]);
        values[i] = dio_field_read(&subject->fields[i], subject->data);
    }
    CHECK(!subject->fields[3].name);
}

TEST(a_named_map_shows_its_place_and_a_checksum_that_tells_any_two_tiles_apart)
{
    enum { SIDE = 3, KINDS = 3 };
    fixture f;
    dio_tilemap *map = dio_tilemap_new(
        start(&f, &plain),
        &(dio_tilemap_desc){.name = "ground", .width = SIDE, .height = SIDE, .at = {3, -4}});
    dio_value values[3] = {0};
    dio_app_visit_named(f.app, read_map_fields, values);
    CHECK(values[0].real == 3 && values[1].real == -4);
    const uint64_t hash = dio_app_state_hash(f.app);
    dio_tilemap_set_position(map, dio_xy(5, 6.5f));
    CHECK(dio_app_state_hash(f.app) != hash);
    uint64_t seen[SIDE * SIDE * KINDS + 1] = {values[2].natural};
    for (int i = 0; i < SIDE * SIDE * KINDS; i++) {
        dio_tilemap_set(map, i % SIDE, i / SIDE % SIDE, (dio_tile)(1 + i / SIDE / SIDE));
        dio_app_visit_named(f.app, read_map_fields, values);
        seen[i + 1] = values[2].natural;
        for (int j = 0; j <= i; j++)
            CHECK(seen[j] != seen[i + 1]);
        dio_tilemap_set(map, i % SIDE, i / SIDE % SIDE, 0);
    }
    CHECK(values[0].real == 5 && values[1].real == 6.5);
    FIXTURE_END(&f);
}

TEST(a_map_or_sprite_may_outlive_the_manager_of_the_file_that_it_loaded)
{
    dio_problem problem;
    REQUIRE(dio_png_save("tiles.png", &RED, 1, 1, &problem));
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.manual_managers = true});
    REQUIRE(dio_graphics_initialize(app) == DIO_OK && dio_texture_initialize(app) == DIO_OK);
    dio_scene *scene = dio_scene_new(app, &plain);
    REQUIRE(dio_scene_push(app, scene) == DIO_OK);
    CHECK(dio_tilemap_new(
        scene, &(dio_tilemap_desc){.file = "tiles.png", .tile_width = 1, .width = 1, .height = 1}));
    CHECK_INT(dio_sprite_define(scene, &(dio_sprite_desc){.name = "a", .file = "tiles.png"}),
              DIO_OK);
    CHECK_INT(dio_texture_shutdown(app), DIO_OK);
    FIXTURE_END(&f);
}

TEST(a_senseless_map_is_misuse_that_names_the_place)
{
    fixture f;
    dio_scene *scene = start(&f, &plain);
    const dio_texture sheet = make_sheet(f.app);
    const struct {
        dio_tilemap_desc desc;
        const char *message;
    } cases[] = {
        {{.text = rows}, "dio_tilemap_new: column 0, row 0: 'P' is not in the legend"},
        {{.text = (const char *[]){"", " \t", NULL}}, "column 1, row 1: byte 0x09"},
        {{.width = 1, .height = 1, .texture = sheet, .file = "a"}, "either a file or a texture"},
        {{.width = 3}, "the map is 3 by 0 tiles"},
        {{.text = rows, .width = 3}, "the text is 4 by 3, which is larger"},
        {{.text = rows, .tiles = (dio_tile[]){0}}, "either text or tiles"},
        {{.width = 1, .height = 1, .tile_height = -1}, "a tile's sides"},
        {{.width = INT32_MAX, .height = INT32_MAX}, "too large"},
        {{.width = 1, .height = 1, .at = {NAN, 0}}, "the position is NaN"},
        {{.width = 1, .height = 1, .texture = sheet}, "smaller than one tile"},
        {{.width = 1, .height = 1, .texture = {999}}, "stale"},
        {{.width = 2, .height = 1, .texture = sheet, .tile_width = 4, .tiles = (dio_tile[]){6, 7}},
         "column 1, row 0: there is no tile 7; the texture has 6"},
        {{.text = rows, .legend = (dio_tile_desc[]){{.symbol = '#'}, {.symbol = '#'}, {0}}},
         "'#' twice"},
        {{.text = rows, .legend = (dio_tile_desc[]){{.symbol = '#', .solid = true}, {0}}},
         "'#' needs a tile number"},
        {{.text = rows, .legend = (dio_tile_desc[]){{.tile = 1, .solid = true}, {.tile = 1}, {0}}},
         "tile 1 in two ways"},
        {{.width = 1, .height = 1, .name = "first"}, "there is already a tile map \"first\""},
    };
    CHECK(dio_tilemap_new(scene, &(dio_tilemap_desc){.width = 1, .height = 1, .name = "first"}));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CHECK(!dio_tilemap_new(scene, &cases[i].desc));
        CHECK_MISUSE(&f, cases[i].message);
    }
    CHECK_INT(dio_app_census(f.app).objects, 1);
    FIXTURE_END(&f);
}

static dio_status make_map_and_fail(dio_app *app, dio_scene *scene)
{
    CHECK(dio_tilemap_new(scene, &(dio_tilemap_desc){.text = rows, .legend = legend}));
    return dio_fail(app, "no");
}

TEST(a_map_leaks_nothing_when_its_scene_or_its_memory_fails)
{
    fixture f;
    const dio_scene_desc failing = {.name = "failing", .oninit = make_map_and_fail};
    CHECK_INT(dio_app_step(fixture_start(&f, &(dio_app_desc){.first_scene = &failing})),
              DIO_ERR_GAME);
    FIXTURE_END(&f);
    bool made = false;
    for (long spared = 0; !made && CHECK(spared < 50); spared++) {
        dio_scene *scene = start(&f, &plain);
        f.fail_at = f.allocations + spared + 1;
        made = dio_tilemap_new(scene,
                               &(dio_tilemap_desc){.text = rows, .legend = legend, .name = "map"});
        CHECK_INT(dio_app_census(f.app).objects, made);
        FIXTURE_END(&f);
    }
}

static void draw_outlines(dio_app *app, dio_scene *scene)
{
    dio_draw_colliders(app, dio_scene_colliders(scene));
}

TEST(the_debug_drawing_outlines_each_kind_in_its_colour)
{
    fixture f;
    dio_scene *scene = start(&f, &(dio_scene_desc){.name = "level", .ondraw = draw_outlines});
    dio_colliders *colliders = dio_scene_colliders(scene);
    dio_tilemap_new(scene, &(dio_tilemap_desc){.text = rows, .legend = legend, .tile_width = 4});
    dio_collider_add(colliders, 0,
                     &(dio_collider_desc){.shape = box_at(20, 0, 6, 6), .sensor = true});
    add_shape(colliders, dio_shape_capsule(dio_xy(4, 18), dio_xy(16, 18), 3));
    add_shape(colliders, dio_shape_rotated_box(dio_xy(24, 18), dio_xy(12, 8), 0));
    fixture_step(&f, 1);
    CHECK(pixel(&f, 0, 8).g == 255 && pixel(&f, 1, 9).g == 0);   /* a solid tile */
    CHECK(pixel(&f, 9, 4).b == 255 && pixel(&f, 8, 5).b == 0);   /* a one-way tile */
    CHECK(pixel(&f, 25, 3).g == 224 && pixel(&f, 23, 3).g == 0); /* the sensor */
    CHECK(pixel(&f, 10, 15).r == 255 && pixel(&f, 10, 15).g == 64 && pixel(&f, 10, 18).r == 0);
    CHECK(pixel(&f, 30, 18).r == 255 && pixel(&f, 24, 22).r == 255 && pixel(&f, 24, 18).r == 0);
    FIXTURE_END(&f);
}
