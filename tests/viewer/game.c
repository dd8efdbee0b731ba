/* A counter with a bug of the caller's choice. BUILD stands for a change to its source. */
#include <diorama/diorama.h>

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef BUILD
#define BUILD 1
#endif

struct walk {
    int x, coins, noise, saved, map_width;
    char typed[32];
    dio_texture flag;
};

struct foe {
    int hp;
};

static const dio_field walk_fields[] = {
    DIO_FIELD(struct walk, x, DIO_FIELD_INT),
    DIO_FIELD(struct walk, coins, DIO_FIELD_INT),
    DIO_FIELD(struct walk, noise, DIO_FIELD_INT),
    DIO_FIELD(struct walk, typed, DIO_FIELD_STRING),
    {0},
};
static const dio_field foe_fields[] = {DIO_FIELD(struct foe, hp, DIO_FIELD_INT), {0}};
static const dio_type foe_type = {
    .tid = DIO_TID_USER, .name = "foe", .size = sizeof(struct foe), .fields = foe_fields};

/* The second build mends every bug, unless a file of this name asks for it. */
static bool has_bug(dio_app *app, const char *name)
{
    const char *bug = dio_app_option(app, "bug");
    return (BUILD == 1 && bug && strcmp(bug, name) == 0) || (BUILD == 2 && access(name, F_OK) == 0);
}

static void add_foe(dio_app *app, dio_scene *scene, int hp)
{
    struct foe *foe = dio_object_new(app, &foe_type);
    foe->hp = hp;
    dio_container_push(dio_scene_container(scene), foe);
}

static dio_status init(dio_app *app, dio_scene *scene)
{
    struct walk *self = dio_scene_data(scene);
    const int *saved = dio_storage_read(app, "x", NULL);
    self->saved = saved ? *saved : -1;
    for (int i = 0; i < 40; i++)
        add_foe(app, scene, 100 + i);
    printf("the walk begins\n");
    if (dio_app_option(app, "map")) {
        const dio_tiled_map *map = NULL;
        const dio_status status =
            dio_tiled_load(scene, &(dio_tiled_desc){.file = dio_app_option(app, "map")}, &map);
        if (status != DIO_OK)
            return status;
        self->map_width = (int)map->bounds.width;
    }
    return dio_app_option(app, "image")
               ? dio_texture_load(app, dio_app_option(app, "image"), &self->flag)
               : DIO_OK;
}

static void destroy(dio_app *app, dio_scene *scene)
{
    const struct walk *self = dio_scene_data(scene);
    if (has_bug(app, "late"))
        abort();
    if (self->flag.id)
        dio_texture_unload(app, self->flag);
}

static void break_down(dio_app *app)
{
    if (has_bug(app, "crash")) {
        fprintf(stderr, "too many coins\n");
        abort();
    }
    if (has_bug(app, "exit"))
        exit(0);
    if (has_bug(app, "quit"))
        dio_app_quit(app);
    if (has_bug(app, "hang"))
        close(creat("hanging", 0600));
    while (has_bug(app, "hang"))
        pause();
}

static void tick(dio_app *app, dio_scene *scene, float dt)
{
    static int ticks, starts;
    struct walk *self = dio_scene_data(scene);
    const int64_t frame = dio_app_frame_number(app);
    (void)dt;
    self->x += BUILD * dio_key_down(app, DIO_KEY_RIGHT);
    self->coins += frame % 100 == 70;
    starts += frame == 0;
    if (has_bug(app, "static") && frame >= 5)
        self->noise = ++ticks;
    if (has_bug(app, "once") && frame == 5 && starts > 1)
        abort();
    if (has_bug(app, "clock") && frame == 5)
        self->noise = (int)getpid() * 8 + starts;
    if (has_bug(app, "extra") && frame == 5)
        add_foe(app, scene, 777);
    const size_t length = strlen(self->typed);
    snprintf(self->typed + length, sizeof self->typed - length, "%s", dio_input_text(app));
    if (strchr(dio_input_text(app), 's')) {
        self->saved = (int)strlen(self->typed);
        dio_storage_write(app, "x", &self->saved, sizeof self->saved);
    }
    if (frame == 150 || strchr(dio_input_text(app), '!'))
        break_down(app);
}

static void draw(dio_app *app, dio_scene *scene)
{
    struct walk *self = dio_scene_data(scene);
    self->noise += has_bug(app, "drawing");
    dio_draw_rect(app, dio_xywh((float)(self->x % 150), 80, 10, 10), dio_rgb(250, 200, 20));
    dio_draw_textf(
        app, dio_xy(0, 0), dio_rgb(255, 255, 255), NULL,
        "build %d at %d: x %d, noise %d.\nimage %d, saved %d, grid %dx%d.\ntyped [%s] map %d.",
        BUILD, (int)dio_app_frame_number(app), self->x, self->noise,
        self->flag.id ? (int)dio_texture_size(app, self->flag).x : 0, self->saved,
        dio_grid_columns(app), dio_grid_rows(app), self->typed, self->map_width);
}

int main(int argc, char **argv)
{
    static const dio_scene_desc walk = {.name = "walk",
                                        .size = sizeof(struct walk),
                                        .fields = walk_fields,
                                        .oninit = init,
                                        .ontick = tick,
                                        .ondraw = draw,
                                        .ondestroy = destroy};
    static const dio_option options[] = {
        {"bug", "KIND", "crash, exit, quit, hang, late, static, once, clock, extra or drawing"},
        {"image", "FILE", "load it"},
        {"map", "FILE", "load it"},
        {0},
    };
    dio_app_desc game = {.name = "walker", .first_scene = &walk, .options = options};
    if (getenv("CELLS")) {
        game.grid = DIO_GRID_TERMINAL;
        game.text_columns = 40;
        game.text_rows = 10;
    }
    game.strokes = getenv("STROKES") != NULL;
    if (BUILD == 2 && access("main", F_OK) == 0)
        abort();
    return dio_main(&game, argc, argv);
}
