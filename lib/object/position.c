#include "object/position.h"

#include "object/state.h"
#include "object/tree.h"

#include <math.h>

/* Up to this depth, walking to the root is as quick as anything else. */
enum { SHALLOW = 32 };
/* Floats hold every whole number below this. */
static const double exact_limit = 0x1p24;

dio_vec2 dio_entity_position(const dio_entity *entity)
{
    return dio_entity_is(entity, __func__) ? entity->transform->position : dio_xy(0, 0);
}

dio_vec2 dio_entity_world_position(const dio_entity *entity)
{
    return dio_entity_is(entity, __func__) ? dio_position_in_world(entity) : dio_xy(0, 0);
}

static dio_descent descend(dio_descent above, float position)
{
    const double sum = above.sum + (double)position;
    return (dio_descent){sum, (float)sum < above.least ? (float)sum : above.least,
                         (float)sum > above.greatest ? (float)sum : above.greatest};
}

/* Leaves out the root, whose position is added last and so can be added just as it would be. */
static void sum_from_parent(dio_entity *entity, uint64_t stretch)
{
    static const dio_node root = {.whole = true};
    const dio_node *above = entity->parent->parent ? dio_entity_node(entity->parent) : &root;
    const dio_vec2 position = entity->transform->position;
    dio_node *node = dio_entity_node(entity);
    node->stretch = stretch;
    node->depth = above->depth + 1;
    node->root = above == &root ? entity->parent : above->root;
    node->whole =
        above->whole && floorf(position.x) == position.x && floorf(position.y) == position.y;
    node->axes[0] = descend(above->axes[0], position.x);
    node->axes[1] = descend(above->axes[1], position.y);
}

/* Brings the nodes from the root down to an entity up to date. On the way up, each parent pointer
 * is turned to point down, and on the way down it is turned back, so that no stack is needed. */
static void sum_from_root(dio_entity *entity, uint64_t stretch)
{
    dio_entity *below = NULL;
    while (entity->parent && dio_entity_node(entity)->stretch != stretch) {
        dio_entity *parent = entity->parent;
        entity->parent = below;
        below = entity;
        entity = parent;
    }
    while (below) {
        dio_entity *next = below->parent;
        below->parent = entity;
        sum_from_parent(below, stretch);
        entity = below;
        below = next;
    }
}

/* How far the sum from the entity up can be from the sum from the root down. Each of its additions
 * is off by at most 2^-24 of a partial sum, and those are differences of sums on the way down. */
static double error_of(const dio_node *node, size_t axis)
{
    const double span = (double)node->axes[axis].greatest - (double)node->axes[axis].least;
    if (node->whole && span < exact_limit / 2)
        return 0;
    const double share = ((double)node->depth + 2) / exact_limit;
    return share < 0.25 ? 1.5 * share * span : (double)INFINITY;
}

static bool is_shallow(const dio_entity *entity)
{
    for (int32_t depth = 0; entity && depth <= SHALLOW; depth++)
        entity = entity->parent;
    return !entity;
}

dio_position_range dio_position_estimate(const dio_entity *entity)
{
    dio_objects *objects = dio_chunk_of(entity)->pool->app->objects;
    const dio_node *parent = entity->parent ? dio_entity_node(entity->parent) : NULL;
    const bool deep = parent && (parent->stretch == objects->stretch || !is_shallow(entity));
    /* Sums pay only if they are used again, so the first entity of a stretch goes without. */
    if (deep && objects->stretch_estimated == objects->stretch) {
        sum_from_root((dio_entity *)entity, objects->stretch);
        const dio_node *node = dio_entity_node(entity);
        const double x = node->axes[0].sum, y = node->axes[1].sum;
        const double error_x = error_of(node, 0), error_y = error_of(node, 1);
        const dio_vec2 root = node->root->transform->position;
        if (fabs(x) + fabs(y) + error_x + error_y < exact_limit)
            return (dio_position_range){
                dio_vec2_add(dio_xy((float)(x - error_x), (float)(y - error_y)), root),
                dio_vec2_add(dio_xy((float)(x + error_x), (float)(y + error_y)), root)};
    }
    if (deep)
        objects->stretch_estimated = objects->stretch;
    const dio_vec2 exact = dio_position_in_world(entity);
    return (dio_position_range){exact, exact};
}
