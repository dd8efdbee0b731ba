#include "tests/sound/loading.h"

#include <sndfile.h>

#include <math.h>
#include <unistd.h>

const dio_sample *decode(fixture *f, blob file, size_t *count)
{
    dio_sound sound = {0};
    CHECK_THAT(load_blob(f->app, file, &sound) == DIO_OK, "%s", f->log);
    const dio_sample *samples = dio_mixer_samples(f->app, sound, count);
    REQUIRE(samples);
    return samples;
}

void check_loads(blob file, double seconds, const char *warning)
{
    fixture f;
    dio_sound sound = {0};
    CHECK_THAT(load_blob(fixture_start(&f, NULL), file, &sound) == DIO_OK, "%s", f.log);
    CHECK_NEAR(dio_sound_seconds(f.app, sound), seconds, 1.0 / 48000);
    CHECK_THAT(f.warnings == (warning != NULL), "%d warnings: %s", f.warnings, f.log);
    CHECK_CONTAINS(f.log, warning ? warning : "");
    FIXTURE_END(&f);
}

void check_refused(blob file, dio_status status, const char *message)
{
    fixture f;
    dio_sound sound = {77};
    CHECK_INT(load_blob(fixture_start(&f, NULL), file, &sound), status);
    CHECK_CONTAINS(dio_app_error(f.app), message);
    CHECK_INT(sound.id, 77);
    FIXTURE_END(&f);
}

blob blob_of(const char *bytes, size_t size)
{
    blob file = {0};
    blob_add(&file, bytes, size);
    return file;
}

double mp3_seconds(int frames)
{
    return (double)frames * MP3_SAMPLES / 44100;
}

bool encode(const char *name, int format, int rate, double level)
{
    SF_INFO info = {.samplerate = rate, .channels = 1, .format = format};
    SNDFILE *file = sf_open(name, SFM_WRITE, &info);
    for (int i = 0; file && i < rate / 2; i++)
        sf_write_float(file, &(float){(float)(level * sin(2 * M_PI * 1000 * i / rate))}, 1);
    return file && sf_close(file) == 0;
}
