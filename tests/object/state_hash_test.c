/* The state hash of whole pools, against hashing one value at a time. */
#include "object/fields.h"
#include "object/store.h"
#include "object/traversal.h"
#include "tests/harness/fixture.h"

enum { TYPES = 12, MOST_FIELDS = 6, COUNT = 2500 };

static void hash_one(void *hasher, const void *object)
{
    const dio_type *type = dio_object_type(object);
    dio_hasher_integer(hasher, (uint64_t)type->tid, 4);
    dio_fields_hash(hasher, type->fields, object);
}

static bool hashes_agree(dio_app *app, size_t bytes_before)
{
    static dio_hasher hashers[2];
    for (int i = 0; i < 2; i++) {
        dio_hasher_start(&hashers[i], 0);
        for (size_t byte = 0; byte < bytes_before; byte++)
            dio_hasher_integer(&hashers[i], byte, 1);
    }
    dio_objects_hash(app, &hashers[0]);
    dio_objects_each(app, hash_one, &hashers[1]);
    return dio_hasher_finish(&hashers[0]) == dio_hasher_finish(&hashers[1]);
}

/* Fields of every kind and width, packed or not, with floats often side by side. */
static size_t invent_fields(dio_random *random, dio_field *fields, bool large)
{
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", NULL};
    static const struct {
        dio_field_kind kind;
        size_t size;
    } kinds[] = {
        {DIO_FIELD_INT, 1},   {DIO_FIELD_INT, 2},    {DIO_FIELD_INT, 4},  {DIO_FIELD_INT, 8},
        {DIO_FIELD_UINT, 1},  {DIO_FIELD_UINT, 2},   {DIO_FIELD_UINT, 4}, {DIO_FIELD_UINT, 8},
        {DIO_FIELD_ENUM, 1},  {DIO_FIELD_ENUM, 2},   {DIO_FIELD_ENUM, 4}, {DIO_FIELD_BOOL, 1},
        {DIO_FIELD_FLOAT, 8}, {DIO_FIELD_STRING, 9}, {DIO_FIELD_VEC2, 8}, {DIO_FIELD_FLOAT, 4}};
    size_t size = 0;
    const int count = dio_random_int(random, 1, MOST_FIELDS);
    for (int i = 0; i < count; i++) {
        const int pick = dio_random_int(random, 0, 24), kind = pick < 15 ? pick : 15;
        const int elements = large && i == 0 ? 700 : dio_random_int(random, -6, 3);
        size += dio_random_int(random, 0, 3) == 0;
        fields[i] = (dio_field){
            names[i],         size, kinds[kind].size, elements > 0 ? (size_t)elements : 0, names,
            kinds[kind].kind, 0};
        size += fields[i].size * (fields[i].count ? fields[i].count : 1);
    }
    fields[count] = (dio_field){0};
    return size;
}

TEST(hashing_a_pool_gives_what_hashing_each_value_gives)
{
    static dio_field fields[TYPES][MOST_FIELDS + 1];
    static dio_type types[TYPES];
    static dio_entity *entities[TYPES * COUNT];
    for (uint64_t seed = 0; seed < 5; seed++) {
        fixture f;
        dio_app *app = fixture_start(&f, NULL);
        dio_random random = dio_random_seeded(seed);
        int count = 0;
        for (int t = 0; t < TYPES; t++) {
            types[t] = (dio_type){.tid = DIO_TID_USER + t,
                                  .name = "any",
                                  .fields = fields[t],
                                  .size = invent_fields(&random, fields[t], t < 2)};
            dio_object_new(app, &types[t]);
            for (int i = t < 2 ? 5 : t == 2 ? COUNT : 300; i > 0; i--) {
                entities[count] = dio_entity_new(dio_app_container(app), DIO_TYPES(&types[t]));
                uint8_t *bytes = dio_entity_get(entities[count++], &types[t]);
                /* Bytes of 255 make NaNs of many kinds, and negative numbers. */
                for (size_t at = 0; at < types[t].size; at++)
                    bytes[at] =
                        (uint8_t)(dio_random_int(&random, 0, 2) ? dio_random_int(&random, 0, 255)
                                                                : 255);
            }
        }
        for (size_t before = 4080; before < 4092; before++)
            CHECK_THAT(hashes_agree(app, before), "seed %d, after %zu bytes", (int)seed, before);
        dio_store_lock(app);
        for (int i = 0; i < count; i += dio_random_int(&random, 1, 4))
            dio_entity_destroy(entities[i]);
        CHECK_THAT(hashes_agree(app, 0), "seed %d, with dead objects", (int)seed);
        dio_store_unlock(app);
        CHECK_THAT(hashes_agree(app, 0), "seed %d, with holes", (int)seed);
        FIXTURE_END(&f);
    }
}

TEST(hashing_text_gives_what_hashing_each_byte_gives)
{
    static char text[9000];
    static dio_hasher whole, bytewise;
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = (char)(i * 7);
    dio_hasher_start(&whole, 0);
    dio_hasher_start(&bytewise, 0);
    for (size_t length = 0; length < sizeof text; length += length < 200 ? 1 : 997) {
        dio_hasher_text(&whole, text, length);
        dio_hasher_integer(&bytewise, length, 8);
        for (size_t i = 0; i < length; i++)
            dio_hasher_integer(&bytewise, (uint8_t)text[i], 1);
        CHECK(whole.used == bytewise.used && whole.seed == bytewise.seed);
    }
    CHECK(dio_hasher_finish(&whole) == dio_hasher_finish(&bytewise));
}
