/* The demo's frames as kitty and sixel images, and the bytes that its playthrough takes as cells.
 */
#include "config.h"

#include "tests/bench/bench.h"

#include <diorama/frontend.h>

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#ifdef HAVE_SIXEL
#undef PACKAGE_VERSION /* which sixel.h defines too */
#include <sixel.h>
#endif

#define PNG_FILE BENCH_BUILD "/tests/bench/frame.png"
#define CAST_FILE BENCH_BUILD "/tests/bench/playthrough.cast"

enum { CANVAS_WIDTH = 160, CANVAS_HEIGHT = 96, SCALE = 7 };
enum { WIDTH = SCALE * CANVAS_WIDTH, HEIGHT = SCALE * CANVAS_HEIGHT, ROOM = 4 * WIDTH * HEIGHT };
/* Frames from all three levels of Lantern, whatever their number of colours. */
enum { FRAMES = 24, FIRST_FRAME = 200, FRAME_STEP = 100 };

extern char **environ;

/* Returns the demo's exit status. Stopping a script early is a failure, of which it complains. */
static int play_through(char *first, char *second, char *third)
{
    char program[] = BENCH_BUILD "/diorama-demo";
    char script[] = BENCH_SOURCE "/examples/demo/scripts/playthrough.play";
    char *const arguments[] = {program, "--headless", "--script", script,
                               first,   second,       third,      NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 0;
    BENCH_REQUIRE(posix_spawn(&child, program, &quiet, NULL, arguments, environ) == 0);
    BENCH_REQUIRE(waitpid(child, &status, 0) == child);
    posix_spawn_file_actions_destroy(&quiet);
    return status;
}

static dio_color canvases[FRAMES][CANVAS_HEIGHT * CANVAS_WIDTH];

static void load_canvases(void)
{
    for (int i = 0; i < FRAMES && canvases[FRAMES - 1][0].a == 0; i++) {
        char frames[32];
        snprintf(frames, sizeof frames, "--frames=%d", FIRST_FRAME + i * FRAME_STEP);
        play_through(frames, "--png=" PNG_FILE, NULL);
        dio_app *app = dio_app_new(&(dio_app_desc){.manual_managers = true});
        dio_texture texture;
        BENCH_REQUIRE(app && dio_graphics_initialize(app) == DIO_OK &&
                      dio_texture_initialize(app) == DIO_OK);
        BENCH_REQUIRE(dio_texture_load(app, PNG_FILE, &texture) == DIO_OK);
        const dio_vec2 size = dio_texture_size(app, texture);
        BENCH_REQUIRE(size.x == CANVAS_WIDTH && size.y == CANVAS_HEIGHT);
        memcpy(canvases[i], dio_texture_pixels(app, texture), sizeof canvases[i]);
        dio_texture_unload(app, texture);
        dio_app_free(app);
        unlink(PNG_FILE);
    }
}

typedef struct encoding {
    dio_cells *cells;
    uint8_t *enlarged, *compressed, *text;
    double our_bytes, their_bytes; /* of a round */
    size_t our_smallest;
} encoding;

static void encode_ours(void *context)
{
    encoding *self = context;
    self->our_bytes = 0;
    for (int i = 0; i < FRAMES; i++) {
        const dio_frame frame = {
            .width = CANVAS_WIDTH, .height = CANVAS_HEIGHT, .pixels = canvases[i]};
        size_t size = 0;
        BENCH_REQUIRE(dio_cells_draw(self->cells, &frame) == DIO_OK);
        dio_cells_present(self->cells, &size);
        self->our_bytes += (double)size;
        self->our_smallest = size < self->our_smallest ? size : self->our_smallest;
    }
}

/* Each row may start with a byte for PNG's filter: none, or Up where the row repeats. */
static size_t enlarge(uint8_t *out, const uint8_t *pixels, size_t step, size_t depth, bool filtered)
{
    const size_t stride = filtered + depth * WIDTH;
    for (size_t y = 0; y < CANVAS_HEIGHT; y++) {
        uint8_t *row = out + y * SCALE * stride;
        row[0] = 0;
        for (size_t x = 0; x < CANVAS_WIDTH; x++, pixels += step)
            if (depth == 1)
                memset(row + filtered + x * SCALE, *pixels, SCALE);
            else
                for (size_t i = 0; i < SCALE; i++)
                    memcpy(row + filtered + (x * SCALE + i) * 3, pixels, 3);
        for (size_t i = 1; i < SCALE; i++)
            if (filtered)
                *(uint8_t *)memset(row + i * stride, 0, stride) = 2;
            else
                memcpy(row + i * stride, row, stride);
    }
    return stride * HEIGHT;
}

/* Returns the number of colours, or 0 if there are more than 256. */
static size_t index_colors(const dio_color *pixels, uint8_t *indexes)
{
    uint32_t colors[1024] = {0}, count = 0;
    uint8_t numbers[1024];
    for (int i = 0; i < CANVAS_WIDTH * CANVAS_HEIGHT; i++) {
        uint32_t color = 0;
        memcpy(&color, &pixels[i], sizeof color);
        uint32_t slot = color * 0x9e3779b1u >> 22;
        while (colors[slot] && colors[slot] != color)
            slot = (slot + 1) % 1024;
        if (!colors[slot]) {
            if (count == 256)
                return 0;
            colors[slot] = color;
            numbers[slot] = count++;
        }
        indexes[i] = numbers[slot];
    }
    return count;
}

/* The file's few other bytes are counted, and not made. */
static void encode_zlib(void *context)
{
    enum { PNG_FRAMING = 69 };
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    encoding *self = context;
    self->their_bytes = 0;
    for (int i = 0; i < FRAMES; i++) {
        uint8_t indexes[CANVAS_WIDTH * CANVAS_HEIGHT];
        const size_t colors = index_colors(canvases[i], indexes);
        const size_t size = colors ? enlarge(self->enlarged, indexes, 1, 1, true)
                                   : enlarge(self->enlarged, &canvases[i]->r, 4, 3, true);
        uLongf length = ROOM;
        BENCH_REQUIRE(compress2(self->compressed, &length, self->enlarged, size, 1) == Z_OK);
        self->compressed[length] = crc32(0, self->compressed, length);
        length += PNG_FRAMING + 3 * colors;
        uint8_t *out = self->text;
        for (const uint8_t *next = self->compressed; next < self->compressed + length; next += 3)
            for (int shift = 18; shift >= 0; shift -= 6)
                *out++ = digits[(next[0] << 16 | next[1] << 8 | next[2]) >> shift & 63];
        self->their_bytes += (double)(out - self->text);
    }
}

/* Stores the bytes of a frame on each side too. */
static bench_times race(dio_protocol protocol, void (*baseline)(void *), int rounds,
                        bench_times *bytes)
{
    load_canvases();
    encoding self = {.cells = dio_cells_new(&(dio_cells_desc){.width = WIDTH / 8,
                                                              .height = HEIGHT / 16 + 1,
                                                              .glyphs = DIO_GLYPHS_PIXELS,
                                                              .cell_width = 8,
                                                              .cell_height = 16,
                                                              .images.protocol = protocol}),
                     .enlarged = malloc(ROOM),
                     .compressed = calloc(ROOM, 1),
                     .text = malloc(ROOM),
                     .our_smallest = SIZE_MAX};
    BENCH_REQUIRE(self.cells && self.enlarged && self.compressed && self.text);
    const bench_times times =
        bench_race((bench_side){.run = encode_ours, .context = &self, .units = FRAMES},
                   (bench_side){.run = baseline, .context = &self, .units = FRAMES}, rounds);
    const dio_cells_area area = dio_cells_picture(self.cells);
    BENCH_REQUIRE(area.width * 8 == WIDTH && area.height * 16 == HEIGHT &&
                  self.our_smallest > 4000);
    *bytes = (bench_times){self.our_bytes / FRAMES, self.their_bytes / FRAMES};
    dio_cells_free(self.cells);
    free(self.enlarged);
    free(self.compressed);
    free(self.text);
    return times;
}

BENCH(pixels_kitty, "pixels-kitty", 0.25)
{
    bench_times bytes;
    const bench_times times = race(DIO_PROTOCOL_KITTY, encode_zlib, 15, &bytes);
    bench_report(times, bytes.baseline > 4000);
}

/* Bytes a frame, not nanoseconds. */
BENCH(pixels_kitty_bytes, "pixels-kitty-bytes", 1.25)
{
    bench_times bytes;
    race(DIO_PROTOCOL_KITTY, encode_zlib, 2, &bytes);
    bench_report(bytes, bytes.baseline > 4000);
}

#ifdef HAVE_SIXEL
/* NOLINTNEXTLINE(readability-non-const-parameter): the type is libsixel's */
static int count_bytes(char *bytes, int size, void *context)
{
    (void)bytes;
    ((encoding *)context)->their_bytes += size;
    return size;
}

/* At its quickest: 256 colours, low quality and no dithering. */
static void encode_libsixel(void *context)
{
    encoding *self = context;
    self->their_bytes = 0;
    for (int i = 0; i < FRAMES; i++) {
        sixel_output_t *output = NULL;
        sixel_dither_t *dither = NULL;
        enlarge(self->enlarged, &canvases[i]->r, 4, 3, false);
        BENCH_REQUIRE(sixel_output_new(&output, count_bytes, self, NULL) == SIXEL_OK &&
                      sixel_dither_new(&dither, 256, NULL) == SIXEL_OK);
        BENCH_REQUIRE(sixel_dither_initialize(dither, self->enlarged, WIDTH, HEIGHT,
                                              SIXEL_PIXELFORMAT_RGB888, SIXEL_LARGE_NORM,
                                              SIXEL_REP_CENTER_BOX, SIXEL_QUALITY_LOW) == SIXEL_OK);
        sixel_dither_set_diffusion_type(dither, SIXEL_DIFFUSE_NONE);
        BENCH_REQUIRE(sixel_encode(self->enlarged, WIDTH, HEIGHT, 3, dither, output) == SIXEL_OK);
        sixel_dither_unref(dither);
        sixel_output_unref(output);
    }
}
#endif

BENCH(pixels_sixel, "pixels-sixel", 0.05)
{
#ifdef HAVE_SIXEL
    bench_times bytes;
    const bench_times times = race(DIO_PROTOCOL_SIXEL, encode_libsixel, 5, &bytes);
    bench_report(times, bytes.baseline > 4000);
#else
    bench_skip("libsixel is not installed");
#endif
}

/* The bytes that an asciicast's events stand for. */
static double count_cast_bytes(FILE *file, int *events)
{
    long count = 0;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) {
        const char *next = line[0] == '[' ? strstr(line, "\"o\", \"") : NULL;
        *events += next != NULL;
        for (next = next ? next + strlen("\"o\", \"") : "\""; *next != '"'; count++)
            next += *next != '\\' ? 1 : next[1] == 'u' ? 6 : 2;
    }
    free(line);
    return (double)count;
}

/* Bytes, not nanoseconds. The baseline is this same count for the demo of release 0.1.0. */
BENCH(present_bytes, "present-bytes", 0.85)
{
    enum { RELEASE_BYTES = 25904848, RELEASE_EVENTS = 2695 };
    BENCH_REQUIRE(play_through("--size=200x50", "--glyphs=half", "--cast=" CAST_FILE) == 0);
    FILE *file = fopen(CAST_FILE, "r");
    BENCH_REQUIRE(file);
    int events = 0;
    const bench_times bytes = {count_cast_bytes(file, &events), RELEASE_BYTES};
    fclose(file);
    unlink(CAST_FILE);
    bench_report(bytes, events == RELEASE_EVENTS);
}
