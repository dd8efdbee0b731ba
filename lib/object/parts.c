#include "object/parts.h"

#include "base/status.h"

const dio_transform dio_no_transform = {{0, 0}};
const dio_type dio_entity_type = {
    .tid = DIO_TID_ENTITY, .name = "entity", .size = sizeof(dio_entity)};

static const dio_field transform_fields[] = {
    {"x", offsetof(dio_transform, position.x), sizeof(float), 0, NULL, DIO_FIELD_FLOAT, 0},
    {"y", offsetof(dio_transform, position.y), sizeof(float), 0, NULL, DIO_FIELD_FLOAT, 0},
    {0},
};

static const dio_type transform_type = {
    .tid = DIO_TID_TRANSFORM,
    .name = "transform",
    .size = sizeof(dio_transform),
    .fields = transform_fields,
};

const dio_type *dio_transform_type(void)
{
    return &transform_type;
}

void dio_entity_refuse(const void *object, const char *caller)
{
    const dio_pool *pool = object ? dio_chunk_of(object)->pool : NULL;
    if (pool)
        dio_misuse_log(pool->app, caller, "a %s is not an entity%s", pool->type->name,
                       pool->role == DIO_ROLE_COMPONENT ? "; dio_object_entity gives its own" : "");
}

void *dio_entity_get(const dio_entity *entity, const dio_type *type)
{
    if (!dio_entity_is(entity, __func__))
        return NULL;
    const dio_slot part = dio_entity_part(entity, type);
    return part.chunk ? dio_slot_object(part) : NULL;
}

void dio_parts_unlink(const dio_record *component)
{
    const dio_slabs *slabs = dio_chunk_of(component)->slabs;
    const dio_ref ref = dio_record_ref(component);
    dio_entity *entity = dio_record_object(dio_record_entity(component));
    dio_ref *link = &entity->newest;
    while (*link != ref)
        link = &dio_slot_record(dio_slot_of_ref(slabs, *link))->older;
    *link = component->older;
    if (entity->transform == dio_record_object(component))
        entity->transform = &dio_no_transform;
    if (entity->node == ref)
        entity->node = 0;
}
