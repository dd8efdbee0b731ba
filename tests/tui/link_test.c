#include "tests/harness/test.h"

#include "tui/output/link.h"

#include <fcntl.h>
#include <unistd.h>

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

/* Leaves a link whose terminal has answered at once, and has been sent a picture at 10 ms. */
static int send_a_picture(dio_link *link)
{
    const int sink = open("sent", O_WRONLY | O_CREAT, 0600);
    dio_link_request(link, 0);
    dio_link_answered(link, MS);
    dio_link_end_picture(link, 10 * MS);
    CHECK(dio_link_flush(link, sink, 10 * MS));
    CHECK_INT(lseek(sink, 0, SEEK_CUR), 8);
    return sink;
}

TEST(a_late_answer_brings_a_reminder_and_no_more_pictures)
{
    dio_link link = {0};
    const int sink = send_a_picture(&link);
    for (dio_time now = 10 * MS; now < 9000 * MS; now += 10 * MS)
        CHECK(dio_link_flush(&link, sink, now) && !dio_link_ready(&link, now));
    CHECK_INT(lseek(sink, 0, SEEK_CUR), 8 + 4 * 4);
    /* One answer is enough, should the others be lost; and then the next picture waits again. */
    dio_link_answered(&link, 9000 * MS);
    CHECK(dio_link_ready(&link, 9000 * MS));
    dio_link_end_picture(&link, 9000 * MS);
    CHECK(dio_link_flush(&link, sink, 9000 * MS) && !dio_link_ready(&link, 9100 * MS));
    dio_link_free(&link);
    close(sink);
}

TEST(a_terminal_that_has_ceased_to_answer_gets_pictures_again)
{
    dio_link link = {0};
    const int sink = send_a_picture(&link);
    CHECK(dio_link_ready(&link, 21000 * MS));
    dio_link_end_picture(&link, 21000 * MS);
    CHECK(dio_link_ready(&link, 21001 * MS));
    dio_link_free(&link);
    close(sink);
}

TEST(a_link_without_answers_leaves_room_in_the_kernel_unused)
{
    int ends[2];
    REQUIRE(pipe(ends) == 0 && fcntl(ends[1], F_SETFL, O_NONBLOCK) == 0);
    REQUIRE(fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0);
    dio_link link = {0};
    dio_link_request(&link, 0);
    static char bytes[8000];
    int held_back = 0;
    for (dio_time now = 1000 * MS; now < 3000 * MS; now += MS) {
        if (now / MS % 32 == 0)
            CHECK(read(ends[0], bytes, 4096) != 0);
        if (dio_link_ready(&link, now))
            dio_buffer_add(&link.output, bytes, sizeof bytes);
        else
            held_back += !dio_link_has_output(&link);
        CHECK(dio_link_flush(&link, ends[1], now));
    }
    CHECK(held_back > 500);
    dio_link_free(&link);
    close(ends[0]);
    close(ends[1]);
}

typedef struct tally {
    int pictures;
    int queued; /* those sent while more than a picture was still unread */
} tally;

/* Twenty seconds on a pty that holds 20 kB, makes room 4 kB at a time, and never answers. Its
 * reader takes `slow` bytes a millisecond for the first five, and then `fast`. */
static tally pace(int64_t size, int64_t slow, int64_t fast)
{
    dio_throttle throttle = {0};
    tally counted = {0};
    int64_t unwritten = 0, written = 0, taken = 0;
    bool stale = false;
    for (dio_time now = 1000 * MS; now < 21000 * MS; now += MS) {
        taken += now < 6000 * MS ? slow : fast;
        taken = taken < written ? taken : written;
        stale |= now / MS % 17 == 0;
        if (stale && unwritten == 0 && dio_throttle_clear(&throttle, now)) {
            counted.pictures++;
            counted.queued += written - taken > size;
            unwritten = size;
            stale = false;
        }
        const int64_t room = taken / 4096 * 4096 + 20480 - written;
        const int64_t bytes = unwritten < room ? unwritten : room;
        if (bytes > 0)
            dio_throttle_wrote(&throttle, bytes, now);
        written += bytes;
        unwritten -= bytes;
        if (unwritten > 0)
            dio_throttle_refused(&throttle, now);
    }
    return counted;
}

TEST(a_slow_terminal_that_never_answers_has_a_queue_only_while_it_is_measured)
{
    for (int64_t size = 3000; size < 60000; size *= 2) {
        const tally slow = pace(size, 125, 125);
        CHECK_THAT(slow.pictures * size > 2000000 && slow.queued * 8 < slow.pictures,
                   "%d bytes: %d pictures, %d queued", (int)size, slow.pictures, slow.queued);
    }
}

TEST(a_fast_terminal_that_never_answers_gets_every_picture_even_after_a_stall)
{
    CHECK_INT(pace(40000, 10000, 10000).pictures, 1177);
    CHECK(pace(6000, 0, 10000).pictures >= 15000 / 17);
    /* The rate of the first seconds is kept to for ten. */
    CHECK(pace(6000, 125, 10000).pictures > 9000 / 17 + 150);
}
