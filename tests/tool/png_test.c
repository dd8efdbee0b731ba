#include "replay/export/png.h"
#include "tests/graphics/canvas.h"

#include <string.h>

TEST(a_saved_png_loads_as_the_same_bytes)
{
    enum { WIDTH = 37, HEIGHT = 11 };
    dio_color pixels[WIDTH * HEIGHT];
    uint32_t seed = 4;
    for (size_t i = 0; i < sizeof pixels; i++)
        ((uint8_t *)pixels)[i] = i % 12 == 3 ? 0 : canvas_random(&seed, 256);
    dio_problem problem;
    CHECK(dio_png_save("noise.png", pixels, WIDTH, HEIGHT, &problem));
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    dio_texture texture = {0};
    REQUIRE(dio_texture_load(app, "noise.png", &texture) == DIO_OK);
    REQUIRE(dio_texture_size(app, texture).x == WIDTH &&
            dio_texture_size(app, texture).y == HEIGHT);
    CHECK(memcmp(dio_texture_pixels(app, texture), pixels, sizeof pixels) == 0);
    FIXTURE_END(&f);
}
