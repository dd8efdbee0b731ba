/* Small image files, written byte by byte so that a test can make them as odd as it likes. */
#ifndef TESTS_TEXTURE_SAMPLE_H
#define TESTS_TEXTURE_SAMPLE_H

#include "tests/graphics/canvas.h"

typedef struct sample {
    uint8_t bytes[4096];
    size_t size;
} sample;

/* A string literal, NULs included, as a pointer and a size. */
#define BYTES(literal) literal, sizeof(literal) - 1

void sample_add(sample *file, const void *bytes, size_t size);
void sample_add_big(sample *file, uint32_t value, size_t size);
void sample_add_little(sample *file, uint32_t value, size_t size);
/* EXIF data from its TIFF header on. */
sample sample_exif(int orientation, bool little_endian);

/* The signature and header. */
sample sample_png_begin(uint32_t width, uint32_t height, int depth, int color_type);
void sample_png_chunk(sample *file, const char *type, const void *data, size_t size);
/* The rows, each after its filter byte, in two IDAT chunks; then the end. */
void sample_png_end(sample *file, const void *rows, size_t size);
/* 2x2: red, green; blue, transparent. */
sample sample_png(void);

typedef struct sample_jpeg_desc {
    int columns, rows;     /* of flat blocks, each 8x8 pixels */
    int components;        /* 1 if zero */
    const uint8_t *levels; /* for each block, one a component */
    bool progressive;
    sample before; /* whole segments, to go first */
} sample_jpeg_desc;

sample sample_jpeg(const sample_jpeg_desc *desc);
/* Where a marker's 0xff is. */
size_t sample_jpeg_find(const sample *file, uint8_t marker);

typedef struct sample_bmp_desc {
    int32_t width, height;
    uint32_t bits, compression;
    uint32_t header_size; /* 40 if zero */
    uint32_t masks[4];
    uint32_t colors; /* how many of black, white, red, green and blue the palette has */
} sample_bmp_desc;

sample sample_bmp(sample_bmp_desc desc, const void *data, size_t size);

/* The decoded image as canvas_letters() gives it, or else the error. */
const char *sample_letters(dio_app *app, const sample *file);
/* Checks that loading fails so, with the file's name and the cause, and leaves nothing behind. */
#define CHECK_REFUSED(f, file, status, cause) \
    sample_check_refused(f, file, status, cause, __FILE__, __LINE__)
void sample_check_refused(fixture *f, const sample *file, dio_status status, const char *cause,
                          const char *source, int line);

#endif
