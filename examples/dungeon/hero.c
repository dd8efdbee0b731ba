/* What the hero can do with a turn. */
#include "dungeon.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { TURNS_TO_HEAL = 12 };

void say(struct play *play, const char *before, const char *subject, dio_color color,
         const char *format, ...)
{
    struct message *message = play->messages;
    memmove(message + 1, message, (MESSAGES - 1) * sizeof *message);
    *message =
        (struct message){.before = before, .subject = subject, .color = color, .turn = play->turn};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->after, sizeof message->after, format, arguments);
    va_end(arguments);
}

void refuse(struct play *play, const char *before, const char *subject, dio_color color,
            const char *after)
{
    if (play->messages[0].turn != play->turn || play->messages[0].before != before)
        say(play, before, subject, color, "%s", after);
}

void hero_wait(dio_app *app, struct play *play)
{
    level_look(app, play);
    monsters_act(app, play);
    if (++play->turn % TURNS_TO_HEAL == 0 && play->hp > 0 && play->hp < play->max_hp)
        play->hp++;
}

int32_t hero_next_rank(const struct play *play)
{
    return 10 * play->rank * (play->rank + 1);
}

static void fight(dio_app *app, struct play *play, struct monster *monster)
{
    const struct kind_facts *kind = &kind_facts[monster->kind];
    const int32_t harm = dio_random_int(dio_app_random(app), (play->attack + 1) / 2, play->attack);
    monster->hp -= harm;
    if (monster->hp > 0) {
        say(play, "You hit the ", kind->name, kind->ink, " for %d.", (int)harm);
        return;
    }
    say(play, "You slay the ", kind->name, kind->ink, ".");
    dio_entity_destroy(dio_object_entity(monster));
    play->experience += kind->hp;
    if (play->experience >= hero_next_rank(play)) {
        play->experience -= hero_next_rank(play);
        play->rank++;
        play->max_hp += 5;
        play->hp += 5;
        say(play, "", play->name, GOOD, " rises to rank %d!", (int)play->rank);
    }
}

static void pick_up(dio_app *app, struct play *play)
{
    uint8_t *tile = &play->level.tiles[map_index(play->x, play->y)];
    const struct tile_facts *facts = &tile_facts[*tile];
    if (*tile == TILE_STAIRS)
        say(play, "You stand on ", facts->name, facts->ink, ". Press > to go down.");
    if (*tile < TILE_GOLD)
        return;
    say(play, "You pick up ", facts->name, facts->ink, ".");
    if (*tile == TILE_GOLD)
        play->gold += play->floor * dio_random_int(dio_app_random(app), 5, 15);
    play->potions += *tile == TILE_POTION;
    play->attack += *tile == TILE_SWORD;
    play->armour += *tile == TILE_ARMOUR;
    if (*tile == TILE_AMULET)
        play->fate = FATE_WON;
    *tile = TILE_FLOOR;
}

void hero_step(dio_app *app, struct play *play, int32_t across, int32_t down)
{
    const int32_t x = play->x + across, y = play->y + down;
    if (!on_map(x, y) || play->level.tiles[map_index(x, y)] == TILE_WALL)
        return;
    struct monster *monster = monster_at(play, x, y);
    if (monster) {
        fight(app, play, monster);
    } else {
        play->x = x;
        play->y = y;
        pick_up(app, play);
    }
    hero_wait(app, play);
}

void hero_quaff(dio_app *app, struct play *play)
{
    const dio_color ink = tile_facts[TILE_POTION].ink;
    if (play->potions == 0) {
        refuse(play, "You have no ", "potion", ink, ".");
    } else if (play->hp == play->max_hp) {
        refuse(play, "You are unhurt, and keep the ", "potion", ink, ".");
    } else {
        play->potions--;
        play->hp = play->max_hp;
        say(play, "The ", "potion", ink, " heals all your wounds.");
        hero_wait(app, play);
    }
}

void hero_descend(dio_app *app, struct play *play)
{
    if (play->level.tiles[map_index(play->x, play->y)] != TILE_STAIRS || play->floor == FLOORS) {
        travel_to_stairs(app, play);
        return;
    }
    map_leave_floor(app, play);
    const struct floor_facts *floor = &floor_facts[play->floor++];
    level_make(app, play);
    say(play, "You climb down to ", floor->name, floor->stone, ".");
    play->turn++;
    save_write(app, play);
}
