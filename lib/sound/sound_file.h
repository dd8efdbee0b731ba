/* A sound file, checked and stripped to what the decoder needs, but not decoded. */
#ifndef DIO_SOUND_SOUND_FILE_H
#define DIO_SOUND_SOUND_FILE_H

#include "asset/cache.h"

enum { DIO_CHANNELS_MAX = 6 };

typedef struct dio_sound_file {
    uint8_t *bytes; /* a WAV of two chunks, bare MP3 frames, or a whole Ogg or FLAC file */
    size_t size;
    bool mpeg;
    bool vorbis_order; /* of the channels: the centre is second, and the subwoofer last */
    int32_t rate, channels;
    uint32_t speakers; /* a WAV's channel mask, or 0 */
    int64_t skip;      /* decoded samples that come before the sound */
    int64_t length;    /* samples of each channel, at the file's own rate; at least 1 */
} dio_sound_file;

/* Refuses a file by its head, if that shows it to be foreign or beyond the limits. */
dio_status dio_sound_file_check_head(dio_app *app, const dio_asset_bytes *head);
/* On success, the caller frees sound->bytes. */
dio_status dio_sound_file_load(dio_app *app, const dio_asset_bytes *file, dio_sound_file *sound);

#endif
