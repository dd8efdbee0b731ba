#include "sound/decoder.h"

#include <stdio.h>
#include <string.h>

enum { BLOCK = 256 };

static sf_count_t measure(void *user)
{
    const dio_decoder *decoder = user;
    return (sf_count_t)decoder->file->size;
}

static sf_count_t seek(sf_count_t offset, int whence, void *user)
{
    dio_decoder *decoder = user;
    const sf_count_t base = whence == SEEK_SET   ? 0
                            : whence == SEEK_CUR ? decoder->offset
                                                 : measure(decoder);
    if (offset < -base || offset > INT64_MAX - base)
        return -1;
    decoder->offset = base + offset;
    return decoder->offset;
}

static sf_count_t read_bytes(void *bytes, sf_count_t size, void *user)
{
    dio_decoder *decoder = user;
    const sf_count_t rest = measure(decoder) - decoder->offset;
    size = size < rest ? size : rest;
    if (size <= 0)
        return 0;
    memcpy(bytes, decoder->file->bytes + decoder->offset, (size_t)size);
    decoder->offset += size;
    return size;
}

static sf_count_t tell(void *user)
{
    const dio_decoder *decoder = user;
    return decoder->offset;
}

static bool open_sndfile(dio_decoder *decoder)
{
    SF_VIRTUAL_IO io = {.get_filelen = measure, .seek = seek, .read = read_bytes, .tell = tell};
    decoder->offset = 0;
    decoder->stated = (SF_INFO){0};
    decoder->sndfile = sf_open_virtual(&io, SFM_READ, &decoder->stated, decoder);
    const dio_sound_file *file = decoder->file;
    const bool unmeasured = file->rate == 0;
    return decoder->sndfile && (unmeasured || (decoder->stated.channels == file->channels &&
                                               decoder->stated.samplerate == file->rate));
}

static ssize_t read_for_mpg123(void *user, void *bytes, size_t size)
{
    return (ssize_t)read_bytes(bytes, (sf_count_t)size, user);
}

static off_t seek_for_mpg123(void *user, off_t offset, int whence)
{
    return (off_t)seek(offset, whence, user);
}

/* Gapless trimming is left off, since the file's length and `skip` already allow for it. */
static bool open_mpg123(dio_decoder *decoder)
{
    const dio_sound_file *file = decoder->file;
    mpg123_handle *handle = decoder->mpg123 = mpg123_new(NULL, NULL);
    long rate = 0;
    int channels = 0, encoding = 0;
    return handle &&
           mpg123_param(handle, MPG123_FLAGS, MPG123_QUIET | MPG123_IGNORE_INFOFRAME, 0) ==
               MPG123_OK &&
           mpg123_format_none(handle) == MPG123_OK &&
           mpg123_format(handle, file->rate, file->channels == 1 ? MPG123_MONO : MPG123_STEREO,
                         MPG123_ENC_FLOAT_32) == MPG123_OK &&
           mpg123_replace_reader_handle(handle, read_for_mpg123, seek_for_mpg123, NULL) ==
               MPG123_OK &&
           mpg123_open_handle(handle, decoder) == MPG123_OK &&
           mpg123_getformat(handle, &rate, &channels, &encoding) == MPG123_OK;
}

bool dio_decoder_open(dio_decoder *decoder, const dio_sound_file *file)
{
    *decoder = (dio_decoder){.file = file};
    bool opened = file->mpeg ? open_mpg123(decoder) : open_sndfile(decoder);
    float skipped[BLOCK * DIO_CHANNELS_MAX];
    for (int64_t left = file->skip; opened && left > 0; left -= BLOCK)
        opened = dio_decoder_read(decoder, skipped, (size_t)(left < BLOCK ? left : BLOCK));
    if (!opened)
        dio_decoder_close(decoder);
    return opened;
}

bool dio_decoder_read(dio_decoder *decoder, float *samples, size_t count)
{
    /* As shorts, libsndfile gives silence for a float WAV. */
    if (decoder->sndfile)
        return sf_readf_float(decoder->sndfile, samples, (sf_count_t)count) == (sf_count_t)count;
    const size_t size = count * (size_t)decoder->file->channels * sizeof *samples;
    size_t done = 0;
    mpg123_read(decoder->mpg123, samples, size, &done);
    return done == size;
}

int64_t dio_decoder_measure(dio_decoder *decoder, int64_t most)
{
    float samples[BLOCK * DIO_CHANNELS_MAX];
    const sf_count_t stated = decoder->stated.frames;
    if (stated > 0 && stated < SF_COUNT_MAX &&
        sf_seek(decoder->sndfile, stated - 1, SEEK_SET) == stated - 1 &&
        sf_readf_float(decoder->sndfile, samples, 1) == 1)
        return stated;
    dio_decoder_close(decoder);
    int64_t length = 0;
    for (sf_count_t got = open_sndfile(decoder); got > 0 && length <= most; length += got)
        got = sf_readf_float(decoder->sndfile, samples, BLOCK);
    return length;
}

void dio_decoder_close(dio_decoder *decoder)
{
    if (decoder->sndfile)
        sf_close(decoder->sndfile);
    mpg123_delete(decoder->mpg123);
    decoder->sndfile = NULL;
    decoder->mpg123 = NULL;
}
