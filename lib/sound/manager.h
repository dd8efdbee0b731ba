/* The sound manager's state, which its files share. */
#ifndef DIO_SOUND_MANAGER_H
#define DIO_SOUND_MANAGER_H

#include "base/app.h"
#include "sound/mix.h"
#include "sound/track.h"

enum { DIO_SLIDE = DIO_MIXER_RATE / 400 }; /* the samples over which a gain changes */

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
    /* The fading ends of the voices that were removed in one frame. */
    dio_sample tail[DIO_SLIDE];
    int64_t tail_frame; /* that frame plus 1 */
} dio_sounds;

/* NULL, after logging misuse, if there is no manager. */
dio_sounds *dio_sounds_of(dio_app *app, const char *caller);
/* NULL also for the zero handle and, after logging misuse, for a stale one. */
dio_asset *dio_sounds_find(dio_app *app, const char *caller, dio_sound sound);
/* Removes a track's voices at once, but for their fading ends. */
void dio_voices_drop(dio_app *app, const dio_track *track);
/* The gain that a voice has, or is sliding to. */
dio_gain dio_voice_gain(const dio_sounds *sounds, const dio_playback *voice);

/* The samples before a frame. Each frame's share comes from this one count, so nothing drifts. */
static inline int64_t dio_samples_before(const dio_app *app, int64_t frame)
{
    return frame * DIO_MIXER_RATE / app->desc.frame_rate;
}

static inline size_t dio_samples_in(const dio_app *app, int64_t frame)
{
    return (size_t)(dio_samples_before(app, frame + 1) - dio_samples_before(app, frame));
}

static inline size_t dio_slide_in(const dio_app *app, int64_t frame)
{
    return dio_samples_in(app, frame) < DIO_SLIDE ? dio_samples_in(app, frame) : DIO_SLIDE;
}

#endif
