#include "replay/export/wav.h"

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

static void make_header(uint8_t *header, uint32_t file_size, uint32_t data_size)
{
    uint8_t *at = put_number(put_text(header, "RIFF"), file_size, 4);
    at = put_number(put_text(at, "WAVEfmt "), 16, 4);
    at = put_number(at, 1, 2); /* integer PCM */
    at = put_number(at, 2, 2); /* channels */
    at = put_number(at, DIO_MIXER_RATE, 4);
    at = put_number(at, DIO_MIXER_RATE * SAMPLE_SIZE, 4);
    at = put_number(at, SAMPLE_SIZE, 2);
    at = put_number(at, 16, 2); /* bits */
    put_number(put_text(at, "data"), data_size, 4);
}

void dio_wav_begin(dio_wav *wav, dio_output *output)
{
    uint8_t header[HEADER_SIZE];
    *wav = (dio_wav){.output = output};
    make_header(header, UINT32_MAX, UINT32_MAX);
    dio_output_write(output, header, sizeof header);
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
        dio_output_write(wav->output, bytes, (size_t)(at - bytes));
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
    if (size > UINT32_MAX - HEADER_SIZE)
        return;
    uint8_t header[HEADER_SIZE];
    make_header(header, (uint32_t)size + HEADER_SIZE - 8, (uint32_t)size);
    dio_output_patch(wav->output, 0, header, sizeof header);
}

bool dio_wav_save(const char *path, const dio_sample *samples, size_t count, dio_problem *problem)
{
    dio_wav wav = {.output = dio_output_open(path, problem)};
    if (!wav.output)
        return false;
    /* The length is known, so a pipe gets it too. */
    const bool fits = count <= (UINT32_MAX - HEADER_SIZE) / SAMPLE_SIZE;
    const uint32_t size = fits ? (uint32_t)count * SAMPLE_SIZE : UINT32_MAX;
    uint8_t header[HEADER_SIZE];
    make_header(header, fits ? size + HEADER_SIZE - 8 : UINT32_MAX, size);
    dio_output_write(wav.output, header, sizeof header);
    dio_wav_write(&wav, samples, count);
    return dio_output_close(wav.output, problem);
}
