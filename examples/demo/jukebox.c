/* The sounds. As a singleton of the app, the jukebox keeps music going from scene to scene. */
#include "demo.h"

static const char *const files[] = {
    [SOUND_CHOOSE] = "choose.wav",   [SOUND_ACCEPT] = "accept.wav", [SOUND_JUMP] = "jump.wav",
    [SOUND_STAR] = "star.wav",       [SOUND_STOMP] = "stomp.wav",   [SOUND_SPRING] = "spring.wav",
    [SOUND_DOUSE] = "douse.wav",     [SOUND_LAMP] = "lamp.wav",     [SOUND_SHINE] = "shine.wav",
    [SOUND_LULLABY] = "lullaby.mp3", [SOUND_TRAIL] = "trail.mp3",
};

struct jukebox {
    dio_sound sounds[COUNT(files)];
    dio_voice music;
};

static void jukebox_destroy(dio_app *app, void *object)
{
    const struct jukebox *self = object;
    for (int32_t i = 0; i < COUNT(files); i++)
        dio_sound_unload(app, self->sounds[i]);
}

static dio_status jukebox_initialize(dio_app *app, void *object)
{
    struct jukebox *self = object;
    dio_status status = DIO_OK;
    for (int32_t i = 0; i < COUNT(files) && status == DIO_OK; i++)
        status = dio_sound_load(app, files[i], &self->sounds[i]);
    if (status != DIO_OK)
        jukebox_destroy(app, self);
    return status;
}

const dio_type jukebox_type = {
    .tid = TID_JUKEBOX,
    .name = "jukebox",
    .size = sizeof(struct jukebox),
    .initialize = jukebox_initialize,
    .destroy = jukebox_destroy,
};

static struct jukebox *jukebox_of(dio_app *app)
{
    return dio_container_resolve_singleton(dio_app_container(app), &jukebox_type);
}

void jukebox_play(dio_app *app, enum sound sound)
{
    dio_sound_play(app, jukebox_of(app)->sounds[sound]);
}

void jukebox_loop(dio_app *app, enum sound sound)
{
    struct jukebox *self = jukebox_of(app);
    if (dio_sound_playing(app, self->sounds[sound]))
        return;
    dio_sound_style style = DIO_SOUND_DEFAULTS;
    style.volume = 0.5f;
    style.loop = true;
    dio_voice_stop(app, self->music);
    self->music = dio_sound_play_styled(app, self->sounds[sound], &style);
}
