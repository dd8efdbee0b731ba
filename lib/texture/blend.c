#include "texture/blend.h"

#include "base/memory.h"
#include "graphics/area.h"
#include "graphics/pixel.h"

const char *dio_blend_unsupported(uint32_t number)
{
    static const char *const names[] = {
        [6] = "color dodge", [7] = "color burn",  [8] = "hard light", [9] = "soft light",
        [10] = "difference", [11] = "exclusion",  [12] = "hue",       [13] = "saturation",
        [14] = "color",      [15] = "luminosity", [17] = "subtract",  [18] = "divide"};
    return number < DIO_COUNT(names) ? names[number] : "unknown";
}

static uint8_t screen(uint32_t a, uint32_t b)
{
    return (uint8_t)(a + b - dio_channel_scale(a, b));
}

static uint8_t combine(uint8_t below, uint8_t above, dio_blend_mode mode)
{
    switch (mode) {
    case DIO_BLEND_MULTIPLY:
        return dio_channel_scale(below, above);
    case DIO_BLEND_SCREEN:
        return screen(below, above);
    case DIO_BLEND_OVERLAY:
        return below < 128 ? dio_channel_scale(2U * below, above) : screen(2U * below - 255, above);
    case DIO_BLEND_DARKEN:
        return below < above ? below : above;
    case DIO_BLEND_LIGHTEN:
        return below > above ? below : above;
    case DIO_BLEND_ADDITION:
        return (uint8_t)dio_min(below + above, 255);
    case DIO_BLEND_NORMAL:
        break;
    }
    return above;
}

static uint8_t share(uint8_t from, uint8_t to, uint8_t part, uint8_t whole)
{
    return (uint8_t)(from + (to - from) * part / whole);
}

/* `below` is not transparent. */
static dio_color over(dio_color below, dio_color above)
{
    const uint8_t alpha = screen(below.a, above.a);
    return dio_rgba(share(below.r, above.r, above.a, alpha),
                    share(below.g, above.g, above.a, alpha),
                    share(below.b, above.b, above.a, alpha), alpha);
}

static uint8_t toward(uint8_t from, uint8_t to, uint8_t amount)
{
    const int64_t scaled = (int64_t)(to - from) * amount + 128;
    return (uint8_t)(from + dio_floor_divide(scaled + dio_floor_divide(scaled, 256), 256));
}

/* Of two colours with the same alpha. */
static dio_color mix(dio_color from, dio_color to, uint8_t amount)
{
    return dio_rgba(toward(from.r, to.r, amount), toward(from.g, to.g, amount),
                    toward(from.b, to.b, amount), from.a);
}

dio_color dio_blend(dio_color below, dio_color above, dio_blend_mode mode, uint8_t opacity)
{
    above.a = dio_channel_scale(above.a, opacity);
    if (above.a == 0)
        return below;
    if (below.a == 0 || (mode == DIO_BLEND_NORMAL && above.a == 255))
        return above;
    const dio_color plain = over(below, above);
    if (mode == DIO_BLEND_NORMAL)
        return plain;
    const dio_color blended =
        over(below, dio_rgba(combine(below.r, above.r, mode), combine(below.g, above.g, mode),
                             combine(below.b, above.b, mode), above.a));
    /* A mode counts only as far as there is something below to blend with. */
    return mix(mix(plain, blended, below.a), blended, dio_channel_scale(below.a, above.a));
}
