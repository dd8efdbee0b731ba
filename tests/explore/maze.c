/*
 * A maze with three keys and doors, a patrol and a count of moves, twice over: in turns, on cells,
 * with bare keys and arrays; and in real time, on pixels, with actions and objects without names.
 */
#include "games.h"

enum { COLUMNS = 25, ROWS = 13, TILE = 6, PATROL_ROW = 7, PATROL_FROM = 7, PATROL_TO = 17 };

/* A capital is the door of its small letter. */
static const char plan[ROWS][COLUMNS + 1] = {
    "#########################", "#@    #       #   #    b#", "# ### # ##### # # # #####",
    "#   #   #   #   # A     #", "### ##### # ########### #", "#   #     #   #       # #",
    "# ### ##### # # ### # ###", "#   #               #   #", "### # ## ## ## ## ##### #",
    "#   # #     #   #     #a#", "# ### #B######### #C#####", "#     #        c# #    E#",
    "#########################",
};

static const int32_t ways[4][2] = {{-1, 0}, {0, 1}, {0, -1}, {1, 0}};
static const dio_scene_desc won = {.name = "won"};

static bool is_key(char tile)
{
    return tile >= 'a' && tile <= 'c';
}

static bool is_door(char tile)
{
    return tile >= 'A' && tile <= 'C';
}

/* In turns. */

struct maze {
    int32_t moves, column, row, patrol, heading;
    int32_t rest; /* frames until the next key counts */
    bool keys[3];
    uint8_t tiles[ROWS * COLUMNS];
};

static dio_status maze_init(dio_app *app, dio_scene *scene)
{
    struct maze *self = dio_scene_data(scene);
    (void)app;
    *self = (struct maze){.column = 1, .row = 1, .patrol = PATROL_FROM, .heading = 1};
    for (int32_t row = 0; row < ROWS; row++)
        memcpy(self->tiles + (size_t)row * COLUMNS, plan[row], COLUMNS);
    return DIO_OK;
}

static void take_turn(dio_app *app, struct maze *self, const int32_t way[2])
{
    uint8_t *tile = &self->tiles[(self->row + way[1]) * COLUMNS + self->column + way[0]];
    if (*tile == '#' || (is_door((char)*tile) && !self->keys[*tile - 'A']))
        return;
    self->moves++;
    self->rest = option_is(app, "pace", "slow") ? 9 : 0;
    self->column += way[0];
    self->row += way[1];
    if (is_key((char)*tile))
        self->keys[*tile - 'a'] = true;
    if (*tile == 'E')
        dio_scene_push(app, dio_scene_new(app, &won));
    *tile = ' ';
    const int32_t was = self->patrol;
    self->heading = was == PATROL_TO ? -1 : was == PATROL_FROM ? 1 : self->heading;
    self->patrol += self->heading;
    if (self->row == PATROL_ROW && (self->column == was || self->column == self->patrol))
        self->column = self->row = 1;
}

static void maze_tick(dio_app *app, dio_scene *scene, float dt)
{
    static const dio_key keys[4] = {DIO_KEY_H, DIO_KEY_J, DIO_KEY_K, DIO_KEY_L};
    struct maze *self = dio_scene_data(scene);
    (void)dt;
    self->rest -= self->rest > 0;
    for (size_t way = 0; way < 4; way++)
        for (int32_t left = dio_key_strokes(app, keys[way]); left > 0 && !self->rest; left--)
            take_turn(app, self, ways[way]);
    if (dio_key_strokes(app, DIO_KEY_Q))
        dio_app_quit(app);
}

static void maze_draw(dio_app *app, dio_scene *scene)
{
    const struct maze *self = dio_scene_data(scene);
    const dio_color white = dio_rgb(255, 255, 255), black = dio_rgb(0, 0, 0);
    for (int32_t at = 0; at < ROWS * COLUMNS; at++)
        dio_draw_cell(app, at % COLUMNS, at / COLUMNS, self->tiles[at], white, black);
    dio_draw_cell(app, self->patrol, PATROL_ROW, 'P', white, black);
    dio_draw_cell(app, self->column, self->row, '@', white, black);
}

static const dio_scene_desc maze_scene = {
    .name = "maze",
    .size = sizeof(struct maze),
    .fields = (const dio_field[]){DIO_FIELD(struct maze, moves, DIO_FIELD_INT),
                                  DIO_FIELD(struct maze, column, DIO_FIELD_INT),
                                  DIO_FIELD(struct maze, row, DIO_FIELD_INT),
                                  DIO_FIELD(struct maze, patrol, DIO_FIELD_INT),
                                  DIO_FIELD(struct maze, heading, DIO_FIELD_INT),
                                  DIO_FIELD_ARRAY(struct maze, keys, DIO_FIELD_BOOL),
                                  DIO_FIELD_ARRAY(struct maze, tiles, DIO_FIELD_UINT),
                                  {0}},
    .oninit = maze_init,
    .ontick = maze_tick,
    .ondraw = maze_draw,
};

const dio_app_desc maze_of_cells = {
    .name = "maze-cells",
    .first_scene = &maze_scene,
    .options =
        (const dio_option[]){{"pace", "slow", "ignore keys for a while after each move"}, {0}},
    .grid = DIO_GRID_FIXED,
    .text_columns = COLUMNS,
    .text_rows = ROWS,
    .strokes = true};

/* In real time. */

struct thing {
    int32_t letter;
};

static const dio_type thing_type = {
    .tid = DIO_TID_USER,
    .name = "thing",
    .size = sizeof(struct thing),
    .fields = (const dio_field[]){DIO_FIELD(struct thing, letter, DIO_FIELD_INT), {0}}};
static const dio_type walker_type = {.tid = DIO_TID_USER + 1, .name = "walker"};
static const dio_type guard_type = {.tid = DIO_TID_USER + 2, .name = "guard"};

struct hall {
    int32_t frames, moves;
    dio_entity *walker, *guard, *things[ROWS][COLUMNS];
    bool keys[3];
};

static dio_entity *spawn(dio_scene *scene, const dio_type *type, int32_t column, int32_t row)
{
    dio_entity *entity =
        dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type(), type));
    dio_entity_set_position(entity, dio_xy((float)(column * TILE + 3), (float)(row * TILE + 3)));
    return entity;
}

static dio_status hall_init(dio_app *app, dio_scene *scene)
{
    struct hall *self = dio_scene_data(scene);
    (void)app;
    for (int32_t at = 0; at < ROWS * COLUMNS; at++) {
        const int32_t column = at % COLUMNS, row = at / COLUMNS;
        if (is_key(plan[row][column]) || is_door(plan[row][column])) {
            self->things[row][column] = spawn(scene, &thing_type, column, row);
            struct thing *thing = dio_entity_get(self->things[row][column], &thing_type);
            thing->letter = (uint8_t)plan[row][column];
        }
    }
    self->guard = spawn(scene, &guard_type, PATROL_FROM, PATROL_ROW);
    self->walker = spawn(scene, &walker_type, 1, 1);
    return DIO_OK;
}

static void walk(dio_app *app, struct hall *self, const int32_t way[2])
{
    const dio_vec2 to = dio_vec2_add(dio_entity_position(self->walker),
                                     dio_xy(0.75f * (float)way[0], 0.75f * (float)way[1]));
    const int32_t column = (int32_t)to.x / TILE, row = (int32_t)to.y / TILE;
    const char tile = plan[row][column];
    if (tile == '#' || (is_door(tile) && !self->keys[tile - 'A']))
        return;
    self->moves++;
    dio_entity_set_position(self->walker, to);
    if (is_key(tile))
        self->keys[tile - 'a'] = true;
    if (self->things[row][column])
        dio_entity_destroy(self->things[row][column]);
    self->things[row][column] = NULL;
    if (tile == 'E' && !dio_scene_find_named(app, "won"))
        dio_scene_push(app, dio_scene_new(app, &won));
}

static const dio_action hall_actions[] = {{.name = "left", .keys = {DIO_KEY_LEFT}},
                                          {.name = "down", .keys = {DIO_KEY_DOWN}},
                                          {.name = "up", .keys = {DIO_KEY_UP}},
                                          {.name = "right", .keys = {DIO_KEY_RIGHT}},
                                          {0}};

static void hall_tick(dio_app *app, dio_scene *scene, float dt)
{
    struct hall *self = dio_scene_data(scene);
    const int32_t span = (PATROL_TO - PATROL_FROM) * TILE;
    const dio_vec2 guard = {
        (float)(PATROL_FROM * TILE + 3 + abs(self->frames++ / 2 % (2 * span) - span)),
        PATROL_ROW * TILE + 3};
    (void)dt;
    dio_entity_set_position(self->guard, guard);
    for (size_t way = 0; way < 4; way++)
        if (dio_action_down(app, hall_actions[way].name))
            walk(app, self, ways[way]);
    if (dio_rect_contains(dio_xywh(guard.x - 3, guard.y - 3, TILE, TILE),
                          dio_entity_position(self->walker)))
        dio_entity_set_position(self->walker, dio_xy(TILE + 3, TILE + 3));
}

static void hall_draw(dio_app *app, dio_scene *scene)
{
    const struct hall *self = dio_scene_data(scene);
    dio_draw_circle(app, dio_entity_position(self->walker), 2, dio_rgb(255, 255, 0));
    dio_draw_circle(app, dio_entity_position(self->guard), 3, dio_rgb(255, 0, 0));
}

static const dio_scene_desc hall_scene = {
    .name = "hall",
    .size = sizeof(struct hall),
    .fields = (const dio_field[]){DIO_FIELD(struct hall, frames, DIO_FIELD_INT),
                                  DIO_FIELD(struct hall, moves, DIO_FIELD_INT),
                                  {0}},
    .oninit = hall_init,
    .ontick = hall_tick,
    .ondraw = hall_draw,
};

const dio_app_desc maze_of_pixels = {
    .name = "maze-pixels", .first_scene = &hall_scene, .actions = hall_actions};
