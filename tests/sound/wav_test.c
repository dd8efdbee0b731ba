/* Saved WAV files, as libsndfile reads them. */
#include "replay/export/wav.h"
#include "tests/sound/samples.h"

#include <sndfile.h>

#include <unistd.h>

static void check_ramp(SNDFILE *file, const SF_INFO *info, int length)
{
    REQUIRE(file);
    CHECK(info->samplerate == 48000 && info->channels == 2);
    CHECK_INT(info->format, SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    int count = 0, wrong = 0;
    for (short pair[2]; sf_readf_short(file, pair, 1) == 1; count++)
        wrong += pair[0] != count * 2 - 1000 || pair[1] != (count * 2 - 1000) / 2;
    CHECK_INT(count, length);
    CHECK_INT(wrong, 0);
    sf_close(file);
}

static void record_two_frames(dio_output *output)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_sound_play_styled(app, load_ramp(app, 2000, -1000, 2),
                          &(dio_sound_style){.volume = 1, .pan = -0.5f});
    dio_wav wav;
    dio_problem problem;
    dio_wav_begin(&wav, output);
    for (int i = 0; i < 2; i++) {
        fixture_step(&f, 1);
        dio_wav_write_frame(&wav, app);
    }
    dio_wav_end(&wav);
    CHECK(dio_output_close(output, &problem));
    FIXTURE_END(&f);
}

TEST(a_run_is_saved_with_its_length)
{
    dio_problem problem;
    SF_INFO info = {0};
    record_two_frames(dio_output_open("run.wav", &problem));
    FILE *file = fopen("run.wav", "a");
    REQUIRE(file);
    fwrite("JUNK\0\0\0\0", 1, 8, file); /* these count as samples unless the length is there */
    fclose(file);
    check_ramp(sf_open("run.wav", SFM_READ, &info), &info, 1600);
}

TEST(a_run_can_be_piped)
{
    int ends[2];
    SF_INFO info = {0};
    REQUIRE(pipe(ends) == 0);
    record_two_frames(dio_output_borrow(ends[1], "the pipe"));
    close(ends[1]);
    check_ramp(sf_open_fd(ends[0], SFM_READ, &info, SF_TRUE), &info, 1600);
}

TEST(a_whole_sound_is_saved_or_the_cause_is_given)
{
    dio_sample samples[3000];
    for (int i = 0; i < 3000; i++)
        samples[i] = (dio_sample){(int16_t)(i * 2 - 1000), (int16_t)(i - 500)};
    dio_problem problem;
    SF_INFO info = {0};
    CHECK(dio_wav_save("whole.wav", samples, 3000, &problem));
    check_ramp(sf_open("whole.wav", SFM_READ, &info), &info, 3000);
    CHECK(!dio_wav_save("absent/whole.wav", samples, 3000, &problem));
    CHECK_CONTAINS(problem.text, "absent/whole.wav");
}
