/* The app: one game, its managers and its scenes, advanced a frame at a time. */
#ifndef DIORAMA_APP_H
#define DIORAMA_APP_H

#include <diorama/color.h>

DIO_BEGIN_DECLS

struct dio_action;
struct dio_scene_desc;

/* Where an app's memory comes from. */
typedef struct dio_allocator {
    /* As realloc(); a size of 0 frees the block and returns NULL. */
    void *(*resize)(void *user, void *block, size_t size);
    void *user;
} dio_allocator;

/* A command-line option of the game's own. A list of these ends with {0}. */
typedef struct dio_option {
    const char *name;     /* without the two dashes */
    const char *argument; /* its name in --help, such as "N"; NULL for a flag */
    const char *help;
} dio_option;

/* How the text grid lies on a terminal. */
typedef enum dio_grid_kind {
    DIO_GRID_SCALED = 0, /* text is anchored on a canvas that is scaled to the terminal */
    DIO_GRID_FIXED = 1,  /* a cell of the grid is a cell of the terminal, and the grid is centred */
    DIO_GRID_TERMINAL = 2 /* cell for cell too, and the grid grows with the terminal */
} dio_grid_kind;

/* Describes a game. Zero means the default. The app copies this, but not what it points to. */
typedef struct dio_app_desc {
    const char *name;                         /* "game" */
    int32_t width, height;                    /* of the canvas, in pixels: 160 and 96 */
    dio_color background;                     /* black; alpha is ignored */
    const struct dio_scene_desc *first_scene; /* pushed by the first frame */
    int32_t frame_rate;                       /* frames a second: 60 */
    int32_t physics_rate;                     /* steps a second: the frame rate */
    const struct dio_action *actions;         /* ends with {0} */
    void *user;                               /* for dio_app_user() and log */
    dio_log_fn *log;
    dio_status (*oninit)(dio_app *app); /* called last by dio_app_new() */
    void (*ondestroy)(dio_app *app);    /* called by dio_app_free(), unless oninit failed */
    bool manual_managers;               /* the game initializes the four managers itself */
    bool debug;                         /* warn of assets that are never unloaded */
    uint64_t seed;                      /* of dio_app_random() */
    const char *asset_folder;           /* searched first for relative names */
    int32_t text_columns, text_rows;    /* 80, and what keeps a cell twice as tall as wide */
    const char *version;                /* for --version */
    const dio_option *options;          /* ends with {0} */
    dio_allocator allocator;            /* the C library's */
    dio_grid_kind grid;                 /* DIO_GRID_SCALED */
    bool strokes;                       /* count every stroke of a key, and send it as a signal */
    const char *glyphs;                 /* a mode's name, unless the player chooses: "ascii" */
} dio_app_desc;

/* Makes an app. On failure the cause goes to the descriptor's log. */
DIO_API dio_app *dio_app_new(const dio_app_desc *desc);
/* Runs one frame. */
DIO_API dio_status dio_app_step(dio_app *app);
/* Ends the scenes, the app's container, the game and the managers, and frees the app. */
DIO_API void dio_app_free(dio_app *app);
/* The last failure: what, where and why. Empty if there has been none. */
DIO_API const char *dio_app_error(const dio_app *app);
/* Ends the run after this frame. */
DIO_API void dio_app_quit(dio_app *app);
/* False once the game has quit, been told to, or has no scene left. */
DIO_API bool dio_app_running(const dio_app *app);
/* The number of the frame being run, from 0; between frames, that of the next. */
DIO_API int64_t dio_app_frame_number(const dio_app *app);
/* The simulated seconds before the current frame. */
DIO_API double dio_app_seconds(const dio_app *app);
/* The descriptor's user pointer. */
DIO_API void *dio_app_user(const dio_app *app);
/* The argument given to one of the game's options, "" for a flag, or NULL if it was not given. */
DIO_API const char *dio_app_option(dio_app *app, const char *name);

DIO_END_DECLS

#endif
