/* The scene "title": a name in large letters between two torches, which are textures. */
#include "dungeon.h"

#include <stdio.h>
#include <string.h>

enum { TORCH_WIDTH = 12, TORCH_HEIGHT = 32, LETTER_ROWS = 5, MENU_ROW = 10, ROWS = 16 };
enum choice { CONTINUE, NEW_GAME, QUIT, CHOICES };

struct title {
    enum choice choice;
    enum choice first; /* there is nothing to continue without a save */
    char saved[320];
    struct record best;
    dio_texture torch;
};

static const char *const choice_names[] = {"continue", "new", "quit", NULL};

/* A drop of flame that is whitest at its heart, over a bowl and a handle. */
static dio_color torch_pixel(int32_t x, int32_t y)
{
    const int32_t across = 2 * x - TORCH_WIDTH + 1, off = across < 0 ? -across : across;
    if (y >= 20)
        return off <= (y < 23 ? 9 - 2 * (y - 20) : 2) ? dio_rgb(168, 120, 72) : NONE;
    const int32_t lean = y < 10 ? across - (10 - y) / 2 : across;
    const int32_t heat = (y < 14 ? y * 12 / 14 : 12 - (y - 14)) - (lean < 0 ? -lean : lean);
    if (heat < 0)
        return NONE;
    return heat < 5 ? blend(dio_rgb(224, 64, 32), GOLD, 20 * heat)
                    : blend(GOLD, dio_rgb(255, 255, 224), 12 * (heat - 4));
}

static dio_status title_init(dio_app *app, dio_scene *scene)
{
    struct title *title = dio_scene_data(scene);
    struct play play = {0};
    title->choice = title->first = save_read(app, &play) ? CONTINUE : NEW_GAME;
    snprintf(title->saved, sizeof title->saved, "%s, floor %d", play.name, (int)play.floor);
    title->best = save_best(app);
    dio_color pixels[TORCH_WIDTH * TORCH_HEIGHT];
    for (int32_t i = 0; i < TORCH_WIDTH * TORCH_HEIGHT; i++)
        pixels[i] = torch_pixel(i % TORCH_WIDTH, i / TORCH_WIDTH);
    return dio_texture_load_pixels(app, "torch", pixels, TORCH_WIDTH, TORCH_HEIGHT, &title->torch);
}

static void title_destroy(dio_app *app, dio_scene *scene)
{
    dio_texture_unload(app, ((struct title *)dio_scene_data(scene))->torch);
}

static int32_t top_row(dio_app *app)
{
    return (dio_grid_rows(app) - ROWS) / 2;
}

static void choose(dio_app *app, enum choice choice)
{
    if (choice == CONTINUE)
        play_begin(app, NULL);
    else if (choice == NEW_GAME)
        dio_scene_push(app, dio_scene_new(app, &name_scene));
    else
        dio_app_quit(app);
}

static void title_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    struct title *title = dio_scene_data(scene);
    const bool click = received->kind == DIO_SIGNAL_MOUSE_BUTTON && received->down;
    const int32_t pointed = dio_mouse_cell(app).row - top_row(app) - MENU_ROW;
    if (click || received->kind == DIO_SIGNAL_MOUSE_MOVE) {
        if (pointed < (int32_t)title->first || pointed >= CHOICES)
            return;
        title->choice = (enum choice)pointed;
    }
    if (dio_action_struck(app, "north", received) && title->choice > title->first)
        title->choice--;
    if (dio_action_struck(app, "south", received) && title->choice < QUIT)
        title->choice++;
    if (click || dio_action_struck(app, "confirm", received))
        choose(app, title->choice);
}

static void draw_letters(dio_app *app, int32_t middle, int32_t top)
{
    static const char *const rows[LETTER_ROWS] = {
        "####  #   # #   #  #### #####  ###  #   #", "#   # #   # ##  # #     #     #   # ##  #",
        "#   # #   # # # # #  ## ####  #   # # # #", "#   # #   # #  ## #   # #     #   # #  ##",
        "####   ###  #   #  ###  #####  ###  #   #",
    };
    const int32_t left = middle - (int32_t)strlen(rows[0]) / 2;
    for (int32_t y = 0; y < LETTER_ROWS; y++)
        for (int32_t x = 0; rows[y][x]; x++) {
            const dio_color ink = blend(dio_rgb(255, 224, 136), dio_rgb(216, 88, 48), 25 * y);
            if (rows[y][x] == '#')
                dio_draw_cell(app, left + x, top + y, '#', ink, blend(NIGHT, ink, 80));
        }
}

static void title_draw(dio_app *app, dio_scene *scene)
{
    static const char *const labels[CHOICES] = {"Continue", "New game", "Quit"};
    const struct title *title = dio_scene_data(scene);
    const int32_t middle = dio_grid_columns(app) / 2, top = top_row(app);
    dio_draw_cell_border(app, 0, 0, dio_grid_columns(app), dio_grid_rows(app), DIO_BORDER_ROUNDED,
                         &(dio_cell_style){.ink = LINE});
    draw_letters(app, middle, top + 1);
    dio_texture_style flame = DIO_TEXTURE_DEFAULTS;
    flame.flip_x = dio_app_frame_number(app) / 20 % 2;
    dio_draw_texture_styled(app, title->torch, dio_grid_xy(app, middle - 27, top), &flame);
    flame.flip_x = !flame.flip_x;
    dio_draw_texture_styled(app, title->torch, dio_grid_xy(app, middle + 22, top), &flame);

    const dio_text_style centred = {.anchor = DIO_ANCHOR_TOP};
    dio_draw_text(app, "Five floors, one amulet, one life.", dio_grid_xy(app, middle, top + 7), DIM,
                  &centred);
    for (enum choice choice = title->first; choice < CHOICES; choice++) {
        const bool chosen = choice == title->choice;
        dio_draw_textf(app, dio_grid_xy(app, middle, top + MENU_ROW + (int32_t)choice),
                       chosen ? GOLD : TEXT,
                       &(dio_text_style){.anchor = DIO_ANCHOR_TOP, .reverse = chosen}, "  %s  ",
                       labels[choice]);
    }
    if (title->first == CONTINUE)
        dio_draw_textf(app, dio_grid_xy(app, middle, top + ROWS - 2), DIM, &centred, "Saved: %s",
                       title->saved);
    if (title->best.score > 0)
        dio_draw_textf(app, dio_grid_xy(app, middle, top + ROWS - 1), DIM, &centred, "Best: %s, %d",
                       title->best.name, (int)title->best.score);
}

const dio_scene_desc title_scene = {
    .name = "title",
    .size = sizeof(struct title),
    .fields =
        (const dio_field[]){DIO_FIELD(struct title, choice, DIO_FIELD_ENUM, choice_names), {0}},
    .oninit = title_init,
    .onsignal = title_signal,
    .ondraw = title_draw,
    .ondestroy = title_destroy,
};
