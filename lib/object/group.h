/* A group is a layer's contents: which objects are in it, and its two lists. It owns nothing. */
#ifndef DIO_OBJECT_GROUP_H
#define DIO_OBJECT_GROUP_H

#include "object/membership.h"

typedef struct dio_group {
    dio_scene *scene;
    dio_list updates, draws;
    dio_membership *newest;
} dio_group;

/* An object's group; a component that is never listed counts as in its entity's. */
dio_group *dio_group_of(const dio_record *record);
/* Makes room for dio_group_assign(). */
bool dio_group_reserve(dio_record *root, dio_group *group);
/* Moves an object, with what is under it and not in some other group, to a group or to none. */
void dio_group_assign(dio_record *root, dio_group *group);
/* Puts one new component in a group, in whose lists there is room. */
void dio_group_link(dio_membership *membership, dio_group *group);
void dio_group_unlink(dio_membership *membership);
/* Removes every member, and frees the lists. Not during an epoch. */
void dio_group_release(dio_app *app, dio_group *group);

#endif
