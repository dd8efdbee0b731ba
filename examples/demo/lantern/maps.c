/*
 * The levels, one character to a tile.
 *
 *   [=]  turf       @  Wick     s  snail    M  mushroom    i  lamp
 *   (#)  soil       *  star     m  moth     R  raft        L  lighthouse
 *   <->  ledge      ,' plants   f  fish
 *
 * The sea lies wherever there is no ground. No foe can reach the start or a lamp.
 */
#include "lantern.h"

/* clang-format off */
const struct map maps[LEVELS] = {
    {"The Meadow",
     "A ship is lost, and three lighthouses are dark.\n"
     "Go, Wick! Jump over water, and onto snails.",
     "meadow.png",
     {"mountains.png", "pines.png", .far_top = 28, .near_top = 32, .sea_top = 84, .moon = true},
     {"",
      "",
      "",
      "                                                                         *  *",
      "                                       *  *",
      "                                                                       <------>",
      "                      *                                    *",
      "                                     <------>                      ,",
      "          *  *                                               *   [===]                    *",
      "  , @  '         ,         '      s    ,       '   i  ,          (###)  '   s    ,     '       L   ,",
      "====================]   [======================]   [====]   [====#####============]   [===============",
      "####################)   (######################)   (####)   (#####################)   (###############",
      NULL}},
    {"The Marsh",
     "One light burns. The next stands beyond the marsh.\n"
     "Ride the raft, trust mushrooms, mind the fish.",
     "marsh.png",
     {"clouds.png", "willows.png", .far_top = 12, .near_top = 32, .sea_top = 84, .moon = true},
     {"",
      "",
      "",
      "                                                      *  *  *",
      "",
      "                                                    <--------->               *",
      "                     *                                               *                      *",
      "                                  *   *                                              m",
      "           *",
      " ,' @   ,       ',      ,  i               ',   M                  i    '        ,       '       ,   L  '",
      "==================]   [======]  R        [========]             [=========]    [==========]    [===========",
      "##################) f (######)           (########)             (#########)  f (##########)  f (###########",
      NULL}},
    {"The Cliffs",
     "Two lights burn, and the ship has seen them.\n"
     "The last is up where moths come to any flame.",
     "cliffs.png",
     {"mountains.png", "clouds.png", .far_top = 28, .near_top = 12, .sea_top = 84, .moon = true},
     {"",
      "",
      "                                                                                   *",
      "                                       *                                      *",
      "                              *                  *                                     *",
      "                      *            m    '                 *                     <--------->",
      "                               [=========]                                                       *",
      "            *       '  ,       (#########)    <--->                                                          L  '",
      "                  [========]   (#########)                      *                              s  ,    [===========",
      " '  @   ,     '   (########)   (#########)            ,i '        s    ,    M               [=======]  (###########",
      "===============]  (########)   (#########)           [=====]  [===============]             (#######)  (###########",
      "###############)  (########)   (#########)  f        (#####)  (###############)      f      (#######)  (###########",
      NULL}},
};
/* clang-format on */

int32_t maps_count_stars(void)
{
    int32_t stars = 0;
    for (int32_t level = 0; level < LEVELS; level++)
        for (const char *const *row = maps[level].rows; *row; row++)
            for (const char *symbol = *row; *symbol; symbol++)
                stars += *symbol == star_role.symbol;
    return stars;
}
