/* The keys, buttons and axes that input can come from, and their names. */
#ifndef DIORAMA_KEYS_H
#define DIORAMA_KEYS_H

#include <diorama/core.h>

DIO_BEGIN_DECLS

/* A printable key has the ASCII value of its unshifted character. */
typedef enum dio_key {
    DIO_KEY_NONE = 0,
    DIO_KEY_BACKSPACE = 8,
    DIO_KEY_TAB = 9,
    DIO_KEY_ENTER = 13,
    DIO_KEY_ESCAPE = 27,
    DIO_KEY_SPACE = 32,
    DIO_KEY_APOSTROPHE = 39,
    DIO_KEY_COMMA = 44,
    DIO_KEY_MINUS = 45,
    DIO_KEY_PERIOD = 46,
    DIO_KEY_SLASH = 47,
    DIO_KEY_0 = 48,
    DIO_KEY_1 = 49,
    DIO_KEY_2 = 50,
    DIO_KEY_3 = 51,
    DIO_KEY_4 = 52,
    DIO_KEY_5 = 53,
    DIO_KEY_6 = 54,
    DIO_KEY_7 = 55,
    DIO_KEY_8 = 56,
    DIO_KEY_9 = 57,
    DIO_KEY_SEMICOLON = 59,
    DIO_KEY_EQUALS = 61,
    DIO_KEY_LEFT_BRACKET = 91,
    DIO_KEY_BACKSLASH = 92,
    DIO_KEY_RIGHT_BRACKET = 93,
    DIO_KEY_BACKQUOTE = 96,
    DIO_KEY_A = 97,
    DIO_KEY_B = 98,
    DIO_KEY_C = 99,
    DIO_KEY_D = 100,
    DIO_KEY_E = 101,
    DIO_KEY_F = 102,
    DIO_KEY_G = 103,
    DIO_KEY_H = 104,
    DIO_KEY_I = 105,
    DIO_KEY_J = 106,
    DIO_KEY_K = 107,
    DIO_KEY_L = 108,
    DIO_KEY_M = 109,
    DIO_KEY_N = 110,
    DIO_KEY_O = 111,
    DIO_KEY_P = 112,
    DIO_KEY_Q = 113,
    DIO_KEY_R = 114,
    DIO_KEY_S = 115,
    DIO_KEY_T = 116,
    DIO_KEY_U = 117,
    DIO_KEY_V = 118,
    DIO_KEY_W = 119,
    DIO_KEY_X = 120,
    DIO_KEY_Y = 121,
    DIO_KEY_Z = 122,
    DIO_KEY_UP = 128,
    DIO_KEY_DOWN = 129,
    DIO_KEY_LEFT = 130,
    DIO_KEY_RIGHT = 131,
    DIO_KEY_HOME = 132,
    DIO_KEY_END = 133,
    DIO_KEY_PAGE_UP = 134,
    DIO_KEY_PAGE_DOWN = 135,
    DIO_KEY_INSERT = 136,
    DIO_KEY_DELETE = 137,
    DIO_KEY_SHIFT = 138,
    DIO_KEY_CONTROL = 139,
    DIO_KEY_ALT = 140,
    DIO_KEY_KEYPAD_5 = 141, /* with Num Lock off; with it on, the keypad gives the digits */
    DIO_KEY_F1 = 161,
    DIO_KEY_F2 = 162,
    DIO_KEY_F3 = 163,
    DIO_KEY_F4 = 164,
    DIO_KEY_F5 = 165,
    DIO_KEY_F6 = 166,
    DIO_KEY_F7 = 167,
    DIO_KEY_F8 = 168,
    DIO_KEY_F9 = 169,
    DIO_KEY_F10 = 170,
    DIO_KEY_F11 = 171,
    DIO_KEY_F12 = 172
} dio_key;

/* What was held during a stroke. These are bits, and combine. */
typedef enum dio_modifier {
    DIO_MODIFIER_SHIFT = 1,
    DIO_MODIFIER_CONTROL = 2,
    DIO_MODIFIER_ALT = 4
} dio_modifier;

typedef enum dio_mouse_button {
    DIO_MOUSE_NONE = 0,
    DIO_MOUSE_LEFT = 1,
    DIO_MOUSE_MIDDLE = 2,
    DIO_MOUSE_RIGHT = 3
} dio_mouse_button;

/* Face buttons go by their place, since pads disagree about their letters. */
typedef enum dio_pad_button {
    DIO_PAD_NONE = 0,
    DIO_PAD_SOUTH = 1,
    DIO_PAD_EAST = 2,
    DIO_PAD_WEST = 3,
    DIO_PAD_NORTH = 4,
    DIO_PAD_UP = 5,
    DIO_PAD_DOWN = 6,
    DIO_PAD_LEFT = 7,
    DIO_PAD_RIGHT = 8,
    DIO_PAD_LEFT_SHOULDER = 9,
    DIO_PAD_RIGHT_SHOULDER = 10,
    DIO_PAD_LEFT_STICK = 11,
    DIO_PAD_RIGHT_STICK = 12,
    DIO_PAD_SELECT = 13,
    DIO_PAD_START = 14,
    DIO_PAD_GUIDE = 15
} dio_pad_button;

typedef enum dio_axis {
    DIO_AXIS_NONE = 0,
    DIO_AXIS_LEFT_X = 1,
    DIO_AXIS_LEFT_Y = 2,
    DIO_AXIS_RIGHT_X = 3,
    DIO_AXIS_RIGHT_Y = 4,
    DIO_AXIS_LEFT_TRIGGER = 5,
    DIO_AXIS_RIGHT_TRIGGER = 6
} dio_axis;

/* The values of keys, buttons and axes are all below 256. */

/* A key's name in scripts, such as "a", "7", "space" or "page-up"; NULL if it has none. */
DIO_API const char *dio_key_name(dio_key key);
/* The character that a key types on a US keyboard, alone or with Shift; 0 if it types none. */
DIO_API char dio_key_character(dio_key key, bool shifted);
/* The dio_modifier that a key gives to strokes; 0 unless it is Shift, Control or Alt. */
DIO_API uint32_t dio_key_modifier(dio_key key);
/* A mouse button's name in scripts, such as "mouse-left"; NULL if it has none. */
DIO_API const char *dio_mouse_button_name(dio_mouse_button button);
/* A pad button's name in scripts, such as "pad-south"; NULL if it has none. */
DIO_API const char *dio_pad_button_name(dio_pad_button button);
/* An axis's name in scripts, such as "left-x" or "right-trigger"; NULL if it has none. */
DIO_API const char *dio_axis_name(dio_axis axis);

DIO_END_DECLS

#endif
