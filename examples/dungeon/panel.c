/* What surrounds the map: borders, the hero's figures, the monsters in sight and the log. */
#include "dungeon.h"

#include <stdio.h>

enum { BAR_COLUMNS = SIDEBAR_COLUMNS - 2, FIRST_MONSTER_ROW = 10 };

static void draw_line(dio_app *app, int32_t column, int32_t row, const dio_text_span *spans)
{
    dio_draw_spans(app, spans, dio_grid_xy(app, column, row), TEXT, NULL);
}

/* The text has no background, so it takes the bar's papers. */
static void draw_bar(dio_app *app, dio_spot at, const char *label, int32_t value, int32_t most,
                     dio_color color)
{
    const int32_t full = ((value < most ? value : most) * BAR_COLUMNS + most - 1) / most;
    dio_draw_cell_fill(app, at.column, at.row, BAR_COLUMNS, 1, ' ',
                       &(dio_cell_style){.paper = blend(NIGHT, color, 16)});
    dio_draw_cell_fill(app, at.column, at.row, full, 1, ' ',
                       &(dio_cell_style){.paper = blend(NIGHT, color, 60)});
    dio_draw_text(app, label, dio_grid_xy(app, at.column + 1, at.row), TEXT, NULL);
    dio_draw_textf(app, dio_grid_xy(app, at.column + BAR_COLUMNS - 1, at.row), TEXT,
                   &(dio_text_style){.anchor = DIO_ANCHOR_TOP_RIGHT}, "%d/%d", (int)value,
                   (int)most);
}

static void draw_figure(dio_app *app, dio_spot at, enum tile tile, const char *label, int32_t value)
{
    dio_draw_cell(app, at.column, at.row, tile_facts[tile].code, tile_facts[tile].ink, NONE);
    dio_draw_text(app, label, dio_grid_xy(app, at.column + 2, at.row), DIM, NULL);
    dio_draw_textf(app, dio_grid_xy(app, at.column + BAR_COLUMNS - 1, at.row), TEXT,
                   &(dio_text_style){.anchor = DIO_ANCHOR_TOP_RIGHT}, "%d", (int)value);
}

static void draw_sidebar(dio_app *app, const struct play *play, int32_t left)
{
    char rank[24];
    snprintf(rank, sizeof rank, "Rank %d", (int)play->rank);
    dio_draw_text(app, play->name, dio_grid_xy(app, left, 1), GOLD,
                  &(dio_text_style){.bold = true});
    draw_bar(app, (dio_spot){left, 2}, "Health", play->hp, play->max_hp,
             2 * play->hp > play->max_hp ? dio_rgb(64, 208, 72) : dio_rgb(255, 56, 56));
    draw_bar(app, (dio_spot){left, 3}, rank, play->experience, hero_next_rank(play),
             dio_rgb(64, 128, 255));
    draw_figure(app, (dio_spot){left, 5}, TILE_SWORD, "Attack", play->attack);
    draw_figure(app, (dio_spot){left, 6}, TILE_ARMOUR, "Armour", play->armour);
    draw_figure(app, (dio_spot){left, 7}, TILE_POTION, "Potions", play->potions);
    draw_figure(app, (dio_spot){left, 8}, TILE_GOLD, "Gold", play->gold);

    int32_t row = FIRST_MONSTER_ROW;
    DIO_FOR_EACH(struct monster, monster, play->monsters, &monster_type) {
        const struct kind_facts *kind = &kind_facts[monster->kind];
        if (play->visible[map_index(monster->x, monster->y)] && row < dio_grid_rows(app) - 1)
            draw_bar(app, (dio_spot){left, row++}, kind->name, monster->hp, kind->hp, kind->ink);
    }
    if (row == FIRST_MONSTER_ROW)
        dio_draw_text(app, "Nothing stirs.", dio_grid_xy(app, left, row), LINE, NULL);
}

/* From the bottom up, with what happened before the last turn dimmed. */
static void draw_log(dio_app *app, const struct play *play, int32_t columns)
{
    const dio_text_style style = {.wrap = dio_grid_xy(app, columns, 0).x};
    const int32_t top = dio_grid_rows(app) - 1 - LOG_ROWS;
    int32_t row = top + LOG_ROWS;
    for (const struct message *message = play->messages;
         message < play->messages + MESSAGES && message->subject; message++) {
        const int32_t strength = message->turn >= play->turn - 1 ? 100 : 55;
        const dio_text_span spans[] = {
            {.text = message->before},
            {.text = message->subject, .color = blend(NIGHT, message->color, strength)},
            {.text = message->after},
            {0}};
        row -= dio_grid_cell_at(app, dio_spans_measure(app, spans, &style)).row;
        if (row < top)
            break;
        dio_draw_spans(app, spans, dio_grid_xy(app, 2, row), blend(NIGHT, TEXT, strength), &style);
    }
}

static void draw_pointed(dio_app *app, const struct play *play, int32_t row)
{
    dio_spot spot;
    if (!play->pointing || !map_pointed(app, play, &spot))
        return;
    const int32_t i = map_index(spot.column, spot.row);
    const struct monster *monster =
        play->visible[i] ? monster_at(play, spot.column, spot.row) : NULL;
    const struct tile_facts *tile = &tile_facts[play->level.tiles[i]];
    const dio_text_span seen = monster ? (dio_text_span){.text = kind_facts[monster->kind].name,
                                                         .color = kind_facts[monster->kind].ink}
                                       : (dio_text_span){.text = tile->name, .color = tile->ink};
    draw_line(app, 2, row,
              (const dio_text_span[]){{.text = play->visible[i] ? " You see " : " You recall "},
                                      {.text = monster ? "the " : ""},
                                      seen,
                                      {.text = " "},
                                      {0}});
}

void panel_draw(dio_app *app, const struct play *play)
{
    const int32_t columns = dio_grid_columns(app), rows = dio_grid_rows(app);
    const int32_t divider = columns - SIDEBAR_COLUMNS - 2, log_top = rows - LOG_ROWS - 2;
    const dio_cell_style lines = {.ink = LINE};
    dio_draw_cell_border(app, 0, 0, columns, rows, DIO_BORDER_ROUNDED, &lines);
    dio_draw_cell_border(app, divider, 0, 1, rows, DIO_BORDER_ROUNDED, &lines);
    dio_draw_cell_border(app, 0, log_top, divider + 1, 1, DIO_BORDER_ROUNDED, &lines);
    dio_draw_cell_border(app, divider, FIRST_MONSTER_ROW - 1, columns - divider, 1,
                         DIO_BORDER_ROUNDED, &lines);

    char number[24];
    snprintf(number, sizeof number, " Floor %d: ", (int)play->floor);
    const struct floor_facts *floor = &floor_facts[play->floor - 1];
    draw_line(app, 2, 0,
              (const dio_text_span[]){{.text = number},
                                      {.text = floor->name, .color = floor->stone, .bold = true},
                                      {.text = " "},
                                      {0}});
    draw_line(app, divider + 2, rows - 1,
              (const dio_text_span[]){{.text = " ?", .color = GOLD},
                                      {.text = " help  ", .color = DIM},
                                      {.text = "x", .color = GOLD},
                                      {.text = " explore ", .color = DIM},
                                      {0}});
    draw_sidebar(app, play, divider + 2);
    draw_log(app, play, divider - 3);
    draw_pointed(app, play, log_top);
}

dio_spot panel_dialog(dio_app *app, int32_t columns, int32_t rows, const char *title)
{
    const dio_vec2 size = dio_graphics_size(app);
    dio_draw_rect(app, dio_xywh(0, 0, size.x, size.y), dio_rgba(NIGHT.r, NIGHT.g, NIGHT.b, 140));
    const int32_t width = columns + 6, height = rows + 4;
    const int32_t left = (dio_grid_columns(app) - width) / 2;
    const int32_t top = (dio_grid_rows(app) - height) / 2;
    const dio_cell_style style = {.ink = blend(NIGHT, GOLD, 70), .paper = dio_rgb(26, 26, 36)};
    dio_draw_cell_fill(app, left, top, width, height, ' ', &style);
    dio_draw_cell_border(app, left, top, width, height, DIO_BORDER_DOUBLE, &style);
    dio_draw_textf(app, dio_grid_xy(app, left + width / 2, top), GOLD,
                   &(dio_text_style){.anchor = DIO_ANCHOR_TOP, .bold = true}, " %s ", title);
    return (dio_spot){left + 3, top + 2};
}
