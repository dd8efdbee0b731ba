/* A traced and checked run holds no more memory at its end than soon after its start. */
#include "replay/session/session.h"
#include "tests/harness/test.h"

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#include <malloc.h>

static size_t heap_in_use(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
#else
static size_t heap_in_use(void)
{
    return 0;
}
#endif

enum { FRAMES = 20000, SETTLED = 1000 };

/* In each frame one entity goes, and another comes with a name that none has had. */
static void churn(dio_app *app, dio_scene *scene, float dt)
{
    dio_entity **entity = dio_scene_data(scene);
    char name[32];
    (void)dt;
    if (*entity)
        dio_entity_destroy(*entity);
    *entity = dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type()));
    snprintf(name, sizeof name, "bullet%lld", (long long)dio_app_frame_number(app));
    dio_entity_set_name(*entity, name);
}

static void check_flat(const char *trace, const char *check)
{
    static const dio_scene_desc scene = {.name = "churn", .size = sizeof(void *), .ontick = churn};
    const dio_app_desc game = {.width = 8, .height = 8, .text_columns = 4, .first_scene = &scene};
    dio_session *session =
        dio_session_new(&(dio_session_config){.game = {.desc = &game, .program = "test"},
                                              .frames = FRAMES,
                                              .files = {.trace = trace, .check = check}});
    REQUIRE(dio_session_start(session));
    size_t settled = 0;
    for (int frame = 0; dio_session_step(session); frame++)
        settled = frame == SETTLED ? heap_in_use() : settled;
    CHECK_THAT(heap_in_use() < settled + FRAMES, "%zu bytes grew to %zu", settled, heap_in_use());
    CHECK_INT(dio_app_frame_number(dio_session_app(session)), FRAMES);
    CHECK_INT(dio_session_end(session).failure.kind, DIO_FAILURE_NONE);
    dio_session_free(session);
}

TEST(tracing_and_checking_keep_memory_flat)
{
    if (heap_in_use() == 0)
        SKIP("this malloc does not say how much is in use");
    check_flat("long.trace", NULL);
    check_flat(NULL, "long.trace");
}
