/* A scene's map of sprites. A sprite sheet is one entry: a texture, its frames and its clips. */
#ifndef DIO_SCENE_SPRITE_SHEET_H
#define DIO_SCENE_SPRITE_SHEET_H

#include <diorama/sprite.h>

typedef struct dio_animation {
    char *name;
    int32_t *frames; /* in the order shown */
    int32_t count;
    dio_clip_mode mode;
    float *seconds; /* of each frame */
    double cycle;   /* until it repeats or ends */
} dio_animation;

typedef struct dio_sprite_sheet {
    char *name;
    dio_texture texture;
    bool owns_texture;
    dio_vec2 pivot;
    dio_vec2 *pivots; /* by frame, if they are the file's; `pivot` is then the first */
    dio_rect *frames;
    int32_t frame_count;
    dio_animation *animations;
    size_t animation_count;
    struct dio_sprite_sheet *older;
} dio_sprite_sheet;

const dio_sprite_sheet *dio_sprite_sheet_find(const dio_scene *scene, const char *name);
const dio_animation *dio_sprite_sheet_animation(const dio_sprite_sheet *sheet, const char *name);
void dio_sprite_sheets_release(dio_scene *scene);

/* Sets a style's source to a frame. A pivot from the file moves with the frame and its flips. */
static inline void dio_sprite_sheet_select(const dio_sprite_sheet *sheet, int32_t frame,
                                           dio_texture_style *style)
{
    style->source = sheet->frames[frame];
    if (!sheet->pivots)
        return;
    const dio_vec2 pivot =
        dio_vec2_add(style->pivot, dio_vec2_subtract(sheet->pivots[frame], sheet->pivot));
    style->pivot.x = style->flip_x ? style->source.width - pivot.x : pivot.x;
    style->pivot.y = style->flip_y ? style->source.height - pivot.y : pivot.y;
}

#endif
