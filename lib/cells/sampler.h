/* Scales pixels to rows of samples, by exact area or by the pixel at each sample's centre. */
#ifndef DIO_CELLS_SAMPLER_H
#define DIO_CELLS_SAMPLER_H

#include <diorama/app.h>
#include <diorama/color.h>

/* The most rows that are in use at once. */
#define DIO_SAMPLER_ROWS 4
/* Rows can be read up to a multiple of this many samples. */
#define DIO_SAMPLER_STEP 32

typedef struct dio_sampler_desc {
    int32_t pixels_across, pixels_down;
    int32_t samples_across, samples_down;
    bool point, vector;
} dio_sampler_desc;

/* Each sample is a weighted sum of consecutive pixels, which are taken two at a time. */
typedef struct dio_sampler_axis {
    size_t pairs, stride;
    int32_t *first;
    int16_t (*weights)[2]; /* at pair * stride + sample */
} dio_sampler_axis;

typedef struct dio_sampler {
    dio_sampler_desc desc;
    void *memory;
    dio_sampler_axis across, down;
    uint16_t *sums; /* a row of pixels scaled downward only: four channels, each times 256 */
    dio_color *rows[DIO_SAMPLER_ROWS];
} dio_sampler;

bool dio_sampler_make(dio_sampler *sampler, const dio_sampler_desc *desc,
                      const dio_allocator *allocator);
void dio_sampler_free(dio_sampler *sampler, const dio_allocator *allocator);
/* Fills rows[0] to rows[count - 1] with the rows of samples from `first` down. */
void dio_sampler_read(dio_sampler *sampler, const dio_color *pixels, int32_t first, int32_t count);

#endif
