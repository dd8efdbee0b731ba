/* Wick: running, jumping and going out. Scripts know him as "hero". */
#include "lantern.h"

#include <math.h>

/* In pixels and seconds. */
#define GRAVITY 450
#define JUMP_SPEED 172
#define FASTEST_FALL 200

#define FORGIVEN_STEPS 4
#define DYING_STEPS 30
#define DROWNING_DEPTH 92
#define PICTURE_HEIGHT 20

static const dio_rect body = {-6, -16, 12, 16};
static const char *const moods[] = {"playing", "doused", "cheering", NULL};

static const dio_type hero_type = {
    .tid = TID_HERO,
    .name = "hero",
    .size = sizeof(struct hero),
    .fields = (const dio_field[]){DIO_FIELD(struct hero, mood, DIO_FIELD_ENUM, moods),
                                  DIO_FIELD(struct hero, fall, DIO_FIELD_FLOAT),
                                  DIO_FIELD(struct hero, grounded, DIO_FIELD_BOOL),
                                  DIO_FIELD(struct hero, checkpoint, DIO_FIELD_VEC2),
                                  {0}},
};

struct hero *hero_new(dio_scene *scene, dio_vec2 at, float level_width)
{
    dio_entity *entity = figure_new(scene, "front", "wick", "stand", at);
    struct hero *self = entity ? dio_entity_add(entity, &hero_type) : NULL;
    if (!self || dio_entity_set_name(entity, "hero") != DIO_OK ||
        light_add_halo(entity, -10) != DIO_OK)
        return NULL;
    const dio_collider_desc collider = {.shape = dio_shape_box(body),
                                        .layers = HERO,
                                        .mask = TOUCHABLE,
                                        .sensor = true,
                                        .follow = true};
    self->checkpoint = at;
    self->level_width = level_width;
    self->floor = DIO_ID_NONE;
    self->collider = dio_collider_add(dio_scene_colliders(scene), dio_object_uid(self), &collider);
    return self;
}

static dio_movement sweep(const struct hero *self, dio_rect box, dio_vec2 motion)
{
    const dio_vec2 feet = dio_entity_world_position(dio_object_entity(self));
    box.x += feet.x;
    box.y += feet.y;
    return dio_colliders_sweep(dio_scene_colliders(dio_object_scene(self)),
                               &(dio_sweep){box, motion, .mask = SOLID | FLOATING});
}

/* Wick never walks into the sea, which is what makes a latched run safe. */
static float choose_stride(dio_app *app, const struct hero *self)
{
    const float stride =
        (float)(dio_action_down(app, "right") - dio_action_down(app, "left")) * STRIDE;
    const dio_rect toe = {stride * 2.5f - 1, -2, 2, 2};
    return self->grounded && !sweep(self, toe, dio_xy(0, HEIGHT)).ground ? 0 : stride;
}

/* A jump works a little before he lands, and a little after he has run off a ledge. */
static void consider_jumping(dio_app *app, struct hero *self)
{
    self->grace = self->grounded ? FORGIVEN_STEPS : self->grace - (self->grace > 0);
    self->eager =
        dio_action_pressed(app, "jump") ? FORGIVEN_STEPS : self->eager - (self->eager > 0);
    if (self->grace > 0 && self->eager > 0) {
        hero_launch(self, JUMP_SPEED);
        jukebox_play(app, SOUND_JUMP);
    }
}

static float carried_by(dio_app *app, dio_uid floor)
{
    const struct actor *actor = dio_object_find(app, floor);
    return actor && dio_object_tid(actor) == TID_ACTOR ? actor->moved : 0;
}

static void move(dio_app *app, struct hero *self, float stride, float dt)
{
    self->fall = fminf(self->fall + GRAVITY * dt, FASTEST_FALL);
    const dio_vec2 motion = {stride + carried_by(app, self->floor), self->fall * dt};
    const dio_movement moved = sweep(self, body, motion);
    const float x = dio_clamp(moved.at.x - body.x, TILE, self->level_width - TILE);
    dio_entity_set_position(dio_object_entity(self), dio_xy(x, moved.at.y - body.y));
    self->grounded = moved.ground;
    self->floor = moved.ground ? moved.vertical.owner : DIO_ID_NONE;
    if (moved.ground || moved.ceiling)
        self->fall = 0;
}

static void animate(const struct hero *self, float stride)
{
    dio_sprite *sprite = dio_entity_sprite(dio_object_entity(self));
    dio_texture_style *style = dio_sprite_style(sprite);
    /* He is drawn on the nearest whole row, where his face stays clear in the smallest terminal. */
    const float feet = dio_entity_world_position(dio_object_entity(self)).y;
    style->pivot.y = PICTURE_HEIGHT + feet - nearest_row(feet);
    if (stride != 0)
        style->flip_x = stride < 0;
    if (self->grounded)
        dio_sprite_play(sprite, stride != 0 ? "run" : "stand");
    else
        dio_sprite_play(sprite, self->fall < 0 ? "rise" : "fall");
}

void hero_step(dio_app *app, struct hero *self, float dt)
{
    float stride = 0;
    switch (self->mood) {
    case MOOD_PLAYING:
        consider_jumping(app, self);
        stride = choose_stride(app, self);
        break;
    case MOOD_CHEERING:
        if (self->grounded)
            hero_launch(self, JUMP_SPEED * 0.6f);
        break;
    case MOOD_DOUSED:
        if (self->dying > 0 && --self->dying == 0)
            dio_signal_send(app, SIGNAL_OUT, NULL, 0);
        return;
    }
    move(app, self, stride, dt);
    animate(self, stride);
    if (dio_entity_world_position(dio_object_entity(self)).y > DROWNING_DEPTH)
        hero_douse(app, self);
}

void hero_launch(struct hero *self, float speed)
{
    self->fall = -speed;
    self->grounded = false;
    self->grace = self->eager = 0;
}

/* The halo is his first child. */
static void show_halo(const struct hero *self, bool shown)
{
    dio_object_set_visible(dio_entity_next_child(dio_object_entity(self), NULL), shown);
}

void hero_douse(dio_app *app, struct hero *self)
{
    const dio_entity *entity = dio_object_entity(self);
    const dio_vec2 heart = dio_vec2_add(dio_entity_world_position(entity), dio_xy(0, -10));
    self->mood = MOOD_DOUSED;
    self->dying = DYING_STEPS;
    journey_of(app)->lives--;
    dio_sprite_play(dio_entity_sprite(entity), "doused");
    show_halo(self, false);
    light_burst(app, dio_object_scene(self), heart, 24, SLATE);
    jukebox_play(app, SOUND_DOUSE);
}

void hero_rekindle(struct hero *self)
{
    dio_entity_set_position(dio_object_entity(self), self->checkpoint);
    self->mood = MOOD_PLAYING;
    self->floor = DIO_ID_NONE;
    hero_launch(self, 0);
    show_halo(self, true);
}
