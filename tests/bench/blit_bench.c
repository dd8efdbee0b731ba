/* 10,000 soft-edged 16x16 sprites on 640x360, some clipped, against SDL2's software blitter.
 * The figures are for one sprite. */
#include "config.h"

#include "tests/bench/bench.h"

#ifdef HAVE_SDL2

#include <diorama/frontend.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360, SIDE = 16, SPRITES = 10000, ROUNDS = 60 };

static const dio_color BACKGROUND = {20, 30, 60, 255};
static const dio_color TINT = {255, 160, 90, 255};

typedef struct scene {
    bool tinted;
    SDL_Point places[SPRITES];
    dio_app *app;
    dio_texture texture;
    SDL_Surface *sprite, *screen;
} scene;

static void paint_sprite(dio_color *pixels)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const float distance = dio_vec2_length(dio_xy((float)x - 7.5f, (float)y - 7.5f));
            const float alpha = dio_clamp((8.5f - distance) / 4, 0, 1);
            pixels[y * SIDE + x] = dio_rgba(255 - 8 * y, 60 + 12 * x, 200, (uint8_t)(255 * alpha));
        }
}

static void clear_ours(void *context)
{
    dio_graphics_clear(((scene *)context)->app, BACKGROUND);
}

static void draw_ours(void *context)
{
    const scene *self = context;
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    style.tint = TINT;
    for (int i = 0; i < SPRITES; i++) {
        const dio_vec2 at = dio_xy((float)self->places[i].x, (float)self->places[i].y);
        if (self->tinted)
            dio_draw_texture_styled(self->app, self->texture, at, &style);
        else
            dio_draw_texture(self->app, self->texture, at);
    }
}

static void clear_sdl(void *context)
{
    SDL_Surface *screen = ((scene *)context)->screen;
    SDL_FillRect(screen, NULL,
                 SDL_MapRGB(screen->format, BACKGROUND.r, BACKGROUND.g, BACKGROUND.b));
}

static void draw_sdl(void *context)
{
    const scene *self = context;
    for (int i = 0; i < SPRITES; i++)
        SDL_BlitSurface(self->sprite, NULL, self->screen,
                        &(SDL_Rect){self->places[i].x, self->places[i].y, SIDE, SIDE});
}

/* SDL rounds down at each of the ten or so layers on a pixel, so it comes out a little darker. */
static bool pictures_agree(const scene *self)
{
    dio_graphics_flip(self->app);
    const dio_color *ours = dio_app_frame(self->app)->pixels;
    long total = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const Uint32 theirs = ((const Uint32 *)self->screen->pixels)[i];
        const int errors[] = {abs(ours[i].r - (int)(theirs >> 16 & 255)),
                              abs(ours[i].g - (int)(theirs >> 8 & 255)),
                              abs(ours[i].b - (int)(theirs & 255))};
        for (int channel = 0; channel < 3; channel++) {
            if (errors[channel] > 16)
                return false;
            total += errors[channel];
        }
    }
    return total < 2L * 3 * WIDTH * HEIGHT;
}

/* ARGB8888 on ARGB8888 is the pair for which SDL has its fastest blitters. */
static void start_sdl(scene *self, const dio_color *pixels)
{
    self->screen = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_ARGB8888);
    self->sprite = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_ARGB8888);
    BENCH_REQUIRE(self->screen && self->sprite);
    BENCH_REQUIRE(SDL_ConvertPixels(SIDE, SIDE, SDL_PIXELFORMAT_RGBA32, pixels, 4 * SIDE,
                                    SDL_PIXELFORMAT_ARGB8888, self->sprite->pixels,
                                    self->sprite->pitch) == 0);
    SDL_SetSurfaceBlendMode(self->sprite, SDL_BLENDMODE_BLEND);
    if (self->tinted)
        SDL_SetSurfaceColorMod(self->sprite, TINT.r, TINT.g, TINT.b);
}

static void compare_speed(bool tinted)
{
    static scene self;
    self.tinted = tinted;
    uint32_t random = 1;
    for (int i = 0; i < SPRITES; i++) {
        random = random * 1664525 + 1013904223;
        self.places[i].x = (int)(random >> 8) % (WIDTH + SIDE - 1) - (SIDE - 1);
        random = random * 1664525 + 1013904223;
        self.places[i].y = (int)(random >> 8) % (HEIGHT + SIDE - 1) - (SIDE - 1);
    }
    dio_color pixels[SIDE * SIDE];
    paint_sprite(pixels);
    self.app =
        dio_app_new(&(dio_app_desc){.width = WIDTH, .height = HEIGHT, .manual_managers = true});
    BENCH_REQUIRE(dio_graphics_initialize(self.app) == DIO_OK);
    BENCH_REQUIRE(dio_texture_initialize(self.app) == DIO_OK);
    BENCH_REQUIRE(dio_texture_load_pixels(self.app, "ball", pixels, SIDE, SIDE, &self.texture) ==
                  DIO_OK);
    start_sdl(&self, pixels);
    const bench_times times = bench_race((bench_side){draw_ours, &self, SPRITES, clear_ours},
                                         (bench_side){draw_sdl, &self, SPRITES, clear_sdl}, ROUNDS);
    bench_report(times, pictures_agree(&self));
    SDL_FreeSurface(self.sprite);
    SDL_FreeSurface(self.screen);
    dio_app_free(self.app);
}

#else

static void compare_speed(bool tinted)
{
    (void)tinted;
    bench_skip("SDL2 is not installed");
}

#endif

BENCH(blit_alpha, "blit-alpha", 0.5)
{
    compare_speed(false);
}

BENCH(blit_tint, "blit-tint", 0.2)
{
    compare_speed(true);
}
