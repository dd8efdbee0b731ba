/* Scenes: the screens of a game, any number of them in play at once on a stack. */
#ifndef DIORAMA_SCENE_H
#define DIORAMA_SCENE_H

#include <diorama/object.h>
#include <diorama/signal.h>

DIO_BEGIN_DECLS

struct dio_colliders;

typedef enum dio_scene_flag {
    DIO_SCENE_DISABLED = 1,       /* no signals, physics, ticks or drawing */
    DIO_SCENE_CAPTURES_FOCUS = 2, /* scenes below still draw, but get no tick or physics */
    DIO_SCENE_STOPS_SIGNALS = 4   /* scenes below get no signals but their own collisions */
} dio_scene_flag;

/* Describes a scene. Zero means the default, and every hook is optional. A scene copies this and
 * the name. */
typedef struct dio_scene_desc {
    const char *name;
    size_t size;             /* of the scene's data */
    const dio_field *fields; /* of the scene's data; ends with {0} */
    uint32_t flags;          /* of dio_scene_flag */
    dio_rect viewport;       /* its place on the canvas: all of it */
    dio_status (*oninit)(dio_app *app, dio_scene *scene);
    void (*onstart)(dio_app *app, dio_scene *scene);
    void (*ontick)(dio_app *app, dio_scene *scene, float dt);
    void (*onphystick)(dio_app *app, dio_scene *scene, float dt);
    void (*ondraw)(dio_app *app, dio_scene *scene);
    void (*onsignal)(dio_app *app, dio_scene *scene, const dio_signal *received);
    void (*ondestroy)(dio_app *app, dio_scene *scene);
} dio_scene_desc;

/* Makes a scene with zeroed data. No hook runs yet. */
DIO_API dio_scene *dio_scene_new(dio_app *app, const dio_scene_desc *desc);
/* Frees a scene that the manager has not accepted. */
DIO_API void dio_scene_free(dio_app *app, dio_scene *scene);
/* Puts a new scene on top of the stack. Once accepted, the manager owns it. */
DIO_API dio_status dio_scene_push(dio_app *app, dio_scene *scene);
/* Takes a scene off the stack, destroys it and frees it. NULL is ignored. */
DIO_API dio_status dio_scene_remove(dio_app *app, dio_scene *scene);

/* A scene's data, which never moves. Asking a scene whose size is 0 is misuse. */
DIO_API void *dio_scene_data(const dio_scene *scene);
/* A scene's UID, which is counted apart from object UIDs. */
DIO_API dio_uid dio_scene_uid(const dio_scene *scene);
/* The live scene with that UID, or NULL. */
DIO_API dio_scene *dio_scene_find(dio_app *app, dio_uid uid);
/* The topmost scene of that name on the stack, or NULL. */
DIO_API dio_scene *dio_scene_find_named(dio_app *app, const char *name);
/* A scene's container, which the manager initializes, updates and frees. */
DIO_API dio_container *dio_scene_container(const dio_scene *scene);
/* A scene's map of colliders. */
DIO_API struct dio_colliders *dio_scene_colliders(const dio_scene *scene);

/* Sets or clears one of a scene's flags. */
DIO_API void dio_scene_set_flag(dio_scene *scene, dio_scene_flag flag, bool raised);
/* Whether one of a scene's flags is set. */
DIO_API bool dio_scene_has_flag(const dio_scene *scene, dio_scene_flag flag);
/* Switches the updates of a scene's container, layers and systems on or off. */
DIO_API void dio_scene_set_updatable(dio_scene *scene, bool updatable);
/* Whether the updates of a scene's container, layers and systems are switched on. */
DIO_API bool dio_scene_updatable(const dio_scene *scene);
/* Sets the part of the canvas that a scene draws on; all zero is the whole canvas. */
DIO_API dio_status dio_scene_set_viewport(dio_scene *scene, dio_rect viewport);
/* The part of the canvas that a scene draws on. */
DIO_API dio_rect dio_scene_viewport(const dio_scene *scene);

DIO_END_DECLS

#endif
