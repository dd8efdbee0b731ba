/* Flips, spacing and animation in tile maps that are made in code. */
#include "tests/import/stage.h"

static dio_tilemap *show(stage *s, const char *image, dio_tilemap_desc desc)
{
    stage_image("tiles.png", image);
    desc.file = "tiles.png";
    dio_tilemap *map = dio_tilemap_new(s->scene, &desc);
    if (map)
        dio_layer_add(dio_layer_new(s->scene, &(dio_layer_desc){.name = "ground"}), map);
    return map;
}

TEST(a_tile_is_flipped_by_its_symbol_or_afterward_and_that_is_state)
{
    const dio_tile_desc legend[] = {
        {.symbol = 'a', .tile = 1}, {.symbol = 'b', .tile = 1, .flip = DIO_TILE_FLIP_X}, {0}};
    stage s;
    stage_start(&s, 4, 2);
    dio_tilemap *map =
        show(&s, "RG|B#",
             (dio_tilemap_desc){
                 .tile_width = 2, .text = (const char *[]){"ab", NULL}, .legend = legend});
    CHECK_TEXT(stage_picture(&s), "RGGR|B##B");
    const uint64_t before = dio_app_state_hash(s.app);
    CHECK_INT(dio_tilemap_set_flip(map, 0, 0, DIO_TILE_FLIP_DIAGONAL | DIO_TILE_FLIP_X), DIO_OK);
    CHECK_TEXT(stage_picture(&s), "BRGR|#G#B");
    CHECK_INT(dio_tilemap_flip(map, 0, 0), 5);
    CHECK(dio_app_state_hash(s.app) != before);
    dio_tilemap_set(map, 0, 0, 1);
    CHECK(dio_app_state_hash(s.app) == before);
    CHECK_INT(dio_tilemap_flip(map, 0, 0) + dio_tilemap_flip(map, 2, 0), 0);
    CHECK_INT(dio_tilemap_set_flip(map, 0, 0, 8), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&s.f, "8 is not a sum of DIO_TILE_FLIP bits");
    CHECK_INT(dio_tilemap_set_flip(map, 2, 0, 1), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&s.f, "dio_tilemap_set_flip: column 2, row 0 is outside");
    FIXTURE_END(&s.f);
}

TEST(a_texture_may_have_a_margin_and_spacing)
{
    stage s;
    stage_start(&s, 4, 1);
    dio_tilemap_desc desc = {.tile_width = 1, .width = 4, .height = 1, .margin = 1, .spacing = 2};
    desc.tiles = (const dio_tile[]){4, 3, 2, 1};
    dio_tilemap *map = show(&s, "######|#R##G#|######|######|#B##+#", desc);
    CHECK_TEXT(stage_picture(&s), "+BGR");
    dio_tilemap_set(map, 0, 0, 5);
    CHECK_MISUSE(&s.f, "the texture has 4");
    desc.spacing = -1;
    CHECK(!show(&s, "R", desc));
    CHECK_MISUSE(&s.f, "the margin and spacing must be from 0");
    FIXTURE_END(&s.f);
}

TEST(a_tile_shows_its_frames_in_turn_and_keeps_its_number)
{
    dio_tile_desc legend[] = {
        {.symbol = '~', .tile = 9, .frames = (const dio_tile[]){1, 2, 7, 0}, .seconds = 0.2f},
        {.symbol = '*', .tile = 1, .frames = (const dio_tile[]){1, 2, 0}},
        {.tile = 7, .color = BLUE},
        {0}};
    const dio_tilemap_desc desc = {
        .tile_width = 1, .text = (const char *[]){"~*", NULL}, .legend = legend};
    stage s;
    stage_start(&s, 2, 1);
    const dio_tilemap *map = show(&s, "RG", desc);
    static const char *const pictures[] = {"RG", "GR", "GG", "BR", "BG", "RR"};
    for (size_t i = 0; i < 6; i++)
        CHECK_TEXT(stage_picture(&s), pictures[i]);
    CHECK_INT(dio_tilemap_get(map, 0, 0), 9);
    legend[1].seconds = -1;
    CHECK(!show(&s, "RG", desc));
    CHECK_MISUSE(&s.f, "the frames of tile 1 must last");
    legend[2].color = dio_rgba(0, 0, 0, 0);
    CHECK(!show(&s, "RG", desc));
    CHECK_MISUSE(&s.f, "have tile 7, which has no picture or colour");
    FIXTURE_END(&s.f);
}
