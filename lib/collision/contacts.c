/* Finding the pairs that overlap, and signalling how they differ from those of the last step. */
#include "base/app.h"
#include "base/memory.h"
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
    return colliders->bodies[other].changed;
}

static void try_pair(void *user, uint32_t other)
{
    search *self = user;
    if (self->failed || is_found_by_other(self, other))
        return;
    const dio_body *one = &self->colliders->bodies[self->slot];
    const dio_body *two = &self->colliders->bodies[other];
    const dio_body *a = one->id < two->id ? one : two, *b = one->id < two->id ? two : one;
    if (!(a->layers & b->mask) || !(b->layers & a->mask) || !dio_shapes_meet(&a->shape, &b->shape))
        return;
    dio_contacts *found = &self->colliders->found;
    self->failed =
        !DIO_RESERVE(self->colliders->app, found->items, found->capacity, found->count + 1);
    if (!self->failed)
        found->items[found->count++] = (dio_contact){a->id, b->id, a->owner, b->owner};
}

static bool find_pairs(dio_colliders *colliders)
{
    search self = {.colliders = colliders,
                   .everything = colliders->changed_count * FEW_CHANGED > colliders->slot_count};
    const size_t count = self.everything ? colliders->slot_count : colliders->changed_count;
    colliders->found.count = 0;
    for (uint32_t i = 0; i < count && !self.failed; i++) {
        self.slot = self.everything ? i : colliders->changed[i];
        const dio_grid_entry *entry = &colliders->grid.entries[self.slot];
        if (entry->present)
            dio_grid_visit(&colliders->grid, &entry->bounds, self.everything ? entry->level : 0,
                           try_pair, &self);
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

static bool add_signal(dio_colliders *colliders, size_t *count, dio_signal_kind kind,
                       const dio_contact *pair)
{
    if (!DIO_RESERVE(colliders->app, colliders->signals, colliders->signal_capacity, *count + 1))
        return false;
    dio_signal *added = &colliders->signals[(*count)++];
    *added = (dio_signal){
        .kind = kind,
        .collision = {
            .a = {pair->a}, .b = {pair->b}, .owner_a = pair->owner_a, .owner_b = pair->owner_b}};
    if (kind == DIO_SIGNAL_COLLISION_ENTER)
        dio_shapes_separate(&colliders->bodies[dio_slot_of(pair->a)].shape,
                            &colliders->bodies[dio_slot_of(pair->b)].shape,
                            &added->collision.normal, &added->collision.depth);
    return true;
}

static bool has_changed(const dio_colliders *colliders, const dio_contact *pair)
{
    return colliders->bodies[dio_slot_of(pair->a)].changed ||
           colliders->bodies[dio_slot_of(pair->b)].changed;
}

/* Puts all present pairs in the spare list, and leaves only the new ones in the found list. */
static bool signal_exits(dio_colliders *colliders, size_t *count)
{
    const dio_contacts *old = &colliders->contacts;
    dio_contacts *found = &colliders->found, *present = &colliders->spare;
    size_t entered = 0;
    present->count = 0;
    for (size_t i = 0, j = 0; i < old->count || j < found->count;) {
        if (i == old->count || (j < found->count && precedes(&found->items[j], &old->items[i]))) {
            present->items[present->count++] = found->items[entered++] = found->items[j++];
            continue;
        }
        const dio_contact *pair = &old->items[i++];
        const bool found_again = j < found->count && !precedes(pair, &found->items[j]);
        j += found_again;
        if (found_again || !has_changed(colliders, pair))
            present->items[present->count++] = *pair;
        else if (!add_signal(colliders, count, DIO_SIGNAL_COLLISION_EXIT, pair))
            return false;
    }
    found->count = entered;
    return true;
}

static bool update(dio_colliders *colliders, size_t *count)
{
    dio_app *app = colliders->app;
    dio_contacts *found = &colliders->found, *spare = &colliders->spare;
    if (!find_pairs(colliders))
        return false;
    /* The three lists trade places, so they grow together: a steady scene then stops allocating. */
    dio_contacts *lists[] = {found, spare, &colliders->contacts};
    const size_t most = found->count + colliders->contacts.count;
    for (size_t i = 0; i < DIO_COUNT(lists); i++)
        if (!DIO_RESERVE(app, lists[i]->items, lists[i]->capacity, most))
            return false;
    sort(found, spare);
    if (!signal_exits(colliders, count))
        return false;
    for (size_t i = 0; i < found->count; i++)
        if (!add_signal(colliders, count, DIO_SIGNAL_COLLISION_ENTER, &found->items[i]))
            return false;
    swap(&colliders->contacts, spare);
    while (colliders->changed_count > 0)
        colliders->bodies[colliders->changed[--colliders->changed_count]].changed = false;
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
