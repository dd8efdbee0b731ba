#include "object/group.h"

#include "object/class.h"
#include "object/tree.h"

/* Whether something under the root goes where the root goes. */
static bool follows(const dio_record *record, const dio_group *roots_group)
{
    const dio_group *group = dio_group_of(record);
    return !group || group == roots_group;
}

static dio_record *next_follower(const dio_record *root, dio_record *at, const dio_group *from)
{
    at = dio_tree_next(root, at, true);
    while (at && !follows(at, from))
        at = dio_tree_next(root, at, false);
    return at;
}

bool dio_group_reserve(dio_record *root, dio_group *group)
{
    dio_app *app = dio_record_pool(root)->app;
    const dio_group *from = dio_group_of(root);
    if (from == group)
        return true;
    if (!group)
        return dio_membership_ensure(root) != NULL;
    size_t listed = 0;
    for (dio_record *at = root; at; at = next_follower(root, at, from)) {
        if (!dio_membership_ensure(at))
            return false;
        listed += dio_record_pool(at)->class->listed;
        DIO_EACH_PART(part, at)
            listed += dio_record_pool(part)->class->listed;
    }
    return dio_list_reserve(app, &group->updates, listed) &&
           dio_list_reserve(app, &group->draws, listed);
}

static void move(dio_record *record, dio_group *group)
{
    dio_membership *membership = dio_membership_of(record);
    if (!membership)
        return;
    dio_group_unlink(membership);
    if (group)
        dio_group_link(membership, group);
    dio_schedule_sync(record);
}

void dio_group_assign(dio_record *root, dio_group *group)
{
    const dio_membership *membership = dio_membership_of(root);
    const dio_group *from = membership ? membership->group : NULL;
    if (from == group)
        return;
    for (dio_record *at = root; at; at = next_follower(root, at, from)) {
        for (dio_record *part = NULL; (part = dio_record_next_component(at, part));)
            if (follows(part, from))
                move(part, group);
        move(at, group);
    }
}

void dio_group_release(dio_app *app, dio_group *group)
{
    while (group->newest)
        move(group->newest->record, NULL);
    dio_list_release(app, &group->updates);
    dio_list_release(app, &group->draws);
}
