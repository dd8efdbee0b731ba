/* --png, --wav, --cast and --show. */
#ifndef DIO_HEADLESS_RUN_EXPORTS_H
#define DIO_HEADLESS_RUN_EXPORTS_H

#include "headless/export/cast.h"
#include "headless/export/wav.h"
#include "headless/journal.h"

#include <diorama/host.h>

typedef enum dio_export { DIO_EXPORT_PNG, DIO_EXPORT_WAV, DIO_EXPORT_CAST, DIO_EXPORTS } dio_export;

/* Starts zeroed. Failures go to the journal. */
typedef struct dio_exports {
    dio_journal *journal;
    dio_output *outputs[DIO_EXPORTS];
    dio_wav wav;
    dio_cast cast;
} dio_exports;

/* Before the app is made, so that a file that cannot be written wastes no run. */
bool dio_exports_open(dio_exports *exports, dio_journal *journal);
bool dio_exports_begin(dio_exports *exports, const dio_app *app);
/* After each frame. */
void dio_exports_step(dio_exports *exports, dio_app *app);
/* Completes them from the app's last frame; without an app, it replaces no file. */
void dio_exports_close(dio_exports *exports, const dio_app *app);

#endif
