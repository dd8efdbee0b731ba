/* What the menu and the three shows share. */
#ifndef DEMO_H
#define DEMO_H

#include <diorama/diorama.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof *(array)))

/* Passes a failure on to the caller. Diorama has logged its cause already. */
#define TRY(call) \
    do { \
        const dio_status tried = (call); \
        if (tried != DIO_OK) \
            return tried; \
    } while (0)

/* The canvas, and the pixels that one character covers at 80x24. */
#define WIDTH 160
#define HEIGHT 96
#define COLUMN 2
#define ROW 4

enum {
    TID_ACTOR = DIO_TID_USER,
    TID_BAND,
    TID_BANNER,
    TID_BEAM,
    TID_BURST,
    TID_HERO,
    TID_HOTKEYS,
    TID_JOURNEY,
    TID_JUKEBOX,
    TID_MOTE,
    TID_STARFIELD,
    TID_BACKDROP,
};

#define BLACK dio_rgb(0, 0, 0)
#define WHITE dio_rgb(240, 240, 255)
#define SLATE dio_rgb(135, 145, 185)
#define GOLD dio_rgb(255, 216, 74)
#define PINK dio_rgb(255, 95, 200)
#define CYAN dio_rgb(111, 240, 255)

extern const dio_scene_desc menu_scene, swarm_scene, gallery_scene;

/* controls.c: the actions, and the keys that work in every scene. */
extern const dio_action actions[];
extern const dio_type hotkeys_type;
/* -1, 0 or 1, by which of two actions has just begun. */
int32_t controls_step(dio_app *app, const char *less, const char *more);
/* Lists a scene's keys on the bottom row. */
void controls_draw(dio_app *app, const char *keys);
/* Draws one of several things to choose from, centred below a point. */
void choice_draw(dio_app *app, const char *label, dio_vec2 at, bool chosen);

/* route.c: replaces a scene with a new one, unless it is leaving already. */
void route_to(dio_app *app, dio_scene *from, const dio_scene_desc *to, dio_transition_kind kind);

/* jukebox.c: every sound, loaded once for the life of the app. */
enum sound {
    SOUND_CHOOSE,
    SOUND_ACCEPT,
    SOUND_JUMP,
    SOUND_STAR,
    SOUND_STOMP,
    SOUND_SPRING,
    SOUND_DOUSE,
    SOUND_LAMP,
    SOUND_SHINE,
    SOUND_LULLABY,
    SOUND_TRAIL,
};
extern const dio_type jukebox_type;
void jukebox_play(dio_app *app, enum sound sound);
/* Makes a sound the music, unless it is that already. */
void jukebox_loop(dio_app *app, enum sound sound);

/* sprites.c: the sprites, and entities that show them. */
dio_status sprites_define(dio_scene *scene);
/* An entity in the named layer that shows a sprite and, unless that is NULL, plays a clip. */
dio_entity *figure_new(dio_scene *scene, const char *layer, const char *sprite, const char *clip,
                       dio_vec2 at);

/* scenery.c: the night, and over it the empty layers "glow", "back", "ground" and "front". */
struct scenery {
    const char *far, *near; /* images that repeat sideways; each may be NULL */
    float far_top, near_top;
    float sea_top; /* 0 for no sea */
    bool moon;
};
dio_status scenery_add(dio_app *app, dio_scene *scene, const struct scenery *scenery);
/* Gives an object, straight from dio_object_new(), to a scene and puts it in the named layer. */
dio_status layer_adopt(dio_scene *scene, const char *layer, void *object);

/* banner.c: a word in large letters that ripple, in a layer of its own. */
dio_status banner_add(dio_app *app, dio_scene *scene, const char *word, float top);

#endif
