/* A scene, and the manager of all of an app's scenes. */
#ifndef DIO_SCENE_SCENE_H
#define DIO_SCENE_SCENE_H

#include "base/app.h"
#include "base/map.h"

#include <diorama/layer.h>
#include <diorama/scene.h>
#include <diorama/transition.h>

typedef enum dio_scene_state {
    DIO_SCENE_NEW,      /* the game's */
    DIO_SCENE_ACCEPTED, /* the manager's, and waiting for its oninit */
    DIO_SCENE_INCOMING, /* drawn by a transition */
    DIO_SCENE_STACKED,
    DIO_SCENE_ENDING
} dio_scene_state;

/* A change to the stack that waits for the hooks to return. Scenes hold their own. */
typedef struct dio_request {
    dio_scene *scene; /* NULL unless it is queued */
    struct dio_request *next, *previous;
} dio_request;

typedef struct dio_camera {
    dio_vec2 position;
    dio_rect bounds;
    dio_uid target; /* an object UID */
    dio_vec2 slack;
    dio_vec2 offset; /* that only drawing sees */
    /* While the scene is drawn: the target, or NULL, and where it is. */
    const dio_entity *followed;
    dio_vec2 followed_at;
} dio_camera;

struct dio_scene {
    dio_app *app;
    dio_uid uid;
    dio_scene_desc desc; /* its flags and viewport are the present ones */
    void *data;
    dio_scene_state state;
    bool initialized; /* its ondestroy has yet to be called */
    bool paused;
    int64_t update_count; /* the frames in which its objects have been updated */
    dio_scene *below, *above;
    dio_scene *older, *newer; /* among all of the app's */
    dio_request addition, removal;

    dio_scene *partner;             /* the other end of its transition */
    dio_transition_desc transition; /* of an outgoing scene */
    int64_t frames_done, frames_total;

    dio_camera camera;
    dio_container *container;
    dio_layer *first_layer;
    struct dio_colliders *colliders;
    dio_map sprites; /* by the hash of the name */
    struct dio_sprite_sheet *newest_sheet;
    bool sheets_shared; /* sprites of other containers have shown them */
    char name[];
};

typedef struct dio_scene_manager {
    dio_scene *bottom, *top;
    dio_scene *newest;
    dio_uid next_uid;
    dio_map by_address, by_uid;
    dio_request *first_request, *last_request;
    dio_status failure; /* of an oninit, for the step to return */
    bool changing;      /* the stack's own hooks are running */
} dio_scene_manager;

dio_status dio_scene_make(dio_app *app, const char *caller, const dio_scene_desc *desc,
                          dio_scene **made);
/* Whether a game passed a scene of this app; otherwise it is misuse. */
dio_status dio_scene_check(dio_app *app, const char *caller, const dio_scene *scene);
/* Frees a scene that is on no stack and in no queue, and all that it owns. */
void dio_scene_release(dio_scene *scene);

static inline bool dio_scene_is_outgoing(const dio_scene *scene)
{
    return scene->partner && scene->partner->state == DIO_SCENE_INCOMING;
}

#endif
