/* Tiled maps: objects, templates and properties. */
#include "tests/import/stage.h"

#include "import/decimal.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char *describe(const dio_tiled_object *o)
{
    static char text[256];
    snprintf(text, sizeof text, "%d %s:%s shape %d at %g,%g in %g,%g,%g,%g turn %.3f %zu %s", o->id,
             o->name, o->type, o->shape, o->position.x, o->position.y, o->bounds.x, o->bounds.y,
             o->bounds.width, o->bounds.height, o->angle, o->point_count, o->text);
    return text;
}

static void add_properties(char *text, const dio_property *list)
{
    for (const dio_property *p = list; p; p = p->next) {
        sprintf(text + strlen(text), "%s:%c%s=%s/%g", p->name, "sifbcFoCL"[p->kind], p -> type,
                p -> text, p -> number);
        if (p->color.a)
            sprintf(text + strlen(text), "#%d,%d,%d,%d", p->color.r, p->color.g, p->color.b,
                    p->color.a);
        sprintf(text + strlen(text), "%s", p->members ? "(" : "");
        add_properties(text, p->members);
        sprintf(text + strlen(text), "%s", p->members ? ") " : " ");
    }
}

static const char *properties(const dio_property *list)
{
    static char text[1024];
    text[0] = '\0';
    add_properties(text, list);
    return text;
}

TEST(objects_of_every_shape_are_the_same_from_xml_and_json)
{
    static const char *const forms[] = {
        MAP(1,
            1) ">" DOTS "<objectgroup name='things' offsetx='10'>"
               "<object id='1' name='door' type='exit' x='1.5' y='2' width='3' height='4' "
               "rotation='450'/><object id='2' class='old' width='2' height='1'><ellipse/></object>"
               "<object id='3' x='5'><point/></object><object id='4'><capsule/></object>"
               "<object id='5' y='1'><polygon points='0,0 -2,3 4.5,1'/></object>"
               "<object id='6'><polyline points='1,1 2,2'/></object>"
               "<object id='7'><text>a &amp;\nb</text></object>"
               "<object id='9' gid='2' y='8' width='2' height='3'/></objectgroup></map>",
        JSON_MAP(1, 1) JSON_DOTS
        ",'layers':[{'type':'objectgroup','name':'things','offsetx':10,'objects':["
        "{'id':1,'name':'door','type':'exit','x':1.5,'y':2,'width':3,'height':4,'rotation':450,"
        "'ellipse':false,'polygon':null},{'id':2,'class':'old','width':2,'height':1,'ellipse':true}"
        ","
        "{'id':3,'x':5,'point':true},{'id':4,'capsule':true},"
        "{'id':5,'y':1,'polygon':[{'x':0,'y':0},{'x':-2,'y':3},{'x':4.5,'y':1}]},"
        "{'id':6,'polyline':[{'x':1,'y':1},{'x':2,'y':2}]},{'id':7,'text':{'text':'a &\\nb'}},"
        "{'id':9,'gid':2,'y':8,'width':2,'height':3}]}]}"};
    static const char *const expected[] = {
        "1 door:exit shape 0 at 11.5,102 in 11.5,102,3,4 turn 1.571 0 ",
        "2 :old shape 1 at 10,100 in 10,100,2,1 turn 0.000 0 ",
        "3 : shape 3 at 15,100 in 15,100,0,0 turn 0.000 0 ",
        "4 : shape 2 at 10,100 in 10,100,0,0 turn 0.000 0 ",
        "5 : shape 4 at 10,101 in 8,101,6.5,3 turn 0.000 3 ",
        "6 : shape 5 at 10,100 in 11,101,1,1 turn 0.000 2 ",
        "7 : shape 6 at 10,100 in 10,100,0,0 turn 0.000 0 a &\nb",
        "9 : shape 7 at 10,108 in 10,105,2,3 turn 0.000 0 "};
    stage_dots();
    for (size_t form = 0; form < 2; form++) {
        stage s;
        stage_start(&s, 1, 1);
        const dio_tiled_map *map = stage_load(&s, forms[form], (dio_tiled_desc){.at = {0, 100}});
        size_t count = 0;
        for (const dio_tiled_object *o = map->objects; o && CHECK(count < 8); o = o->next) {
            CHECK_TEXT(describe(o), expected[count++]);
            CHECK(o->layer == dio_tiled_find_layer(map, "things") && !o->entity == (o->id != 9));
        }
        CHECK_INT(count, 8);
        CHECK(dio_tiled_find_object(map, "door") == map->objects);
        CHECK_NEAR(dio_tiled_find_id(map, 5)->points[2].x, 4.5, 0);
        CHECK(!dio_tiled_find_id(map, 8) && !dio_tiled_find_object(map, "x"));
        CHECK(!dio_tiled_find_layer(NULL, "x") && !dio_tiled_find_tile(map, 0));
        FIXTURE_END(&s.f);
    }
}

static const char *objects_picture(const char *set, const char *layer, const char *objects)
{
    char text[1024];
    snprintf(text, sizeof text,
             MAP(4, 2) "><tileset firstgid='1' tilewidth='2' tileheight='2' %s>"
                       "<image source='dots.png'/></tileset><objectgroup %s>%s</objectgroup></map>",
             set, layer, objects);
    return stage_map_picture(4, 2, text);
}

TEST(tile_objects_are_aligned_scaled_turned_flipped_and_ordered)
{
    stage_dots();
    CHECK_TEXT(objects_picture("", "", "<object gid='1' x='1' y='2'/>"), ".RG.|.B#.");
    CHECK_TEXT(objects_picture("", "", "<object gid='1' y='2' visible='0'/>"), "....|....");
    CHECK_TEXT(objects_picture("", "", "<object gid='1' y='2' opacity='0'/>"), "....|....");
    CHECK_TEXT(objects_picture("", "", "<object gid='2147483649' y='2' width='4' height='2'/>"),
               "GGRR|##BB");
    CHECK_TEXT(objects_picture("", "", "<object gid='1' x='1' rotation='90'/>"), ".BR.|.#G.");
    CHECK_TEXT(objects_picture("objectalignment='center'", "", "<object gid='1' x='3' y='1'/>"),
               "..RG|..B#");
    CHECK_TEXT(objects_picture("objectalignment='topright'", "", "<object gid='1' x='2'/>"),
               "RG..|B#..");
    CHECK_TEXT(objects_picture("", "tintcolor='#ff0000'", "<object gid='1' y='2'/>"), "R...|.R..");
    static const char two[] = "<object gid='1' y='2'/><object gid='1' y='1'/>";
    CHECK_TEXT(objects_picture("", "", two), "RG..|B#..");
    CHECK_TEXT(objects_picture("", "draworder='index'", two), "B#..|B#..");
    CHECK_TEXT(objects_picture("objectalignment='topleft'", "offsety='-1'",
                               "<object gid='1' y='1'/><object gid='1' y='0'/>"),
               "RG..|B#..");
}

TEST(properties_have_their_kinds_in_xml_and_json)
{
    static const char *const forms[] = {
        MAP(1, 1) " class='cave'><properties><property name='s' type='future' value='12.5'/>"
                  "<property name='t'>two\nlines</property>"
                  "<property name='i' type='int' propertytype='E' value='-3'/>"
                  "<property name='f' type='float' value='1e-05'/>"
                  "<property name='b' type='bool' value='true'/>"
                  "<property name='c' type='color' value='#04010aFf'/>"
                  "<property name='u' type='color' value=''/>"
                  "<property name='n' type='file' value='../next.tmx'/>"
                  "<property name='o' type='object' value='7'/>"
                  "<property name='k' type='class' propertytype='K'><properties>"
                  "<property name='data' type='float' value='0.5'/></properties></property>"
                  "<property name='l' type='list'><item type='int' value='1'/>"
                  "<item type='list'><item value='x'/></item></property></properties></map>",
        JSON_MAP(1, 1) "'class':'cave','layers':[],'properties':[{'name':'s','value':'12.5'},"
                       "{'name':'t','type':'string','value':'two\\nlines'},"
                       "{'name':'i','type':'int','propertytype':'E','value':-3},"
                       "{'name':'f','type':'float','value':1e-05},"
                       "{'name':'b','type':'bool','value':true},"
                       "{'name':'c','type':'color','value':'#04010aFf'},"
                       "{'name':'u','type':'color','value':''},"
                       "{'name':'n','type':'file','value':'..\\/next.tmx'},"
                       "{'name':'o','type':'object','value':7},"
                       "{'name':'k','type':'class','propertytype':'K','value':{'data':0.5}},"
                       "{'name':'l','type':'list','value':[{'type':'int','value':1},"
                       "{'type':'list','value':[{'type':'string','value':'x'}]}]}]}"};
    CHECK(!mkdir("a", 0777) && !mkdir("a/b", 0777));
    for (size_t form = 0; form < 2; form++) {
        stage s;
        stage_start(&s, 1, 1);
        const dio_tiled_map *map = stage_load(&s, forms[form], (dio_tiled_desc){.file = "a/b/map"});
        CHECK_TEXT(map->type, "cave");
        CHECK_TEXT(properties(map->properties),
                   "s:s=12.5/12.5 t:s=two\nlines/0 i:iE=/-3 f:f=/1e-05 b:b=/1 c:c=/0#1,10,255,4 "
                   "u:c=/0 n:F=a/next.tmx/0 o:o=/7 k:CK=/0(data:f=/0.5 ) "
                   "l:L=/0(:i=/1 :L=/0(:s=x/0 ) ) ");
        CHECK_NEAR(dio_property_number(map->properties, "i", 9), -3, 0);
        CHECK_NEAR(dio_property_number(map->properties, "missing", 9), 9, 0);
        CHECK_TEXT(dio_property_text(map->properties, "s", "none"), "12.5");
        CHECK_TEXT(dio_property_text(NULL, "s", "none"), "none");
        FIXTURE_END(&s.f);
    }
}

TEST(json_from_before_tiled_1_2_has_its_properties_and_tiles)
{
    stage s;
    stage_dots();
    stage_start(&s, 1, 1);
    const dio_tiled_map *map = stage_load(
        &s,
        JSON_MAP(1, 1) "'properties':{'a':'1','c':'#ff0000'},'propertytypes':{'c':'color'},"
                       "'layers':[],'tilesets':[{'firstgid':1,'name':'old','image':'dots.png',"
                       "'tilewidth':1,'tileheight':1,'tiles':{'1':{'type':'lava'}},"
                       "'tileproperties':{'1':{'hot':true},'2':{'n':2}}}]}",
        (dio_tiled_desc){0});
    CHECK_TEXT(properties(map->properties), "a:s=1/1 c:c=/0#255,0,0,255 ");
    CHECK_TEXT(dio_tiled_find_tile(map, 2)->type, "lava");
    CHECK_TEXT(properties(dio_tiled_find_tile(map, 2)->properties), "hot:b=/1 ");
    CHECK_TEXT(properties(dio_tiled_find_tile(map, 3)->properties), "n:i=/2 ");
    CHECK_TEXT(dio_tiled_find_tile(map, 4)->tileset, "old");
    FIXTURE_END(&s.f);
}

#define HAS(a, b) "<properties><property name='" a "' value='" b "'/></properties>"

TEST(an_object_inherits_from_its_template_and_then_from_its_tile)
{
    stage s;
    stage_dots();
    CHECK(!mkdir("kinds", 0777));
    stage_write("kinds/foes.tsx",
                "<tileset tilewidth='1' tileheight='1'><image source='../dots.png'/>"
                "<tile id='2' type='foe'>" HAS("legs", "6") "</tile></tileset>");
    stage_write("kinds/ant.tx",
                "<template><tileset firstgid='5' source='foes.tsx'/>"
                "<object name='ant' gid='7' width='2'>" HAS("hp", "3") "</object></template>");
    stage_write("kinds/path.tj", "{'type':'template','object':{'type':'path','rotation':180,"
                                 "'polyline':[{'x':0,'y':0},{'x':1,'y':1}]}}");
    stage_start(&s, 4, 1);
    const dio_tiled_map *map = stage_load(
        &s,
        MAP(4, 1) ">" DOTS "<objectgroup><object id='1' template='kinds/ant.tx' y='1'/>"
                  "<object id='2' template='kinds/ant.tx' name='queen' x='2' y='1' width='1'>" HAS(
                      "hp",
                      "9") "</object><object id='3' template='kinds/ant.tx' gid='1' x='3' y='1'/>"
                           "<object id='4' template='kinds/path.tj' x='1'/></objectgroup></map>",
        (dio_tiled_desc){0});
    CHECK_TEXT(stage_picture(&s), "BBBR");
    const dio_tiled_object *o = map->objects;
    CHECK_TEXT(describe(o), "1 ant:foe shape 7 at 0,1 in 0,0,2,1 turn 0.000 0 ");
    CHECK_TEXT(properties(o->properties), "hp:s=3/3 legs:s=6/6 ");
    CHECK_TEXT(describe(o = o->next), "2 queen:foe shape 7 at 2,1 in 2,0,1,1 turn 0.000 0 ");
    CHECK_TEXT(properties(o->properties), "hp:s=9/9 legs:s=6/6 ");
    CHECK_TEXT(describe(o = o->next), "3 ant: shape 7 at 3,1 in 3,0,2,1 turn 0.000 0 ");
    CHECK_TEXT(properties(o->properties), "hp:s=3/3 ");
    CHECK_TEXT(describe(o->next), "4 :path shape 5 at 1,0 in 1,0,1,1 turn 3.142 2 ");
    FIXTURE_END(&s.f);
}

TEST(decimals_are_read_as_the_compiler_reads_them)
{
#define SAME(number) \
    { \
#number, number \
    }
    static const struct {
        const char *text;
        double value;
    } good[] = {SAME(0.1),
                SAME(-1512.24),
                SAME(.5),
                SAME(+7.),
                SAME(2.68435e+09),
                SAME(1E-5),
                SAME(0e999),
                SAME(0.049),
                SAME(1e22),
                SAME(4294967295),
                SAME(100000000000000000000.0),
                SAME(0.333333333333333)};
    static const char *const bad[] = {"", "-", ".", "e5", "1e", "1e+", "1e999", "nan", "inf"};
    double number = 0;
    for (size_t i = 0; i < sizeof good / sizeof good[0]; i++) {
        const char *rest = dio_decimal_read(good[i].text, &number);
        CHECK_THAT(rest && !*rest && number == good[i].value, "%s: %.17g", good[i].text, number);
    }
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++)
        CHECK_THAT(!dio_decimal_read(bad[i], &number), "%s was read", bad[i]);
}
