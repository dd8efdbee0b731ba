/* Which colliders are at a point or in an area. */
#include "base/status.h"
#include "collision/body.h"

typedef struct query {
    const dio_colliders *colliders;
    dio_shape area;
    bool point;
    uint32_t mask;
    dio_collider *found; /* while the search runs, a heap with the newest on top */
    size_t capacity, count;
} query;

/* Puts a collider in the heap's empty top, from where it sinks to its place. */
static void sift_down(dio_collider *heap, size_t count, dio_collider collider)
{
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].id > heap[child].id;
        if (heap[child].id < collider.id)
            break;
        heap[at] = heap[child];
    }
    heap[at] = collider;
}

static void keep_if_among_oldest(query *self, dio_collider collider)
{
    dio_collider *heap = self->found;
    size_t at = self->count++;
    if (at < self->capacity) {
        for (; at > 0 && heap[(at - 1) / 2].id < collider.id; at = (at - 1) / 2)
            heap[at] = heap[(at - 1) / 2];
        heap[at] = collider;
    } else if (self->capacity > 0 && collider.id < heap[0].id) {
        sift_down(heap, self->capacity, collider);
    }
}

static bool matches(const query *self, const dio_shape *shape)
{
    /* Boxes side by side must share out the points of their common edge. */
    if (self->point && shape->kind == DIO_SHAPE_BOX)
        return dio_rect_contains(dio_xywh(shape->at.x, shape->at.y, shape->size.x, shape->size.y),
                                 self->area.at);
    return dio_shapes_meet(shape, &self->area);
}

static void try_slot(void *user, uint32_t slot)
{
    query *self = user;
    const dio_body *body = &self->colliders->bodies[slot];
    if ((body->layers & self->mask) && matches(self, &body->shape))
        keep_if_among_oldest(self, (dio_collider){body->id});
}

static size_t run(const char *caller, query *self)
{
    if (!self->colliders)
        return 0;
    const char *fault = dio_shape_fault(&self->area);
    if (!fault && !self->found && self->capacity > 0)
        fault = "the place for what is found is NULL";
    if (fault) {
        dio_misuse_log(self->colliders->app, caller, "%s", fault);
        return 0;
    }
    const dio_bounds bounds = dio_shape_bounds(&self->area);
    dio_grid_visit(&self->colliders->grid, &bounds, 0, try_slot, self);
    for (size_t kept = self->count < self->capacity ? self->count : self->capacity; kept > 1;) {
        const dio_collider youngest = self->found[0];
        kept--;
        sift_down(self->found, kept, self->found[kept]);
        self->found[kept] = youngest;
    }
    return self->count;
}

size_t dio_colliders_at(const dio_colliders *colliders, dio_vec2 point, uint32_t mask,
                        dio_collider *found, size_t capacity)
{
    return run(__func__,
               &(query){colliders, dio_shape_circle(point, 0), true, mask, found, capacity, 0});
}

size_t dio_colliders_in(const dio_colliders *colliders, dio_shape area, uint32_t mask,
                        dio_collider *found, size_t capacity)
{
    return run(__func__, &(query){colliders, area, false, mask, found, capacity, 0});
}
