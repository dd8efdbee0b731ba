/* Comparing a field of any kind with what a script has written. */
#ifndef DIO_HEADLESS_SCRIPT_COMPARISON_H
#define DIO_HEADLESS_SCRIPT_COMPARISON_H

#include "headless/script/condition.h"
#include "headless/script/path.h"

/* False if the two cannot be compared so; then `complaint`, unless NULL, is told why. */
bool dio_comparison_order(const dio_path_target *target, const dio_condition *condition,
                          dio_order *order, dio_buffer *complaint);

#endif
