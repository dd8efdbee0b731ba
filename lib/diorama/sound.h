/* The sound manager: sounds, counted by reference, and the voices that play them. */
#ifndef DIORAMA_SOUND_H
#define DIORAMA_SOUND_H

#include <diorama/core.h>

DIO_BEGIN_DECLS

#define DIO_VOICES_MAX 256 /* at once; one more ends the oldest that does not loop */

/* The zero handle is no sound: playing or unloading it does nothing. */
typedef struct dio_sound {
    uint64_t id;
} dio_sound;

/* One playing of a sound. Voices end by themselves, so using one that has ended does nothing. */
typedef struct dio_voice {
    uint64_t id;
} dio_voice;

/* Start from DIO_SOUND_DEFAULTS, since zero is a real volume. */
typedef struct dio_sound_style {
    float volume; /* from 0 to 4; 1 is as recorded */
    float pan;    /* from -1, left only, to 1, right only */
    bool loop;
    bool paused;
} dio_sound_style;

/* clang-format off */
#define DIO_SOUND_DEFAULTS {1, 0, false, false}
/* clang-format on */

/* Starts the sound manager; only for a game that sets manual_managers. */
DIO_API dio_status dio_sound_initialize(dio_app *app);
/* Stops the sound manager, and frees every sound. */
DIO_API dio_status dio_sound_shutdown(dio_app *app);
/* Loads a sound file or, if it is loaded already, counts one more user of it. */
DIO_API dio_status dio_sound_load(dio_app *app, const char *name, dio_sound *sound);
/* Copies a file's bytes into a new sound; the name is for messages and traces. */
DIO_API dio_status dio_sound_load_memory(dio_app *app, const char *name, const void *bytes,
                                         size_t size, dio_sound *sound);
/* Counts one user of a sound less; after the last, ends its voices and frees it. */
DIO_API void dio_sound_unload(dio_app *app, dio_sound sound);
/* A sound's length. */
DIO_API double dio_sound_seconds(dio_app *app, dio_sound sound);
/* Plays a sound once, over whatever is playing. */
DIO_API dio_voice dio_sound_play(dio_app *app, dio_sound sound);
/* Plays a sound with a volume and a pan, looped or paused; NULL gives the defaults. */
DIO_API dio_voice dio_sound_play_styled(dio_app *app, dio_sound sound,
                                        const dio_sound_style *style);
/* Ends every voice of a sound. */
DIO_API void dio_sound_stop(dio_app *app, dio_sound sound);
/* Whether any voice of a sound is playing. */
DIO_API bool dio_sound_playing(dio_app *app, dio_sound sound);
/* Sets what every voice's volume is multiplied by, from 0 to 4; 1 at first. */
DIO_API void dio_sound_set_master_volume(dio_app *app, float volume);
/* What every voice's volume is multiplied by. */
DIO_API float dio_sound_master_volume(dio_app *app);

/* Ends a voice. */
DIO_API void dio_voice_stop(dio_app *app, dio_voice voice);
/* Holds a voice where it is, or lets it go on. */
DIO_API void dio_voice_set_paused(dio_app *app, dio_voice voice, bool paused);
/* Sets whether a voice starts again at its end. */
DIO_API void dio_voice_set_loop(dio_app *app, dio_voice voice, bool loop);
/* Sets a voice's volume, from 0 to 4. */
DIO_API void dio_voice_set_volume(dio_app *app, dio_voice voice, float volume);
/* Sets a voice's place, from -1 (left) to 1 (right). */
DIO_API void dio_voice_set_pan(dio_app *app, dio_voice voice, float pan);
/* Whether a voice has neither ended nor been paused, by simulated time. */
DIO_API bool dio_voice_playing(dio_app *app, dio_voice voice);
/* How far into its sound a voice is; 0 once it has ended. */
DIO_API double dio_voice_seconds(dio_app *app, dio_voice voice);

DIO_END_DECLS

#endif
