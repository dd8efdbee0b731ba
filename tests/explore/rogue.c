/*
 * A roguelike without actions, whose floors are made as they are entered. It crashes if the wand of
 * the first floor is picked up, carried to the third, and used there.
 */
#include "games.h"

#include <stdio.h>

enum { COLUMNS = 48, ROWS = 18, ROOMS = 7, MONSTERS = 4, FULL_HEALTH = 12 };

struct cave {
    int32_t turn, floor, health, gold, x, y;
    int32_t monster_x[MONSTERS], monster_y[MONSTERS], monster_health[MONSTERS];
    bool has_wand;
    char message[32];
    uint8_t tiles[ROWS * COLUMNS];
    bool seen[ROWS * COLUMNS];
};

static int32_t roll(dio_app *app, int32_t least, int32_t most)
{
    return dio_random_int(dio_app_random(app), least, most);
}

static int32_t sign(int32_t value)
{
    return (value > 0) - (value < 0);
}

static void dig_floor(dio_app *app, struct cave *self)
{
    int32_t x[ROOMS], y[ROOMS];
    memset(self->tiles, '#', sizeof self->tiles);
    memset(self->seen, 0, sizeof self->seen);
    for (int32_t room = 0; room < ROOMS; room++) {
        x[room] = 4 + room * 6 + roll(app, 0, 3);
        y[room] = roll(app, 3, ROWS - 4);
        for (int32_t at = 0; at < 25; at++)
            self->tiles[(y[room] + at / 5 - 2) * COLUMNS + x[room] + at % 5 - 2] = '.';
        for (int32_t cx = x[room], cy = y[room];
             room > 0 && (cx != x[room - 1] || cy != y[room - 1]);) {
            cy += sign(y[room - 1] - cy);
            self->tiles[cy * COLUMNS + cx] = '.';
            cx += cy == y[room - 1] ? sign(x[room - 1] - cx) : 0;
            self->tiles[cy * COLUMNS + cx] = '.';
        }
    }
    for (int32_t room = 1; room < ROOMS; room++)
        self->tiles[(y[room] + 1) * COLUMNS + x[room] + roll(app, -2, 2)] = '$';
    for (int32_t index = 0; index < MONSTERS; index++) {
        self->monster_x[index] = x[index + 2];
        self->monster_y[index] = y[index + 2];
        self->monster_health[index] = 2;
    }
    self->tiles[(y[3] - 2) * COLUMNS + x[3] + 2] = ++self->floor == 1 ? '/' : '!';
    self->tiles[(y[ROOMS - 1] - 1) * COLUMNS + x[ROOMS - 1] + 1] = '>';
    self->x = x[0];
    self->y = y[0];
}

static dio_status cave_init(dio_app *app, dio_scene *scene)
{
    struct cave *self = dio_scene_data(scene);
    self->health = FULL_HEALTH;
    dig_floor(app, self);
    return DIO_OK;
}

static void say(struct cave *self, const char *message)
{
    snprintf(self->message, sizeof self->message, "%s", message);
}

static void move_monsters(dio_app *app, struct cave *self)
{
    for (int32_t index = 0; index < MONSTERS; index++) {
        int32_t *x = &self->monster_x[index], *y = &self->monster_y[index];
        const int32_t distance = abs(self->x - *x) + abs(self->y - *y);
        int32_t dx = distance < 6 ? sign(self->x - *x) : roll(app, -1, 1);
        int32_t dy = distance < 6 ? sign(self->y - *y) : roll(app, -1, 1);
        *(dx && roll(app, 0, 1) ? &dy : dy ? &dx : &dy) = 0;
        if (self->monster_health[index] > 0 && distance == 1 && roll(app, 0, 2) == 0) {
            self->health--;
            say(self, "It bites.");
        } else if (self->monster_health[index] > 0 && distance > 1 &&
                   self->tiles[(*y + dy) * COLUMNS + *x + dx] != '#') {
            *x += dx;
            *y += dy;
        }
    }
}

static bool step(dio_app *app, struct cave *self, int32_t dx, int32_t dy)
{
    uint8_t *tile = &self->tiles[(self->y + dy) * COLUMNS + self->x + dx];
    for (int32_t index = 0; index < MONSTERS; index++) {
        if (self->monster_health[index] > 0 && self->monster_x[index] == self->x + dx &&
            self->monster_y[index] == self->y + dy) {
            say(self, --self->monster_health[index] > 0 ? "You hit it." : "It dies.");
            return true;
        }
    }
    if (*tile == '#')
        return false;
    self->x += dx;
    self->y += dy;
    for (int32_t at = 0; at < 9; at++)
        self->seen[(self->y + at / 3 - 1) * COLUMNS + self->x + at % 3 - 1] = true;
    self->gold += *tile == '$' ? roll(app, 1, 20) : 0;
    *tile = *tile == '$' ? '.' : *tile;
    return true;
}

/* Returns whether a turn has passed. */
static bool act(dio_app *app, struct cave *self, const dio_signal *stroke)
{
    uint8_t *here = &self->tiles[self->y * COLUMNS + self->x];
    const int32_t dx = (stroke->key == DIO_KEY_RIGHT) - (stroke->key == DIO_KEY_LEFT);
    const int32_t dy = (stroke->key == DIO_KEY_DOWN) - (stroke->key == DIO_KEY_UP);
    if (dx || dy)
        return step(app, self, dx, dy);
    if (stroke->text[0] == 'g' && (*here == '/' || *here == '!')) {
        self->has_wand |= *here == '/';
        self->health = *here == '!' ? FULL_HEALTH : self->health;
        *here = '.';
    } else if (stroke->text[0] == '>' && *here == '>') {
        dig_floor(app, self);
    } else if (stroke->text[0] == 'z' && self->has_wand) {
        if (self->floor == 3)
            abort();
        self->has_wand = false;
        say(self, "The wand crumbles.");
    } else {
        if (stroke->text[0] == 'g' || stroke->text[0] == '>')
            say(self, "There is no such thing here.");
        return stroke->text[0] == '.';
    }
    return true;
}

static void cave_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    struct cave *self = dio_scene_data(scene);
    if (received->kind != DIO_SIGNAL_STROKE || !act(app, self, received))
        return;
    move_monsters(app, self);
    self->health += ++self->turn % 20 == 0 && self->health < FULL_HEALTH;
    if (self->health <= 0)
        dio_app_quit(app);
}

static void cave_draw(dio_app *app, dio_scene *scene)
{
    const struct cave *self = dio_scene_data(scene);
    const dio_color white = dio_rgb(255, 255, 255), black = dio_rgb(0, 0, 0);
    for (int32_t at = 0; at < ROWS * COLUMNS; at++)
        if (self->seen[at])
            dio_draw_cell(app, at % COLUMNS, at / COLUMNS, self->tiles[at], white, black);
    dio_draw_cell(app, self->x, self->y, '@', white, black);
    dio_draw_text(app, self->message, dio_xy(0, 0), white, NULL);
}

static const dio_scene_desc cave_scene = {
    .name = "cave",
    .size = sizeof(struct cave),
    .fields = (const dio_field[]){DIO_FIELD(struct cave, turn, DIO_FIELD_INT),
                                  DIO_FIELD(struct cave, floor, DIO_FIELD_INT),
                                  DIO_FIELD(struct cave, health, DIO_FIELD_INT),
                                  DIO_FIELD(struct cave, gold, DIO_FIELD_INT),
                                  DIO_FIELD(struct cave, x, DIO_FIELD_INT),
                                  DIO_FIELD(struct cave, y, DIO_FIELD_INT),
                                  DIO_FIELD_ARRAY(struct cave, monster_x, DIO_FIELD_INT),
                                  DIO_FIELD_ARRAY(struct cave, monster_y, DIO_FIELD_INT),
                                  DIO_FIELD_ARRAY(struct cave, monster_health, DIO_FIELD_INT),
                                  DIO_FIELD(struct cave, has_wand, DIO_FIELD_BOOL),
                                  DIO_FIELD(struct cave, message, DIO_FIELD_STRING),
                                  DIO_FIELD_ARRAY(struct cave, tiles, DIO_FIELD_UINT),
                                  DIO_FIELD_ARRAY(struct cave, seen, DIO_FIELD_BOOL),
                                  {0}},
    .oninit = cave_init,
    .onsignal = cave_signal,
    .ondraw = cave_draw,
};

const dio_app_desc rogue = {.name = "rogue",
                            .first_scene = &cave_scene,
                            .grid = DIO_GRID_FIXED,
                            .text_columns = COLUMNS,
                            .text_rows = ROWS,
                            .strokes = true};
