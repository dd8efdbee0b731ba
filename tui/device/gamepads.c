#include "tui/device/gamepads.h"

#include "tui/device/pad.h"

#include <diorama/host.h>
#include <diorama/input.h>

#include <libevdev/libevdev.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    NODES_MAX = 1024, /* the kernel numbers its event devices below this */
    SCAN_MILLISECONDS = 500,
    EVENTS_MAX = 4096 /* from one pad in one frame, so that a chattering one cannot stall it */
};

/* A file in /dev/input. Opening one is slow, so it is tried again only if it changes. */
typedef struct node {
    bool listed, tried, in_use;
    struct libevdev *dormant; /* kept open, without a number, until it shows itself a pad */
    ino_t inode;
    struct timespec changed; /* udev grants access only after the file appears */
} node;

typedef struct slot {
    struct libevdev *device; /* NULL if the slot is free */
    node *source;
    dio_pad_state posted;
} slot;

struct dio_gamepads {
    int64_t next_scan;
    slot slots[DIO_PADS_MAX];
    node nodes[NODES_MAX];
};

dio_gamepads *dio_gamepads_open(void)
{
    return calloc(1, sizeof(dio_gamepads));
}

static void post_plug(dio_app *app, dio_signal_kind kind, int32_t index)
{
    dio_app_post_event(app, &(dio_signal){.kind = kind, .pad = {.index = index}});
}

static void close_pad(struct libevdev *device)
{
    if (!device)
        return;
    const int descriptor = libevdev_get_fd(device);
    libevdev_free(device);
    close(descriptor);
}

static void release(slot *pad)
{
    close_pad(pad->device);
    pad->source->in_use = false;
    *pad = (slot){0};
}

/* A file that cannot be opened is no pad: most are keyboards, which only root may read. */
static struct libevdev *open_pad(const char *path)
{
    struct libevdev *device = NULL;
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    if (libevdev_new_from_fd(descriptor, &device) == 0 && dio_pad_recognize(device))
        return device;
    libevdev_free(device);
    close(descriptor);
    return NULL;
}

/* Reads one event. After the kernel has dropped some, libevdev makes up the difference in another
 * mode. Returns 1 for the end of a report, 0 for anything else, or a negative errno. */
static int read_event(struct libevdev *device, unsigned *mode)
{
    struct input_event event;
    const int result = libevdev_next_event(device, *mode, &event);
    if (result < 0 && *mode == LIBEVDEV_READ_FLAG_NORMAL)
        return result;
    *mode =
        result == LIBEVDEV_READ_STATUS_SYNC ? LIBEVDEV_READ_FLAG_SYNC : LIBEVDEV_READ_FLAG_NORMAL;
    return result >= 0 && event.type == EV_SYN;
}

static bool has_woken(struct libevdev *device)
{
    unsigned mode = LIBEVDEV_READ_FLAG_NORMAL;
    for (int32_t i = 0; i < EVENTS_MAX && dio_pad_is_dormant(device); i++)
        if (read_event(device, &mode) < 0)
            break;
    return !dio_pad_is_dormant(device);
}

static void forget(node *file)
{
    close_pad(file->dormant);
    file->dormant = NULL;
    file->tried = false;
}

static void consider(dio_gamepads *gamepads, dio_app *app, size_t number)
{
    node *file = &gamepads->nodes[number];
    int32_t index = 0;
    while (index < DIO_PADS_MAX && gamepads->slots[index].device)
        index++;
    char path[48];
    struct stat facts;
    snprintf(path, sizeof path, "/dev/input/event%zu", number);
    if (file->in_use || index == DIO_PADS_MAX || stat(path, &facts) != 0)
        return;
    if (!file->tried || file->inode != facts.st_ino ||
        file->changed.tv_sec != facts.st_ctim.tv_sec ||
        file->changed.tv_nsec != facts.st_ctim.tv_nsec) {
        forget(file);
        *file = (node){.tried = true,
                       .dormant = open_pad(path),
                       .inode = facts.st_ino,
                       .changed = facts.st_ctim};
    }
    struct libevdev *device = file->dormant;
    if (!device || !has_woken(device))
        return;
    file->dormant = NULL;
    file->in_use = true;
    gamepads->slots[index] = (slot){.device = device, .source = file};
    dio_log(app, DIO_LOG_INFO, "pad %d is \"%s\"", (int)index, libevdev_get_name(device));
    post_plug(app, DIO_SIGNAL_PAD_CONNECT, index);
}

static void list_nodes(dio_gamepads *gamepads)
{
    for (size_t number = 0; number < NODES_MAX; number++)
        gamepads->nodes[number].listed = false;
    DIR *folder = opendir("/dev/input");
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strncmp(entry->d_name, "event", 5) != 0)
            continue;
        const unsigned long number = strtoul(entry->d_name + 5, NULL, 10);
        if (number < NODES_MAX)
            gamepads->nodes[number].listed = true;
    }
    closedir(folder);
}

static void unplug(slot *pad, dio_app *app, int32_t index)
{
    release(pad);
    post_plug(app, DIO_SIGNAL_PAD_DISCONNECT, index);
}

/* Pads are numbered in the order of their files, whatever order the folder lists them in. */
static void scan(dio_gamepads *gamepads, dio_app *app)
{
    list_nodes(gamepads);
    for (int32_t index = 0; index < DIO_PADS_MAX; index++)
        if (gamepads->slots[index].device && !gamepads->slots[index].source->listed)
            unplug(&gamepads->slots[index], app, index);
    for (size_t number = 0; number < NODES_MAX; number++) {
        if (gamepads->nodes[number].listed)
            consider(gamepads, app, number);
        else
            forget(&gamepads->nodes[number]);
    }
}

/* Every press counts, but of a stick's many reports in a frame only the last. */
static void post(slot *pad, dio_app *app, int32_t index, bool axes)
{
    dio_pad_state state = dio_pad_read(pad->device);
    if (!axes)
        memcpy(state.axes, pad->posted.axes, sizeof state.axes);
    dio_pad_post_changes(app, index, &pad->posted, &state);
    pad->posted = state;
}

static void drain(slot *pad, dio_app *app, int32_t index)
{
    unsigned mode = LIBEVDEV_READ_FLAG_NORMAL;
    int result = 0;
    for (int32_t i = 0; i < EVENTS_MAX && result >= 0; i++) {
        result = read_event(pad->device, &mode);
        if (result > 0)
            post(pad, app, index, false);
    }
    if (result < 0 && result != -EAGAIN && result != -EINTR)
        unplug(pad, app, index);
    else
        post(pad, app, index, true);
}

void dio_gamepads_poll(dio_gamepads *gamepads, dio_app *app)
{
    if (!gamepads)
        return;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const int64_t now = (int64_t)clock.tv_sec * 1000 + clock.tv_nsec / 1000000;
    if (now >= gamepads->next_scan) {
        gamepads->next_scan = now + SCAN_MILLISECONDS;
        scan(gamepads, app);
    }
    for (int32_t index = 0; index < DIO_PADS_MAX; index++)
        if (gamepads->slots[index].device)
            drain(&gamepads->slots[index], app, index);
}

void dio_gamepads_close(dio_gamepads *gamepads)
{
    for (size_t i = 0; gamepads && i < DIO_PADS_MAX; i++)
        if (gamepads->slots[i].device)
            release(&gamepads->slots[i]);
    for (size_t i = 0; gamepads && i < NODES_MAX; i++)
        forget(&gamepads->nodes[i]);
    free(gamepads);
}
