/* Tiled maps that are damaged, foreign or too large; and a want of memory. */
#include "tests/import/stage.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Four tiles. */
#define ZLIB "<data encoding='base64' compression='zlib'>eJxjZIAAZgaGBhYgDQACyACJ</data>"

/* Checks the one error of a failed load, which must leave nothing behind. Returns its most bytes.
 */
static size_t check_refused(dio_status status, const char *message)
{
    stage s;
    stage_start(&s, 1, 1);
    const long blocks = s.f.blocks;
    const dio_tiled_map *map = NULL;
    const dio_status found = dio_tiled_load(s.scene, &(dio_tiled_desc){.file = "map"}, &map);
    CHECK_THAT(found == status && s.f.errors == 1 && !map, "status %d: %s", found, s.f.log);
    CHECK_CONTAINS(dio_app_error(s.app), message);
    CHECK_INT(dio_app_census(s.app).objects + dio_app_census(s.app).textures, 0);
    CHECK(s.f.blocks <= blocks + 2); /* the tables of the texture cache */
    const size_t peak = s.f.peak_bytes;
    FIXTURE_END(&s.f);
    return peak;
}

typedef struct refusal {
    const char *text, *message;
} refusal;

static void check_each(dio_status status, const refusal *cases)
{
    for (; cases->text; cases++) {
        stage_write("map", "%s", cases->text);
        CHECK_THAT(check_refused(status, cases->message) < 2000000, "much memory for %s",
                   cases->text);
    }
}

TEST(a_missing_file_is_reported_with_the_files_that_lead_to_it)
{
    stage_write("set.tsx",
                "<tileset tilewidth='1' tileheight='1'>\n\n<image source='art/a.png'/></tileset>");
    check_refused(DIO_ERR_FILE, "map: no such file");
    check_each(
        DIO_ERR_FILE,
        (const refusal[]){
            {MAP(1, 1) ">\n" DOTS "</map>", "map:2: dots.tsx: no such file"},
            {MAP(1, 1) "><tileset firstgid='1' source='set.tsx'/></map>",
             "map:1: set.tsx:3: art/a.png: no such file in the current folder"},
            {JSON_MAP(1, 1) "'layers':[{'type':'objectgroup','objects':[{},{'template':'a.tx'}]}]}",
             "map: layers[0].objects[1]: a.tx: no such file"},
            {0}});
}

TEST(a_file_of_another_kind_is_named_for_what_it_is)
{
    stage_dots();
    stage_write("a.tx", "<template><object template='b.tx'/></template>");
    stage_write("b.tx", "<template><object template='a.tx'/></template>");
    check_each(
        DIO_ERR_FORMAT,
        (const refusal[]){
            {"", "map: the file is empty; a Tiled map is needed"},
            {"1,2,3\n", "map: neither XML nor JSON"},
            {"version https://git-lfs", "a Git LFS pointer"},
            {"<tileset/>", "map: it holds a tileset; a Tiled map is needed"},
            {"{'levels':[]}", "map: it holds other data"},
            {"\xff\xfe{", "JSON in UTF-16"},
            {"<map orientation='isometric'/>", "map:1: the map is isometric; only orthogonal"},
            {JSON_MAP(1, 1) "'orientation':'staggered','layers':[]}", "map: the map is staggered"},
            {MAP(1, 1) "><tileset firstgid='1' source='map'/></map>", "map:1: map: it holds a map"},
            {MAP(1, 1) "><tileset firstgid='1' source='dots.png'/></map>", "dots.png: a PNG image"},
            {MAP(1, 1) "><imagelayer><image source='dots.tsx'/></imagelayer></map>",
             "map:1: dots.tsx: not an image"},
            {MAP(1, 1) "><objectgroup><object template='a.tx'/></objectgroup></map>",
             "map:1: a.tx:1: a template cannot refer to a template, as this does to b.tx"},
            {"<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map/>", "a DOCTYPE with definitions"},
            {0}});
}

#define LAYER(width, data) MAP(width, 1) ">" DOTS "\n<layer name='floor'>" data "</layer></map>"
#define OBJECT(object) MAP(1, 1) ">" DOTS "<objectgroup>\n" object "</objectgroup></map>"

TEST(damage_is_reported_with_its_place)
{
    stage_dots();
    check_each(
        DIO_ERR_FORMAT,
        (const refusal[]){
            {"<map>\n<layer>\n", "map:3:1: truncated XML"},
            {"<map>\n<a></b></map>", "map:2:6: mismatched tag"},
            {"<map>\n<a b='\xe9'/></map>", "map:2:7: damaged XML: a character is out of place, or"},
            {"{'data':[1,\n2],\n'a' 1}", "map:3:5: damaged JSON"},
            {"{'data':[1,\n2", "truncated JSON"},
            {"<map width='1' height='1'/>", "map:1: the map has no tilewidth"},
            {"<map tilewidth='0'/>", "tilewidth is \"0\", and must be from 1 to 16384"},
            {"<map tilewidth='1.5'/>", "must be a whole number"},
            {MAP(1, 1) " backgroundcolor='red'/>", "must be #RRGGBB or #AARRGGBB"},
            {LAYER(2, CSV("1")), "map:2: the data has fewer than the 2 tiles"},
            {LAYER(2, CSV("1,2,3")), "map:2: the data has more than the 2 tiles"},
            {LAYER(2, CSV("1,2x")), "tile 2 of the data is \"2x\", and must be a number"},
            {LAYER(2, CSV("1,,2")), "tile 2 of the data is \"\""},
            {LAYER(1, CSV("4294967296")), "tile 1 of the data"},
            {LAYER(2, CSV("1,5")), "layer \"floor\", column 1, row 0: no tile set has a tile with "
                                   "the global ID 5"},
            {LAYER(1, "<data encoding='hex'/>"), "\"hex\" is not a known encoding"},
            {LAYER(1, "<data encoding='base64' compression='xz'/>"), "not a known compression"},
            {LAYER(1, "<data encoding='base64'>AQ?A</data>"),
             "character 3 of the data is not base64"},
            {LAYER(1, "<data encoding='base64'>AQAAAAE=</data>"), "more than the 1 tiles"},
            {LAYER(3, ZLIB), "more than the 3 tiles"},
            {LAYER(5, ZLIB), "fewer than the 5 tiles"},
            {LAYER(4, "<data encoding='base64' compression='zlib'>eJxjZAAA</data>"), "cut short"},
            {MAP(8000, 8000) "><layer>" ZLIB "</layer></map>", "fewer than the 64000000 tiles"},
            {MAP(8000, 8000) "><layer>" CSV("1") "</layer></map>", "fewer than the 64000000 tiles"},
            {OBJECT("<object x='1,5'/>"), "map:2: x is \"1,5\", and must be a number"},
            {OBJECT("<object gid='9'/>"),
             "map:2: no tile set has a tile with the object's global ID 9"},
            {OBJECT("<object><polygon points='0,0 1'/></object>"), "must be pairs of numbers"},
            {MAP(1, 1) "><tileset firstgid='1' name='a'><tile id='0'><animation><frame tileid='1'/>"
                       "</animation></tile></tileset></map>",
             "tile set \"a\" has no tile 1 to show"},
            {JSON_MAP(1, 1) "'layers':[{'type':'group','layers':[{'type':'group','opacity':[]}]}]}",
             "map: layers[0].layers[0]: opacity is \"[...]\", and must be a number"},
            {JSON_MAP(1, 1) "'layers':[{'type':'tilelayer','data':[-1]}]}",
             "map: layers[0]: data must be base64, or an array of tile numbers"},
            {JSON_MAP(1, 1) "'layers':[7]}", "map: layers[0]: it must be an object with a type"},
            {JSON_MAP(1, 1) "'layers':{}}", "map: layers must be an array"},
            {0}});
}

static void write_repeated(const char *head, const char *part, long count, const char *tail)
{
    FILE *file = fopen("map", "w");
    REQUIRE(file);
    fputs(head, file);
    while (count-- > 0)
        fputs(part, file);
    fputs(tail, file);
    CHECK_INT(fclose(file), 0);
}

TEST(a_map_beyond_a_limit_is_refused_before_it_takes_the_memory)
{
    stage_dots();
    check_each(
        DIO_ERR_LIMIT,
        (const refusal[]){
            {MAP(8001, 8000) "><layer/></map>", "too large: a map may have 64 million tiles"},
            {MAP(6000, 6000) "><layer/><group><layer/></group></map>", "64 million tiles"},
            {MAP(2000000000, 1) "/>", "a map may reach 16777216 pixels"},
            {"<map width='2000' height='1' tilewidth='16384' tileheight='1'/>", "16777216 pixels"},
            {MAP(1, 1) " infinite='1'><layer><data><chunk width='1' height='1'/>"
                       "<chunk x='-9000' y='9000' width='1' height='1'/></data></layer></map>",
             "64 million tiles"},
            {MAP(1, 1) "><tileset firstgid='1'><tile id='4000000'/></tileset></map>",
             "4 million tiles"},
            {MAP(1, 1) "><group parallaxx='1e8'><group parallaxx='1e8'/></group></map>",
             "beyond 1e9"},
            {0}});
    write_repeated(MAP(1, 1) ">", "<group>", 101, "");
    check_refused(DIO_ERR_LIMIT, "nested 100 deep");
    write_repeated("{\"a\":", "[", 301, "");
    check_refused(DIO_ERR_LIMIT, "nested 100 deep");
    write_repeated("{\"a\":[", "{},", 1000000, "");
    check_refused(DIO_ERR_LIMIT, "4 million values");
    write_repeated(MAP(1, 1) ">", "<a b='' c='' d='' e='' f='' g=''/>", 500000, "</map>");
    check_refused(DIO_ERR_LIMIT, "4 million values");
    write_repeated("<map", " a=''", 100001, "/>");
    check_refused(DIO_ERR_LIMIT, "100000 attributes");
    write_repeated(MAP(1, 1) ">", "<group/>", 1025, "</map>");
    check_refused(DIO_ERR_LIMIT, "1024 layers");
    write_repeated(MAP(1, 1) ">", "<tileset/>", 1025, "</map>");
    check_refused(DIO_ERR_LIMIT, "1024 tile sets");
    write_repeated(MAP(1, 1) "><objectgroup>", "<object/>", 250001, "</objectgroup></map>");
    check_refused(DIO_ERR_LIMIT, "250000 objects");
    write_repeated("<template><object><properties>", "<property/>", 2000,
                   "</properties></object></template>");
    CHECK_INT(rename("map", "a.tx"), 0);
    write_repeated(MAP(1, 1) "><objectgroup>",
                   "<object template='a.tx'><properties><property/></properties></object>", 2000,
                   "</objectgroup></map>");
    check_refused(DIO_ERR_LIMIT, "4 million values");
    CHECK_INT(truncate("map", (128 << 20) + 1), 0);
    CHECK(check_refused(DIO_ERR_LIMIT, "128 MiB") < 2000000);
}

TEST(a_load_needs_a_file_and_a_sound_position)
{
    stage s;
    stage_start(&s, 1, 1);
    CHECK_INT(dio_tiled_load(NULL, NULL, NULL), DIO_ERR_ARGUMENT);
    CHECK_INT(dio_tiled_load(s.scene, &(dio_tiled_desc){0}, NULL), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&s.f, "the map needs a file");
    CHECK_INT(dio_tiled_load(s.scene, &(dio_tiled_desc){.file = "a", .at = {NAN, 0}}, NULL),
              DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&s.f, "the position is NaN");
    dio_tiled_unload(NULL);
    FIXTURE_END(&s.f);
}

TEST(a_map_that_runs_out_of_memory_anywhere_leaves_no_object_or_texture)
{
    stage_dots();
    stage_write("a.tj", "{'type':'template','tileset':{'firstgid':1,'source':'dots.tsx'},"
                        "'object':{'gid':1,'properties':[{'name':'a','value':1}]}}");
    stage_write(
        "map",
        MAP(2, 2) " backgroundcolor='#123456'>" DOTS
                  "<tileset firstgid='9'><tile id='0'><image source='dots.png' trans='ff0000'/>"
                  "<animation><frame tileid='0' duration='1'/></animation></tile></tileset>"
                  "<layer name='solid'>" ZLIB "</layer><layer>" CSV(
                      "1,2,3,9") "</layer>"
                                 "<imagelayer><image source='dots.png'/></imagelayer>"
                                 "<objectgroup><object template='a.tj'/></objectgroup></map>");
    dio_status status = DIO_ERR_MEMORY;
    long spared = 0;
    for (; status == DIO_ERR_MEMORY && CHECK(spared < 500); spared++) {
        stage s;
        stage_start(&s, 2, 2);
        s.f.fail_at = s.f.allocations + spared + 1;
        status = dio_tiled_load(s.scene, &(dio_tiled_desc){.file = "map"}, NULL);
        CHECK_INT(status == DIO_OK, s.f.allocations < s.f.fail_at);
        s.f.fail_at = 0;
        CHECK_INT(dio_app_census(s.app).objects + dio_app_census(s.app).textures > 0,
                  status == DIO_OK);
        stage_picture(&s);
        FIXTURE_END(&s.f);
    }
    CHECK(status == DIO_OK && spared > 30);
}
