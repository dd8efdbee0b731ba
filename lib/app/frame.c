/* One frame, in the order that diorama(7) gives. Traces depend on it. */
#include "base/app.h"
#include "base/status.h"
#include "graphics/view.h"
#include "input/input.h"
#include "object/store.h"
#include "scene/drawing.h"
#include "scene/stack.h"
#include "scene/transition.h"
#include "scene/update.h"
#include "sound/sound.h"

/* A failure does not cut the frame short, so that the app stays in step; the first is returned. */
static void keep_first(dio_status *kept, dio_status status)
{
    if (*kept == DIO_OK)
        *kept = status;
}

static void deliver_signals(dio_app *app)
{
    size_t count = 0;
    const dio_signal *signals = dio_input_signals(app, &count);
    for (size_t i = 0; i < count; i++)
        dio_scenes_signal(app, &signals[i]);
}

static dio_status run_physics(dio_app *app)
{
    /* Counted from the start of the run, so that nothing is rounded and nothing drifts. */
    const int64_t rate = app->desc.physics_rate;
    const int64_t phase = app->frame % app->desc.frame_rate * rate % app->desc.frame_rate;
    dio_status status = DIO_OK;
    for (int64_t due = (phase + rate) / app->desc.frame_rate; due > 0; due--) {
        dio_input_begin_physics(app);
        keep_first(&status, dio_scenes_physics(app, 1 / (float)rate));
        dio_input_end_physics(app);
    }
    return status;
}

static dio_status run_logic(dio_app *app)
{
    dio_status status = dio_input_update(app);
    keep_first(&status, dio_graphics_follow_terminal(app));
    dio_sound_advance(app);
    if (app->frame == 0 && app->desc.first_scene)
        keep_first(&status, dio_stack_push_first(app));
    deliver_signals(app);
    keep_first(&status, run_physics(app));
    dio_transitions_advance(app);
    dio_scenes_tick(app, 1 / (float)app->desc.frame_rate);
    keep_first(&status, dio_stack_apply_requests(app));
    dio_scenes_move_cameras(app);
    if (app->frame == 0 && app->desc.debug && !app->desc.first_scene && app->scenes->next_uid == 0)
        dio_log(app, DIO_LOG_WARNING, "there is no scene to play; set the app's .first_scene");
    return status;
}

static dio_status draw(dio_app *app)
{
    dio_graphics_begin_frame(app);
    const dio_status status = dio_scenes_draw(app);
    dio_graphics_finish_frame(app);
    return status;
}

dio_status dio_app_step(dio_app *app)
{
    if (!app)
        return DIO_ERR_ARGUMENT;
    if (app->starting || dio_scenes_in_hook(app))
        return DIO_MISUSE(app, DIO_ERR_STATE, "not allowed inside a hook");
    app->stepping = true;
    dio_store_lock(app);
    dio_status status = run_logic(app);
    dio_store_unlock(app);
    if (app->graphics && !app->skip_drawing) {
        dio_store_lock(app);
        keep_first(&status, draw(app));
        dio_store_unlock(app);
    }
    app->stepping = false;
    app->frame++;
    return status;
}

void dio_app_set_drawing(dio_app *app, bool drawing)
{
    if (app)
        app->skip_drawing = !drawing;
}

void dio_app_quit(dio_app *app)
{
    if (app)
        app->quit = true;
}

bool dio_app_running(const dio_app *app)
{
    return app && !app->quit && (app->frame == 0 || app->scenes->top || app->scenes->first_request);
}

int64_t dio_app_frame_number(const dio_app *app)
{
    return app ? app->frame : 0;
}

double dio_app_seconds(const dio_app *app)
{
    return app ? (double)app->frame / app->desc.frame_rate : 0;
}
