/* Which update and draw lists an object is in. dio_schedule_sync() alone decides. */
#ifndef DIO_OBJECT_SCHEDULE_H
#define DIO_OBJECT_SCHEDULE_H

#include "object/membership.h"

/* Changes the container. Room in the new one's list has been reserved. */
void dio_schedule_set_container(dio_membership *membership, dio_container *container);
/* Takes an object from its lists, group and name, and ends its membership. */
void dio_schedule_drop(dio_record *record);
/* Drops an object that has a membership, and ends it as dio_store_kill() does. */
void dio_schedule_kill(dio_record *record);

/* Brings an object's nodes, and its visibility to systems, in line with its state. */
void dio_schedule_sync(dio_record *record);
/* Calls dio_schedule_sync() for an object and, if it is an entity, its components. */
void dio_schedule_sync_whole(dio_record *record);
/* Adds whatever has begun to wait since `earlier` did, if its list is no longer frozen. */
void dio_schedule_sync_waiting(dio_app *app, dio_membership *earlier);

/* An epoch is one pass of updates or drawing. What joins a frozen list waits for its end. */
void dio_epoch_begin(dio_app *app);
/* Keeps a list's members as they are until the epoch ends, but for those that leave. */
void dio_epoch_freeze(dio_app *app, dio_list *list);
void dio_epoch_end(dio_app *app);

#endif
