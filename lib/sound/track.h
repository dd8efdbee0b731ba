/*
 * A loaded sound. A run that nobody hears needs only its length, so it is decoded as far as it has
 * been mixed and no further; that also spreads the work on a long piece of music over its frames.
 */
#ifndef DIO_SOUND_TRACK_H
#define DIO_SOUND_TRACK_H

#include "sound/converter.h"

typedef struct dio_track {
    char *name;          /* for messages */
    size_t length;       /* at the mixer's rate; at least 1 */
    size_t ready;        /* how many of the samples have been decoded */
    dio_sample *samples; /* NULL until some are needed */
    dio_converter *converter;
    dio_sound_file file; /* its bytes are freed once all are ready */
    bool failed;         /* decoding failed or memory ran out, which is logged once */
} dio_track;

/* The sound manager's cache holds tracks. */
extern const dio_asset_kind dio_track_kind;

/* Makes the samples before `end` ready, or all if it lies beyond. Logs a failure. */
bool dio_track_prepare(dio_app *app, dio_track *track, size_t end);

#endif
