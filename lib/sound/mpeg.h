/*
 * The frames of an MP3. Walking them gives its exact length without decoding, and lets the decoder
 * see nothing but whole frames of sound: no tags or junk, on which it guesses and complains.
 */
#ifndef DIO_SOUND_MPEG_H
#define DIO_SOUND_MPEG_H

#include <diorama/core.h>

typedef struct dio_mpeg {
    int32_t rate, channels;
    int64_t skip;     /* samples of the encoder's and decoder's delay */
    int64_t length;   /* samples after those, without the encoder's padding */
    int64_t promised; /* the length of the whole file, judging by these bytes; 0 if unknown */
    size_t size;      /* of the frames of sound, in bytes */
    bool truncated;
    bool damaged; /* there is junk between frames */
    bool mixed;   /* frames of another rate or number of channels were left out */
} dio_mpeg;

/* The offset past any ID3v2 tags and zeros. It exceeds size if a tag is cut short. */
size_t dio_mpeg_skip_tags(const uint8_t *bytes, size_t size);
/*
 * Walks the first `size` bytes of a file of whole_size, and copies the frames of sound to `frames`
 * unless that is NULL. False if it is no MP3.
 */
bool dio_mpeg_scan(const uint8_t *bytes, size_t size, size_t whole_size, dio_mpeg *mpeg,
                   uint8_t *frames);

#endif
