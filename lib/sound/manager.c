#include "sound/manager.h"

#include "base/manager.h"
#include "base/memory.h"

static dio_status start(dio_app *app)
{
    dio_sounds *sounds = dio_memory_new(app, 1, sizeof *sounds);
    if (!sounds)
        return DIO_ERR_MEMORY;
    sounds->cache =
        (dio_asset_cache){.app = app, .kind = &dio_track_kind, .count = &app->sound_count};
    sounds->frame = app->frame;
    sounds->volume = 1;
    app->sounds = sounds;
    return DIO_OK;
}

static void stop(dio_app *app)
{
    dio_asset_cache_release(&app->sounds->cache);
    dio_memory_free(app, app->sounds);
    app->sounds = NULL;
}

static const dio_manager_kind kind = {"sound", start, stop};

dio_status dio_sound_initialize(dio_app *app)
{
    return dio_manager_initialize(app, __func__, &kind);
}

dio_status dio_sound_shutdown(dio_app *app)
{
    return dio_manager_shutdown(app, __func__, &kind);
}

dio_sounds *dio_sounds_of(dio_app *app, const char *caller)
{
    if (app && !app->sounds)
        dio_manager_missing(app, caller, kind.name);
    return app ? app->sounds : NULL;
}

dio_asset *dio_sounds_find(dio_app *app, const char *caller, dio_sound sound)
{
    const dio_sounds *sounds = sound.id ? dio_sounds_of(app, caller) : NULL;
    return sounds ? dio_asset_find(&sounds->cache, caller, sound.id) : NULL;
}

dio_status dio_sound_load(dio_app *app, const char *name, dio_sound *sound)
{
    dio_sounds *sounds = dio_sounds_of(app, __func__);
    if (!sounds)
        return app ? DIO_ERR_STATE : DIO_ERR_ARGUMENT;
    return dio_asset_load(&sounds->cache, __func__, name, sound ? &sound->id : NULL);
}

dio_status dio_sound_load_memory(dio_app *app, const char *name, const void *bytes, size_t size,
                                 dio_sound *sound)
{
    dio_sounds *sounds = dio_sounds_of(app, __func__);
    if (!sounds)
        return app ? DIO_ERR_STATE : DIO_ERR_ARGUMENT;
    return dio_asset_load_memory(&sounds->cache, __func__, name, bytes, size,
                                 sound ? &sound->id : NULL);
}

void dio_sound_unload(dio_app *app, dio_sound sound)
{
    const dio_asset *asset = dio_sounds_find(app, __func__, sound);
    if (!asset)
        return;
    if (asset->references == 1)
        dio_voices_drop(app, asset->content);
    dio_asset_unload(&app->sounds->cache, __func__, sound.id);
}

double dio_sound_seconds(dio_app *app, dio_sound sound)
{
    const dio_asset *asset = dio_sounds_find(app, __func__, sound);
    const dio_track *track = asset ? asset->content : NULL;
    return track ? (double)track->length / DIO_MIXER_RATE : 0;
}
