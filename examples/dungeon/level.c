/* A floor of the dungeon: a room in each of twelve sectors, joined by corridors. */
#include "dungeon.h"

#include <string.h>

enum { ACROSS = 4, DOWN = 3, ROOMS = ACROSS * DOWN };
enum { SECTOR_COLUMNS = MAP_COLUMNS / ACROSS, SECTOR_ROWS = MAP_ROWS / DOWN };

struct room {
    int32_t left, top, right, bottom; /* of its floor, all included */
};

struct digger {
    dio_random *random;
    uint8_t *tiles;
    struct room rooms[ROOMS];
};

static dio_spot inside(const struct digger *digger, int32_t index)
{
    const struct room *room = &digger->rooms[index];
    const int32_t x = dio_random_int(digger->random, room->left, room->right);
    return (dio_spot){x, dio_random_int(digger->random, room->top, room->bottom)};
}

static void dig_room(struct digger *digger, int32_t index)
{
    const int32_t width = dio_random_int(digger->random, 7, SECTOR_COLUMNS - 4);
    const int32_t height = dio_random_int(digger->random, 4, SECTOR_ROWS - 4);
    struct room *room = &digger->rooms[index];
    room->left = index % ACROSS * SECTOR_COLUMNS +
                 dio_random_int(digger->random, 2, SECTOR_COLUMNS - 2 - width);
    room->top =
        index / ACROSS * SECTOR_ROWS + dio_random_int(digger->random, 2, SECTOR_ROWS - 2 - height);
    room->right = room->left + width - 1;
    room->bottom = room->top + height - 1;
    for (int32_t y = room->top; y <= room->bottom; y++)
        memset(&digger->tiles[map_index(room->left, y)], TILE_FLOOR, (size_t)width);
}

static void dig_towards(struct digger *digger, dio_spot *at, int32_t x, int32_t y)
{
    while (at->column != x || at->row != y) {
        at->column += (x > at->column) - (x < at->column);
        at->row += (y > at->row) - (y < at->row);
        digger->tiles[map_index(at->column, at->row)] = TILE_FLOOR;
    }
}

static void add_door(struct digger *digger, int32_t x, int32_t y)
{
    if (dio_random_int(digger->random, 0, 2) > 0)
        digger->tiles[map_index(x, y)] = TILE_DOOR;
}

/* To the room on the right or the one below. The corridor turns where their sectors meet. */
static void join(struct digger *digger, int32_t index, bool downward)
{
    const int32_t next = index + (downward ? ACROSS : 1);
    const struct room *from = &digger->rooms[index], *to = &digger->rooms[next];
    const dio_spot start = inside(digger, index);
    const dio_spot end = inside(digger, next);
    dio_spot at = start;
    if (downward) {
        dig_towards(digger, &at, at.column, next / ACROSS * SECTOR_ROWS);
        dig_towards(digger, &at, end.column, at.row);
        dig_towards(digger, &at, end.column, end.row);
        add_door(digger, start.column, from->bottom + 1);
        add_door(digger, end.column, to->top - 1);
    } else {
        dig_towards(digger, &at, next % ACROSS * SECTOR_COLUMNS, at.row);
        dig_towards(digger, &at, at.column, end.row);
        dig_towards(digger, &at, end.column, end.row);
        add_door(digger, from->right + 1, start.row);
        add_door(digger, to->left - 1, end.row);
    }
}

/* A ragged patch, or two rows of pillars. */
static void decorate(struct digger *digger, int32_t index)
{
    const struct room *room = &digger->rooms[index];
    const int32_t choice = dio_random_int(digger->random, 0, 3);
    const dio_spot middle = inside(digger, index);
    for (int32_t y = room->top; y <= room->bottom; y++)
        for (int32_t x = room->left; x <= room->right; x++) {
            const int32_t dx = x - middle.column, dy = 2 * (y - middle.row);
            const bool in_row = y == room->top + 1 || y == room->bottom - 1;
            if (choice < 2 && dx * dx + dy * dy < dio_random_int(digger->random, 8, 24))
                digger->tiles[map_index(x, y)] = choice ? TILE_WATER : TILE_MOSS;
            else if (choice == 2 && in_row && room->bottom - room->top > 3 && x < room->right &&
                     (x - room->left) % 3 == 1)
                digger->tiles[map_index(x, y)] = TILE_WALL;
        }
}

static dio_spot free_spot(const struct digger *digger, const struct play *play, int32_t room)
{
    for (;;) {
        const dio_spot spot = inside(digger, room);
        const enum tile tile = digger->tiles[map_index(spot.column, spot.row)];
        if (tile != TILE_WALL && tile < TILE_STAIRS && !monster_at(play, spot.column, spot.row))
            return spot;
    }
}

static void place(struct digger *digger, const struct play *play, int32_t room, enum tile tile)
{
    const dio_spot spot = free_spot(digger, play, room);
    digger->tiles[map_index(spot.column, spot.row)] = (uint8_t)tile;
}

static void spawn(const struct digger *digger, struct play *play, int32_t room, enum kind kind)
{
    const dio_spot spot = free_spot(digger, play, room);
    monster_add(
        play,
        (struct monster){.kind = kind, .x = spot.column, .y = spot.row, .hp = kind_facts[kind].hp});
}

/* Things are dealt to the other rooms in turn, so that none fills up. */
static void furnish(struct digger *digger, struct play *play)
{
    static const enum tile treasures[] = {TILE_SWORD,  TILE_GOLD, TILE_POTION, TILE_GOLD,
                                          TILE_ARMOUR, TILE_GOLD, TILE_POTION, TILE_GOLD};
    const int32_t first = dio_random_int(digger->random, 0, ROOMS - 1);
    const int32_t last = (first + ROOMS / 2) % ROOMS;
    place(digger, play, last, play->floor < FLOORS ? TILE_STAIRS : TILE_AMULET);
    if (play->floor == FLOORS)
        spawn(digger, play, last, DRAGON);
    int32_t dealt = dio_random_int(digger->random, 0, ROOMS - 2);
    for (size_t i = 0; i < sizeof treasures / sizeof *treasures; i++, dealt += 3)
        place(digger, play, (first + 1 + dealt % (ROOMS - 1)) % ROOMS, treasures[i]);
    for (int32_t i = 0; i < 6 + 2 * play->floor; i++, dealt += 3) {
        const int32_t kind = play->floor - dio_random_int(digger->random, 0, 2);
        spawn(digger, play, (first + 1 + dealt % (ROOMS - 1)) % ROOMS,
              kind > 0 ? (enum kind)kind : RAT);
    }
    const dio_spot start = free_spot(digger, play, first);
    play->x = start.column;
    play->y = start.row;
}

void level_make(dio_app *app, struct play *play)
{
    DIO_FOR_EACH(struct monster, monster, play->monsters, &monster_type)
        dio_entity_destroy(dio_object_entity(monster));
    memset(&play->level, 0, sizeof play->level);
    struct digger digger = {.random = dio_app_random(app), .tiles = play->level.tiles};
    for (int32_t room = 0; room < ROOMS; room++)
        dig_room(&digger, room);
    /* Each row of rooms is joined throughout, and to the next row at least once. */
    for (int32_t row = 0; row < DOWN; row++) {
        const int32_t link = dio_random_int(digger.random, 0, ACROSS - 1);
        for (int32_t column = 0; column < ACROSS; column++) {
            if (column < ACROSS - 1)
                join(&digger, row * ACROSS + column, false);
            if (row < DOWN - 1 && (column == link || dio_random_int(digger.random, 0, 2) == 0))
                join(&digger, row * ACROSS + column, true);
        }
    }
    for (int32_t room = 0; room < ROOMS; room++)
        decorate(&digger, room);
    furnish(&digger, play);
    level_look(app, play);
}

static bool is_opaque(void *user, int32_t x, int32_t y)
{
    const enum tile tile = ((const struct level *)user)->tiles[map_index(x, y)];
    return tile == TILE_WALL || tile == TILE_DOOR;
}

static int32_t real_cost(void *user, int32_t x, int32_t y)
{
    return ((const struct level *)user)->tiles[map_index(x, y)] != TILE_WALL;
}

static int32_t known_cost(void *user, int32_t x, int32_t y)
{
    return ((const struct level *)user)->seen[map_index(x, y)] ? real_cost(user, x, y) : 0;
}

dio_terrain level_terrain(struct play *play, bool known)
{
    return (dio_terrain){.width = MAP_COLUMNS,
                         .height = MAP_ROWS,
                         .opaque = is_opaque,
                         .cost = known ? known_cost : real_cost,
                         .user = &play->level};
}

void level_look(dio_app *app, struct play *play)
{
    const dio_terrain terrain = level_terrain(play, false);
    dio_sight_compute(app, &terrain, (dio_spot){play->x, play->y}, SIGHT, play->visible);
    for (int32_t i = 0; i < MAP_CELLS; i++)
        play->level.seen[i] |= play->visible[i];
}
