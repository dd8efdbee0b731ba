/* The scene "map": the level through a viewport and a camera, lit by the hero's torch. */
#include "dungeon.h"

struct map {
    int32_t floor;
    struct level left_behind; /* what it shows once the hero has gone down */
};

static const dio_color TORCH = DIO_RGB(255, 200, 120), MEMORY = DIO_RGB(72, 80, 112);

/* From 100 at the hero to about 45 at the edge of sight. */
static int32_t light_at(const struct play *play, int32_t x, int32_t y)
{
    const int32_t across = x - play->x, down = y - play->y;
    return 100 - 55 * (across * across + down * down) / (SIGHT * SIGHT);
}

/* `light` is 0 for what is only remembered. */
static void draw_tile(dio_app *app, dio_spot spot, enum tile tile, dio_color stone, int32_t light)
{
    const struct tile_facts *facts = &tile_facts[tile];
    const bool solid = tile == TILE_WALL || tile == TILE_DOOR, notable = tile >= TILE_STAIRS;
    const dio_color ink = facts->ink.a ? facts->ink : stone;
    dio_cell_style style = {.bold = notable};
    if (light == 0) {
        style.ink = blend(MEMORY, ink, notable ? 70 : facts->ink.a ? 25 : 0);
        style.paper = blend(NIGHT, MEMORY, solid ? 36 : 0);
    } else if (solid) {
        style.ink = blend(NIGHT, ink, light);
        style.paper = blend(NIGHT, stone, light / (tile == TILE_DOOR ? 4 : 2));
    } else {
        style.ink = blend(NIGHT, ink, notable ? 100 : light * (tile == TILE_FLOOR ? 3 : 4) / 4);
        style.paper = blend(NIGHT, tile == TILE_WATER ? ink : blend(stone, TORCH, 40),
                            light * light / (tile == TILE_WATER ? 300 : 600));
    }
    dio_draw_cell_styled(app, spot.column, spot.row, facts->code, &style);
}

static void draw_way(dio_app *app, struct play *play, dio_spot goal)
{
    dio_spot steps[MAP_CELLS];
    const int32_t count = travel_path(app, play, goal, steps);
    for (const dio_spot *step = steps; step < steps + (count > 0 ? count : 0); step++) {
        const enum tile tile = play->level.tiles[map_index(step->column, step->row)];
        const dio_cell_style style = {.ink = GOLD,
                                      .paper = dio_rgba(GOLD.r, GOLD.g, GOLD.b, 48),
                                      .reverse = step == steps + count - 1};
        dio_draw_cell_styled(app, step->column, step->row, tile_facts[tile].code, &style);
    }
}

static void map_draw(dio_app *app, dio_scene *scene)
{
    const struct map *map = dio_scene_data(scene);
    struct play *play = play_find(app);
    const bool current = dio_scene_uid(scene) == play->map;
    const struct level *level = current ? &play->level : &map->left_behind;
    const dio_color stone = floor_facts[(current ? play->floor : map->floor) - 1].stone;
    for (int32_t y = 0; y < MAP_ROWS; y++)
        for (int32_t x = 0; x < MAP_COLUMNS; x++) {
            const int32_t i = map_index(x, y);
            if (level->seen[i])
                draw_tile(app, (dio_spot){x, y}, level->tiles[i], stone,
                          current && play->visible[i] ? light_at(play, x, y) : 0);
        }
    if (!current)
        return;
    dio_spot pointed;
    if (play->pointing && map_pointed(app, play, &pointed))
        draw_way(app, play, pointed);
    /* With no paper of their own, these stand on the lit floor. */
    DIO_FOR_EACH(struct monster, monster, play->monsters, &monster_type) {
        const struct kind_facts *kind = &kind_facts[monster->kind];
        if (play->visible[map_index(monster->x, monster->y)])
            dio_draw_cell_styled(app, monster->x, monster->y, kind->code,
                                 &(dio_cell_style){.ink = kind->ink, .bold = true});
    }
    const dio_color ink = 4 * play->hp > play->max_hp ? dio_rgb(255, 255, 255) : DANGER;
    dio_draw_cell_styled(app, play->x, play->y, '@', &(dio_cell_style){.ink = ink, .bold = true});
}

static const dio_scene_desc map_scene = {
    .name = "map", .size = sizeof(struct map), .ondraw = map_draw};

static dio_scene *map_new(dio_app *app, struct play *play)
{
    dio_scene *scene = dio_scene_new(app, &map_scene);
    play->map = dio_scene_uid(scene);
    map_follow(app, play);
    return scene;
}

void map_open(dio_app *app, struct play *play)
{
    dio_scene_push(app, map_new(app, play));
}

void map_leave_floor(dio_app *app, struct play *play)
{
    dio_scene *old = dio_scene_find_named(app, "map");
    if (!old || dio_scene_in_transition(old))
        return;
    struct map *map = dio_scene_data(old);
    map->floor = play->floor;
    map->left_behind = play->level;
    dio_scene_transition(app, &(dio_transition_desc){.from = old,
                                                     .to = map_new(app, play),
                                                     .kind = DIO_TRANSITION_PUSH_UP,
                                                     .easing = DIO_EASING_SINE,
                                                     .seconds = 0.3f});
}

/* The first of `shown` cells of the map, with the hero in the middle as far as the edges allow. */
static int32_t first_shown(int32_t hero, int32_t shown, int32_t size)
{
    if (shown >= size)
        return (size - shown) / 2;
    const int32_t first = hero - shown / 2;
    return first < 0 ? 0 : first > size - shown ? size - shown : first;
}

void map_follow(dio_app *app, const struct play *play)
{
    dio_scene *scene = dio_scene_find(app, play->map);
    if (!scene)
        return;
    const int32_t columns = dio_grid_columns(app) - SIDEBAR_COLUMNS - 3;
    const int32_t rows = dio_grid_rows(app) - LOG_ROWS - 3;
    const dio_vec2 corner = dio_grid_xy(app, 1, 1), size = dio_grid_xy(app, columns, rows);
    dio_scene_set_viewport(scene, dio_xywh(corner.x, corner.y, size.x, size.y));
    dio_camera_set_position(scene, dio_grid_xy(app, first_shown(play->x, columns, MAP_COLUMNS),
                                               first_shown(play->y, rows, MAP_ROWS)));
}

bool map_pointed(dio_app *app, const struct play *play, dio_spot *spot)
{
    const dio_scene *scene = dio_scene_find(app, play->map);
    const dio_vec2 mouse = dio_mouse_position(app);
    if (!scene || !dio_rect_contains(dio_scene_viewport(scene), mouse))
        return false;
    *spot = dio_grid_cell_at(app, dio_camera_to_world(scene, mouse));
    return on_map(spot->column, spot->row) && play->level.seen[map_index(spot->column, spot->row)];
}
