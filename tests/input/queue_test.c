#include "tests/input/events.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

/* An app that writes down, a word each, what it receives and what it reports. */
typedef struct listener {
    dio_app *app;
    char received[1 << 16], reported[1 << 16];
    dio_app *follower; /* is posted each reported event */
} listener;

static void describe(char *list, const dio_signal *event)
{
    char *end = list + strlen(list);
    if (event->kind == DIO_SIGNAL_GAME)
        snprintf(end, 400, "%s:%.*s ", event->game.name, (int)event->game.size,
                 (const char *)event->game.data);
    else if (event->kind == DIO_SIGNAL_KEY)
        snprintf(end, 400, "%c%s ", event->down ? '+' : '-', dio_key_name(event->key));
    else
        snprintf(end, 400, "%d/%d%d/%d,%d,%d,%d/%d,%d,%d,%d ", event->kind, event->down,
                 event->focused, event->mouse.x, event->mouse.y, event->mouse.button,
                 event->mouse.wheel, event->pad.index, event->pad.button, event->pad.axis,
                 event->pad.value);
}

static void receive(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    (void)scene;
    describe(((listener *)dio_app_user(app))->received, received);
    if (dio_signal_is(received, "ping"))
        CHECK_INT(dio_signal_send(app, "pong", NULL, 0), DIO_OK);
}

static void report(void *user, const dio_report *happened)
{
    listener *self = user;
    if (happened->kind != DIO_REPORT_INPUT)
        return;
    describe(self->reported, happened->event);
    if (self->follower)
        CHECK_INT(dio_app_post_event(self->follower, happened->event), DIO_OK);
}

static dio_app *start_listener(listener *self)
{
    static const dio_scene_desc scene = {.name = "listener", .onsignal = receive};
    memset(self, 0, sizeof *self);
    self->app = dio_app_new_hosted(
        &(dio_app_desc){.first_scene = &scene, .user = self, .manual_managers = true},
        &(dio_host){.user = self, .report = report});
    REQUIRE(self->app);
    return self->app;
}

static void step(listener *self)
{
    self->received[0] = self->reported[0] = '\0';
    CHECK_INT(dio_app_step(self->app), DIO_OK);
}

static listener live, replay;

TEST(sent_signals_follow_the_input_and_are_not_reported)
{
    dio_app *app = start_listener(&live);
    char data[] = "one";
    CHECK_INT(dio_signal_send(app, "sent", data, 3), DIO_OK);
    strcpy(data, "two");
    CHECK_INT(dio_signal_post(app, "ping", data, 3), DIO_OK);
    strcpy(data, "six");
    post_key(app, DIO_KEY_A, true);
    step(&live);
    CHECK_TEXT(live.received, "+a ping:two sent:one ");
    CHECK_TEXT(live.reported, "+a ping:two ");
    step(&live);
    CHECK_TEXT(live.received, "pong: ");
    CHECK_TEXT(live.reported, "");
    dio_app_free(app);
}

TEST(a_script_shuts_out_live_posts_even_those_already_waiting)
{
    dio_app *app = start_listener(&live);
    CHECK_INT(dio_signal_post(app, "early", NULL, 0), DIO_OK);
    dio_app_set_scripted(app, true);
    CHECK_INT(dio_signal_post(app, "late", NULL, 0), DIO_OK);
    POST(app, .kind = DIO_SIGNAL_GAME, .game = {"scripted", "x", 1});
    step(&live);
    CHECK_TEXT(live.received, "scripted:x ");
    dio_app_set_scripted(app, false);
    CHECK_INT(dio_signal_post(app, "again", NULL, 0), DIO_OK);
    step(&live);
    CHECK_TEXT(live.received, "again: ");
    dio_app_free(app);
}

TEST(a_quit_is_delivered_and_then_ends_the_run)
{
    dio_app *app = start_listener(&live);
    step(&live);
    POST(app, .kind = DIO_SIGNAL_QUIT);
    CHECK(dio_app_running(app));
    step(&live);
    CHECK_CONTAINS(live.received, "11/");
    CHECK(!dio_app_running(app));
    dio_app_free(app);
}

TEST(a_click_carries_the_position_and_nothing_that_its_kind_does_not_name)
{
    dio_app *app = start_listener(&live);
    post_move(app, 3, 4);
    step(&live);
    POST(app, .kind = DIO_SIGNAL_MOUSE_BUTTON, .down = true, .focused = true, .pad.value = 9,
         .mouse = {.x = 77, .button = DIO_MOUSE_LEFT, .wheel = 5});
    step(&live);
    CHECK_TEXT(live.received, "4/10/3,4,1,0/0,0,0,0 ");
    dio_app_free(app);
}

static uint32_t below(uint32_t *state, uint32_t limit)
{
    *state = *state * 1664525 + 1013904223;
    return (*state >> 16) % limit;
}

static void post_at_random(dio_app *app, uint32_t *state)
{
    dio_signal event = {.kind = 1 + below(state, DIO_SIGNAL_FOCUS), .text = "x"};
    event.key = DIO_KEY_A + below(state, 4);
    event.down = below(state, 3);
    event.focused = below(state, 4);
    event.mouse.x = (int)below(state, 3);
    event.mouse.button = 1 + below(state, 3);
    event.mouse.wheel = (int)below(state, 3) - 1;
    event.pad.index = (int)below(state, 3);
    event.pad.button = 1 + below(state, 3);
    event.pad.axis = 1 + below(state, 6);
    event.pad.value = (int)below(state, 3) * 1000;
    CHECK_INT(dio_app_post_event(app, &event), DIO_OK);
    if (below(state, 10) == 0)
        CHECK_INT(dio_signal_post(app, "ping", "data", below(state, 5)), DIO_OK);
}

TEST(replaying_what_was_reported_gives_the_same_signals_and_reports)
{
    start_listener(&live);
    live.follower = start_listener(&replay);
    dio_app_set_scripted(replay.app, true);
    uint32_t state = 1;
    size_t total = 0;
    for (int frame = 0; frame < 2000; frame++) {
        for (uint32_t count = below(&state, 12); count > 0; count--)
            post_at_random(live.app, &state);
        step(&live);
        step(&replay);
        CHECK_TEXT(replay.received, live.received);
        CHECK_TEXT(replay.reported, live.reported);
        total += strlen(live.reported);
    }
    CHECK(total > 100000);
    dio_app_free(live.app);
    dio_app_free(replay.app);
}

TEST(a_senseless_event_or_signal_is_refused)
{
    static const struct {
        dio_signal event;
        const char *message;
    } cases[] = {
        {{0}, "no such kind"},
        {{.kind = DIO_SIGNAL_KEY, .key = 300}, "no such key"},
        {{.kind = DIO_SIGNAL_TEXT, .text = "ab"}, "not one UTF-8"},
        {{.kind = DIO_SIGNAL_TEXT, .text = "\xc3"}, "not one UTF-8"},
        {{.kind = DIO_SIGNAL_TEXT}, "not one UTF-8"},
        {{.kind = DIO_SIGNAL_MOUSE_MOVE, .mouse.y = INT32_MIN}, "out of range"},
        {{.kind = DIO_SIGNAL_MOUSE_BUTTON}, "no such mouse button"},
        {{.kind = DIO_SIGNAL_PAD_CONNECT, .pad.index = -1}, "no such pad"},
        {{.kind = DIO_SIGNAL_PAD_BUTTON}, "no such pad button"},
        {{.kind = DIO_SIGNAL_PAD_AXIS}, "no such axis"},
        {{.kind = DIO_SIGNAL_PAD_AXIS, .pad = {.axis = DIO_AXIS_LEFT_TRIGGER, .value = -1}},
         "range"},
        {{.kind = DIO_SIGNAL_COLLISION_ENTER}, "not input"},
        {{.kind = DIO_SIGNAL_GAME}, "needs a name"},
        {{.kind = DIO_SIGNAL_GAME, .game = {"x", NULL, 1}}, "NULL"},
    };
    fixture test;
    dio_app *app = start_idle(&test, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CHECK_INT(dio_app_post_event(app, &cases[i].event), DIO_ERR_ARGUMENT);
        CHECK_MISUSE(&test, cases[i].message);
    }
    char big[DIO_SIGNAL_DATA_MAX + 1] = "";
    memset(big, 'n', DIO_SIGNAL_NAME_MAX);
    CHECK_INT(dio_signal_send(app, big, big, DIO_SIGNAL_DATA_MAX), DIO_OK);
    CHECK_INT(dio_signal_send(app, big, big, sizeof big), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&test, "dio_signal_send: a signal carries at most 256 bytes");

    big[DIO_SIGNAL_NAME_MAX] = 'n';
    CHECK_INT(dio_signal_post(app, big, NULL, 0), DIO_ERR_ARGUMENT);
    CHECK_INT(test.misuses, 0);
    fixture_step(&test, 1);
    CHECK_MISUSE(&test, "dio_signal_post: a signal's name has at most 63 bytes");
    FIXTURE_END(&test);
}

enum { THREADS = 4, POSTS = 5000 };

static int next_post[THREADS], posts_received;

static void count_post(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    (void)app, (void)scene;
    if (!dio_signal_is(received, "count"))
        return;
    const int *numbers = received->game.data;
    CHECK_INT((uintptr_t)numbers % _Alignof(max_align_t), 0);
    CHECK_INT(numbers[1], next_post[numbers[0]]++);
    posts_received++;
}

static dio_app *start_counting(fixture *test)
{
    static const dio_scene_desc scene = {.name = "counter", .onsignal = count_post};
    memset(next_post, 0, sizeof next_post);
    posts_received = 0;
    return fixture_start(test, &(dio_app_desc){.width = 8, .height = 8, .first_scene = &scene});
}

typedef struct poster {
    pthread_t thread;
    dio_app *app;
    int number, failures;
    _Atomic bool done;
} poster;

static void *post_many(void *argument)
{
    poster *self = argument;
    for (int i = 0; i < POSTS; i++) {
        const int numbers[2] = {self->number, i};
        self->failures += dio_signal_post(self->app, "count", numbers, sizeof numbers) != DIO_OK;
    }
    self->done = true;
    return NULL;
}

/* The fixture's allocator and log have no locks, so ThreadSanitizer sees any use of them. */
TEST(posts_from_four_threads_all_arrive_in_order)
{
    fixture test;
    dio_app *app = start_counting(&test);
    poster posters[THREADS] = {0};
    for (int i = 0; i < THREADS; i++) {
        posters[i].app = app;
        posters[i].number = i;
        REQUIRE(pthread_create(&posters[i].thread, NULL, post_many, &posters[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        while (!posters[i].done) {
            fixture_step(&test, 1);
            sched_yield();
        }
        pthread_join(posters[i].thread, NULL);
        CHECK_INT(posters[i].failures, 0);
    }
    fixture_step(&test, 1);
    CHECK_INT(posts_received, THREADS * POSTS);
    FIXTURE_END(&test);
}

TEST(a_frame_without_memory_loses_no_input)
{
    int failures = 0;
    for (int refused = 1; refused <= 3; refused++) {
        fixture test;
        dio_app *app = start_counting(&test);
        fixture_step(&test, 1);
        post_key(app, DIO_KEY_A, true);
        CHECK_INT(dio_signal_post(app, "count", (int[]){0, 0}, 2 * sizeof(int)), DIO_OK);
        test.fail_at = test.allocations + refused;
        failures += dio_app_step(app) == DIO_ERR_MEMORY;
        CHECK_INT(dio_signal_post(app, "count", (int[]){0, 1}, 2 * sizeof(int)), DIO_OK);
        fixture_step(&test, 2);
        CHECK(dio_key_down(app, DIO_KEY_A));
        CHECK_INT(posts_received, 2);
        FIXTURE_END(&test);
    }
    CHECK_INT(failures, 3);
}

TEST(steady_input_allocates_nothing)
{
    fixture test;
    dio_app *app = start_idle(&test, NULL);
    long before = 0;
    for (int frame = 0; frame < 50; frame++) {
        before = frame == 4 ? test.allocations : before;
        post_key(app, DIO_KEY_A, frame % 2);
        POST(app, .kind = DIO_SIGNAL_TEXT, .text = "a");
        CHECK_INT(dio_signal_send(app, "tick", NULL, 0), DIO_OK);
        fixture_step(&test, 1);
    }
    CHECK_INT(test.allocations, before);
    FIXTURE_END(&test);
}
