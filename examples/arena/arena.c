/* A top-down game from a Tiled map, Aseprite sprites and Ogg sounds: zap every slime. */
#include <diorama/diorama.h>

#include <string.h>

static const float REACH = 52, SIGHT = 80;

struct actor {
    int32_t health;
    float hurt; /* the seconds for which it still flashes */
    dio_vec2 push;
};

struct arena {
    int32_t slimes;
    float cooldown, shake, over;
    dio_vec2 bolt_end;
    dio_entity *hero;
    dio_emitter *sparks;
    dio_sound zap, splat;
};

static const dio_field actor_fields[] = {
    DIO_FIELD(struct actor, health, DIO_FIELD_INT),
    DIO_FIELD(struct actor, hurt, DIO_FIELD_FLOAT),
    DIO_FIELD(struct actor, push, DIO_FIELD_VEC2),
    {0},
};
static const dio_type hero_type = {
    .tid = DIO_TID_USER, .name = "hero", .size = sizeof(struct actor), .fields = actor_fields};
static const dio_type slime_type = {
    .tid = DIO_TID_USER + 1, .name = "slime", .size = sizeof(struct actor), .fields = actor_fields};
static const dio_scene_desc arena_scene;

static dio_entity *spawn(dio_scene *scene, const dio_tiled_object *object, const dio_type *type)
{
    dio_entity *entity =
        dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type(), type));
    if (!entity)
        return NULL;
    ((struct actor *)dio_entity_get(entity, type))->health = 3;
    dio_entity_set_position(entity, object->position);
    dio_sprite_play(dio_sprite_attach(entity, type->name), "all");
    dio_layer_add(object->layer->scene_layer, entity);
    return entity;
}

static dio_status populate(dio_app *app, dio_scene *scene, const dio_tiled_map *map)
{
    struct arena *self = dio_scene_data(scene);
    for (const dio_tiled_object *object = map->objects; object; object = object->next) {
        const dio_rect trunk = {object->position.x + 5, object->position.y - 5, 6, 4};
        if (strcmp(object->type, "hero") == 0)
            self->hero = spawn(scene, object, &hero_type);
        else if (strcmp(object->type, "slime") == 0)
            self->slimes += spawn(scene, object, &slime_type) != NULL;
        else if (strcmp(object->type, "tree") == 0)
            dio_collider_add(dio_scene_colliders(scene), DIO_ID_NONE,
                             &(dio_collider_desc){.shape = dio_shape_box(trunk)});
    }
    if (!self->hero)
        return dio_fail(app, "the map has no hero");
    dio_entity_set_name(self->hero, "player");
    dio_layer_set_sort_by_y(dio_object_layer(self->hero), true);
    dio_camera_set_bounds(scene, map->bounds);
    return dio_camera_follow(scene, self->hero, dio_xy(8, 4));
}

static dio_status init(dio_app *app, dio_scene *scene)
{
    struct arena *self = dio_scene_data(scene);
    const dio_tiled_map *map = NULL;
    if (dio_sound_load(app, "zap.ogg", &self->zap) != DIO_OK ||
        dio_sound_load(app, "splat.ogg", &self->splat) != DIO_OK ||
        dio_sprite_define(scene, &(dio_sprite_desc){.name = "hero", .file = "hero.aseprite"}) !=
            DIO_OK ||
        dio_sprite_define(scene, &(dio_sprite_desc){.name = "slime", .file = "slime.aseprite"}) !=
            DIO_OK ||
        dio_tiled_load(scene, &(dio_tiled_desc){.file = "garden.tmx"}, &map) != DIO_OK)
        return DIO_ERR_FILE;
    self->sparks = dio_emitter_new(dio_layer_new(scene, &(dio_layer_desc){.name = "effects"}),
                                   &(dio_emitter_desc){.speed = 90,
                                                       .variation = 0.7f,
                                                       .drag = 0.95f,
                                                       .size = 3,
                                                       .growth = -2,
                                                       .color = DIO_RGB(255, 240, 160),
                                                       .end_color = DIO_RGB(240, 70, 95)});
    return populate(app, scene, map);
}

static void destroy(dio_app *app, dio_scene *scene)
{
    const struct arena *self = dio_scene_data(scene);
    dio_sound_unload(app, self->zap);
    dio_sound_unload(app, self->splat);
}

/* An actor's position is at its feet. */
static dio_vec2 middle_of(const struct actor *actor)
{
    return dio_vec2_add(dio_entity_position(dio_object_entity(actor)), dio_xy(0, -5));
}

static dio_vec2 way_to(const struct actor *from, const struct actor *to)
{
    return dio_vec2_subtract(middle_of(to), middle_of(from));
}

static bool sees(dio_scene *scene, const struct actor *one, const struct actor *other, float range)
{
    const dio_ray line = {.from = middle_of(one), .to = middle_of(other)};
    return dio_vec2_length(way_to(one, other)) < range &&
           !dio_colliders_cast(dio_scene_colliders(scene), &line).struck;
}

static void move(dio_scene *scene, struct actor *actor, dio_vec2 velocity, float dt)
{
    dio_entity *entity = dio_object_entity(actor);
    const dio_vec2 at = dio_entity_position(entity);
    const dio_sweep sweep = {.box = {at.x - 6, at.y - 8, 12, 8},
                             .motion = dio_vec2_scale(dio_vec2_add(velocity, actor->push), dt),
                             .nudge = 5};
    const dio_vec2 corner = dio_colliders_sweep(dio_scene_colliders(scene), &sweep).at;
    dio_entity_set_position(entity, dio_vec2_add(corner, dio_xy(6, 8)));
    actor->hurt = dio_clamp(actor->hurt - dt, 0, 1);
    actor->push = dio_vec2_scale(actor->push, actor->hurt > 0 ? 0.85f : 0);
    dio_texture_style *style = dio_sprite_style(dio_entity_sprite(entity));
    style->flip_x = velocity.x != 0 ? velocity.x < 0 : style->flip_x;
    style->flash = dio_rgba(255, 255, 255, (uint8_t)(255 * dio_clamp(actor->hurt * 4, 0, 1)));
}

static void strike(const struct actor *striker, struct actor *victim, float seconds)
{
    victim->health--;
    victim->hurt = seconds;
    victim->push = dio_vec2_scale(dio_vec2_normalize(way_to(striker, victim)), 130);
}

static void zap_nearest(dio_app *app, dio_scene *scene, const struct actor *hero)
{
    struct arena *self = dio_scene_data(scene);
    struct actor *nearest = NULL;
    DIO_FOR_EACH(struct actor, slime, dio_scene_container(scene), &slime_type)
        if (sees(scene, hero, slime, nearest ? dio_vec2_length(way_to(hero, nearest)) : REACH))
            nearest = slime;
    self->cooldown = 0.4f;
    self->bolt_end = middle_of(nearest ? nearest : hero);
    dio_sound_play(app, self->zap);
    dio_emitter_burst(self->sparks, self->bolt_end, 6);
    if (nearest)
        strike(hero, nearest, 0.25f);
    if (nearest && nearest->health == 0) {
        dio_sound_play(app, self->splat);
        dio_emitter_burst(self->sparks, self->bolt_end, 30);
        dio_entity_destroy(dio_object_entity(nearest));
        self->slimes--;
        self->shake = 0.2f;
    }
}

static void play(dio_app *app, dio_scene *scene, struct actor *hero, float dt)
{
    struct arena *self = dio_scene_data(scene);
    const dio_vec2 way = dio_vec2_normalize(
        dio_xy(dio_action_strength(app, "right") - dio_action_strength(app, "left"),
               dio_action_strength(app, "down") - dio_action_strength(app, "up")));
    move(scene, hero, dio_vec2_scale(way, 60), dt);
    dio_sprite_play(dio_entity_sprite(self->hero), way.x != 0 || way.y != 0 ? "walk" : "stand");
    if (self->cooldown == 0 && dio_action_down(app, "zap"))
        zap_nearest(app, scene, hero);
    DIO_FOR_EACH(struct actor, slime, dio_scene_container(scene), &slime_type) {
        const float speed = sees(scene, slime, hero, SIGHT) ? 34 : 0;
        move(scene, slime, dio_vec2_scale(dio_vec2_normalize(way_to(slime, hero)), speed), dt);
        if (hero->hurt == 0 && sees(scene, slime, hero, 10)) {
            strike(slime, hero, 0.8f);
            dio_sound_play(app, self->splat);
            self->shake = 0.4f;
        }
    }
}

static void tick(dio_app *app, dio_scene *scene, float dt)
{
    struct arena *self = dio_scene_data(scene);
    struct actor *hero = dio_entity_get(self->hero, &hero_type);
    self->cooldown = dio_clamp(self->cooldown - dt, 0, 1);
    self->shake = dio_clamp(self->shake - dt, 0, 1);
    const float turn = 2.4f * (float)dio_app_frame_number(app);
    dio_camera_set_offset(scene, dio_vec2_rotate(dio_xy(10 * self->shake, 0), turn));
    if (dio_action_pressed(app, "quit"))
        dio_app_quit(app);
    if (self->slimes > 0 && hero->health > 0) {
        play(app, scene, hero, dt);
        return;
    }
    self->over = dio_clamp(self->over + dt, 0, 1);
    if (self->over == 1 && dio_action_pressed(app, "zap") && !dio_scene_in_transition(scene))
        dio_scene_transition(app, &(dio_transition_desc){.from = scene,
                                                         .to = dio_scene_new(app, &arena_scene),
                                                         .kind = DIO_TRANSITION_FADE,
                                                         .seconds = 0.4f});
}

static void draw(dio_app *app, dio_scene *scene)
{
    const struct arena *self = dio_scene_data(scene);
    const struct actor *hero = dio_entity_get(self->hero, &hero_type);
    const dio_color white = dio_rgb(255, 255, 255), dark = dio_rgb(34, 28, 53);
    const dio_vec2 corner = dio_camera_position(scene);
    if (self->cooldown > 0.3f)
        dio_draw_line(app, middle_of(hero), self->bolt_end, white);
    dio_draw_textf(app, corner, white, &(dio_text_style){.background = dark},
                   " Health %d  Slimes %d  Arrows move, Space zaps, Q quits ", (int)hero->health,
                   (int)self->slimes);
    if (self->over > 0) {
        const dio_vec2 drop = {80, dio_lerp(-20, 30, dio_ease(DIO_EASING_BOUNCE, self->over))};
        dio_draw_letters(
            app, hero->health > 0 ? "CLEAR!" : "SLIMED", dio_vec2_add(corner, drop),
            dio_rgb(255, 216, 61),
            &(dio_letters_style){.anchor = DIO_ANCHOR_CENTER, .scale = 3, .shadow = dark});
    }
}

static const dio_scene_desc arena_scene = {
    .name = "arena",
    .size = sizeof(struct arena),
    .fields = (const dio_field[]){DIO_FIELD(struct arena, slimes, DIO_FIELD_INT),
                                  DIO_FIELD(struct arena, cooldown, DIO_FIELD_FLOAT),
                                  DIO_FIELD(struct arena, over, DIO_FIELD_FLOAT),
                                  {0}},
    .oninit = init,
    .ontick = tick,
    .ondraw = draw,
    .ondestroy = destroy,
};

static const dio_action actions[] = {
    {.name = "left",
     .keys = {DIO_KEY_LEFT, DIO_KEY_A},
     .axis = DIO_AXIS_LEFT_X,
     .axis_negative = true,
     .opposite = "right"},
    {.name = "right",
     .keys = {DIO_KEY_RIGHT, DIO_KEY_D},
     .axis = DIO_AXIS_LEFT_X,
     .opposite = "left"},
    {.name = "up",
     .keys = {DIO_KEY_UP, DIO_KEY_W},
     .axis = DIO_AXIS_LEFT_Y,
     .axis_negative = true,
     .opposite = "down"},
    {.name = "down", .keys = {DIO_KEY_DOWN, DIO_KEY_S}, .axis = DIO_AXIS_LEFT_Y, .opposite = "up"},
    {.name = "zap", .keys = {DIO_KEY_SPACE}, .pad_buttons = {DIO_PAD_SOUTH}},
    {.name = "quit", .keys = {DIO_KEY_Q}},
    {0},
};

int main(int argc, char **argv)
{
    const dio_app_desc game = {.name = "arena",
                               .first_scene = &arena_scene,
                               .actions = actions,
                               .asset_folder = ASSET_FOLDER,
                               .glyphs = "ascii-outline"};
    return dio_main(&game, argc, argv);
}
