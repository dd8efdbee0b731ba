/* Containers and entities: Space gives a planet a moon, and X destroys it with all its moons. */
#include <diorama/diorama.h>

enum { TID_ORBIT = DIO_TID_USER, TID_CENSUS };

/* A singleton, which the bodies find through their container. */
struct census {
    int32_t bodies;
};

static const dio_type census_type = {
    .tid = TID_CENSUS,
    .name = "census",
    .size = sizeof(struct census),
    .fields = (const dio_field[]){DIO_FIELD(struct census, bodies, DIO_FIELD_INT), {0}},
};

/* A component. It moves its entity round the parent, and the tree does the rest. */
struct orbit {
    float radius, angle;
    struct census *census;
};

static dio_status orbit_initialize(dio_app *app, void *self)
{
    struct orbit *orbit = self;
    orbit->angle = dio_random_float(dio_app_random(app), 0, 2 * DIO_PI);
    orbit->census = dio_container_resolve_singleton(dio_object_container(self), &census_type);
    orbit->census->bodies++;
    return DIO_OK;
}

static void orbit_update(dio_app *app, void *self, float dt)
{
    (void)app;
    struct orbit *orbit = self;
    orbit->angle += 30 / orbit->radius * dt;
    dio_entity_set_position(dio_object_entity(self),
                            dio_vec2_rotate(dio_xy(orbit->radius, 0), orbit->angle));
}

static void orbit_draw(dio_app *app, void *self)
{
    const struct orbit *orbit = self;
    dio_draw_circle(app, dio_entity_world_position(dio_object_entity(self)), orbit->radius / 4,
                    dio_rgb(120, 200, 255));
}

static void orbit_destroy(dio_app *app, void *self)
{
    (void)app;
    ((struct orbit *)self)->census->bodies--;
}

static const dio_type orbit_type = {
    .tid = TID_ORBIT,
    .name = "orbit",
    .size = sizeof(struct orbit),
    .fields = (const dio_field[]){DIO_FIELD(struct orbit, angle, DIO_FIELD_FLOAT), {0}},
    .initialize = orbit_initialize,
    .update = orbit_update,
    .draw = orbit_draw,
    .destroy = orbit_destroy,
};

/* A child joins its parent's layer, so it is drawn with no more ado. */
static dio_entity *add_body(dio_entity *parent, float radius)
{
    dio_entity *body = dio_entity_new(dio_object_container(parent), DIO_TYPES(&orbit_type));
    if (dio_entity_set_parent(body, parent) != DIO_OK)
        return NULL;
    ((struct orbit *)dio_entity_get(body, &orbit_type))->radius = radius;
    return body;
}

static dio_status sky_init(dio_app *app, dio_scene *scene)
{
    dio_container *container = dio_scene_container(scene);
    void *census = dio_object_new(app, &census_type);
    if (!census || dio_container_push_singleton(container, &census_type, census) != DIO_OK)
        return DIO_ERR_MEMORY;
    dio_entity *sun = dio_entity_new(container, NULL);
    dio_entity_set_position(sun, dio_xy(80, 48));
    dio_layer_add(dio_layer_new(scene, &(dio_layer_desc){.name = "bodies"}), sun);
    return dio_entity_set_name(add_body(sun, 28), "planet");
}

static void sky_tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    dio_entity *planet = dio_entity_find_named(dio_scene_container(scene), "planet");
    if (planet && dio_key_pressed(app, DIO_KEY_SPACE))
        add_body(planet, 14);
    if (dio_key_pressed(app, DIO_KEY_X))
        dio_entity_destroy(planet);
}

static void sky_draw(dio_app *app, dio_scene *scene)
{
    (void)scene;
    dio_draw_circle(app, dio_xy(80, 48), 10, dio_rgb(255, 210, 60));
    dio_draw_text(app, "Space adds a moon, X destroys the planet.", dio_xy(0, 0),
                  dio_rgb(255, 255, 255), NULL);
}

int main(int argc, char **argv)
{
    static const dio_scene_desc sky = {
        .name = "sky", .oninit = sky_init, .ontick = sky_tick, .ondraw = sky_draw};
    return dio_main(&(dio_app_desc){.name = "entities", .first_scene = &sky}, argc, argv);
}
