/* Draws characters whose width or class differs between versions of Unicode and of utf8proc. */
#include <diorama/diorama.h>

static void page_draw(dio_app *app, dio_scene *scene)
{
    (void)scene;
    dio_draw_text(app,
                  "\u2630 \u4dc0 \U0001d300 wide since Unicode 16\n"
                  "\u2ffc \U0001fae9 a\u0897 assigned after Unicode 15.0\n"
                  "\U0001fae8 assigned in Unicode 15.0\n"
                  "a\U0001171e no longer a combining mark\n"
                  "\u4e16 e\u0301 \u0915\u093e a\u00adb the same in all",
                  dio_xy(0, 0), dio_rgb(255, 255, 255), NULL);
}

static const dio_scene_desc page = {.name = "page", .ondraw = page_draw};

int main(int argc, char **argv)
{
    const dio_app_desc game = {.name = "characters", .first_scene = &page};
    return dio_main(&game, argc, argv);
}
