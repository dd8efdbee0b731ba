/* The chunks of a WAV: RIFF, its big-endian twin RIFX, and RF64. */
#ifndef DIO_SOUND_RIFF_H
#define DIO_SOUND_RIFF_H

#include <diorama/core.h>

/* A rewritten file's header is at most this long. */
enum { DIO_RIFF_HEADER_MAX = 28 + 1024 };

typedef struct dio_riff {
    bool big_endian;
    bool has_format;
    uint32_t encoding, channels, rate, block, bits;
    const uint8_t *extra; /* what the encoding adds to the fmt chunk */
    size_t extra_size;
    uint32_t speakers; /* the channel mask; 0 if there is none */
    bool mpeg;         /* the data is an MP3 */
    bool packed;       /* in blocks of many samples */
    bool spare_byte;   /* samples of 24 bits take 32 */
    bool has_data;
    size_t data_offset, data_size; /* as far as the whole file goes */
    size_t padded_size;            /* with a packed encoding's last block made whole */
    int64_t least_length; /* in samples, and exact if packed; 0 if the header does not tell */
    bool truncated;
} dio_riff;

/* Walks the first `size` bytes of a file of whole_size. False if it is no WAV. */
bool dio_riff_scan(const uint8_t *bytes, size_t size, size_t whole_size, dio_riff *riff);
/* Writes the header of a file with the format, the data and nothing else; returns its size. */
size_t dio_riff_write_header(const dio_riff *riff, uint8_t *header);
/* A spare byte should be the lowest. If it is the highest, as arecord's is, this moves it. */
void dio_riff_align_samples(const dio_riff *riff, uint8_t *data);

#endif
