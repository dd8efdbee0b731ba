/* What holds for any sound file: rates, limits, and what is refused. */
#include "tests/sound/loading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

TEST(bad_files_are_refused_by_name_and_cause)
{
    check_refused(blob_of("", 0), DIO_ERR_FORMAT, "made: the file is empty");
    check_refused(blob_of("hello, world", 12), DIO_ERR_FORMAT,
                  "made: not a sound file; WAV, MP3, Ogg and FLAC are");
    check_refused(blob_of("OggS\0\2\0\0", 8), DIO_ERR_FORMAT, "made: an Ogg file that is damaged");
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
    check_refused_by_its_head(blob_of("caff", 4), DIO_ERR_FORMAT, "a CAF file");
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
