/* Light: halos and beams, which are children of what casts them, and bursts of sparks. */
#include "lantern.h"

#include <math.h>

#define BEAM_LENGTH 96
#define SPARK_SPEED 32
#define FIREWORK_FRAMES 24

static dio_entity *add_child(dio_entity *parent, const char *sprite, float height)
{
    dio_entity *child =
        figure_new(dio_object_scene(parent), "glow", sprite, NULL, dio_xy(0, height));
    return child && dio_entity_set_parent(child, parent) == DIO_OK ? child : NULL;
}

dio_status light_add_halo(dio_entity *parent, float height)
{
    return add_child(parent, "halo", height) ? DIO_OK : DIO_ERR_MEMORY;
}

/* Seen from the side, a turning beam only grows, shrinks and changes sides. */
static void beam_update(dio_app *app, void *object, float dt)
{
    (void)app, (void)dt;
    const dio_entity *entity = dio_object_entity(object);
    const float reach =
        -dio_cos(dio_object_elapsed(object) * 1.5f + dio_entity_world_position(entity).y);
    dio_texture_style *style = dio_sprite_style(dio_entity_sprite(entity));
    style->scale.x = fabsf(reach);
    style->flip_x = reach < 0;
    style->pivot.x = reach < 0 ? BEAM_LENGTH : 0;
}

static const dio_type beam_type = {.tid = TID_BEAM, .name = "beam", .update = beam_update};

dio_status light_add_beam(dio_entity *parent, float height)
{
    dio_entity *beam = add_child(parent, "beam", height);
    return beam && dio_entity_add(beam, &beam_type) ? DIO_OK : DIO_ERR_MEMORY;
}

/* Its sparks have no state: where they are follows from its age. */
struct burst {
    dio_vec2 at;
    float radius;
    dio_color color;
};

/* From 0 to 1; the larger last longer. */
static float burst_age(const struct burst *self)
{
    return fminf(dio_object_elapsed(self) * SPARK_SPEED / self->radius, 1);
}

static void burst_update(dio_app *app, void *object, float dt)
{
    (void)app, (void)dt;
    if (burst_age(object) >= 1)
        dio_object_remove(object);
}

static void burst_draw(dio_app *app, void *object)
{
    const struct burst *self = object;
    const float age = burst_age(self);
    const float reach = self->radius * (1 - 0.7f * (1 - age) * (1 - age));
    const int32_t sparks = (int32_t)self->radius;
    dio_color color = self->color;
    color.a = (uint8_t)(255 * (1 - age * age * age));
    for (int32_t i = 0; i < sparks; i++) {
        const dio_vec2 ray = dio_vec2_rotate(dio_xy(i % 2 ? reach : reach * 0.65f, 0),
                                             (float)i * 2 * DIO_PI / (float)sparks);
        const dio_vec2 middle = dio_vec2_add(self->at, dio_xy(0, 6 * age * age));
        dio_draw_line(app, dio_vec2_add(middle, dio_vec2_scale(ray, 0.6f + 0.4f * age)),
                      dio_vec2_add(middle, ray), color);
        dio_draw_circle(app, dio_vec2_add(middle, ray), 1.6f - age, color);
    }
}

static const dio_type burst_type = {
    .tid = TID_BURST,
    .name = "burst",
    .size = sizeof(struct burst),
    .update = burst_update,
    .draw = burst_draw,
};

void light_burst(dio_app *app, dio_scene *scene, dio_vec2 at, float radius, dio_color color)
{
    struct burst *burst = dio_object_new(app, &burst_type);
    if (burst)
        *burst = (struct burst){at, radius, color};
    layer_adopt(scene, "ground", burst);
}

void light_fireworks(dio_app *app, dio_scene *scene)
{
    if (dio_app_frame_number(app) % FIREWORK_FRAMES != 0)
        return;
    const dio_color colors[] = {GOLD, PINK, CYAN};
    /* One call a statement: C does not fix the order in which arguments are evaluated. */
    const float x = dio_random_float(dio_app_random(app), 20, WIDTH - 20);
    const float y = dio_random_float(dio_app_random(app), 12, 28);
    light_burst(app, scene, dio_camera_to_world(scene, dio_xy(x, y)), 20,
                colors[dio_app_frame_number(app) / FIREWORK_FRAMES % COUNT(colors)]);
}
