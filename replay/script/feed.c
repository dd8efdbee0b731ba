#include "replay/script/feed.h"

#include "replay/support/heap.h"
#include "replay/text/event.h"

#include <diorama/fallback.h>

#include <stdlib.h>

/* In milliseconds, as an X server has them unless told otherwise: the slowest in common use. */
enum { REPEAT_DELAY = 660, REPEAT_PERIOD = 40 };

struct dio_feed {
    dio_app *app;
    bool pending;
    bool unfocused;
    dio_signal *held;
    size_t count, capacity;

    dio_fallback *fallback; /* for a legacy keyboard only */
    dio_key repeating;
    int64_t next_repeat;
};

dio_feed *dio_feed_new(dio_app *app, bool legacy_keyboard)
{
    dio_fallback *fallback = legacy_keyboard ? dio_fallback_new(app) : NULL;
    if (legacy_keyboard && !fallback)
        return NULL;
    dio_feed *feed = dio_heap_new(1, sizeof *feed);
    *feed = (dio_feed){.app = app, .fallback = fallback};
    return feed;
}

void dio_feed_free(dio_feed *feed)
{
    if (!feed)
        return;
    if (feed->fallback)
        dio_fallback_free(feed->fallback);
    free(feed->held);
    free(feed);
}

static int64_t milliseconds(const dio_feed *feed)
{
    return dio_app_frame_number(feed->app) * 1000 / dio_app_describe(feed->app)->frame_rate;
}

static void send_repeats(dio_feed *feed)
{
    for (; feed->repeating && feed->next_repeat <= milliseconds(feed);
         feed->next_repeat += REPEAT_PERIOD)
        dio_fallback_key(feed->fallback, feed->repeating, feed->next_repeat);
}

/* Such a terminal sends nothing for a release or a modifier, and repeats only the newest key. */
static void send_legacy_key(dio_feed *feed, const dio_signal *event, bool was_held)
{
    const dio_key key = event->key;
    send_repeats(feed);
    if (!event->down && key == feed->repeating)
        feed->repeating = DIO_KEY_NONE;
    if (!event->down || was_held || key == DIO_KEY_SHIFT || key == DIO_KEY_CONTROL ||
        key == DIO_KEY_ALT)
        return;
    dio_fallback_key(feed->fallback, key, milliseconds(feed));
    feed->repeating = key;
    feed->next_repeat = milliseconds(feed) + REPEAT_DELAY;
}

/* Returns whether the event's control was held before it. */
static bool track(dio_feed *feed, const dio_signal *event)
{
    size_t index = 0;
    while (index < feed->count && !dio_control_same(&feed->held[index], event))
        index++;
    const bool was_held = index < feed->count;
    const bool holds = event->kind == DIO_SIGNAL_PAD_AXIS ? event->pad.value != 0 : event->down;
    if (was_held && !holds) {
        feed->held[index] = feed->held[--feed->count];
    } else if (holds && !was_held) {
        feed->held = dio_heap_reserve(feed->held, &feed->capacity, feed->count + 1, sizeof *event);
        feed->held[feed->count++] = *event;
    }
    return was_held;
}

void dio_feed_post(dio_feed *feed, const dio_signal *event)
{
    const bool was_held = track(feed, event);
    feed->pending = true;
    if (event->kind == DIO_SIGNAL_FOCUS)
        feed->unfocused = !event->focused;
    if (event->kind == DIO_SIGNAL_FOCUS && !event->focused) {
        feed->count = 0;
        feed->repeating = DIO_KEY_NONE;
        if (feed->fallback)
            dio_fallback_release(feed->fallback);
    }
    if (event->kind == DIO_SIGNAL_KEY && feed->fallback)
        send_legacy_key(feed, event, was_held);
    else
        dio_app_post_event(feed->app, event);
}

void dio_feed_advance(dio_feed *feed)
{
    feed->pending = false;
    if (feed->fallback) {
        send_repeats(feed);
        dio_fallback_advance(feed->fallback, milliseconds(feed));
    }
}

bool dio_feed_pending(const dio_feed *feed)
{
    return feed->pending;
}

void dio_feed_release_all(dio_feed *feed)
{
    while (feed->count > 0) {
        const dio_signal released = dio_control_released(&feed->held[0]);
        dio_feed_post(feed, &released);
    }
    if (feed->unfocused)
        dio_feed_post(feed, &(dio_signal){.kind = DIO_SIGNAL_FOCUS, .focused = true});
}
