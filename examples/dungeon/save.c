/* The saved game and the best score. */
#include "dungeon.h"

#include <string.h>

enum { MOST_OF_ANYTHING = 10000 };

#define NUMBER(member) DIO_FIELD(struct play, member, DIO_FIELD_INT)
#define NUMBERS(member) DIO_FIELD_ARRAY(struct play, member, DIO_FIELD_INT)

/* What scripts and saves both have. */
#define HERO_AND_LEVEL \
    DIO_FIELD(struct play, name, DIO_FIELD_STRING), NUMBER(floor), NUMBER(x), NUMBER(y), \
        NUMBER(hp), NUMBER(max_hp), NUMBER(rank), NUMBER(experience), NUMBER(attack), \
        NUMBER(armour), NUMBER(potions), NUMBER(gold), NUMBER(turn), \
        DIO_FIELD_ARRAY(struct play, level.tiles, DIO_FIELD_UINT), \
        DIO_FIELD_ARRAY(struct play, level.seen, DIO_FIELD_BOOL)

static const char *const fate_names[] = {"alive", "dead", "won", NULL};

const dio_field play_fields[] = {
    HERO_AND_LEVEL, DIO_FIELD(struct play, fate, DIO_FIELD_ENUM, fate_names), {0}};

static const dio_field save_fields[] = {
    HERO_AND_LEVEL,
    NUMBER(saved.count),
    NUMBERS(saved.kinds),
    NUMBERS(saved.x),
    NUMBERS(saved.y),
    NUMBERS(saved.hp),
    DIO_FIELD_ARRAY(struct play, saved.awake, DIO_FIELD_BOOL),
    {0},
};

static const dio_field record_fields[] = {DIO_FIELD(struct record, name, DIO_FIELD_STRING),
                                          DIO_FIELD(struct record, score, DIO_FIELD_INT),
                                          {0}};

void save_write(dio_app *app, struct play *play)
{
    memset(&play->saved, 0, sizeof play->saved);
    DIO_FOR_EACH(struct monster, monster, play->monsters, &monster_type) {
        const int32_t i = play->saved.count++;
        play->saved.kinds[i] = (int32_t)monster->kind;
        play->saved.x[i] = monster->x;
        play->saved.y[i] = monster->y;
        play->saved.hp[i] = monster->hp;
        play->saved.awake[i] = monster->awake;
    }
    dio_storage_save(app, "game", save_fields, play);
}

static bool within(int32_t value, int32_t least, int32_t most)
{
    return value >= least && value <= most;
}

/* A save can come from another version, and its numbers index the tables. */
static bool is_playable(const struct play *play)
{
    const int32_t counts[] = {play->experience, play->attack, play->armour, play->potions,
                              play->gold};
    bool sound = within(play->floor, 1, FLOORS) && on_map(play->x, play->y) &&
                 within(play->max_hp, 1, MOST_OF_ANYTHING) && within(play->hp, 1, play->max_hp) &&
                 within(play->rank, 1, 100) && within(play->turn, 0, INT32_MAX / 2) &&
                 within(play->saved.count, 0, MOST_MONSTERS);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        sound &= within(counts[i], 0, MOST_OF_ANYTHING);
    for (int32_t i = 0; i < MAP_CELLS; i++)
        sound &= play->level.tiles[i] < TILES;
    for (int32_t i = 0; sound && i < play->saved.count; i++)
        sound = within(play->saved.kinds[i], 0, KINDS - 1) &&
                on_map(play->saved.x[i], play->saved.y[i]) &&
                within(play->saved.hp[i], 1, MOST_OF_ANYTHING);
    return sound;
}

bool save_read(dio_app *app, struct play *play)
{
    return dio_storage_load(app, "game", save_fields, play) == DIO_OK && is_playable(play);
}

void save_wake(struct play *play)
{
    for (int32_t i = 0; i < play->saved.count; i++)
        monster_add(play,
                    (struct monster){(enum kind)play->saved.kinds[i], play->saved.x[i],
                                     play->saved.y[i], play->saved.hp[i], play->saved.awake[i]});
}

int32_t save_score(const struct play *play)
{
    return play->gold + 100 * play->floor + (play->fate == FATE_WON ? 1000 : 0);
}

struct record save_best(dio_app *app)
{
    struct record best = {0};
    dio_storage_load(app, "best", record_fields, &best);
    return best;
}

void save_finish(dio_app *app, const struct play *play)
{
    struct record record = {.score = save_score(play)};
    memcpy(record.name, play->name, sizeof record.name);
    if (record.score > save_best(app).score)
        dio_storage_save(app, "best", record_fields, &record);
    dio_storage_remove(app, "game");
}
