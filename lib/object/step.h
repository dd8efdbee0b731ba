/* What a list runs for one object. */
#ifndef DIO_OBJECT_STEP_H
#define DIO_OBJECT_STEP_H

#include "object/membership.h"

/* The update hook itself where that is all there is to do, which saves a call. */
dio_step_fn *dio_step_choose(const dio_record *record);
void dio_step_draw(dio_app *app, void *self, float dt);

#endif
