#include "sound/reader.h"

#include <stdio.h>
#include <string.h>

static sf_count_t measure(void *user)
{
    const dio_reader *reader = user;
    return (sf_count_t)reader->recording->size;
}

static sf_count_t seek(sf_count_t offset, int whence, void *user)
{
    dio_reader *reader = user;
    if (whence == SEEK_END && reader->recording->hide_size)
        return -1;
    const sf_count_t base = whence == SEEK_SET   ? 0
                            : whence == SEEK_CUR ? reader->offset
                                                 : measure(reader);
    if (offset < -base || offset > INT64_MAX - base)
        return -1;
    reader->offset = base + offset;
    return reader->offset;
}

static sf_count_t fetch(void *bytes, sf_count_t size, void *user)
{
    dio_reader *reader = user;
    const sf_count_t rest = measure(reader) - reader->offset;
    size = size < rest ? size : rest;
    if (size <= 0)
        return 0;
    memcpy(bytes, reader->recording->bytes + reader->offset, (size_t)size);
    reader->offset += size;
    return size;
}

static sf_count_t tell(void *user)
{
    const dio_reader *reader = user;
    return reader->offset;
}

bool dio_reader_open(dio_reader *reader, const dio_recording *recording)
{
    enum { BLOCK = 256 };
    SF_VIRTUAL_IO io = {.get_filelen = measure, .seek = seek, .read = fetch, .tell = tell};
    SF_INFO info = {0};
    *reader = (dio_reader){.recording = recording};
    reader->decoder = sf_open_virtual(&io, SFM_READ, &info, reader);
    if (info.channels != recording->channels || info.samplerate != recording->rate)
        dio_reader_close(reader);
    if (!reader->decoder)
        return false;
    reader->stated_length = info.frames;
    float skipped[BLOCK * DIO_CHANNELS_MAX];
    for (int64_t left = recording->skip; left > 0; left -= BLOCK)
        dio_reader_read(reader, skipped, (size_t)(left < BLOCK ? left : BLOCK));
    return true;
}

void dio_reader_read(dio_reader *reader, float *samples, size_t count)
{
    /* As shorts, libsndfile gives silence for a float WAV, and wraps a loud MP3. */
    const sf_count_t got =
        reader->decoder ? sf_readf_float(reader->decoder, samples, (sf_count_t)count) : 0;
    const size_t done = got > 0 ? (size_t)got : 0;
    const size_t channels = (size_t)reader->recording->channels;
    memset(samples + done * channels, 0, (count - done) * channels * sizeof *samples);
}

void dio_reader_close(dio_reader *reader)
{
    if (reader->decoder)
        sf_close(reader->decoder);
    reader->decoder = NULL;
}
