/* A replay's way into an app: directly, or through a simulated terminal without key releases. */
#ifndef DIO_REPLAY_SCRIPT_FEED_H
#define DIO_REPLAY_SCRIPT_FEED_H

#include <diorama/frontend.h>

typedef struct dio_feed dio_feed;

/* It must be freed before the app. */
dio_feed *dio_feed_new(dio_app *app, bool legacy_keyboard);
void dio_feed_free(dio_feed *feed);

/* Queues an event for the next frame. */
void dio_feed_post(dio_feed *feed, const dio_signal *event);
/* Call it just before each frame. */
void dio_feed_advance(dio_feed *feed);
/* Whether anything has been posted since the last frame. */
bool dio_feed_pending(const dio_feed *feed);
/* Releases all that the replay holds, and gives back the focus. */
void dio_feed_release_all(dio_feed *feed);

#endif
