/* A game whose grid follows the terminal: a box, a wide character, a cursor and its own size. */
#include <diorama/diorama.h>

static void draw(dio_app *app, dio_scene *scene)
{
    (void)scene;
    const int32_t columns = dio_grid_columns(app), rows = dio_grid_rows(app);
    const dio_color white = dio_rgb(255, 255, 255);
    dio_draw_cell_border(app, 0, 0, columns, rows, DIO_BORDER_SINGLE,
                         &(dio_cell_style){.ink = white});
    dio_draw_textf(app, dio_grid_xy(app, 1, 1), white, NULL, "%dx%d", (int)columns, (int)rows);
    dio_draw_cell_styled(app, 1, 2, '#',
                         &(dio_cell_style){dio_rgb(255, 128, 0), dio_rgb(0, 0, 64), .bold = true});
    dio_draw_cell_styled(app, 2, 2, 0x65e5, &(dio_cell_style){.ink = white, .reverse = true});
    dio_draw_cursor(app, dio_mouse_cell(app).column, dio_mouse_cell(app).row);
}

int main(int argc, char **argv)
{
    static const dio_scene_desc scene = {.name = "box", .ondraw = draw};
    return dio_main(
        &(dio_app_desc){
            .first_scene = &scene, .grid = DIO_GRID_TERMINAL, .text_columns = 20, .text_rows = 5},
        argc, argv);
}
