/*
 * Which pairs have ceased or begun to overlap since the last step. Each slot lists its contacts, so
 * a step looks only at those of the colliders that have changed.
 */
#include "base/app.h"
#include "base/hints.h"
#include "base/memory.h"
#include "base/status.h"
#include "collision/body.h"
#include "collision/colliders.h"

/* With less than this share of the colliders changed, only those are looked at. */
enum { FEW_CHANGED = 4 };

typedef struct search {
    dio_colliders *colliders;
    uint32_t slot;
    bool everything; /* every slot is searched from, each at its own level and above */
    bool failed;
} search;

static bool precedes(const dio_contact *first, const dio_contact *second)
{
    return first->a != second->a ? first->a < second->a : first->b < second->b;
}

/* Where both of a pair would find the other, the lower slot does. */
static bool is_found_by_other(const search *self, uint32_t other)
{
    const dio_colliders *colliders = self->colliders;
    if (other >= self->slot)
        return other == self->slot;
    if (self->everything)
        return colliders->grid.entries[other].level == colliders->grid.entries[self->slot].level;
    return colliders->slots[other].changed;
}

static bool add(dio_app *app, dio_contacts *list, dio_contact contact)
{
    if (!DIO_RESERVE(app, list->items, list->capacity, list->count + 1))
        return false;
    list->items[list->count++] = contact;
    return true;
}

static uint32_t slot_at(const dio_contact *pair, uint32_t side)
{
    return dio_slot_of(side ? pair->b : pair->a);
}

/* `a` is the older. */
static bool meet(const dio_body *a, const dio_body *b)
{
    return (a->layers & b->mask) && (b->layers & a->mask) && dio_shapes_meet(&a->shape, &b->shape);
}

static bool still_meets(const dio_colliders *colliders, const dio_contact *pair)
{
    const uint32_t a = dio_slot_of(pair->a), b = dio_slot_of(pair->b);
    return colliders->bodies[a].id == pair->a && colliders->bodies[b].id == pair->b &&
           dio_grid_touching(&colliders->grid, a, b) &&
           meet(&colliders->bodies[a], &colliders->bodies[b]);
}

/* Lists a slot's contacts that have ended, and leaves each edge where try_pair() will look. */
static void check_contacts(search *self)
{
    dio_colliders *colliders = self->colliders;
    dio_slot_state *slots = colliders->slots;
    for (uint32_t link = slots[self->slot].first_edge; link && !self->failed;) {
        const dio_edge *edge = &colliders->edges[link / 2];
        const uint32_t other = slot_at(&edge->contact, 1 - link % 2);
        slots[other].shared_edge = link / 2 & INT32_MAX;
        /* Where both have changed, the lower slot looks. */
        if (slots[self->slot].changed && (self->slot < other || !slots[other].changed) &&
            !still_meets(colliders, &edge->contact))
            self->failed = !add(colliders->app, &colliders->exits, edge->contact);
        link = edge->next[link % 2];
    }
}

static bool is_known(const search *self, uint32_t other, uint64_t a, uint64_t b)
{
    const dio_colliders *colliders = self->colliders;
    if (!colliders->slots[self->slot].first_edge)
        return false;
    const uint32_t index = colliders->slots[other].shared_edge;
    return index && colliders->edges[index].contact.a == a &&
           colliders->edges[index].contact.b == b;
}

static void try_pair(void *user, uint32_t other)
{
    search *self = user;
    dio_colliders *colliders = self->colliders;
    if (self->failed || is_found_by_other(self, other))
        return;
    const dio_body *one = &colliders->bodies[self->slot], *two = &colliders->bodies[other];
    const dio_body *a = one->id < two->id ? one : two, *b = one->id < two->id ? two : one;
    if (!is_known(self, other, a->id, b->id) && meet(a, b))
        self->failed = !add(colliders->app, &colliders->enters,
                            (dio_contact){a->id, b->id, a->owner, b->owner, 0});
}

/* A slot's edge and the body at its other end lie anywhere, so they are fetched some slots ahead.
 */
static DIO_INLINE void prefetch_contacts(const dio_colliders *colliders, uint32_t slot)
{
    if (colliders->contact_count == 0 || slot + 2 >= colliders->slot_count)
        return;
    const dio_edge *later = &colliders->edges[colliders->slots[slot + 2].first_edge / 2];
    DIO_PREFETCH(later);
    DIO_PREFETCH(&later->next);
    const uint32_t link = colliders->slots[slot + 1].first_edge;
    if (link) {
        const uint32_t other = slot_at(&colliders->edges[link / 2].contact, 1 - link % 2);
        DIO_PREFETCH(&colliders->slots[other]);
        DIO_PREFETCH(&colliders->grid.entries[other]);
        DIO_PREFETCH(&colliders->bodies[other]);
        DIO_PREFETCH(&colliders->bodies[other].mask);
    }
}

static bool find_changes(dio_colliders *colliders)
{
    search self = {.colliders = colliders,
                   .everything = colliders->changed_count * FEW_CHANGED > colliders->slot_count};
    const size_t count = self.everything ? colliders->slot_count : colliders->changed_count;
    colliders->exits.count = colliders->enters.count = 0;
    for (uint32_t i = 0; i < count && !self.failed; i++) {
        self.slot = self.everything ? i : colliders->changed[i];
        const int32_t level = self.everything ? colliders->grid.entries[self.slot].level : 0;
        if (self.everything)
            prefetch_contacts(colliders, i);
        check_contacts(&self);
        dio_grid_visit_near(&colliders->grid, self.slot, level, try_pair, &self);
    }
    return !self.failed;
}

static void swap(dio_contacts *one, dio_contacts *two)
{
    const dio_contacts held = *one;
    *one = *two;
    *two = held;
}

static void merge(const dio_contact *first, size_t first_count, const dio_contact *second,
                  size_t second_count, dio_contact *merged)
{
    for (size_t i = 0, j = 0; i < first_count || j < second_count;) {
        const bool take_second =
            i == first_count || (j < second_count && precedes(&second[j], &first[i]));
        *merged++ = take_second ? second[j++] : first[i++];
    }
}

/* qsort() may allocate, and the spare list is at hand. */
static void sort(dio_contacts *list, dio_contacts *spare)
{
    const size_t count = list->count;
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start < count; start += 2 * run) {
            const size_t middle = start + run < count ? start + run : count;
            const size_t end = middle + run < count ? middle + run : count;
            merge(list->items + start, middle - start, list->items + middle, end - middle,
                  spare->items + start);
        }
        spare->count = count;
        swap(list, spare);
    }
}

static void link_edge(dio_colliders *colliders, const dio_contact *pair)
{
    uint32_t index = colliders->first_free_edge;
    if (index)
        colliders->first_free_edge = colliders->edges[index].next[0];
    else
        index = (uint32_t)++colliders->edge_count;
    dio_edge *edge = &colliders->edges[index];
    *edge = (dio_edge){.contact = *pair};
    edge->contact.edge = index;
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t *first = &colliders->slots[slot_at(pair, side)].first_edge;
        edge->next[side] = *first;
        if (*first)
            colliders->edges[*first / 2].previous[*first % 2] = 2 * index + side;
        *first = 2 * index + side;
    }
    colliders->contact_count++;
}

static void unlink_edge(dio_colliders *colliders, uint32_t index)
{
    dio_edge *edge = &colliders->edges[index];
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t previous = edge->previous[side], next = edge->next[side];
        *(previous ? &colliders->edges[previous / 2].next[previous % 2]
                   : &colliders->slots[slot_at(&edge->contact, side)].first_edge) = next;
        if (next)
            colliders->edges[next / 2].previous[next % 2] = previous;
    }
    *edge = (dio_edge){.next[0] = colliders->first_free_edge};
    colliders->first_free_edge = index;
    colliders->contact_count--;
}

static dio_signal signal_of(const dio_colliders *colliders, dio_signal_kind kind,
                            const dio_contact *pair)
{
    dio_signal signal = {
        .kind = kind,
        .collision = {
            .a = {pair->a}, .b = {pair->b}, .owner_a = pair->owner_a, .owner_b = pair->owner_b}};
    if (kind == DIO_SIGNAL_COLLISION_ENTER)
        dio_shapes_separate(&colliders->bodies[dio_slot_of(pair->a)].shape,
                            &colliders->bodies[dio_slot_of(pair->b)].shape,
                            &signal.collision.normal, &signal.collision.depth);
    return signal;
}

static bool reserve(dio_colliders *colliders)
{
    dio_app *app = colliders->app;
    const size_t changes = colliders->exits.count + colliders->enters.count;
    const size_t edges = colliders->contact_count + colliders->enters.count + 1;
    /* The three lists trade places, so they grow together: a steady scene then stops allocating. */
    dio_contacts *lists[] = {&colliders->exits, &colliders->enters, &colliders->spare};
    for (size_t i = 0; i < DIO_COUNT(lists); i++)
        if (!DIO_RESERVE(app, lists[i]->items, lists[i]->capacity, changes))
            return false;
    if (edges > UINT32_MAX / 2) {
        dio_error_log(app, "out of memory: too many colliders overlap");
        return false;
    }
    return DIO_RESERVE(app, colliders->signals, colliders->signal_capacity, changes) &&
           DIO_RESERVE(app, colliders->edges, colliders->edge_capacity, edges);
}

static bool update(dio_colliders *colliders, size_t *count)
{
    dio_contacts *exits = &colliders->exits, *enters = &colliders->enters;
    if (!find_changes(colliders) || !reserve(colliders))
        return false;
    sort(exits, &colliders->spare);
    sort(enters, &colliders->spare);
    for (size_t i = 0; i < exits->count; i++) {
        const dio_contact *pair = &exits->items[i];
        colliders->signals[(*count)++] = signal_of(colliders, DIO_SIGNAL_COLLISION_EXIT, pair);
        unlink_edge(colliders, pair->edge);
    }
    for (size_t i = 0; i < enters->count; i++) {
        const dio_contact *pair = &enters->items[i];
        colliders->signals[(*count)++] = signal_of(colliders, DIO_SIGNAL_COLLISION_ENTER, pair);
        link_edge(colliders, pair);
    }
    while (colliders->changed_count > 0)
        colliders->slots[colliders->changed[--colliders->changed_count]].changed = false;
    return true;
}

dio_status dio_colliders_step(dio_colliders *colliders, const dio_signal **signals, size_t *count)
{
    size_t made = 0;
    colliders->epoch += colliders->epoch_frame <= colliders->app->frame;
    colliders->epoch_frame = colliders->app->frame + 1;
    const bool done = colliders->changed_count == 0 || update(colliders, &made);
    *signals = colliders->signals;
    *count = done ? made : 0;
    return done ? DIO_OK : DIO_ERR_MEMORY;
}
