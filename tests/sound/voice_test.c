/* Voices in simulated time, and the mix that they make. */
#include "tests/sound/samples.h"

#include <string.h>

enum { FRAME = 800 };

static dio_sample heard[DIO_MIXER_RATE];

static dio_app *start(fixture *f, int rate)
{
    return fixture_start(f, &(dio_app_desc){.frame_rate = rate, .width = 8, .height = 8});
}

/* Runs frames, leaving their sound in `heard`. */
static size_t listen_to(fixture *f, int frames)
{
    size_t count = 0;
    for (int i = 0; i < frames; i++) {
        fixture_step(f, 1);
        count += dio_mixer_render(f->app, heard + count, DIO_MIXER_RATE - count);
    }
    return count;
}

TEST(a_loop_is_mixed_sample_for_sample_at_any_frame_rate)
{
    static const int rates[] = {1, 7, 60, 144, 9973};
    for (size_t r = 0; r < sizeof rates / sizeof *rates; r++) {
        fixture f;
        dio_app *app = start(&f, rates[r]);
        const dio_voice voice = dio_sound_play_styled(
            app, load_ramp(app, 331, 1, 3), &(dio_sound_style){.volume = 1, .loop = true});
        CHECK_INT(listen_to(&f, rates[r]), 48000);
        int wrong = 0;
        for (int i = 0; i < 48000; i++)
            wrong += heard[i].left != 1 + i % 331 * 3 || heard[i].right != heard[i].left;
        CHECK_INT(wrong, 0);
        CHECK_NEAR(dio_voice_seconds(app, voice) * 48000, 48000 % 331, 1e-9);
        FIXTURE_END(&f);
    }
}

TEST(a_voice_ends_on_time_whether_or_not_it_is_mixed)
{
    for (int extra = 0; extra < 2; extra++) {
        fixture f;
        dio_app *app = start(&f, 7);
        const dio_sound sound = load_ramp(app, 3 * 48000 + extra, 5, 0);
        fixture_step(&f, 3);
        const dio_voice voice = dio_sound_play(app, sound);
        int frames = 0;
        for (; dio_voice_playing(app, voice) && frames < 100; frames++) {
            CHECK(dio_sound_playing(app, sound));
            fixture_step(&f, 1);
        }
        CHECK_INT(frames, 21 + extra);
        CHECK(!dio_sound_playing(app, sound));
        dio_voice_set_loop(app, voice, true);
        CHECK(!dio_voice_playing(app, voice));
        FIXTURE_END(&f);
    }
}

static void play_on_third_frame(dio_app *app, dio_scene *scene, float dt)
{
    (void)scene, (void)dt;
    if (dio_app_frame_number(app) != 2)
        return;
    CHECK(dio_voice_playing(app, dio_sound_play(app, load_ramp(app, 900, 1, 1))));
    CHECK_INT(dio_mixer_render(app, heard, FRAME), 0);
}

TEST(a_sound_played_by_a_hook_begins_with_that_frame)
{
    const dio_scene_desc scene = {.name = "scene", .ontick = play_on_third_frame};
    fixture f;
    fixture_start(&f, &(dio_app_desc){.first_scene = &scene});
    listen_to(&f, 5);
    CHECK_MISUSE(&f, "dio_mixer_render: not allowed during a frame");
    CHECK(heard[1599].left == 0 && heard[1600].left == 1);
    CHECK(heard[2499].left == 900 && heard[2500].left == 0);
    FIXTURE_END(&f);
}

TEST(pausing_holds_the_place_and_ending_a_loop_finishes_its_round)
{
    fixture f;
    dio_app *app = start(&f, 60);
    const dio_voice voice =
        dio_sound_play_styled(app, load_ramp(app, 2000, 1, 1),
                              &(dio_sound_style){.volume = 1, .loop = true, .paused = true});
    listen_to(&f, 2);
    CHECK(!dio_voice_playing(app, voice) && largest_step(heard, (size_t)2 * FRAME) == 0);
    dio_voice_set_paused(app, voice, false);
    listen_to(&f, 1);
    CHECK(heard[0].left == 1 && heard[799].left == 800);
    dio_voice_set_paused(app, voice, true);
    listen_to(&f, 3);
    CHECK(!dio_voice_playing(app, voice) && heard[200].left == 0 && heard[2399].left == 0);
    dio_voice_set_paused(app, voice, false);
    listen_to(&f, 2);
    CHECK(heard[799].left == 1600 && heard[1599].left == 400);
    dio_voice_set_loop(app, voice, false);
    listen_to(&f, 3);
    CHECK(heard[1599].left == 2000 && heard[1600].left == 0 && !dio_voice_playing(app, voice));
    FIXTURE_END(&f);
}

TEST(volume_pan_and_master_volume_multiply_and_change_without_a_click)
{
    fixture f;
    dio_app *app = start(&f, 60);
    const dio_sound sound = load_ramp(app, 48000, 12000, 0);
    const dio_voice voice =
        dio_sound_play_styled(app, sound, &(dio_sound_style){.volume = 0.5f, .pan = -0.75f});
    listen_to(&f, 1);
    CHECK(heard[0].left == 6000 && heard[0].right == 1500);
    dio_voice_set_pan(app, voice, 1);
    listen_to(&f, 1);
    CHECK(heard[0].left == 5950 && largest_step(heard, FRAME) == 50);
    CHECK(heard[120].left == 0 && heard[120].right == 6000);
    dio_voice_set_pan(app, voice, 0);
    dio_voice_set_volume(app, voice, 4);
    dio_sound_set_master_volume(app, 0.25f);
    listen_to(&f, 1);
    CHECK(heard[799].left == 12000 && heard[799].right == 12000);
    dio_voice_stop(app, voice);
    CHECK(!dio_voice_playing(app, voice));
    listen_to(&f, 2);
    CHECK(heard[0].left == 11900 && largest_step(heard, (size_t)2 * FRAME) == 100 &&
          heard[119].left == 0);
    FIXTURE_END(&f);
}

TEST(overlapping_voices_add_up_and_saturate)
{
    fixture f;
    dio_app *app = start(&f, 60);
    const dio_sound sound = load_ramp(app, FRAME, -20000, 50), other = load_ramp(app, FRAME, 7, 0);
    for (int i = 0; i < 3; i++)
        dio_sound_play(app, sound);
    listen_to(&f, 1);
    CHECK(heard[0].left == -32768 && heard[401].left == 150 && heard[799].right == 32767);
    dio_sound_play(app, sound);
    dio_sound_play(app, other);
    dio_sound_play(app, sound);
    dio_sound_stop(app, sound);
    listen_to(&f, 1);
    CHECK(heard[0].left == 7 && largest_step(heard, FRAME) == 0);
    FIXTURE_END(&f);
}

TEST(one_voice_too_many_ends_the_oldest_that_does_not_loop)
{
    fixture f;
    dio_app *app = start(&f, 60);
    const dio_sound sound = load_ramp(app, 2000, 1, 0);
    dio_voice voices[DIO_VOICES_MAX + 1];
    for (int i = 0; i <= DIO_VOICES_MAX; i++)
        voices[i] =
            dio_sound_play_styled(app, sound, &(dio_sound_style){.volume = 1, .loop = i == 0});
    for (int i = 0; i <= DIO_VOICES_MAX; i++)
        CHECK_INT(dio_voice_playing(app, voices[i]), i != 1);
    listen_to(&f, 1);
    CHECK_INT(heard[0].left, DIO_VOICES_MAX);
    FIXTURE_END(&f);
}

TEST(the_mix_is_the_same_however_and_whenever_it_is_asked_for)
{
    fixture f;
    dio_app *app = start(&f, 60);
    dio_sound streamed = {0}, whole = {0};
    REQUIRE(load_blob(app, wav_of_tone(22050, 4410, 440, 0.5), &streamed) == DIO_OK);
    REQUIRE(load_blob(app, wav_of_tone(22050, 4410, 440, 0.5), &whole) == DIO_OK);
    const dio_sample *wanted = dio_mixer_samples(app, whole, NULL);
    dio_sound_play(app, streamed);
    fixture_step(&f, 3);
    dio_sample few[3] = {[2] = {77, 77}};
    CHECK_INT(dio_mixer_render(app, few, 2), FRAME);
    CHECK(few[1].left == wanted[1601].left && few[2].left == 77);
    const long allocations = f.allocations;
    CHECK(memcmp(heard, wanted + 2400, listen_to(&f, 9) * sizeof *heard) == 0);
    CHECK_INT(f.allocations, allocations);
    FIXTURE_END(&f);
}

TEST(without_a_manager_frames_are_silent_and_of_full_length)
{
    fixture f;
    fixture_start(&f, &(dio_app_desc){.manual_managers = true});
    memset(heard, 1, sizeof heard);
    CHECK_INT(listen_to(&f, 2), 2 * FRAME);
    CHECK(heard[0].left == 0 && largest_step(heard, (size_t)2 * FRAME) == 0);
    FIXTURE_END(&f);
}

TEST(a_voice_that_is_unloaded_or_pushed_out_fades_as_a_stopped_one_does)
{
    enum { STOP, UNLOAD, STOP_AND_UNLOAD, PUSH_OUT, WAYS };
    dio_sample ends[WAYS][3 * FRAME];
    for (int way = STOP; way < WAYS; way++) {
        fixture f;
        dio_app *app = fixture_start(&f, NULL);
        const dio_sound level = load_ramp(app, 9000, 3000, 1), other = load_ramp(app, 9000, 0, 0);
        dio_sound_play(app, level);
        dio_sound_play(app, level);
        for (size_t frame = 0; frame < 3; frame++) {
            if (frame == 1 && (way == STOP || way == STOP_AND_UNLOAD))
                dio_sound_stop(app, level);
            if (frame == 1 && (way == UNLOAD || way == STOP_AND_UNLOAD))
                dio_sound_unload(app, level);
            for (int i = 0; frame == 1 && way == PUSH_OUT && i < DIO_VOICES_MAX; i++)
                dio_sound_play(app, other);
            fixture_step(&f, 1);
            dio_mixer_render(app, ends[way] + frame * FRAME, FRAME);
        }
        CHECK(ends[way][FRAME].left > 7000);
        for (int i = 0; i < 3 * FRAME; i++)
            CHECK_NEAR(ends[way][i].left, ends[STOP][i].left, 1);
        FIXTURE_END(&f);
    }
}
