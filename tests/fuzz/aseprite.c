/* Loads any bytes as an Aseprite file, and plays its clips. Seed it with small such files. */
#include "tests/fuzz/small_app.h"
#include "texture/texture.h"

#include <string.h>

static void play(dio_app *app, dio_texture texture)
{
    dio_scene *scene = dio_scene_new(app, &(dio_scene_desc){0});
    dio_scene_push(app, scene);
    if (dio_sprite_define(scene, &(dio_sprite_desc){.name = "a", .texture = texture}) != DIO_OK)
        return;
    dio_entity *entity =
        dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type()));
    dio_layer_add(dio_layer_new(scene, &(dio_layer_desc){.name = "a"}), entity);
    dio_sprite *sprite = dio_sprite_attach(entity, "a");
    const dio_timeline *timeline = dio_texture_timeline(app, texture);
    for (size_t i = 0; timeline && i <= timeline->tag_count && i < 8; i++) {
        dio_sprite_play(sprite, i < timeline->tag_count ? timeline->tags[i].name : "all");
        dio_app_step(app);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 6 || memcmp(data + 4, "\xe0\xa5", 2) != 0)
        return -1;
    dio_app *app = small_app_new();
    dio_texture texture = {0};
    if (dio_texture_load_memory(app, "input", data, size, &texture) == DIO_OK)
        play(app, texture);
    else if (!dio_app_error(app)[0])
        abort();
    dio_app_free(app);
    return 0;
}
