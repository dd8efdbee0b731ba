/* Finding where a JPEG scan's coded data really ends.
 *
 * Some cameras leave spare bytes before a restart marker or after the last block. Other decoders
 * skip them, but stb_image fails or leaves the rest of the picture out. Nothing marks such bytes,
 * so the codes are followed here, without their values, as far as the blocks need. */
#ifndef DIO_TEXTURE_JPEG_SCAN_H
#define DIO_TEXTURE_JPEG_SCAN_H

#include "texture/stb.h"

enum { DIO_JPEG_COMPONENTS = 4, DIO_JPEG_CODE_BITS = 16, DIO_JPEG_QUICK_BITS = 8 };

typedef struct dio_jpeg_table {
    const uint8_t *counts; /* of the codes of each length; their symbols follow */
    uint16_t quick[1 << DIO_JPEG_QUICK_BITS]; /* by the next bits: length << 8 | symbol, or 0 */
} dio_jpeg_table;

/* What the segments before a scan have said. Those have been checked. */
typedef struct dio_jpeg_scans {
    dio_app *app;
    const uint8_t *frame; /* the data of the frame header */
    bool progressive;
    uint32_t width, height;
    uint32_t restart_interval;
    dio_jpeg_table tables[8]; /* DC 0 to 3, then AC */
    /* For each block of a progressive file, a bit for each coefficient that is not 0 so far. */
    uint64_t *nonzero[DIO_JPEG_COMPONENTS];
} dio_jpeg_scans;

/* Takes the data of a segment of Huffman tables. */
void dio_jpeg_scans_define(dio_jpeg_scans *scans, const uint8_t *data, size_t size);
/* Copies the coded data that follows a scan's header, without spare bytes; from where it is
 * damaged, as it is. False for want of memory. */
bool dio_jpeg_scans_copy(dio_jpeg_scans *scans, const uint8_t *header, const uint8_t *coded,
                         size_t coded_size, dio_plain *plain);
void dio_jpeg_scans_release(dio_jpeg_scans *scans);

#endif
