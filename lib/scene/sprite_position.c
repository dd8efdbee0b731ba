#include "scene/sprite_position.h"

#include "base/number.h"
#include "graphics/view.h"
#include "object/position.h"

/* With the nearest filter, graphics/bitmap.c rounds a position in one of these two ways. */
static bool round_alike(float low, float high, float pivot, float scale)
{
    const double scaled = (double)pivot * (double)scale;
    return dio_round(low - pivot) == dio_round(high - pivot) &&
           floor((double)low - scaled + 0.5) == floor((double)high - scaled + 0.5);
}

static bool is_out_of_view(dio_app *app, dio_position_range range, dio_rect frame,
                           const dio_texture_style *style)
{
    const float sides = frame.width + frame.height + fabsf(style->pivot.x) + fabsf(style->pivot.y);
    const float reach = sides * (fabsf(style->scale.x) + fabsf(style->scale.y)) + 2;
    const dio_rect view = dio_graphics_visible(app);
    return range.high.x + reach < view.x || range.low.x - reach > view.x + view.width ||
           range.high.y + reach < view.y || range.low.y - reach > view.y + view.height;
}

dio_vec2 dio_sprite_position(dio_app *app, const dio_entity *entity, dio_rect frame,
                             const dio_texture_style *style)
{
    const dio_position_range range = dio_position_estimate(entity);
    if (range.low.x == range.high.x && range.low.y == range.high.y)
        return range.low;
    const bool same_pixel =
        style->filter == DIO_FILTER_NEAREST &&
        round_alike(range.low.x, range.high.x, style->pivot.x, style->scale.x) &&
        round_alike(range.low.y, range.high.y, style->pivot.y, style->scale.y);
    return same_pixel || is_out_of_view(app, range, frame, style) ? range.low
                                                                  : dio_position_in_world(entity);
}
