#include "sound/track.h"

#include "base/memory.h"
#include "base/status.h"

static dio_status load(dio_app *app, const dio_asset_bytes *file, void **content)
{
    dio_track *track = dio_memory_new(app, 1, sizeof *track);
    if (!track)
        return DIO_ERR_MEMORY;
    const dio_sound_file *sound = &track->file;
    track->name = dio_memory_copy_string(app, file->name);
    const dio_status status =
        track->name ? dio_sound_file_load(app, file, &track->file) : DIO_ERR_MEMORY;
    if (status != DIO_OK) {
        dio_memory_free(app, track->name);
        dio_memory_free(app, track);
        return status;
    }
    const int64_t length = (sound->length * DIO_MIXER_RATE + sound->rate / 2) / sound->rate;
    track->length = length > 0 ? (size_t)length : 1;
    *content = track;
    return DIO_OK;
}

static void finish_decoding(dio_app *app, dio_track *track)
{
    dio_converter_free(app, track->converter);
    dio_memory_free(app, track->file.bytes);
    track->converter = NULL;
    track->file.bytes = NULL;
}

static void release(dio_app *app, void *content)
{
    dio_track *track = content;
    finish_decoding(app, track);
    dio_memory_free(app, track->samples);
    dio_memory_free(app, track->name);
    dio_memory_free(app, track);
}

const dio_asset_kind dio_track_kind = {
    .noun = "sound", .check_head = dio_sound_file_check_head, .decode = load, .release = release};

bool dio_track_prepare(dio_app *app, dio_track *track, size_t end)
{
    end = end < track->length ? end : track->length;
    if (end <= track->ready)
        return true;
    if (!track->samples)
        track->samples = dio_memory_resize(app, NULL, track->length, sizeof *track->samples);
    if (track->samples && !track->converter)
        track->converter = dio_converter_new(app, &track->file);
    track->failed = !track->converter;
    if (track->failed)
        return false;
    if (!dio_converter_read(track->converter, track->samples + track->ready, end - track->ready)) {
        track->failed = true;
        dio_error_log(app, "%s: damaged: it cannot be decoded to its end", track->name);
        return false;
    }
    track->ready = end;
    if (end == track->length)
        finish_decoding(app, track);
    return true;
}
