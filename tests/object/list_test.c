#include "object/list.h"
#include "tests/harness/fixture.h"

static void count(dio_app *app, void *calls, float dt)
{
    (void)app, (void)dt;
    ++*(int *)calls;
}

TEST(a_walk_stops_visiting_the_places_of_those_that_left)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_list list = {0};
    dio_list_node nodes[100] = {0};
    int calls = 0;
    REQUIRE(dio_list_reserve(app, &list, 100));
    for (int i = 0; i < 100; i++) {
        nodes[i].rank = i;
        dio_list_add(&list, &nodes[i], (dio_entry){count, &calls});
    }
    for (int i = 1; i < 99; i++)
        dio_list_remove(&nodes[i]);
    dio_list_walk(app, &list, 1);
    CHECK(calls == 2 && list.count == 2);
    dio_list_release(app, &list);
    FIXTURE_END(&f);
}
