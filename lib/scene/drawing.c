#include "scene/drawing.h"

#include "base/number.h"
#include "graphics/view.h"
#include "scene/camera.h"
#include "scene/layer_drawing.h"
#include "scene/transition.h"

enum { OUTGOING, INCOMING };

static dio_area area_of(const dio_scene *scene)
{
    const dio_rect view = dio_scene_viewport(scene);
    return (dio_area){dio_round(view.x), dio_round(view.y), dio_round(view.x + view.width),
                      dio_round(view.y + view.height)};
}

static void set_view(const dio_scene *scene, dio_vec2 parallax)
{
    const dio_area area = area_of(scene);
    const dio_vec2 corner = dio_camera_corner(scene, parallax);
    dio_graphics_set_view(scene->app, area, area.left - dio_round(corner.x),
                          area.top - dio_round(corner.y));
}

/* A failure is stored in `status`, and the drawing goes on. */
static void draw_scene(dio_scene *scene, dio_status *status)
{
    dio_app *app = scene->app;
    if (dio_scene_has_flag(scene, DIO_SCENE_DISABLED))
        return;
    dio_camera_begin_drawing(scene);
    for (dio_layer *layer = scene->first_layer; layer; layer = layer->next) {
        if (layer->hidden)
            continue;
        set_view(scene, layer->parallax);
        if (dio_layer_draw(app, layer) != DIO_OK)
            *status = DIO_ERR_MEMORY;
    }
    set_view(scene, dio_xy(1, 1));
    if (scene->desc.ondraw)
        scene->desc.ondraw(app, scene);
    dio_camera_end_drawing(scene);
    dio_graphics_reset_view(app);
}

static int32_t part_of(int32_t length, float progress)
{
    return dio_round((float)length * progress);
}

/* Slides and pushes share an edge that crosses the area; a push also carries the old picture. */
static void compose_moving(dio_app *app, dio_area area, dio_transition_kind kind, float progress)
{
    static const struct {
        int32_t x, y;
    } directions[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const size_t direction = (size_t)(kind - DIO_TRANSITION_SLIDE_LEFT) % 4;
    const int32_t full_x = directions[direction].x * (area.right - area.left);
    const int32_t full_y = directions[direction].y * (area.bottom - area.top);
    const int32_t x = part_of(full_x, progress);
    const int32_t y = part_of(full_y, progress);
    const dio_area uncovered = {area.left + dio_max(x, 0), area.top + dio_max(y, 0),
                                area.right + dio_min(x, 0), area.bottom + dio_min(y, 0)};
    const bool pushes = kind >= DIO_TRANSITION_PUSH_LEFT;
    dio_offscreen_place(app, OUTGOING, area, pushes ? x : 0, pushes ? y : 0, uncovered);
    dio_offscreen_place(app, INCOMING, area, x - full_x, y - full_y, area);
}

static void compose_split(dio_app *app, dio_area area, float progress)
{
    const int32_t middle = area.left + (area.right - area.left) / 2;
    const int32_t gap = part_of(area.right - middle, progress);
    const dio_area left = {area.left, area.top, middle, area.bottom};
    const dio_area right = {middle, area.top, area.right, area.bottom};
    const dio_area opening = {dio_max(middle - gap, area.left), area.top, middle + gap,
                              area.bottom};
    dio_offscreen_place(app, INCOMING, area, 0, 0, opening);
    dio_offscreen_place(app, OUTGOING, left, -gap, 0, area);
    dio_offscreen_place(app, OUTGOING, right, gap, 0, area);
}

/* Each scene draws once, on its own offscreen surface, so what lies below stays in place. */
static void draw_transition(dio_scene *outgoing, dio_status *status)
{
    dio_app *app = outgoing->app;
    dio_offscreen_begin(app, OUTGOING);
    draw_scene(outgoing, status);
    dio_offscreen_end(app);
    dio_offscreen_begin(app, INCOMING);
    draw_scene(outgoing->partner, status);
    dio_offscreen_end(app);

    const dio_area from = area_of(outgoing);
    const dio_area to = area_of(outgoing->partner);
    const dio_area both = {dio_min(from.left, to.left), dio_min(from.top, to.top),
                           dio_max(from.right, to.right), dio_max(from.bottom, to.bottom)};
    const dio_transition_kind kind = outgoing->transition.kind;
    const float progress = dio_clamp(dio_transition_progress(outgoing), 0, 1);
    if (kind == DIO_TRANSITION_CUT)
        dio_offscreen_place(app, OUTGOING, both, 0, 0, both);
    else if (kind == DIO_TRANSITION_FADE)
        dio_offscreen_mix(app, (uint8_t)part_of(255, progress));
    else if (kind == DIO_TRANSITION_SPLIT)
        compose_split(app, both, progress);
    else
        compose_moving(app, both, kind, progress);
}

dio_status dio_scenes_draw(dio_app *app)
{
    dio_status status = DIO_OK;
    app->drawing = true;
    dio_epoch_begin(app);
    for (dio_scene *scene = app->scenes->bottom; scene; scene = scene->above) {
        if (dio_scene_is_outgoing(scene) && status == DIO_OK)
            status = dio_offscreen_reserve(app);
        if (dio_scene_is_outgoing(scene) && status == DIO_OK)
            draw_transition(scene, &status);
        else
            draw_scene(scene, &status);
    }
    app->drawing = false;
    dio_epoch_end(app);
    return status;
}
