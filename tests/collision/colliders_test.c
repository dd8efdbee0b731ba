/* The map of colliders: names, filters, signals, followers and queries. */
#include "tests/collision/world.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static dio_collider add_owned(dio_colliders *colliders, dio_uid owner, float x)
{
    return dio_collider_add(colliders, owner, &(dio_collider_desc){.shape = box_at(x, 0, 10, 10)});
}

/* A step's signals by their owners, as "-1,2 +1,3 ". */
static const char *step(dio_colliders *colliders)
{
    static char text[256];
    const dio_signal *signals = NULL;
    size_t count = 0, used = 0;
    CHECK_INT(dio_colliders_step(colliders, &signals, &count), DIO_OK);
    text[0] = '\0';
    for (size_t i = 0; i < count && used < 200; i++)
        used += snprintf(text + used, sizeof text - used, "%c%d,%d ",
                         signals[i].kind == DIO_SIGNAL_COLLISION_ENTER ? '+' : '-',
                         (int)signals[i].collision.owner_a, (int)signals[i].collision.owner_b);
    return text;
}

TEST(exits_come_before_enters_and_each_in_order_of_age)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    CHECK_TEXT(step(colliders), "");
    const dio_collider gone = add_owned(colliders, 0, 500);
    add_owned(colliders, 1, 100);
    const dio_collider two = add_owned(colliders, 2, 0);
    dio_collider_remove(colliders, gone);
    const dio_collider three = add_owned(colliders, 3, 5); /* in the oldest slot */
    add_owned(colliders, 4, 105);
    CHECK_TEXT(step(colliders), "+1,4 +2,3 ");
    dio_collider_set_position(colliders, two, dio_xy(1, 0));
    CHECK_TEXT(step(colliders), "");
    dio_collider_set_position(colliders, three, dio_xy(102, 0));
    CHECK_TEXT(step(colliders), "-2,3 +1,3 +3,4 ");
    dio_collider_remove(colliders, three);
    add_owned(colliders, 5, 110);
    CHECK_TEXT(step(colliders), "-1,3 -3,4 +4,5 ");
    world_end(&w);
}

TEST(a_steps_signals_outlast_any_change_to_the_map)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    const dio_collider a = add_owned(colliders, 0, 0), b = add_owned(colliders, -5, 7);
    const dio_signal *signals = NULL;
    size_t count = 0;
    dio_colliders_step(colliders, &signals, &count);
    dio_collider_remove(colliders, a);
    for (int i = 0; i < 100; i++)
        add_owned(colliders, i, 0);
    REQUIRE(count == 1);
    const dio_collision *hit = &signals[0].collision;
    CHECK(hit->a.id == a.id && hit->b.id == b.id && hit->owner_a == 0 &&
          hit->owner_b == DIO_ID_NONE);
    CHECK(hit->normal.x == 1 && hit->normal.y == 0 && hit->depth == 3);
    CHECK(dio_collision_other(hit, a).id == b.id && dio_collision_other(hit, b).id == a.id);
    CHECK_INT(dio_collision_other(hit, add_owned(colliders, 0, 0)).id, 0);
    world_end(&w);
}

TEST(a_pair_signals_only_if_each_is_in_the_others_mask)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    const dio_shape shape = box_at(0, 0, 4, 4);
    const dio_collider one =
        dio_collider_add(colliders, 1, &(dio_collider_desc){.shape = shape, .mask = 2});
    dio_collider_add(colliders, 2,
                     &(dio_collider_desc){.shape = shape, .layers = 2, .sensor = true});
    dio_collider_add(colliders, 3, &(dio_collider_desc){.shape = shape, .layers = 6, .mask = 2});
    CHECK_TEXT(step(colliders), "+1,2 +2,3 ");
    dio_collider_set_filter(colliders, one, 2, 4);
    CHECK_TEXT(step(colliders), "-1,2 +1,3 ");
    dio_collider_set_filter(colliders, one, 2, 0);
    CHECK_TEXT(step(colliders), "-1,3 ");
    world_end(&w);
}

TEST(names_are_unique_and_a_removed_collider_is_gone_for_ever)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    const dio_collider_desc desc = {.shape = box_at(1, 2, 3, 4), .name = "door", .layers = 8};
    const dio_collider door = dio_collider_add(colliders, 9, &desc);
    CHECK_INT(dio_collider_add(colliders, 9, &desc).id, 0);
    CHECK_MISUSE(&w.f, "dio_collider_add: there is already a collider \"door\"");
    CHECK_INT(dio_collider_find(colliders, "door").id, door.id);
    CHECK_TEXT(dio_collider_name(colliders, door), "door");
    CHECK(dio_collider_layers(colliders, door) == 8 && dio_collider_owner(colliders, door) == 9);
    dio_collider_remove(colliders, door);
    CHECK_INT(dio_collider_find(colliders, "door").id, 0);
    CHECK(dio_collider_exists(colliders, dio_collider_add(colliders, 9, &desc)));
    CHECK(!dio_collider_exists(colliders, door) && dio_collider_layers(colliders, door) == 0);
    CHECK_TEXT(dio_collider_name(colliders, door), "");
    dio_collider_remove(colliders, (dio_collider){0});
    dio_collider_remove(colliders, door);
    CHECK_MISUSE(&w.f, "dio_collider_remove: the collider has been removed");
    world_end(&w);
}

TEST(senseless_colliders_are_misuse_and_change_nothing)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    CHECK_INT(add_shape(colliders, box_at(0, 0, -1, 1)).id, 0);
    CHECK_MISUSE(&w.f, "the size is NaN, negative");
    dio_collider_add(colliders, 0,
                     &(dio_collider_desc){.shape.kind = DIO_SHAPE_CIRCLE, .one_way = true});
    CHECK_MISUSE(&w.f, "only a box can be one-way");
    dio_collider_add(colliders, DIO_ID_NONE, &(dio_collider_desc){.follow = true});
    CHECK_MISUSE(&w.f, "no owner to follow");
    const dio_collider box = add_shape(colliders, box_at(1, 2, 3, 4));
    CHECK_INT(dio_collider_set_position(colliders, box, dio_xy(NAN, 0)), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&w.f, "dio_collider_set_position: the position is NaN");
    CHECK_INT(dio_collider_set_shape(colliders, box, dio_shape_circle(dio_xy(0, 0), NAN)),
              DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&w.f, "the radius is NaN");
    CHECK_INT(dio_colliders_at(colliders, dio_xy(INFINITY, 0), 1, NULL, 0), 0);
    CHECK_MISUSE(&w.f, "dio_colliders_at");
    CHECK(dio_collider_shape(colliders, box).at.x == 1);
    CHECK_INT(dio_colliders_in(colliders, box_at(-1e9f, -1e9f, 1e9f, 1e9f), 1, NULL, 0), 0);
    CHECK_INT(dio_colliders_in(colliders, dio_shape_circle(dio_xy(0, 0), 1e9f), 1, NULL, 0), 1);
    world_end(&w);
}

static bool locate(void *user, dio_uid owner, dio_vec2 *at)
{
    *at = ((dio_vec2 *)user)[owner];
    return at->y >= 0;
}

TEST(a_follower_keeps_its_offset_and_goes_with_its_owner)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    dio_vec2 places[] = {{0, 0}, {50, 0}};
    add_owned(colliders, 0, 0);
    const dio_collider follower = dio_collider_add(
        colliders, 1, &(dio_collider_desc){.shape = box_at(2, 3, 4, 4), .follow = true});
    CHECK_TEXT(step(colliders), "");
    dio_colliders_follow(colliders, locate, places);
    CHECK(dio_collider_shape(colliders, follower).at.x == 52);
    dio_collider_set_position(colliders, follower, dio_xy(-45, 3));
    CHECK_TEXT(step(colliders), "+0,1 ");
    places[1].x = NAN;
    dio_colliders_follow(colliders, locate, places);
    CHECK_MISUSE(&w.f, "follows object 1, whose position is NaN");
    places[1].x = 51;
    dio_colliders_follow(colliders, locate, places);
    CHECK(dio_collider_shape(colliders, follower).at.x == 6);
    places[1].y = -1;
    dio_colliders_follow(colliders, locate, places);
    CHECK(!dio_collider_exists(colliders, follower));
    CHECK_TEXT(step(colliders), "-0,1 ");
    world_end(&w);
}

TEST(a_point_on_a_shared_edge_is_in_one_box)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    add_owned(colliders, 0, 0);
    const dio_collider right = add_owned(colliders, 1, 10);
    const dio_collider round = add_shape(colliders, dio_shape_circle(dio_xy(10, 0), 5));
    dio_collider found[3];
    CHECK_INT(dio_colliders_at(colliders, dio_xy(10, 0), DIO_MASK_ALL, found, 3), 2);
    CHECK(found[0].id == right.id && found[1].id == round.id);
    CHECK_INT(dio_colliders_at(colliders, dio_xy(13, -4), DIO_MASK_ALL, found, 3), 0);
    CHECK_INT(dio_colliders_at(colliders, dio_xy(10, 0), 2, found, 3), 0);
    world_end(&w);
}

TEST(colliders_survive_running_out_of_memory)
{
    bool failed = true;
    for (long spared = 0; failed && CHECK(spared < 60); spared++) {
        world w;
        dio_colliders *colliders = world_start(&w);
        w.f.fail_at = w.f.allocations + spared + 1;
        size_t added = 0, count = 0;
        for (char name[] = "a"; name[0] < 'k'; name[0]++)
            added +=
                dio_collider_add(colliders, 0,
                                 &(dio_collider_desc){.shape = box_at(0, 0, 1, 1), .name = name})
                    .id != 0;
        const dio_signal *signals = NULL;
        if (dio_colliders_step(colliders, &signals, &count) != DIO_OK)
            CHECK_INT(dio_colliders_step(colliders, &signals, &count), DIO_OK);
        CHECK_INT(count, added * (added - 1) / 2);
        failed = w.f.errors > 0;
        world_end(&w);
    }
}

TEST(steady_movement_allocates_nothing)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    dio_collider movers[50];
    for (int i = 0; i < 50; i++)
        movers[i] = add_owned(colliders, i, 0);
    long allocations = 0;
    for (int frame = 0; frame < 40; frame++) {
        allocations = frame == 10 ? w.f.allocations : allocations;
        for (int i = 0; i < 50; i++)
            dio_collider_set_position(colliders, movers[i],
                                      dio_xy((float)(i * (3 + frame % 2 * 3) + frame * 100), 0));
        CHECK(strlen(step(colliders)) > 0);
    }
    CHECK_INT(w.f.allocations, allocations);
    world_end(&w);
}
