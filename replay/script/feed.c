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
    bool warned_of_strokes;
    dio_signal *held;
    size_t count, capacity;

    dio_fallback *fallback; /* for a legacy keyboard only */
    dio_key repeating;
    int64_t next_repeat;
    dio_signal stroke; /* of the last press, held back in case the replay gives its own */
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

static void send_stroke(dio_feed *feed)
{
    if (feed->stroke.key)
        dio_app_post_event(feed->app, &feed->stroke);
    feed->stroke.key = DIO_KEY_NONE;
}

static void strike(dio_feed *feed, dio_key key, int64_t time)
{
    send_stroke(feed);
    dio_fallback_key(feed->fallback, key, time);
    feed->stroke = (dio_signal){.kind = DIO_SIGNAL_STROKE, .key = key};
    for (size_t index = 0; index < feed->count; index++)
        feed->stroke.modifiers |= dio_key_modifier(feed->held[index].key);
}

static void send_repeats(dio_feed *feed)
{
    for (; feed->repeating && feed->next_repeat <= milliseconds(feed);
         feed->next_repeat += REPEAT_PERIOD)
        strike(feed, feed->repeating, feed->next_repeat);
    send_stroke(feed);
}

/* Such a terminal sends nothing for a release or a modifier, and repeats only the newest key. */
static void send_legacy_key(dio_feed *feed, const dio_signal *event, bool was_held)
{
    const dio_key key = event->key;
    send_repeats(feed);
    if (!event->down && key == feed->repeating)
        feed->repeating = DIO_KEY_NONE;
    if (!event->down || was_held || dio_key_modifier(key))
        return;
    strike(feed, key, milliseconds(feed));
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

static void warn_if_uncounted(dio_feed *feed)
{
    if (!feed->warned_of_strokes && !dio_app_describe(feed->app)->strokes)
        dio_log(feed->app, DIO_LOG_WARNING,
                "\"stroke\" does nothing, as the game does not set .strokes; use \"tap\"");
    feed->warned_of_strokes = true;
}

void dio_feed_post(dio_feed *feed, const dio_signal *event)
{
    if (event->kind == DIO_SIGNAL_STROKE) {
        warn_if_uncounted(feed);
        if (event->key == feed->stroke.key)
            feed->stroke.key = DIO_KEY_NONE;
    }
    send_stroke(feed);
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
