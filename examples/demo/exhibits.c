/* The ways to draw a texture. Each function shows one part of dio_texture_style. */
#include "exhibits.h"

#define MIDDLE_X (EXHIBIT_WIDTH / 2.0f)
#define MIDDLE_Y 36
#define LABEL_TOP 68

/* The default style, but with the pivot in the middle. */
static dio_texture_style centred(dio_app *app, dio_texture texture)
{
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    style.pivot = dio_vec2_scale(dio_texture_size(app, texture), 0.5f);
    return style;
}

static void label(dio_app *app, const char *text, float x)
{
    dio_draw_text(app, text, dio_xy(x, LABEL_TOP), WHITE,
                  &(dio_text_style){.anchor = DIO_ANCHOR_TOP});
}

static void draw_formats(dio_app *app, const struct pictures *pictures, float seconds)
{
    (void)seconds;
    dio_draw_texture(app, pictures->ship, dio_xy(8, 24));
    dio_draw_texture(app, pictures->planet, dio_xy(46, 12));
    dio_draw_texture(app, pictures->rose, dio_xy(116, 16));
    label(app, "PNG", 24);
    label(app, "JPEG", 78);
    label(app, "BMP", 136);
}

static void draw_position(dio_app *app, const struct pictures *pictures, float seconds)
{
    for (int32_t i = 0; i < 3; i++) {
        const dio_vec2 spoke = dio_vec2_rotate(dio_xy(1, 0), seconds + (float)i * DIO_PI * 2 / 3);
        dio_draw_texture(app, pictures->ship, dio_xy(64 + 50 * spoke.x, 24 + 16 * spoke.y));
    }
    label(app, "dio_draw_texture(app, ship, at)", MIDDLE_X);
}

static void draw_source(dio_app *app, const struct pictures *pictures, float seconds)
{
    const float frame = (float)(3 + (int32_t)(seconds * 5) % 4);
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    style.source = dio_xywh(frame * 16, 0, 16, 20);
    style.scale = dio_xy(2, 2);
    dio_draw_texture(app, pictures->wick, dio_xy(0, 4));
    dio_draw_rect(app, dio_xywh(frame * 16, 25, 16, 2), CYAN);
    dio_draw_texture_styled(app, pictures->wick, dio_xy(64, 28), &style);
    label(app, "one frame of the sheet", MIDDLE_X);
}

static void draw_scale(dio_app *app, const struct pictures *pictures, float seconds)
{
    dio_texture_style style = centred(app, pictures->planet);
    style.scale = dio_xy(1.5f + 0.8f * dio_sin(seconds * 2), 1.3f + 0.5f * dio_cos(seconds * 3));
    dio_draw_texture_styled(app, pictures->planet, dio_xy(MIDDLE_X, MIDDLE_Y), &style);
    label(app, "x and y, each on its own", MIDDLE_X);
}

static void draw_flips(dio_app *app, const struct pictures *pictures, float seconds)
{
    static const char *const names[] = {"neither", "flip_x", "flip_y", "both"};
    dio_texture_style style = centred(app, pictures->ship);
    for (int32_t i = 0; i < COUNT(names); i++) {
        const dio_vec2 at = {(float)(20 + 40 * i), MIDDLE_Y + 3 * dio_sin(seconds * 2 + (float)i)};
        style.flip_x = i % 2 == 1;
        style.flip_y = i >= 2;
        dio_draw_texture_styled(app, pictures->ship, at, &style);
        label(app, names[i], at.x);
    }
}

static void draw_angle(dio_app *app, const struct pictures *pictures, float seconds)
{
    dio_texture_style style = centred(app, pictures->rose);
    style.angle = seconds;
    style.scale = dio_xy(1.6f, 1.6f);
    dio_draw_texture_styled(app, pictures->rose, dio_xy(MIDDLE_X, MIDDLE_Y), &style);
    label(app, "about its middle", MIDDLE_X);
}

static void draw_pivot(dio_app *app, const struct pictures *pictures, float seconds)
{
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    style.source = dio_xywh(0, 0, 16, 20);
    style.scale = dio_xy(2, 2);
    style.pivot = dio_xy(8, -8);
    style.angle = 0.9f * dio_sin(seconds * 2.5f);
    const dio_vec2 nail = {MIDDLE_X, 8};
    dio_draw_line(app, nail, dio_vec2_add(nail, dio_vec2_rotate(dio_xy(0, 17), style.angle)),
                  WHITE);
    dio_draw_circle(app, nail, 2, CYAN);
    dio_draw_texture_styled(app, pictures->wick, nail, &style);
    label(app, "about any point", MIDDLE_X);
}

static void draw_tint(dio_app *app, const struct pictures *pictures, float seconds)
{
    dio_texture_style style = centred(app, pictures->ship);
    for (int32_t i = 0; i < 8; i++) {
        const float hue = seconds + (float)i * 0.8f;
        style.tint = dio_rgb((uint8_t)(160 + 95 * dio_sin(hue)),
                             (uint8_t)(160 + 95 * dio_sin(hue + DIO_PI * 2 / 3)),
                             (uint8_t)(160 + 95 * dio_sin(hue - DIO_PI * 2 / 3)));
        const dio_vec2 at = {(float)(20 + 40 * (i % 4)), i < 4 ? 19 : 51};
        dio_draw_texture_styled(app, pictures->ship, at, &style);
    }
    label(app, "one texture, multiplied by a colour", MIDDLE_X);
}

static void draw_opacity(dio_app *app, const struct pictures *pictures, float seconds)
{
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    style.source = dio_xywh(24, 0, 24, 52);
    for (int32_t i = 0; i < 5; i++) {
        style.opacity = 0.6f + 0.4f * dio_sin(seconds * 2 - (float)i);
        dio_draw_texture_styled(app, pictures->lighthouse, dio_xy((float)(8 + 30 * i), 12), &style);
    }
    label(app, "from faint to solid", MIDDLE_X);
}

static void draw_filters(dio_app *app, const struct pictures *pictures, float seconds)
{
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    style.source = dio_xywh(0, 0, 16, 20);
    style.pivot = dio_xy(8, 10);
    style.scale = dio_xy(3, 3);
    style.angle = 0.15f * dio_sin(seconds * 2);
    dio_draw_texture_styled(app, pictures->wick, dio_xy(44, MIDDLE_Y), &style);
    style.filter = DIO_FILTER_LINEAR;
    dio_draw_texture_styled(app, pictures->wick, dio_xy(116, MIDDLE_Y), &style);
    label(app, "nearest", 44);
    label(app, "linear", 116);
}

static void draw_everything(dio_app *app, const struct pictures *pictures, float seconds)
{
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    style.source = dio_xywh(0, 0, 14, 12);
    style.pivot = dio_xy(7, 6);
    style.filter = DIO_FILTER_LINEAR;
    for (int32_t i = 1; i <= 10; i++) {
        const float share = (float)i / 10;
        const dio_vec2 spoke = dio_vec2_rotate(dio_xy(share, 0), seconds + share * 10);
        style.angle = seconds * share * 2;
        style.scale = dio_xy(0.4f + share * 1.4f, 0.4f + share * 1.4f);
        style.tint = dio_rgb(255, (uint8_t)(80 + 175 * share), 255);
        style.opacity = 0.5f + share / 2;
        const dio_vec2 at = {MIDDLE_X + 62 * spoke.x, MIDDLE_Y + 2 + 22 * spoke.y};
        dio_draw_texture_styled(app, pictures->star, at, &style);
    }
}

const struct exhibit exhibits[EXHIBITS] = {
    {"Three formats", draw_formats},
    {"Position", draw_position},
    {"Source rectangle", draw_source},
    {"Scale", draw_scale},
    {"Flips", draw_flips},
    {"Rotation", draw_angle},
    {"Pivot", draw_pivot},
    {"Tint", draw_tint},
    {"Opacity", draw_opacity},
    {"Filters", draw_filters},
    {"All at once", draw_everything},
};
