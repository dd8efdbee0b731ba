/* A particle emitter as an object of its scene. It has no fields, and its own random numbers. */
#include <diorama/emitter.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/status.h"
#include "object/store.h"
#include "scene/layer.h"
#include "scene/resource.h"
#include "scene/scene.h"

#include <diorama/graphics.h>

enum { MOST_PARTICLES = 1000000 };

typedef struct particle {
    dio_vec2 at, velocity;
    float age;  /* from 0; at 1 it is over */
    float pace; /* of that age, in a second */
} particle;

struct dio_emitter {
    dio_emitter_desc desc; /* with the defaults filled in */
    dio_random random;
    particle *particles; /* a ring */
    int32_t oldest, count;
    dio_vec2 source;
    float rate, owed;
};

static particle *nth(const dio_emitter *self, int32_t index)
{
    const int32_t at = self->oldest + index;
    return &self->particles[at < self->desc.capacity ? at : at - self->desc.capacity];
}

static void drop_oldest(dio_emitter *self)
{
    self->oldest = (self->oldest + 1) % self->desc.capacity;
    self->count--;
}

static void emit(dio_emitter *self, dio_vec2 at, int32_t count)
{
    const dio_emitter_desc *desc = &self->desc;
    for (int32_t i = 0; i < dio_min(count, desc->capacity); i++) {
        const float turn = dio_random_float(&self->random, -0.5f, 0.5f);
        const float slower = dio_random_float(&self->random, 0, desc->variation);
        const float shorter = dio_random_float(&self->random, 0, desc->variation);
        if (self->count == desc->capacity)
            drop_oldest(self);
        *nth(self, self->count++) =
            (particle){.at = at,
                       .velocity = dio_vec2_rotate(dio_xy(desc->speed * (1 - slower), 0),
                                                   desc->angle + turn * desc->spread),
                       .pace = 1 / (desc->seconds * (1 - shorter))};
    }
}

static void update(dio_app *app, void *object, float dt)
{
    (void)app;
    dio_emitter *self = object;
    const float kept = self->count > 0 ? dio_pow(1 - self->desc.drag, dt) : 1;
    for (int32_t i = 0; i < self->count; i++) {
        particle *one = nth(self, i);
        one->velocity = dio_vec2_add(dio_vec2_scale(one->velocity, kept),
                                     dio_vec2_scale(self->desc.gravity, dt));
        one->at = dio_vec2_add(one->at, dio_vec2_scale(one->velocity, dt));
        one->age += one->pace * dt;
    }
    while (self->count > 0 && !(nth(self, 0)->age < 1))
        drop_oldest(self);
    self->owed += self->rate * dt;
    emit(self, self->source, dio_floor(self->owed));
    self->owed -= floorf(self->owed);
}

static uint8_t blend(uint8_t from, uint8_t to, float age)
{
    return (uint8_t)dio_round(dio_lerp(from, to, age));
}

static void draw(dio_app *app, void *object)
{
    const dio_emitter *self = object;
    const dio_emitter_desc *desc = &self->desc;
    const dio_color from = desc->color, to = desc->end_color;
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    if (desc->texture.id)
        style.pivot = dio_vec2_scale(dio_texture_size(app, desc->texture), 0.5f);
    for (int32_t i = 0; i < self->count; i++) {
        const particle *one = nth(self, i);
        const float age = one->age, size = desc->size + desc->growth * age;
        if (!(age < 1 && size > 0))
            continue;
        style.tint = dio_rgba(blend(from.r, to.r, age), blend(from.g, to.g, age),
                              blend(from.b, to.b, age), blend(from.a, to.a, age));
        style.scale = dio_xy(size, size);
        if (desc->texture.id)
            dio_draw_texture_styled(app, desc->texture, one->at, &style);
        else
            dio_draw_rect(app, dio_xywh(one->at.x - size / 2, one->at.y - size / 2, size, size),
                          style.tint);
    }
}

static void destroy(dio_app *app, void *object)
{
    dio_memory_free(app, ((dio_emitter *)object)->particles);
}

static const dio_type emitter_type = {
    .tid = DIO_TID_EMITTER,
    .name = "emitter",
    .size = sizeof(dio_emitter),
    .update = update,
    .draw = draw,
    .destroy = destroy,
    .cosmetic = true,
};

static bool is_unset(dio_color color)
{
    return (color.r | color.g | color.b | color.a) == 0;
}

static dio_emitter_desc with_defaults(dio_emitter_desc desc)
{
    desc.capacity = desc.capacity ? desc.capacity : 256;
    desc.seconds = desc.seconds != 0 ? desc.seconds : 0.5f;
    desc.spread = desc.spread != 0 ? desc.spread : 2 * DIO_PI;
    desc.size = desc.size != 0 ? desc.size : 1;
    desc.color = is_unset(desc.color) ? dio_rgb(255, 255, 255) : desc.color;
    if (is_unset(desc.end_color))
        desc.end_color = dio_rgba(desc.color.r, desc.color.g, desc.color.b, 0);
    return desc;
}

static const char *fault_of(const dio_emitter_desc *desc)
{
    if (desc->capacity < 0 || desc->capacity > MOST_PARTICLES)
        return ".capacity can be at most a million, and not negative";
    if (!(desc->variation >= 0 && desc->variation <= 1 && desc->drag >= 0 && desc->drag <= 1))
        return ".variation and .drag can be 0 to 1";
    if (!isfinite(desc->seconds + desc->speed + desc->angle + desc->spread + desc->size +
                  desc->growth) ||
        !dio_vec2_finite(desc->gravity) || desc->seconds < 0)
        return "a number is not finite, or .seconds is negative";
    return NULL;
}

dio_emitter *dio_emitter_new(dio_layer *layer, const dio_emitter_desc *desc)
{
    if (!layer)
        return NULL;
    dio_scene *scene = layer->group.scene;
    dio_emitter built = {.desc = with_defaults(desc ? *desc : (dio_emitter_desc){0})};
    if (fault_of(&built.desc)) {
        dio_misuse_log(scene->app, __func__, "%s", fault_of(&built.desc));
        return NULL;
    }
    built.particles =
        dio_memory_resize(scene->app, NULL, (size_t)built.desc.capacity, sizeof(particle));
    dio_emitter *emitter =
        built.particles ? dio_resource_new(scene, &emitter_type, NULL, &built) : NULL;
    if (!emitter) {
        dio_memory_free(scene->app, built.particles);
        return NULL;
    }
    emitter->random = dio_random_seeded((uint64_t)dio_object_sid(emitter));
    if (dio_layer_add(layer, emitter) == DIO_OK)
        return emitter;
    dio_object_remove(emitter);
    return NULL;
}

/* Frames may be left undrawn, so what a draw hook emitted would differ from run to run. */
static bool may_change(const dio_emitter *emitter, const char *caller, bool finite)
{
    const dio_record *record = dio_store_check(emitter, caller);
    if (!record)
        return false;
    dio_app *app = dio_record_pool(record)->app;
    const char *fault = dio_record_type(record) != &emitter_type ? "that is not an emitter"
                        : app->drawing                           ? "not allowed while drawing"
                        : !finite                                ? "a number is not finite"
                                                                 : NULL;
    if (fault)
        dio_misuse_log(app, caller, "%s", fault);
    return !fault;
}

void dio_emitter_burst(dio_emitter *emitter, dio_vec2 at, int32_t count)
{
    if (may_change(emitter, __func__, dio_vec2_finite(at)))
        emit(emitter, at, count);
}

void dio_emitter_stream(dio_emitter *emitter, dio_vec2 at, float rate)
{
    if (!may_change(emitter, __func__, dio_vec2_finite(at) && isfinite(rate)))
        return;
    emitter->source = at;
    emitter->rate = rate > 0 ? rate : 0;
}

void dio_emitter_set_angle(dio_emitter *emitter, float angle)
{
    if (may_change(emitter, __func__, isfinite(angle)))
        emitter->desc.angle = angle;
}
