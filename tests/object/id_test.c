#include "tests/harness/probe.h"

#include <string.h>

TEST(every_count_starts_at_zero_in_each_app_and_runs_apart)
{
    for (int round = 0; round < 2; round++) {
        fixture f;
        dio_app *app = fixture_start(&f, NULL);
        void *first = dio_object_new(app, &idle_type);
        void *other = dio_object_new(app, &twin_type);
        void *second = dio_object_new(app, &idle_type);
        dio_entity *entity = dio_entity_new(dio_app_container(app), DIO_TYPES(&idle_type));
        void *third = dio_entity_get(entity, &idle_type);
        CHECK(dio_object_uid(first) == 0 && dio_object_uid(other) == 1);
        CHECK(dio_object_sid(first) == 0 && dio_object_sid(other) == 0);
        CHECK(dio_object_sid(second) == 1 && dio_object_sid(third) == 2);
        CHECK(dio_object_uid(entity) == 3 && dio_entity_uid(entity) == 0);
        CHECK(dio_object_tid(entity) == DIO_TID_ENTITY && dio_object_tid(third) == idle_type.tid);
        CHECK(dio_object_find(app, 3) == entity && dio_entity_find(app, 0) == entity);
        CHECK(dio_object_find_sid(app, twin_type.tid, 0) == other);
        CHECK(dio_object_find_sid(app, idle_type.tid, 2) == third);
        FIXTURE_END(&f);
    }
}

TEST(invalid_ids_find_nothing)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    CHECK(!dio_object_find(app, 0));
    dio_entity_new(dio_app_container(app), DIO_TYPES(&idle_type));
    const int64_t bad[] = {DIO_ID_NONE, -16, INT64_MIN, 16, INT64_C(1) << 32, INT64_MAX};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        CHECK(!dio_object_find(app, bad[i]) && !dio_entity_find(app, bad[i]) &&
              !dio_object_find_sid(app, idle_type.tid, bad[i]));
    CHECK(!dio_object_find_sid(app, -1, 0) && !dio_object_find_sid(app, 9999, 0));
    CHECK(DIO_ID_NONE == -1 && dio_object_uid(NULL) == -1 && dio_entity_uid(NULL) == -1);
    CHECK(sizeof(dio_uid) == 8 && sizeof(dio_sid) == 8);
    FIXTURE_END(&f);
}

TEST(ids_are_never_reused_and_old_ones_are_still_found)
{
    enum { ALIVE = 100, CYCLES = 70000 };
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_container *box = dio_app_container(app);
    dio_entity *elder = dio_entity_new(box, DIO_TYPES(&idle_type));
    dio_entity *alive[ALIVE] = {0};
    dio_random random = dio_random_seeded(4);
    for (int i = 1; i <= CYCLES; i++) {
        dio_entity **slot = &alive[dio_random_int(&random, 0, ALIVE - 1)];
        dio_entity_destroy(*slot);
        *slot = dio_entity_new(box, DIO_TYPES(&idle_type));
        CHECK(dio_entity_uid(*slot) == i && dio_object_uid(*slot) == 2 * (dio_uid)i);
    }
    int found = 0;
    for (dio_uid uid = 0; uid <= CYCLES; uid++) {
        dio_entity *entity = dio_entity_find(app, uid);
        found += entity != NULL;
        CHECK(!entity || dio_entity_uid(entity) == uid);
        CHECK(dio_object_find(app, 2 * uid) == entity);
        CHECK(dio_object_find_sid(app, idle_type.tid, uid) == dio_entity_get(entity, &idle_type));
    }
    CHECK_INT(found, ALIVE + 1);
    CHECK(dio_entity_find(app, 0) == elder);
    FIXTURE_END(&f);
}

TEST(a_forgotten_or_shared_tid_is_refused)
{
    static const dio_type forgotten = {.name = "forgotten", .size = 4};
    static const dio_type low = {.tid = DIO_TID_USER - 1, .name = "low"};
    static const dio_type cat = {.tid = DIO_TID_USER + 3, .name = "cat"};
    static const dio_type dog = {.tid = DIO_TID_USER + 3, .name = "dog"};
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_container *box = dio_app_container(app);
    dio_entity_new(box, DIO_TYPES(&cat));
    CHECK(!dio_object_new(app, &forgotten));
    CHECK_MISUSE(&f, "type \"forgotten\" has TID 0; set its .tid to DIO_TID_USER or more");
    CHECK(!dio_entity_new(box, DIO_TYPES(&forgotten)));
    CHECK_MISUSE(&f, "dio_entity_new: type \"forgotten\" has TID 0");
    CHECK_INT(dio_container_push_singleton(box, &low, NULL), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "\"low\" has TID 255");
    CHECK(!dio_entity_new(box, DIO_TYPES(&dog)));
    CHECK_MISUSE(&f, "types \"cat\" and \"dog\" both have TID DIO_TID_USER + 3");
    CHECK_INT(dio_transform_type()->tid, DIO_TID_TRANSFORM);
    CHECK_INT(dio_node_type()->tid, DIO_TID_NODE);
    CHECK_INT(dio_sprite_type()->tid, DIO_TID_SPRITE);
    FIXTURE_END(&f);
}

TEST(objects_of_any_size_are_zeroed_aligned_apart_and_never_move)
{
    static const dio_type types[] = {
        {.tid = 300, .name = "empty"},
        {.tid = 301, .name = "odd", .size = 3},
        {.tid = 302, .name = "aligned", .size = 192},
        {.tid = 303, .name = "large", .size = 32768},
        {.tid = 304, .name = "larger", .size = 32769},
        {.tid = 305, .name = "huge", .size = 300000},
    };
    static unsigned char *made[5000];
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    for (size_t t = 0; t < 2 * sizeof types / sizeof *types; t++) {
        const dio_type *type = &types[t / 2];
        const int count = type->size > 1000 ? 5 : 5000;
        for (int i = 0; i < count; i++) {
            made[i] = dio_object_new(app, type);
            REQUIRE(made[i]);
            CHECK(type->size == 0 || (made[i][0] == 0 && made[i][type->size - 1] == 0));
            CHECK(type->size % 64 || type->size == 0 || (uintptr_t)made[i] % 64 == 0);
            memset(made[i], i % 255 + 1, type->size);
        }
        for (int i = 0; i < count; i++) {
            CHECK(dio_object_find_sid(app, type->tid, i + (int64_t)(t % 2) * count) == made[i]);
            CHECK(type->size == 0 || made[i][type->size - 1] == i % 255 + 1);
            dio_object_free(app, made[i]);
        }
    }
    FIXTURE_END(&f);
}
