/*
 * Sokoban with three boxes, twice over: as one array, with strokes, undoing and restarting; and as
 * objects without names, with nothing listed that says how many boxes are home.
 */
#include "games.h"

enum { COLUMNS = 10, ROWS = 7, BOXES = 3, HISTORY = 256 };

/* The third cannot be solved. The fourth is open, so that nearly every play loses a box. */
static const char levels[][ROWS][COLUMNS + 1] = {
    {"##########", "#.  #    #", "#   $  $ #", "# # ##   #", "#  $  #@ #", "#.      .#",
     "##########"},
    {"##########", "#   #   ##", "# $   $ ##", "#  ##   ##", "# .  $  ##", "#  . . @##",
     "##########"},
    {"##########", "#  #   ###", "#  $ $ ###", "## # # ###", "#  $   ###", "# ..#.@###",
     "##########"},
    {"##########", "#      ###", "# .$ . ###", "# $ @$ ###", "#  .   ###", "#      ###",
     "##########"},
};

static const int32_t strides[4] = {-1, 1, -COLUMNS, COLUMNS};
static const dio_option options[] = {{"level", "N", "play that level, from 1 to 4"}, {0}};
static const dio_action actions[] = {{.name = "left", .keys = {DIO_KEY_LEFT}},
                                     {.name = "right", .keys = {DIO_KEY_RIGHT}},
                                     {.name = "up", .keys = {DIO_KEY_UP}},
                                     {.name = "down", .keys = {DIO_KEY_DOWN}},
                                     {.name = "undo", .keys = {DIO_KEY_U}},
                                     {.name = "restart", .keys = {DIO_KEY_R}},
                                     {0}};

struct room {
    bool solved;
    int32_t keeper, moves, pushes, home;
    bool boxes[ROWS * COLUMNS];
    uint8_t history[HISTORY]; /* the way of each move, plus 4 for a push */
    const char (*plan)[COLUMNS + 1];
    dio_entity *man, *crates[BOXES];
};

static char tile_at(const struct room *self, int32_t at)
{
    return self->plan[at / COLUMNS][at % COLUMNS];
}

static dio_status lay_out(dio_app *app, dio_scene *scene)
{
    struct room *self = dio_scene_data(scene);
    const char *level = dio_app_option(app, "level");
    *self = (struct room){.plan = levels[level ? (level[0] - '1') & 3 : 0]};
    for (int32_t at = 0; at < ROWS * COLUMNS; at++) {
        self->boxes[at] = tile_at(self, at) == '$';
        self->keeper = tile_at(self, at) == '@' ? at : self->keeper;
    }
    return DIO_OK;
}

static void move_box(struct room *self, int32_t from, int32_t to)
{
    self->boxes[from] = false;
    self->boxes[to] = true;
    self->home += (tile_at(self, to) == '.') - (tile_at(self, from) == '.');
    self->solved = self->home == BOXES;
}

/* Returns whether a box was pushed. */
static bool move(struct room *self, size_t way)
{
    const int32_t to = self->keeper + strides[way], beyond = to + strides[way];
    const bool pushes = self->boxes[to];
    if (tile_at(self, to) == '#' ||
        (pushes && (tile_at(self, beyond) == '#' || self->boxes[beyond])))
        return false;
    if (pushes)
        move_box(self, to, beyond);
    self->keeper = to;
    self->pushes += pushes;
    self->history[self->moves++ % HISTORY] = (uint8_t)(1 + way + (pushes ? 4 : 0));
    return pushes;
}

static void undo(struct room *self)
{
    uint8_t *last = &self->history[(self->moves + HISTORY - 1) % HISTORY];
    if (*last == 0)
        return;
    const int32_t stride = strides[(*last - 1) % 4];
    if (*last > 4)
        move_box(self, self->keeper + stride, self->keeper);
    self->pushes -= *last > 4;
    self->keeper -= stride;
    self->moves--;
    *last = 0;
}

static void room_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    for (size_t way = 0; way < 4; way++)
        if (dio_action_struck(app, actions[way].name, received))
            move(dio_scene_data(scene), way);
    if (dio_action_struck(app, "undo", received))
        undo(dio_scene_data(scene));
    if (dio_action_struck(app, "restart", received))
        lay_out(app, scene);
}

static void room_draw(dio_app *app, dio_scene *scene)
{
    const struct room *self = dio_scene_data(scene);
    for (int32_t at = 0; at < ROWS * COLUMNS; at++) {
        const uint32_t floor = strchr("#.", tile_at(self, at)) ? (uint32_t)tile_at(self, at) : ' ';
        dio_draw_cell(app, at % COLUMNS, at / COLUMNS,
                      at == self->keeper ? '@'
                      : self->boxes[at]  ? '$'
                                         : floor,
                      dio_rgb(255, 255, 255), dio_rgb(0, 0, 0));
    }
}

static const dio_scene_desc room_scene = {
    .name = "room",
    .size = sizeof(struct room),
    .fields = (const dio_field[]){DIO_FIELD(struct room, solved, DIO_FIELD_BOOL),
                                  DIO_FIELD(struct room, keeper, DIO_FIELD_INT),
                                  DIO_FIELD(struct room, moves, DIO_FIELD_INT),
                                  DIO_FIELD(struct room, pushes, DIO_FIELD_INT),
                                  DIO_FIELD(struct room, home, DIO_FIELD_INT),
                                  DIO_FIELD_ARRAY(struct room, boxes, DIO_FIELD_BOOL),
                                  DIO_FIELD_ARRAY(struct room, history, DIO_FIELD_UINT),
                                  {0}},
    .oninit = lay_out,
    .onsignal = room_signal,
    .ondraw = room_draw,
};

const dio_app_desc sokoban_of_cells = {.name = "sokoban-cells",
                                       .first_scene = &room_scene,
                                       .actions = actions,
                                       .options = options,
                                       .grid = DIO_GRID_FIXED,
                                       .text_columns = COLUMNS,
                                       .text_rows = ROWS,
                                       .strokes = true};

/* As objects. */

static const dio_type man_type = {.tid = DIO_TID_USER, .name = "man"};
static const dio_type crate_type = {.tid = DIO_TID_USER + 1, .name = "crate"};

static dio_vec2 place_of(int32_t at)
{
    const int32_t row = at / COLUMNS;
    return dio_xy((float)(at % COLUMNS * 12), (float)(row * 12));
}

static dio_entity *spawn(dio_scene *scene, const dio_type *type, int32_t at)
{
    dio_entity *entity =
        dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type(), type));
    dio_entity_set_position(entity, place_of(at));
    return entity;
}

static dio_status yard_init(dio_app *app, dio_scene *scene)
{
    struct room *self = dio_scene_data(scene);
    lay_out(app, scene);
    self->man = spawn(scene, &man_type, self->keeper);
    for (int32_t at = 0, count = 0; at < ROWS * COLUMNS; at++)
        if (self->boxes[at])
            self->crates[count++] = spawn(scene, &crate_type, at);
    return DIO_OK;
}

static void yard_tick(dio_app *app, dio_scene *scene, float dt)
{
    struct room *self = dio_scene_data(scene);
    (void)dt;
    for (size_t way = 0; way < 4; way++) {
        const bool pushed = dio_action_pressed(app, actions[way].name) && move(self, way);
        const dio_vec2 keeper = place_of(self->keeper);
        dio_entity_set_position(self->man, keeper);
        for (size_t index = 0; pushed && index < BOXES; index++) {
            const dio_vec2 crate = dio_entity_position(self->crates[index]);
            if (crate.x == keeper.x && crate.y == keeper.y)
                dio_entity_set_position(self->crates[index], place_of(self->keeper + strides[way]));
        }
    }
}

static const dio_scene_desc yard_scene = {
    .name = "room",
    .size = sizeof(struct room),
    .fields = (const dio_field[]){DIO_FIELD(struct room, solved, DIO_FIELD_BOOL),
                                  DIO_FIELD(struct room, moves, DIO_FIELD_INT),
                                  {0}},
    .oninit = yard_init,
    .ontick = yard_tick,
};

const dio_app_desc sokoban_of_objects = {
    .name = "sokoban-objects", .first_scene = &yard_scene, .actions = actions, .options = options};
