/* Sprites: frames of a texture with named clips, and the component that plays and draws them. */
#ifndef DIORAMA_SPRITE_H
#define DIORAMA_SPRITE_H

#include <diorama/object.h>
#include <diorama/texture.h>

DIO_BEGIN_DECLS

typedef struct dio_sprite dio_sprite;

typedef enum dio_clip_mode {
    DIO_CLIP_LOOP = 0,
    DIO_CLIP_ONCE = 1,     /* stays on its last frame */
    DIO_CLIP_PING_PONG = 2 /* forward and back, without repeating the ends */
} dio_clip_mode;

/* A run of frames. Zero means the default. A list of these ends with {0}. */
typedef struct dio_clip {
    const char *name;
    int32_t first;
    int32_t count; /* 1 */
    float seconds; /* that each frame lasts: 0.1 */
    dio_clip_mode mode;
    const float *durations; /* in seconds, one for each frame, in place of `seconds` */
    const int32_t *frames;  /* in place of `first`: any `count` frames, in the order shown */
} dio_clip;

/* Describes a sprite. Zero means the default. The scene copies all of it. */
typedef struct dio_sprite_desc {
    const char *name;
    const char *file;    /* an image or Aseprite file that the scene loads and unloads */
    dio_texture texture; /* in place of file: a texture that the game keeps loaded */
    int32_t frame_width, frame_height; /* of a grid, numbered row by row: the whole texture */
    const dio_rect *frames;            /* in place of a grid: any parts of the texture */
    size_t frame_count;                /* the length of `frames` */
    dio_vec2 pivot;                    /* the point of a frame that lies at the entity's position */
    const dio_clip *clips;
} dio_sprite_desc;

/* Adds a sprite to a scene's map of sprites. */
DIO_API dio_status dio_sprite_define(dio_scene *scene, const dio_sprite_desc *desc);
/* The type of the opaque component dio_sprite. */
DIO_API const dio_type *dio_sprite_type(void);
/* Has an entity show frame 0 of a sprite from its scene's map, adding the component if need be. */
DIO_API dio_sprite *dio_sprite_attach(dio_entity *entity, const char *name);
/* An entity's sprite component, or NULL. */
DIO_API dio_sprite *dio_entity_sprite(const dio_entity *entity);

/* Plays a clip from its start, unless it is the present one, even if that has finished. */
DIO_API dio_status dio_sprite_play(dio_sprite *sprite, const char *clip);
/* Stops a sprite on its current frame, with no clip. */
DIO_API void dio_sprite_stop(dio_sprite *sprite);
/* Whether a clip is playing. One that plays once has stopped when its last frame's time is up. */
DIO_API bool dio_sprite_playing(const dio_sprite *sprite);
/* A sprite's current frame, numbered within the texture. */
DIO_API int32_t dio_sprite_frame(const dio_sprite *sprite);
/* Stops a sprite's clip, and shows one frame. */
DIO_API dio_status dio_sprite_set_frame(dio_sprite *sprite, int32_t frame);
/* How a sprite is drawn, for the game to change: flips, tint and the rest, but not the source. */
DIO_API dio_texture_style *dio_sprite_style(dio_sprite *sprite);
/* Draws a sprite's current frame. A layer does this at the entity's position. */
DIO_API void dio_draw_sprite(dio_app *app, const dio_sprite *sprite, dio_vec2 at);

DIO_END_DECLS

#endif
