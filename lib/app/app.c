/* Building an app from its parts, and taking it down again. */
#include "base/app.h"

#include "base/manager.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/status.h"
#include "base/vector.h"

#include <string.h>

enum { MOST_RATE = 10000, MOST_TEXT_CELLS = 1000 };

static void fill_defaults(dio_app_desc *desc)
{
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
        desc->text_rows = rows < 1 ? 1 : (int32_t)(rows < MOST_TEXT_CELLS ? rows : MOST_TEXT_CELLS);
    }
    if (!desc->allocator.resize)
        desc->allocator.resize = dio_memory_standard;
}

dio_app *dio_app_new_hosted(const dio_app_desc *desc, const dio_host *host)
{
    if (!desc)
        return NULL;
    dio_app early = {.desc = *desc, .host = host ? *host : (dio_host){0}};
    fill_defaults(&early.desc);
    early.random = dio_random_seeded(desc->seed);
    early.vector = !early.host.scalar_only && dio_vector_available();
    dio_app *app = dio_memory_new(&early, 1, sizeof *app);
    if (app)
        *app = early;
    return app;
}

dio_app *dio_app_new(const dio_app_desc *desc)
{
    return dio_app_new_hosted(desc, NULL);
}

const dio_app_desc *dio_app_describe(const dio_app *app)
{
    return &app->desc;
}

dio_status dio_app_step(dio_app *app)
{
    app->frame++;
    return DIO_OK;
}

void dio_app_free(dio_app *app)
{
    if (!app)
        return;
    dio_manager_shutdown_all(app);
    dio_memory_free(app, app);
}
