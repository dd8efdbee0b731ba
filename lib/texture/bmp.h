/* BMP, which is read here whole: stb_image refuses or misreads too many ordinary files. */
#ifndef DIO_TEXTURE_BMP_H
#define DIO_TEXTURE_BMP_H

#include "texture/reader.h"

/* What the headers say. */
typedef struct dio_bmp {
    int32_t width, height;
    bool top_down;
    bool run_length;
    bool ambiguous_alpha; /* the header does not say whether the fourth byte is alpha */
    uint32_t bits;        /* a pixel */
    uint32_t masks[4];    /* red, green, blue and alpha, for 16 bits or more */
    dio_color palette[256];
    size_t offset; /* of the pixels, which may be beyond the end of the file */
} dio_bmp;

dio_status dio_bmp_read_header(const dio_image_reader *reader, dio_bmp *bmp);

#endif
