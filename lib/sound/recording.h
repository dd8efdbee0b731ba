/* A sound file, checked and stripped to what the decoder needs, but not decoded. */
#ifndef DIO_SOUND_RECORDING_H
#define DIO_SOUND_RECORDING_H

#include "asset/cache.h"

enum { DIO_CHANNELS_MAX = 6 };

typedef struct dio_recording {
    uint8_t *bytes; /* a WAV of two chunks, or bare MP3 frames */
    size_t size;
    bool hide_size; /* from the decoder, which would guess an MP3's length by it and stop there */
    int32_t rate, channels;
    uint32_t speakers; /* a WAV's channel mask, or 0 */
    int64_t skip;      /* decoded samples that come before the sound */
    int64_t length;    /* samples of each channel, at the file's own rate; at least 1 */
} dio_recording;

/* Refuses a file by its head, if that shows it to be foreign or beyond the limits. */
dio_status dio_recording_screen(dio_app *app, const dio_asset_bytes *head);
/* On success, the caller frees recording->bytes. */
dio_status dio_recording_load(dio_app *app, const dio_asset_bytes *file, dio_recording *recording);

#endif
