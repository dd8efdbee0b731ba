/* MP3 files: their lengths, tags, versions and damage. */
#include "sound/manager.h"
#include "tests/sound/loading.h"

#include <sndfile.h>

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

TEST(damage_inside_frames_prints_nothing)
{
    const blob file = headerless_mp3(SF_BITRATE_MODE_CONSTANT);
    if (!file.bytes)
        SKIP("this libsndfile cannot write an MP3");
    size_t size = 0;
    while (file.bytes[size] == 0)
        size++;
    for (size_t frame = 5; frame < 10; frame++)
        memset(file.bytes + frame * size + 4, 0xfe, 40);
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
    REQUIRE(count >= 49105);
    CHECK_NEAR(level_at(out + 48000, 960, 1000), 0.1, 0.01);
    FIXTURE_END(&f);
}

TEST(a_sound_that_the_decoder_cannot_finish_is_an_error_and_not_silence)
{
    blob file = {0};
    blob_add_mp3_frames(&file, 20);
    fixture f;
    dio_sound sound = {0};
    CHECK_INT(dio_sound_load_memory(fixture_start(&f, NULL), "made", file.bytes, file.size, &sound),
              DIO_OK);
    free(file.bytes);
    dio_track *track = dio_sounds_find(f.app, "test", sound)->content;
    track->file.size /= 2;
    size_t count = 1;
    CHECK(!dio_mixer_samples(f.app, sound, &count) && count == 0);
    CHECK_TEXT(dio_app_error(f.app), "made: damaged: it cannot be decoded to its end");
    dio_sound_unload(f.app, sound);
    FIXTURE_END(&f);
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
