/* Tiled maps: which tiles are solid. */
#include "tests/import/stage.h"

#include <stdio.h>
#include <string.h>

/* For each column: '#' if it stops a box from below, '-' if only from above, otherwise '.'. */
static const char *solids(const char *layers, dio_tiled_desc desc)
{
    static char found[5];
    char text[1024];
    snprintf(text, sizeof text,
             MAP(4, 1) "><tileset firstgid='1' tilewidth='1' tileheight='1'>"
                       "<image source='dots.png'/><tile id='0'><properties><property name='solid' "
                       "type='bool' value='true'/></properties></tile><tile id='1' type='one_way'/>"
                       "<tile id='2'><properties><property name='solid' value='false'/>"
                       "<property name='hard' value='true'/></properties></tile></tileset>%s</map>",
             layers);
    stage s;
    stage_start(&s, 1, 1);
    stage_load(&s, text, desc);
    for (int x = 0; x < 4; x++) {
        const dio_colliders *colliders = dio_scene_colliders(s.scene);
        dio_sweep down = {.box = {(float)x + 0.25f, -2, 0.5f, 1}, .motion = {0, 9}, .mask = 1},
                  up = down;
        up.box.y = 2;
        up.motion.y = -9;
        const bool solid = dio_colliders_sweep(colliders, &up).ceiling;
        found[x] = ".-#"[solid ? 2 : dio_colliders_sweep(colliders, &down).ground];
    }
    CHECK_INT(s.f.warnings, desc.solid && strcmp(desc.solid, "typo") == 0);
    FIXTURE_END(&s.f);
    return found;
}

TEST(tiles_are_solid_by_their_own_mark_or_their_layers)
{
#define ALL CSV("1,2,3,4") "</layer>"
#define MARK(name, value) "<properties><property name='" name "' value='" value "'/></properties>"
    const dio_tiled_desc plain = {0};
    stage_dots();
    CHECK_TEXT(solids("<layer>" ALL, plain), "#-..");
    CHECK_TEXT(solids("<layer name='solid' visible='0'>" ALL, plain), "#-.#");
    CHECK_TEXT(solids("<layer class='solid'>" CSV("0,4,0,4") "</layer>", plain), ".#.#");
    CHECK_TEXT(solids("<group>" MARK("one_way", "true") "<layer>" ALL "</group>", plain), "#-.-");
    CHECK_TEXT(solids("<layer>" MARK("solid", "false") ALL, plain), "....");
    CHECK_TEXT(solids("<layer>" ALL, (dio_tiled_desc){.solid = "hard"}), ".-#.");
    CHECK_TEXT(solids("<layer name='Walls'>" ALL, (dio_tiled_desc){.solid = "Walls"}), "#-##");
    CHECK_TEXT(solids("<layer>" ALL, (dio_tiled_desc){.solid = "typo", .one_way = "hard"}), "..-.");
    CHECK_TEXT(solids("<layer>" ALL, (dio_tiled_desc){.layers = 2}), "....");
    CHECK_TEXT(
        solids("<tileset firstgid='5' class='solid' tilewidth='1' tileheight='1'>"
               "<image source='dots.png'/><tile id='1' type='one_way'/><tile id='2'/></tileset>"
               "<layer>" CSV("5,6,7,4") "</layer>",
               plain),
        "#-#.");
}
