/* What outlives a level. Scripts read it as journey.level, journey.lives and journey.stars. */
#include "lantern.h"

const dio_type journey_type = {
    .tid = TID_JOURNEY,
    .name = "journey",
    .size = sizeof(struct journey),
    .fields = (const dio_field[]){DIO_FIELD(struct journey, level, DIO_FIELD_INT),
                                  DIO_FIELD(struct journey, lives, DIO_FIELD_INT),
                                  DIO_FIELD(struct journey, stars, DIO_FIELD_INT),
                                  {0}},
};

struct journey *journey_of(dio_app *app)
{
    return dio_container_resolve_singleton(dio_app_container(app), &journey_type);
}

void journey_begin(dio_app *app)
{
    *journey_of(app) = (struct journey){.level = 1, .lives = FIRST_LIVES};
}

void journey_add_star(dio_app *app)
{
    struct journey *self = journey_of(app);
    self->stars++;
    const bool earned = self->stars % STARS_A_LIFE == 0 && self->lives < MOST_LIVES;
    self->lives += earned;
    jukebox_play(app, earned ? SOUND_LAMP : SOUND_STAR);
}
