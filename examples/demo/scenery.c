/* The night: sky, stars, and bands of landscape in layers that scroll at their own pace. */
#include "demo.h"

#include <math.h>

/* An image that repeats sideways without end. */
struct band {
    const char *file;
    float top;
    float parallax;
    float drift; /* pixels a second */
    dio_texture texture;
};

static dio_status band_initialize(dio_app *app, void *object)
{
    struct band *self = object;
    return dio_texture_load(app, self->file, &self->texture);
}

static void band_draw(dio_app *app, void *object)
{
    const struct band *self = object;
    const float width = dio_texture_size(app, self->texture).x;
    const float left = dio_camera_position(dio_object_scene(self)).x * self->parallax;
    const float shift = floorf((float)dio_app_seconds(app) * self->drift);
    const float first = shift + floorf((left - shift) / width) * width;
    for (int32_t i = 0; first + (float)i * width < left + WIDTH; i++)
        dio_draw_texture(app, self->texture, dio_xy(first + (float)i * width, self->top));
}

static void band_destroy(dio_app *app, void *object)
{
    const struct band *self = object;
    dio_texture_unload(app, self->texture);
}

static const dio_type band_type = {
    .tid = TID_BAND,
    .name = "band",
    .size = sizeof(struct band),
    .initialize = band_initialize,
    .draw = band_draw,
    .destroy = band_destroy,
};

/* Drawing must not change the game, so the stars come from a generator of their own. */
static void starfield_draw(dio_app *app, void *object)
{
    (void)object;
    dio_random random = dio_random_seeded(11);
    for (int32_t i = 0; i < 34; i++) {
        const int32_t x = dio_random_int(&random, 0, WIDTH - 1);
        const int32_t y = dio_random_int(&random, 0, 56);
        const float pace = dio_random_float(&random, 0.6f, 2.4f);
        const float wave = dio_sin((float)dio_app_seconds(app) * pace + (float)i);
        /* A few levels of brightness, since each change of colour costs a terminal bytes. */
        const uint8_t alpha = (uint8_t)(wave > 0.9f ? 220 : wave > -0.3f ? 105 : 75);
        dio_draw_point(app, dio_xy((float)x, (float)y), dio_rgba(200, 215, 255, alpha));
    }
}

static const dio_type starfield_type = {
    .tid = TID_STARFIELD,
    .name = "starfield",
    .draw = starfield_draw,
};

static dio_status add_layer(dio_scene *scene, const char *name, float parallax)
{
    dio_layer *layer = dio_layer_new(scene, &(dio_layer_desc){.name = name});
    return layer ? dio_layer_set_parallax(layer, dio_xy(parallax, 0)) : DIO_ERR_MEMORY;
}

static dio_status add_band(dio_app *app, dio_scene *scene, const char *layer, struct band band)
{
    TRY(add_layer(scene, layer, band.parallax));
    if (!band.file)
        return DIO_OK;
    struct band *object = dio_object_new(app, &band_type);
    if (!object)
        return DIO_ERR_MEMORY;
    *object = band;
    return layer_adopt(scene, layer, object);
}

dio_status scenery_add(dio_app *app, dio_scene *scene, const struct scenery *scenery)
{
    const struct band far = {scenery->far, scenery->far_top, .parallax = 0.2f};
    const struct band near = {scenery->near, scenery->near_top, .parallax = 0.5f};
    const struct band sea = {scenery->sea_top > 0 ? "sea.png" : NULL, scenery->sea_top,
                             .parallax = 1, .drift = -8};
    TRY(add_band(app, scene, "sky", (struct band){.file = "sky.png"}));
    TRY(layer_adopt(scene, "sky", dio_object_new(app, &starfield_type)));
    if (scenery->moon && !figure_new(scene, "sky", "moon", NULL, dio_xy(146, 18)))
        return DIO_ERR_MEMORY;
    TRY(add_band(app, scene, "far", far));
    TRY(add_band(app, scene, "near", near));
    TRY(add_layer(scene, "glow", 1));
    TRY(add_layer(scene, "back", 1));
    TRY(add_band(app, scene, "sea", sea));
    TRY(add_layer(scene, "ground", 1));
    return add_layer(scene, "front", 1);
}

dio_status layer_adopt(dio_scene *scene, const char *layer, void *object)
{
    if (!object)
        return DIO_ERR_MEMORY;
    TRY(dio_container_push(dio_scene_container(scene), object));
    return dio_layer_add(dio_layer_find(scene, layer), object);
}
