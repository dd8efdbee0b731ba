/* A runner that shows what input reaches it, and ends in every way that a game can. */
#include <diorama/diorama.h>

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct runner {
    int x, height, rise;
    int airborne, airborne_running; /* frames */
    int clicks, wheel, escapes;
    bool blurred, gates[2];
    char typed[64];
};

static const dio_field fields[] = {
    DIO_FIELD(struct runner, x, DIO_FIELD_INT),
    DIO_FIELD(struct runner, height, DIO_FIELD_INT),
    DIO_FIELD(struct runner, blurred, DIO_FIELD_BOOL),
    DIO_FIELD_ARRAY(struct runner, gates, DIO_FIELD_BOOL),
    DIO_FIELD(struct runner, typed, DIO_FIELD_STRING),
    {0},
};

/* Tells the test of something by a way that does not pass through the terminal. */
static void mark(dio_app *app, const char *name)
{
    FILE *file = fopen(name, "w");
    if (file) {
        fprintf(file, "%lld\n", (long long)dio_app_frame_number(app));
        fclose(file);
    }
}

static volatile bool forever = true;

static int overflow(int depth) /* NOLINT(misc-no-recursion) */
{
    volatile char room[1024] = {1};
    return forever ? overflow(depth + 1) + room[depth % 1024] : 0;
}

static void end_badly(dio_app *app, const char *how)
{
    dio_log(app, DIO_LOG_WARNING, "logged last words");
    printf("printed last words\n");
    fprintf(stderr, "ALSA lib pcm.c: noise\ncomplained last words\n");
    if (strcmp(how, "exit") == 0)
        exit(3);
    if (strcmp(how, "abort") == 0)
        abort();
    if (strcmp(how, "fault") == 0) {
        static const char constant[] = "read only";
        *(volatile char *)constant = 0;
    }
    if (strcmp(how, "overflow") == 0)
        overflow(0);
    mark(app, "ending");
    while (strcmp(how, "hang") == 0)
        pause();
    dio_app_quit(app);
}

static dio_status init(dio_app *app, dio_scene *scene)
{
    (void)scene;
    dio_texture texture;
    return dio_app_option(app, "missing") ? dio_texture_load(app, "absent.png", &texture) : DIO_OK;
}

static void destroy(dio_app *app, dio_scene *scene)
{
    (void)scene;
    if (dio_app_option(app, "end") && strcmp(dio_app_option(app, "end"), "late") == 0)
        abort();
}

static void hear(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    struct runner *self = dio_scene_data(scene);
    const size_t length = strlen(self->typed);
    if (received->kind == DIO_SIGNAL_TEXT && length + sizeof received->text < sizeof self->typed)
        memcpy(self->typed + length, received->text, sizeof received->text);
    if (received->kind == DIO_SIGNAL_FOCUS)
        self->blurred = !received->focused;
    if (received->kind == DIO_SIGNAL_QUIT)
        mark(app, "quit");
    self->escapes += received->key == DIO_KEY_ESCAPE && received->down;
}

static void tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    struct runner *self = dio_scene_data(scene);
    const int run = dio_action_down(app, "right") - dio_action_down(app, "left");
    self->x += run;
    if (self->height == 0 && dio_action_pressed(app, "jump"))
        self->rise = 17;
    if (self->height > 0 || self->rise > 0) {
        self->height += self->rise--;
        self->airborne++;
        self->airborne_running += run != 0;
    }
    self->clicks += dio_mouse_pressed(app, DIO_MOUSE_LEFT);
    self->wheel += dio_mouse_wheel(app);
    if (dio_key_pressed(app, DIO_KEY_M) || dio_key_pressed(app, DIO_KEY_N))
        mark(app, "marked");
    if (dio_key_pressed(app, DIO_KEY_HOME)) {
        mark(app, "stalled");
        while (access("stalled", F_OK) == 0)
            poll(NULL, 0, 1);
    }
    if (dio_app_frame_number(app) == 20)
        mark(app, "frame-20");
    if (dio_key_pressed(app, DIO_KEY_END))
        end_badly(app, dio_app_option(app, "end") ? dio_app_option(app, "end") : "quit");
}

static void draw_noise(dio_app *app)
{
    uint32_t state = (uint32_t)dio_app_frame_number(app);
    for (int y = 0; y < 96; y += 2) {
        for (int x = 0; x < 160; x += 2) {
            state = state * 1664525 + 1013904223;
            dio_draw_rect(
                app, dio_xywh((float)x, (float)y, 2, 2),
                dio_rgb((uint8_t)(state >> 24), (uint8_t)(state >> 16), (uint8_t)(state >> 8)));
        }
    }
}

static void draw(dio_app *app, dio_scene *scene)
{
    const struct runner *self = dio_scene_data(scene);
    const dio_color white = dio_rgb(255, 255, 255);
    if (dio_app_option(app, "noise"))
        draw_noise(app);
    dio_draw_rect(app, dio_xywh(0, 88, 160, 8), dio_rgb(250, 10, 20));
    dio_draw_circle(app, dio_xy((float)(12 + self->x % 140), 80 - (float)self->height / 4), 8,
                    dio_rgb(40, 255, 80));
    dio_draw_textf(app, dio_xy(0, 0), white, NULL,
                   "runner 日本 e\xcc\x81!\nx %d, %s, ran %d of %d airborne.\n"
                   "mouse %d,%d clicks %d wheel %d escapes %d%s%s.\ntyped [%s]",
                   self->x, dio_action_down(app, "right") ? "running" : "standing",
                   self->airborne_running, self->airborne, (int)dio_mouse_position(app).x,
                   (int)dio_mouse_position(app).y, self->clicks, self->wheel, self->escapes,
                   dio_mouse_down(app, DIO_MOUSE_LEFT) ? " dragging" : "",
                   self->blurred ? " blurred" : "", self->typed);
}

int main(int argc, char **argv)
{
    static const dio_scene_desc track = {.name = "track",
                                         .size = sizeof(struct runner),
                                         .fields = fields,
                                         .oninit = init,
                                         .onsignal = hear,
                                         .ontick = tick,
                                         .ondraw = draw,
                                         .ondestroy = destroy};
    static const dio_action actions[] = {
        {.name = "left", .keys = {DIO_KEY_LEFT}, .opposite = "right"},
        {.name = "right", .keys = {DIO_KEY_RIGHT}, .opposite = "left"},
        {.name = "jump", .keys = {DIO_KEY_SPACE}},
        {0},
    };
    static const dio_option options[] = {
        {"end", "HOW", "what End does: quit, exit, abort, fault, overflow, late or hang"},
        {"noise", NULL, "change every cell in every frame"},
        {"missing", NULL, "load an image that is not there"},
        {0},
    };
    const dio_app_desc game = {
        .name = "runner", .first_scene = &track, .actions = actions, .options = options};
    return dio_main(&game, argc, argv);
}
