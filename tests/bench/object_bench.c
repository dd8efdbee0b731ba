/* Making, destroying and finding objects, against malloc and GLib; and their memory. */
#include "config.h"
#include "tests/bench/bench.h"

#include <diorama/frontend.h>
#include <stdio.h>
#include <stdlib.h>

static const dio_type position = {.tid = DIO_TID_USER, .name = "position", .size = 8};
static const dio_type velocity = {.tid = DIO_TID_USER + 1, .name = "velocity", .size = 8};

enum { ALIVE = 10000, CYCLES = 100000, ROUNDS = 100 };

typedef struct population {
    dio_app *app;
    dio_random random;
    int size;
    void *members[ALIVE];
    uint64_t made, sum;
    void *table;
} population;

static void churn(void *context)
{
    population *self = context;
    dio_container *box = dio_app_container(self->app);
    for (int i = 0; i < CYCLES; i++) {
        void **slot = &self->members[dio_random_int(&self->random, 0, self->size - 1)];
        dio_entity_destroy(*slot);
        *slot = dio_entity_new(box, DIO_TYPES(&position, &velocity));
    }
}

static size_t held, most_held;

static void *count_bytes(void *user, void *block, size_t size)
{
    (void)user;
    size_t *header = block ? (size_t *)block - 2 : NULL;
    held += size - (header ? *header : 0);
    most_held = held > most_held ? held : most_held;
    if (size == 0) {
        free(header);
        return NULL;
    }
    header = realloc(header, size + 2 * sizeof *header);
    BENCH_REQUIRE(header);
    *header = size;
    return header + 2;
}

static dio_app *counted_app(void)
{
    most_held = 0;
    return dio_app_new(&(dio_app_desc){.allocator = {count_bytes, NULL}});
}

/* In bytes: the peak for a million entities, against the budget. */
BENCH(memory_million, "memory-million", 1)
{
    dio_app *app = counted_app();
    for (int i = 0; i < 1000000; i++)
        dio_entity_new(dio_app_container(app), DIO_TYPES(&position, &velocity));
    bench_report((bench_times){(double)most_held, 150e6}, dio_app_census(app).objects == 3000000);
    dio_app_free(app);
}

/* In bytes: the peak over ten million cycles, against that over the first hundred thousand. */
BENCH(memory_churn, "memory-churn", 1)
{
    static population ours = {.size = 1000};
    ours.app = counted_app();
    churn(&ours);
    const size_t early = most_held;
    for (int i = 1; i < 10000000 / CYCLES; i++)
        churn(&ours);
    bench_report((bench_times){(double)most_held, (double)early},
                 dio_app_census(ours.app).entities == ours.size);
    dio_app_free(ours.app);
}

#ifdef HAVE_GLIB
#include <glib.h>

typedef struct heap_entity {
    uint64_t id;
    void *position, *velocity;
} heap_entity;

static void free_heap_entity(GHashTable *table, heap_entity *entity)
{
    if (!entity)
        return;
    g_hash_table_remove(table, GSIZE_TO_POINTER(entity->id));
    free(entity->position);
    free(entity->velocity);
    free(entity);
}

static void churn_heap(void *context)
{
    population *self = context;
    for (int i = 0; i < CYCLES; i++) {
        void **slot = &self->members[dio_random_int(&self->random, 0, self->size - 1)];
        free_heap_entity(self->table, *slot);
        heap_entity *entity = *slot = malloc(sizeof *entity);
        *entity = (heap_entity){self->made++, malloc(8), malloc(8)};
        g_hash_table_insert(self->table, GSIZE_TO_POINTER(entity->id), entity);
    }
}

BENCH(entity_churn, "entity-churn", 1)
{
    static population ours = {.size = ALIVE}, heap = {.size = ALIVE};
    ours.app = dio_app_new(&(dio_app_desc){0});
    heap.table = g_hash_table_new(NULL, NULL);
    churn(&ours);
    churn_heap(&heap);
    const bench_times times = bench_race((bench_side){churn, &ours, .units = CYCLES},
                                         (bench_side){churn_heap, &heap, .units = CYCLES}, ROUNDS);
    bool same = dio_app_census(ours.app).entities == g_hash_table_size(heap.table);
    for (int i = 0; i < ALIVE; i++) {
        same &= (uint64_t)dio_entity_uid(ours.members[i]) == ((heap_entity *)heap.members[i])->id;
        free_heap_entity(heap.table, heap.members[i]);
    }
    bench_report(times, same);
    g_hash_table_destroy(heap.table);
    dio_app_free(ours.app);
}

static char names[ALIVE][16];

static void resolve(void *context)
{
    population *self = context;
    const dio_container *box = dio_app_container(self->app);
    for (int i = 0; i < CYCLES; i++)
        self->sum +=
            (uintptr_t)dio_container_resolve_transient(box, &position, names[i * 7919L % ALIVE]);
}

static void resolve_table(void *context)
{
    population *self = context;
    for (int i = 0; i < CYCLES; i++)
        self->sum += (uintptr_t)g_hash_table_lookup(self->table, names[i * 7919L % ALIVE]);
}

BENCH(transient_lookup, "transient-lookup", 1)
{
    static population ours, theirs;
    ours.app = dio_app_new(&(dio_app_desc){0});
    theirs.table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < ALIVE; i++) {
        snprintf(names[i], sizeof names[i], "enemy-%d", i);
        void *object = dio_object_new(ours.app, &position);
        BENCH_REQUIRE(!dio_container_push_transient(dio_app_container(ours.app), &position,
                                                    names[i], object));
        g_hash_table_insert(theirs.table, g_strdup(names[i]), object);
    }
    const bench_times times =
        bench_race((bench_side){resolve, &ours, .units = CYCLES},
                   (bench_side){resolve_table, &theirs, .units = CYCLES}, ROUNDS);
    bench_report(times, ours.sum == theirs.sum && ours.sum != 0);
    g_hash_table_destroy(theirs.table);
    dio_app_free(ours.app);
}
#else
BENCH(entity_churn, "entity-churn", 1)
{
    bench_skip("GLib is not installed");
}

BENCH(transient_lookup, "transient-lookup", 1)
{
    bench_skip("GLib is not installed");
}
#endif
