/* Structs saved by their fields' names. */
#include "tests/harness/fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum mood { CALM, ANGRY, TIRED };
static const char *const moods[] = {"calm", "angry", "tired", NULL};

struct old {
    int64_t gold;
    uint64_t seed;
    int16_t hp;
    bool alive;
    float speed;
    dio_vec2 at;
    char name[8];
    enum mood mood;
    uint8_t map[3];
};

static const dio_field old_fields[] = {
    DIO_FIELD(struct old, gold, DIO_FIELD_INT),
    DIO_FIELD(struct old, seed, DIO_FIELD_UINT),
    DIO_FIELD(struct old, hp, DIO_FIELD_INT),
    DIO_FIELD(struct old, alive, DIO_FIELD_BOOL),
    DIO_FIELD(struct old, speed, DIO_FIELD_FLOAT),
    DIO_FIELD(struct old, at, DIO_FIELD_VEC2),
    DIO_FIELD(struct old, name, DIO_FIELD_STRING),
    DIO_FIELD(struct old, mood, DIO_FIELD_ENUM, moods),
    DIO_FIELD_ARRAY(struct old, map, DIO_FIELD_UINT),
    {0},
};

static const struct old SAVED = {INT64_MIN,  UINT64_MAX, -300,  true,       0.1f,
                                 {1.5f, -2}, "Zoë",      ANGRY, {7, 200, 9}};

static dio_app *start_with_save(fixture *f)
{
    dio_app *app = fixture_start(f, NULL);
    CHECK_INT(dio_storage_save(app, "s", old_fields, &SAVED), DIO_OK);
    return app;
}

TEST(every_kind_of_field_is_loaded_as_it_was_saved)
{
    fixture f;
    dio_app *app = start_with_save(&f);
    struct old got = {.name = "longest"};
    CHECK_INT(dio_storage_load(app, "none", old_fields, &got), DIO_ERR_FILE);
    CHECK_INT(dio_storage_load(app, "s", old_fields, &got), DIO_OK);
    CHECK(got.gold == INT64_MIN && got.seed == UINT64_MAX && got.hp == -300 && got.alive);
    CHECK(got.speed == 0.1f && got.at.x == 1.5f && got.at.y == -2 && got.mood == ANGRY);
    CHECK(memcmp(got.name, SAVED.name, 8) == 0 && memcmp(got.map, SAVED.map, 3) == 0);
    CHECK_TEXT(f.log, "");
    FIXTURE_END(&f);
}

TEST(the_format_of_a_saved_struct_is_fixed)
{
    static const char expected[] = "diorama-struct 1\n"
                                   "\4gold\1\1\377\377\377\377\377\377\377\377\377\1"
                                   "\4seed\2\1\377\377\377\377\377\377\377\377\377\1"
                                   "\2hp\1\1\327\4"
                                   "\5alive\4\1\2"
                                   "\5speed\3\1\0\0\0\240\231\231\271\77"
                                   "\2at\5\1\0\0\0\0\0\0\370\77\0\0\0\0\0\0\0\300"
                                   "\4name\6\1\4Zoë"
                                   "\4mood\7\1\2\5angry"
                                   "\3map\2\3\7\310\1\11";
    fixture f;
    size_t size = 0;
    const void *bytes = dio_storage_read(start_with_save(&f), "s", &size);
    CHECK(size == sizeof expected && memcmp(bytes, expected, size) == 0);
    FIXTURE_END(&f);
}

TEST(a_save_outlives_changed_fields)
{
    static const char *const reordered[] = {"happy", "calm", "tired", "angry", NULL};
    struct later {
        int32_t added, mood, map[5];
        double hp, speed;
        char name[20];
    } got = {.added = 5, .map = {[4] = 44}};
    const dio_field fields[] = {
        DIO_FIELD_ARRAY(struct later, map, DIO_FIELD_INT),
        DIO_FIELD(struct later, added, DIO_FIELD_INT),
        DIO_FIELD(struct later, mood, DIO_FIELD_ENUM, reordered),
        DIO_FIELD(struct later, hp, DIO_FIELD_FLOAT),
        DIO_FIELD(struct later, speed, DIO_FIELD_FLOAT),
        DIO_FIELD(struct later, name, DIO_FIELD_STRING),
        {0},
    };
    fixture f;
    dio_app *app = start_with_save(&f);
    CHECK_INT(dio_storage_load(app, "s", fields, &got), DIO_OK);
    CHECK(got.added == 5 && got.mood == 3 && got.map[1] == 200 && got.map[4] == 44);
    CHECK(got.hp == -300 && got.speed == (double)0.1f);
    CHECK_TEXT(got.name, "Zoë");
    struct shorter {
        uint8_t map[2], after;
    } few = {0};
    CHECK_INT(dio_storage_load(
                  app, "s",
                  (dio_field[]){DIO_FIELD_ARRAY(struct shorter, map, DIO_FIELD_UINT), {0}}, &few),
              DIO_OK);
    CHECK(few.map[1] == 200 && few.after == 0);
    CHECK_TEXT(f.log, "");
    FIXTURE_END(&f);
}

TEST(a_member_that_cannot_hold_what_was_saved_keeps_its_value)
{
    static const char *const fewer[] = {"calm", "tired", NULL};
    struct small {
        int32_t gold, mood, speed, at;
        int64_t seed;
        uint16_t hp;
        int8_t map[3];
        char name[3];
    } got = {1, 0, 1, 1, 1, 1, {1, 1, 1}, "x"};
    const dio_field fields[] = {
        DIO_FIELD(struct small, gold, DIO_FIELD_INT),
        DIO_FIELD(struct small, mood, DIO_FIELD_ENUM, fewer),
        DIO_FIELD(struct small, speed, DIO_FIELD_INT),
        DIO_FIELD(struct small, at, DIO_FIELD_INT),
        DIO_FIELD(struct small, seed, DIO_FIELD_INT),
        DIO_FIELD(struct small, hp, DIO_FIELD_UINT),
        DIO_FIELD_ARRAY(struct small, map, DIO_FIELD_INT),
        DIO_FIELD(struct small, name, DIO_FIELD_STRING),
        {0},
    };
    fixture f;
    CHECK_INT(dio_storage_load(start_with_save(&f), "s", fields, &got), DIO_OK);
    CHECK(got.gold == 1 && got.mood == 0 && got.speed == 1 && got.at == 1 && got.seed == 1);
    CHECK(got.hp == 1 && got.map[0] == 7 && got.map[1] == 1 && strcmp(got.name, "x") == 0);
    CHECK_INT(f.warnings, 8);
    CHECK_CONTAINS(f.log, "the field mood cannot hold what \"s\" saved in it");
    FIXTURE_END(&f);
}

TEST(a_cut_off_struct_changes_nothing_and_no_damage_crashes)
{
    fixture f;
    dio_app *app = start_with_save(&f);
    size_t size = 0;
    const void *bytes = dio_storage_read(app, "s", &size);
    uint8_t *copy = malloc(size);
    for (size_t at = 0; at < size; at++) {
        struct old got = {0};
        dio_storage_write(app, "bad", bytes, at);
        CHECK_INT(dio_storage_load(app, "bad", old_fields, &got), DIO_ERR_FORMAT);
        CHECK(got.gold == 0);
        for (int bit = 0; bit < 8; bit++) {
            memcpy(copy, bytes, size);
            copy[at] ^= 1 << bit;
            dio_storage_write(app, "bad", copy, size);
            const dio_status status = dio_storage_load(app, "bad", old_fields, &got);
            CHECK(status == DIO_OK || status == DIO_ERR_FORMAT);
        }
    }
    free(copy);
    FIXTURE_END(&f);
}

TEST(a_pointer_cannot_be_saved)
{
    struct holder {
        const char *text;
    } holder = {"x"};
    fixture f;
    const dio_field fields[] = {DIO_FIELD(struct holder, text, DIO_FIELD_STRING_POINTER), {0}};
    CHECK_INT(dio_storage_save(fixture_start(&f, NULL), "s", fields, &holder), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "s.text is a pointer");
    FIXTURE_END(&f);
}

TEST(a_text_that_just_fits_is_loaded_but_not_a_huge_float_or_a_struct_with_bytes_after_it)
{
    struct wide {
        double real;
        char text[5];
    } saved = {1e300, "four"};
    struct narrow {
        float real;
        char text[4];
    } got = {1, ""};
    const dio_field narrow[] = {DIO_FIELD(struct narrow, real, DIO_FIELD_FLOAT),
                                DIO_FIELD(struct narrow, text, DIO_FIELD_STRING),
                                {0}};
    const dio_field wide[] = {DIO_FIELD(struct wide, real, DIO_FIELD_FLOAT),
                              DIO_FIELD(struct wide, text, DIO_FIELD_STRING),
                              {0}};
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_storage_save(app, "s", wide, &saved);
    CHECK_INT(dio_storage_load(app, "s", narrow, &got), DIO_OK);
    CHECK(got.real == 1 && memcmp(got.text, "four", 4) == 0 && f.warnings == 1);
    size_t size = 0;
    const void *bytes = dio_storage_read(app, "s", &size);
    dio_storage_write(app, "s", bytes, size + 1);
    CHECK_INT(dio_storage_load(app, "s", narrow, &got), DIO_ERR_FORMAT);
    FIXTURE_END(&f);
}
