#include "scene/transition.h"

#include "base/easing.h"
#include "base/number.h"
#include "base/status.h"
#include "graphics/view.h"
#include "scene/stack.h"

static dio_status check_outgoing(dio_app *app, const char *caller, const dio_scene *scene)
{
    const dio_status status = dio_scene_check(app, caller, scene);
    if (status != DIO_OK)
        return status;
    const char *fault = NULL;
    if (scene->partner)
        fault = "is in a transition already; dio_scene_in_transition tells";
    else if (scene->state != DIO_SCENE_STACKED)
        fault = "is not on the stack";
    else if (scene->removal.scene)
        fault = "is being removed";
    if (fault)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE, "scene \"%s\" %s", scene->name, fault);
    return DIO_OK;
}

static dio_status check_style(dio_app *app, const char *caller, const dio_transition_desc *desc)
{
    if (!(desc->seconds >= 0) || isinf(desc->seconds))
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                             "the seconds are negative or not finite");
    if ((uint32_t)desc->kind > DIO_TRANSITION_SPLIT)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "%d is not a kind of transition",
                             (int)desc->kind);
    if (!dio_easing_known(desc->easing))
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "%d is not an easing",
                             (int)desc->easing);
    return DIO_OK;
}

/* Rounded up, but not for the little by which a float such as 0.1f exceeds its decimal. */
static int64_t frames_in(const dio_app *app, float seconds)
{
    const double frames = ceil((double)seconds * app->desc.frame_rate * (1 - 0x1p-22));
    return (int64_t)fmin(fmax(frames, 1), 0x1p52);
}

dio_status dio_scene_transition(dio_app *app, const dio_transition_desc *desc)
{
    if (!desc)
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "the descriptor is NULL");
    dio_status status = check_outgoing(app, __func__, desc->from);
    if (status == DIO_OK)
        status = dio_stack_check_new(app, __func__, desc->to);
    if (status == DIO_OK)
        status = check_style(app, __func__, desc);
    if (status == DIO_OK && app->graphics)
        status = dio_offscreen_reserve(app);
    if (status != DIO_OK)
        return status;
    dio_scene *from = desc->from;
    from->transition = *desc;
    from->frames_done = 0;
    from->frames_total = frames_in(app, desc->seconds);
    from->partner = desc->to;
    desc->to->partner = from;
    return dio_stack_accept(desc->to);
}

bool dio_scene_in_transition(const dio_scene *scene)
{
    return scene && scene->partner;
}

void dio_transitions_advance(dio_app *app)
{
    dio_scene *below = NULL;
    for (dio_scene *scene = app->scenes->top; scene; scene = below) {
        below = scene->below;
        /* A removal that is waiting overrides the transition. */
        if (!dio_scene_is_outgoing(scene) || scene->removal.scene || scene->partner->removal.scene)
            continue;
        if (++scene->frames_done >= scene->frames_total)
            dio_stack_replace(scene);
    }
}

float dio_transition_progress(const dio_scene *outgoing)
{
    return dio_ease(outgoing->transition.easing,
                    (float)outgoing->frames_done / (float)outgoing->frames_total);
}
