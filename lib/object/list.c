#include "object/list.h"

#include "base/memory.h"

bool dio_list_reserve(dio_app *app, dio_list *list, size_t more)
{
    /* Twice the registered count leaves room for gaps and for sorting, so that compaction is
     * amortized.
     */
    const size_t needed = (list->registered + list->moving_count + more) * 2 + 2;
    if (more == 0 || needed <= list->capacity)
        return true;
    size_t capacity = list->capacity;
    return dio_memory_grow(app, &list->entries, &capacity, needed, sizeof *list->entries) &&
           dio_memory_grow(app, &list->nodes, &list->capacity, needed, sizeof *list->nodes);
}

static void move(dio_list *list, size_t to, size_t from)
{
    list->entries[to] = list->entries[from];
    list->nodes[to] = list->nodes[from];
    list->nodes[to]->index = to;
}

static void close_gaps(dio_list *list)
{
    size_t kept = 0;
    size_t sorted = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!list->nodes[i])
            continue;
        if (kept != i)
            move(list, kept, i);
        kept++;
        sorted += i < list->sorted;
    }
    list->count = kept;
    list->sorted = sorted;
    list->gaps = 0;
}

static void sift_down(dio_list_node **heap, size_t count, size_t at)
{
    dio_list_node *sinking = heap[at];
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1]->rank > heap[child]->rank;
        if (heap[child]->rank < sinking->rank)
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

/* The unsorted entries move to spare room, are made a heap, and are merged in from the back. */
static void merge_unsorted(dio_list *list)
{
    size_t late = list->count - list->sorted;
    for (size_t i = 0; i < late; i++)
        move(list, list->count + i, list->sorted + i);
    dio_list_node **heap = list->nodes + list->count;
    for (size_t i = late / 2; i-- > 0;)
        sift_down(heap, late, i);
    for (size_t early = list->sorted; late > 0;) {
        const size_t to = early + late - 1;
        if (early > 0 && list->nodes[early - 1]->rank > heap[0]->rank) {
            move(list, to, --early);
            continue;
        }
        list->entries[to] = list->entries[heap[0]->index];
        list->nodes[to] = heap[0];
        heap[0]->index = to;
        heap[0] = heap[--late];
        sift_down(heap, late, 0);
    }
    list->sorted = list->count;
}

static void compact(dio_list *list)
{
    close_gaps(list);
    merge_unsorted(list);
    list->last_rank = list->count ? list->nodes[list->count - 1]->rank : 0;
}

void dio_list_sort(dio_list *list)
{
    if (list->sorted < list->count || list->gaps * 4 > list->count)
        compact(list);
}

void dio_list_add(dio_list *list, dio_list_node *node, dio_entry entry)
{
    if (2 * list->count - list->sorted + 2 > list->capacity)
        compact(list);
    if (list->sorted == list->count && node->rank >= list->last_rank) {
        list->sorted++;
        list->last_rank = node->rank;
    }
    node->list = list;
    node->index = list->count++;
    node->elapsed -= list->clock;
    list->entries[node->index] = entry;
    list->nodes[node->index] = node;
}

static void do_nothing(dio_app *app, void *self, float dt)
{
    (void)app, (void)self, (void)dt;
}

void dio_list_remove(dio_list_node *node)
{
    dio_list *list = node->list;
    if (!list)
        return;
    node->elapsed = dio_list_node_elapsed(node);
    node->list = NULL;
    node->animated_in = 0;
    list->moving_count -= node->moving;
    node->moving = false;
    list->entries[node->index] = (dio_entry){do_nothing, NULL};
    list->nodes[node->index] = NULL;
    list->gaps++;
}

void dio_list_walk(dio_app *app, dio_list *list, float dt)
{
    dio_list_sort(list);
    list->walks++;
    list->dt = dt;
    /* A hook that registers an object can move the entries, so they are found afresh each time. */
#ifdef __GNUC__
#pragma GCC unroll 16 /* a sixth faster, and the same wherever the linker puts the loop */
#endif
    for (size_t i = 0, count = list->count; i < count; i++) {
        list->ticked = i;
        list->entries[i].run(app, list->entries[i].self, dt);
    }
    list->clock += (double)dt;
    list->dt = 0;
    list->ticked = 0;
}

double dio_list_node_elapsed(const dio_list_node *node)
{
    const dio_list *list = node->list;
    if (!list)
        return node->elapsed;
    return node->elapsed + list->clock + (node->index < list->ticked ? (double)list->dt : 0);
}

void dio_list_release(dio_app *app, dio_list *list)
{
    /* One that is waiting to move elsewhere still has its node here. */
    for (size_t i = 0; i < list->count; i++)
        if (list->nodes[i])
            dio_list_remove(list->nodes[i]);
    dio_memory_free(app, list->entries);
    dio_memory_free(app, list->nodes);
}
