/* What an entity is made of: a chain of components, and the built-in transform. */
#ifndef DIO_OBJECT_PARTS_H
#define DIO_OBJECT_PARTS_H

#include "object/slot.h"

#include <diorama/entity.h>

/* A world position reads nothing but the first two members of each ancestor. */
struct dio_entity {
    dio_entity *parent;
    const dio_transform *transform; /* its own, or else dio_no_transform */
    dio_ref newest;                 /* of its components */
    dio_ref node;
};

extern const dio_transform dio_no_transform;
extern const dio_type dio_entity_type;

/* Logs the misuse of passing another object for an entity. */
void dio_entity_refuse(const void *object, const char *caller);

/* False for NULL, and as misuse for another object, which a void pointer lets through. */
static inline bool dio_entity_is(const void *object, const char *caller)
{
    if (object && dio_chunk_of(object)->role == DIO_ROLE_ENTITY)
        return true;
    dio_entity_refuse(object, caller);
    return false;
}

/* An entity's component of a type; without one, the chunk is NULL. */
static inline dio_slot dio_entity_part(const dio_entity *entity, const dio_type *type)
{
    const dio_slabs *slabs = dio_chunk_of(entity)->slabs;
    for (dio_ref ref = entity->newest; ref;) {
        const dio_slot part = dio_slot_of_ref(slabs, ref);
        if (part.chunk->type == type)
            return part;
        ref = dio_slot_record(part)->older;
    }
    return (dio_slot){0};
}

/* A component's entity. */
static inline dio_record *dio_record_entity(const dio_record *component)
{
    return dio_slot_record(dio_slot_of_ref(dio_chunk_of(component)->slabs, component->entity));
}

/* A component's entity, or any other object itself. */
static inline const dio_record *dio_record_whole(const dio_record *record)
{
    return dio_record_role(record) == DIO_ROLE_COMPONENT ? dio_record_entity(record) : record;
}

static inline dio_record *dio_record_newest_component(const dio_record *record)
{
    if (dio_record_role(record) != DIO_ROLE_ENTITY)
        return NULL;
    const dio_entity *entity = dio_record_object(record);
    return dio_ref_record(dio_chunk_of(record)->slabs, entity->newest);
}

/* An entity's components oldest first, from NULL. They are few, and linked the other way. */
static inline dio_record *dio_record_next_component(const dio_record *entity,
                                                    const dio_record *previous)
{
    const dio_ref older = dio_record_ref(previous);
    dio_record *part = dio_record_newest_component(entity);
    if (part == previous)
        return NULL;
    while (part && part->older != older)
        part = dio_record_older(part);
    return part;
}

/* Loops over the components of a record, newest first. Only an entity has any. */
#define DIO_EACH_PART(part, record) \
    for (dio_record * (part) = dio_record_newest_component(record); (part); \
         (part) = dio_record_older(part))

/* Puts a new component at the head of an entity's chain. */
static inline void dio_parts_link(dio_slot entity, dio_slot component)
{
    dio_entity *self = dio_slot_object(entity);
    dio_slot_record(component)->entity = dio_slot_ref(entity);
    dio_slot_record(component)->older = self->newest;
    self->newest = dio_slot_ref(component);
    if (component.chunk->type->tid == DIO_TID_TRANSFORM)
        self->transform = dio_slot_object(component);
    else if (component.chunk->type->tid == DIO_TID_NODE)
        self->node = self->newest;
}

void dio_parts_unlink(const dio_record *component);

#endif
