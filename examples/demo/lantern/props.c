/* What helps Wick on his way. */
#include "lantern.h"

enum { SPRING_SPEED = 240, LAMP_HEIGHT = -26, LIGHTHOUSE_HEIGHT = -43 };

static void collect(dio_app *app, struct actor *self, struct hero *hero)
{
    (void)hero;
    light_burst(app, dio_object_scene(self), dio_vec2_add(self->home, dio_xy(0, -6)), 10, WHITE);
    journey_add_star(app);
    dio_entity_destroy(dio_object_entity(self));
}

static void spring(dio_app *app, struct actor *self, struct hero *hero)
{
    hero_launch(hero, SPRING_SPEED);
    dio_sprite_play(dio_entity_sprite(dio_object_entity(self)), "spring");
    jukebox_play(app, SOUND_SPRING);
}

static void drift(struct actor *self)
{
    actor_patrol(self, 2);
}

/* False if it was burning already. */
static bool ignite(dio_app *app, struct actor *self, float height)
{
    if (self->lit)
        return false;
    dio_entity *entity = dio_object_entity(self);
    self->lit = true;
    dio_sprite_play(dio_entity_sprite(entity), "burn");
    light_add_halo(entity, height);
    light_burst(app, dio_object_scene(self), dio_vec2_add(self->home, dio_xy(0, height)), 22, GOLD);
    return true;
}

static void light_lamp(dio_app *app, struct actor *self, struct hero *hero)
{
    if (!ignite(app, self, LAMP_HEIGHT))
        return;
    hero->checkpoint = self->home;
    jukebox_play(app, SOUND_LAMP);
}

static void light_lighthouse(dio_app *app, struct actor *self, struct hero *hero)
{
    if (!ignite(app, self, LIGHTHOUSE_HEIGHT))
        return;
    hero->mood = MOOD_CHEERING;
    light_add_beam(dio_object_entity(self), LIGHTHOUSE_HEIGHT);
    jukebox_play(app, SOUND_SHINE);
    dio_signal_send(app, SIGNAL_LIT, NULL, 0);
}

const struct role star_role = {
    '*', "star", "twinkle", "front", {-6, -12, 14, 12}, .touch = collect};
const struct role mushroom_role = {'M',     "mushroom",      NULL,
                                   "front", {-6, -8, 12, 8}, .touch = spring};
const struct role raft_role = {
    'R', "raft", NULL, "front", {-16, -TILE, 32, 6}, .platform = true, .step = drift};
/* These two reach to the sky, so that no jump can miss them. */
const struct role lamp_role = {'i', "lamp", NULL, "back", {0, -128, 2, 128}, .touch = light_lamp};
const struct role lighthouse_role = {'L',    "lighthouse",         NULL,
                                     "back", {-18, -128, 36, 128}, .touch = light_lighthouse};
