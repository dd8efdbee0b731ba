/* Monsters: they sleep until they are seen, and then follow a map of distances to the hero. */
#include "dungeon.h"

#include <stdlib.h>

static const char *const kind_names[] = {"rat",  "bat",    "goblin", "skeleton",
                                         "ogre", "wraith", "dragon", NULL};

const dio_type monster_type = {
    .tid = DIO_TID_USER,
    .name = "monster",
    .size = sizeof(struct monster),
    .fields = (const dio_field[]){DIO_FIELD(struct monster, kind, DIO_FIELD_ENUM, kind_names),
                                  DIO_FIELD(struct monster, x, DIO_FIELD_INT),
                                  DIO_FIELD(struct monster, y, DIO_FIELD_INT),
                                  DIO_FIELD(struct monster, hp, DIO_FIELD_INT),
                                  DIO_FIELD(struct monster, awake, DIO_FIELD_BOOL),
                                  {0}},
};

void monster_add(struct play *play, struct monster monster)
{
    dio_entity *entity = dio_entity_new(play->monsters, DIO_TYPES(&monster_type));
    if (entity)
        *(struct monster *)dio_entity_get(entity, &monster_type) = monster;
}

struct monster *monster_at(const struct play *play, int32_t x, int32_t y)
{
    DIO_FOR_EACH(struct monster, monster, play->monsters, &monster_type)
        if (monster->x == x && monster->y == y)
            return monster;
    return NULL;
}

static int32_t steps_from_hero(const struct play *play, const struct monster *monster)
{
    const int32_t across = abs(monster->x - play->x), down = abs(monster->y - play->y);
    return across > down ? across : down;
}

struct monster *monster_nearest(const struct play *play)
{
    struct monster *nearest = NULL;
    DIO_FOR_EACH(struct monster, monster, play->monsters, &monster_type)
        if (play->visible[map_index(monster->x, monster->y)] &&
            (!nearest || steps_from_hero(play, monster) < steps_from_hero(play, nearest)))
            nearest = monster;
    return nearest;
}

static void attack(dio_app *app, struct play *play, const struct kind_facts *kind)
{
    const int32_t blow = dio_random_int(dio_app_random(app), 1, kind->attack);
    const int32_t harm = blow - dio_random_int(dio_app_random(app), 0, play->armour);
    if (harm <= 0) {
        say(play, "The ", kind->name, kind->ink, " misses you.");
        return;
    }
    say(play, "The ", kind->name, kind->ink, " hits you for %d.", (int)harm);
    play->hp = harm < play->hp ? play->hp - harm : 0;
    if (play->hp == 0) {
        play->fate = FATE_DEAD;
        play->killer = kind->name;
    }
}

static void act(dio_app *app, struct play *play, struct monster *monster, const int32_t *distances)
{
    const struct kind_facts *kind = &kind_facts[monster->kind];
    const dio_terrain terrain = level_terrain(play, false);
    const dio_spot at = {monster->x, monster->y};
    dio_spot next = dio_distances_toward(app, &terrain, distances, at);
    if (kind->coward && 3 * monster->hp <= kind->hp) {
        /* It is limping, so that it can be caught. */
        next = play->turn % 2 ? dio_distances_away(app, &terrain, distances, at) : at;
    } else if (kind->erratic && dio_random_int(dio_app_random(app), 0, 2) == 0) {
        const struct direction *way =
            &directions[dio_random_int(dio_app_random(app), 0, DIRECTIONS - 1)];
        next = (dio_spot){at.column + way->across, at.row + way->down};
    }
    if (next.column == play->x && next.row == play->y) {
        attack(app, play, kind);
    } else if (on_map(next.column, next.row) &&
               play->level.tiles[map_index(next.column, next.row)] != TILE_WALL &&
               !monster_at(play, next.column, next.row)) {
        monster->x = next.column;
        monster->y = next.row;
    }
}

void monsters_act(dio_app *app, struct play *play)
{
    int32_t distances[MAP_CELLS];
    bool measured = false;
    DIO_FOR_EACH(struct monster, monster, play->monsters, &monster_type) {
        /* Sight is symmetric, so a monster that the hero sees also sees the hero. */
        if (!monster->awake) {
            monster->awake = play->visible[map_index(monster->x, monster->y)];
            continue;
        }
        const dio_terrain terrain = level_terrain(play, false);
        measured = measured || dio_distances_compute(app, &terrain, &(dio_spot){play->x, play->y},
                                                     1, distances) == DIO_OK;
        if (measured && play->fate == FATE_ALIVE)
            act(app, play, monster, distances);
    }
}
