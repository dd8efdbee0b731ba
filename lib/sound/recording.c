#include "sound/recording.h"

#include "base/memory.h"
#include "base/status.h"
#include "sound/mpeg.h"
#include "sound/reader.h"
#include "sound/riff.h"

#include <inttypes.h>
#include <string.h>

/* libsamplerate changes a rate by a factor of 256 at most. */
enum { MOST_MINUTES = 30, LOWEST_RATE = 188, HIGHEST_RATE = 12288000 };
enum { FREE_FORMAT_SPARE = 4096 };

typedef struct signature {
    size_t offset, size;
    const char *bytes, *what;
} signature;

/* What the headers say. For a WAV that holds an MP3, both parts are filled in. */
typedef struct survey {
    dio_riff riff;
    dio_mpeg mpeg;
    bool is_mpeg;
    dio_asset_bytes body; /* the WAV without tags before it, or the MP3 without a WAV around it */
} survey;

static const char *foreign_kind(const dio_asset_bytes *file)
{
    static const signature signatures[] = {
        {0, 4, "OggS", "an Ogg file"},
        {0, 4, "fLaC", "a FLAC file"},
        {8, 3, "AIF", "an AIFF file"},
        {0, 4, ".snd", "an AU file"},
        {0, 4, "caff", "a CAF file"},
        {0, 4, "riff", "a Wave64 file"},
        {0, 4, "MThd", "a MIDI file"},
        {4, 4, "ftyp", "an MP4 or M4A file"},
        {0, 2, "\xff\xf1", "an AAC file"},
        {0, 2, "\xff\xf9", "an AAC file"},
        {0, 4, "\x30\x26\xb2\x75", "a WMA file"},
        {0, 4, "\x1a\x45\xdf\xa3", "a WebM or Matroska file"},
        {8, 4, "AVI ", "an AVI file"},
        {8, 4, "WEBP", "a WebP image"},
        {0, 4, "\x89PNG", "a PNG image"},
        {0, 3, "\xff\xd8\xff", "a JPEG image"},
        {0, 4, "GIF8", "a GIF image"},
        {0, 2, "BM", "a BMP image"},
        {0, 4, "PK\3\4", "a ZIP archive"},
        {0, 23, "version https://git-lfs", "a Git LFS pointer"},
    };
    for (const signature *known = signatures; known < signatures + DIO_COUNT(signatures); known++)
        if (file->size >= known->offset + known->size &&
            memcmp(file->bytes + known->offset, known->bytes, known->size) == 0)
            return known->what;
    return NULL;
}

static dio_asset_bytes part_of(const dio_asset_bytes *file, size_t offset, size_t whole_size)
{
    const size_t rest = file->size - offset;
    return (dio_asset_bytes){file->name, file->bytes + offset,
                             rest < whole_size ? rest : whole_size, whole_size};
}

static dio_status check_limits(dio_app *app, const char *name, int64_t rate, int64_t channels,
                               int64_t length)
{
    if (rate == 0 || channels == 0)
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: a damaged WAV: it has no %s", name,
                         rate == 0 ? "sample rate" : "channels");
    if (channels > DIO_CHANNELS_MAX)
        return DIO_ERROR(app, DIO_ERR_LIMIT, "%s: %" PRId64 " channels; the limit is %d", name,
                         channels, DIO_CHANNELS_MAX);
    if (rate < LOWEST_RATE || rate > HIGHEST_RATE)
        return DIO_ERROR(app, DIO_ERR_LIMIT,
                         "%s: %" PRId64 " samples a second; the limits are %d and %d", name, rate,
                         LOWEST_RATE, HIGHEST_RATE);
    if (length > rate * 60 * MOST_MINUTES)
        return DIO_ERROR(app, DIO_ERR_LIMIT,
                         "%s: too long, at %" PRId64 " min %" PRId64 " s; the limit is %d minutes",
                         name, length / rate / 60, length / rate % 60, MOST_MINUTES);
    return DIO_OK;
}

static dio_status survey_mpeg(dio_app *app, survey *found)
{
    const dio_asset_bytes *body = &found->body;
    const dio_mpeg *mpeg = &found->mpeg;
    const bool partial = body->size < body->whole_size;
    found->is_mpeg = true;
    if (dio_mpeg_scan(body->bytes, body->size, body->whole_size, &found->mpeg, NULL))
        return check_limits(app, body->name, mpeg->rate, mpeg->channels,
                            partial ? mpeg->promised : mpeg->length);
    const size_t start = dio_mpeg_skip_tags(body->bytes, body->size);
    /* Tags may fill the head, or leave too little of it to tell by. */
    if (partial && start > body->size / 2)
        return DIO_OK;
    if (start > body->size)
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: truncated: it ends inside its ID3 tag",
                         body->name);
    if (found->riff.mpeg || (body->size >= 3 && memcmp(body->bytes, "ID3", 3) == 0))
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: a damaged or truncated MP3: it has no samples",
                         body->name);
    return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: not a sound file; WAV and MP3 are supported",
                     body->name);
}

static dio_status survey_riff(dio_app *app, survey *found)
{
    const dio_riff *riff = &found->riff;
    const char *name = found->body.name;
    if (!riff->has_format || !riff->has_data) {
        if (found->body.size < found->body.whole_size)
            return DIO_OK;
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: a truncated or damaged WAV: it has no %s chunk",
                         name, riff->has_format ? "data" : "fmt");
    }
    if (riff->mpeg) {
        found->body = part_of(&found->body, riff->data_offset, riff->data_size);
        return survey_mpeg(app, found);
    }
    const dio_status status =
        check_limits(app, name, riff->rate, riff->channels, riff->least_length);
    if (status == DIO_OK && riff->padded_size > UINT32_MAX - DIO_RIFF_HEADER_MAX)
        return DIO_ERROR(app, DIO_ERR_LIMIT, "%s: too large; the limit is 4 GiB", name);
    return status;
}

static dio_status survey_file(dio_app *app, const dio_asset_bytes *file, survey *found)
{
    const size_t tags = dio_mpeg_skip_tags(file->bytes, file->size);
    const size_t start = tags < file->size ? tags : file->size;
    *found = (survey){.body = part_of(file, start, file->whole_size - start)};
    const dio_asset_bytes *body = &found->body;
    if (dio_riff_scan(body->bytes, body->size, body->whole_size, &found->riff))
        return survey_riff(app, found);
    const char *what = foreign_kind(file) ? foreign_kind(file) : foreign_kind(body);
    if (what)
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: %s; WAV and MP3 are supported", file->name,
                         what);
    if (file->size >= 4 && file->size < 12 && memcmp(file->bytes, "RIFF", 4) == 0)
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: truncated: it ends inside its header",
                         file->name);
    found->body = *file;
    return survey_mpeg(app, found);
}

dio_status dio_recording_screen(dio_app *app, const dio_asset_bytes *head)
{
    survey found;
    return survey_file(app, head, &found);
}

static bool strip_mpeg(dio_app *app, const survey *found, dio_recording *recording)
{
    dio_mpeg mpeg = found->mpeg;
    /* The free format cannot be read with its size hidden, so zeros lengthen the guess instead. */
    const size_t spare = mpeg.free_format ? mpeg.size / 16 + FREE_FORMAT_SPARE : 0;
    *recording = (dio_recording){
        .bytes = dio_memory_new(app, mpeg.size + spare, 1),
        .size = mpeg.size + spare,
        .hide_size = !mpeg.free_format,
        .rate = mpeg.rate,
        .channels = mpeg.channels,
        .skip = mpeg.skip,
        .length = mpeg.length,
    };
    const dio_asset_bytes *body = &found->body;
    return recording->bytes &&
           dio_mpeg_scan(body->bytes, body->size, body->size, &mpeg, recording->bytes);
}

static bool strip_riff(dio_app *app, const survey *found, dio_recording *recording)
{
    const dio_riff *riff = &found->riff;
    uint8_t header[DIO_RIFF_HEADER_MAX];
    const size_t header_size = dio_riff_write_header(riff, header);
    *recording = (dio_recording){
        .bytes = dio_memory_resize(app, NULL, header_size + riff->padded_size, 1),
        .size = header_size + riff->padded_size,
        .rate = (int32_t)riff->rate,
        .channels = (int32_t)riff->channels,
        .speakers = riff->speakers,
    };
    if (!recording->bytes)
        return false;
    memcpy(recording->bytes, header, header_size);
    uint8_t *data = recording->bytes + header_size;
    memcpy(data, found->body.bytes + riff->data_offset, riff->data_size);
    memset(data + riff->data_size, 0, riff->padded_size - riff->data_size);
    dio_riff_align_samples(riff, data);
    return true;
}

static dio_status refuse_silence(dio_app *app, const survey *found)
{
    const bool truncated = found->riff.truncated || found->mpeg.truncated;
    return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: %s: it has no samples", found->body.name,
                     truncated ? "truncated" : "empty");
}

/* Only the decoder knows which encodings it has, and how many samples their blocks hold. */
static dio_status measure_riff(dio_app *app, const survey *found, dio_recording *recording)
{
    const char *name = found->body.name;
    dio_reader reader;
    if (!dio_reader_open(&reader, recording))
        return DIO_ERROR(app, DIO_ERR_FORMAT,
                         "%s: a WAV whose encoding, 0x%04" PRIx32 ", is unsupported or damaged",
                         name, found->riff.encoding);
    recording->length = reader.stated_length;
    dio_reader_close(&reader);
    /* It decodes blocks whole, and makes noise of what a last one lacks. */
    if (found->riff.packed && found->riff.least_length < recording->length)
        recording->length = found->riff.least_length;
    if (recording->length <= 0)
        return refuse_silence(app, found);
    return check_limits(app, name, recording->rate, recording->channels, recording->length);
}

static void warn(dio_app *app, const survey *found)
{
    const char *name = found->body.name;
    if (found->riff.truncated || found->mpeg.truncated)
        dio_log(app, DIO_LOG_WARNING, "%s: truncated; what there is of it will play", name);
    if (found->mpeg.damaged)
        dio_log(app, DIO_LOG_WARNING, "%s: damaged; what is sound in it will play", name);
    if (found->mpeg.mixed)
        dio_log(app, DIO_LOG_WARNING,
                "%s: its rate or channels change; only the parts like the first will play", name);
}

dio_status dio_recording_load(dio_app *app, const dio_asset_bytes *file, dio_recording *recording)
{
    survey found;
    dio_status status = survey_file(app, file, &found);
    if (status != DIO_OK)
        return status;
    if (found.is_mpeg ? found.mpeg.length == 0 : found.riff.data_size == 0)
        return refuse_silence(app, &found);
    if (!(found.is_mpeg ? strip_mpeg : strip_riff)(app, &found, recording))
        return DIO_ERR_MEMORY;
    if (!found.is_mpeg)
        status = measure_riff(app, &found, recording);
    if (status == DIO_OK)
        warn(app, &found);
    else
        dio_memory_free(app, recording->bytes);
    return status;
}
