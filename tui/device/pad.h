/* One gamepad: from the kernel's codes and ranges to the library's buttons and axes. */
#ifndef DIO_TUI_DEVICE_PAD_H
#define DIO_TUI_DEVICE_PAD_H

#include <diorama/keys.h>

struct libevdev;

/* Zeroed, it is a pad at rest. */
typedef struct dio_pad_state {
    bool buttons[DIO_PAD_GUIDE + 1];
    int32_t axes[DIO_AXIS_RIGHT_TRIGGER + 1];
} dio_pad_state;

/* Whether a device is a gamepad or a joystick, not a keyboard, tablet or motion sensor. */
bool dio_pad_recognize(const struct libevdev *device);
/* Whether its stick reads as held fully up and left, which is how the axes of a device that has yet
 * to report look. A pad soon does; a lighting controller that declares axes never. */
bool dio_pad_is_dormant(const struct libevdev *device);
/* What it is doing, as of the last event that was read from it. */
dio_pad_state dio_pad_read(const struct libevdev *device);
/* Posts an event for each difference between two states. */
void dio_pad_post_changes(dio_app *app, int32_t index, const dio_pad_state *before,
                          const dio_pad_state *after);

#endif
