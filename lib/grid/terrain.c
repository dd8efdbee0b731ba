#include "grid/terrain.h"

#include "base/app.h"
#include "base/memory.h"
#include "base/status.h"

/* Slopes in sight.c, and the entries of frontier.h, fit their integers up to this side. */
enum { MOST_SIDE = 16384, MOST_CELLS = 1 << 24, MOST_FACTOR = 1000 };

void dio_terrain_stop(dio_app *app)
{
    dio_terrain_memory *memory = app->terrain;
    if (!memory)
        return;
    dio_memory_free(app, memory->sectors);
    dio_memory_free(app, memory->nodes);
    dio_memory_free(app, memory->entries);
    dio_memory_free(app, memory);
    app->terrain = NULL;
}

dio_terrain_memory *dio_terrain_memory_of(dio_app *app)
{
    if (!app->terrain)
        app->terrain = dio_memory_new(app, 1, sizeof *app->terrain);
    return app->terrain;
}

static const char *terrain_fault(const dio_terrain *terrain, dio_terrain_use use)
{
    if (!terrain)
        return "the terrain is NULL";
    if (terrain->width < 1 || terrain->width > MOST_SIDE || terrain->height < 1 ||
        terrain->height > MOST_SIDE || dio_terrain_cells(terrain) > MOST_CELLS)
        return "a terrain has 1 to 16384 columns and rows, and at most 16777216 cells";
    if (use == DIO_TERRAIN_SIGHT)
        return terrain->opaque ? NULL : "sight needs the terrain's .opaque";
    if (!terrain->cost)
        return "steps need the terrain's .cost";
    if ((uint32_t)terrain->moves > DIO_MOVES_AROUND_CORNERS)
        return "the terrain's .moves is no dio_moves";
    if ((uint32_t)terrain->straight > MOST_FACTOR || (uint32_t)terrain->diagonal > MOST_FACTOR ||
        (terrain->diagonal != 0 && terrain->diagonal < terrain->straight))
        return "the terrain's .straight and .diagonal are at most 1000, and .diagonal is no less";
    return NULL;
}

dio_status dio_terrain_check(dio_app *app, const char *caller, const dio_terrain *terrain,
                             dio_terrain_use use, const dio_spot *spots, size_t count)
{
    if (!app)
        return DIO_ERR_ARGUMENT;
    if (app->terrain && app->terrain->busy)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE, "not allowed inside a terrain's callback");
    const char *fault = terrain_fault(terrain, use);
    if (fault)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "%s", fault);
    for (size_t i = 0; i < count; i++)
        if (!dio_terrain_contains(terrain, spots[i]))
            return DIO_MISUSE_IN(
                app, caller, DIO_ERR_ARGUMENT,
                "column %d, row %d is outside the terrain of %d columns and %d rows",
                (int)spots[i].column, (int)spots[i].row, (int)terrain->width, (int)terrain->height);
    return DIO_OK;
}
