/* The kinds of pad that there are, as devices made up through libevdev. */
#include "tests/harness/test.h"
#include "tui/device/pad.h"

#include <libevdev/libevdev.h>

#include <stdio.h>

enum { END = -1, MICROSOFT = 0x045e, SONY = 0x054c, NINTENDO = 0x057e };

static struct libevdev *make(int vendor, const int *keys)
{
    struct libevdev *device = libevdev_new();
    REQUIRE(device);
    libevdev_set_id_vendor(device, vendor);
    for (; *keys != END; keys++)
        libevdev_enable_event_code(device, EV_KEY, *keys, NULL);
    return device;
}

static void add_axis(struct libevdev *device, int code, int low, int high, int value)
{
    const struct input_absinfo axis = {.minimum = low, .maximum = high, .value = value};
    libevdev_enable_event_code(device, EV_ABS, code, &axis);
}

/* All that is not at rest, as "pad-south left-x=100 ". */
static const char *describe(const struct libevdev *device)
{
    static char text[512];
    const dio_pad_state state = dio_pad_read(device);
    size_t used = 0;
    text[0] = '\0';
    for (int button = DIO_PAD_SOUTH; button <= DIO_PAD_GUIDE; button++)
        if (state.buttons[button])
            used += sprintf(text + used, "%s ", dio_pad_button_name(button));
    for (int axis = DIO_AXIS_LEFT_X; axis <= DIO_AXIS_RIGHT_TRIGGER; axis++)
        if (state.axes[axis])
            used += sprintf(text + used, "%s=%d ", dio_axis_name(axis), state.axes[axis]);
    return text;
}

static const char *pressing(int vendor, int first_key, int key)
{
    struct libevdev *device = make(vendor, (int[]){first_key, key, END});
    libevdev_set_event_value(device, EV_KEY, key, 1);
    const char *text = describe(device);
    libevdev_free(device);
    return text;
}

TEST(buttons_go_by_their_place_on_each_make_of_pad)
{
    CHECK_TEXT(pressing(NINTENDO, BTN_SOUTH, BTN_NORTH), "pad-north ");
    CHECK_TEXT(pressing(MICROSOFT, BTN_A, BTN_X), "pad-west ");
    CHECK_TEXT(pressing(MICROSOFT, BTN_A, BTN_Y), "pad-north ");
    CHECK_TEXT(pressing(MICROSOFT, BTN_A, BTN_TRIGGER_HAPPY3), "pad-up ");
    CHECK_TEXT(pressing(SONY, BTN_SOUTH, BTN_NORTH), "pad-north ");
    CHECK_TEXT(pressing(SONY, BTN_SOUTH, BTN_DPAD_LEFT), "pad-left ");
    CHECK_TEXT(pressing(SONY, BTN_SOUTH, BTN_TR2), "right-trigger=32767 ");
    CHECK_TEXT(pressing(0x0079, BTN_TRIGGER, BTN_THUMB2), "pad-south ");
}

TEST(axes_of_any_range_are_stretched_and_a_hat_is_four_buttons)
{
    struct libevdev *device = make(MICROSOFT, (int[]){BTN_A, END});
    add_axis(device, ABS_X, -32768, 32767, -32768);
    add_axis(device, ABS_Y, 0, 255, 128);
    add_axis(device, ABS_RX, 0, 255, 300);
    add_axis(device, ABS_RY, 5, 5, 5);
    add_axis(device, ABS_Z, 0, 1023, 0);
    add_axis(device, ABS_RZ, 0, 1024, 256);
    add_axis(device, ABS_HAT0X, -1, 1, 1);
    add_axis(device, ABS_HAT0Y, -1, 1, 0);
    CHECK_TEXT(describe(device), "pad-right left-x=-32767 right-x=32767 right-trigger=8192 ");
    libevdev_free(device);
}

TEST(over_bluetooth_z_is_the_right_stick)
{
    struct libevdev *device = make(MICROSOFT, (int[]){BTN_A, END});
    add_axis(device, ABS_Z, 0, 65535, 32768);
    add_axis(device, ABS_RZ, 0, 65535, 0);
    add_axis(device, ABS_BRAKE, 0, 1023, 1023);
    CHECK_TEXT(describe(device), "right-y=-32767 left-trigger=32767 ");
    libevdev_free(device);
}

TEST(only_pads_and_joysticks_are_recognized)
{
    const int kinds[][3] = {{BTN_SOUTH, END}, {BTN_TRIGGER, END},       {KEY_A, END},
                            {BTN_LEFT, END},  {BTN_A, BTN_STYLUS, END}, {END}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        struct libevdev *device = make(0, kinds[i]);
        add_axis(device, ABS_X, 0, 255, 0);
        add_axis(device, ABS_Y, 0, 255, 0);
        CHECK_INT(dio_pad_recognize(device), i < 2);
        libevdev_free(device);
    }
}

/* As the kernel's gamepad specification has it, from a maker that is not known here. */
TEST(a_pad_that_follows_the_specification_keeps_north_and_has_triggers_on_the_hats)
{
    struct libevdev *device = make(0x1234, (int[]){BTN_SOUTH, BTN_NORTH, BTN_WEST, BTN_TL2, END});
    libevdev_set_event_value(device, EV_KEY, BTN_NORTH, 1);
    add_axis(device, ABS_HAT1X, 0, 255, 200);
    add_axis(device, ABS_HAT1Y, 0, 255, 20);
    add_axis(device, ABS_HAT2X, 0, 4, 1);
    add_axis(device, ABS_HAT2Y, 0, 4, 4);
    CHECK_TEXT(describe(device),
               "pad-north pad-right-shoulder left-trigger=32767 right-trigger=8192 ");
    libevdev_free(device);

    device = make(0x1234, (int[]){BTN_SOUTH, END});
    add_axis(device, ABS_HAT1X, -1, 1, 1);
    add_axis(device, ABS_HAT2X, -1, 1, 0);
    CHECK_TEXT(describe(device), "");
    libevdev_free(device);
}

TEST(x_is_west_on_copies_of_the_xbox_pad_and_under_the_generic_driver)
{
    for (int kind = 0; kind < 5; kind++) {
        struct libevdev *device = make(0x0e6f, (int[]){BTN_A, BTN_X,
                                                       kind == 0   ? BTN_C
                                                       : kind == 4 ? BTN_TL2
                                                                   : END,
                                                       END});
        if (kind == 1)
            libevdev_set_name(device, "Some X-Box arcade stick");
        for (int axis = ABS_Z; (kind == 2 || kind == 4) && axis <= ABS_RZ; axis++)
            add_axis(device, axis, 0, 255, axis == ABS_Z || axis == ABS_RZ ? 0 : 128);
        libevdev_set_event_value(device, EV_KEY, BTN_X, 1);
        CHECK_TEXT(describe(device), kind < 3 ? "pad-west " : "pad-north ");
        libevdev_free(device);
    }
}

TEST(a_lighting_controller_is_known_by_its_keys_or_by_axes_that_never_report)
{
    struct libevdev *device = make(0x26ce, (int[]){BTN_TRIGGER, END});
    add_axis(device, ABS_X, 0, 255, 0);
    add_axis(device, ABS_Y, 0, 255, 0);
    CHECK(dio_pad_is_dormant(device));
    libevdev_set_event_value(device, EV_ABS, ABS_Y, 128);
    CHECK(!dio_pad_is_dormant(device) && dio_pad_recognize(device));
    libevdev_enable_event_code(device, EV_KEY, KEY_MUTE, NULL);
    CHECK(!dio_pad_recognize(device));
    libevdev_free(device);
}
