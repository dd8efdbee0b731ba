#include "tests/harness/probe.h"

#include <stdio.h>
#include <string.h>

static char journal[4096];

void journal_write(const char *word, const char *name)
{
    const size_t used = strlen(journal);
    snprintf(journal + used, sizeof journal - used, "%s%s:%s", used ? " " : "", word, name);
}

const char *journal_take(void)
{
    static char taken[sizeof journal];
    memcpy(taken, journal, sizeof taken);
    journal[0] = '\0';
    return taken;
}

static dio_status hook(dio_app *app, probe *self, const char *word)
{
    journal_write(word, self->name);
    if (self->act_in && strcmp(self->act_in, word) == 0) {
        self->act_in = NULL;
        self->act(app, self);
    }
    return self->fail_in && strcmp(self->fail_in, word) == 0 ? DIO_ERR_GAME : DIO_OK;
}

static dio_status initialize(dio_app *app, void *self)
{
    return hook(app, self, "init");
}

static dio_status configure(dio_app *app, void *self)
{
    return hook(app, self, "conf");
}

static void update(dio_app *app, void *self, float dt)
{
    (void)dt;
    hook(app, self, "update");
}

static void after_update(dio_app *app, void *self, float dt)
{
    (void)dt;
    hook(app, self, "after");
}

static void draw(dio_app *app, void *self)
{
    hook(app, self, "draw");
}

static void destroy(dio_app *app, void *self)
{
    hook(app, self, "destroy");
}

static const dio_field fields[] = {DIO_FIELD(probe, value, DIO_FIELD_INT), {0}};

#define COMMON \
    .size = sizeof(probe), .fields = fields, .initialize = initialize, .configure = configure, \
    .update = update, .destroy = destroy

const dio_type probe_type = {.tid = DIO_TID_USER + 100, .name = "probe", COMMON};
const dio_type twin_type = {.tid = DIO_TID_USER + 101, .name = "twin", COMMON};
const dio_type full_type = {
    .tid = DIO_TID_USER + 102, .name = "full", COMMON, .after_update = after_update, .draw = draw};
const dio_type idle_type = {.tid = DIO_TID_USER + 103, .name = "idle", .size = sizeof(probe)};

static probe *set_name(probe *self, const char *name)
{
    REQUIRE(self);
    snprintf(self->name, sizeof self->name, "%s", name);
    return self;
}

probe *probe_new(dio_app *app, const dio_type *type, const char *name)
{
    return set_name(dio_object_new(app, type), name);
}

probe *probe_push(dio_container *container, dio_app *app, const dio_type *type, const char *name)
{
    probe *self = probe_new(app, type, name);
    CHECK_INT(dio_container_push(container, self), DIO_OK);
    return self;
}

probe *probe_spawn(dio_container *container, const dio_type *type, const char *name)
{
    return set_name(dio_entity_get(dio_entity_new(container, DIO_TYPES(type)), type), name);
}

void probe_arm(probe *self, const char *hook_word, void (*act)(dio_app *, probe *), void *target)
{
    self->act_in = hook_word;
    self->act = act;
    self->target = target;
}

void probe_remove_target(dio_app *app, probe *self)
{
    (void)app;
    dio_object_remove(self->target);
}

static dio_status oninit(dio_app *app, dio_scene *scene)
{
    return hook(app, dio_scene_data(scene), "init");
}

static void onstart(dio_app *app, dio_scene *scene)
{
    hook(app, dio_scene_data(scene), "start");
}

static void ontick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    hook(app, dio_scene_data(scene), "tick");
}

static void onphystick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    hook(app, dio_scene_data(scene), "physics");
}

static void ondraw(dio_app *app, dio_scene *scene)
{
    hook(app, dio_scene_data(scene), "draw");
}

static void onsignal(dio_app *app, dio_scene *scene, const dio_signal *signal)
{
    hook(app, dio_scene_data(scene),
         signal->kind == DIO_SIGNAL_COLLISION_ENTER  ? "enter"
         : signal->kind == DIO_SIGNAL_COLLISION_EXIT ? "exit"
                                                     : "signal");
}

static void ondestroy(dio_app *app, dio_scene *scene)
{
    hook(app, dio_scene_data(scene), "destroy");
}

dio_scene *probe_scene(dio_app *app, const char *name, uint32_t flags)
{
    const dio_scene_desc desc = {name,         sizeof(probe), fields,   flags,
                                 {0, 0, 0, 0}, oninit,        onstart,  ontick,
                                 onphystick,   ondraw,        onsignal, ondestroy};
    dio_scene *scene = dio_scene_new(app, &desc);
    set_name(dio_scene_data(scene), name)->scene = scene;
    return scene;
}

dio_scene *probe_stage(fixture *self)
{
    dio_app *app = fixture_start(self, NULL);
    dio_scene *scene = dio_scene_new(app, &(dio_scene_desc){.name = "stage"});
    REQUIRE(dio_scene_push(app, scene) == DIO_OK);
    journal_take();
    return scene;
}
