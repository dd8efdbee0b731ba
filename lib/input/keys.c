#include <diorama/keys.h>

#include "base/memory.h"

#include <string.h>

/* Names are arrays, not pointers, so that the tables need no relocation. */
enum { NAME_SIZE = 20 };

/* clang-format off */
static const char key_names[][NAME_SIZE] = {
    [DIO_KEY_BACKSPACE] = "backspace", [DIO_KEY_TAB] = "tab", [DIO_KEY_ENTER] = "enter",
    [DIO_KEY_ESCAPE] = "escape", [DIO_KEY_SPACE] = "space", [DIO_KEY_APOSTROPHE] = "apostrophe",
    [DIO_KEY_COMMA] = "comma", "minus", "period", "slash",
    [DIO_KEY_0] = "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    [DIO_KEY_SEMICOLON] = "semicolon", [DIO_KEY_EQUALS] = "equals",
    [DIO_KEY_LEFT_BRACKET] = "left-bracket", "backslash", "right-bracket",
    [DIO_KEY_BACKQUOTE] = "backquote",
    [DIO_KEY_A] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    [DIO_KEY_N] = "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    [DIO_KEY_UP] = "up", "down", "left", "right",
    [DIO_KEY_HOME] = "home", "end", "page-up", "page-down", "insert", "delete",
    [DIO_KEY_SHIFT] = "shift", "control", "alt", "keypad-5",
    [DIO_KEY_F1] = "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
};

static const char mouse_names[][NAME_SIZE] = {
    [DIO_MOUSE_LEFT] = "mouse-left", "mouse-middle", "mouse-right",
};

static const char pad_names[][NAME_SIZE] = {
    [DIO_PAD_SOUTH] = "pad-south", "pad-east", "pad-west", "pad-north",
    [DIO_PAD_UP] = "pad-up", "pad-down", "pad-left", "pad-right",
    [DIO_PAD_LEFT_SHOULDER] = "pad-left-shoulder", "pad-right-shoulder",
    [DIO_PAD_LEFT_STICK] = "pad-left-stick", "pad-right-stick",
    [DIO_PAD_SELECT] = "pad-select", "pad-start", "pad-guide",
};

static const char axis_names[][NAME_SIZE] = {
    [DIO_AXIS_LEFT_X] = "left-x", "left-y", "right-x", "right-y",
    [DIO_AXIS_LEFT_TRIGGER] = "left-trigger", "right-trigger",
};
/* clang-format on */

static const char *look_up(const char (*names)[NAME_SIZE], size_t count, size_t value)
{
    return value < count && names[value][0] ? names[value] : NULL;
}

const char *dio_key_name(dio_key key)
{
    return look_up(key_names, DIO_COUNT(key_names), (size_t)key);
}

char dio_key_character(dio_key key, bool shifted)
{
    static const char lower[] = " `1234567890-=[]\\;',./abcdefghijklmnopqrstuvwxyz";
    static const char upper[] = " ~!@#$%^&*()_+{}|:\"<>?ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const char *found = key >= DIO_KEY_SPACE && key <= DIO_KEY_Z ? strchr(lower, (int)key) : NULL;
    if (!found)
        return '\0';
    return (shifted ? upper : lower)[found - lower];
}

uint32_t dio_key_modifier(dio_key key)
{
    return key >= DIO_KEY_SHIFT && key <= DIO_KEY_ALT ? 1U << (key - DIO_KEY_SHIFT) : 0;
}

const char *dio_mouse_button_name(dio_mouse_button button)
{
    return look_up(mouse_names, DIO_COUNT(mouse_names), (size_t)button);
}

const char *dio_pad_button_name(dio_pad_button button)
{
    return look_up(pad_names, DIO_COUNT(pad_names), (size_t)button);
}

const char *dio_axis_name(dio_axis axis)
{
    return look_up(axis_names, DIO_COUNT(axis_names), (size_t)axis);
}
