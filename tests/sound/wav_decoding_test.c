/* WAV files: their encodings, channels and chunks. */
#include "tests/sound/loading.h"

#include <sndfile.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TEST(every_encoding_of_wav_gives_its_tone)
{
    static const int formats[] = {
        SF_FORMAT_WAV | SF_FORMAT_PCM_U8,   SF_FORMAT_WAV | SF_FORMAT_PCM_24,
        SF_FORMAT_WAV | SF_FORMAT_PCM_32,   SF_FORMAT_WAV | SF_FORMAT_FLOAT,
        SF_FORMAT_WAV | SF_FORMAT_DOUBLE,   SF_FORMAT_WAV | SF_FORMAT_ULAW,
        SF_FORMAT_WAV | SF_FORMAT_ALAW,     SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,
        SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
        SF_FORMAT_RF64 | SF_FORMAT_FLOAT,   SF_FORMAT_WAV | SF_FORMAT_PCM_16 | SF_ENDIAN_BIG,
    };
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        dio_sound sound = {0};
        size_t count = 0;
        REQUIRE(encode("tone.mp3", formats[i], 48000, 0.5));
        CHECK_THAT(dio_sound_load(app, "tone.mp3", &sound) == DIO_OK, "%s", f.log);
        const dio_sample *out = dio_mixer_samples(app, sound, &count);
        REQUIRE(count >= 24000);
        CHECK_THAT(fabs(level_at(out, 4800, 1000) - 0.5) < 0.01, "format %x", formats[i]);
        dio_sound_unload(app, sound);
    }
    CHECK_TEXT(f.log, "");
    FIXTURE_END(&f);
}

TEST(floats_are_clamped_and_nan_is_silence)
{
    static const uint32_t floats[] = {0x7fc00000, 0x7f800000, 0xc1200000, 0x3f000000};
    blob data = {0};
    for (size_t i = 0; i < 4; i++)
        blob_add_number(&data, floats[i], 4);
    fixture f;
    fixture_start(&f, NULL);
    size_t count = 0;
    const dio_sample *out = decode(&f, wav_of(3, 1, 48000, 32, data.bytes, data.size), &count);
    CHECK(out[0].left == 0 && out[1].left == 32767 && out[2].left == -32768 &&
          out[3].left == 16384);
    free(data.bytes);
    FIXTURE_END(&f);
}

TEST(five_point_one_folds_to_its_sides_and_cannot_clip)
{
    blob data = {0};
    for (int row = 0; row <= 6; row++)
        for (int channel = 0; channel < 6; channel++)
            blob_add_number(&data, row == channel || row == 6 ? 24142 : 0, 2);
    static const dio_sample wanted[] = {{10000, 0}, {0, 10000}, {7071, 7071},  {0, 0},
                                        {7071, 0},  {0, 7071},  {24142, 24142}};
    fixture f;
    fixture_start(&f, NULL);
    size_t count = 0;
    const dio_sample *out = decode(&f, wav_of(1, 6, 48000, 16, data.bytes, data.size), &count);
    REQUIRE(count == 7);
    for (size_t i = 0; i < count; i++)
        CHECK_THAT(out[i].left == wanted[i].left && out[i].right == wanted[i].right, "%zu: %d %d",
                   i, out[i].left, out[i].right);
    free(data.bytes);
    FIXTURE_END(&f);
}

TEST(three_to_five_channels_go_where_their_mask_or_else_custom_puts_them)
{
    static const struct {
        uint32_t mask;
        const char *sides; /* of each channel: left, right, both or neither */
    } cases[] = {{0, "lrb"}, {0, "lrlr"}, {0, "lrblr"}, {0x0b, "lrn"}, {0x107, "lrbb"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const size_t channels = strlen(cases[i].sides);
        blob file = blob_of("RIFF\0\0\0\0WAVE", 12);
        blob_add_format(&file, 0xfffe, (int)channels, 48000, 16);
        file.bytes[16] = 40;
        blob_add(&file, "\x16\0\x10\0", 4);
        blob_add_number(&file, cases[i].mask, 4);
        blob_add(&file, (uint8_t[16]){1}, 16);
        blob_add(&file, "data\xff\xff\xff\xff", 8);
        for (size_t at = 0; at < channels * channels; at++)
            blob_add_number(&file, at / channels == at % channels ? 10000 : 0, 2);
        fixture f;
        fixture_start(&f, NULL);
        const dio_sample *out = decode(&f, file, NULL);
        char sides[6] = "";
        for (size_t at = 0; at < channels; at++)
            sides[at] = "nlrb"[(out[at].left > 0) + 2 * (out[at].right > 0)];
        CHECK_TEXT(sides, cases[i].sides);
        FIXTURE_END(&f);
    }
}

TEST(a_wav_may_have_odd_chunks_in_any_order_and_no_true_size)
{
    for (size_t padding = 0; padding < 2; padding++) {
        blob file = blob_of("RIFF\0\0\0\0WAVEnote\3\0\0\0abc", 23 + padding);
        blob_add(&file, "data\x20\0\0\0", 8);
        blob_add_zeros(&file, 32);
        blob_add_format(&file, 1, 1, 8000, 16);
        check_loads(file, 0.002, NULL);
    }
    static const uint8_t sizes[][4] = {{0}, {255, 255, 255, 255}, {0, 0xf0, 0xff, 0x7f}};
    for (size_t i = 0; i < 3; i++) {
        blob file = wav_of_tone(8000, 800, 440, 0.5);
        memcpy(file.bytes + WAV_HEADER - 4, sizes[i], 4);
        check_loads(file, 0.1, NULL);
    }
}

static blob encoded_tone(int format)
{
    static uint8_t bytes[1 << 17];
    REQUIRE(encode("tone", format, 48000, 0.5));
    FILE *file = fopen("tone", "rb");
    REQUIRE(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return blob_of((const char *)bytes, size);
}

/* Checks that a file is that tone, with nothing louder in it, and returns its length. */
static size_t check_tone(blob file)
{
    fixture f;
    fixture_start(&f, NULL);
    size_t count = 0;
    const dio_sample *out = decode(&f, file, &count);
    REQUIRE(count >= 4800 + 96);
    CHECK_NEAR(level_at(out, 4800, 1000), 0.5, 0.03);
    CHECK_NEAR(level_at(out + count - 96, 96, 1000), 0.5, 0.05);
    FIXTURE_END(&f);
    return count;
}

TEST(a_block_that_is_cut_short_gives_its_samples_and_no_noise)
{
    static const struct {
        int format;
        size_t data, block, samples, in_part;
    } cases[] = {{SF_FORMAT_IMA_ADPCM, 60, 2048, 4089, 73},
                 {SF_FORMAT_MS_ADPCM, 90, 2048, 4084, 72},
                 {SF_FORMAT_GSM610, 60, 65, 320, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        blob file = encoded_tone(SF_FORMAT_WAV | cases[i].format);
        REQUIRE(memcmp(file.bytes + cases[i].data - 8, "data", 4) == 0);
        const size_t blocks = 12000 / cases[i].samples;
        file.size = cases[i].data + blocks * cases[i].block + 42;
        CHECK_INT(check_tone(file), blocks * cases[i].samples + cases[i].in_part);
    }
}

TEST(an_extensible_header_may_hold_adpcm_or_be_big_endian_either_way)
{
    const blob plain = encoded_tone(SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM);
    blob file = blob_of("RIFF\0\0\0\0WAVEfmt \x2a\0\0\0\xfe\xff", 22);
    blob_add(&file, plain.bytes + 22, 14);
    blob_add(&file, "\x18\0\4\0\4\0\0\0\x11\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71", 24);
    blob_add(&file, plain.bytes + 38, 2 + 20 + 2 * 2048);
    free(plain.bytes);
    check_tone(file);
    for (size_t half = 0; half < 2; half++) {
        const blob big = encoded_tone(SF_FORMAT_WAV | SF_FORMAT_PCM_24 | SF_ENDIAN_BIG);
        file = blob_of("RIFX\0\0\0\0WAVEfmt \0\0\0\x28\xff\xfe", 22);
        blob_add(&file, big.bytes + 22, 14);
        blob_add(&file, (uint8_t[24]){0, 22, 0, 24, [9] = !half, 0, (uint8_t)half}, 24);
        blob_add(&file, big.bytes + 36, big.size - 36);
        free(big.bytes);

        CHECK_INT(check_tone(file), 24000);
    }
}

TEST(twenty_four_bits_may_lie_at_either_end_of_thirty_two)
{
    for (int layout = 0; layout < 3; layout++) {
        blob data = {0};
        for (int i = 0; i < 9600; i++) {
            const uint32_t value = (uint32_t)(int32_t)(0x400000 * sin(2 * M_PI * i / 48));
            blob_add_number(&data,
                            layout == 0   ? value << 8
                            : layout == 1 ? value
                                          : value & 0xffffff,
                            4);
        }
        const blob file = wav_of(1, 1, 48000, 32, data.bytes, data.size);
        free(data.bytes);
        file.bytes[34] = 24;
        CHECK_INT(check_tone(file), 9600);
    }
    const blob faint = wav_of(1, 1, 48000, 32, "\0\0\5\0", 4);
    faint.bytes[34] = 24;
    fixture f;
    fixture_start(&f, NULL);
    CHECK_INT(decode(&f, faint, NULL)->left, 5);
    FIXTURE_END(&f);
}
