/* The tables that the rest of the game reads. */
#include "dungeon.h"

const dio_color NIGHT = DIO_RGB(8, 8, 12), TEXT = DIO_RGB(218, 214, 204);
const dio_color DIM = DIO_RGB(128, 128, 140), LINE = DIO_RGB(84, 84, 108);
const dio_color GOLD = DIO_RGB(255, 208, 88), DANGER = DIO_RGB(255, 96, 88);
const dio_color GOOD = DIO_RGB(128, 216, 128), NONE = {0, 0, 0, 0};

const struct tile_facts tile_facts[TILES] = {
    [TILE_WALL] = {.name = "a wall", .code = '#'},
    [TILE_FLOOR] = {.name = "the floor", .code = U'·'},
    [TILE_DOOR] = {"a door", '+', DIO_RGB(224, 160, 88)},
    [TILE_WATER] = {"a pool", U'≈', DIO_RGB(96, 168, 255)},
    [TILE_MOSS] = {"moss", '"', DIO_RGB(104, 184, 96)},
    [TILE_STAIRS] = {"the stairs", '>', DIO_RGB(255, 255, 255)},
    [TILE_GOLD] = {"gold", '$', DIO_RGB(255, 208, 88)},
    [TILE_POTION] = {"a potion", '!', DIO_RGB(255, 128, 208)},
    [TILE_SWORD] = {"a keener sword", '/', DIO_RGB(168, 224, 255)},
    [TILE_ARMOUR] = {"stouter armour", '[', DIO_RGB(168, 224, 255)},
    [TILE_AMULET] = {"the amulet", U'¤', DIO_RGB(96, 255, 224)},
};

const struct kind_facts kind_facts[KINDS] = {
    [RAT] = {"rat", 'r', DIO_RGB(208, 168, 128), .hp = 3, .attack = 2},
    [BAT] = {"bat", 'b', DIO_RGB(184, 152, 232), .hp = 4, .attack = 3, .erratic = true},
    [GOBLIN] = {"goblin", 'g', DIO_RGB(136, 224, 88), .hp = 8, .attack = 4, .coward = true},
    [SKELETON] = {"skeleton", 's', DIO_RGB(240, 240, 224), .hp = 12, .attack = 6},
    [OGRE] = {"ogre", 'O', DIO_RGB(255, 160, 72), .hp = 22, .attack = 10},
    [WRAITH] = {"wraith", 'W', DIO_RGB(136, 232, 255), .hp = 18, .attack = 13, .erratic = true},
    [DRAGON] = {"dragon", 'D', DIO_RGB(255, 80, 64), .hp = 64, .attack = 18},
};

const struct floor_facts floor_facts[FLOORS] = {
    {"The Cellars", DIO_RGB(216, 176, 128)}, {"The Cisterns", DIO_RGB(128, 184, 216)},
    {"The Warrens", DIO_RGB(168, 200, 120)}, {"The Crypt", DIO_RGB(184, 160, 224)},
    {"The Lair", DIO_RGB(232, 128, 96)},
};

const struct direction directions[DIRECTIONS] = {
    {"north", 0, -1},       {"south", 0, 1},       {"west", -1, 0},       {"east", 1, 0},
    {"north-west", -1, -1}, {"north-east", 1, -1}, {"south-west", -1, 1}, {"south-east", 1, 1},
};

dio_color blend(dio_color from, dio_color to, int32_t percent)
{
    return dio_rgb((uint8_t)(from.r + (to.r - from.r) * percent / 100),
                   (uint8_t)(from.g + (to.g - from.g) * percent / 100),
                   (uint8_t)(from.b + (to.b - from.b) * percent / 100));
}
