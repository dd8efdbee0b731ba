/* The pictures and sound that a run saves: --png, --screenshot, --gif, --wav, --cast, --show. */
#ifndef DIO_REPLAY_SESSION_MEDIA_H
#define DIO_REPLAY_SESSION_MEDIA_H

#include "replay/export/cast.h"
#include "replay/export/gif.h"
#include "replay/export/wav.h"
#include "replay/session/logger.h"

#include <diorama/host.h>

typedef enum dio_medium {
    DIO_MEDIUM_PNG,
    DIO_MEDIUM_SCREENSHOT,
    DIO_MEDIUM_GIF,
    DIO_MEDIUM_WAV,
    DIO_MEDIUM_CAST,
    DIO_MEDIA
} dio_medium;

/* Starts zeroed. Failures go to the logger. */
typedef struct dio_media {
    dio_logger *logger;
    dio_output *outputs[DIO_MEDIA];
    dio_wav wav;
    dio_cast cast;
    dio_gif *gif;
    int64_t gif_frames;
    dio_raster raster;
} dio_media;

/* Before the app is made, so that a file that cannot be written wastes no run. */
bool dio_media_open(dio_media *media, dio_logger *logger);
bool dio_media_begin(dio_media *media, const dio_app *app);
/* After each frame. */
void dio_media_step(dio_media *media, dio_app *app);
/* Completes them from the app's last frame; without an app, it replaces no file. */
void dio_media_close(dio_media *media, const dio_app *app);

#endif
