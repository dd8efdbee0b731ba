/* Telling from its statistics what a variable is: a place, a mark of progress, or noise. */
#ifndef DIO_HEADLESS_EXPLORE_ROLES_H
#define DIO_HEADLESS_EXPLORE_ROLES_H

#include "headless/explore/variables.h"

/* Judges one variable by itself, which leaves the lists stale. */
void dio_roles_judge(dio_variables *variables, dio_variable *variable);
/* Ranks them against each other, and brings the lists, weights and table up to date. */
void dio_roles_assign(dio_variables *variables);
/* Whether two are neighbouring fields of one kind, as x and y usually are. */
bool dio_roles_are_neighbours(const dio_variables *variables, dio_variable_id one,
                              dio_variable_id other);

#endif
