/* The sound manager's state, which its files share. */
#ifndef DIO_SOUND_MANAGER_H
#define DIO_SOUND_MANAGER_H

#include "base/app.h"
#include "sound/mix.h"
#include "sound/track.h"

typedef struct dio_playback {
    uint64_t id;
    dio_track *track;
    size_t position; /* at the start of the manager's frame */
    dio_sound_style style;
    dio_gain before; /* with which the previous frame ended */
    bool fresh;      /* it has not been heard yet, so its gain has nothing to slide from */
    bool stopped;    /* it stays only to fade out */
} dio_playback;

typedef struct dio_sounds {
    dio_asset_cache cache;
    int64_t frame; /* whose start the voices describe */
    float volume;
    size_t voice_count;
    dio_playback voices[DIO_VOICES_MAX]; /* oldest first */
} dio_sounds;

/* NULL, after logging misuse, if there is no manager. */
dio_sounds *dio_sounds_of(dio_app *app, const char *caller);
/* NULL also for the zero handle and, after logging misuse, for a stale one. */
dio_asset *dio_sounds_find(dio_app *app, const char *caller, dio_sound sound);
/* Removes a track's voices at once. */
void dio_voices_drop(dio_app *app, const dio_track *track);
/* The gain that a voice has, or is sliding to. */
dio_gain dio_voice_gain(const dio_sounds *sounds, const dio_playback *voice);

/* The samples before a frame. Each frame's share comes from this one count, so nothing drifts. */
static inline int64_t dio_samples_before(const dio_app *app, int64_t frame)
{
    return frame * DIO_MIXER_RATE / app->desc.frame_rate;
}

#endif
