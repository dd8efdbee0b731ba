/* Tracing a frame of 100,000 moving entities, against taking its state hash. */
#include "replay/session/session.h"
#include "tests/bench/bench.h"

#include <diorama/frontend.h>

enum { MANY = 100000, FEW = 50, REPLACED = 100, ROUNDS = 30 };

typedef struct mover {
    dio_vec2 speed;
} mover;

static const dio_field fields[] = {DIO_FIELD(mover, speed, DIO_FIELD_VEC2), {0}};
static dio_type mote = {
    .tid = DIO_TID_USER, .name = "mote", .size = sizeof(mover), .fields = fields};
static const dio_type foe = {
    .tid = DIO_TID_USER + 1, .name = "foe", .size = sizeof(mover), .fields = fields};

static dio_entity *entities[MANY];
static size_t replaced;

static dio_entity *make(dio_app *app, size_t index)
{
    const dio_type *type = index < FEW ? &foe : &mote;
    dio_entity *entity =
        dio_entity_new(dio_app_container(app), DIO_TYPES(dio_transform_type(), type));
    ((mover *)dio_entity_get(entity, type))->speed =
        dio_xy((float)(index % 7) + 0.1f, (float)(index % 5) + 0.3f);
    return entity;
}

/* Before each round all move, and some of the swarm are replaced. */
static void move(void *session)
{
    dio_app *app = dio_session_app(session);
    for (int count = 0; count < REPLACED; count++) {
        const size_t index = FEW + replaced++ * 7919 % (MANY - FEW);
        dio_entity_destroy(entities[index]);
        entities[index] = make(app, index);
    }
    for (size_t index = 0; index < MANY; index++) {
        const mover *one = dio_entity_get(entities[index], index < FEW ? &foe : &mote);
        dio_transform *place = dio_entity_get(entities[index], dio_transform_type());
        place->position =
            dio_xy(place->position.x + one->speed.x, place->position.y + one->speed.y);
    }
}

/* A whole frame, with its picture and its state hash, of a game that does nothing else. */
static void trace(void *session)
{
    BENCH_REQUIRE(dio_session_step(session));
}

static void hash(void *session)
{
    BENCH_REQUIRE(dio_app_state_hash(dio_session_app(session)) != 0);
}

static void race(bool cosmetic)
{
    static const dio_scene_desc scene = {.name = "swarm"};
    const dio_app_desc game = {.first_scene = &scene};
    FILE *file = tmpfile();
    dio_session *session = dio_session_new(&(dio_session_config){
        .game = {.desc = &game, .program = "bench"}, .frames = ROUNDS, .trace = file});
    mote.cosmetic = cosmetic;
    BENCH_REQUIRE(file && dio_session_start(session));
    for (size_t index = 0; index < MANY; index++)
        entities[index] = make(dio_session_app(session), index);
    dio_entity_set_name(entities[0], "player");
    const bench_times times = bench_race((bench_side){trace, session, MANY, move},
                                         (bench_side){hash, session, MANY, move}, ROUNDS);
    const bool passed = dio_session_end(session).failure.kind == DIO_FAILURE_NONE;
    dio_session_free(session);
    /* Each frame has at least the places of the few. */
    bench_report(times,
                 passed && fseek(file, 0, SEEK_END) == 0 && ftell(file) > 50L * ROUNDS * FEW);
    fclose(file);
}

BENCH(trace_swarm, "trace-swarm", 3)
{
    race(false);
}

/* Each cosmetic entity is visited, to take its transform out of the count of the others. */
BENCH(trace_cosmetic, "trace-cosmetic", 30)
{
    race(true);
}
