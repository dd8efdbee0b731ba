/* Saving pixels as a PNG: 8-bit RGBA, with straight alpha. */
#ifndef DIO_REPLAY_EXPORT_PNG_H
#define DIO_REPLAY_EXPORT_PNG_H

#include "replay/support/buffer.h"
#include "replay/support/output.h"

#include <diorama/color.h>

/* Adds the file's bytes to a buffer. False for want of memory. */
bool dio_png_encode(dio_buffer *file, const dio_color *pixels, int32_t width, int32_t height);
/* False only for want of memory; an error in writing shows when the output is closed. */
bool dio_png_write(dio_output *output, const dio_color *pixels, int32_t width, int32_t height);
/* Opens, writes and closes. On failure the file is as it was. */
bool dio_png_save(const char *path, const dio_color *pixels, int32_t width, int32_t height,
                  dio_problem *problem);

#endif
