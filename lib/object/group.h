/* Moving objects, with all that is under them, from one layer's group to another's. */
#ifndef DIO_OBJECT_GROUP_H
#define DIO_OBJECT_GROUP_H

#include "object/schedule.h"

/* Makes room for dio_group_assign(). */
bool dio_group_reserve(dio_record *root, dio_group *group);
/* Moves an object, with what is under it and not in some other group, to a group or to none. */
void dio_group_assign(dio_record *root, dio_group *group);
/* Removes every member, and frees the lists. Not during an epoch. */
void dio_group_release(dio_app *app, dio_group *group);

#endif
