/* Pools that come and go with their containers. */
#include "tests/harness/fixture.h"

static void note_x(void *user, const dio_subject *subject)
{
    *(int *)user = *(int *)user * 10 + (int)((const dio_transform *)subject->data)->position.x;
}

static dio_container *container_with(dio_app *app, int x)
{
    dio_container *box = dio_container_new(app);
    dio_entity_set_position(dio_entity_new(box, NULL), dio_xy((float)x, 0));
    return box;
}

TEST(pools_keep_their_order_whichever_containers_are_freed)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_container *boxes[7];
    for (int i = 1; i <= 6; i++)
        boxes[i] = container_with(app, i);
    const int freed[] = {2, 3, 6, 1}, left[] = {13456, 1456, 145, 45};
    for (int i = 0; i < 4; i++) {
        int order = 0;
        dio_container_free(boxes[freed[i]]);
        dio_app_visit_objects(app, note_x, &order);
        CHECK_INT(order, left[i]);
    }
    int order = 0;
    container_with(app, 7);
    dio_app_visit_objects(app, note_x, &order);
    CHECK_INT(order, 457);
    FIXTURE_END(&f);
}

TEST(freed_containers_cost_no_memory)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    size_t settled = 0;
    for (int i = 0; i < 1000; i++) {
        dio_container_free(container_with(app, i));
        settled = i == 0 ? f.bytes : settled;
    }
    CHECK_INT(f.bytes, settled);
    FIXTURE_END(&f);
}
