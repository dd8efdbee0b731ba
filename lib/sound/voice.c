/* Voices. They move with the count of frames alone, whether or not anything is mixed. */
#include "base/status.h"
#include "sound/manager.h"
#include "sound/sound.h"

#include <string.h>

static const float MOST_VOLUME = 4;

/* Finds a voice's position in app->frame, which may be ahead of the manager; false if it ended. */
static bool locate(const dio_app *app, const dio_playback *voice, size_t *position)
{
    const int64_t passed =
        dio_samples_before(app, app->frame) - dio_samples_before(app, app->sounds->frame);
    *position = voice->position + (voice->style.paused ? 0 : (size_t)passed);
    if (voice->style.loop)
        *position %= voice->track->length;
    return !voice->stopped && *position < voice->track->length;
}

dio_gain dio_voice_gain(const dio_sounds *sounds, const dio_playback *voice)
{
    const float pan = voice->style.pan;
    const float volume =
        voice->stopped || voice->style.paused ? 0 : voice->style.volume * sounds->volume;
    return (dio_gain){pan > 0 ? volume * (1 - pan) : volume, pan < 0 ? volume * (1 + pan) : volume};
}

/* Finds how a voice stands at the start of app->frame; false if it has ended before that. */
static bool catch_up(const dio_app *app, const dio_playback *voice, dio_playback *now)
{
    *now = *voice;
    if (app->sounds->frame == app->frame)
        return true;
    now->before = dio_voice_gain(app->sounds, voice);
    now->fresh = voice->fresh && voice->style.paused;
    return locate(app, voice, &now->position);
}

/* For a voice that is about to go. If nobody has listened to it, nothing is decoded. */
static void keep_fading_end(dio_app *app, const dio_playback *removed)
{
    dio_sounds *sounds = app->sounds;
    dio_track *track = removed->track;
    dio_playback voice;
    if (!catch_up(app, removed, &voice) || voice.fresh || track->failed || !track->samples ||
        track->ready < voice.position || !dio_track_prepare(app, track, voice.position + DIO_SLIDE))
        return;
    dio_sample earlier[DIO_SLIDE] = {{0, 0}};
    if (sounds->tail_frame == app->frame + 1)
        memcpy(earlier, sounds->tail, sizeof earlier);
    const dio_mix_source sources[] = {
        {earlier, DIO_SLIDE, 0, false, {1, 1}, {1, 1}},
        {track->samples, track->length, voice.position, voice.style.loop, voice.before, {0, 0}}};
    dio_mix(sources, 2, dio_slide_in(app, app->frame), sounds->tail, DIO_SLIDE);
    sounds->tail_frame = app->frame + 1;
}

void dio_sound_advance(dio_app *app)
{
    dio_sounds *sounds = app->sounds;
    if (!sounds || sounds->frame == app->frame)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < sounds->voice_count; i++) {
        dio_playback voice;
        if (catch_up(app, &sounds->voices[i], &voice))
            sounds->voices[kept++] = voice;
    }
    sounds->voice_count = kept;
    sounds->frame = app->frame;
}

void dio_voices_drop(dio_app *app, const dio_track *track)
{
    dio_sounds *sounds = app->sounds;
    size_t kept = 0;
    for (size_t i = 0; i < sounds->voice_count; i++)
        if (sounds->voices[i].track != track)
            sounds->voices[kept++] = sounds->voices[i];
        else
            keep_fading_end(app, &sounds->voices[i]);
    sounds->voice_count = kept;
}

/* Music loops, and is the worst voice to lose. */
static int32_t worth(const dio_playback *voice)
{
    return voice->stopped ? 0 : voice->style.loop ? 2 : 1;
}

static void make_room(dio_app *app)
{
    dio_sounds *sounds = app->sounds;
    size_t victim = 0;
    for (size_t i = 1; i < sounds->voice_count; i++)
        if (worth(&sounds->voices[i]) < worth(&sounds->voices[victim]))
            victim = i;
    keep_fading_end(app, &sounds->voices[victim]);
    sounds->voice_count--;
    memmove(&sounds->voices[victim], &sounds->voices[victim + 1],
            (sounds->voice_count - victim) * sizeof *sounds->voices);
}

static bool is_number(dio_app *app, const char *caller, const char *what, float value)
{
    if (isnan(value))
        dio_misuse_log(app, caller, "the %s is NaN", what);
    return !isnan(value);
}

static dio_voice play(dio_app *app, const char *caller, dio_sound sound, dio_sound_style style)
{
    const dio_asset *asset = dio_sounds_find(app, caller, sound);
    if (!asset || !is_number(app, caller, "volume", style.volume) ||
        !is_number(app, caller, "pan", style.pan))
        return (dio_voice){0};
    dio_sounds *sounds = app->sounds;
    dio_sound_advance(app);
    if (sounds->voice_count == DIO_VOICES_MAX)
        make_room(app);
    style.volume = dio_clamp(style.volume, 0, MOST_VOLUME);
    style.pan = dio_clamp(style.pan, -1, 1);
    const dio_voice voice = {++app->last_handle};
    sounds->voices[sounds->voice_count++] =
        (dio_playback){.id = voice.id, .track = asset->content, .style = style, .fresh = true};
    dio_app_report(app, &(dio_report){.kind = DIO_REPORT_SOUND, .name = asset->name});
    return voice;
}

/* Frames may be left undrawn, so what is drawn must not change what is heard. */
static bool may_change(dio_app *app, const char *caller)
{
    if (app && app->drawing)
        dio_misuse_log(app, caller, "not allowed while drawing");
    return app && !app->drawing;
}

dio_voice dio_sound_play(dio_app *app, dio_sound sound)
{
    if (!may_change(app, __func__))
        return (dio_voice){0};
    return play(app, __func__, sound, (dio_sound_style)DIO_SOUND_DEFAULTS);
}

dio_voice dio_sound_play_styled(dio_app *app, dio_sound sound, const dio_sound_style *style)
{
    if (!may_change(app, __func__))
        return (dio_voice){0};
    return play(app, __func__, sound, style ? *style : (dio_sound_style)DIO_SOUND_DEFAULTS);
}

void dio_sound_stop(dio_app *app, dio_sound sound)
{
    const dio_asset *asset = dio_sounds_find(app, __func__, sound);
    if (!asset || !may_change(app, __func__))
        return;
    dio_sound_advance(app);
    for (size_t i = 0; i < app->sounds->voice_count; i++)
        app->sounds->voices[i].stopped |= app->sounds->voices[i].track == asset->content;
}

static bool is_playing(const dio_app *app, const dio_playback *voice)
{
    size_t position = 0;
    return !voice->style.paused && locate(app, voice, &position);
}

bool dio_sound_playing(dio_app *app, dio_sound sound)
{
    const dio_asset *asset = dio_sounds_find(app, __func__, sound);
    for (size_t i = 0; asset && i < app->sounds->voice_count; i++) {
        const dio_playback *voice = &app->sounds->voices[i];
        if (voice->track == asset->content && is_playing(app, voice))
            return true;
    }
    return false;
}

void dio_sound_set_master_volume(dio_app *app, float volume)
{
    dio_sounds *sounds = dio_sounds_of(app, __func__);
    if (!sounds || !may_change(app, __func__) || !is_number(app, __func__, "volume", volume))
        return;
    dio_sound_advance(app);
    sounds->volume = dio_clamp(volume, 0, MOST_VOLUME);
}

float dio_sound_master_volume(dio_app *app)
{
    const dio_sounds *sounds = dio_sounds_of(app, __func__);
    return sounds ? sounds->volume : 0;
}

static dio_playback *find(dio_app *app, const char *caller, dio_voice voice)
{
    dio_sounds *sounds = voice.id ? dio_sounds_of(app, caller) : NULL;
    for (size_t i = 0; sounds && i < sounds->voice_count; i++)
        if (sounds->voices[i].id == voice.id)
            return &sounds->voices[i];
    return NULL;
}

/* A change made between frames belongs to the next, so the voices go there first. */
static dio_playback *find_to_change(dio_app *app, const char *caller, dio_voice voice)
{
    if (!may_change(app, caller))
        return NULL;
    dio_sound_advance(app);
    return find(app, caller, voice);
}

void dio_voice_stop(dio_app *app, dio_voice voice)
{
    dio_playback *found = find_to_change(app, __func__, voice);
    if (found)
        found->stopped = true;
}

void dio_voice_set_paused(dio_app *app, dio_voice voice, bool paused)
{
    dio_playback *found = find_to_change(app, __func__, voice);
    if (found)
        found->style.paused = paused;
}

void dio_voice_set_loop(dio_app *app, dio_voice voice, bool loop)
{
    dio_playback *found = find_to_change(app, __func__, voice);
    if (found)
        found->style.loop = loop;
}

void dio_voice_set_volume(dio_app *app, dio_voice voice, float volume)
{
    dio_playback *found = find_to_change(app, __func__, voice);
    if (is_number(app, __func__, "volume", volume) && found)
        found->style.volume = dio_clamp(volume, 0, MOST_VOLUME);
}

void dio_voice_set_pan(dio_app *app, dio_voice voice, float pan)
{
    dio_playback *found = find_to_change(app, __func__, voice);
    if (is_number(app, __func__, "pan", pan) && found)
        found->style.pan = dio_clamp(pan, -1, 1);
}

bool dio_voice_playing(dio_app *app, dio_voice voice)
{
    const dio_playback *found = find(app, __func__, voice);
    return found && is_playing(app, found);
}

double dio_voice_seconds(dio_app *app, dio_voice voice)
{
    const dio_playback *found = find(app, __func__, voice);
    size_t position = 0;
    return found && locate(app, found, &position) ? (double)position / DIO_MIXER_RATE : 0;
}
