#include "tests/harness/fixture.h"

#include "base/map.h"

TEST(a_map_agrees_with_an_array_through_churn)
{
    enum { KEYS = 300 };
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_map map = {0};
    bool present[KEYS] = {0};
    dio_random random = dio_random_seeded(1);
    for (int i = 0; i < 50000; i++) {
        /* Three values share each key, as they may when keys are hashes. */
        const int value = dio_random_int(&random, 0, KEYS - 1);
        REQUIRE(dio_map_reserve(app, &map, 1));
        if (present[value])
            dio_map_remove(&map, value / 3, &present[value]);
        else
            dio_map_insert(&map, value / 3, &present[value]);
        present[value] = !present[value];

        const size_t key = dio_random_int(&random, 0, KEYS / 3 - 1);
        int found = 0;
        size_t cursor = 0;
        for (const bool *at; (at = dio_map_next(&map, key, &cursor)); found++)
            CHECK(*at && (size_t)(at - present) / 3 == key);
        CHECK_INT(found, present[key * 3] + present[key * 3 + 1] + present[key * 3 + 2]);
    }
    dio_map_release(app, &map);
    FIXTURE_END(&f);
}
