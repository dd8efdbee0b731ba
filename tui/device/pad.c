#include "tui/device/pad.h"

#include <diorama/host.h>

#include <libevdev/libevdev.h>

#include <string.h>

enum { FULL = 32767 };
enum {
    VENDOR_MICROSOFT = 0x045e,
    VENDOR_SONY = 0x054c,
    VENDOR_NINTENDO = 0x057e,
    VENDOR_VALVE = 0x28de
};

typedef struct binding {
    uint16_t code;
    dio_pad_button button;
} binding;

static const binding gamepad_buttons[] = {
    {BTN_SOUTH, DIO_PAD_SOUTH},       {BTN_EAST, DIO_PAD_EAST},
    {BTN_WEST, DIO_PAD_WEST},         {BTN_NORTH, DIO_PAD_NORTH},
    {BTN_TL, DIO_PAD_LEFT_SHOULDER},  {BTN_TR, DIO_PAD_RIGHT_SHOULDER},
    {BTN_THUMBL, DIO_PAD_LEFT_STICK}, {BTN_THUMBR, DIO_PAD_RIGHT_STICK},
    {BTN_SELECT, DIO_PAD_SELECT},     {KEY_BACK, DIO_PAD_SELECT},
    {BTN_START, DIO_PAD_START},       {BTN_MODE, DIO_PAD_GUIDE},
    {KEY_HOMEPAGE, DIO_PAD_GUIDE},    {BTN_DPAD_UP, DIO_PAD_UP},
    {BTN_DPAD_DOWN, DIO_PAD_DOWN},    {BTN_DPAD_LEFT, DIO_PAD_LEFT},
    {BTN_DPAD_RIGHT, DIO_PAD_RIGHT},  {0, DIO_PAD_NONE},
};

/* Some drivers, such as that of the wireless Xbox 360 pad, give the d-pad these codes. */
static const binding spare_buttons[] = {
    {BTN_TRIGGER_HAPPY1, DIO_PAD_LEFT},
    {BTN_TRIGGER_HAPPY2, DIO_PAD_RIGHT},
    {BTN_TRIGGER_HAPPY3, DIO_PAD_UP},
    {BTN_TRIGGER_HAPPY4, DIO_PAD_DOWN},
    {0, DIO_PAD_NONE},
};

/* A pad without a driver of its own only numbers its buttons; this is the commonest order. */
static const binding joystick_buttons[] = {
    {BTN_TRIGGER, DIO_PAD_NORTH},
    {BTN_THUMB, DIO_PAD_EAST},
    {BTN_THUMB2, DIO_PAD_SOUTH},
    {BTN_TOP, DIO_PAD_WEST},
    {BTN_TOP2, DIO_PAD_LEFT_SHOULDER},
    {BTN_PINKIE, DIO_PAD_RIGHT_SHOULDER},
    {BTN_BASE3, DIO_PAD_SELECT},
    {BTN_BASE4, DIO_PAD_START},
    {BTN_BASE5, DIO_PAD_LEFT_STICK},
    {BTN_BASE6, DIO_PAD_RIGHT_STICK},
    {0, DIO_PAD_NONE},
};

static bool has_key(const struct libevdev *device, unsigned code)
{
    return libevdev_has_event_code(device, EV_KEY, code) != 0;
}

static bool has_axis(const struct libevdev *device, unsigned code)
{
    return libevdev_has_event_code(device, EV_ABS, code) != 0;
}

static bool is_down(const struct libevdev *device, unsigned code)
{
    return libevdev_get_event_value(device, EV_KEY, code) != 0;
}

bool dio_pad_recognize(const struct libevdev *device)
{
    if (has_key(device, BTN_TOOL_PEN) || has_key(device, BTN_STYLUS))
        return false;
    /* Some keyboards and lighting controllers declare a joystick beside their other keys. */
    const bool types = has_key(device, KEY_CAPSLOCK) || has_key(device, KEY_MUTE);
    return has_key(device, BTN_SOUTH) || (has_key(device, BTN_TRIGGER) && !types &&
                                          has_axis(device, ABS_X) && has_axis(device, ABS_Y));
}

static bool is_at_minimum(const struct libevdev *device, unsigned code)
{
    const struct input_absinfo *axis = libevdev_get_abs_info(device, code);
    return axis && axis->value <= axis->minimum;
}

bool dio_pad_is_dormant(const struct libevdev *device)
{
    return is_at_minimum(device, ABS_X) && is_at_minimum(device, ABS_Y);
}

/* Hats and touch pads share these codes with triggers, but go both ways from 0. */
static bool has_trigger_axis(const struct libevdev *device, unsigned code)
{
    return has_axis(device, code) && libevdev_get_abs_minimum(device, code) >= 0;
}

static bool is_named(const struct libevdev *device, const char *part)
{
    return strstr(libevdev_get_name(device), part) != NULL;
}

/* The kernel's gamepad specification gives north the code of X, but on an Xbox pad X is west. Its
 * driver goes by the letters, for every maker's pad, and so does the generic HID driver. */
static bool goes_by_letters(const struct libevdev *device)
{
    const int vendor = libevdev_get_id_vendor(device);
    if (vendor == VENDOR_SONY || vendor == VENDOR_NINTENDO)
        return false;
    const bool xbox_shape = has_axis(device, ABS_Z) && has_axis(device, ABS_RZ) &&
                            !has_key(device, BTN_TL2) && !has_key(device, BTN_DPAD_UP) &&
                            !has_axis(device, ABS_HAT2X);
    const bool generic = has_key(device, BTN_C) || has_axis(device, ABS_GAS);
    return vendor == VENDOR_MICROSOFT || vendor == VENDOR_VALVE || xbox_shape || generic ||
           is_named(device, "Xbox") || is_named(device, "X-Box");
}

/* An axis's travel, stretched from low to FULL; 0 if there is no such axis. */
static int32_t read_axis(const struct libevdev *device, unsigned code, int32_t low)
{
    const struct input_absinfo *axis = libevdev_get_abs_info(device, code);
    if (!axis || axis->maximum <= axis->minimum)
        return 0;
    const int64_t range = (int64_t)axis->maximum - axis->minimum;
    const int64_t travel = (int64_t)axis->value - axis->minimum;
    /* A range such as 0 to 255 has two middle values, and a stick rests on either. */
    if (low < 0 && (travel == range / 2 || travel == (range + 1) / 2) && range > 1)
        return 0;
    const int64_t within = travel < 0 ? 0 : travel > range ? range : travel;
    return low + (int32_t)((within * (FULL - low) + range / 2) / range);
}

static void read_buttons(const struct libevdev *device, const binding *list, dio_pad_state *state)
{
    for (; list->button != DIO_PAD_NONE; list++)
        state->buttons[list->button] |= is_down(device, list->code);
}

static void read_all_buttons(const struct libevdev *device, dio_pad_state *state)
{
    bool *buttons = state->buttons;
    if (!has_key(device, BTN_SOUTH)) {
        read_buttons(device, joystick_buttons, state);
    } else {
        read_buttons(device, gamepad_buttons, state);
        /* The specification lets the shoulders be analog. */
        buttons[DIO_PAD_LEFT_SHOULDER] |=
            has_trigger_axis(device, ABS_HAT1Y) && read_axis(device, ABS_HAT1Y, 0) > FULL / 2;
        buttons[DIO_PAD_RIGHT_SHOULDER] |=
            has_trigger_axis(device, ABS_HAT1X) && read_axis(device, ABS_HAT1X, 0) > FULL / 2;
        if (goes_by_letters(device)) {
            buttons[DIO_PAD_WEST] = is_down(device, BTN_X);
            buttons[DIO_PAD_NORTH] = is_down(device, BTN_Y);
        }
        if (!has_axis(device, ABS_HAT0X) && !has_key(device, BTN_DPAD_UP))
            read_buttons(device, spare_buttons, state);
    }
    const int32_t x = read_axis(device, ABS_HAT0X, -FULL), y = read_axis(device, ABS_HAT0Y, -FULL);
    buttons[DIO_PAD_LEFT] |= x < -FULL / 2;
    buttons[DIO_PAD_RIGHT] |= x > FULL / 2;
    buttons[DIO_PAD_UP] |= y < -FULL / 2;
    buttons[DIO_PAD_DOWN] |= y > FULL / 2;
}

/* A trigger is the specification's axis, a driver's own, or on some pads only a button. */
static int32_t read_trigger(const struct libevdev *device, unsigned specified, unsigned axis,
                            unsigned key)
{
    if (has_trigger_axis(device, specified))
        return read_axis(device, specified, 0);
    if (has_axis(device, axis))
        return read_axis(device, axis, 0);
    return is_down(device, key) ? FULL : 0;
}

dio_pad_state dio_pad_read(const struct libevdev *device)
{
    dio_pad_state state = {{false}, {0}};
    read_all_buttons(device, &state);
    /* Over Bluetooth, or without a driver, Z and RZ are the right stick and not the triggers. */
    const bool standard = has_key(device, BTN_SOUTH);
    const bool z_stick =
        !has_axis(device, ABS_RX) && has_axis(device, ABS_Z) && has_axis(device, ABS_RZ);
    const bool z_triggers = standard && !z_stick;
    state.axes[DIO_AXIS_LEFT_X] = read_axis(device, ABS_X, -FULL);
    state.axes[DIO_AXIS_LEFT_Y] = read_axis(device, ABS_Y, -FULL);
    state.axes[DIO_AXIS_RIGHT_X] = read_axis(device, z_stick ? ABS_Z : ABS_RX, -FULL);
    state.axes[DIO_AXIS_RIGHT_Y] = read_axis(device, z_stick ? ABS_RZ : ABS_RY, -FULL);
    state.axes[DIO_AXIS_LEFT_TRIGGER] = read_trigger(
        device, ABS_HAT2Y, z_triggers ? ABS_Z : ABS_BRAKE, standard ? BTN_TL2 : BTN_BASE);
    state.axes[DIO_AXIS_RIGHT_TRIGGER] = read_trigger(
        device, ABS_HAT2X, z_triggers ? ABS_RZ : ABS_GAS, standard ? BTN_TR2 : BTN_BASE2);
    return state;
}

void dio_pad_post_changes(dio_app *app, int32_t index, const dio_pad_state *before,
                          const dio_pad_state *after)
{
    for (dio_pad_button button = DIO_PAD_SOUTH; button <= DIO_PAD_GUIDE; button++) {
        const dio_signal event = {.kind = DIO_SIGNAL_PAD_BUTTON,
                                  .down = after->buttons[button],
                                  .pad = {.index = index, .button = button}};
        if (before->buttons[button] != after->buttons[button])
            dio_app_post_event(app, &event);
    }
    for (dio_axis axis = DIO_AXIS_LEFT_X; axis <= DIO_AXIS_RIGHT_TRIGGER; axis++) {
        const dio_signal event = {
            .kind = DIO_SIGNAL_PAD_AXIS,
            .pad = {.index = index, .axis = axis, .value = after->axes[axis]}};
        if (before->axes[axis] != after->axes[axis])
            dio_app_post_event(app, &event);
    }
}
