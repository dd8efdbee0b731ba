/* Transitions: one scene giving its place on the stack to another, over time. */
#ifndef DIORAMA_TRANSITION_H
#define DIORAMA_TRANSITION_H

#include <diorama/core.h>
#include <diorama/easing.h>

DIO_BEGIN_DECLS

/* How one scene replaces another. A direction is the way that the picture moves. */
typedef enum dio_transition_kind {
    DIO_TRANSITION_CUT = 0,
    DIO_TRANSITION_FADE = 1,
    DIO_TRANSITION_SLIDE_LEFT = 2, /* the new scene slides in over the old */
    DIO_TRANSITION_SLIDE_RIGHT = 3,
    DIO_TRANSITION_SLIDE_UP = 4,
    DIO_TRANSITION_SLIDE_DOWN = 5,
    DIO_TRANSITION_PUSH_LEFT = 6, /* the new scene pushes the old one out */
    DIO_TRANSITION_PUSH_RIGHT = 7,
    DIO_TRANSITION_PUSH_UP = 8,
    DIO_TRANSITION_PUSH_DOWN = 9,
    DIO_TRANSITION_SPLIT = 10 /* the old scene splits down the middle and slides apart */
} dio_transition_kind;

/* Describes a transition. Zero means the default. */
typedef struct dio_transition_desc {
    dio_scene *from; /* on the stack, and not in a transition */
    dio_scene *to;   /* new; once accepted, the manager owns it */
    dio_transition_kind kind;
    float seconds; /* 0 ends it in the next frame */
    dio_easing easing;
    bool stop_physics; /* of the outgoing scene */
    bool stop_signals; /* to the outgoing scene */
} dio_transition_desc;

/* Starts a transition from a scene on the stack to a new one. */
DIO_API dio_status dio_scene_transition(dio_app *app, const dio_transition_desc *desc);
/* Whether a scene is either end of a transition, or has been asked to be. */
DIO_API bool dio_scene_in_transition(const dio_scene *scene);

DIO_END_DECLS

#endif
