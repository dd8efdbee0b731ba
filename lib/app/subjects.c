/* Every scene and object, with what it is called and whether it is cosmetic. */
#include "base/app.h"
#include "object/fields.h"
#include "object/traversal.h"
#include "scene/layer.h"
#include "scene/scene.h"

#include <diorama/entity.h>

typedef struct walk {
    dio_app *app;
    dio_type_test_fn *wanted;
    dio_subject_fn *visit;
    void *user;
    int64_t visited[DIO_TID_USER]; /* of each built-in type */
} walk;

/* An entity or a plain object, and what holds for all of it. */
typedef struct owner {
    const void *whole;
    const dio_entity *entity; /* the same, or NULL */
    const void *naming;       /* the object that it is called by; NULL if none will do */
    bool cosmetic;
    dio_subject subject; /* of one of its parts */
} owner;

static bool has_fields(const dio_type *type)
{
    return type->fields && type->fields->name;
}

static const void *naming_component(const dio_entity *entity)
{
    const void *part = dio_entity_first_own(entity);
    if (part)
        return part;
    do
        part = dio_entity_next_component(entity, part);
    while (part && !has_fields(dio_object_type(part)));
    return part;
}

/* The player stays in the check, however its components are ordered. */
static bool has_own_state(const dio_entity *entity)
{
    for (const void *part = NULL; (part = dio_entity_next_component(entity, part));)
        if (dio_object_tid(part) >= DIO_TID_USER && !dio_object_type(part)->cosmetic)
            return true;
    return false;
}

static bool is_cosmetic_by_type(const owner *self)
{
    return self->naming && dio_object_type(self->naming)->cosmetic &&
           !(self->entity && self->subject.name && has_own_state(self->entity));
}

static owner owner_of(const void *object)
{
    const dio_entity *entity =
        dio_object_tid(object) == DIO_TID_ENTITY ? object : dio_object_entity(object);
    owner self = {.whole = entity ? entity : object,
                  .entity = entity,
                  .naming = entity ? naming_component(entity) : object};
    const dio_layer *layer = dio_object_layer(self.whole);
    const dio_scene *scene = dio_object_scene(self.whole);
    self.subject = dio_object_subject(object);
    const bool unnamed = self.naming && !self.subject.name;
    self.subject.owner_type = unnamed ? dio_object_type(self.naming) : NULL;
    self.subject.owner_sid = unnamed ? dio_object_sid(self.naming) : DIO_ID_NONE;
    self.subject.incoming = scene && scene->state != DIO_SCENE_STACKED;
    self.cosmetic = (layer && layer->cosmetic) || is_cosmetic_by_type(&self);
    return self;
}

static void visit_part(walk *self, owner *of, const void *object)
{
    dio_subject *subject = &of->subject;
    const dio_type *type = subject->type = dio_object_type(object);
    subject->type_name = type->name;
    subject->fields = type->fields ? type->fields : dio_fields_or_none(NULL);
    subject->data = object;
    subject->cosmetic = of->cosmetic || type->cosmetic;
    if (type->tid < DIO_TID_USER)
        self->visited[type->tid]++;
    self->visit(self->user, subject);
}

static void visit_whole(walk *self, owner *of)
{
    if (!of->entity)
        visit_part(self, of, of->whole);
    for (const void *part = NULL;
         of->entity && (part = dio_entity_next_component(of->entity, part));)
        visit_part(self, of, part);
}

static bool is_unnamed(const owner *of)
{
    return of->subject.owner_type != NULL;
}

static void visit_scene(const walk *self, const dio_scene *scene)
{
    self->visit(self->user, &(dio_subject){.kind = DIO_SUBJECT_SCENE,
                                           .name = scene->name,
                                           .type_name = scene->name,
                                           .uid = scene->uid,
                                           .fields = dio_fields_or_none(scene->desc.fields),
                                           .data = scene->data,
                                           .owner_sid = DIO_ID_NONE,
                                           .incoming = scene->state != DIO_SCENE_STACKED});
}

static bool any_scene(const dio_scene *scene)
{
    (void)scene;
    return true;
}

static void visit_named(void *self, const void *object)
{
    owner of = owner_of(object);
    visit_part(self, &of, object);
}

static void visit_cosmetic_objects(void *self, const void *const *objects, const dio_sid *sids,
                                   size_t count)
{
    (void)sids;
    for (size_t i = 0; i < count; i++) {
        owner of = owner_of(objects[i]);
        if (of.naming == objects[i] && is_unnamed(&of))
            visit_whole(self, &of);
    }
}

static void visit_cosmetic_layer(walk *self, const dio_layer *layer)
{
    for (const dio_membership *member = layer->group.newest; member; member = member->older) {
        const void *object = dio_record_object(member->record);
        owner of = owner_of(object);
        if (of.whole == object && is_unnamed(&of) && !is_cosmetic_by_type(&of))
            visit_whole(self, &of);
    }
}

static bool is_wanted(const walk *self, const dio_type *type)
{
    return !self->wanted || self->wanted(self->user, type, dio_objects_count(self->app, type));
}

static void visit_other_objects(void *self, const void *const *objects, const dio_sid *sids,
                                size_t count)
{
    (void)sids;
    for (size_t i = 0; i < count; i++) {
        const dio_entity *entity = dio_object_entity(objects[i]);
        const void *naming = entity ? naming_component(entity) : objects[i];
        const dio_type *type = dio_object_type(naming);
        if (type->cosmetic || (naming != objects[i] && is_wanted(self, type)))
            continue;
        owner of = owner_of(objects[i]);
        if (of.cosmetic || !is_unnamed(&of))
            continue;
        if (naming == objects[i])
            visit_whole(self, &of);
        else
            visit_part(self, &of, objects[i]);
    }
}

void dio_app_visit_all(dio_app *app, dio_type_test_fn *wanted, dio_subject_fn *visit, void *user)
{
    if (!app || !visit)
        return;
    walk self = {.app = app, .wanted = wanted, .visit = visit, .user = user};
    for (const dio_scene *scene = app->scenes->bottom; scene; scene = scene->above) {
        visit_scene(&self, scene);
        if (dio_scene_is_outgoing(scene))
            visit_scene(&self, scene->partner);
    }
    dio_objects_each_named(app, any_scene, visit_named, &self);
    for (const dio_type *type = NULL; (type = dio_objects_next_type(app, type));)
        if (type->cosmetic)
            dio_app_visit_type(app, type, visit_cosmetic_objects, &self);
    for (const dio_scene *scene = app->scenes->newest; scene; scene = scene->older)
        for (const dio_layer *layer = scene->first_layer; layer; layer = layer->next)
            if (layer->cosmetic)
                visit_cosmetic_layer(&self, layer);
    for (const dio_type *type = NULL; (type = dio_objects_next_type(app, type));)
        if (!type->cosmetic && type->tid >= DIO_TID_USER && is_wanted(&self, type))
            dio_app_visit_type(app, type, visit_other_objects, &self);
    /* These come last, as by then most have been visited with their entities. */
    for (const dio_type *type = NULL;
         (type = dio_objects_next_type(app, type)) && type->tid < DIO_TID_USER;)
        if (has_fields(type) && is_wanted(&self, type) &&
            self.visited[type->tid] < dio_objects_count(app, type))
            dio_app_visit_type(app, type, visit_other_objects, &self);
}
