/* The sound manager's order, reference counts and misuse. */
#include "tests/sound/samples.h"

#include <math.h>
#include <stdlib.h>

static void write_tone(const char *name)
{
    const blob file = wav_of_tone(8000, 4000, 440, 0.5);
    fixture_write(name, file.bytes, file.size);
    free(file.bytes);
}

TEST(the_sound_manager_is_initialized_once_and_before_use)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.manual_managers = true});
    dio_sound sound = {0};
    CHECK_INT(dio_sound_load(app, "a.wav", &sound), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "dio_sound_load: the sound manager is not initialized");
    CHECK_INT(dio_sound_initialize(app), DIO_OK);
    CHECK_INT(dio_sound_initialize(app), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "already initialized");
    sound = load_ramp(app, 10, 0, 1);
    CHECK_INT(dio_sound_shutdown(app), DIO_OK);
    CHECK_INT(dio_sound_play(app, sound).id, 0);
    CHECK_MISUSE(&f, "dio_sound_play: the sound manager is not initialized");
    CHECK_INT(dio_sound_initialize(app), DIO_OK);
    CHECK_INT(dio_sound_play(app, sound).id, 0);
    CHECK_MISUSE(&f, "stale");
    FIXTURE_END(&f);
}

TEST(a_loaded_sound_is_counted_and_its_last_unload_ends_its_voices)
{
    write_tone("a.wav");
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_sound first = {0}, second = {0};
    CHECK_INT(dio_sound_load(app, "a.wav", &first), DIO_OK);
    CHECK_INT(dio_sound_load(app, "./a.wav", &second), DIO_OK);
    CHECK_INT(first.id, second.id);
    const dio_voice voice = dio_sound_play(app, first);
    CHECK_TEXT(f.reports, "asset:a.wav sound:a.wav ");
    const dio_voice other = dio_sound_play(app, load_ramp(app, 100, 0, 1));
    dio_sound_unload(app, first);
    CHECK(dio_voice_playing(app, voice));
    dio_sound_unload(app, second);
    CHECK(!dio_voice_playing(app, voice) && dio_voice_playing(app, other));
    CHECK_INT(dio_app_census(app).sounds, 1);

    CHECK_INT(dio_sound_load(app, "a.wav", &second), DIO_OK);
    dio_sound_unload(app, first);
    CHECK_MISUSE(&f, "dio_sound_unload: sound handle");
    CHECK_NEAR(dio_sound_seconds(app, second), 0.5, 0);
    FIXTURE_END(&f);
}

TEST(debug_mode_warns_of_a_sound_that_is_never_unloaded)
{
    fixture f;
    load_ramp(fixture_start(&f, &(dio_app_desc){.debug = true}), 10, 0, 1);
    FIXTURE_END(&f);
    CHECK_CONTAINS(f.log, "sound made is still loaded at shutdown, with 1 reference");
}

TEST(zero_handles_and_a_null_app_do_nothing)
{
    fixture f;
    dio_app *apps[] = {fixture_start(&f, NULL), NULL};
    for (size_t i = 0; i < 2; i++) {
        const dio_sound sound = {i};
        const dio_voice voice = dio_sound_play(apps[i], sound);
        CHECK_INT(voice.id, 0);
        dio_sound_stop(apps[i], sound);
        dio_sound_unload(apps[i], sound);
        dio_voice_stop(apps[i], voice);
        dio_voice_set_volume(apps[i], voice, 1);
        dio_sound_set_master_volume(apps[i], 1);
        CHECK(!dio_voice_playing(apps[i], voice) && !dio_sound_playing(apps[i], sound));
        CHECK(!dio_mixer_samples(apps[i], sound, NULL) && dio_mixer_render(apps[i], NULL, 0) == 0);
    }
    CHECK_TEXT(f.reports, "");
    FIXTURE_END(&f);
}

TEST(nan_is_misuse_and_other_volumes_are_clamped)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    const dio_sound sound = load_ramp(app, 100, 0, 1);
    CHECK_INT(dio_sound_play_styled(app, sound, &(dio_sound_style){.volume = NAN}).id, 0);
    CHECK_MISUSE(&f, "dio_sound_play_styled: the volume is NaN");
    dio_voice_set_pan(app, dio_sound_play(app, sound), NAN);
    CHECK_MISUSE(&f, "dio_voice_set_pan: the pan is NaN");
    dio_sound_set_master_volume(app, NAN);
    CHECK_MISUSE(&f, "the volume is NaN");
    CHECK_NEAR(dio_sound_master_volume(app), 1, 0);
    dio_sound_set_master_volume(app, -1);
    CHECK_NEAR(dio_sound_master_volume(app), 0, 0);
    dio_sound_set_master_volume(app, INFINITY);
    CHECK_NEAR(dio_sound_master_volume(app), 4, 0);
    FIXTURE_END(&f);
}

static void play_while_drawing(dio_app *app, dio_scene *scene)
{
    (void)scene;
    CHECK_INT(dio_sound_play(app, *(dio_sound *)dio_app_user(app)).id, 0);
}

TEST(playing_from_a_draw_hook_is_misuse)
{
    const dio_scene_desc scene = {.name = "scene", .ondraw = play_while_drawing};
    dio_sound sound = {0};
    fixture f;
    sound = load_ramp(fixture_start(&f, &(dio_app_desc){.first_scene = &scene, .user = &sound}), 9,
                      0, 1);
    fixture_step(&f, 1);
    CHECK_MISUSE(&f, "dio_sound_play: not allowed while drawing");
    FIXTURE_END(&f);
}

TEST(running_out_of_memory_for_a_sound_leaks_nothing)
{
    write_tone("a.wav");
    bool done = false;
    for (long spared = 0; !done && CHECK(spared < 30); spared++) {
        fixture f;
        dio_app *app = fixture_start(&f, NULL);
        dio_sound sound = {0};
        f.fail_at = f.allocations + spared + 1;
        const dio_status status = dio_sound_load(app, "a.wav", &sound);
        CHECK(status == DIO_OK || (status == DIO_ERR_MEMORY && dio_app_census(app).sounds == 0));
        done = dio_mixer_samples(app, sound, NULL) != NULL;
        CHECK_INT(f.errors, !done);
        FIXTURE_END(&f);
    }
}
