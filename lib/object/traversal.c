#include "object/traversal.h"

#include "object/class.h"
#include "object/fields.h"
#include "object/name.h"

/*
 * By rising TID; within a type, plain objects and then each container's components, in the order
 * in which the containers first held one; and within those, in the order that systems see.
 */
void dio_objects_each(const dio_app *app, dio_object_fn *visit, void *user)
{
    for (const dio_class *class = app->objects->first_class; class; class = class->next) {
        if (!class->type->fields || !class->type->fields->name)
            continue;
        for (const dio_pool *pool = &class->plain; pool; pool = pool->next_of_class)
            for (const dio_chunk *chunk = pool->first; chunk; chunk = chunk->next)
                for (size_t slot = 0; slot < chunk->used; slot++)
                    if (chunk->flags[slot] & DIO_FLAG_LIVE)
                        visit(user, chunk->objects + slot * chunk->stride);
    }
}

static const dio_class *class_of(const dio_app *app, const dio_type *type)
{
    const dio_class *class = dio_map_find(&app->objects->classes, (uint64_t)type->tid);
    return class && class->type == type ? class : NULL;
}

void dio_app_visit_type(dio_app *app, const dio_type *type, dio_objects_fn *visit, void *user)
{
    enum { MOST = 256 };
    const void *objects[MOST];
    dio_sid sids[MOST];
    size_t count = 0;
    const dio_class *class = app && type && visit ? class_of(app, type) : NULL;
    for (const dio_pool *pool = class ? &class->plain : NULL; pool; pool = pool->next_of_class) {
        for (const dio_chunk *chunk = pool->first; chunk; chunk = chunk->next) {
            for (size_t slot = 0; slot < chunk->used; slot++) {
                objects[count] = chunk->objects + slot * chunk->stride;
                sids[count] = chunk->records[slot].ids[DIO_ID_SID];
                count += chunk->flags[slot] & DIO_FLAG_LIVE;
                if (count == MOST) {
                    visit(user, objects, sids, count);
                    count = 0;
                }
            }
        }
    }
    if (count > 0)
        visit(user, objects, sids, count);
}

const dio_type *dio_objects_next_type(const dio_app *app, const dio_type *previous)
{
    const dio_class *class = previous ? class_of(app, previous)->next : app->objects->first_class;
    return class ? class->type : NULL;
}

int64_t dio_objects_count(const dio_app *app, const dio_type *type)
{
    return (int64_t)class_of(app, type)->sids.count;
}

const void *dio_entity_next_component(const dio_entity *entity, const void *previous)
{
    const dio_record *next =
        dio_record_next_component(dio_record_of(entity), previous ? dio_record_of(previous) : NULL);
    return next ? dio_record_object(next) : NULL;
}

const dio_type *dio_object_type(const void *object)
{
    return dio_chunk_of(object)->pool->type;
}

const void *dio_entity_first_own(const dio_entity *entity)
{
    const dio_record *own = NULL;
    DIO_EACH_PART(part, dio_record_of(entity))
        if (dio_record_type(part)->tid >= DIO_TID_USER)
            own = part;
    return own ? dio_record_object(own) : NULL;
}

struct visitor {
    dio_subject_fn *visit;
    void *user;
};

dio_subject dio_object_subject(const void *object)
{
    const dio_record *record = dio_record_of(object);
    const dio_record *whole = dio_record_whole(record);
    const dio_membership *membership = dio_membership_of(whole);
    const dio_name *name = membership ? membership->name : NULL;
    dio_subject subject = {
        .kind = DIO_SUBJECT_OTHER,
        .type_name = dio_record_type(record)->name,
        .uid = whole->ids[DIO_ID_UID],
        .fields = dio_fields_or_none(dio_record_type(record)->fields),
        .data = dio_record_object(record),
    };
    if (name && !name->text[0]) {
        subject.kind = DIO_SUBJECT_SINGLETON;
        subject.name = name->key->name;
    } else if (name) {
        const bool plain = dio_record_role(record) == DIO_ROLE_PLAIN;
        subject.kind = plain ? DIO_SUBJECT_TRANSIENT : DIO_SUBJECT_COMPONENT;
        subject.name = name->text;
    }
    return subject;
}

static void visit_subject(void *context, const void *object)
{
    const struct visitor *visitor = context;
    const dio_subject subject = dio_object_subject(object);
    visitor->visit(visitor->user, &subject);
}

void dio_app_visit_objects(dio_app *app, dio_subject_fn *visit, void *user)
{
    if (app && visit)
        dio_objects_each(app, visit_subject, &(struct visitor){visit, user});
}

void dio_objects_visit_named(dio_app *app, dio_scene_test_fn *in_play, dio_subject_fn *visit,
                             void *user)
{
    dio_objects_each_named(app, in_play, visit_subject, &(struct visitor){visit, user});
}

void dio_objects_each_named(const dio_app *app, dio_scene_test_fn *in_play, dio_object_fn *visit,
                            void *user)
{
    for (const dio_name *name = app->objects->oldest_name; name; name = name->newer) {
        if (name->container->scene && !in_play(name->container->scene))
            continue;
        const dio_record *record = dio_record_of(name->object);
        if (!dio_record_newest_component(record))
            visit(user, name->object);
        for (const dio_record *part = NULL; (part = dio_record_next_component(record, part));)
            visit(user, dio_record_object(part));
    }
}
