/* The work that games do on many entities, against the same on plain arrays and structs. */
#include "tests/bench/bench.h"

#include <diorama/frontend.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MANY = 100000, ROUNDS = 300, CHURN = 100, DEPTH = 9 };

typedef struct mover {
    dio_vec2 velocity;
} mover;

static const dio_type mover_type = {
    .tid = DIO_TID_USER,
    .name = "mover",
    .size = sizeof(mover),
    .fields = (const dio_field[]){DIO_FIELD(mover, velocity, DIO_FIELD_VEC2), {0}}};

/* The entities, and in the two arrays what each of them should hold. */
static struct world {
    dio_app *app;
    dio_container *box;
    dio_random random;
    int count;
    dio_entity *entities[MANY];
    dio_vec2 positions[MANY], velocities[MANY];
} world;

/* Read anew for each pass, so that neither side's loop can be specialized. */
static volatile float dt = 1 / 60.0f;

static void launch(int i)
{
    world.entities[i] = dio_entity_new(world.box, DIO_TYPES(dio_transform_type(), &mover_type));
    BENCH_REQUIRE(world.entities[i]);
    world.positions[i] = dio_xy(0, 0);
    world.velocities[i] = dio_xy((float)(i % 13), (float)(i % 7));
    ((mover *)dio_entity_get(world.entities[i], &mover_type))->velocity = world.velocities[i];
}

/* With scenery, a random half of the moving entities are each followed by one that stands still. */
static void populate(bool scenery)
{
    world.app = dio_app_new(&(dio_app_desc){.manual_managers = true});
    world.box = dio_app_container(world.app);
    world.random = dio_random_seeded(1);
    for (world.count = 0; world.count < MANY; world.count++) {
        launch(world.count);
        if (scenery && dio_random_int(&world.random, 0, 1))
            dio_entity_new(world.box, DIO_TYPES(dio_transform_type()));
    }
}

static void shuffle(int *numbers, int count)
{
    for (int i = count - 1; i > 0; i--) {
        const int other = dio_random_int(&world.random, 0, i), held = numbers[i];
        numbers[i] = numbers[other];
        numbers[other] = held;
    }
}

static int *random_order(void)
{
    static int order[MANY];
    for (int i = 0; i < MANY; i++)
        order[i] = i;
    shuffle(order, MANY);
    return order;
}

static void move_entities(void *context)
{
    (void)context;
    const float seconds = dt;
    DIO_QUERY(world.box, DIO_WITH(dio_transform, place, dio_transform_type()),
              DIO_WITH(const mover, it, &mover_type)) {
        place->position.x += it->velocity.x * seconds;
        place->position.y += it->velocity.y * seconds;
    }
}

static void move_arrays(void *context)
{
    dio_vec2 *positions = ((struct world *)context)->positions;
    const dio_vec2 *velocities = ((struct world *)context)->velocities;
    const float seconds = dt;
    for (int i = 0, count = world.count; i < count; i++) {
        positions[i].x += velocities[i].x * seconds;
        positions[i].y += velocities[i].y * seconds;
    }
}

static void race_query(void (*before_each)(void *))
{
    const bench_times times =
        bench_race((bench_side){move_entities, NULL, world.count, before_each},
                   (bench_side){move_arrays, &world, .units = world.count}, ROUNDS);
    bool same = true;
    for (int i = 0; i < world.count; i++) {
        const dio_vec2 found = dio_entity_position(world.entities[i]);
        same &= found.x == world.positions[i].x && found.y == world.positions[i].y;
    }
    bench_report(times, same);
    dio_app_free(world.app);
}

BENCH(query_fresh, "query-fresh", 1.3)
{
    populate(false);
    race_query(NULL);
}

/* These only mark the cache stale. Bringing it up to date is part of the timed pass. */
static void replace_some(void *context)
{
    (void)context;
    for (int n = 0; n < CHURN; n++) {
        const int i = dio_random_int(&world.random, 0, MANY - 1);
        dio_entity_destroy(world.entities[i]);
        launch(i);
    }
}

BENCH(query_churned, "query-churned", 2)
{
    populate(false);
    race_query(replace_some);
}

BENCH(query_shuffled, "query-shuffled", 8)
{
    populate(false);
    int *order = random_order();
    for (int i = 0; i < MANY / 2; i++)
        dio_entity_remove(world.entities[order[i]], &mover_type);
    shuffle(order, MANY / 2);
    for (int i = 0; i < MANY / 2; i++)
        ((mover *)dio_entity_add(world.entities[order[i]], &mover_type))->velocity =
            world.velocities[order[i]];
    race_query(NULL);
}

static void destroy_half(void)
{
    const int *order = random_order();
    for (int i = 0; i < MANY / 2; i++) {
        dio_entity_destroy(world.entities[order[i]]);
        world.entities[order[i]] = NULL;
    }
    world.count = 0;
    for (int i = 0; i < MANY; i++) {
        world.entities[world.count] = world.entities[i];
        world.velocities[world.count] = world.velocities[i];
        world.count += world.entities[i] != NULL;
    }
}

BENCH(query_holes, "query-holes", 5)
{
    populate(false);
    destroy_half();
    race_query(NULL);
}

/* The transforms of what moves lie among those of what does not. */
BENCH(query_mixed, "query-mixed", 5)
{
    populate(true);
    race_query(NULL);
}

static struct plain_node {
    const struct plain_node *parent;
    dio_vec2 position;
} nodes[MANY];

static void locate_entities(void *results)
{
    for (int i = 0; i < MANY; i++)
        ((dio_vec2 *)results)[i] = dio_entity_world_position(world.entities[i]);
}

static void locate_nodes(void *results)
{
    for (int i = 0; i < MANY; i++) {
        dio_vec2 sum = {0, 0};
        for (const struct plain_node *node = &nodes[i]; node; node = node->parent)
            sum = dio_vec2_add(sum, node->position);
        ((dio_vec2 *)results)[i] = sum;
    }
}

/* With four children each, three quarters of the nodes are at the ninth level. */
BENCH(world_position, "world-position", 1.5)
{
    static dio_vec2 ours[MANY], theirs[MANY];
    enum { ABOVE_LAST_LEVEL = ((1 << 2 * (DEPTH - 1)) - 1) / 3 };
    populate(false);
    for (int i = 0; i < MANY; i++) {
        const int first_parent = (ABOVE_LAST_LEVEL - 1) / 4;
        const int parent =
            i < ABOVE_LAST_LEVEL ? (i - 1) / 4 : first_parent + (i - ABOVE_LAST_LEVEL) / 5;
        nodes[i] = (struct plain_node){i ? &nodes[parent] : NULL,
                                       {(float)(i % 13) * 0.1f, (float)(i % 7) * 0.3f}};
        dio_entity_set_position(world.entities[i], nodes[i].position);
        BENCH_REQUIRE(!dio_entity_set_parent(world.entities[i], i ? world.entities[parent] : NULL));
    }
    const bench_times times = bench_race((bench_side){locate_entities, ours, .units = MANY},
                                         (bench_side){locate_nodes, theirs, .units = MANY}, ROUNDS);
    bool same = true;
    for (int i = 0; i < MANY; i++)
        same &= ours[i].x == theirs[i].x && ours[i].y == theirs[i].y;
    bench_report(times, same);
    dio_app_free(world.app);
}

static void hash_app(void *hash)
{
    *(uint64_t *)hash = dio_app_state_hash(world.app);
}

static void hash_arrays(void *hash)
{
    const uint64_t first = XXH3_64bits(world.positions, sizeof world.positions);
    *(uint64_t *)hash = XXH3_64bits_withSeed(world.velocities, sizeof world.velocities, first);
}

/* The baseline hashes each component's 8 bytes. A trace's hash is defined over 20: the TID, and
 * each float as a double. */
BENCH(state_hash, "state-hash", 8)
{
    uint64_t ours[2], theirs[2];
    populate(false);
    const bench_times times = bench_race((bench_side){hash_app, ours, .units = MANY},
                                         (bench_side){hash_arrays, theirs, .units = MANY}, ROUNDS);
    world.positions[MANY - 1].y = 1;
    dio_entity_set_position(world.entities[MANY - 1], world.positions[MANY - 1]);
    hash_app(&ours[1]);
    hash_arrays(&theirs[1]);
    bench_report(times, ours[0] != ours[1] && theirs[0] != theirs[1]);
    dio_app_free(world.app);
}
