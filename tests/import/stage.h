/* A scene to load files into, the files themselves, and its picture as canvas_letters() has it. */
#ifndef TESTS_IMPORT_STAGE_H
#define TESTS_IMPORT_STAGE_H

#include "tests/graphics/canvas.h"

typedef struct stage {
    fixture f;
    dio_app *app;
    dio_scene *scene;
} stage;

/* An app of 10 frames a second, with one scene. */
void stage_start(stage *self, int32_t width, int32_t height);
/* Runs a frame, and gives its picture. */
const char *stage_picture(stage *self);
dio_color stage_pixel(stage *self, int32_t x, int32_t y);
/* Writes a PNG from rows of letters, as canvas_texture() takes them. */
void stage_image(const char *name, const char *rows);
/* Writes a file, in which each ' becomes ". */
void stage_write(const char *name, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Writes dots.png and dots.tsx, whose tiles of one pixel are 1 red, 2 green, 3 blue and 4 white. */
void stage_dots(void);
#define DOTS "<tileset firstgid='1' source='dots.tsx'/>"
#define JSON_DOTS "'tilesets':[{'firstgid':1,'source':'dots.tsx'}]"
/* The start of a map's opening tag, for a grid of one pixel a tile. */
#define MAP(width, height) \
    "<map width='" #width "' height='" #height "' tilewidth='1' tileheight='1'"
#define JSON_MAP(width, height) \
    "{'width':" #width ",'height':" #height ",'tilewidth':1,'tileheight':1,"
#define CSV(tiles) "<data encoding='csv'>" tiles "</data>"

/* Writes a map as the file "map", and requires that it loads. */
const dio_tiled_map *stage_load(stage *self, const char *text, dio_tiled_desc desc);
/* The picture of a map in a stage of its own. */
const char *stage_map_picture(int32_t width, int32_t height, const char *text);

#endif
