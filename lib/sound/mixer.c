/* The voices of the frame just run, as sources for the mix. */
#include "base/status.h"
#include "sound/manager.h"

static bool is_silent(dio_gain gain)
{
    return gain.left == 0 && gain.right == 0;
}

static size_t gather(dio_app *app, size_t count, dio_mix_source *sources)
{
    const dio_sounds *sounds = app->sounds;
    size_t found = 0;
    for (size_t i = 0; i < sounds->voice_count; i++) {
        const dio_playback *voice = &sounds->voices[i];
        dio_track *track = voice->track;
        const dio_gain to = dio_voice_gain(sounds, voice);
        const dio_gain from = voice->fresh ? to : voice->before;
        /* A silent voice is decoded too, or turning it up would leave much to catch up on. */
        if (track->failed || !dio_track_prepare(app, track, voice->position + count) ||
            (is_silent(from) && is_silent(to)))
            continue;
        sources[found++] = (dio_mix_source){track->samples,    track->length, voice->position,
                                            voice->style.loop, from,          to};
    }
    if (sounds->tail_frame == sounds->frame + 1)
        sources[found++] = (dio_mix_source){sounds->tail, DIO_SLIDE, 0, false, {1, 1}, {1, 1}};
    return found;
}

size_t dio_mixer_render(dio_app *app, dio_sample *samples, size_t capacity)
{
    if (!app || app->frame == 0)
        return 0;
    if (app->stepping || (!samples && capacity > 0)) {
        dio_misuse_log(app, __func__, "%s",
                       app->stepping ? "not allowed during a frame" : "the samples are NULL");
        return 0;
    }
    const int64_t frame = app->frame - 1;
    const size_t length = dio_samples_in(app, frame);
    const size_t count = length < capacity ? length : capacity;
    dio_mix_source sources[DIO_VOICES_MAX + 1];
    const size_t source_count =
        count > 0 && app->sounds && app->sounds->frame == frame ? gather(app, count, sources) : 0;
    dio_mix(sources, source_count, dio_slide_in(app, frame), samples, count);
    return length;
}

const dio_sample *dio_mixer_samples(dio_app *app, dio_sound sound, size_t *count)
{
    const dio_asset *asset = dio_sounds_find(app, __func__, sound);
    dio_track *track = asset ? asset->content : NULL;
    const bool ready = track && dio_track_prepare(app, track, track->length);
    if (count)
        *count = ready ? track->length : 0;
    return ready ? track->samples : NULL;
}
