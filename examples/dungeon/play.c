/* The scene "play": it holds the game, and turns each stroke into a turn. */
#include "dungeon.h"

#include <stdio.h>

static void fade(dio_app *app, dio_scene *from, dio_scene *to)
{
    const dio_transition_desc desc = {
        .from = from, .to = to, .kind = DIO_TRANSITION_FADE, .seconds = 0.2f, .stop_signals = true};
    if (!from || dio_scene_in_transition(from) || dio_scene_transition(app, &desc) != DIO_OK)
        dio_scene_free(app, to);
}

void play_begin(dio_app *app, const char *name)
{
    dio_scene *scene = dio_scene_new(app, &play_scene);
    if (!scene)
        return;
    struct play *play = dio_scene_data(scene);
    *play = (struct play){.hp = 24, .max_hp = 24, .rank = 1, .attack = 4, .potions = 1};
    if (name)
        snprintf(play->name, sizeof play->name, "%s", name);
    if (name || save_read(app, play))
        fade(app, dio_scene_find_named(app, "title"), scene);
    else
        dio_scene_free(app, scene);
}

void play_leave(dio_app *app)
{
    dio_scene_remove(app, dio_scene_find_named(app, "map"));
    fade(app, dio_scene_find_named(app, "play"), dio_scene_new(app, &title_scene));
}

struct play *play_find(dio_app *app)
{
    const dio_scene *scene = dio_scene_find_named(app, "play");
    return scene ? dio_scene_data(scene) : NULL;
}

static dio_status play_init(dio_app *app, dio_scene *scene)
{
    struct play *play = dio_scene_data(scene);
    play->monsters = dio_scene_container(scene);
    if (play->floor > 0) {
        save_wake(play);
        level_look(app, play);
        say(play, "Welcome back, ", play->name, GOLD, ".");
    } else {
        play->floor = 1;
        level_make(app, play);
        say(play, "Welcome, ", play->name, GOLD, ". The amulet lies on floor %d.", FLOORS);
    }
    return DIO_OK;
}

static void play_start(dio_app *app, dio_scene *scene)
{
    map_open(app, dio_scene_data(scene));
}

static void end_if_over(dio_app *app, struct play *play)
{
    if (play->fate == FATE_ALIVE)
        return;
    play->travel = TRAVEL_NONE;
    save_finish(app, play);
    dio_scene_push(app, dio_scene_new(app, &ending_scene));
}

static void obey(dio_app *app, struct play *play, const dio_signal *received)
{
    for (const struct direction *way = directions; way < directions + DIRECTIONS; way++)
        if (dio_action_struck(app, way->action, received))
            hero_step(app, play, way->across, way->down);
    if (dio_action_struck(app, "rest", received)) {
        hero_wait(app, play);
    } else if (dio_action_struck(app, "explore", received)) {
        travel_explore(app, play);
    } else if (dio_action_struck(app, "quaff", received)) {
        hero_quaff(app, play);
    } else if (dio_action_struck(app, "descend", received)) {
        hero_descend(app, play);
    } else if (dio_action_struck(app, "help", received)) {
        dio_scene_push(app, dio_scene_new(app, &help_scene));
    } else if (dio_action_struck(app, "save", received)) {
        save_write(app, play);
        play_leave(app);
    }
}

static void play_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    struct play *play = dio_scene_data(scene);
    if (play->fate != FATE_ALIVE)
        return;
    dio_spot pointed;
    if (received->kind == DIO_SIGNAL_QUIT) {
        save_write(app, play);
    } else if (received->kind == DIO_SIGNAL_MOUSE_MOVE) {
        play->pointing = true;
    } else if (received->kind == DIO_SIGNAL_MOUSE_BUTTON && received->down) {
        if (received->mouse.button == DIO_MOUSE_LEFT && map_pointed(app, play, &pointed))
            travel_to(app, play, pointed);
    } else if (received->kind == DIO_SIGNAL_STROKE ||
               (received->kind == DIO_SIGNAL_PAD_BUTTON && received->down)) {
        play->pointing = false;
        play->travel = TRAVEL_NONE;
        obey(app, play, received);
    }
    end_if_over(app, play);
}

static void play_tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    struct play *play = dio_scene_data(scene);
    if (play->travel != TRAVEL_NONE) {
        travel_advance(app, play);
        end_if_over(app, play);
    }
    map_follow(app, play);
}

static void play_draw(dio_app *app, dio_scene *scene)
{
    panel_draw(app, dio_scene_data(scene));
}

const dio_scene_desc play_scene = {
    .name = "play",
    .size = sizeof(struct play),
    .fields = play_fields,
    .oninit = play_init,
    .onstart = play_start,
    .ontick = play_tick,
    .onsignal = play_signal,
    .ondraw = play_draw,
};
