/* Going from one scene to the next. */
#include "demo.h"

void route_to(dio_app *app, dio_scene *from, const dio_scene_desc *to, dio_transition_kind kind)
{
    if (dio_scene_in_transition(from))
        return;
    dio_scene_transition(app, &(dio_transition_desc){
                                  .from = from,
                                  .to = dio_scene_new(app, to),
                                  .kind = kind,
                                  .seconds = 0.5f,
                                  .easing = DIO_EASING_SINE,
                                  .stop_physics = true,
                                  .stop_signals = true,
                              });
}
