#include "input/queue.h"

#include "base/app.h"
#include "base/grid_size.h"
#include "base/memory.h"
#include "base/status.h"
#include "input/input.h"
#include "input/stroke.h"

#include <pthread.h>
#include <string.h>

/* The contents of one of the game's own signals. */
typedef struct message {
    _Alignas(max_align_t) uint8_t data[DIO_SIGNAL_DATA_MAX];
    char name[DIO_SIGNAL_NAME_MAX + 1];
    size_t size;
} message;

typedef struct message_list {
    message *items;
    size_t count, capacity;
} message_list;

/* The nth signal of the game's own has its contents in the nth message. */
typedef struct batch {
    dio_signal *signals;
    size_t count, capacity;
    message_list messages;
} batch;

struct dio_queue {
    dio_devices devices;
    batch events; /* from the frontend, for the next frame */
    message_list sent;
    batch delivered;

    /* Other threads must not call the app's allocator or log. So these two lists, which change
     * places in each frame, use the C library's memory, and misuse waits here to be logged. */
    message_list taken;
    pthread_mutex_t lock; /* guards what follows */
    message_list posted;
    const char *post_fault;
    bool scripted;
};

dio_status dio_queue_start(dio_app *app)
{
    struct dio_queue *queue = dio_memory_new(app, 1, sizeof *queue);
    if (!queue)
        return DIO_ERR_MEMORY;
    if (pthread_mutex_init(&queue->lock, NULL) != 0) {
        dio_memory_free(app, queue);
        return DIO_ERROR(app, DIO_ERR_MEMORY, "out of memory: no room for a mutex");
    }
    app->queue = queue;
    return DIO_OK;
}

void dio_queue_stop(dio_app *app)
{
    struct dio_queue *queue = app->queue;
    if (!queue)
        return;
    pthread_mutex_destroy(&queue->lock);
    dio_memory_standard(NULL, queue->posted.items, 0);
    dio_memory_standard(NULL, queue->taken.items, 0);
    dio_memory_free(app, queue->events.signals);
    dio_memory_free(app, queue->events.messages.items);
    dio_memory_free(app, queue->sent.items);
    dio_memory_free(app, queue->delivered.signals);
    dio_memory_free(app, queue->delivered.messages.items);
    dio_memory_free(app, queue);
    app->queue = NULL;
}

static const char *message_fault(const char *name, const void *data, size_t size)
{
    if (!name || !name[0])
        return "a signal needs a name";
    if (strnlen(name, DIO_SIGNAL_NAME_MAX + 1) > DIO_SIGNAL_NAME_MAX)
        return "a signal's name has at most 63 bytes";
    if (size > DIO_SIGNAL_DATA_MAX)
        return "a signal carries at most 256 bytes";
    return size > 0 && !data ? "the signal has a size, but its data is NULL" : NULL;
}

static void append_message(message_list *list, const char *name, const void *data, size_t size)
{
    message *item = &list->items[list->count++];
    memset(item, 0, sizeof *item);
    memcpy(item->name, name, strlen(name) + 1);
    if (size > 0)
        memcpy(item->data, data, size);
    item->size = size;
}

static bool reserve_messages(dio_app *app, message_list *list, size_t needed)
{
    return DIO_RESERVE(app, list->items, list->capacity, needed);
}

dio_status dio_app_post_event(dio_app *app, const dio_signal *event)
{
    if (!app)
        return DIO_ERR_ARGUMENT;
    dio_signal clean;
    const char *fault = event ? dio_event_clean(event, &clean) : "the event is NULL";
    if (!fault && clean.kind == DIO_SIGNAL_GAME)
        fault = message_fault(clean.game.name, clean.game.data, clean.game.size);
    if (fault)
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "%s", fault);
    if ((clean.kind == DIO_SIGNAL_STROKE && !app->desc.strokes) ||
        (clean.kind == DIO_SIGNAL_RESIZE && app->desc.grid != DIO_GRID_TERMINAL))
        return DIO_OK;
    if (clean.kind == DIO_SIGNAL_STROKE)
        dio_stroke_complete(&clean);
    if (clean.kind == DIO_SIGNAL_RESIZE)
        dio_grid_size_limit(&app->desc, &clean.grid.width, &clean.grid.height);

    batch *events = &app->queue->events;
    if (!DIO_RESERVE(app, events->signals, events->capacity, events->count + 1))
        return DIO_ERR_MEMORY;
    if (clean.kind == DIO_SIGNAL_GAME) {
        if (!reserve_messages(app, &events->messages, events->messages.count + 1))
            return DIO_ERR_MEMORY;
        append_message(&events->messages, clean.game.name, clean.game.data, clean.game.size);
    }
    events->signals[events->count++] = clean;
    return DIO_OK;
}

dio_status dio_signal_send(dio_app *app, const char *name, const void *data, size_t size)
{
    if (!app)
        return DIO_ERR_ARGUMENT;
    const char *fault = message_fault(name, data, size);
    if (fault)
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "%s", fault);
    message_list *sent = &app->queue->sent;
    if (!reserve_messages(app, sent, sent->count + 1))
        return DIO_ERR_MEMORY;
    append_message(sent, name, data, size);
    return DIO_OK;
}

static bool make_room_for_post(message_list *list)
{
    if (list->count < list->capacity)
        return true;
    const size_t wanted = list->capacity ? list->capacity * 2 : 8;
    message *items = wanted <= PTRDIFF_MAX / sizeof *items
                         ? dio_memory_standard(NULL, list->items, wanted * sizeof *items)
                         : NULL;
    if (!items)
        return false;
    list->items = items;
    list->capacity = wanted;
    return true;
}

dio_status dio_signal_post(dio_app *app, const char *name, const void *data, size_t size)
{
    if (!app)
        return DIO_ERR_ARGUMENT;
    struct dio_queue *queue = app->queue;
    const char *fault = message_fault(name, data, size);
    dio_status status = DIO_OK;
    pthread_mutex_lock(&queue->lock);
    if (fault) {
        queue->post_fault = queue->post_fault ? queue->post_fault : fault;
        status = DIO_ERR_ARGUMENT;
    } else if (!queue->scripted) {
        if (make_room_for_post(&queue->posted))
            append_message(&queue->posted, name, data, size);
        else
            status = DIO_ERR_MEMORY;
    }
    pthread_mutex_unlock(&queue->lock);
    return status;
}

void dio_app_set_scripted(dio_app *app, bool scripted)
{
    if (!app)
        return;
    struct dio_queue *queue = app->queue;
    pthread_mutex_lock(&queue->lock);
    queue->scripted = scripted;
    /* What the app's oninit posted is in the script too. */
    if (scripted)
        queue->posted.count = queue->taken.count = 0;
    pthread_mutex_unlock(&queue->lock);
}

bool dio_signal_is(const dio_signal *received, const char *name)
{
    return received && name && received->kind == DIO_SIGNAL_GAME && received->game.name &&
           strcmp(received->game.name, name) == 0;
}

static void take_posts(dio_app *app, struct dio_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    const char *fault = queue->post_fault;
    queue->post_fault = NULL;
    /* Those that a frame short of memory left behind go first. */
    if (queue->taken.count == 0) {
        const message_list empty = queue->taken;
        queue->taken = queue->posted;
        queue->posted = empty;
    }
    pthread_mutex_unlock(&queue->lock);
    if (fault)
        dio_misuse_log(app, "dio_signal_post", "%s", fault);
}

static void deliver_message(batch *delivered, const message *original)
{
    message *copy = &delivered->messages.items[delivered->messages.count++];
    *copy = *original;
    delivered->signals[delivered->count++] =
        (dio_signal){.kind = DIO_SIGNAL_GAME, .game = {copy->name, copy->data, copy->size}};
}

static void deliver_list(batch *delivered, message_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        deliver_message(delivered, &list->items[i]);
    list->count = 0;
}

static void deliver_events(struct dio_queue *queue, bool strokes)
{
    batch *events = &queue->events, *delivered = &queue->delivered;
    for (size_t i = 0, messages = 0; i < events->count; i++) {
        const dio_signal *event = &events->signals[i];
        if (event->kind == DIO_SIGNAL_GAME) {
            deliver_message(delivered, &events->messages.items[messages++]);
            continue;
        }
        dio_signal *signals = &delivered->signals[delivered->count];
        size_t count = dio_devices_translate(&queue->devices, event, signals);
        if (strokes && count > 0)
            count += dio_stroke_implied(&queue->devices, event,
                                        i + 1 < events->count ? event + 1 : NULL, &signals[count]);
        delivered->count += count;
    }
    events->count = events->messages.count = 0;
}

dio_status dio_queue_deliver(dio_app *app)
{
    struct dio_queue *queue = app->queue;
    batch *delivered = &queue->delivered;
    delivered->count = delivered->messages.count = 0;
    take_posts(app, queue);

    const size_t others = queue->taken.count + queue->sent.count;
    const size_t most = dio_devices_most_signals(queue->events.count) + others;
    if (!DIO_RESERVE(app, delivered->signals, delivered->capacity, most) ||
        !reserve_messages(app, &delivered->messages, queue->events.messages.count + others))
        return DIO_ERR_MEMORY;

    deliver_events(queue, app->desc.strokes);
    deliver_list(delivered, &queue->taken);
    const size_t input_count = delivered->count;
    deliver_list(delivered, &queue->sent);

    for (size_t i = 0; i < input_count; i++) {
        const dio_signal *event = &delivered->signals[i];
        if (event->kind == DIO_SIGNAL_QUIT)
            app->quit = true;
        dio_app_report(app, &(dio_report){.kind = DIO_REPORT_INPUT, .event = event});
    }
    return DIO_OK;
}

const dio_devices *dio_queue_devices(const dio_app *app)
{
    return &app->queue->devices;
}

size_t dio_queue_event_count(const dio_app *app)
{
    return app->queue->events.count;
}

const dio_signal *dio_input_signals(const dio_app *app, size_t *count)
{
    *count = app->queue->delivered.count;
    return app->queue->delivered.signals;
}
