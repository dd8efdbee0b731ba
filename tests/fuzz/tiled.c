/* Loads any bytes as a Tiled map, then draws it and moves through it. A form feed starts the file
 * dots.tsx, and a second the file a.tx; the image dots.png has 4x2 pixels. Seed it with maps. */
#include "tests/fuzz/small_app.h"

#include <string.h>

static const char BMP[] = "BM\62\0\0\0\0\0\0\0\32\0\0\0\14\0\0\0\4\0\2\0\1\0\30\0"
                          "abcdefghijklmnopqrstuvwx";

enum { TEMPLATE, IMAGE, TILE_SET, MAP, FILES };

static dio_embedded_file files[FILES] = {
    {"a.tx", "", 0}, {"dots.png", BMP, sizeof BMP - 1}, {"dots.tsx", "", 0}, {"map", "", 0}};
const dio_embedded_folder dio_embedded = {"", files, FILES};

static void split(const char *text, size_t size)
{
    static const size_t order[] = {MAP, TILE_SET, TEMPLATE};
    for (size_t i = 0; i < 3; i++) {
        const char *end = memchr(text, '\f', size);
        const size_t length = end ? (size_t)(end - text) : size;
        files[order[i]].bytes = text;
        files[order[i]].size = length;
        text += length + (end != NULL);
        size -= length + (end != NULL);
    }
}

static size_t measure(const dio_property *list)
{
    size_t total = 0;
    for (; list; list = list->next)
        total +=
            strlen(list->name) + strlen(list->type) + strlen(list->text) + measure(list->members);
    return total;
}

static void use(dio_app *app, dio_scene *scene, const dio_tiled_map *map)
{
    volatile size_t total = measure(map->properties);
    for (const dio_tiled_layer *layer = map->layers; layer; layer = layer->next)
        total += strlen(layer->name) + measure(layer->properties);
    for (const dio_tiled_object *object = map->objects; object; object = object->next)
        total += strlen(object->type) + strlen(object->text) + measure(object->properties);
    (void)total;
    dio_colliders_sweep(dio_scene_colliders(scene),
                        &(dio_sweep){.box = {0, -9, 1, 1}, .motion = {3, 20}});
    dio_app_step(app);
    dio_camera_set_position(scene, dio_xy(map->extent.x, map->extent.y));
    dio_app_step(app);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    split((const char *)data, size);
    dio_app *app = small_app_new();
    dio_scene *scene = dio_scene_new(app, &(dio_scene_desc){0});
    dio_scene_push(app, scene);
    const dio_tiled_map *map = NULL;
    if (dio_tiled_load(scene, &(dio_tiled_desc){.file = "map"}, &map) == DIO_OK)
        use(app, scene, map);
    else if (!dio_app_error(app)[0] || dio_app_census(app).objects || dio_app_census(app).textures)
        abort();
    dio_app_free(app);
    return 0;
}
