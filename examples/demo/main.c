/* diorama-demo: a menu, and behind it Lantern, Swarm and Gallery. */
#include "demo.h"
#include "lantern/lantern.h"

/* What outlives a scene lives in the app's container, where any hook can resolve it. */
static dio_status demo_init(dio_app *app)
{
    const dio_type *const types[] = {&hotkeys_type, &jukebox_type, &journey_type};
    for (int32_t i = 0; i < COUNT(types); i++) {
        void *object = dio_object_new(app, types[i]);
        if (!object)
            return DIO_ERR_MEMORY;
        TRY(dio_container_push_singleton(dio_app_container(app), types[i], object));
    }
    return DIO_OK;
}

int main(int argc, char **argv)
{
    const dio_app_desc demo = {
        .name = "diorama-demo",
        .version = DIO_VERSION,
        .width = WIDTH,
        .height = HEIGHT,
        .physics_rate = STEPS_A_SECOND,
        .actions = actions,
        .asset_folder = ASSET_FOLDER,
        .oninit = demo_init,
        .first_scene = &menu_scene,
    };
    return dio_main(&demo, argc, argv);
}
