/* A word in large letters: one white alphabet, tinted and rippled as it is drawn. */
#include "demo.h"

#include <math.h>
#include <string.h>

#define LETTER_WIDTH 16
#define LETTER_HEIGHT 20
#define ADVANCE 20

struct banner {
    const char *word;
    float top;
    dio_texture letters;
};

static dio_status banner_initialize(dio_app *app, void *object)
{
    struct banner *self = object;
    return dio_texture_load(app, "letters.png", &self->letters);
}

static dio_color sunset(float phase)
{
    const float wave = dio_sin(phase);
    return dio_rgb(255, (uint8_t)(165 + 65 * wave), (uint8_t)(70 + 110 * dio_clamp(-wave, 0, 1)));
}

static void banner_draw(dio_app *app, void *object)
{
    const struct banner *self = object;
    const int32_t length = (int32_t)strlen(self->word);
    const float left = (float)(WIDTH - length * ADVANCE + ADVANCE - LETTER_WIDTH) / 2;
    const float seconds = (float)dio_app_seconds(app);
    for (int32_t i = 0; i < length; i++) {
        if (self->word[i] == ' ')
            continue;
        /* Letters are sharpest on whole rows, so each hops by one as a wave goes by. */
        const float hop = dio_sin(seconds * 2 - (float)i * 0.2f - 2) > 0.98f ? ROW : 0;
        dio_texture_style style = DIO_TEXTURE_DEFAULTS;
        style.source =
            dio_xywh((float)(self->word[i] - 'A') * LETTER_WIDTH, 0, LETTER_WIDTH, LETTER_HEIGHT);
        style.tint = sunset(floorf(seconds * 10) / 8 - (float)i * 0.6f);
        dio_draw_texture_styled(app, self->letters,
                                dio_xy(left + (float)i * ADVANCE, self->top - hop), &style);
    }
}

static void banner_destroy(dio_app *app, void *object)
{
    const struct banner *self = object;
    dio_texture_unload(app, self->letters);
}

static const dio_type banner_type = {
    .tid = TID_BANNER,
    .name = "banner",
    .size = sizeof(struct banner),
    .initialize = banner_initialize,
    .draw = banner_draw,
    .destroy = banner_destroy,
};

dio_status banner_add(dio_app *app, dio_scene *scene, const char *word, float top)
{
    dio_layer *layer = dio_layer_new(scene, &(dio_layer_desc){.name = "banner", .order = 1});
    struct banner *banner = layer ? dio_object_new(app, &banner_type) : NULL;
    if (!banner)
        return DIO_ERR_MEMORY;
    *banner = (struct banner){.word = word, .top = top};
    TRY(dio_layer_set_parallax(layer, dio_xy(0, 0)));
    return layer_adopt(scene, "banner", banner);
}
