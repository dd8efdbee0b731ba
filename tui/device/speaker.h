/* The sound device, through PortAudio. Every function takes NULL as a speaker that is silent. */
#ifndef DIO_TUI_DEVICE_SPEAKER_H
#define DIO_TUI_DEVICE_SPEAKER_H

#include <diorama/core.h>

typedef struct dio_speaker dio_speaker;

/*
 * Opens the default device, or logs one line and returns NULL. From here until the speaker is
 * closed, the system's sound libraries may write to descriptor 2.
 */
dio_speaker *dio_speaker_open(dio_app *app);
/* After each dio_app_step() that is to be heard: queues that frame's sound. It never waits. */
void dio_speaker_feed(dio_speaker *speaker, dio_app *app);
/* Lets what is queued play out, for a moment at most, and frees the speaker. It needs no app. */
void dio_speaker_close(dio_speaker *speaker);

#endif
