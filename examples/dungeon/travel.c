/* Journeys of many turns, a step a frame. One ends as soon as a monster is in sight. */
#include "dungeon.h"

int32_t travel_path(dio_app *app, struct play *play, dio_spot goal, dio_spot steps[MAP_CELLS])
{
    const dio_terrain terrain = level_terrain(play, true);
    return dio_path_find(app, &terrain, (dio_spot){play->x, play->y}, goal, steps, MAP_CELLS);
}

static bool step_to(dio_app *app, struct play *play, dio_spot next)
{
    if (next.column == play->x && next.row == play->y)
        return false;
    hero_step(app, play, next.column - play->x, next.row - play->y);
    return true;
}

static bool step_towards(dio_app *app, struct play *play, dio_spot goal)
{
    dio_spot steps[MAP_CELLS];
    return travel_path(app, play, goal, steps) > 0 && step_to(app, play, steps[0]);
}

static bool is_inviting(const struct level *level, int32_t x, int32_t y)
{
    const enum tile tile = level->tiles[map_index(x, y)];
    if (!level->seen[map_index(x, y)] || tile == TILE_WALL)
        return false;
    for (const struct direction *way = directions; way < directions + DIRECTIONS; way++)
        if (on_map(x + way->across, y + way->down) &&
            !level->seen[map_index(x + way->across, y + way->down)])
            return true;
    return tile >= TILE_GOLD;
}

static bool step_exploring(dio_app *app, struct play *play)
{
    dio_spot goals[MAP_CELLS];
    size_t count = 0;
    for (int32_t y = 0; y < MAP_ROWS; y++)
        for (int32_t x = 0; x < MAP_COLUMNS; x++)
            if (is_inviting(&play->level, x, y))
                goals[count++] = (dio_spot){x, y};
    const dio_terrain terrain = level_terrain(play, true);
    int32_t distances[MAP_CELLS];
    return dio_distances_compute(app, &terrain, goals, count, distances) == DIO_OK &&
           step_to(app, play,
                   dio_distances_toward(app, &terrain, distances, (dio_spot){play->x, play->y}));
}

void travel_advance(dio_app *app, struct play *play)
{
    if (play->travel == TRAVEL_NONE)
        return;
    const bool exploring = play->travel == TRAVEL_EXPLORING;
    const bool moved = exploring ? step_exploring(app, play) : step_towards(app, play, play->goal);
    if (!moved && exploring)
        refuse(play, "This floor is explored. Press ", ">", GOLD, " to go on.");
    if (!moved || monster_nearest(play))
        play->travel = TRAVEL_NONE;
}

void travel_to(dio_app *app, struct play *play, dio_spot goal)
{
    play->goal = goal;
    play->travel = TRAVEL_TO_GOAL;
    travel_advance(app, play);
}

void travel_to_stairs(dio_app *app, struct play *play)
{
    for (int32_t i = 0; i < MAP_CELLS; i++)
        if (play->level.tiles[i] == TILE_STAIRS && play->level.seen[i]) {
            travel_to(app, play, (dio_spot){i % MAP_COLUMNS, i / MAP_COLUMNS});
            return;
        }
    refuse(play, "You know of no ", "stairs", tile_facts[TILE_STAIRS].ink, " on this floor.");
}

void travel_explore(dio_app *app, struct play *play)
{
    const struct monster *monster = monster_nearest(play);
    if (monster && step_towards(app, play, (dio_spot){monster->x, monster->y}))
        return;
    play->travel = TRAVEL_EXPLORING;
    travel_advance(app, play);
}
