#include "object/membership.h"

#include "base/memory.h"
#include "object/class.h"

enum { BLOCK_SIZE = 64 };

struct dio_membership_block {
    struct dio_membership_block *older;
    dio_membership memberships[BLOCK_SIZE];
};

void dio_membership_make_spare(dio_objects *objects, dio_membership *membership)
{
    membership->older = objects->spare_memberships;
    objects->spare_memberships = membership;
}

static bool reserve(dio_app *app, dio_chunk *chunk, size_t count)
{
    dio_objects *objects = app->objects;
    if (!chunk->memberships)
        chunk->memberships = dio_memory_new(app, chunk->capacity, sizeof *chunk->memberships);
    if (!chunk->memberships)
        return false;
    for (const dio_membership *spare = objects->spare_memberships; spare && count;
         spare = spare->older)
        count--;
    for (size_t added = 0; added < count; added += BLOCK_SIZE) {
        struct dio_membership_block *block = dio_memory_resize(app, NULL, 1, sizeof *block);
        if (!block)
            return false;
        block->older = objects->membership_blocks;
        objects->membership_blocks = block;
        for (size_t i = BLOCK_SIZE; i-- > 0;)
            dio_membership_make_spare(objects, &block->memberships[i]);
    }
    return true;
}

bool dio_membership_reserve(dio_pool *pool, size_t count)
{
    return reserve(pool->app, dio_slot_next(&pool->app->objects->slabs, pool).chunk, count);
}

dio_membership *dio_membership_ensure(dio_record *record)
{
    dio_membership *membership = dio_membership_of(record);
    if (membership)
        return membership;
    dio_chunk *chunk = dio_chunk_of(record);
    dio_app *app = chunk->pool->app;
    if (!reserve(app, chunk, 1))
        return NULL;
    membership = app->objects->spare_memberships;
    app->objects->spare_memberships = membership->older;
    *membership = (dio_membership){.record = record};
    chunk->memberships[dio_record_slot(record)] = membership;
    dio_record_set(record, DIO_FLAG_MEMBERSHIP, true);
    return membership;
}

void dio_memberships_release(dio_app *app)
{
    while (app->objects->membership_blocks) {
        struct dio_membership_block *block = app->objects->membership_blocks;
        app->objects->membership_blocks = block->older;
        dio_memory_free(app, block);
    }
}

dio_group *dio_group_of(const dio_record *record)
{
    const dio_membership *membership = dio_membership_of(record);
    if (!membership && dio_record_role(record) == DIO_ROLE_COMPONENT &&
        dio_record_has(record, DIO_FLAG_LIVE))
        membership = dio_membership_of(dio_record_entity(record));
    return membership ? membership->group : NULL;
}

void dio_group_unlink(dio_membership *membership)
{
    dio_group *group = membership->group;
    if (!group)
        return;
    const dio_class *class = dio_record_pool(membership->record)->class;
    group->updates.registered -= class->updates;
    group->draws.registered -= class->type->draw != NULL;
    *(membership->newer ? &membership->newer->older : &group->newest) = membership->older;
    if (membership->older)
        membership->older->newer = membership->newer;
    membership->group = NULL;
}

void dio_group_link(dio_membership *membership, dio_group *group)
{
    const dio_pool *pool = dio_record_pool(membership->record);
    group->updates.registered += pool->class->updates;
    group->draws.registered += pool->type->draw != NULL;
    membership->group = group;
    membership->group_rank = ++pool->app->objects->last_rank;
    membership->newer = NULL;
    membership->older = group->newest;
    if (group->newest)
        group->newest->newer = membership;
    group->newest = membership;
}
