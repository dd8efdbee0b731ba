/* Signals: what scenes are told of input, collisions and the game's own events. */
#ifndef DIORAMA_SIGNAL_H
#define DIORAMA_SIGNAL_H

#include <diorama/ids.h>
#include <diorama/keys.h>
#include <diorama/maths.h>

DIO_BEGIN_DECLS

#define DIO_SIGNAL_NAME_MAX 63  /* bytes in the name of a game's own signal */
#define DIO_SIGNAL_DATA_MAX 256 /* bytes of its data */

typedef enum dio_signal_kind {
    DIO_SIGNAL_KEY = 1,              /* key, down */
    DIO_SIGNAL_TEXT = 2,             /* text: one typed character */
    DIO_SIGNAL_MOUSE_MOVE = 3,       /* mouse.x, mouse.y */
    DIO_SIGNAL_MOUSE_BUTTON = 4,     /* mouse.button, down; delivered with mouse.x and mouse.y */
    DIO_SIGNAL_MOUSE_WHEEL = 5,      /* mouse.wheel; delivered with mouse.x and mouse.y */
    DIO_SIGNAL_PAD_CONNECT = 6,      /* pad.index */
    DIO_SIGNAL_PAD_DISCONNECT = 7,   /* pad.index */
    DIO_SIGNAL_PAD_BUTTON = 8,       /* pad.index, pad.button, down */
    DIO_SIGNAL_PAD_AXIS = 9,         /* pad.index, pad.axis, pad.value */
    DIO_SIGNAL_FOCUS = 10,           /* focused */
    DIO_SIGNAL_QUIT = 11,            /* the run ends after this frame */
    DIO_SIGNAL_COLLISION_ENTER = 12, /* collision */
    DIO_SIGNAL_COLLISION_EXIT = 13,  /* collision, without normal and depth */
    DIO_SIGNAL_GAME = 14,            /* game */
    DIO_SIGNAL_STROKE = 15,          /* key, modifiers, text: only with the app's .strokes */
    DIO_SIGNAL_RESIZE = 16           /* grid: only under DIO_GRID_TERMINAL */
} dio_signal_kind;

/* A collider in a scene's map of them. The zero handle is none. */
typedef struct dio_collider {
    uint64_t id;
} dio_collider;

typedef struct dio_collision {
    dio_uid scene;            /* whose map of colliders holds the two */
    dio_collider a, b;        /* a is the older */
    dio_uid owner_a, owner_b; /* their owners' object UIDs, or DIO_ID_NONE */
    dio_vec2 normal;          /* from a towards b */
    float depth;
} dio_collision;

/* An event for a scene. Members that the kind does not name are zero. Pointers last until the hook
 * returns. */
typedef struct dio_signal {
    dio_signal_kind kind;
    dio_key key;
    bool down;
    bool focused;
    char text[5]; /* UTF-8, ended by NUL */
    struct {
        int32_t x, y; /* canvas pixels */
        dio_mouse_button button;
        int32_t wheel; /* notches; positive is away from the player */
    } mouse;
    struct {
        int32_t index; /* from 0 */
        dio_pad_button button;
        dio_axis axis;
        int32_t value; /* -32767 to 32767 (triggers from 0), before the dead zone */
    } pad;
    dio_collision collision;
    struct {
        const char *name;
        const void *data; /* aligned for any type */
        size_t size;
    } game;
    uint32_t modifiers; /* dio_modifier bits */
    struct {
        int32_t width, height; /* in cells */
    } grid;
} dio_signal;

/* From a hook: queues a signal of the game's own for the next frame. It is not recorded. */
DIO_API dio_status dio_signal_send(dio_app *app, const char *name, const void *data, size_t size);
/* From any thread: queues a signal of the game's own for the next frame, as recorded input. */
DIO_API dio_status dio_signal_post(dio_app *app, const char *name, const void *data, size_t size);
/* Whether a signal is the game's own of that name. */
DIO_API bool dio_signal_is(const dio_signal *received, const char *name);

DIO_END_DECLS

#endif
