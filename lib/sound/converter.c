#include "sound/converter.h"

#include "base/memory.h"
#include "base/status.h"
#include "sound/decoder.h"
#include "sound/mix.h"

#include <samplerate.h>

#include <math.h>
#include <string.h>

enum {
    /*
     * The filter reaches past both ends of a sound. Zeros there would make it ring, and a loop
     * click, so the first sample is held for one block before the sound and the last for ever
     * after. This block is a whole number of samples at 48 kHz for all the usual rates.
     */
    INPUT_BLOCK = 588,
    OUTPUT_BLOCK = 512
};

struct dio_converter {
    dio_decoder decoder;
    SRC_STATE *resampler; /* NULL at the mixer's own rate */
    size_t channels;      /* 1 or 2 */
    float weights[DIO_CHANNELS_MAX][2];
    int64_t unread;
    bool started, pending; /* pending: `input` has been read, but not passed on */
    bool failed;           /* the decoder or the resampler gave too little */
    size_t taken;          /* of `output` */
    float last[2];
    float input[INPUT_BLOCK * DIO_CHANNELS_MAX];
    float lead_in[INPUT_BLOCK * 2];
    float output[OUTPUT_BLOCK * 2];
};

/* Shares the channels between left and right so that nothing can clip. The subwoofer is dropped. */
static void weigh_channels(dio_converter *self, const dio_sound_file *sound)
{
    /* In the order of a WAV's channel mask: front, centre, subwoofer, back, inner, rear, side. */
    static const float shares[][2] = {
        {1, 0}, {0, 1}, {0.7071f, 0.7071f}, {0, 0},       {0.7071f, 0}, {0, 0.7071f},
        {1, 0}, {0, 1}, {0.5f, 0.5f},       {0.7071f, 0}, {0, 0.7071f},
    };
    static const uint32_t usual[DIO_CHANNELS_MAX + 1] = {[3] = 0x07, 0x33, 0x37, 0x3f};
    int32_t named = 0;
    for (size_t bit = 0; bit < DIO_COUNT(shares); bit++)
        named += (int32_t)(sound->speakers >> bit & 1);
    const uint32_t speakers = named == sound->channels ? sound->speakers : usual[sound->channels];
    /* Where Ogg has each of a WAV's channels. */
    static const uint8_t in_ogg[DIO_CHANNELS_MAX + 1][DIO_CHANNELS_MAX] = {
        [3] = {0, 2, 1}, {0, 1, 2, 3}, {0, 2, 1, 3, 4}, {0, 2, 1, 5, 3, 4}};
    float left = 0, right = 0;
    size_t channel = 0;
    for (size_t bit = 0; bit < DIO_COUNT(shares); bit++) {
        if (speakers >> bit & 1) {
            float *weights =
                self->weights[sound->vorbis_order ? in_ogg[sound->channels][channel] : channel];
            left += weights[0] = shares[bit][0];
            right += weights[1] = shares[bit][1];
            channel++;
        }
    }
    for (size_t i = 0; i < channel; i++)
        for (size_t side = 0; side < 2; side++)
            self->weights[i][side] /= left > right ? left : right;
}

static void fold_to_stereo(dio_converter *self, size_t count, size_t channels)
{
    for (size_t i = 0; i < count; i++) {
        float left = 0, right = 0;
        for (size_t channel = 0; channel < channels; channel++) {
            left += self->input[i * channels + channel] * self->weights[channel][0];
            right += self->input[i * channels + channel] * self->weights[channel][1];
        }
        self->input[2 * i] = left;
        self->input[2 * i + 1] = right;
    }
}

static void hold(const dio_converter *self, float *block, size_t from, size_t to,
                 const float *sample)
{
    for (size_t i = from; i < to; i++)
        memcpy(block + i * self->channels, sample, self->channels * sizeof *sample);
}

static void read_input(dio_converter *self, size_t wanted)
{
    const size_t channels = (size_t)self->decoder.file->channels;
    const size_t count = self->unread < (int64_t)wanted ? (size_t)self->unread : wanted;
    self->failed = self->failed || !dio_decoder_read(&self->decoder, self->input, count);
    if (self->failed)
        memset(self->input, 0, sizeof self->input);
    self->unread -= (int64_t)count;
    for (size_t i = 0; i < count * channels; i++)
        self->input[i] = isnan(self->input[i]) ? 0 : dio_clamp(self->input[i], -1, 1);
    if (channels > 2)
        fold_to_stereo(self, count, channels);
    if (count > 0)
        memcpy(self->last, self->input + (count - 1) * self->channels,
               self->channels * sizeof *self->last);
    hold(self, self->input, count, wanted, self->last);
}

static long supply(void *user, float **block)
{
    dio_converter *self = user;
    if (!self->pending)
        read_input(self, INPUT_BLOCK);
    self->pending = !self->started;
    if (!self->started)
        hold(self, self->lead_in, 0, INPUT_BLOCK, self->input);
    *block = self->started ? self->input : self->lead_in;
    self->started = true;
    return INPUT_BLOCK;
}

static void make_output(dio_converter *self)
{
    const size_t size = OUTPUT_BLOCK * self->channels * sizeof *self->output;
    if (self->resampler) {
        const double ratio = (double)DIO_MIXER_RATE / self->decoder.file->rate;
        if (src_callback_read(self->resampler, ratio, OUTPUT_BLOCK, self->output) != OUTPUT_BLOCK)
            self->failed = true;
    } else {
        read_input(self, OUTPUT_BLOCK);
        memcpy(self->output, self->input, size);
    }
    self->taken = 0;
}

static const float *next_output(dio_converter *self)
{
    if (self->taken == OUTPUT_BLOCK)
        make_output(self);
    return self->output + self->taken++ * self->channels;
}

dio_converter *dio_converter_new(dio_app *app, const dio_sound_file *sound)
{
    dio_converter *self = dio_memory_new(app, 1, sizeof *self);
    if (!self)
        return NULL;
    self->channels = sound->channels == 1 ? 1 : 2;
    self->unread = sound->length;
    self->taken = OUTPUT_BLOCK;
    if (sound->channels > 2)
        weigh_channels(self, sound);
    if (sound->rate != DIO_MIXER_RATE) {
        int error = 0;
        self->resampler =
            src_callback_new(supply, SRC_SINC_MEDIUM_QUALITY, (int)self->channels, &error, self);
        if (!self->resampler) {
            dio_error_log(app, "cannot resample a sound: %s", src_strerror(error));
            dio_memory_free(app, self);
            return NULL;
        }
    }
    self->failed = !dio_decoder_open(&self->decoder, sound);
    if (self->resampler) {
        const int32_t lead_in = (INPUT_BLOCK * DIO_MIXER_RATE + sound->rate / 2) / sound->rate;
        for (int32_t i = 0; i < lead_in; i++)
            next_output(self);
    }
    return self;
}

bool dio_converter_read(dio_converter *converter, dio_sample *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float *sample = next_output(converter);
        samples[i].left = dio_mix_saturate(sample[0] * 32768);
        samples[i].right = dio_mix_saturate(sample[converter->channels - 1] * 32768);
    }
    return !converter->failed;
}

void dio_converter_free(dio_app *app, dio_converter *converter)
{
    if (!converter)
        return;
    dio_decoder_close(&converter->decoder);
    if (converter->resampler)
        src_delete(converter->resampler);
    dio_memory_free(app, converter);
}
