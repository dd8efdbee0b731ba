/* That a step's work follows what has changed, told by counting and not by timing. */
#include "collision/body.h"
#include "tests/collision/world.h"

enum { PILE = 300 };

static void count_visit(void *user, uint32_t slot)
{
    (void)slot;
    ++*(int *)user;
}

static int near(const dio_colliders *colliders, dio_collider collider)
{
    int visits = 0;
    dio_grid_visit_near(&colliders->grid, dio_slot_of(collider.id), 0, count_visit, &visits);
    return visits;
}

static size_t step(dio_colliders *colliders)
{
    const dio_signal *signals = NULL;
    size_t count = 0;
    CHECK_INT(dio_colliders_step(colliders, &signals, &count), DIO_OK);
    return count;
}

TEST(a_pile_is_searched_only_by_what_can_meet_it)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    dio_collider parked[PILE], bullets[PILE];
    const dio_shape spot = box_at(0, 0, 4, 4);
    const dio_collider hero = add_shape(colliders, spot);
    for (int i = 0; i < PILE; i++) {
        parked[i] = add_shape(colliders, spot);
        dio_collider_set_filter(colliders, parked[i], 0, 0);
        bullets[i] = dio_collider_add(colliders, DIO_ID_NONE,
                                      &(dio_collider_desc){.shape = spot, .layers = 2, .mask = 1});
    }
    CHECK_INT(near(colliders, parked[7]), 0);
    CHECK_INT(near(colliders, bullets[7]), 1);
    CHECK_INT(near(colliders, hero), PILE + 1);
    CHECK_INT(step(colliders), PILE);
    /* From the middle of a group and from both ends. */
    for (int i = 0; i < PILE; i++) {
        const int which = (PILE - 1 + i * 7) % PILE;
        dio_collider_set_filter(colliders, parked[which], 2, 1);
        dio_collider_set_position(colliders, bullets[which], dio_xy(100, 0));
        CHECK_INT(dio_colliders_at(colliders, dio_xy(1, 1), 2, NULL, 0), PILE);
    }
    world_end(&w);
}

TEST(a_step_leaves_alone_the_contacts_of_what_has_not_changed)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    const dio_collider huge = add_shape(colliders, box_at(-1, -1, PILE * 10, 10));
    dio_collider small[PILE];
    for (int i = 0; i < PILE; i++)
        small[i] = add_shape(colliders, box_at((float)i * 10, 0, 4, 4));
    CHECK_INT(step(colliders), PILE);
    /* Moved behind the map's back, these would part if the step looked at them. */
    for (int i = 1; i < PILE; i++)
        colliders->bodies[dio_slot_of(small[i].id)].shape.at.y = 500;
    dio_collider_set_position(colliders, small[0], dio_xy(0, 50));
    CHECK_INT(step(colliders), 1);
    dio_collider_remove(colliders, huge);
    CHECK_INT(step(colliders), PILE - 1);
    CHECK_INT(colliders->contact_count, 0);
    world_end(&w);
}

TEST(a_collider_that_takes_the_slot_of_another_begins_its_own_contacts)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    add_shape(colliders, box_at(0, 0, 4, 4));
    dio_collider other = add_shape(colliders, box_at(1, 1, 4, 4));
    CHECK_INT(step(colliders), 1);
    for (int i = 0; i < 50; i++) {
        dio_collider_remove(colliders, other);
        other = add_shape(colliders, box_at(1, 1, 4, 4));
        CHECK_INT(step(colliders), 2);
    }
    CHECK_INT(colliders->edge_count, 1);
    world_end(&w);
}

static bool locate(void *user, dio_uid owner, dio_vec2 *at)
{
    *at = dio_xy((float)owner * 10, *(float *)user);
    return true;
}

TEST(followers_among_many_others_go_with_owners_that_move_and_stop)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    dio_collider all[PILE];
    for (int i = 0; i < PILE; i++)
        all[i] = dio_collider_add(
            colliders, i,
            &(dio_collider_desc){.shape = box_at(0, 1, 4, 4), .follow = i % 70 == 69});
    dio_collider_remove(colliders, all[139]);
    all[139] = add_shape(colliders, box_at(0, 1, 4, 4));
    const float heights[] = {0, 0, 5, 5, 0};
    for (int round = 0; round < 5; round++) {
        float height = heights[round];
        dio_colliders_follow(colliders, locate, &height);
        for (int i = 0; i < PILE; i++) {
            const bool follows = i % 70 == 69 && i != 139;
            const dio_vec2 at = dio_collider_shape(colliders, all[i]).at;
            CHECK(at.x == (follows ? (float)i * 10 : 0) && at.y == (follows ? height + 1 : 1));
        }
    }
    world_end(&w);
}

TEST(a_follower_of_a_still_owner_is_placed_afresh_when_its_offset_changes)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    const dio_collider follower = dio_collider_add(
        colliders, 0, &(dio_collider_desc){.shape = box_at(0, 0, 4, 4), .follow = true});
    /* Out here floats are 8 apart, so each change alone is lost. */
    float height = 1e8f;
    dio_colliders_follow(colliders, locate, &height);
    dio_collider_set_position(colliders, follower, dio_xy(0, 3));
    dio_collider_set_position(colliders, follower, dio_xy(0, 6));
    dio_colliders_follow(colliders, locate, &height);
    CHECK(dio_collider_shape(colliders, follower).at.y == height + 8);
    world_end(&w);
}
