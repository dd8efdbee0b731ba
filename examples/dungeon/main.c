#include "dungeon.h"

static const dio_action actions[] = {
    {.name = "north", .keys = {DIO_KEY_UP, DIO_KEY_K, DIO_KEY_8}, .pad_buttons = {DIO_PAD_UP}},
    {.name = "south", .keys = {DIO_KEY_DOWN, DIO_KEY_J, DIO_KEY_2}, .pad_buttons = {DIO_PAD_DOWN}},
    {.name = "west", .keys = {DIO_KEY_LEFT, DIO_KEY_H, DIO_KEY_4}, .pad_buttons = {DIO_PAD_LEFT}},
    {.name = "east", .keys = {DIO_KEY_RIGHT, DIO_KEY_L, DIO_KEY_6}, .pad_buttons = {DIO_PAD_RIGHT}},
    {.name = "north-west", .keys = {DIO_KEY_HOME, DIO_KEY_Y, DIO_KEY_7}},
    {.name = "north-east", .keys = {DIO_KEY_PAGE_UP, DIO_KEY_U, DIO_KEY_9}},
    {.name = "south-west", .keys = {DIO_KEY_END, DIO_KEY_B, DIO_KEY_1}},
    {.name = "south-east", .keys = {DIO_KEY_PAGE_DOWN, DIO_KEY_N, DIO_KEY_3}},
    {.name = "rest", .keys = {DIO_KEY_PERIOD, DIO_KEY_KEYPAD_5, DIO_KEY_5}},
    {.name = "explore", .keys = {DIO_KEY_X}, .pad_buttons = {DIO_PAD_WEST}},
    {.name = "quaff", .keys = {DIO_KEY_Q}, .pad_buttons = {DIO_PAD_NORTH}},
    {.name = "descend", .characters = ">", .pad_buttons = {DIO_PAD_RIGHT_SHOULDER}},
    {.name = "save", .characters = "S", .pad_buttons = {DIO_PAD_START}},
    {.name = "help", .characters = "?", .pad_buttons = {DIO_PAD_SELECT}},
    {.name = "confirm", .keys = {DIO_KEY_ENTER}, .pad_buttons = {DIO_PAD_SOUTH}},
    {.name = "cancel", .keys = {DIO_KEY_ESCAPE}, .pad_buttons = {DIO_PAD_EAST}},
    {0},
};

int main(int argc, char **argv)
{
    return dio_main(&(dio_app_desc){.name = "dungeon",
                                    .first_scene = &title_scene,
                                    .actions = actions,
                                    .background = NIGHT,
                                    .grid = DIO_GRID_TERMINAL,
                                    .text_columns = 60,
                                    .text_rows = 20,
                                    .strokes = true},
                    argc, argv);
}
