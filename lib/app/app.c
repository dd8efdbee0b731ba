/* Building an app from its parts, and freeing it. */
#include "base/app.h"

#include "asset/data.h"
#include "base/grid_size.h"
#include "base/manager.h"
#include "base/memory.h"
#include "base/status.h"
#include "base/vector.h"
#include "grid/terrain.h"
#include "input/input.h"
#include "object/container.h"
#include "object/objects.h"
#include "scene/stack.h"
#include "storage/storage.h"

#include <diorama/graphics.h>
#include <diorama/input.h>
#include <diorama/sound.h>
#include <diorama/texture.h>

#include <inttypes.h>
#include <string.h>

enum { MOST_RATE = 10000 };

/* An exact grid comes first, and its canvas gets 2 by 4 pixels for each cell. */
static void fill_exact_defaults(dio_app_desc *desc)
{
    desc->text_columns = desc->text_columns ? desc->text_columns : 80;
    if (desc->text_rows == 0 && desc->height == 0)
        desc->text_rows = 24;
    if (desc->width == 0 && desc->text_columns > 0 && desc->text_columns <= DIO_MOST_TEXT_CELLS)
        desc->width = 2 * desc->text_columns;
    if (desc->height == 0 && desc->text_rows > 0 && desc->text_rows <= DIO_MOST_TEXT_CELLS)
        desc->height = 4 * desc->text_rows;
}

static void fill_defaults(dio_app_desc *desc)
{
    if (desc->grid != DIO_GRID_SCALED)
        fill_exact_defaults(desc);
    desc->name = desc->name ? desc->name : "game";
    desc->width = desc->width ? desc->width : 160;
    desc->height = desc->height ? desc->height : 96;
    desc->background.a = 255;
    desc->frame_rate = desc->frame_rate ? desc->frame_rate : 60;
    desc->physics_rate = desc->physics_rate ? desc->physics_rate : desc->frame_rate;
    desc->text_columns = desc->text_columns ? desc->text_columns : 80;
    if (desc->text_rows == 0 && desc->width > 0) {
        const int64_t rows =
            ((int64_t)desc->text_columns * desc->height + desc->width) / (2 * (int64_t)desc->width);
        desc->text_rows =
            rows < 1 ? 1 : (int32_t)(rows < DIO_MOST_TEXT_CELLS ? rows : DIO_MOST_TEXT_CELLS);
    }
    if (!desc->allocator.resize)
        desc->allocator.resize = dio_memory_standard;
}

static dio_status check_desc(dio_app *app)
{
    const dio_app_desc *desc = &app->desc;
    const struct {
        const char *name;
        int32_t value, most;
    } numbers[] = {
        {"width", desc->width, DIO_MOST_SIDE},
        {"height", desc->height, DIO_MOST_SIDE},
        {"frame_rate", desc->frame_rate, MOST_RATE},
        {"physics_rate", desc->physics_rate, MOST_RATE},
        {"text_columns", desc->text_columns, DIO_MOST_TEXT_CELLS},
        {"text_rows", desc->text_rows, DIO_MOST_TEXT_CELLS},
    };
    for (size_t i = 0; i < DIO_COUNT(numbers); i++)
        if (numbers[i].value < 1 || numbers[i].value > numbers[i].most)
            return DIO_MISUSE_IN(app, "dio_app_new", DIO_ERR_ARGUMENT,
                                 ".%s is %" PRId32 "; it can be 1 to %" PRId32, numbers[i].name,
                                 numbers[i].value, numbers[i].most);
    if ((uint32_t)desc->grid > DIO_GRID_TERMINAL)
        return DIO_MISUSE_IN(app, "dio_app_new", DIO_ERR_ARGUMENT,
                             ".grid is %d, which is not a kind of grid", (int)desc->grid);
    return DIO_OK;
}

static dio_status start_parts(dio_app *app)
{
    dio_status (*const parts[])(dio_app *) = {dio_queue_start, dio_storage_start, dio_objects_start,
                                              dio_scenes_start};
    dio_status (*const managers[])(dio_app *) = {dio_graphics_initialize, dio_texture_initialize,
                                                 dio_sound_initialize, dio_input_initialize};
    dio_status status = DIO_OK;
    for (size_t i = 0; i < DIO_COUNT(parts) && status == DIO_OK; i++)
        status = parts[i](app);
    for (size_t i = 0; i < DIO_COUNT(managers) && status == DIO_OK; i++)
        status = app->desc.manual_managers ? DIO_OK : managers[i](app);
    if (status != DIO_OK)
        return status;
    app->container = dio_container_make(app, NULL, true);
    return app->container ? dio_container_start(app->container) : DIO_ERR_MEMORY;
}

static dio_status start_game(dio_app *app)
{
    const uint64_t errors = app->error_count;
    app->starting = true;
    const dio_status status = app->desc.oninit ? app->desc.oninit(app) : DIO_OK;
    app->starting = false;
    if (status != DIO_OK && app->error_count == errors)
        dio_error_log(app, "the oninit of %s failed: %s", app->desc.name, dio_status_text(status));
    return status;
}

static void tear_down(dio_app *app, bool started)
{
    app->freeing = true;
    dio_scenes_end_stacked(app);
    if (app->container)
        dio_container_empty(app->container);
    if (started && app->desc.ondestroy)
        app->desc.ondestroy(app);
    /* What the game left behind goes while the managers can still take its assets back. */
    dio_objects_empty_all(app);
    do
        dio_scenes_clear(app);
    while (dio_objects_free_newest_container(app));
    dio_manager_shutdown_all(app);
    dio_scenes_stop(app);
    dio_objects_stop(app);
    dio_storage_stop(app);
    dio_terrain_stop(app);
    dio_data_stop(app);
    if (app->queue)
        dio_queue_stop(app);
    dio_memory_free(app, app);
}

dio_app *dio_app_new_hosted(const dio_app_desc *desc, const dio_host *host)
{
    if (!desc)
        return NULL;
    dio_app early = {.desc = *desc, .host = host ? *host : (dio_host){0}};
    fill_defaults(&early.desc);
    early.random = dio_random_seeded(desc->seed);
    early.vector = !early.host.scalar_only && dio_vector_available();
    dio_app *app = check_desc(&early) == DIO_OK ? dio_memory_new(&early, 1, sizeof *app) : NULL;
    if (!app)
        return NULL;
    *app = early;
    if (start_parts(app) != DIO_OK || start_game(app) != DIO_OK) {
        tear_down(app, false);
        return NULL;
    }
    return app;
}

dio_app *dio_app_new(const dio_app_desc *desc)
{
    return dio_app_new_hosted(desc, NULL);
}

void dio_app_free(dio_app *app)
{
    if (!app)
        return;
    if (app->starting || dio_scenes_in_hook(app))
        dio_misuse_log(app, __func__, "not allowed inside a hook; call dio_app_quit");
    else
        tear_down(app, true);
}

const dio_app_desc *dio_app_describe(const dio_app *app)
{
    return app ? &app->desc : NULL;
}

void *dio_app_user(const dio_app *app)
{
    return app ? app->desc.user : NULL;
}

const char *dio_app_option(dio_app *app, const char *name)
{
    const dio_option *options = app && name ? app->desc.options : NULL;
    for (size_t i = 0; options && options[i].name; i++)
        if (strcmp(options[i].name, name) == 0)
            return app->host.option_values ? app->host.option_values[i] : NULL;
    dio_misuse_log(app, __func__, "the descriptor lists no option \"%s\"", name ? name : "");
    return NULL;
}
