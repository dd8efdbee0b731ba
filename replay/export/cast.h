/* Writing a run as an asciicast, version 2, on simulated time. */
#ifndef DIO_REPLAY_EXPORT_CAST_H
#define DIO_REPLAY_EXPORT_CAST_H

#include "replay/support/buffer.h"
#include "replay/support/output.h"

#include <diorama/cells.h>

/* The output stays the caller's, who learns of any failure on closing it. */
typedef struct dio_cast {
    dio_output *output;
    dio_cells *cells;
    int32_t columns, rows, frame_rate;
    int64_t frames;
    dio_buffer line;
} dio_cast;

/* The descriptor gives the size. False for want of memory. */
bool dio_cast_begin(dio_cast *cast, dio_output *output, const dio_cells_desc *desc,
                    const dio_app_desc *game);
/* After each step. If the size has changed, the cast says so. False for want of memory. */
bool dio_cast_write_frame(dio_cast *cast, const dio_cells_desc *desc, const dio_frame *frame);
/* Leaves the cursor below the picture, and frees what the cast holds. A zeroed one is fine. */
void dio_cast_end(dio_cast *cast);

#endif
