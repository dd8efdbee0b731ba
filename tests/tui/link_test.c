#include "tests/harness/test.h"

#include "tui/link.h"

#define MS DIO_MILLISECOND

/* The pictures sent in two seconds at 60 a second, and the most that were ever unanswered. */
static int stream(dio_time round_trip, dio_time sending, size_t *most)
{
    dio_link link = {0};
    dio_time answers[256] = {round_trip}, busy_until = 0;
    int sent = 1, answered = 0;
    dio_link_request(&link, 0);
    for (dio_time now = 0; now < 3000 * MS; now += MS) {
        for (; answered < sent && answers[answered] <= now; answered++)
            dio_link_answered(&link, now);
        dio_buffer_cut(&link.output, 0);
        if (now < 1000 * MS || now / MS % 17 != 0 || !dio_link_ready(&link, now))
            continue;
        dio_link_end_picture(&link, now);
        busy_until = (busy_until > now ? busy_until : now) + sending;
        answers[sent++] = busy_until + round_trip;
        *most = now < 2000 * MS || link.request_count > *most ? link.request_count : *most;
    }
    dio_link_free(&link);
    return sent - 1;
}

TEST(a_long_link_gets_every_picture_and_a_slow_one_one_at_a_time)
{
    size_t most = 0;
    CHECK_INT(stream(MS, MS, &most), 118);
    CHECK_INT(most, 1);
    CHECK_INT(stream(100 * MS, MS, &most), 118);
    CHECK(stream(MS, 200 * MS, &most) >= 9);
    CHECK_INT(most, 1);
    CHECK(stream(60 * MS, 100 * MS, &most) >= 11);
    CHECK_INT(most, 1);
}

TEST(a_lost_answer_does_not_freeze_the_picture)
{
    dio_link link = {0};
    dio_link_request(&link, 0);
    dio_link_answered(&link, MS);
    dio_link_end_picture(&link, 10 * MS);
    CHECK(!dio_link_ready(&link, 9000 * MS));
    dio_buffer_cut(&link.output, 0);
    CHECK(!dio_link_ready(&link, 1000 * MS));
    CHECK(dio_link_ready(&link, 4000 * MS));
    dio_link_end_picture(&link, 4000 * MS);
    CHECK(dio_link_ready(&link, 4001 * MS));
    dio_link_free(&link);
}
