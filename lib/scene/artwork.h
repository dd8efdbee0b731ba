/* A scene's map of sprites. An artwork is one entry: a texture, its frames and its clips. */
#ifndef DIO_SCENE_ARTWORK_H
#define DIO_SCENE_ARTWORK_H

#include <diorama/sprite.h>

/* Clips count in ticks, of which each usual frame time and each millisecond is a whole number. */
#define DIO_TICKS_A_SECOND 1008000

typedef struct dio_reel {
    char *name;
    int32_t first, count;
    dio_clip_mode mode;
    int64_t *ticks; /* of each frame */
    int64_t cycle;  /* until it repeats or ends */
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
/* Rounds to the nearest, from 0 to about a year. */
int64_t dio_ticks_in(float seconds);

#endif
