/* Queries within queries, with random changes from inside them, against a model in plain arrays. */
#include "tests/harness/fixture.h"

#include <string.h>

enum { MOST = 12000, FIRST = 2600, TYPES = 4, DEEPEST = 3, NONE = -1 };
enum { SMALL, LARGE, TAG, PLACE };

typedef struct large {
    int index;
    char padding[60];
} large;

static const dio_type small_type = {.tid = DIO_TID_USER, .name = "small", .size = sizeof(int)};
static const dio_type large_type = {
    .tid = DIO_TID_USER + 1, .name = "large", .size = sizeof(large)};
static const dio_type tag_type = {.tid = DIO_TID_USER + 2, .name = "tag"};

/* A pool as the manual describes it: in the order made, with the latest hole filled first. */
typedef struct pool {
    const dio_type *type;
    int holders[MOST], used;
    int holes[MOST], hole_count;
} pool;

typedef struct thing {
    dio_entity *entity;
    void *parts[TYPES];
    int slots[TYPES];
    long made[TYPES];
    bool paused;
} thing;

static struct {
    dio_container *box;
    dio_random random;
    pool pools[TYPES];
    thing things[MOST];
    int count, depth, rarity, walks_left;
    long clock, visits;
} model;

typedef struct rule {
    int first;
    unsigned with, without;
    bool updatable;
    long began;
    int slot; /* of the first pool, from which the next is sought */
} rule;

static int below(int sides)
{
    return dio_random_int(&model.random, 0, sides - 1);
}

static void note_gained(int index, int type)
{
    pool *its = &model.pools[type];
    thing *self = &model.things[index];
    self->parts[type] = dio_entity_get(self->entity, its->type);
    self->slots[type] = its->hole_count ? its->holes[--its->hole_count] : its->used++;
    self->made[type] = model.clock++;
    its->holders[self->slots[type]] = index;
}

static void note_lost(int index, int type)
{
    pool *its = &model.pools[type];
    thing *self = &model.things[index];
    its->holders[its->holes[its->hole_count++] = self->slots[type]] = NONE;
    self->parts[type] = NULL;
}

static void make(unsigned kinds)
{
    const dio_type *types[TYPES + 1] = {0};
    for (int type = 0, count = 0; type < TYPES; type++)
        if (kinds >> type & 1)
            types[count++] = model.pools[type].type;
    const int index = model.count++;
    model.things[index] = (thing){.entity = dio_entity_new(model.box, types)};
    for (int type = 0; type < TYPES; type++)
        if (kinds >> type & 1)
            note_gained(index, type);
}

static void walk_at_random(void);

static void change(int near)
{
    const int what = below(10);
    const int index =
        below(3) ? (near + model.count + below(8) - 2) % model.count : below(model.count);
    const int type = below(TYPES);
    thing *self = &model.things[index];
    if (what < 3) {
        if (model.count < MOST)
            make(below(4) ? 1 << SMALL | 1 << LARGE | 1 << PLACE : (unsigned)below(1 << TYPES));
    } else if (what == 3) {
        if (model.depth < DEEPEST && model.walks_left-- > 0)
            walk_at_random();
    } else if (!self->entity) {
        return;
    } else if (what < 6) {
        for (int lost = 0; lost < TYPES; lost++)
            if (self->parts[lost])
                note_lost(index, lost);
        dio_entity_destroy(self->entity);
        self->entity = NULL;
    } else if (what == 6) {
        self->paused = !self->paused;
        dio_object_set_updatable(self->entity, !self->paused);
    } else if (self->parts[type]) {
        note_lost(index, type);
        dio_entity_remove(self->entity, model.pools[type].type);
    } else {
        dio_entity_add(self->entity, model.pools[type].type);
        note_gained(index, type);
    }
}

static int next_expected(rule *self)
{
    const pool *first = &model.pools[self->first];
    while (self->slot < first->used) {
        const int index = first->holders[self->slot++];
        bool meets = index != NONE && !(self->updatable && model.things[index].paused);
        for (int type = 0; meets && type < TYPES; type++) {
            const thing *it = &model.things[index];
            if (self->with >> type & 1)
                meets = it->parts[type] && it->made[type] < self->began;
            else if (self->without >> type & 1)
                meets = !it->parts[type];
        }
        if (meets)
            return index;
    }
    return NONE;
}

static void visit(rule *self, const int *small, const large *big, const dio_transform *place)
{
    const int index = next_expected(self);
    REQUIRE(index != NONE);
    void *const *parts = model.things[index].parts;
    REQUIRE((!small || small == parts[SMALL]) && (!big || big == parts[LARGE]) &&
            (!place || place == parts[PLACE]));
    model.visits++;
    while (below(model.rarity) == 0)
        change(index);
}

#define WITH_SMALL DIO_WITH(int, small, &small_type)
#define WITH_LARGE DIO_WITH(large, big, &large_type)
#define WITH_PLACE DIO_WITH(dio_transform, place, dio_transform_type())

static void walk_at_random(void)
{
    static const rule rules[] = {
        {.first = SMALL, .with = 1 << SMALL},
        {.first = SMALL, .with = 1 << SMALL | 1 << LARGE},
        {.first = SMALL, .with = 1 << SMALL | 1 << PLACE, .without = 1 << TAG},
        {.first = LARGE, .with = 1 << SMALL | 1 << LARGE | 1 << PLACE, .updatable = true},
        {.first = TAG, .with = 1 << TAG | 1 << LARGE | 1 << PLACE},
    };
    const int which = below(5);
    rule self = rules[which];
    self.began = model.clock;
    model.depth++;
    if (which == 0) {
        DIO_QUERY(model.box, WITH_SMALL)
            visit(&self, small, NULL, NULL);
    } else if (which == 1) {
        DIO_QUERY(model.box, WITH_SMALL, WITH_LARGE)
            visit(&self, small, big, NULL);
    } else if (which == 2) {
        DIO_QUERY(model.box, WITH_SMALL, DIO_WITHOUT(&tag_type), WITH_PLACE)
            visit(&self, small, NULL, place);
    } else if (which == 3) {
        DIO_QUERY(model.box, WITH_LARGE, WITH_PLACE, DIO_UPDATABLE, WITH_SMALL)
            visit(&self, small, big, place);
    } else {
        DIO_QUERY(model.box, DIO_HAS(&tag_type), WITH_PLACE, DIO_HAS(&large_type))
            visit(&self, NULL, NULL, place);
    }
    model.depth--;
    REQUIRE(next_expected(&self) == NONE);
}

static void start(fixture *f, uint64_t seed)
{
    memset(&model, 0, sizeof model);
    model.box = dio_app_container(fixture_start(f, &(dio_app_desc){.width = 8, .height = 8}));
    model.random = dio_random_seeded(seed);
    const dio_type *types[TYPES] = {&small_type, &large_type, &tag_type, dio_transform_type()};
    for (int type = 0; type < TYPES; type++)
        model.pools[type].type = types[type];
    while (model.count < FIRST)
        make(1 << SMALL | 1 << LARGE | 1 << PLACE | (model.count < 200) << TAG);
}

TEST(queries_agree_with_a_simple_model_whatever_is_changed_inside_them)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        fixture f;
        start(&f, seed);
        /* From long arrays with a rare change to a change at every other step. */
        for (model.rarity = 2000; model.rarity > 1; model.rarity = model.rarity * 3 / 4) {
            model.walks_left = 4;
            walk_at_random();
            change(0);
        }
        CHECK(model.visits > 50000 && model.count > FIRST + 500);
        FIXTURE_END(&f);
    }
}

TEST(a_query_that_gets_no_memory_for_a_cache_visits_the_same_entities)
{
    long failures = 0;
    for (long failing = 1; failing <= 6; failing++) {
        for (uint64_t seed = 0; seed < 5; seed++) {
            fixture f;
            start(&f, seed);
            model.rarity = 1000000;
            for (int i = 0; i < 300; i++)
                change(below(FIRST));
            /* Nothing that a visit does may meet the failure. */
            f.fail_at = f.allocations + failing;
            walk_at_random();
            failures += strstr(f.log, "out of memory") != NULL;
            f.fail_at = 0;
            model.rarity = 50;
            walk_at_random();
            FIXTURE_END(&f);
        }
    }
    CHECK(failures >= 5);
}
