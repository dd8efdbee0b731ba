/* Signals and queries, against trying every pair. */
#include "tests/collision/world.h"

#include <stdlib.h>
#include <string.h>

enum { MOST = 120, ROUNDS = 60, KEPT = 5 };

/* Indexed by owner, so a collider that replaces another takes its row. */
typedef struct model {
    dio_colliders *colliders;
    dio_random random;
    float far;
    dio_collider handles[MOST];
    dio_collider_desc descs[MOST];
    int signalled[MOST][MOST];
    int overlaps;
} model;

static dio_shape any_shape(model *self)
{
    static const float sizes[] = {3, 8, 16, 16, 30, 30, 64, 500};
    const dio_shape_kind kind = dio_random_int(&self->random, 0, 3);
    const float size = sizes[dio_random_int(&self->random, 0, 7)];
    return random_shape(&self->random, kind, dio_xy(self->far, self->far), 100, size);
}

static void change(model *self, int i)
{
    dio_collider_desc *desc = &self->descs[i];
    const int choice = dio_random_int(&self->random, 0, 9);
    if (!self->handles[i].id) {
        *desc = (dio_collider_desc){.shape = any_shape(self), .layers = 1 + choice % 3, .mask = 3};
        self->handles[i] = dio_collider_add(self->colliders, i, desc);
    } else if (choice == 0) {
        dio_collider_remove(self->colliders, self->handles[i]);
        self->handles[i].id = 0;
    } else if (choice == 1) {
        desc->mask = dio_random_int(&self->random, 0, 3);
        dio_collider_set_filter(self->colliders, self->handles[i], desc->layers, desc->mask);
    } else if (choice == 2) {
        desc->shape = any_shape(self);
        dio_collider_set_shape(self->colliders, self->handles[i], desc->shape);
    } else {
        desc->shape.at.x += (float)dio_random_int(&self->random, -9, 9);
        desc->shape.at.y += (float)dio_random_int(&self->random, -9, 9);
        dio_collider_set_position(self->colliders, self->handles[i], desc->shape.at);
    }
}

static bool is_in_order(const dio_signal *first, const dio_signal *second)
{
    const dio_collision *one = &first->collision, *two = &second->collision;
    if (first->kind != second->kind)
        return first->kind == DIO_SIGNAL_COLLISION_EXIT;
    return one->a.id < two->a.id || (one->a.id == two->a.id && one->b.id < two->b.id);
}

static int wrong_signals(model *self)
{
    const dio_signal *signals = NULL;
    size_t count = 0;
    int wrong = dio_colliders_step(self->colliders, &signals, &count) != DIO_OK;
    for (size_t i = 0; i < count; i++) {
        const dio_collision *pair = &signals[i].collision;
        wrong += pair->a.id >= pair->b.id || (i > 0 && !is_in_order(&signals[i - 1], &signals[i]));
        const int step = signals[i].kind == DIO_SIGNAL_COLLISION_ENTER ? 1 : -1;
        self->signalled[pair->owner_a][pair->owner_b] += step;
        self->signalled[pair->owner_b][pair->owner_a] += step;
    }
    for (int i = 0; i < MOST; i++) {
        for (int j = 0; j < i; j++) {
            const dio_collider_desc *a = &self->descs[i], *b = &self->descs[j];
            const bool overlap = self->handles[i].id && self->handles[j].id &&
                                 (a->layers & b->mask) && (b->layers & a->mask) &&
                                 dio_shape_overlap(a->shape, b->shape, NULL, NULL);
            wrong += self->signalled[i][j] != overlap;
            self->overlaps += overlap;
        }
    }
    return wrong;
}

static int by_age(const void *a, const void *b)
{
    return ((const dio_collider *)a)->id < ((const dio_collider *)b)->id ? -1 : 1;
}

static bool query_is_right(model *self)
{
    const dio_shape area = any_shape(self);
    dio_collider wanted[MOST], found[MOST], few[KEPT];
    size_t count = 0;
    for (int i = 0; i < MOST; i++)
        if (self->handles[i].id && (self->descs[i].layers & 2) &&
            dio_shape_overlap(area, self->descs[i].shape, NULL, NULL))
            wanted[count++] = self->handles[i];
    qsort(wanted, count, sizeof *wanted, by_age);
    return dio_colliders_in(self->colliders, area, 2, found, MOST) == count &&
           dio_colliders_in(self->colliders, area, 2, few, KEPT) == count &&
           memcmp(found, wanted, count * sizeof *found) == 0 &&
           memcmp(few, wanted, (count < KEPT ? count : KEPT) * sizeof *few) == 0;
}

TEST(the_broad_phase_finds_just_what_trying_every_pair_finds)
{
    static const float distances[] = {0, -5000, 3e6f};
    static model self;
    for (size_t seed = 0; seed < 3; seed++) {
        world w;
        self = (model){.colliders = world_start(&w),
                       .random = dio_random_seeded(seed),
                       .far = distances[seed]};
        for (int round = 0; round < ROUNDS; round++) {
            /* Few changes and many take different paths. */
            for (int i = round % 3 ? 8 : 2 * MOST; i > 0; i--)
                change(&self, dio_random_int(&self.random, 0, MOST - 1));
            for (int i = 0; i < 10; i++)
                CHECK_THAT(query_is_right(&self), "seed %zu, round %d", seed, round);
            CHECK_THAT(wrong_signals(&self) == 0, "seed %zu, round %d", seed, round);
        }
        CHECK(self.overlaps > 5000);
        world_end(&w);
    }
}
