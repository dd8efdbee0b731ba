/* Comparing a field of any kind with what a script has written. */
#ifndef DIO_REPLAY_SCRIPT_ORDERING_H
#define DIO_REPLAY_SCRIPT_ORDERING_H

#include "replay/script/condition.h"
#include "replay/script/path.h"

/* False if the two cannot be compared so; then `error`, unless NULL, is told why. */
bool dio_field_order(const dio_path_target *target, const dio_condition *condition,
                     dio_order *order, dio_buffer *error);

#endif
