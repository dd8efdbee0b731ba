/* The scene of a level: it builds the world from a map, runs its physics and decides what is next.
 */
#include "lantern.h"

static const float celebration_seconds = 2.2f;

struct level {
    const struct map *map;
    struct hero *hero;
    int32_t stars_before; /* to go back to, if the level is tried again */
    bool won;
    float won_seconds;
};

static dio_status populate(dio_scene *scene, float width)
{
    struct level *self = dio_scene_data(scene);
    dio_vec2 start = {0};
    for (int32_t row = 0; self->map->rows[row]; row++) {
        const char *symbols = self->map->rows[row];
        for (int32_t column = 0; symbols[column]; column++) {
            const dio_vec2 feet = {((float)column + 0.5f) * TILE, (float)(row + 1) * TILE};
            if (symbols[column] == '@')
                start = feet;
            TRY(actor_spawn(scene, symbols[column], feet));
        }
    }
    /* Last, so that he is drawn over the rest. */
    self->hero = hero_new(scene, start, width);
    return self->hero ? DIO_OK : DIO_ERR_MEMORY;
}

/* The camera follows a point ahead of the hero, to show more of what is to come. */
static dio_status aim_camera(dio_scene *scene, dio_entity *hero)
{
    dio_entity *ahead = dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type()));
    TRY(dio_entity_set_position(ahead, dio_xy(3 * TILE, 0)));
    TRY(dio_entity_set_parent(ahead, hero));
    return dio_camera_follow(scene, ahead, dio_xy(TILE, 0));
}

static dio_status level_init(dio_app *app, dio_scene *scene)
{
    struct level *self = dio_scene_data(scene);
    self->map = &maps[journey_of(app)->level - 1];
    self->stars_before = journey_of(app)->stars;
    TRY(sprites_define(scene));
    TRY(scenery_add(app, scene, &self->map->scenery));
    const dio_tilemap *ground = ground_new(scene, self->map->tiles, self->map->rows);
    if (!ground)
        return DIO_ERR_FILE;
    TRY(populate(scene, dio_tilemap_bounds(ground).width));
    TRY(dio_camera_set_bounds(scene, dio_tilemap_bounds(ground)));
    return aim_camera(scene, dio_object_entity(self->hero));
}

static void level_start(dio_app *app, dio_scene *scene)
{
    const struct level *self = dio_scene_data(scene);
    dio_scene_push(app, dio_scene_new(app, &hud_scene));
    textbox_open(app, self->map->story);
    jukebox_loop(app, SOUND_TRAIL);
}

static void leave(dio_app *app, dio_scene *scene, const dio_scene_desc *next,
                  dio_transition_kind kind)
{
    dio_scene_remove(app, dio_scene_find_named(app, "textbox"));
    dio_scene_remove(app, dio_scene_find_named(app, "hud"));
    route_to(app, scene, next, kind);
}

static void level_physics(dio_app *app, dio_scene *scene, float dt)
{
    const struct level *self = dio_scene_data(scene);
    actors_step(scene);
    hero_step(app, self->hero, dt);
}

static void celebrate(dio_app *app, dio_scene *scene, float dt)
{
    struct level *self = dio_scene_data(scene);
    light_fireworks(app, scene);
    self->won_seconds += dt;
    if (self->won_seconds < celebration_seconds)
        return;
    if (journey_of(app)->level == LEVELS) {
        leave(app, scene, &ending_scene, DIO_TRANSITION_FADE);
    } else {
        journey_of(app)->level++;
        leave(app, scene, &level_scene, DIO_TRANSITION_PUSH_LEFT);
    }
}

static void level_tick(dio_app *app, dio_scene *scene, float dt)
{
    const struct level *self = dio_scene_data(scene);
    if (dio_scene_in_transition(scene))
        return;
    if (self->won)
        celebrate(app, scene, dt);
    else if (dio_action_pressed(app, "pause") && self->hero->mood == MOOD_PLAYING)
        dio_scene_push(app, dio_scene_new(app, &pause_scene));
}

static void touch(dio_app *app, dio_scene *scene, const dio_collision *collision)
{
    const struct level *self = dio_scene_data(scene);
    const dio_collider other = dio_collision_other(collision, self->hero->collider);
    struct actor *actor =
        dio_object_find(app, dio_collider_owner(dio_scene_colliders(scene), other));
    if (actor && self->hero->mood == MOOD_PLAYING)
        actor->role->touch(app, actor, self->hero);
}

static void level_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    struct level *self = dio_scene_data(scene);
    struct journey *journey = journey_of(app);
    if (received->kind == DIO_SIGNAL_COLLISION_ENTER) {
        touch(app, scene, &received->collision);
    } else if (dio_signal_is(received, SIGNAL_LIT)) {
        self->won = true;
    } else if (dio_signal_is(received, SIGNAL_OUT)) {
        if (journey->lives > 0)
            hero_rekindle(self->hero);
        else
            dio_scene_push(app, dio_scene_new(app, &defeat_scene));
    } else if (dio_signal_is(received, SIGNAL_RETRY)) {
        journey->lives = FIRST_LIVES;
        journey->stars = self->stars_before;
        leave(app, scene, &level_scene, DIO_TRANSITION_FADE);
    } else if (dio_signal_is(received, SIGNAL_LEAVE)) {
        leave(app, scene, &menu_scene, DIO_TRANSITION_FADE);
    }
}

const dio_scene_desc level_scene = {
    .name = "level",
    .size = sizeof(struct level),
    .fields = (const dio_field[]){DIO_FIELD(struct level, won, DIO_FIELD_BOOL), {0}},
    .oninit = level_init,
    .onstart = level_start,
    .onphystick = level_physics,
    .ontick = level_tick,
    .onsignal = level_signal,
};
