#include "headless/export/wav.h"

enum {
    SAMPLE_SIZE = 4,
    HEADER_SIZE = 44,
    BLOCK = 1024 /* samples */
};

static uint8_t *put_number(uint8_t *at, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *at++ = (uint8_t)(value >> 8 * i);
    return at;
}

static uint8_t *put_text(uint8_t *at, const char *text)
{
    while (*text)
        *at++ = (uint8_t)*text++;
    return at;
}

static void write_header(FILE *stream, uint32_t file_size, uint32_t data_size)
{
    uint8_t header[HEADER_SIZE];
    uint8_t *at = put_number(put_text(header, "RIFF"), file_size, 4);
    at = put_number(put_text(at, "WAVEfmt "), 16, 4);
    at = put_number(at, 1, 2); /* integer PCM */
    at = put_number(at, 2, 2); /* channels */
    at = put_number(at, DIO_MIXER_RATE, 4);
    at = put_number(at, DIO_MIXER_RATE * SAMPLE_SIZE, 4);
    at = put_number(at, SAMPLE_SIZE, 2);
    at = put_number(at, 16, 2); /* bits */
    put_number(put_text(at, "data"), data_size, 4);
    fwrite(header, 1, sizeof header, stream);
}

void dio_wav_begin(dio_wav *wav, FILE *stream)
{
    *wav = (dio_wav){.stream = stream, .start = ftell(stream)};
    write_header(stream, UINT32_MAX, UINT32_MAX);
}

void dio_wav_write(dio_wav *wav, const dio_sample *samples, size_t count)
{
    for (size_t done = 0; done < count;) {
        uint8_t bytes[BLOCK * SAMPLE_SIZE];
        uint8_t *at = bytes;
        for (; done < count && at < bytes + sizeof bytes; done++) {
            at = put_number(at, (uint16_t)samples[done].left, 2);
            at = put_number(at, (uint16_t)samples[done].right, 2);
        }
        fwrite(bytes, 1, (size_t)(at - bytes), wav->stream);
    }
    wav->count += count;
}

void dio_wav_write_frame(dio_wav *wav, dio_app *app)
{
    dio_sample samples[DIO_MIXER_RATE];
    dio_wav_write(wav, samples, dio_mixer_render(app, samples, DIO_MIXER_RATE));
}

void dio_wav_end(dio_wav *wav)
{
    const uint64_t size = wav->count * SAMPLE_SIZE;
    if (wav->start < 0 || size > UINT32_MAX - HEADER_SIZE ||
        fseek(wav->stream, wav->start, SEEK_SET) != 0)
        return;
    write_header(wav->stream, (uint32_t)size + HEADER_SIZE - 8, (uint32_t)size);
    fseek(wav->stream, 0, SEEK_END);
}
