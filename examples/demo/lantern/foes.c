/* What puts Wick out, unless he comes down on it. */
#include "lantern.h"

#include <math.h>

#define REBOUND_SPEED 150
#define LEAP_STEPS 40
#define LEAP_EVERY 84
#define LEAP_HEIGHT 44

static void fight(dio_app *app, struct actor *self, struct hero *hero)
{
    dio_entity *entity = dio_object_entity(self);
    if (hero->fall <= 0) {
        hero_douse(app, hero);
        return;
    }
    hero_launch(hero, REBOUND_SPEED);
    light_burst(app, dio_object_scene(self),
                dio_vec2_add(dio_entity_world_position(entity), dio_xy(0, -6)), 18, PINK);
    jukebox_play(app, SOUND_STOMP);
    dio_entity_destroy(entity);
}

static void crawl(struct actor *self)
{
    actor_patrol(self, 4);
    dio_sprite_style(dio_entity_sprite(dio_object_entity(self)))->flip_x = self->heading < 0;
}

/* A figure of eight. */
static void flutter(struct actor *self)
{
    const float phase = (float)self->steps / 20;
    const dio_vec2 offset = {STRIDE * floorf(8 * dio_sin(phase)),
                             nearest_row(7 * dio_sin(2 * phase))};
    dio_entity_set_position(dio_object_entity(self), dio_vec2_add(self->home, offset));
}

static void leap(struct actor *self)
{
    dio_entity *entity = dio_object_entity(self);
    const float progress = fminf((float)(self->steps % LEAP_EVERY) / LEAP_STEPS, 1);
    const float height = nearest_row((LEAP_HEIGHT + TILE) * 4 * progress * (1 - progress));
    dio_entity_set_position(entity, dio_xy(self->home.x, self->home.y + TILE - height));
    dio_sprite_style(dio_entity_sprite(entity))->flip_y = progress > 0.5f && progress < 1;
}

const struct role snail_role = {'s',           "snail",       "crawl", "front", {-6, -10, 12, 10},
                                .step = crawl, .touch = fight};
const struct role moth_role = {
    'm', "moth", "flutter", "front", {-6, -10, 14, 8}, .step = flutter, .touch = fight};
const struct role fish_role = {'f',          "fish",        "snap", "back", {-4, -14, 8, 12},
                               .step = leap, .touch = fight};
