#include "tests/harness/probe.h"

typedef struct number {
    int value;
} number;

typedef struct wide {
    int value;
    char padding[96];
} wide;

static const dio_type number_type = {
    DIO_TID_USER + 20, "number", sizeof(number),
    .fields = (const dio_field[]){DIO_FIELD(number, value, DIO_FIELD_INT), {0}}};
static const dio_type wide_type = {.tid = DIO_TID_USER + 21, .name = "wide", .size = sizeof(wide)};
static const dio_type tag_type = {.tid = DIO_TID_USER + 22, .name = "tag"};

#define NUMBER(name) DIO_WITH(number, name, &number_type)
#define WIDE(name) DIO_WITH(wide, name, &wide_type)

static dio_entity *spawn(dio_container *box, int value, const dio_type *const *types)
{
    dio_entity *entity = dio_entity_new(box, types);
    int *parts[] = {dio_entity_get(entity, &number_type), dio_entity_get(entity, &wide_type)};
    for (int i = 0; i < 2; i++)
        if (parts[i])
            *parts[i] = value;
    return entity;
}

/* The values that a query visits, as the digits of a number. */
#define DIGITS(digits, ...) \
    do { \
        int seen = 0; \
        DIO_QUERY(box, __VA_ARGS__) \
            seen = seen * 10 + it->value; \
        CHECK_INT(seen, digits); \
    } while (0)

TEST(a_query_visits_what_meets_every_term_in_the_order_of_the_first)
{
    fixture f;
    dio_container *box = dio_app_container(fixture_start(&f, NULL));
    dio_entity *first = spawn(box, 1, DIO_TYPES(&number_type));
    dio_entity *second = spawn(box, 2, DIO_TYPES(&wide_type, &number_type));
    spawn(box, 3, DIO_TYPES(&number_type, &tag_type, &wide_type));
    spawn(box, 4, DIO_TYPES(&wide_type));
    spawn(dio_container_new(f.app), 9, DIO_TYPES(&number_type, &wide_type));
    dio_container_push(box, dio_object_new(f.app, &number_type));
    DIGITS(123, NUMBER(it));
    DIGITS(23, NUMBER(other), WIDE(it));
    DIGITS(12, NUMBER(it), DIO_WITHOUT(&tag_type));
    DIGITS(3, NUMBER(it), DIO_HAS(&tag_type));
    DIGITS(3, DIO_HAS(&tag_type), WIDE(it));
    DIGITS(4, WIDE(it), DIO_WITHOUT(&idle_type), DIO_WITHOUT(&number_type));
    DIGITS(0, WIDE(it), DIO_HAS(&idle_type));
    DIGITS(0, DIO_HAS(&idle_type), WIDE(it));

    ((wide *)dio_entity_add(first, &wide_type))->value = 1;
    DIGITS(123, NUMBER(other), WIDE(it));
    DIGITS(231, WIDE(it), NUMBER(other));
    dio_entity_destroy(second);
    spawn(box, 5, DIO_TYPES(&number_type));
    DIGITS(153, NUMBER(it));
    DIGITS(3, NUMBER(a), WIDE(b), DIO_HAS(&tag_type), DIO_UPDATABLE, DIO_WITHOUT(&idle_type),
           NUMBER(c), WIDE(d), WIDE(it));
    FIXTURE_END(&f);
}

TEST(a_query_visits_what_is_paused_unless_it_asks_for_the_updatable)
{
    fixture f;
    dio_container *box = dio_app_container(fixture_start(&f, NULL));
    dio_entity *all[4];
    for (int i = 0; i < 4; i++)
        all[i] = spawn(box, i + 1, DIO_TYPES(&number_type, &wide_type));
    DIGITS(1234, NUMBER(it), WIDE(other), DIO_UPDATABLE);
    dio_object_set_updatable(all[0], false);
    dio_object_set_updatable(dio_entity_get(all[1], &number_type), false);
    dio_object_set_updatable(dio_entity_get(all[2], &wide_type), false);
    DIGITS(1234, NUMBER(it), WIDE(other));
    DIGITS(34, NUMBER(it), DIO_UPDATABLE);
    DIGITS(4, NUMBER(it), WIDE(other), DIO_UPDATABLE);
    dio_object_set_updatable(all[0], true);
    DIGITS(14, NUMBER(it), WIDE(other), DIO_UPDATABLE);
    FIXTURE_END(&f);
}

static int first_above(dio_container *box, int least)
{
    DIO_FOR_EACH(const number, it, box, &number_type)
        if (it->value > least)
            return it->value;
    return -1;
}

TEST(a_query_is_an_ordinary_loop)
{
    fixture f;
    dio_container *box = dio_app_container(fixture_start(&f, NULL));
    for (int i = 0; i < 5000; i++)
        spawn(box, i,
              i < 3000 || i % 2 ? DIO_TYPES(&number_type, &wide_type) : DIO_TYPES(&number_type));
    for (int stop = 2500; stop < 4000; stop += 1001) {
        int visits = 0, last = 0;
        DIO_QUERY(box, NUMBER(it), WIDE(other)) {
            last = other->value;
            if (it->value < 10)
                continue;
            if (it->value == stop)
                break;
            visits++;
        }
        CHECK_INT(last, stop);
        CHECK_INT(visits, stop < 3000 ? 2490 : 2990 + 250);
    }
    int sum = 0;
    DIO_FOR_EACH(number, it, box, &number_type)
        if (it->value < 3)
            sum += first_above(box, it->value);
    CHECK_INT(sum, 1 + 2 + 3);
    if (sum == 0)
        DIO_FOR_EACH(number, it, box, &number_type)
            sum = -1;
    else
        sum = 7;
    CHECK_INT(sum, 7);
    FIXTURE_END(&f);
}

static void move(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    DIO_EACH(const wide, factor, batch)
        DIO_QUERY(batch->user, NUMBER(speed), DIO_WITH(dio_transform, place, dio_transform_type()))
            place->position.x += (float)(speed->value * factor->value);
}

TEST(a_query_in_a_system_moves_the_built_in_transform)
{
    fixture f;
    dio_container *box = dio_scene_container(probe_stage(&f));
    dio_entity *parent = spawn(box, 3, DIO_TYPES(dio_transform_type(), &number_type, &wide_type));
    dio_entity *child = spawn(box, 4, DIO_TYPES(&number_type));
    dio_entity_set_parent(child, parent);
    dio_system_add(box, &wide_type, move, box);
    fixture_step(&f, 1);
    dio_entity_set_position(child, dio_xy(100, 0));
    fixture_step(&f, 1);
    CHECK(dio_entity_world_position(child).x == 9 + 9 + 100 + 12);
    FIXTURE_END(&f);
}

static int seen_by_hook;

static void count_numbers(dio_app *app, probe *self)
{
    (void)app;
    DIO_FOR_EACH(number, it, dio_object_container(self), &number_type)
        seen_by_hook = seen_by_hook * 10 + it->value;
}

TEST(a_query_in_a_destroy_hook_skips_the_entity_that_is_being_destroyed)
{
    fixture f;
    dio_container *box = dio_scene_container(probe_stage(&f));
    dio_entity *doomed = spawn(box, 1, DIO_TYPES(&number_type));
    spawn(box, 2, DIO_TYPES(&number_type));
    probe *watcher = probe_spawn(box, &probe_type, "p");
    dio_entity_set_parent(dio_object_entity(watcher), doomed);
    DIGITS(12, NUMBER(it));
    probe_arm(watcher, "destroy", count_numbers, NULL);
    seen_by_hook = 0;
    dio_entity_destroy(doomed);
    CHECK_INT(seen_by_hook, 2);
    FIXTURE_END(&f);
}

TEST(a_query_ends_when_its_container_is_freed_but_not_when_another_is)
{
    fixture f;
    dio_container *box = dio_container_new(fixture_start(&f, NULL));
    for (int i = 1; i <= 50; i++)
        spawn(box, i, DIO_TYPES(&number_type));
    int visits = 0;
    DIO_FOR_EACH(number, it, box, &number_type) {
        visits++;
        dio_entity_add(dio_object_entity(it), &tag_type);
        dio_container_free(visits < 20 ? dio_container_new(f.app) : box);
        /* These may take the addresses of what was freed. */
        dio_container *other = dio_container_new(f.app);
        for (int i = 0; visits == 20 && i < 50; i++)
            spawn(other, i, DIO_TYPES(&tag_type, &wide_type));
    }
    CHECK_INT(visits, 20);
    FIXTURE_END(&f);
}

TEST(a_query_without_its_cache_still_skips_what_is_added_and_removed)
{
    fixture f;
    dio_container *box = dio_app_container(fixture_start(&f, NULL));
    spawn(box, 1, DIO_TYPES(&number_type));
    dio_entity *second = spawn(box, 2, DIO_TYPES(&number_type));
    spawn(box, 3, DIO_TYPES(&number_type));
    f.fail_at = f.allocations + 1;
    int visits = 0;
    DIO_FOR_EACH(number, it, box, &number_type) {
        visits = visits * 10 + it->value;
        if (it->value == 1) {
            dio_entity_destroy(second);
            spawn(box, 4, DIO_TYPES(&number_type));
        }
    }
    CHECK_INT(visits, 13);
    CHECK_CONTAINS(f.log, "out of memory");
    DIGITS(143, NUMBER(it));
    FIXTURE_END(&f);
}

TEST(a_query_does_not_change_the_order_of_the_state_hash)
{
    uint64_t hashes[2];
    for (int asks = 0; asks < 2; asks++) {
        fixture f;
        dio_container *box = dio_container_new(fixture_start(&f, NULL));
        dio_container *other = dio_container_new(f.app);
        spawn(box, 1, DIO_TYPES(&wide_type));
        if (asks) {
            DIGITS(0, NUMBER(it));
            DIGITS(0, WIDE(other_part), NUMBER(it));
        }
        spawn(other, 2, DIO_TYPES(&number_type));
        spawn(box, 3, DIO_TYPES(&number_type));
        hashes[asks] = dio_app_state_hash(f.app);
        FIXTURE_END(&f);
    }
    CHECK(hashes[0] == hashes[1]);
}

TEST(a_bad_term_is_misuse_and_nothing_is_visited)
{
    static const dio_type impostor = {.tid = DIO_TID_USER + 20, .name = "impostor", .size = 4};
    fixture f;
    dio_container *box = dio_app_container(fixture_start(&f, NULL));
    spawn(box, 1, DIO_TYPES(&number_type, &wide_type, &tag_type));
    DIGITS(0, NUMBER(other), DIO_WITH(number, it, &wide_type));
    CHECK_MISUSE(&f, "DIO_QUERY: a wide has 100 bytes, but its C type here has 4");
    DIGITS(0, DIO_WITH(number, it, &tag_type));
    CHECK_MISUSE(&f, "use DIO_HAS");
    DIGITS(0, DIO_WITHOUT(&idle_type), NUMBER(it));
    CHECK_MISUSE(&f, "the first term must be DIO_WITH or DIO_HAS");
    DIGITS(0, NUMBER(it), DIO_WITHOUT(NULL));
    CHECK_MISUSE(&f, "a term's type is NULL");
    DIGITS(0, DIO_WITH(number, it, &impostor));
    CHECK_MISUSE(&f, "types \"number\" and \"impostor\" both have TID");
    box = NULL;
    DIGITS(0, NUMBER(it));
    FIXTURE_END(&f);
}

TEST(entities_made_alike_are_walked_as_a_few_arrays_also_after_churn)
{
    enum { COUNT = 6000 };
    static dio_entity *all[COUNT];
    fixture f;
    dio_container *box = dio_app_container(fixture_start(&f, NULL));
    const dio_term terms[] = {{DIO_TERM_WITH, &number_type, sizeof(number)},
                              {DIO_TERM_WITH, dio_transform_type(), sizeof(dio_transform)}};
    for (int step = 1; step < 20; step += 6) {
        for (int i = 0; i < COUNT; i += step)
            dio_entity_destroy(all[i]);
        for (int i = 0; i < COUNT; i += step)
            all[i] = spawn(box, i, DIO_TYPES(&number_type, dio_transform_type()));
        dio_walk walk;
        ptrdiff_t total = 0, visited = 0, arrays = 0;
        for (dio_walk_begin(&walk, box, terms, 2); dio_walk_next(&walk, visited); arrays++)
            total += visited = walk.count;
        CHECK_THAT(total == COUNT && arrays < 10, "%td in %td arrays", total, arrays);
    }
    FIXTURE_END(&f);
}
