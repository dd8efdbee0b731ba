/* What comes out of each kind of file, and what is said of the bad ones. */
#include "tests/sound/samples.h"

#include <sndfile.h>

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const dio_sample *decode(fixture *f, blob file, size_t *count)
{
    dio_sound sound = {0};
    CHECK_THAT(load_blob(f->app, file, &sound) == DIO_OK, "%s", f->log);
    const dio_sample *samples = dio_mixer_samples(f->app, sound, count);
    REQUIRE(samples);
    return samples;
}

/* Loads a file, and checks its length and that it draws that warning, or with NULL none. */
static void check_loads(blob file, double seconds, const char *warning)
{
    fixture f;
    dio_sound sound = {0};
    CHECK_THAT(load_blob(fixture_start(&f, NULL), file, &sound) == DIO_OK, "%s", f.log);
    CHECK_NEAR(dio_sound_seconds(f.app, sound), seconds, 1.0 / 48000);
    CHECK_THAT(f.warnings == (warning != NULL), "%d warnings: %s", f.warnings, f.log);
    CHECK_CONTAINS(f.log, warning ? warning : "");
    FIXTURE_END(&f);
}

static void check_refused(blob file, dio_status status, const char *message)
{
    fixture f;
    dio_sound sound = {77};
    CHECK_INT(load_blob(fixture_start(&f, NULL), file, &sound), status);
    CHECK_CONTAINS(dio_app_error(f.app), message);
    CHECK_INT(sound.id, 77);
    FIXTURE_END(&f);
}

static blob blob_of(const char *bytes, size_t size)
{
    blob file = {0};
    blob_add(&file, bytes, size);
    return file;
}

static double mp3_seconds(int frames)
{
    return (double)frames * MP3_SAMPLES / 44100;
}

/* Half a second of 1 kHz, in a format that libsndfile writes; false if it cannot. */
static bool encode(const char *name, int format, int rate, double level)
{
    SF_INFO info = {.samplerate = rate, .channels = 1, .format = format};
    SNDFILE *file = sf_open(name, SFM_WRITE, &info);
    for (int i = 0; file && i < rate / 2; i++)
        sf_write_float(file, &(float){(float)(level * sin(2 * M_PI * 1000 * i / rate))}, 1);
    return file && sf_close(file) == 0;
}

TEST(sixteen_bit_stereo_at_the_mixers_rate_is_unchanged)
{
    fixture f;
    fixture_start(&f, NULL);
    size_t count = 0;
    const dio_sample *out =
        decode(&f, wav_of(1, 2, 48000, 16, "\0\x80\xff\x7f\1\0\xff\xff", 8), &count);
    CHECK_INT(count, 2);
    CHECK(out[0].left == -32768 && out[0].right == 32767 && out[1].left == 1 && out[1].right == -1);
    FIXTURE_END(&f);
}

TEST(any_rate_keeps_its_pitch_level_and_length)
{
    static const int rates[] = {200, 1234, 8000, 11025, 22050, 44100, 44101, 96000, 192000};
    fixture f;
    fixture_start(&f, NULL);
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        const int length = rates[i] < 8000 ? rates[i] : rates[i] / 10;
        const double hertz = rates[i] < 8000 ? 40 : 1000;
        size_t count = 0;
        const dio_sample *out = decode(&f, wav_of_tone(rates[i], length, hertz, 0.5), &count);
        CHECK_NEAR((double)count, 48000.0 * length / rates[i], 0.5);
        CHECK_NEAR(level_at(out, count, hertz), 0.5, 0.002);
        CHECK_INT(out[100].left, out[100].right);
    }
    FIXTURE_END(&f);
}

TEST(resampling_neither_delays_nor_aliases_nor_rings_at_the_ends)
{
    fixture f;
    fixture_start(&f, NULL);
    size_t count = 0;
    const dio_sample *out = decode(&f, wav_of_tone(44100, 4410, 100, 0.5), &count);
    double worst = 0;
    for (size_t i = 0; i < count; i++)
        worst = fmax(worst, fabs(out[i].left - 16383.5 * cos(2 * M_PI * 100 * (double)i / 48000)));
    CHECK_NEAR(worst, 0, 3);
    out = decode(&f, wav_of_tone(96000, 9600, 30000, 0.5), &count);
    CHECK_NEAR(level_at(out, count, 18000), 0, 0.001);
    FIXTURE_END(&f);
}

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

TEST(a_loud_mp3_keeps_its_length_and_phase_and_does_not_wrap)
{
    if (!encode("loud.wav", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 48000, 1.1))
        SKIP("this libsndfile cannot write an MP3");
    fixture f;
    dio_sound sound = {0};
    size_t count = 0;
    CHECK_INT(dio_sound_load(fixture_start(&f, NULL), "loud.wav", &sound), DIO_OK);
    const dio_sample *out = dio_mixer_samples(f.app, sound, &count);
    REQUIRE(count == 24000);
    double worst = 0;
    for (size_t i = 500; i < count - 500; i++) {
        const double wanted = fmax(-1, fmin(1, 1.1 * sin(2 * M_PI * 1000 * (double)i / 48000)));
        worst = fmax(worst, fabs(out[i].left / 32768.0 - wanted));
    }
    CHECK_NEAR(worst, 0, 0.07);
    CHECK_TEXT(f.log, "");
    FIXTURE_END(&f);
}

/* A second of noise and then a faint tone, without the header that gives the length. */
static blob headerless_mp3(int mode)
{
    SF_INFO info = {
        .samplerate = 48000, .channels = 1, .format = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III};
    SNDFILE *file = sf_open("made.mp3", SFM_WRITE, &info);
    blob bytes = {0};
    if (!file)
        return bytes;
    sf_command(file, SFC_SET_BITRATE_MODE, &mode, sizeof mode);
    dio_random random = dio_random_seeded(1);
    for (int i = 0; i < 48000; i++) {
        const float tone = (float)(0.1 * sin(2 * M_PI * 1000 * i / 48000));
        sf_write_float(file, &(float){i < 12000 ? dio_random_float(&random, -0.5f, 0.5f) : tone},
                       1);
    }
    sf_close(file);
    FILE *stream = fopen("made.mp3", "rb");
    REQUIRE(stream);
    blob_add_zeros(&bytes, 100000);
    bytes.size = fread(bytes.bytes, 1, bytes.size, stream);
    fclose(stream);
    size_t second = 4;
    while (second + 2 < bytes.size && memcmp(bytes.bytes + second, bytes.bytes, 2) != 0)
        second++;
    memset(bytes.bytes, 0, second);
    return bytes;
}

TEST(an_mp3_that_does_not_state_its_length_is_decoded_to_its_end)
{
    for (int free_format = 0; free_format < 2; free_format++) {
        const blob file =
            headerless_mp3(free_format ? SF_BITRATE_MODE_CONSTANT : SF_BITRATE_MODE_VARIABLE);
        if (!file.bytes)
            SKIP("this libsndfile cannot write an MP3");
        /* At 48 kHz, frames of a constant rate are all of one size: here, that of the blanked one.
         */
        size_t size = 0;
        while (file.bytes[size] == 0)
            size++;
        for (size_t at = size; free_format && at < file.size; at += size)
            file.bytes[at + 2] &= 0x0f;
        fixture f;
        fixture_start(&f, NULL);
        size_t count = 0;
        const dio_sample *out = decode(&f, file, &count);
        REQUIRE(count >= 49105);
        CHECK_NEAR(level_at(out + 48000, 960, 1000), 0.1, 0.01);
        CHECK_TEXT(f.log, "");
        FIXTURE_END(&f);
    }
}

TEST(junk_between_frames_a_cut_tail_and_a_wrong_count_never_reach_the_decoder)
{
    const blob whole = headerless_mp3(SF_BITRATE_MODE_CONSTANT);
    if (!whole.bytes)
        SKIP("this libsndfile cannot write an MP3");
    size_t size = 0;
    while (whole.bytes[size] == 0)
        size++;
    blob file = blob_of((const char *)whole.bytes + size, 4);
    blob_add_zeros(&file, size - 4);
    memcpy(file.bytes + 21, (uint8_t[]){'X', 'i', 'n', 'g', 0, 0, 0, 3, 0, 0, 0, 9, 0, 9, 0, 0},
           16);
    blob_add(&file, whole.bytes + size, 10 * size);
    blob_add(&file, (uint8_t[2000]){0xff, 0xfb, 0xff, 'x'}, 2000);
    blob_add(&file, whole.bytes + 11 * size, 30 * size - 50);
    free(whole.bytes);
    fixture f;
    fixture_start(&f, NULL);
    const int saved = dup(STDERR_FILENO), caught = creat("printed", 0600);
    REQUIRE(saved >= 0 && dup2(caught, STDERR_FILENO) >= 0);
    size_t count = 0;
    const dio_sample *out = decode(&f, file, &count);
    dup2(saved, STDERR_FILENO);
    CHECK_INT(lseek(caught, 0, SEEK_END), 0);
    close(saved);
    close(caught);
    REQUIRE(count == (size_t)39 * MP3_SAMPLES);
    CHECK_NEAR(level_at(out + count - 960, 960, 1000), 0.1, 0.01);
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

TEST(a_truncated_sound_plays_what_it_has_with_a_warning)
{
    blob file = wav_of_tone(8000, 800, 440, 0.5);
    file.size -= 799;
    check_loads(file, 0.05, "made: truncated");
    file = (blob){0};
    blob_add_mp3_frames(&file, 10);
    file.size -= 100;
    check_loads(file, mp3_seconds(9), "made: truncated");
}

static blob described_mp3(int stated, int present, bool gapless)
{
    blob file = {0};
    blob_add_mp3_frames(&file, 1 + present);
    const uint8_t xing[] = {'I', 'n', 'f', 'o', 0, 0, 0, 1, 0, 0, 0, (uint8_t)stated};
    memcpy(file.bytes + 36, xing, sizeof xing);
    /* A delay of 576 samples, and 1024 of padding. */
    if (gapless)
        memcpy(file.bytes + 48, (uint8_t[24]){'L', 'A', 'M', 'E', [21] = 0x24, 0x04, 0x00}, 24);
    return file;
}

TEST(every_version_and_layer_of_mpeg_has_its_rate_and_a_vbri_frame_is_no_sound)
{
    static const struct {
        uint8_t header[3];
        size_t size;
        double seconds;
    } kinds[] = {
        {{0xff, 0xfd, 0x84}, 384, 1152 / 48000.0}, /* MPEG-1, layer II */
        {{0xff, 0xf5, 0x84}, 384, 1152 / 24000.0}, /* MPEG-2, layer II */
        {{0xff, 0xf3, 0x84}, 192, 576 / 24000.0},  /* MPEG-2, layer III */
        {{0xff, 0xe3, 0x88}, 576, 576 / 8000.0},   /* MPEG-2.5 */
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        blob file = {0};
        for (int frame = 0; frame < 5; frame++) {
            blob_add(&file, kinds[i].header, 3);
            blob_add_zeros(&file, kinds[i].size - 3);
        }
        check_loads(file, 5 * kinds[i].seconds, NULL);
    }
    blob file = {0};
    blob_add_mp3_frames(&file, 6);
    memcpy(file.bytes + 36, (uint8_t[]){'V', 'B', 'R', 'I'}, 4);
    check_loads(file, mp3_seconds(5), NULL);
}

TEST(an_mp3s_own_header_trims_it_and_shows_what_is_missing)
{
    check_loads(described_mp3(10, 10, false), mp3_seconds(10), NULL);
    check_loads(described_mp3(10, 10, true), mp3_seconds(10) - 1600.0 / 44100, NULL);
    check_loads(described_mp3(20, 10, true), mp3_seconds(10) - 1105.0 / 44100, "truncated");
    check_loads(described_mp3(5, 10, true), mp3_seconds(10) - 1105.0 / 44100, NULL);
}

TEST(tags_and_junk_around_an_mp3_are_passed_over)
{
    blob file = blob_of("ID3\3\0\0\0\0\x0d\x04", 10);
    blob_add_mp3_frames(&file, 4); /* within the tag */
    blob_add_zeros(&file, 100);
    blob_add(&file, "junk \xff\xfb\x90 more", 13);
    for (int part = 0; part < 2; part++) {
        blob_add_mp3_frames(&file, 6);
        blob_add(&file, "TAG\xff\xfb\x90", 6);
        blob_add_zeros(&file, 122);
    }
    check_loads(file, mp3_seconds(12), NULL);
}

TEST(an_mp3_is_read_past_damage_and_in_the_free_format_and_inside_a_wav)
{
    blob file = {0};
    blob_add_mp3_frames(&file, 12);
    file.bytes[(size_t)5 * MP3_FRAME] = 0;
    check_loads(file, mp3_seconds(11), "made: damaged");

    file = (blob){0};
    blob_add_mp3_frames(&file, 12);
    for (size_t i = 6; i < 12; i++)
        file.bytes[i * MP3_FRAME + 3] = 0xc0;
    check_loads(file, mp3_seconds(6), "its rate or channels change");

    file = (blob){0};
    blob_add_mp3_frames(&file, 8);
    check_loads(wav_of(0x55, 2, 44100, 0, file.bytes, file.size), mp3_seconds(8), NULL);
    for (size_t i = 0; i < 8; i++)
        file.bytes[i * MP3_FRAME + 2] = 0;
    check_loads(file, mp3_seconds(8), NULL);
}

TEST(bad_files_are_refused_by_name_and_cause)
{
    check_refused(blob_of("", 0), DIO_ERR_FORMAT, "made: the file is empty");
    check_refused(blob_of("hello, world", 12), DIO_ERR_FORMAT,
                  "made: not a sound file; WAV and MP3");
    check_refused(blob_of("OggS\0\2\0\0", 8), DIO_ERR_FORMAT, "made: an Ogg file; WAV and MP3 are");
    check_refused(blob_of("ID3\3\0\0\0\0\0\0fLaC", 14), DIO_ERR_FORMAT, "made: a FLAC file");
    check_refused(blob_of("\0\0\0\40ftypM4A ", 12), DIO_ERR_FORMAT, "an MP4 or M4A file");
    check_refused(blob_of("\x89PNG\r\n\x1a\n", 8), DIO_ERR_FORMAT, "a PNG image");
    check_refused(blob_of("ID3\3\0\0\0\0\1\0abc", 13), DIO_ERR_FORMAT, "inside its ID3 tag");
    check_refused(blob_of("\xff\xfb\x90\0\0\0", 6), DIO_ERR_FORMAT, "truncated: it has no samples");
    check_refused(wav_of(1, 1, 8000, 16, NULL, 0), DIO_ERR_FORMAT, "empty: it has no samples");
    check_refused(wav_of(1, 0, 8000, 16, NULL, 8), DIO_ERR_FORMAT, "it has no channels");
    check_refused(wav_of(1, 1, 0, 16, NULL, 8), DIO_ERR_FORMAT, "it has no sample rate");
    check_refused(wav_of(0x161, 1, 8000, 16, NULL, 8), DIO_ERR_FORMAT, "encoding, 0x0161,");
    check_refused(wav_of(1, 8, 8000, 16, NULL, 16), DIO_ERR_LIMIT, "8 channels; the limit is 6");
    check_refused(wav_of(1, 1, 187, 16, NULL, 16), DIO_ERR_LIMIT, "187 samples a second");
    for (size_t size = 4; size <= WAV_HEADER + 1; size++) {
        blob file = wav_of_tone(8000, 10, 440, 0.5);
        file.size = size;
        check_refused(file, DIO_ERR_FORMAT, "truncated");
    }
}

TEST(a_missing_file_and_a_folder_are_refused)
{
    fixture f;
    dio_sound sound = {0};
    CHECK_INT(dio_sound_load(fixture_start(&f, NULL), "absent.wav", &sound), DIO_ERR_FILE);
    CHECK_CONTAINS(dio_app_error(f.app), "absent.wav");
    REQUIRE(mkdir("music", 0700) == 0);
    CHECK_INT(dio_sound_load(f.app, "music", &sound), DIO_ERR_FILE);
    CHECK_CONTAINS(dio_app_error(f.app), "folder");
    FIXTURE_END(&f);
}

TEST(thirty_minutes_load_and_one_sample_more_does_not)
{
    check_loads(wav_of(1, 1, 200, 8, NULL, 360000), 1800, NULL);
    check_refused(wav_of(1, 1, 200, 8, NULL, 360001), DIO_ERR_LIMIT, "the limit is 30 minutes");
}

static void check_refused_by_its_head(blob head, dio_status status, const char *message)
{
    fixture_write("large", head.bytes, head.size);
    free(head.bytes);
    REQUIRE(truncate("large", 400000000) == 0);
    fixture f;
    dio_sound sound = {0};
    CHECK_INT(dio_sound_load(fixture_start(&f, NULL), "large", &sound), status);
    CHECK_CONTAINS(dio_app_error(f.app), message);
    CHECK_THAT(f.peak_bytes < 2000000, "%zu bytes", f.peak_bytes);
    FIXTURE_END(&f);
}

TEST(a_long_or_foreign_file_is_refused_before_it_is_read)
{
    blob file = wav_of(1, 2, 48000, 16, NULL, 0);
    memset(file.bytes + WAV_HEADER - 4, 0xff, 4);
    check_refused_by_its_head(file, DIO_ERR_LIMIT, "large: too long, at 34 min 43 s");
    file = (blob){0};
    blob_add_mp3_frames(&file, 700);
    check_refused_by_its_head(file, DIO_ERR_LIMIT, "the limit is 30 minutes");
    check_refused_by_its_head(blob_of("fLaC", 4), DIO_ERR_FORMAT, "a FLAC file");
    check_refused_by_its_head(blob_of("text", 4), DIO_ERR_FORMAT, "not a sound file");
}

TEST(music_that_nobody_hears_is_never_decoded)
{
    blob file = {0};
    blob_add_mp3_frames(&file, 1200);
    fixture_write("music.mp3", file.bytes, file.size);
    free(file.bytes);
    fixture f;
    dio_sound sound = {0};
    CHECK_INT(dio_sound_load(fixture_start(&f, NULL), "music.mp3", &sound), DIO_OK);
    const dio_voice voice = dio_sound_play(f.app, sound);
    fixture_step(&f, 3);
    CHECK(dio_voice_playing(f.app, voice));
    CHECK_THAT(f.peak_bytes < 3 * file.size, "%zu bytes", f.peak_bytes);
    FIXTURE_END(&f);
}
