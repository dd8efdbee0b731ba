/* Carrying out a script's commands between the frames of a run. */
#ifndef DIO_HEADLESS_SCRIPT_PLAYER_H
#define DIO_HEADLESS_SCRIPT_PLAYER_H

#include "headless/journal.h"
#include "headless/options.h"
#include "headless/script/feed.h"
#include "headless/script/script.h"

typedef enum dio_cue {
    DIO_CUE_FRAME, /* run one */
    DIO_CUE_END,   /* the script is over */
    DIO_CUE_FAILED /* the journal has been told */
} dio_cue;

typedef struct dio_player dio_player;

/* All of these must outlast it. */
dio_player *dio_player_new(const dio_script *script, const dio_options *options,
                           dio_journal *journal);
void dio_player_free(dio_player *player);

/* Carries out commands until one needs a frame. */
dio_cue dio_player_advance(dio_player *player, dio_app *app, dio_feed *feed);
/* A sound has started in the frame being run. */
void dio_player_hear(dio_player *player, const char *sound);
/* After each frame: tests the `always` lines. */
void dio_player_observe(dio_player *player, dio_app *app);
/* At the end of a run that has not failed: fails it for any assertion that was never tested. */
void dio_player_finish(dio_player *player, dio_app *app);
/* The line being carried out, or 0 after the last. */
int64_t dio_player_line(const dio_player *player);

#endif
