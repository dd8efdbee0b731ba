/* The manager: its order, the canvas, flipping and the picture hash. */
#include "base/app.h"
#include "base/hash.h"
#include "graphics/hash_avx2.h"
#include "graphics/view.h"
#include "tests/graphics/canvas.h"

TEST(graphics_is_initialized_once_and_before_use)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.manual_managers = true});
    CHECK(!dio_app_frame(app));
    dio_draw_point(app, dio_xy(0, 0), WHITE);
    CHECK_MISUSE(&f, "dio_draw_point: the graphics manager is not initialized");
    dio_draw_text(app, "a", dio_xy(0, 0), WHITE, NULL);
    CHECK_MISUSE(&f, "dio_draw_text: the graphics manager is not initialized");
    CHECK_INT(dio_graphics_set_size(app, 4, 4), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "dio_graphics_set_size");
    CHECK_INT(dio_graphics_shutdown(app), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "dio_graphics_shutdown");
    CHECK_INT(dio_graphics_initialize(app), DIO_OK);
    CHECK_INT(dio_graphics_initialize(app), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "already initialized");
    CHECK_INT(dio_graphics_shutdown(app), DIO_OK);
    CHECK_INT(dio_graphics_initialize(app), DIO_OK);
    CHECK_INT(dio_graphics_size(app).x, 160);
    CHECK_INT(dio_graphics_size(app).y, 96);
    FIXTURE_END(&f);
}

TEST(drawing_on_a_null_app_does_nothing)
{
    const dio_vec2 at = {1, 1};
    dio_graphics_clear(NULL, WHITE);
    dio_graphics_flip(NULL);
    dio_draw_line(NULL, at, at, WHITE);
    dio_draw_circle(NULL, at, 1, WHITE);
    dio_draw_textf(NULL, at, WHITE, NULL, "%d", 1);
    dio_draw_texture(NULL, (dio_texture){1}, at);
    dio_texture_unload(NULL, (dio_texture){1});
    CHECK_INT(dio_graphics_set_size(NULL, 1, 1), DIO_ERR_ARGUMENT);
    CHECK_INT(dio_texture_load(NULL, "a.png", &(dio_texture){0}), DIO_ERR_ARGUMENT);
    CHECK_INT(dio_text_measure(NULL, "a", NULL).x, 0);
    CHECK_INT(dio_frame_hash(dio_app_frame(NULL)), 0);
}

TEST(the_frame_is_the_background_until_a_flip_shows_the_drawing)
{
    fixture f = {0};
    dio_app *app =
        canvas_start_with(&f, (dio_app_desc){.width = 3, .height = 1, .background = BLUE});
    dio_draw_point(app, dio_xy(1, 0), RED);
    CHECK_TEXT(canvas_letters(dio_app_frame(app)->pixels, 3, 1), "BBB");
    CHECK_TEXT(canvas_pixels(app), "BRB");
    dio_graphics_clear(app, dio_rgba(0, 255, 0, 7));
    CHECK_TEXT(canvas_letters(dio_app_frame(app)->pixels, 3, 1), "BRB");
    CHECK_TEXT(canvas_pixels(app), "GGG");
    FIXTURE_END(&f);
}

TEST(a_new_size_clears_the_canvas_and_keeps_the_finished_frame)
{
    fixture f;
    dio_app *app = canvas_start(&f, 4, 1);
    dio_graphics_clear(app, RED);
    dio_draw_text(app, "ab", dio_xy(0, 0), WHITE, NULL);
    const dio_frame *frame = canvas_finish(app);
    dio_graphics_clear(app, GREEN);
    CHECK_INT(dio_graphics_set_size(app, 9, 9), DIO_OK);
    CHECK_INT(dio_graphics_set_size(app, 3, 2), DIO_OK);
    CHECK_INT(dio_graphics_size(app).y, 2);
    CHECK_TEXT(canvas_letters(frame->pixels, frame->width, frame->height), "RRRR");
    CHECK_TEXT(frame->blocks[0].glyphs[1].text, "b");
    for (int i = 0; i < 3; i++) {
        dio_draw_point(app, dio_xy(2, 1), WHITE);
        CHECK_TEXT(canvas_pixels(app), "...|..#");
    }
    CHECK_INT(dio_app_frame(app)->text_columns, 2);
    FIXTURE_END(&f);
}

TEST(a_senseless_size_is_misuse_and_changes_nothing)
{
    static const int32_t sizes[][2] = {
        {0, 4}, {4, -1}, {16385, 1}, {8001, 8000}, {INT32_MAX, INT32_MAX}};
    fixture f;
    dio_app *app = canvas_start(&f, 2, 1);
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        CHECK_INT(dio_graphics_set_size(app, sizes[i][0], sizes[i][1]), DIO_ERR_ARGUMENT);
        CHECK_MISUSE(&f, "dio_graphics_set_size: a canvas cannot be");
    }
    CHECK_TEXT(canvas_pixels(app), "..");
    FIXTURE_END(&f);
}

TEST(graphics_survives_every_failed_allocation)
{
    fixture f;
    dio_app *app =
        fixture_start(&f, &(dio_app_desc){.width = 2, .height = 1, .manual_managers = true});
    for (int call = 0; call < 3; call++) {
        const long blocks = f.blocks;
        dio_status status = DIO_ERR_MEMORY;
        long failures = -1;
        while (status == DIO_ERR_MEMORY) {
            CHECK_INT(f.blocks, blocks);
            f.fail_at = f.allocations + 1 + ++failures;
            status = call == 0   ? dio_graphics_initialize(app)
                     : call == 1 ? dio_offscreen_reserve(app)
                                 : dio_graphics_set_size(app, 3, 1);
            if (call > 0 && status != DIO_OK)
                CHECK_TEXT(canvas_pixels(app), "..");
        }
        CHECK_INT(status, DIO_OK);
        CHECK(failures > 2);
    }
    CHECK_TEXT(canvas_pixels(app), "...");
    FIXTURE_END(&f);
}

TEST(text_that_finds_no_memory_is_left_out_with_an_error)
{
    for (long failing = 1; failing <= 5; failing++) {
        fixture f;
        dio_app *app = canvas_start(&f, 6, 4);
        f.fail_at = f.allocations + failing;
        dio_draw_textf(app, dio_xy(0, 0), WHITE, NULL, "%d", 42);
        CHECK_TEXT(canvas_text(app), "...");
        CHECK_CONTAINS(f.log, "out of memory");
        dio_draw_textf(app, dio_xy(0, 0), WHITE, NULL, "%d", 42);
        CHECK_TEXT(canvas_text(app), "42.");
        FIXTURE_END(&f);
    }
}

TEST(a_steady_picture_allocates_nothing)
{
    fixture f;
    dio_app *app = canvas_start(&f, 40, 20);
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    style.angle = 1;
    const dio_texture texture = canvas_texture(app, "RG|B_");
    long allocations = 0;
    for (int frame = 0; frame < 5; frame++) {
        dio_draw_textf(app, dio_xy(0, 0), WHITE, NULL, "frame %*d", 3 * frame, frame);
        dio_draw_circle(app, dio_xy(4, 4), 9, dio_rgba(1, 2, 3, 4));
        dio_draw_texture_styled(app, texture, dio_xy(3, 3), &style);
        canvas_finish(app);
        if (frame == 0)
            allocations = f.allocations;
    }
    CHECK_INT(f.allocations, allocations);
    FIXTURE_END(&f);
}

static uint64_t hash_of_text(dio_app *app, const char *text, float x, dio_color color,
                             dio_text_style style)
{
    dio_draw_text(app, text, dio_xy(x, 0), color, &style);
    return dio_frame_hash(canvas_finish(app));
}

TEST(the_picture_hash_sees_every_visible_difference)
{
    fixture f;
    dio_app *app = canvas_start(&f, 40, 20);
    const dio_text_style plain = {0};
    uint64_t hashes[9];
    hashes[0] = dio_frame_hash(canvas_finish(app));
    dio_draw_point(app, dio_xy(39, 19), dio_rgb(0, 0, 1));
    hashes[1] = dio_frame_hash(canvas_finish(app));
    hashes[2] = hash_of_text(app, "ab", 0, WHITE, plain);
    hashes[3] = hash_of_text(app, "ba", 0, WHITE, plain);
    hashes[4] = hash_of_text(app, "ab", 2, WHITE, plain);
    hashes[5] = hash_of_text(app, "ab", 0, RED, plain);
    hashes[6] = hash_of_text(app, "ab", 0, WHITE, (dio_text_style){.bold = true});
    hashes[7] = hash_of_text(app, "ab", 0, WHITE, (dio_text_style){.background = RED});
    CHECK_INT(dio_graphics_set_size(app, 20, 40), DIO_OK);
    hashes[8] = dio_frame_hash(canvas_finish(app));
    for (int i = 0; i < 9; i++)
        for (int j = 0; j < i; j++)
            CHECK_THAT(hashes[i] != hashes[j], "pictures %d and %d hash alike", i, j);
    FIXTURE_END(&f);
}

TEST(the_picture_hash_ignores_how_the_text_came_to_be_there)
{
    fixture f;
    dio_app *app = canvas_start(&f, 40, 20);
    const uint64_t whole = hash_of_text(app, "abcd", 0, WHITE, (dio_text_style){0});
    dio_draw_text(app, "xxcd", dio_xy(8, 0), WHITE,
                  &(dio_text_style){.anchor = DIO_ANCHOR_TOP_RIGHT});
    CHECK_INT(hash_of_text(app, "ab", 0, WHITE, (dio_text_style){0}), whole);
    FIXTURE_END(&f);
}

/* Traces and snapshots hold this hash, so it may never change. */
TEST(the_picture_hash_is_the_same_everywhere)
{
    fixture f;
    dio_app *app = canvas_start(&f, 40, 20);
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    style.scale = dio_xy(5.5f, 3);
    style.angle = 0.7f;
    style.filter = DIO_FILTER_LINEAR;
    dio_draw_text(app, "Caf\xc3\xa9", dio_xy(20, 10), GREEN, NULL);
    dio_draw_circle(app, dio_xy(22.3f, 9), 7.7f, dio_rgba(200, 100, 50, 99));
    dio_draw_texture_styled(app, canvas_texture(app, "RG#|B_+"), dio_xy(8.25f, 1), &style);
    const uint64_t hash = dio_frame_hash(canvas_finish(app));
    CHECK_THAT(hash == 0x8d3f15b0bbe6a627, "the hash is %016llx", (unsigned long long)hash);
    FIXTURE_END(&f);
}

TEST(the_vector_hash_equals_the_plain_one)
{
    if (!dio_vector_available())
        SKIP("this processor has no AVX2");
#if DIO_HAVE_AVX2
    static uint8_t bytes[5000];
    uint32_t seed = 1;
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)canvas_random(&seed, 256);
    for (size_t size = 4; size < sizeof bytes; size += 52)
        CHECK_INT(dio_hash_bytes_avx2(bytes + 1, size), dio_hash_bytes(bytes + 1, size, 0));
#endif
}

typedef struct sketch {
    fixture f;
    dio_texture texture;
    dio_tilemap *map;
    dio_sprite *sprite;
} sketch;

/* Each call is tried as if it were the app's first. */
#define CHECK_WARNS(function, ...) \
    (app->warned_of_drawing = false, self->f.log[0] = '\0', function(__VA_ARGS__), \
     CHECK_CONTAINS(self->f.log, #function ": nothing shows unless"))

static void draw_too_early(dio_app *app, dio_scene *scene, float dt)
{
    sketch *self = dio_app_user(app);
    const dio_vec2 at = {dt, 0};
    CHECK_WARNS(dio_graphics_clear, app, RED);
    CHECK_WARNS(dio_draw_point, app, at, RED);
    CHECK_WARNS(dio_draw_line, app, at, at, RED);
    CHECK_WARNS(dio_draw_rect, app, dio_xywh(0, 0, 1, 1), RED);
    CHECK_WARNS(dio_draw_rect_outline, app, dio_xywh(0, 0, 1, 1), RED);
    CHECK_WARNS(dio_draw_circle, app, at, 1, RED);
    CHECK_WARNS(dio_draw_circle_outline, app, at, 1, RED);
    CHECK_WARNS(dio_draw_text, app, "a", at, RED, NULL);
    CHECK_WARNS(dio_draw_textf, app, at, RED, NULL, "%d", 1);
    CHECK_WARNS(dio_draw_texture, app, self->texture, at);
    CHECK_WARNS(dio_draw_texture_styled, app, self->texture, at, NULL);
    CHECK_WARNS(dio_draw_sprite, app, self->sprite, at);
    CHECK_WARNS(dio_draw_tilemap, app, self->map);
    CHECK_WARNS(dio_draw_colliders, app, dio_scene_colliders(scene));
    CHECK_WARNS(dio_graphics_flip, app);
    const int warnings = self->f.warnings;
    dio_draw_point(app, at, RED);
    CHECK_INT(self->f.warnings, warnings);
    CHECK(dio_text_measure(app, "a", NULL).x > 0 && dio_graphics_size(app).x == 2);
}

TEST(drawing_from_a_hook_that_is_not_for_drawing_does_nothing_and_warns_once)
{
    sketch self = {0};
    dio_app *app = fixture_start(&self.f, &(dio_app_desc){.width = 2, .height = 1, .user = &self});
    dio_scene *scene = dio_scene_new(
        app,
        &(dio_scene_desc){.name = "a", .ontick = draw_too_early, .onphystick = draw_too_early});
    self.texture = canvas_texture(app, "R");
    self.map = dio_tilemap_new(scene, &(dio_tilemap_desc){.texture = self.texture,
                                                          .tile_width = 1,
                                                          .tiles = (dio_tile[]){1, 1},
                                                          .width = 2,
                                                          .height = 1});
    dio_sprite_define(scene, &(dio_sprite_desc){.name = "dot", .texture = self.texture});
    self.sprite = dio_sprite_attach(dio_entity_new(dio_scene_container(scene), NULL), "dot");
    REQUIRE(self.map && self.sprite && dio_scene_push(app, scene) == DIO_OK);
    dio_app_set_drawing(app, false);
    fixture_step(&self.f, 1);
    dio_draw_point(app, dio_xy(1, 0), GREEN);
    CHECK_TEXT(canvas_pixels(app), ".G");
    FIXTURE_END(&self.f);
}
