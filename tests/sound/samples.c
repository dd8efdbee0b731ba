#include "tests/sound/samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void blob_add_zeros(blob *self, size_t size)
{
    uint8_t *grown = realloc(self->bytes, self->size + size + 1);
    REQUIRE(grown);
    memset(grown + self->size, 0, size);
    *self = (blob){grown, self->size + size};
}

void blob_add(blob *self, const void *bytes, size_t size)
{
    blob_add_zeros(self, size);
    memcpy(self->bytes + self->size - size, bytes, size);
}

void blob_add_number(blob *self, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        blob_add(self, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
}

void blob_add_format(blob *self, int encoding, int channels, int rate, int bits)
{
    blob_add(self, "fmt \x10\0\0\0", 8);
    blob_add_number(self, encoding, 2);
    blob_add_number(self, channels, 2);
    blob_add_number(self, rate, 4);
    blob_add_number(self, (uint64_t)rate * channels * bits / 8, 4);
    blob_add_number(self, channels * bits / 8, 2);
    blob_add_number(self, bits, 2);
}

void blob_add_mp3_frames(blob *self, int count)
{
    const size_t start = self->size;
    blob_add_zeros(self, (size_t)count * MP3_FRAME);
    for (size_t i = 0; i < (size_t)count; i++)
        memcpy(self->bytes + start + i * MP3_FRAME, (uint8_t[]){0xff, 0xfb, 0x90}, 3);
}

blob wav_of(int encoding, int channels, int rate, int bits, const void *data, size_t size)
{
    blob file = {0};
    blob_add(&file, "RIFF", 4);
    blob_add_number(&file, size + WAV_HEADER - 8, 4);
    blob_add(&file, "WAVE", 4);
    blob_add_format(&file, encoding, channels, rate, bits);
    blob_add(&file, "data", 4);
    blob_add_number(&file, size, 4);
    if (data)
        blob_add(&file, data, size);
    else
        blob_add_zeros(&file, size);
    return file;
}

static void set_sample(blob *file, size_t index, int value)
{
    file->bytes[WAV_HEADER + 2 * index] = (uint8_t)value;
    file->bytes[WAV_HEADER + 2 * index + 1] = (uint8_t)((unsigned)value >> 8);
}

blob wav_of_tone(int rate, int length, double hertz, double level)
{
    blob file = wav_of(1, 1, rate, 16, NULL, (size_t)length * 2);
    for (int i = 0; i < length; i++)
        set_sample(&file, i, (int)lround(32767 * level * cos(2 * M_PI * hertz * i / rate)));
    return file;
}

dio_status load_blob(dio_app *app, blob file, dio_sound *sound)
{
    const dio_status status = dio_sound_load_memory(app, "made", file.bytes, file.size, sound);
    free(file.bytes);
    return status;
}

dio_sound load_ramp(dio_app *app, int length, int first, int step)
{
    blob file = wav_of(1, 1, 48000, 16, NULL, (size_t)length * 2);
    for (int i = 0; i < length; i++)
        set_sample(&file, i, first + i * step);
    dio_sound sound = {0};
    REQUIRE(load_blob(app, file, &sound) == DIO_OK);
    return sound;
}

double level_at(const dio_sample *samples, size_t count, double hertz)
{
    double real = 0, imaginary = 0;
    for (size_t i = 0; i < count; i++) {
        real += samples[i].left * cos(2 * M_PI * hertz * (double)i / 48000);
        imaginary += samples[i].left * sin(2 * M_PI * hertz * (double)i / 48000);
    }
    return 2 * hypot(real, imaginary) / (double)count / 32768;
}

int largest_step(const dio_sample *samples, size_t count)
{
    int largest = 0;
    for (size_t i = 1; i < count; i++)
        if (abs(samples[i].left - samples[i - 1].left) > largest)
            largest = abs(samples[i].left - samples[i - 1].left);
    return largest;
}
