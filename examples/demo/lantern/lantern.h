/* Lantern: Wick, a lantern with legs, crosses three levels to light three lighthouses. */
#ifndef DEMO_LANTERN_H
#define DEMO_LANTERN_H

#include "../demo.h"

#include <math.h>

/* Things move a whole column in a step, so that their characters do not shimmer. */
#define STEPS_A_SECOND 30
#define STRIDE COLUMN
#define TILE 8

static inline float nearest_row(float y)
{
    return ROW * floorf(y / ROW + 0.5f);
}

/* Collision layers. The ground is in the first, as tile maps are by default. */
enum { SOLID = 1, FLOATING = 2, HERO = 4, TOUCHABLE = 8 };

/* The signals that a level hears. */
#define SIGNAL_OUT "out"     /* the hero's flame has died */
#define SIGNAL_LIT "lit"     /* the lighthouse burns */
#define SIGNAL_RETRY "retry" /* the player wants the level again */
#define SIGNAL_LEAVE "leave" /* or the menu */

extern const dio_scene_desc level_scene, hud_scene, pause_scene, defeat_scene, ending_scene;

/* maps.c: the levels. */
enum { LEVELS = 3 };
struct map {
    const char *title, *story;
    const char *tiles;
    struct scenery scenery;
    const char *rows[HEIGHT / TILE + 1];
};
extern const struct map maps[LEVELS];
int32_t maps_count_stars(void);

/* ground.c: a tile map in the layer "ground", from an image of tiles and rows of text. */
dio_tilemap *ground_new(dio_scene *scene, const char *tiles, const char *const *rows);

/* journey.c: what is carried from level to level. */
enum { FIRST_LIVES = 3, MOST_LIVES = 5, STARS_A_LIFE = 10 };
struct journey {
    int32_t level; /* from 1 */
    int32_t lives;
    int32_t stars;
};
extern const dio_type journey_type;
struct journey *journey_of(dio_app *app);
void journey_begin(dio_app *app);
void journey_add_star(dio_app *app);

/* hero.c: Wick. */
enum mood { MOOD_PLAYING, MOOD_DOUSED, MOOD_CHEERING };
struct hero {
    enum mood mood;
    float fall; /* pixels a second, downward */
    bool grounded;
    dio_vec2 checkpoint;
    int32_t grace; /* steps for which a jump still works, after leaving the ground */
    int32_t eager; /* steps for which a jump that was asked for still waits */
    int32_t dying; /* steps until the flame is out */
    dio_uid floor; /* the owner of what he stands on */
    dio_collider collider;
    float level_width;
};
struct hero *hero_new(dio_scene *scene, dio_vec2 at, float level_width);
void hero_step(dio_app *app, struct hero *self, float dt);
void hero_launch(struct hero *self, float speed);
void hero_douse(dio_app *app, struct hero *self);
void hero_rekindle(struct hero *self);

/* actor.c: everything else in a level. Its role says what it looks like and does. */
struct actor {
    const struct role *role;
    dio_vec2 home;
    int32_t steps;
    float heading; /* -1 or 1 */
    float moved;   /* sideways, in this step */
    bool lit;
};
struct role {
    char symbol; /* in a map */
    const char *sprite, *clip, *layer;
    dio_rect box;  /* about its feet */
    bool platform; /* the hero can stand on it */
    void (*step)(struct actor *self);
    void (*touch)(dio_app *app, struct actor *self, struct hero *hero);
};
extern const dio_type actor_type;
/* Does nothing for a symbol that is no role's. */
dio_status actor_spawn(dio_scene *scene, char symbol, dio_vec2 at);
void actors_step(dio_scene *scene);
/* Walks a stride once in so many steps, and turns at a wall or, unless it floats, at a drop. */
void actor_patrol(struct actor *self, int32_t steps_a_stride);

/* foes.c and props.c */
extern const struct role snail_role, moth_role, fish_role;
extern const struct role star_role, mushroom_role, raft_role, lamp_role, lighthouse_role;

/* light.c: effects. A height is from the parent's feet, and negative. */
dio_status light_add_halo(dio_entity *parent, float height);
dio_status light_add_beam(dio_entity *parent, float height);
void light_burst(dio_app *app, dio_scene *scene, dio_vec2 at, float radius, dio_color color);
/* Call it in every tick. */
void light_fireworks(dio_app *app, dio_scene *scene);

/* textbox.c: a scene that spells out a text, which must outlive it, and then goes away. */
void textbox_open(dio_app *app, const char *text);

#endif
