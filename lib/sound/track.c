#include "sound/track.h"

#include "base/memory.h"

static dio_status load(dio_app *app, const dio_asset_bytes *file, void **content)
{
    dio_track *track = dio_memory_new(app, 1, sizeof *track);
    if (!track)
        return DIO_ERR_MEMORY;
    const dio_recording *recording = &track->recording;
    const dio_status status = dio_recording_load(app, file, &track->recording);
    if (status != DIO_OK) {
        dio_memory_free(app, track);
        return status;
    }
    const int64_t length =
        (recording->length * DIO_MIXER_RATE + recording->rate / 2) / recording->rate;
    track->length = length > 0 ? (size_t)length : 1;
    *content = track;
    return DIO_OK;
}

static void finish_decoding(dio_app *app, dio_track *track)
{
    dio_converter_free(app, track->converter);
    dio_memory_free(app, track->recording.bytes);
    track->converter = NULL;
    track->recording.bytes = NULL;
}

static void release(dio_app *app, void *content)
{
    dio_track *track = content;
    finish_decoding(app, track);
    dio_memory_free(app, track->samples);
    dio_memory_free(app, track);
}

const dio_asset_kind dio_track_kind = {"sound", dio_recording_screen, load, release};

bool dio_track_prepare(dio_app *app, dio_track *track, size_t end)
{
    end = end < track->length ? end : track->length;
    if (end <= track->ready)
        return true;
    if (!track->samples)
        track->samples = dio_memory_resize(app, NULL, track->length, sizeof *track->samples);
    if (track->samples && !track->converter)
        track->converter = dio_converter_new(app, &track->recording);
    track->failed = !track->converter;
    if (track->failed)
        return false;
    dio_converter_read(track->converter, track->samples + track->ready, end - track->ready);
    track->ready = end;
    if (end == track->length)
        finish_decoding(app, track);
    return true;
}
