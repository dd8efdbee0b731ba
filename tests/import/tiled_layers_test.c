/* Tiled maps: their encodings and layers, by the pictures that they give. */
#include "tests/import/stage.h"

#include <stdio.h>
#include <sys/stat.h>

static bool same_rect(dio_rect a, dio_rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

TEST(every_encoding_of_a_layer_gives_the_same_tiles)
{
    static const char *const packed[][2] = {
        {"", "AQAAAAAAAAADAACABAAAAA=="},
        {"zlib", "eJxjZIAAZgaGBhYgDQACyACJ"},
        {"gzip", "H4sIAAAAAAACA2NkgABmBoYGFiANAOL62PIQAAAA"},
#ifdef HAVE_ZSTD
        {"zstd", "KLUv/SAQgQAAAQAAAAAAAAADAACABAAAAA=="},
#endif
    };
    static const char *const plain[] = {
        MAP(2, 2) ">" DOTS "<layer>" CSV("\r\n1,0,\r\n2147483651,4\r\n") "</layer></map>",
        MAP(2, 2) ">" DOTS "<layer><data>\n<tile gid='1'/>\n<tile/><tile gid='2147483651'/>"
                  "<tile gid='4'></tile></data></layer></map>",
        JSON_MAP(2, 2) JSON_DOTS
        ",'layers':[{'type':'tilelayer','data' : [ 1, 0,\n2147483651,4]}]}",
    };
    stage_dots();
    /* A quote within a string does not hide the array after it. */
    CHECK_TEXT(stage_map_picture(2, 1,
                                 JSON_MAP(2, 1) JSON_DOTS ",'layers':[{'type':'tilelayer',"
                                                          "'name':'6\\' wall','data':[2,3]}]}"),
               "GB");
    for (size_t i = 0; i < sizeof plain / sizeof plain[0]; i++)
        CHECK_TEXT(stage_map_picture(2, 2, plain[i]), "R.|B#");
    for (size_t i = 0; i < sizeof packed / sizeof packed[0]; i++) {
        char text[512];
        snprintf(text, sizeof text,
                 MAP(2, 2) ">" DOTS "<layer><data encoding='base64' compression='%s'>\n  %s\n"
                           "</data></layer></map>",
                 packed[i][0], packed[i][1]);
        CHECK_TEXT(stage_map_picture(2, 2, text), "R.|B#");
        snprintf(text, sizeof text,
                 JSON_MAP(2, 2) JSON_DOTS ",'layers':[{'data':'%s','compression':'%s',"
                                          "'encoding':'base64','type':'tilelayer'}]}",
                 packed[i][1], packed[i][0]);
        CHECK_TEXT(stage_map_picture(2, 2, text), "R.|B#");
    }
}

TEST(a_map_loads_however_an_editor_saved_its_text)
{
#define BODY MAP(1, 1) ">" DOTS "<layer name='\xc3\xa9'>" CSV("2") "</layer></map>"
    stage_dots();
    CHECK_TEXT(stage_map_picture(1, 1, "\xef\xbb\xbf<?xml version='1.0'?>\r\n" BODY "\r\n"), "G");
    CHECK_TEXT(stage_map_picture(1, 1, "<!DOCTYPE map SYSTEM 'map.dtd'><!-- old -->" BODY), "G");
    CHECK_TEXT(stage_map_picture(1, 1, "<?xml version='1.0' encoding='ISO-8859-1'?>" BODY), "G");
    CHECK_TEXT(stage_map_picture(1, 1,
                                 "\xef\xbb\xbf\r\n" JSON_MAP(1, 1) JSON_DOTS
                                 ",\r\n'layers':[{'type':'tilelayer','data':[\r\n\t2\r\n]}]}\r\n"),
               "G");
    uint8_t wide[2 * sizeof BODY] = {0xff, 0xfe};
    for (size_t i = 0; BODY[i]; i++)
        wide[2 + 2 * i] = (uint8_t)BODY[i];
    fixture_write("wide.tmx", wide, sizeof wide);
    stage s;
    stage_start(&s, 1, 1);
    CHECK_INT(dio_tiled_load(s.scene, &(dio_tiled_desc){.file = "wide.tmx"}, NULL), DIO_OK);
    CHECK_TEXT(stage_picture(&s), "G");
    FIXTURE_END(&s.f);
}

TEST(an_infinite_map_has_one_grid_and_the_bounds_of_its_tiles)
{
    static const char *const forms[] = {
        MAP(9, 9) " infinite='1'>" DOTS "<layer><data encoding='csv'>"
                  "<chunk x='-2' y='-1' width='2' height='1'>1,2</chunk>"
                  "<chunk x='40' y='0' width='1' height='1'>0</chunk></data></layer>"
                  "<layer><data><chunk x='0' y='0' width='1' height='1'><tile gid='3'/></chunk>"
                  "</data></layer><layer><data encoding='csv'/></layer></map>",
        JSON_MAP(9, 9) "'infinite':true," JSON_DOTS ",'layers':[{'type':'tilelayer','chunks':["
                       "{'data':[1,2],'x':-2,'y':-1,'width':2,'height':1},"
                       "{'data':[0],'x':40,'y':0,'width':1,'height':1}]},"
                       "{'type':'tilelayer','chunks':[{'data':[3],'width':1,'height':1}]},"
                       "{'type':'tilelayer','chunks':[]}]}"};
    stage_dots();
    for (size_t i = 0; i < 2; i++) {
        stage s;
        stage_start(&s, 3, 2);
        const dio_tiled_map *map = stage_load(&s, forms[i], (dio_tiled_desc){0});
        dio_camera_set_position(s.scene, dio_xy(-2, -1));
        CHECK_TEXT(stage_picture(&s), "RG.|..B");
        CHECK(same_rect(map->bounds, dio_xywh(-16, -16, 32, 32)));
        CHECK_INT(dio_tilemap_get(map->layers->tilemap, 1, 0), 2);
        CHECK_INT(dio_tilemap_get(map->layers->next->tilemap, 2, 1), 3);
        FIXTURE_END(&s.f);
    }
}

TEST(groups_pass_on_their_offset_opacity_tint_and_visibility)
{
    stage s;
    stage_dots();
    stage_start(&s, 3, 2);
    const dio_tiled_map *map = stage_load(
        &s,
        MAP(1, 1) ">" DOTS "<group name='outer' offsetx='1' opacity='0.5' tintcolor='#ff8000'>"
                  "<group offsety='1'><layer name='in' offsetx='1' opacity='5e-1' "
                  "tintcolor='#ffff80ff'>" CSV(
                      "4") "</layer></group></group>"
                           "<group visible='0' offsetx='-9'><layer name='hidden' offsetx='9'>" CSV(
                               "1") "</layer></group></map>",
        (dio_tiled_desc){0});
    CHECK_TEXT(stage_picture(&s), "...|..?");
    CHECK_COLOR(stage_pixel(&s, 2, 1), 0x401000ff);
    CHECK(same_rect(map->extent, dio_xywh(0, 0, 3, 2)));
    CHECK(dio_tiled_find_layer(map, "in")->group->group == dio_tiled_find_layer(map, "outer"));
    CHECK(!map->layers->group && !map->layers->scene_layer);
    dio_layer_set_visible(dio_layer_find(s.scene, "hidden"), true);
    CHECK_TEXT(stage_picture(&s), "R..|..?");
    FIXTURE_END(&s.f);
}

TEST(a_layer_with_parallax_is_in_place_when_the_origin_is_in_the_middle)
{
    static const char text[] =
        MAP(1, 1) " parallaxoriginx='20'>" DOTS "<group parallaxx='0.25'>"
                  "<layer offsetx='20' parallaxx='2'>" CSV("1") "</layer></group></map>";
    stage_dots();
    for (int flat = 0; flat < 2; flat++) {
        stage s;
        stage_start(&s, 8, 1);
        stage_load(&s, text, (dio_tiled_desc){.at = {100, 0}, .no_parallax = flat});
        dio_camera_set_position(s.scene, dio_xy(116, 0));
        CHECK_TEXT(stage_picture(&s), "....R...");
        dio_camera_set_position(s.scene, dio_xy(120, 0));
        CHECK_TEXT(stage_picture(&s), flat ? "R......." : "..R.....");
        FIXTURE_END(&s.f);
    }
}

TEST(an_image_layer_repeats_and_follows_its_entity)
{
    stage s;
    stage_dots();
    stage_start(&s, 5, 3);
    const dio_tiled_map *map = stage_load(
        &s,
        JSON_MAP(1, 1) "'layers':[{'type':'imagelayer','image':'dots.png','repeatx':true,"
                       "'offsetx':101,'offsety':1},{'type':'imagelayer','image':''}]}",
        (dio_tiled_desc){0});
    CHECK_TEXT(stage_picture(&s), ".....|GRGRG|#B#B#");
    dio_entity_set_position(map->layers->entity, dio_xy(-8, 0));
    CHECK_TEXT(stage_picture(&s), "RGRGR|B#B#B|.....");
    CHECK(!map->layers->next->entity);
    FIXTURE_END(&s.f);
    /* An image within the map: a BMP of a red and a blue pixel. */
    CHECK_TEXT(
        stage_map_picture(3, 2,
                          MAP(1, 1) "><imagelayer x='1' repeaty='1'><image format='bmp'>"
                                    "<data encoding='base64'>Qk0iAAAAAAAAABoAAAAMAAAAAgABAAEA"
                                    "GAAAAP//AAAAAA==</data></image></imagelayer></map>"),
        ".RB|.RB");
}

TEST(names_are_relative_to_their_own_file_and_each_file_is_traced_once)
{
    CHECK(!mkdir("maps", 0777) && !mkdir("sets", 0777) && !mkdir("sets/art", 0777));
    stage_image("sets/art/dots.png", "RG");
    stage_write("sets/a.tsx", "<tileset tilewidth='1' tileheight='1'>"
                              "<image source='.\\art\\dots.png'/></tileset>");
    stage s;
    stage_start(&s, 2, 1);
    s.f.reports[0] = '\0';
    stage_load(&s,
               MAP(2, 1) "><tileset firstgid='1' source='../sets/a.tsx'/>"
                         "<tileset firstgid='3' source='../maps/../sets/a.tsx'/>"
                         "<layer>" CSV("4,1") "</layer></map>",
               (dio_tiled_desc){.file = "./maps/cave.tmx"});
    CHECK_TEXT(s.f.reports, "asset:maps/cave.tmx asset:sets/a.tsx asset:sets/art/dots.png ");
    CHECK_TEXT(stage_picture(&s), "GR");
    FIXTURE_END(&s.f);
}

TEST(maps_share_scene_layers_by_name_and_can_be_unloaded)
{
    static const char text[] = MAP(1, 1) ">" DOTS "<layer name='a'>" CSV(
        "1") "</layer>"
             "<layer name='a'>" CSV("2") "</layer><objectgroup>"
                                         "<object gid='3' y='2'/></objectgroup></map>";
    stage s;
    stage_dots();
    stage_start(&s, 2, 2);
    const dio_tiled_map *first = stage_load(&s, text, (dio_tiled_desc){0});
    const dio_tiled_map *second = stage_load(&s, text, (dio_tiled_desc){.at = {1, 0}});
    CHECK(first->layers->scene_layer == second->layers->scene_layer);
    CHECK(first->layers->next->scene_layer == dio_layer_find(s.scene, "a (2)"));
    CHECK(first->objects->layer->scene_layer == dio_layer_find(s.scene, "layer (3)"));
    CHECK_TEXT(dio_object_name(first->layers->tilemap), "a");
    CHECK_TEXT(stage_picture(&s), "GG|BB");
    CHECK_INT(dio_tilemap_set(second->layers->next->tilemap, 0, 0, 4), DIO_OK);
    CHECK_INT(dio_tilemap_set(second->layers->tilemap, 0, 0, 5), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&s.f, "the map's tile sets have no tile 5");
    dio_tiled_unload(first);
    CHECK_TEXT(stage_picture(&s), ".#|.B");
    dio_entity_destroy(second->objects->entity);
    dio_object_remove(second->layers->tilemap);
    dio_tiled_unload(second);
    CHECK_INT(dio_app_census(s.app).objects + dio_app_census(s.app).textures, 0);
    FIXTURE_END(&s.f);
}

TEST(negative_offsets_widen_the_extent_and_parallax_works_downward_too)
{
    stage s;
    stage_dots();
    stage_start(&s, 1, 4);
    const dio_tiled_map *map =
        stage_load(&s,
                   MAP(1, 1) " parallaxoriginy='3'>" DOTS "<objectgroup offsetx='-2.5'/>"
                             "<layer parallaxy='2'>" CSV("1") "</layer></map>",
                   (dio_tiled_desc){0});
    CHECK_TEXT(stage_picture(&s), ".|R|.|.");
    CHECK(map->extent.x == -3 && map->extent.width == 4);
    FIXTURE_END(&s.f);
}

TEST(a_map_with_a_lower_order_is_drawn_under_an_earlier_one)
{
    stage s;
    stage_dots();
    stage_start(&s, 2, 1);
    stage_load(&s, MAP(1, 1) ">" DOTS "<layer name='a'>" CSV("1") "</layer></map>",
               (dio_tiled_desc){0});
    stage_load(&s, MAP(2, 1) ">" DOTS "<layer name='b'>" CSV("2,2") "</layer></map>",
               (dio_tiled_desc){.order = -1});
    CHECK_TEXT(stage_picture(&s), "RG");
    FIXTURE_END(&s.f);
}
