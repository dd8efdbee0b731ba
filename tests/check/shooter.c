/*
 * A game whose unnamed entities come and go. EDIT in the environment stands for changes to its
 * source: a list of words, each a refactor or a bug.
 */
#include <diorama/diorama.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SPAWN_EVERY = 7,
    LIFE = 20,
    EVENT = 24,
    ENDING = 50,
    MOST_MOTES = 5000,
    MOST_BLOCK = 50000000
};

struct foe {
    int32_t hp, age, armour;
};

struct count {
    int32_t ticks;
};

struct mover {
    dio_vec2 speed;
};

struct level {
    int32_t score, depth;
    uint64_t luck;
    uint8_t tiles[64];
    char letters[2];
    const char *motto;
    dio_entity *player, *boss, *spark, *pet;
    dio_layer *effects;
    dio_sound shot, extra;
    dio_entity *motes[MOST_MOTES];
    int32_t mote_count;
};

static dio_field foe_fields[4] = {DIO_FIELD(struct foe, hp, DIO_FIELD_INT),
                                  DIO_FIELD(struct foe, age, DIO_FIELD_INT)};
static const dio_field count_fields[] = {DIO_FIELD(struct count, ticks, DIO_FIELD_INT), {0}};
static const dio_field mover_fields[] = {DIO_FIELD(struct mover, speed, DIO_FIELD_VEC2), {0}};

#define TYPE(number, called, data, list) \
    { \
        .tid = DIO_TID_USER + (number), .name = (called), .size = sizeof(data), .fields = (list) \
    }
static dio_type foe = TYPE(0, "foe", struct foe, foe_fields);
static dio_type mover = TYPE(1, "mover", struct mover, mover_fields);
static dio_type poison = TYPE(2, "poison", struct count, count_fields);
static dio_type rules = TYPE(3, "rules", struct count, count_fields);
static dio_type stunned = TYPE(4, "stunned", char, NULL);
static dio_type spark = TYPE(5, "spark", struct count, count_fields);
static dio_type helper = TYPE(6, "helper", char, NULL);

static const dio_type hoard = TYPE(7, "hoard", char[2 * MOST_BLOCK], NULL);

static bool edited(const char *word)
{
    const char *edits = getenv("EDIT");
    const size_t length = strlen(word);
    for (const char *at = edits; at && (at = strstr(at, word)); at++)
        if ((at == edits || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static void edit_types(void)
{
    const dio_field hp = foe_fields[0];
    if (edited("add-field"))
        foe_fields[2] = (dio_field)DIO_FIELD(struct foe, armour, DIO_FIELD_INT);
    if (edited("remove-field"))
        foe_fields[1] = (dio_field){0};
    if (edited("remove-fields"))
        poison.fields = NULL;
    if (edited("rename-field"))
        foe_fields[1].name = "years";
    if (edited("reorder-fields")) {
        foe_fields[0] = foe_fields[1];
        foe_fields[1] = hp;
    }
    if (edited("renumber")) {
        foe.tid = poison.tid;
        poison.tid = mover.tid;
        mover.tid = DIO_TID_USER + 90;
    }
    if (edited("rename-types")) {
        foe.name = "enemy";
        poison.name = "venom";
        rules.name = "settings";
    }
    if (edited("other-type")) {
        poison.name = "burn";
        poison.tid = DIO_TID_USER + 91;
    }
    if (edited("same-names"))
        mover.name = "foe";
    spark.cosmetic = !edited("plain-sparks");
}

static dio_entity *add_foe(dio_container *container, int32_t hp)
{
    const dio_type *place = dio_transform_type();
    dio_entity *entity = edited("reorder-components")
                             ? dio_entity_new(container, DIO_TYPES(&mover, &foe, place))
                             : dio_entity_new(container, DIO_TYPES(place, &foe, &mover));
    ((struct foe *)dio_entity_get(entity, &foe))->hp = hp;
    if (edited("glow"))
        dio_entity_add(entity, &spark);
    return entity;
}

static dio_entity *add_mote(dio_container *container, float speed)
{
    dio_entity *entity = dio_entity_new(container, DIO_TYPES(dio_transform_type(), &mover));
    ((struct mover *)dio_entity_get(entity, &mover))->speed = dio_xy(speed, 1);
    return entity;
}

static int32_t number_option(dio_app *app, const char *name)
{
    const char *text = dio_app_option(app, name);
    return text ? (int32_t)strtol(text, NULL, 10) : 0;
}

static dio_status level_init(dio_app *app, dio_scene *scene)
{
    static const char wav[] =
        "RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\xbb\0\0\0\x77\1\0\2\0\x10\0"
        "data\x08\0\0\0\0\x40\0\x40\0\x40\0\x40";
    struct level *self = dio_scene_data(scene);
    dio_container *container = dio_scene_container(scene);
    self->depth = number_option(app, "level") + (dio_app_option(app, "hard") ? 100 : 0);
    self->effects = dio_layer_new(
        scene, &(dio_layer_desc){.name = "effects", .cosmetic = !edited("plain-layer")});
    self->player = add_foe(container, 3);
    self->boss = add_foe(container, 9);
    dio_entity_set_name(self->player, edited("swap-names") ? "boss" : "player");
    dio_entity_set_name(self->boss, edited("swap-names") ? "player" : "boss");
    dio_container_push_singleton(container, &rules, dio_object_new(app, &rules));
    self->motto = self->letters;
    if (edited("pets"))
        dio_entity_set_name(self->pet = add_mote(dio_app_container(app), 0), "pet");
    if (edited("helper"))
        dio_container_push(container, dio_object_new(app, &helper));
    if (edited("address"))
        self->luck = (uintptr_t)&foe;
    self->mote_count = number_option(app, "motes") + edited("one-mote-more");
    for (int32_t index = 0; index < self->mote_count; index++)
        self->motes[index] = add_mote(container, (float)(index % 5));
    for (int32_t index = 0; edited("counters") && index < self->mote_count; index++)
        ((struct count *)dio_entity_add(self->motes[index], &rules))->ticks =
            index == 99 && edited("count");
    if (edited("lose-mote"))
        dio_entity_destroy(self->motes[--self->mote_count - 3]);
    dio_sound_load_memory(app, "extra.wav", wav, sizeof wav - 1, &self->extra);
    return dio_sound_load_memory(app, edited("rename-sound") ? "pew.wav" : "shot.wav", wav,
                                 sizeof wav - 1, &self->shot);
}

static void age_foes(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    DIO_EACH(struct foe, one, batch) {
        dio_entity *entity = dio_object_entity(one);
        if (++one->age == LIFE && !dio_object_name(entity))
            dio_entity_destroy(entity);
    }
}

static void move(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    DIO_EACH(struct mover, one, batch) {
        dio_transform *place = dio_entity_get(dio_object_entity(one), dio_transform_type());
        place->position.x += one->speed.x + 0.5f;
    }
}

/* One at a time, which shifts the SIDs and the slots of the types that it shares with the rest. */
static void add_effects(dio_container *container, struct level *self, int64_t frame)
{
    if (self->spark)
        dio_entity_destroy(self->spark);
    self->spark = NULL;
    if (edited("sparks"))
        self->spark = dio_entity_new(container, DIO_TYPES(dio_transform_type(), &spark, &mover));
    else if (edited("embers"))
        self->spark = dio_entity_new(container, DIO_TYPES(dio_transform_type(), &mover, &spark));
    else if (edited("dust"))
        dio_layer_add(self->effects, self->spark = add_mote(container, (float)frame));
}

static void give(dio_entity *owner, const dio_type *type)
{
    struct count *count = dio_entity_add(owner, type);
    if (type == &poison)
        count->ticks = 30;
}

static void change_swarm(struct level *self)
{
    struct mover *one = dio_entity_get(self->motes[500], &mover);
    struct mover *other = dio_entity_get(self->motes[505], &mover);
    (edited("other-mote") ? other : one)->speed.y = edited("mote-value") ? 3 : 2;
    give(self->motes[edited("other-mote-poisoned") ? 601 : 600], &poison);
}

static void commit_event(dio_app *app, dio_container *container, struct level *self)
{
    struct foe *third = dio_object_find_sid(app, foe.tid, 4);
    struct foe *fourth = dio_object_find_sid(app, foe.tid, 5);
    third->hp -= edited("foe-value") ? 2 : 1;
    self->tiles[edited("element") ? 38 : 37] = 4;
    give(edited("other-owner") ? self->player : self->boss, &poison);
    give(dio_object_entity(edited("other-foe") ? fourth : third), &poison);
    give(edited("other-tag") ? self->player : self->boss, &stunned);
    if (edited("one-more"))
        add_foe(container, 5);
    if (edited("replace")) {
        dio_entity_destroy(dio_object_entity(fourth));
        add_foe(container, 5);
    }
    if (edited("add-sound"))
        dio_sound_play(app, self->extra);
    if (edited("random"))
        dio_random_bits(dio_app_random(app));
    if (edited("exit"))
        _exit(0);
    if (edited("greed"))
        dio_object_new(app, &hoard);
    if (self->mote_count > 1000)
        change_swarm(self);
}

/* In frames in which nothing else comes or goes. */
static void commit_quiet_events(dio_app *app, struct level *self, int64_t frame)
{
    if (frame == EVENT + 1 && edited("motto"))
        self->letters[0] = 'a';
    if (frame == EVENT + 1 && edited("pets"))
        dio_entity_set_name(dio_object_entity(dio_object_find_sid(app, foe.tid, 4)), "pet");
    if (frame == EVENT + 5 && edited("pets"))
        dio_entity_set_name(self->pet, NULL);
    while (frame > EVENT && edited("thin") && self->mote_count > (frame == EVENT + 1 ? 900 : 400))
        dio_entity_destroy(self->motes[--self->mote_count]);
}

static dio_status ending_init(dio_app *app, dio_scene *scene)
{
    (void)app;
    ((struct count *)dio_scene_data(scene))->ticks = edited("incoming") ? 4 : 3;
    return dio_entity_set_name(add_foe(dio_scene_container(scene), 1), "player");
}

static const dio_scene_desc ending = {
    .name = "ending", .size = sizeof(struct count), .fields = count_fields, .oninit = ending_init};

static void level_tick(dio_app *app, dio_scene *scene, float dt)
{
    struct level *self = dio_scene_data(scene);
    dio_container *container = dio_scene_container(scene);
    const int64_t frame = dio_app_frame_number(app);
    add_effects(container, self, frame);
    if (frame % SPAWN_EVERY == 0 && !(frame == 28 && edited("one-less"))) {
        add_foe(container, 5);
        dio_sound_play(app, self->shot);
    }
    if (frame % 3 == 0 && !(frame == 27 && edited("no-bullet"))) {
        dio_entity **oldest = &self->motes[frame % 12];
        if (*oldest)
            dio_entity_destroy(*oldest);
        *oldest = add_mote(container, 2);
    }
    if (frame == EVENT)
        commit_event(app, container, self);
    commit_quiet_events(app, self, frame);
    if (frame == ENDING)
        dio_scene_transition(app, &(dio_transition_desc){.from = scene,
                                                         .to = dio_scene_new(app, &ending),
                                                         .kind = DIO_TRANSITION_FADE,
                                                         .seconds = 0.1f});
    self->score += dio_key_pressed(app, DIO_KEY_SPACE);
    dio_system_run(container, &foe, age_foes, NULL, dt);
    dio_system_run(container, &mover, move, NULL, dt);
    while (frame == EVENT && edited("hang"))
        pause();
}

static void level_draw(dio_app *app, dio_scene *scene)
{
    const struct level *self = dio_scene_data(scene);
    dio_draw_text(app, "Hi", dio_xy(4, 4), dio_rgb(255, edited("ink") ? 0 : 255, 255),
                  &(dio_text_style){.bold = edited("bold")});
    dio_draw_point(app, dio_xy(9, 1), dio_rgb(10, 20, edited("pixel") ? 31 : 30));
    if (edited("draw-mote") && self->mote_count > 1000)
        ((struct mover *)dio_entity_get(self->motes[700], &mover))->speed.y++;
}

static void level_destroy(dio_app *app, dio_scene *scene)
{
    const struct level *self = dio_scene_data(scene);
    dio_sound_unload(app, self->shot);
    dio_sound_unload(app, self->extra);
}

/* With "greed", one large block is refused. */
static void *resize(void *user, void *block, size_t size)
{
    (void)user;
    if (size == 0)
        free(block);
    return size == 0 || size > MOST_BLOCK ? NULL : realloc(block, size);
}

int main(int argc, char **argv)
{
    static const dio_field fields[] = {DIO_FIELD(struct level, score, DIO_FIELD_INT),
                                       DIO_FIELD(struct level, depth, DIO_FIELD_INT),
                                       DIO_FIELD(struct level, luck, DIO_FIELD_UINT),
                                       DIO_FIELD(struct level, motto, DIO_FIELD_STRING_POINTER),
                                       DIO_FIELD_ARRAY(struct level, tiles, DIO_FIELD_UINT),
                                       {0}};
    static const dio_scene_desc level = {.name = "level",
                                         .size = sizeof(struct level),
                                         .fields = fields,
                                         .oninit = level_init,
                                         .ontick = level_tick,
                                         .ondraw = level_draw,
                                         .ondestroy = level_destroy};
    static const dio_option options[] = {{"level", "N", "start there"},
                                         {"hard", NULL, "make it so"},
                                         {"motes", "N", "add a swarm"},
                                         {0}};
    edit_types();
    return dio_main(&(dio_app_desc){.name = "shooter",
                                    .width = 16,
                                    .height = 8,
                                    .text_columns = 8,
                                    .first_scene = &level,
                                    .options = options,
                                    .allocator.resize = resize},
                    argc, argv);
}
