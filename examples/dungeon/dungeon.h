/* A small roguelike: five floors down to the amulet. What its files share. */
#ifndef DUNGEON_H
#define DUNGEON_H

#include <diorama/diorama.h>

enum { MAP_COLUMNS = 72, MAP_ROWS = 33, MAP_CELLS = MAP_COLUMNS * MAP_ROWS, FLOORS = 5 };
enum { SIGHT = 9, MOST_MONSTERS = 24, MESSAGES = 12, NAME_COLUMNS = 18, DIRECTIONS = 8 };

/* The sidebar's columns and the log's rows, inside their borders. */
enum { SIDEBAR_COLUMNS = 22, LOG_ROWS = 4 };

extern const dio_color NIGHT, TEXT, DIM, LINE, GOLD, DANGER, GOOD, NONE;

/* Saves hold these numbers, so new tiles and kinds of monster go last. */
enum tile {
    TILE_WALL,
    TILE_FLOOR,
    TILE_DOOR,
    TILE_WATER,
    TILE_MOSS,
    TILE_STAIRS,
    TILE_GOLD,
    TILE_POTION,
    TILE_SWORD,
    TILE_ARMOUR,
    TILE_AMULET,
    TILES
};

enum kind { RAT, BAT, GOBLIN, SKELETON, OGRE, WRAITH, DRAGON, KINDS };
enum fate { FATE_ALIVE, FATE_DEAD, FATE_WON };

struct tile_facts {
    const char *name;
    uint32_t code;
    dio_color ink; /* none for the floor's own stone */
};

struct kind_facts {
    const char *name;
    uint32_t code;
    dio_color ink;
    int32_t hp, attack;
    bool erratic, coward;
};

struct floor_facts {
    const char *name;
    dio_color stone;
};

struct direction {
    const char *action;
    int32_t across, down;
};

extern const struct tile_facts tile_facts[TILES];
extern const struct kind_facts kind_facts[KINDS];
extern const struct floor_facts floor_facts[FLOORS];
extern const struct direction directions[DIRECTIONS];

struct monster {
    enum kind kind;
    int32_t x, y, hp;
    bool awake;
};

extern const dio_type monster_type;

/* A line of the log, with one coloured subject. */
struct message {
    const char *before, *subject;
    dio_color color;
    char after[64];
    int32_t turn;
};

struct level {
    uint8_t tiles[MAP_CELLS];
    bool seen[MAP_CELLS];
};

/* The data of the scene "play": a whole game, but for the monsters in the scene's container. */
struct play {
    char name[DIO_LINE_MAX + 1];
    int32_t floor, x, y, hp, max_hp, rank, experience, attack, armour, potions, gold, turn;
    enum fate fate;
    struct level level;

    /* The monsters as a save has them; otherwise unused. */
    struct {
        int32_t count, kinds[MOST_MONSTERS], x[MOST_MONSTERS], y[MOST_MONSTERS], hp[MOST_MONSTERS];
        bool awake[MOST_MONSTERS];
    } saved;

    dio_container *monsters;
    dio_uid map; /* the newest scene that shows the level */
    bool visible[MAP_CELLS];
    struct message messages[MESSAGES]; /* the newest first */
    const char *killer;
    enum { TRAVEL_NONE, TRAVEL_TO_GOAL, TRAVEL_EXPLORING } travel;
    dio_spot goal;
    bool pointing; /* the mouse has moved since the last key */
};

static inline int32_t map_index(int32_t x, int32_t y)
{
    return y * MAP_COLUMNS + x;
}

static inline bool on_map(int32_t x, int32_t y)
{
    return x >= 0 && x < MAP_COLUMNS && y >= 0 && y < MAP_ROWS;
}

/* level.c */

/* Digs the hero's floor, and puts the hero and the monsters on it. */
void level_make(dio_app *app, struct play *play);
/* The level as it is or, with `known`, as far as the hero has seen it. */
dio_terrain level_terrain(struct play *play, bool known);
/* Works out what the hero sees, and remembers it. */
void level_look(dio_app *app, struct play *play);

/* monster.c */

void monster_add(struct play *play, struct monster monster);
struct monster *monster_at(const struct play *play, int32_t x, int32_t y);
/* The nearest monster in sight, or NULL. */
struct monster *monster_nearest(const struct play *play);
void monsters_act(dio_app *app, struct play *play);

/* hero.c. Each of the first four takes a turn, unless it is refused. */

void hero_step(dio_app *app, struct play *play, int32_t across, int32_t down);
void hero_wait(dio_app *app, struct play *play);
void hero_quaff(dio_app *app, struct play *play);
void hero_descend(dio_app *app, struct play *play);
/* The experience that the next rank takes. */
int32_t hero_next_rank(const struct play *play);
/* Adds a line to the log. */
void say(struct play *play, const char *before, const char *subject, dio_color color,
         const char *format, ...) DIO_PRINTF(5, 6);
/* Says why a key does nothing: once, however long it is held. */
void refuse(struct play *play, const char *before, const char *subject, dio_color color,
            const char *after);

/* travel.c */

/* Stores the way to a place over known ground, and returns its steps; 0 or less if there is none.
 */
int32_t travel_path(dio_app *app, struct play *play, dio_spot goal, dio_spot steps[MAP_CELLS]);
void travel_to(dio_app *app, struct play *play, dio_spot goal);
void travel_to_stairs(dio_app *app, struct play *play);
/* Makes for the nearest monster in sight, or else the nearest treasure or unexplored place. */
void travel_explore(dio_app *app, struct play *play);
/* Takes the next step of a journey, if there is one. */
void travel_advance(dio_app *app, struct play *play);

/* save.c */

extern const dio_field play_fields[];
void save_write(dio_app *app, struct play *play);
/* False if there is no save that can be played. */
bool save_read(dio_app *app, struct play *play);
/* Adds the monsters of a save that has been read. */
void save_wake(struct play *play);
/* Removes the save of a game that is over, and keeps its score if it is the best. */
void save_finish(dio_app *app, const struct play *play);

struct record {
    char name[DIO_LINE_MAX + 1];
    int32_t score;
};

struct record save_best(dio_app *app);
int32_t save_score(const struct play *play);

/* The scenes, and their drawing. */

extern const dio_scene_desc title_scene, name_scene, play_scene, help_scene, ending_scene;

/* Fades from the title to a game: a new one of that name, or with NULL the saved one. */
void play_begin(dio_app *app, const char *name);
/* Fades from the game to the title. */
void play_leave(dio_app *app);
/* The game in play, or NULL. */
struct play *play_find(dio_app *app);

/* Pushes the scene that shows the level. */
void map_open(dio_app *app, struct play *play);
/* Slides the level away, before it is replaced by the next. */
void map_leave_floor(dio_app *app, struct play *play);
/* Fits the map to the screen, with the hero in view. */
void map_follow(dio_app *app, const struct play *play);
/* Whether the mouse is over a place that the hero has seen, and which. */
bool map_pointed(dio_app *app, const struct play *play, dio_spot *spot);

void panel_draw(dio_app *app, const struct play *play);
/* Dims the screen and draws an empty box in its middle. Returns the first cell inside. */
dio_spot panel_dialog(dio_app *app, int32_t columns, int32_t rows, const char *title);

/* The colour that lies a percentage of the way from one to another. */
dio_color blend(dio_color from, dio_color to, int32_t percent);

#endif
