/* A scene's map of sprites. A sprite sheet is one entry: a texture, its frames and its clips. */
#ifndef DIO_SCENE_SPRITE_SHEET_H
#define DIO_SCENE_SPRITE_SHEET_H

#include <diorama/sprite.h>

typedef struct dio_animation {
    char *name;
    int32_t first, count;
    dio_clip_mode mode;
    float *seconds; /* of each frame */
    double cycle;   /* until it repeats or ends */
} dio_animation;

typedef struct dio_sprite_sheet {
    char *name;
    dio_texture texture;
    bool owns_texture;
    dio_vec2 pivot;
    dio_rect *frames;
    int32_t frame_count;
    dio_animation *animations;
    size_t animation_count;
    struct dio_sprite_sheet *older;
} dio_sprite_sheet;

const dio_sprite_sheet *dio_sprite_sheet_find(const dio_scene *scene, const char *name);
const dio_animation *dio_sprite_sheet_animation(const dio_sprite_sheet *sheet, const char *name);
void dio_sprite_sheets_release(dio_scene *scene);

#endif
