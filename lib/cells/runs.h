/* An enlarged image as runs of colour. The encoders work on these, and never on its pixels. */
#ifndef DIO_CELLS_RUNS_H
#define DIO_CELLS_RUNS_H

#include <stddef.h>
#include <stdint.h>

/* The longest side of an image. */
#define DIO_RUNS_MAX_SIDE 16384
/* The colour of a run that is left unpainted. */
#define DIO_RUN_HOLE UINT32_MAX

typedef struct dio_run {
    uint32_t color; /* red in the lowest byte, then green and blue */
    uint16_t end;   /* the column after it; it starts where the run before it ends */
    uint16_t index; /* of its colour, once the colours have been listed */
} dio_run;

/* Consecutive rows that are the same. Its runs reach across the image. */
typedef struct dio_strip {
    dio_run *runs;
    int32_t count, height;
} dio_strip;

typedef struct dio_runs {
    int32_t width, height;
    dio_strip *strips; /* from the top */
    int32_t strip_count;
} dio_runs;

/* What bounds the memory that an image can need. All its runs end in `across` distinct columns. */
typedef struct dio_runs_limits {
    uint64_t width, height;
    uint64_t across, strips;
} dio_runs_limits;

#endif
