/* Writing a run as a looping GIF, on simulated time. */
#ifndef DIO_REPLAY_EXPORT_GIF_H
#define DIO_REPLAY_EXPORT_GIF_H

#include "replay/export/raster.h"
#include "replay/support/output.h"

typedef struct dio_gif dio_gif;

/* The output stays the caller's, who learns of any failure to write on closing it. */
dio_gif *dio_gif_begin(dio_output *output, int32_t frame_rate);
/* Whether a frame, counted from the first of the GIF, is shown: browsers show at most 50 a second.
 */
bool dio_gif_wants(const dio_gif *gif, int64_t frame);
/* Shows a picture from that frame on. */
void dio_gif_add(dio_gif *gif, int64_t frame, const dio_raster *picture);
/* Ends the GIF after that many frames and frees it. False if giflib has failed. NULL is fine. */
bool dio_gif_end(dio_gif *gif, int64_t frames);

#endif
