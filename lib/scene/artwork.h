/* A scene's map of sprites. An artwork is one entry: a texture, its frames and its clips. */
#ifndef DIO_SCENE_ARTWORK_H
#define DIO_SCENE_ARTWORK_H

#include <diorama/sprite.h>

typedef struct dio_reel {
    char *name;
    int32_t first, count;
    dio_clip_mode mode;
    float *seconds; /* of each frame */
    double cycle;   /* until it repeats or ends */
} dio_reel;

typedef struct dio_artwork {
    char *name;
    dio_texture texture;
    bool owns_texture;
    dio_vec2 pivot;
    dio_rect *frames;
    int32_t frame_count;
    dio_reel *reels;
    size_t reel_count;
    struct dio_artwork *older;
} dio_artwork;

const dio_artwork *dio_artwork_find(const dio_scene *scene, const char *name);
const dio_reel *dio_artwork_reel(const dio_artwork *artwork, const char *name);
void dio_artworks_release(dio_scene *scene);

#endif
