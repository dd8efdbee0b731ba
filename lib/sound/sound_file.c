#include "sound/sound_file.h"

#include "asset/signature.h"
#include "base/memory.h"
#include "base/status.h"
#include "sound/decoder.h"
#include "sound/mpeg.h"
#include "sound/riff.h"

#include <inttypes.h>
#include <string.h>

/* libsamplerate changes a rate by a factor of 256 at most. */
enum { MOST_MINUTES = 30, LOWEST_RATE = 188, HIGHEST_RATE = 12288000, MOST_COMPRESSED = 1 << 30 };

#define SUPPORTED "WAV, MP3, Ogg and FLAC are supported"

/* What the headers say. For a WAV that holds an MP3, both parts are filled in. */
typedef struct headers {
    dio_riff riff;
    dio_mpeg mpeg;
    bool is_mpeg;
    const dio_signature *whole; /* Ogg or FLAC, whose headers only the decoder reads */
    bool truncated;             /* that Ogg or FLAC */
    dio_asset_bytes body; /* the WAV without tags before it, or the MP3 without a WAV around it */
} headers;

/* What a file is, if it is known to be no sound that can be read. */
static const char *foreign_kind(const dio_asset_bytes *file)
{
    const dio_signature *known = dio_signature_of(file);
    if (!known || file->size < known->size || known->format == DIO_FORMAT_WAV ||
        known->format == DIO_FORMAT_MP3)
        return NULL;
    return known->description;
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

static dio_status read_mpeg(dio_app *app, headers *found)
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
    return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: not a sound file; " SUPPORTED, body->name);
}

static dio_status read_riff(dio_app *app, headers *found)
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
        return read_mpeg(app, found);
    }
    const dio_status status =
        check_limits(app, name, riff->rate, riff->channels, riff->least_length);
    if (status == DIO_OK && riff->padded_size > UINT32_MAX - DIO_RIFF_HEADER_MAX)
        return DIO_ERROR(app, DIO_ERR_LIMIT, "%s: too large; the limit is 4 GiB", name);
    return status;
}

static dio_status read_headers(dio_app *app, const dio_asset_bytes *file, headers *found)
{
    const size_t tags = dio_mpeg_skip_tags(file->bytes, file->size);
    const size_t start = tags < file->size ? tags : file->size;
    *found = (headers){.body = part_of(file, start, file->whole_size - start)};
    const dio_asset_bytes *body = &found->body;
    if (dio_riff_scan(body->bytes, body->size, body->whole_size, &found->riff))
        return read_riff(app, found);
    const dio_signature *known = dio_signature_of(body);
    if (known && (known->format == DIO_FORMAT_OGG || known->format == DIO_FORMAT_FLAC)) {
        found->whole = known;
        if (body->whole_size > MOST_COMPRESSED)
            return DIO_ERROR(app, DIO_ERR_LIMIT, "%s: %s that is too large; the limit is 1 GiB",
                             file->name, known->description);
        return DIO_OK;
    }
    const char *what = foreign_kind(file) ? foreign_kind(file) : foreign_kind(body);
    if (what)
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: %s; " SUPPORTED, file->name, what);
    if (file->size >= 4 && file->size < 12 && memcmp(file->bytes, "RIFF", 4) == 0)
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: truncated: it ends inside its header",
                         file->name);
    found->body = *file;
    return read_mpeg(app, found);
}

dio_status dio_sound_file_check_head(dio_app *app, const dio_asset_bytes *head)
{
    headers found;
    return read_headers(app, head, &found);
}

static bool strip_mpeg(dio_app *app, const headers *found, dio_sound_file *sound)
{
    dio_mpeg mpeg = found->mpeg;
    *sound = (dio_sound_file){
        .bytes = dio_memory_new(app, mpeg.size, 1),
        .size = mpeg.size,
        .mpeg = true,
        .rate = mpeg.rate,
        .channels = mpeg.channels,
        .skip = mpeg.skip,
        .length = mpeg.length,
    };
    const dio_asset_bytes *body = &found->body;
    return sound->bytes && dio_mpeg_scan(body->bytes, body->size, body->size, &mpeg, sound->bytes);
}

static bool strip_riff(dio_app *app, const headers *found, dio_sound_file *sound)
{
    const dio_riff *riff = &found->riff;
    uint8_t header[DIO_RIFF_HEADER_MAX];
    const size_t header_size = dio_riff_write_header(riff, header);
    *sound = (dio_sound_file){
        .bytes = dio_memory_resize(app, NULL, header_size + riff->padded_size, 1),
        .size = header_size + riff->padded_size,
        .rate = (int32_t)riff->rate,
        .channels = (int32_t)riff->channels,
        .speakers = riff->speakers,
    };
    if (!sound->bytes)
        return false;
    memcpy(sound->bytes, header, header_size);
    uint8_t *data = sound->bytes + header_size;
    memcpy(data, found->body.bytes + riff->data_offset, riff->data_size);
    memset(data + riff->data_size, 0, riff->padded_size - riff->data_size);
    dio_riff_align_samples(riff, data);
    return true;
}

static bool copy_whole(dio_app *app, const headers *found, dio_sound_file *sound)
{
    *sound = (dio_sound_file){.bytes = dio_memory_resize(app, NULL, found->body.size, 1),
                              .size = found->body.size,
                              .vorbis_order = found->whole->format == DIO_FORMAT_OGG};
    if (sound->bytes)
        memcpy(sound->bytes, found->body.bytes, sound->size);
    return sound->bytes != NULL;
}

static bool is_truncated(const headers *found)
{
    return found->truncated || found->riff.truncated || found->mpeg.truncated;
}

static dio_status refuse_empty(dio_app *app, const headers *found)
{
    const bool truncated = is_truncated(found);
    return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: %s: it has no samples", found->body.name,
                     truncated ? "truncated" : "empty");
}

/* Only the decoder knows which encodings it has, and how many samples their blocks hold. */
static dio_status measure_riff(dio_app *app, const headers *found, dio_sound_file *sound)
{
    const char *name = found->body.name;
    dio_decoder decoder;
    if (!dio_decoder_open(&decoder, sound))
        return DIO_ERROR(app, DIO_ERR_FORMAT,
                         "%s: a WAV whose encoding, 0x%04" PRIx32 ", is unsupported or damaged",
                         name, found->riff.encoding);
    sound->length = decoder.stated.frames;
    dio_decoder_close(&decoder);
    /* It decodes blocks whole, and makes noise of what a last one lacks. */
    if (found->riff.packed && found->riff.least_length < sound->length)
        sound->length = found->riff.least_length;
    if (sound->length <= 0)
        return refuse_empty(app, found);
    return check_limits(app, name, sound->rate, sound->channels, sound->length);
}

/* The last page of an Ogg stream is flagged (RFC 3533). Versions of libsndfile differ in whether
 * they state a length without it. */
static bool ogg_lacks_end(const dio_sound_file *sound)
{
    enum { FLAGS = 5, SEGMENTS = 26, HEADER = 27, LAST_PAGE = 4 };
    for (size_t at = 0; sound->size - at >= HEADER;) {
        const uint8_t *page = sound->bytes + at;
        if (memcmp(page, "OggS", 4) != 0)
            return false;
        size_t size = HEADER + (size_t)page[SEGMENTS];
        for (size_t index = 0; size <= sound->size - at && index < page[SEGMENTS]; index++)
            size += page[HEADER + index];
        if (size > sound->size - at || page[FLAGS] & LAST_PAGE)
            return size > sound->size - at;
        at += size;
    }
    return true;
}

static dio_status measure_whole(dio_app *app, headers *found, dio_sound_file *sound)
{
    const char *name = found->body.name;
    dio_decoder decoder;
    if (!dio_decoder_open(&decoder, sound))
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: %s that is damaged or truncated%s", name,
                         found->whole->description,
                         sound->vorbis_order ? ", or holds neither Vorbis nor Opus" : "");
    const SF_INFO stated = decoder.stated;
    const int64_t length = stated.frames < SF_COUNT_MAX ? stated.frames : 0;
    dio_status status = check_limits(app, name, stated.samplerate, stated.channels, length);
    if (status == DIO_OK) {
        sound->rate = stated.samplerate;
        sound->channels = stated.channels;
        sound->length = dio_decoder_measure(&decoder, (int64_t)sound->rate * 60 * MOST_MINUTES);
        found->truncated = sound->length < length || (sound->vorbis_order && ogg_lacks_end(sound));
        status = sound->length == 0
                     ? refuse_empty(app, found)
                     : check_limits(app, name, sound->rate, sound->channels, sound->length);
    }
    dio_decoder_close(&decoder);
    return status;
}

static dio_status check_mpeg(dio_app *app, const headers *found, const dio_sound_file *sound)
{
    dio_decoder decoder;
    if (!dio_decoder_open(&decoder, sound))
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: an MP3 that libmpg123 cannot decode",
                         found->body.name);
    dio_decoder_close(&decoder);
    return DIO_OK;
}

static void warn(dio_app *app, const headers *found)
{
    const char *name = found->body.name;
    if (is_truncated(found))
        dio_log(app, DIO_LOG_WARNING, "%s: truncated; what there is of it will play", name);
    if (found->mpeg.damaged)
        dio_log(app, DIO_LOG_WARNING, "%s: damaged; what is sound in it will play", name);
    if (found->mpeg.mixed)
        dio_log(app, DIO_LOG_WARNING,
                "%s: its rate or channels change; only the parts like the first will play", name);
}

dio_status dio_sound_file_load(dio_app *app, const dio_asset_bytes *file, dio_sound_file *sound)
{
    headers found;
    dio_status status = read_headers(app, file, &found);
    if (status != DIO_OK)
        return status;
    if (!found.whole && (found.is_mpeg ? found.mpeg.length == 0 : found.riff.data_size == 0))
        return refuse_empty(app, &found);
    if (!(found.whole ? copy_whole : found.is_mpeg ? strip_mpeg : strip_riff)(app, &found, sound))
        return DIO_ERR_MEMORY;
    if (found.whole)
        status = measure_whole(app, &found, sound);
    else if (found.is_mpeg)
        status = check_mpeg(app, &found, sound);
    else
        status = measure_riff(app, &found, sound);
    if (status == DIO_OK)
        warn(app, &found);
    else
        dio_memory_free(app, sound->bytes);
    return status;
}
