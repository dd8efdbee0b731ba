/* Real files, against the lengths and levels that other decoders give for them. */
#include "sound/decoder.h"
#include "sound/manager.h"
#include "tests/sound/samples.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CORPUS TEST_SOURCE "/../shared/corpus/"

enum { NAME, KIND, RATE, CHANNELS, LENGTH, RMS = 10, COLUMNS };

static double rms_of(const dio_sound_file *file)
{
    const size_t count = (size_t)file->length * file->channels;
    float *samples = calloc(count, sizeof *samples);
    dio_decoder decoder;
    REQUIRE(samples);
    CHECK(dio_decoder_open(&decoder, file));
    dio_decoder_read(&decoder, samples, file->length);
    dio_decoder_close(&decoder);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)samples[i] * samples[i];
    free(samples);
    return sqrt(sum / (double)count);
}

static void check_file(fixture *f, char **row)
{
    char path[1024];
    snprintf(path, sizeof path, CORPUS "%s", row[NAME]);
    dio_sound sound = {0};
    f->warnings = 0;
    f->log[0] = '\0';
    if (!CHECK_THAT(dio_sound_load(f->app, path, &sound) == DIO_OK, "%s", f->log))
        return;
    const dio_track *track = dio_sounds_find(f->app, "test", sound)->content;
    const dio_sound_file *found = &track->file;
    const double rms = rms_of(found);
    CHECK_THAT(found->rate == strtol(row[RATE], NULL, 10) &&
                   found->channels == strtol(row[CHANNELS], NULL, 10) &&
                   found->length == strtol(row[LENGTH], NULL, 10) &&
                   fabs(rms - strtod(row[RMS], NULL)) <= 0.001,
               "%s: %d Hz, %d channels, %ld samples, rms %.5f; expected %s, %s, %s, %s", row[NAME],
               found->rate, found->channels, (long)found->length, rms, row[RATE], row[CHANNELS],
               row[LENGTH], row[RMS]);
    CHECK_THAT(f->warnings == 0, "%s", f->log);
    dio_sound_unload(f->app, sound);
}

TEST(every_sound_of_the_corpus_has_its_length_and_level)
{
    FILE *table = fopen(CORPUS "expected.tsv", "r");
    if (!table)
        SKIP("there is no corpus in ../shared");
    fixture f;
    fixture_start(&f, NULL);
    int checked = 0;
    for (char line[1024]; fgets(line, sizeof line, table);) {
        char *row[COLUMNS], *rest = NULL;
        for (size_t i = 0; i < COLUMNS; i++)
            row[i] = strtok_r(i ? NULL : line, "\t\n", &rest);
        if (row[RMS] && strcmp(row[KIND], "audio") == 0) {
            check_file(&f, row);
            checked++;
        }
    }
    fclose(table);
    CHECK(checked > 0);
    FIXTURE_END(&f);
}
