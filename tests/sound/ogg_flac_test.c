/* Ogg Vorbis, Opus and FLAC. */
#include "tests/sound/loading.h"

#include <sndfile.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const int FORMATS[] = {SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_OGG | SF_FORMAT_OPUS,
                              SF_FORMAT_FLAC | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_24};
enum { RATE = 48000 };

/* Seconds of 1 kHz and a little noise, in one channel. */
static blob make(int format, int seconds, int channels, int loud)
{
    SF_INFO info = {.samplerate = RATE, .channels = channels, .format = format};
    SNDFILE *file = sf_open("made", SFM_WRITE, &info);
    REQUIRE(file);
    dio_random random = dio_random_seeded(1);
    for (int i = 0; i < seconds * RATE; i++) {
        float samples[8] = {0};
        samples[loud] = (float)(0.5 * sin(2 * M_PI * 1000 * i / RATE)) +
                        dio_random_float(&random, -0.02f, 0.02f);
        sf_writef_float(file, samples, 1);
    }
    sf_close(file);
    FILE *stream = fopen("made", "rb");
    REQUIRE(stream);
    blob bytes = {0};
    blob_add_zeros(&bytes, 1000000);
    bytes.size = fread(bytes.bytes, 1, bytes.size, stream);
    fclose(stream);
    return bytes;
}

TEST(ogg_and_flac_keep_their_length_level_and_side)
{
    for (size_t i = 0; i < 4; i++) {
        fixture f;
        fixture_start(&f, NULL);
        size_t count = 0;
        const dio_sample *out = decode(&f, make(FORMATS[i], 1, 2, 0), &count);
        REQUIRE(count == RATE);
        CHECK_NEAR(level_at(out + RATE - 1920, 960, 1000), 0.5, 0.03);
        CHECK(abs(out[RATE / 2 + 12].right) < 1000);
        CHECK_TEXT(f.log, "");
        FIXTURE_END(&f);
    }
}

TEST(the_centre_channel_is_second_in_ogg_and_third_in_flac)
{
    for (size_t i = 0; i < 2; i++) {
        fixture f;
        fixture_start(&f, NULL);
        size_t count = 0;
        const dio_sample *out = decode(&f, make(FORMATS[2 * i], 1, 3, 1 + (int)i), &count);
        REQUIRE(count == RATE);
        CHECK(out[RATE / 2 + 12].left > 5000);
        CHECK(abs(out[RATE / 2 + 12].left - out[RATE / 2 + 12].right) < 100);
        FIXTURE_END(&f);
    }
}

TEST(a_truncated_ogg_or_flac_plays_what_there_is_with_a_warning)
{
    for (size_t i = 0; i < 3; i++) {
        blob file = make(FORMATS[i], 4, 1, 0);
        file.size = file.size * 3 / 4;
        fixture f;
        fixture_start(&f, NULL);
        size_t count = 0;
        const dio_sample *out = decode(&f, file, &count);
        REQUIRE(count > RATE && count < (size_t)4 * RATE);
        CHECK_NEAR(level_at(out + count - 960, 960, 1000), 0.5, 0.03);
        CHECK_CONTAINS(f.log, "made: truncated");
        FIXTURE_END(&f);
    }
}

TEST(a_flac_that_states_no_length_is_measured_and_one_beyond_a_limit_refused)
{
    /* The last 32 bits of the number of samples. */
    blob file = make(FORMATS[2], 1, 1, 0);
    file.bytes[22] = file.bytes[23] = file.bytes[24] = file.bytes[25] = 0;
    check_loads(file, 1, NULL);
    file = make(FORMATS[2], 1, 1, 0);
    file.bytes[22] = 0x7f;
    check_refused(file, DIO_ERR_LIMIT, "the limit is 30 minutes");
    check_refused(make(FORMATS[2], 1, 8, 0), DIO_ERR_LIMIT, "8 channels");
}
