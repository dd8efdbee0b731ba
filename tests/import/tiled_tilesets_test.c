/* Tiled maps: their tile sets, by the pictures that they give. */
#include "tests/import/ase.h"
#include "tests/import/stage.h"

#include <stdio.h>

TEST(tiles_are_flipped_on_the_diagonal_first)
{
    static const char *const pictures[] = {"RG|B#", "RB|G#", "B#|RG", "G#|RB",
                                           "GR|#B", "BR|#G", "#B|GR", "#G|BR"};
    stage_dots();
    for (unsigned long flips = 0; flips < 8; flips++) {
        char text[512];
        /* The fourth bit is for hexagons, and Tiled leaves it behind. */
        snprintf(text, sizeof text,
                 "<map width='1' height='1' tilewidth='2' tileheight='2'>"
                 "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='dots.png'/>"
                 "</tileset><layer>" CSV("%lu") "</layer></map>",
                 flips << 29 | 1 << 28 | 1);
        CHECK_TEXT(stage_map_picture(2, 2, text), pictures[flips]);
    }
}

TEST(tile_sets_have_margins_spacing_offsets_and_a_transparent_colour)
{
    stage_dots();
    stage_image("spaced.png", "####|#R#G|####|#B#+");
    stage_write("spaced.tsj",
                "{'image':'spaced.png','tilewidth':1,'tileheight':1,'margin':1,"
                "'spacing':1,'transparentcolor':'#00FF00','tileoffset':{'x':0,'y':1}}");
    CHECK_TEXT(stage_map_picture(5, 2,
                                 MAP(5, 1) " backgroundcolor='#ffffff'>"
                                           "<tileset firstgid='11' source='spaced.tsj'/>" DOTS
                                           "<layer>" CSV("11,12,13,14,2") "</layer></map>"),
               "####G|R#B+#");
    /* The same image is whole in the tile set that has no transparent colour. */
    CHECK_TEXT(
        stage_map_picture(2, 1,
                          MAP(2, 1) ">" DOTS "<tileset firstgid='5' tilewidth='1' "
                                    "tileheight='1'><image source='dots.png' trans='ff0000'/>"
                                    "</tileset><layer>" CSV("1,5") "</layer></map>"),
        "R.");
}

#define COLLECTION(options) \
    "<tileset firstgid='1' " options "><tile id='7'><image source='dots.png'/></tile>" \
    "<tile id='2' x='1' width='1' height='2'><image source='dots.png'/></tile></tileset>"

TEST(a_large_tile_reaches_up_and_right_even_from_out_of_view)
{
    stage_dots();
    CHECK_TEXT(
        stage_map_picture(
            3, 2, MAP(3, 2) ">" COLLECTION("") "<layer>" CSV("0,0,0,8,0,3") "</layer></map>"),
        "RGG|B##");
    CHECK_TEXT(
        stage_map_picture(
            2, 2, MAP(1, 2) ">" COLLECTION("") "<layer>" CSV("0,536870915") "</layer></map>"),
        "..|G#");
    stage s;
    stage_start(&s, 1, 1);
    stage_load(&s, MAP(1, 2) ">" COLLECTION("") "<layer>" CSV("0,8") "</layer></map>",
               (dio_tiled_desc){.at = {-1, 0}});
    CHECK_TEXT(stage_picture(&s), "G");
    FIXTURE_END(&s.f);
}

TEST(the_render_order_decides_which_tile_covers_which)
{
    static const char *const orders[][2] = {
        {"right-down", "R"}, {"right-up", "B"}, {"left-down", "G"}, {"left-up", "#"}};
    stage_dots();
    for (size_t i = 0; i < 4; i++) {
        char text[512];
        snprintf(text, sizeof text,
                 MAP(2, 2) " renderorder='%s'>" COLLECTION("") "<layer offsetx='-1'>" CSV(
                     "8,8,8,8") "</layer></map>",
                 orders[i][0]);
        CHECK_TEXT(stage_map_picture(1, 1, text), orders[i][1]);
    }
}

TEST(a_tile_set_can_scale_its_tiles_to_the_grid)
{
#define SCALED(options) \
    "<map width='1' height='1' tilewidth='4' tileheight='2'>" COLLECTION(options) "<layer>" CSV( \
        "8") "</layer></map>"
    stage_dots();
    CHECK_TEXT(stage_map_picture(4, 2, SCALED("tilerendersize='grid'")), "RRGG|BB##");
    CHECK_TEXT(
        stage_map_picture(4, 2, SCALED("tilerendersize='grid' fillmode='preserve-aspect-fit'")),
        ".RG.|.B#.");
}

TEST(tiles_are_animated_while_their_scene_is_updated)
{
    stage s;
    stage_dots();
    stage_start(&s, 3, 1);
    stage_load(&s,
               JSON_MAP(2, 1) "'tilesets':[{'firstgid':1,'image':'dots.png','tilewidth':1,"
                              "'tileheight':1,'tiles':[{'id':0,'animation':[{'tileid':1,"
                              "'duration':200},{'tileid':2,'duration':100}]},{'id':3,'animation':["
                              "{'tileid':3,'duration':200},{'tileid':0,'duration':0}]}]}],"
                              "'layers':[{'type':'tilelayer','data':[1,4]},{'type':'objectgroup',"
                              "'objects':[{'gid':1,'x':2,'y':1}]}]}",
               (dio_tiled_desc){0});
    CHECK_TEXT(stage_picture(&s), "G#G");
    CHECK_TEXT(stage_picture(&s), "BRB");
    dio_scene_set_updatable(s.scene, false);
    CHECK_TEXT(stage_picture(&s), "BRB");
    dio_scene_set_updatable(s.scene, true);
    CHECK_TEXT(stage_picture(&s), "GRG");
    FIXTURE_END(&s.f);
}

TEST(tiles_beyond_the_range_of_a_tile_number_are_numbered_as_they_are_met)
{
    stage s;
    stage_dots();
    stage_start(&s, 3, 1);
    const dio_tiled_map *map =
        stage_load(&s,
                   MAP(3, 1) "><tileset firstgid='65533' source='dots.tsx'/>"
                             "<layer>" CSV("65536,65534,65536") "</layer></map>",
                   (dio_tiled_desc){0});
    CHECK_TEXT(stage_picture(&s), "#G#");
    CHECK_INT(dio_tiled_find_tile(map, dio_tilemap_get(map->layers->tilemap, 2, 0))->id, 3);
    FIXTURE_END(&s.f);
}

TEST(an_offset_tile_shows_from_a_cell_beyond_the_view)
{
    stage_dots();
    CHECK_TEXT(stage_map_picture(
                   1, 1,
                   MAP(3, 2) "><tileset firstgid='1' tilewidth='1' tileheight='1'>"
                             "<tileoffset x='-2' y='-1'/><image source='dots.png'/></tileset>"
                             "<layer>" CSV("0,0,0,0,0,3") "</layer></map>"),
               "B");
}

TEST(a_tile_set_whose_image_has_grown_keeps_apart_from_the_next)
{
    stage_dots();
    CHECK_TEXT(
        stage_map_picture(
            2, 1,
            MAP(2, 1) "><tileset firstgid='1' tilewidth='1' tileheight='1'>"
                      "<image source='dots.png'/><tile id='0'><animation><frame tileid='2'/>"
                      "</animation></tile></tileset><tileset firstgid='3' source='dots.tsx'/>"
                      "<layer>" CSV("1,3") "</layer></map>"),
        "BR");
}

TEST(a_tile_set_takes_the_first_frame_of_an_aseprite_file)
{
    ase a = ase_begin(1, 2, 32);
    ase_add_layer(&a, (ase_layer){0});
    ase_add_cel(&a, (ase_cel){.height = 2}, BYTES(ASE_R ASE_G));
    ase_frame(&a, 0);
    fixture_write("a.ase", a.file.bytes, a.file.size);
    CHECK_TEXT(stage_map_picture(2, 1,
                                 MAP(2, 1) "><tileset firstgid='1' tilewidth='1' tileheight='1'>"
                                           "<image source='a.ase'/></tileset><layer>" CSV(
                                               "2,1") "</layer></map>"),
               "GR");
}
