#include "headless/explore/tree.h"

#include "replay/support/heap.h"

#include <stdlib.h>

static uint32_t add_node(dio_tree *tree, dio_place start, uint32_t depth)
{
    const uint32_t arrival = tree->count > 0 ? dio_tree_arrival(tree, start) : 0;
    uint32_t index = tree->unused;
    if (index) {
        tree->unused = tree->nodes[index].start.node;
    } else {
        index = (uint32_t)tree->count++;
        tree->nodes =
            dio_heap_reserve(tree->nodes, &tree->capacity, tree->count, sizeof(dio_tree_node));
    }
    tree->nodes[index] =
        (dio_tree_node){.start = start, .depth = depth, .arrivals = {arrival, arrival}};
    return index;
}

void dio_tree_start(dio_tree *tree)
{
    add_node(tree, (dio_place){0}, 0);
    tree->nodes[0].kept = true;
}

void dio_tree_free(dio_tree *tree)
{
    free(tree->nodes);
    *tree = (dio_tree){0};
}

dio_place dio_tree_add(dio_tree *tree, dio_place place, const dio_step *step, bool branches)
{
    const uint32_t *arrivals = tree->nodes[place.node].arrivals;
    if (branches || place.steps == DIO_NODE_STEPS || arrivals[0] != arrivals[1])
        place = (dio_place){add_node(tree, place, dio_tree_depth(tree, place)), 0};
    dio_tree_node *node = &tree->nodes[place.node];
    node->steps[node->count++] = *step;
    return (dio_place){place.node, node->count};
}

void dio_tree_arrive(dio_tree *tree, dio_place end, uint32_t arrival)
{
    tree->nodes[end.node].arrivals[1] = arrival;
}

uint32_t dio_tree_arrival(const dio_tree *tree, dio_place place)
{
    const dio_tree_node *node = &tree->nodes[place.node];
    return node->arrivals[place.steps == node->count];
}

void dio_tree_keep(dio_tree *tree, dio_place place)
{
    for (uint32_t index = place.node; !tree->nodes[index].kept;
         index = tree->nodes[index].start.node)
        tree->nodes[index].kept = true;
}

void dio_tree_prune(dio_tree *tree, dio_place end)
{
    for (uint32_t index = end.node; !tree->nodes[index].kept;) {
        const uint32_t parent = tree->nodes[index].start.node;
        tree->nodes[index].start.node = tree->unused;
        tree->unused = index;
        index = parent;
    }
}

uint32_t dio_tree_depth(const dio_tree *tree, dio_place place)
{
    return tree->nodes[place.node].depth + place.steps;
}

dio_place dio_tree_back(const dio_tree *tree, dio_place place, uint32_t steps)
{
    for (; place.node && steps >= place.steps; place = tree->nodes[place.node].start)
        steps -= place.steps;
    return (dio_place){place.node, place.node ? place.steps - steps : 0};
}

dio_step dio_tree_last_step(const dio_tree *tree, dio_place place)
{
    return place.node ? tree->nodes[place.node].steps[place.steps - 1] : (dio_step){0};
}

void dio_tree_read(const dio_tree *tree, dio_place place, uint32_t depth, dio_steps *steps)
{
    steps->count = dio_tree_depth(tree, place) - depth;
    steps->items = dio_heap_reserve(steps->items, &steps->capacity, steps->count, sizeof(dio_step));
    for (size_t index = steps->count; index > 0; place = dio_tree_back(tree, place, 1))
        steps->items[--index] = dio_tree_last_step(tree, place);
}
