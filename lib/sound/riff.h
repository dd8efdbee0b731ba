/* The chunks of a WAV: RIFF, its big-endian twin RIFX, and RF64. */
#ifndef DIO_SOUND_RIFF_H
#define DIO_SOUND_RIFF_H

#include <diorama/core.h>

/* A rewritten file's header is at most this long. */
enum { DIO_RIFF_HEADER_MAX = 28 + 1024 };

typedef struct dio_riff {
    bool big_endian;
    const uint8_t *format; /* the fmt chunk's body; NULL if there is none */
    size_t format_size;
    uint32_t encoding, channels, rate;
    uint32_t speakers; /* the channel mask; 0 if there is none */
    bool mpeg;         /* the data is an MP3 */
    bool has_data;
    size_t data_offset, data_size; /* as far as the whole file goes */
    int64_t least_length;          /* in samples; 0 if the header does not tell */
    bool truncated;
} dio_riff;

/* Walks the first `size` bytes of a file of whole_size. False if it is no WAV. */
bool dio_riff_scan(const uint8_t *bytes, size_t size, size_t whole_size, dio_riff *riff);
/* Writes the header of a file with the format, the data and nothing else; returns its size. */
size_t dio_riff_write_header(const dio_riff *riff, uint8_t *header);

#endif
