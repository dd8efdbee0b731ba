/* The vector kernels, held to the scalar ones bit for bit. */
#include "graphics/kernel.h"
#include "tests/graphics/canvas.h"

TEST(scaling_a_channel_rounds_to_the_nearest)
{
    int wrong = 0;
    for (uint32_t a = 0; a < 256; a++)
        for (uint32_t b = 0; b < 256; b++) {
            const uint32_t nearest = (2 * a * b + 255) / 510;
            wrong += dio_channel_scale(a, b) != nearest;
            wrong += dio_lanes_divide(a * b * 0x10001) != nearest * 0x10001;
        }
    CHECK_INT(wrong, 0);
}

#if DIO_HAVE_AVX2

enum { STRIDE = 61, ROWS = 5, COUNT = STRIDE * ROWS };

static dio_color random_pixel(uint32_t *seed)
{
    const uint32_t bits = canvas_random(seed, 1 << 24), alpha = canvas_random(seed, 400);
    return dio_pixel_premultiply(
        dio_rgba(bits, bits >> 8, bits >> 16, alpha < 256 ? alpha : (alpha & 1) * 255));
}

/* Of `count` steps, that stays within `size` texels. */
static void random_walk(uint32_t *seed, int32_t size, int32_t count, int64_t *start, int64_t *step)
{
    *start = (int64_t)canvas_random(seed, size << 16) * 65536 + canvas_random(seed, 65536);
    *step = ((int64_t)canvas_random(seed, size << 16) * 65536 - *start) / count;
}

static void run_kernel(const dio_kernels *kernels, uint32_t seed, int which, int32_t width,
                       dio_color pixels[static COUNT])
{
    dio_color source[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        pixels[i] = random_pixel(&seed);
        source[i] = random_pixel(&seed);
        source[i].a |= which >= 10 ? 255 : 0;
    }
    const dio_blit_target target = {pixels + STRIDE + canvas_random(&seed, 9), STRIDE, width, 3};
    const dio_color color = random_pixel(&seed);
    const bool mirrored = which & 1;
    const dio_blit_source blit = {.pixels = source + (mirrored ? COUNT - 1 : 0),
                                  .stride = mirrored ? -STRIDE : STRIDE,
                                  .tint = which & 2 ? WHITE : color,
                                  .mirrored = mirrored,
                                  .opaque = which >= 10};
    dio_scan scan = {.pixels = source, .stride = STRIDE, .width = 7, .height = ROWS};
    random_walk(&seed, scan.width, width, &scan.u, &scan.du);
    random_walk(&seed, scan.height, width, &scan.v, &scan.dv);
    if (which < 2)
        (which ? kernels->blend_fill : kernels->fill)(&target, color);
    else if (which < 4)
        (which & 1 ? kernels->sample_linear : kernels->sample_nearest)(target.pixels, &scan, width);
    else if (which < 6)
        kernels->mix(target.pixels, source, source + STRIDE, width, color.a);
    else
        kernels->blit(&target, &blit);
}

#endif

TEST(each_vector_kernel_equals_its_scalar_twin_at_every_width)
{
    if (!dio_vector_available())
        SKIP("this processor has no AVX2");
#if DIO_HAVE_AVX2
    for (int which = 0; which < 14; which++)
        for (int32_t width = 1; width <= 50; width++) {
            dio_color scalar[COUNT], vector[COUNT];
            run_kernel(dio_kernels_scalar(), 99 * width + which, which, width, scalar);
            run_kernel(dio_kernels_avx2(), 99 * width + which, which, width, vector);
            CHECK_THAT(memcmp(scalar, vector, sizeof scalar) == 0, "case %d differs at width %d",
                       which, width);
        }
#endif
}

static uint64_t draw_at_random(bool scalar_only)
{
    fixture f = {.scalar_only = scalar_only};
    dio_app *app = canvas_start_with(&f, (dio_app_desc){.width = 90, .height = 50});
    uint32_t seed = 3;
    dio_color pixels[19 * 13];
    for (size_t i = 0; i < sizeof pixels; i++)
        ((uint8_t *)pixels)[i] = canvas_random(&seed, 256);
    dio_texture texture = {0};
    CHECK_INT(dio_texture_load_pixels(app, "noise", pixels, 19, 13, &texture), DIO_OK);
    uint64_t hashes = 0;
    for (int i = 0; i < 512; i++) {
        dio_texture_style style = DIO_TEXTURE_DEFAULTS;
        float at[5];
        for (int k = 0; k < 5; k++)
            at[k] = (float)canvas_random(&seed, 1000) / 10 - 20;
        style.flip_x = i & 1;
        style.flip_y = i & 2;
        style.tint = i & 4 ? pixels[i / 4] : WHITE;
        style.filter = i & 8 ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST;
        style.scale = i & 16 ? dio_xy(at[2] / 20, at[3] / 20) : style.scale;
        style.angle = i & 32 ? at[4] : 0;
        style.source = i & 64 ? dio_xywh(2, -1, 30, 9) : style.source;
        dio_draw_text(app, "underneath", dio_xy(at[0], at[1] + 4), WHITE, NULL);
        dio_draw_texture_styled(app, texture, dio_xy(at[0], at[1]), &style);
        hashes = 31 * hashes + dio_frame_hash(canvas_finish(app));
    }
    FIXTURE_END(&f);
    return hashes;
}

TEST(every_way_of_drawing_gives_the_same_bits_without_the_vector_paths)
{
    if (!dio_vector_available())
        SKIP("this processor has no AVX2");
    CHECK_INT(draw_at_random(false), draw_at_random(true));
}
