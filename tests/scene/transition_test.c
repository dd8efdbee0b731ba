#include "tests/harness/probe.h"

#include <math.h>
#include <string.h>

static fixture f;
static dio_app *app;
static dio_scene *from, *to;

static void begin(void)
{
    app = fixture_start(&f, &(dio_app_desc){.frame_rate = 10});
    from = probe_scene(app, "a", 0);
    to = probe_scene(app, "b", 0);
    dio_scene_push(app, from);
    journal_take();
}

static dio_status go(dio_scene *outgoing, dio_scene *incoming, float seconds)
{
    return dio_scene_transition(
        app, &(dio_transition_desc){.from = outgoing, .to = incoming, .seconds = seconds});
}

static const char *frame(void)
{
    journal_take();
    fixture_step(&f, 1);
    return journal_take();
}

static void go_to_target(dio_app *unused, probe *self)
{
    (void)unused;
    self->value = go(self->scene, self->target, 0);
}

static void remove_target(dio_app *unused, probe *self)
{
    (void)unused;
    CHECK_INT(dio_scene_remove(app, self->target), DIO_OK);
}

TEST(a_transition_runs_its_hooks_in_order_and_keeps_the_place_on_the_stack)
{
    begin();
    dio_scene_push(app, probe_scene(app, "top", 0));
    journal_take();
    CHECK_INT(go(from, to, 0.3f), DIO_OK);
    CHECK_JOURNAL("init:b");
    CHECK(dio_scene_in_transition(from) && dio_scene_in_transition(to));
    for (int i = 0; i < 2; i++)
        CHECK_TEXT(frame(), "physics:top physics:a tick:top tick:a draw:a draw:b draw:top");
    CHECK_TEXT(frame(), "physics:top physics:a destroy:a start:b tick:top tick:b draw:b draw:top");
    CHECK(!dio_scene_in_transition(to));
    FIXTURE_END(&f);
}

TEST(a_transition_of_zero_seconds_ends_in_the_next_frame)
{
    begin();
    probe_arm(dio_scene_data(from), "tick", go_to_target, to);
    CHECK_TEXT(frame(), "physics:a tick:a init:b draw:a draw:b");
    CHECK_TEXT(frame(), "physics:a destroy:a start:b tick:b draw:b");
    FIXTURE_END(&f);
}

TEST(a_transition_can_stop_the_outgoing_scenes_physics_and_signals)
{
    for (int stop = 0; stop < 2; stop++) {
        begin();
        dio_scene_transition(
            app,
            &(dio_transition_desc){
                .from = from, .to = to, .seconds = 1, .stop_physics = stop, .stop_signals = !stop});
        dio_signal_send(app, "ping", NULL, 0);
        CHECK_TEXT(frame(),
                   stop ? "signal:a tick:a draw:a draw:b" : "physics:a tick:a draw:a draw:b");
        FIXTURE_END(&f);
    }
}

TEST(a_refused_transition_runs_no_hook_and_leaves_the_scene_with_the_caller)
{
    begin();
    dio_scene *spare = probe_scene(app, "spare", 0);
    CHECK_INT(go(spare, to, 1), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "dio_scene_transition: scene \"spare\" is not on the stack");
    CHECK_INT(go(from, from, 1), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "scene \"a\" is in play already");
    CHECK_INT(go(from, NULL, 1), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "the scene is NULL");
    const float bad[] = {NAN, -1, INFINITY};
    for (int i = 0; i < 3; i++) {
        CHECK_INT(go(from, to, bad[i]), DIO_ERR_ARGUMENT);
        CHECK_MISUSE(&f, "the seconds are negative or not finite");
    }
    dio_scene_transition(app, &(dio_transition_desc){from, to, .kind = (dio_transition_kind)11});
    CHECK_MISUSE(&f, "11 is not a kind of transition");
    CHECK_JOURNAL("");
    CHECK_INT(go(from, to, 1), DIO_OK);
    CHECK_INT(go(from, spare, 1), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "scene \"a\" is in a transition already");
    dio_scene_free(app, spare);
    CHECK_JOURNAL("init:b");
    FIXTURE_END(&f);
    CHECK_JOURNAL("destroy:b destroy:a");
}

TEST(removing_the_outgoing_scene_destroys_both_and_the_incoming_one_only_itself)
{
    begin();
    go(from, to, 0);
    probe_arm(dio_scene_data(from), "physics", remove_target, to);
    CHECK_TEXT(frame(), "physics:a tick:a destroy:b draw:a");
    go(from, probe_scene(app, "c", 0), 0);
    probe_arm(dio_scene_data(from), "physics", remove_target, from);
    CHECK_TEXT(frame(), "physics:a tick:a destroy:c destroy:a");
    FIXTURE_END(&f);
    CHECK_JOURNAL("");
}

TEST(an_incoming_scene_that_fails_leaves_the_outgoing_one_playing)
{
    begin();
    ((probe *)dio_scene_data(to))->fail_in = "init";
    CHECK_INT(go(from, to, 0), DIO_ERR_GAME);
    CHECK_TEXT(frame(), "physics:a tick:a draw:a");
    FIXTURE_END(&f);
}

TEST(several_transitions_run_at_once)
{
    begin();
    dio_scene *hud = probe_scene(app, "x", 0);
    dio_scene_push(app, hud);
    go(from, to, 0.1f);
    go(hud, probe_scene(app, "y", 0), 0.2f);
    CHECK_TEXT(frame(), "physics:x physics:a destroy:a start:b tick:x tick:b draw:b draw:x draw:y");
    CHECK_TEXT(frame(), "physics:x physics:b destroy:x start:y tick:y tick:b draw:b draw:y");
    FIXTURE_END(&f);
}

TEST(easings_run_from_zero_to_one_without_a_jump)
{
    for (dio_easing easing = DIO_EASING_LINEAR; easing <= DIO_EASING_BOUNCE; easing++) {
        CHECK(dio_ease(easing, 0) == 0 && dio_ease(easing, 1) == 1 && dio_ease(easing, 9) == 1);
        int turns = 0;
        for (int i = 1; i < 1000; i++) {
            const float here = dio_ease(easing, (float)i / 1000);
            const float before = here - dio_ease(easing, (float)(i - 1) / 1000);
            const float after = dio_ease(easing, (float)(i + 1) / 1000) - here;
            CHECK(here >= 0 && here <= 1 && fabsf(after) < 0.006f);
            turns += before > 0 && after < 0;
        }
        CHECK_INT(turns, easing == DIO_EASING_BOUNCE ? 3 : 0);
    }
    CHECK_NEAR(dio_ease(DIO_EASING_LINEAR, 0.25f), 0.25, 0);
    CHECK_NEAR(dio_ease(DIO_EASING_SINE, 0.25f), 0.1464466, 1e-6);
}

/* Each pixel tells its scene (blue) and where it was drawn (red, green); "T" lies at (40, 20). */
static void paint(dio_app *unused, dio_scene *scene)
{
    (void)unused;
    const uint8_t blue = *(uint8_t *)dio_scene_data(scene);
    for (int y = 0; y < 48; y++)
        for (int x = 0; x < 80; x++)
            dio_draw_point(app, dio_xy((float)x, (float)y), dio_rgb(x, y, blue));
    dio_draw_text(app, blue ? "N" : "O", dio_xy(50, 30), dio_rgb(255, 255, 255), NULL);
}

static const dio_frame *picture_at(dio_transition_kind kind, int frames, dio_rect viewport)
{
    const dio_scene_desc painter = {.size = 1, .viewport = viewport, .ondraw = paint};
    app = fixture_start(
        &f,
        &(dio_app_desc){.width = 80, .height = 48, .frame_rate = 4, .background = {9, 9, 9, 0}});
    from = dio_scene_new(app, &painter);
    to = dio_scene_new(app, &painter);
    *(uint8_t *)dio_scene_data(to) = 200;
    dio_scene_push(app, from);
    dio_scene_transition(app, &(dio_transition_desc){from, to, .kind = kind, .seconds = 1});
    fixture_step(&f, frames);
    return dio_app_frame(app);
}

static bool pixel_is(const dio_frame *picture, int x, int y, dio_color expected)
{
    return memcmp(&picture->pixels[y * 80 + x], &expected, sizeof expected) == 0;
}

/* The glyph's canvas position as 100 x + y, or -1 where it does not show. */
static int place_of(const dio_frame *picture, const char *text, int *alpha)
{
    for (const dio_text_block *at = picture->blocks; at < picture->blocks + picture->block_count;
         at++) {
        if (at->glyph_count && strcmp(at->glyphs[0].text, text) == 0) {
            *alpha = at->glyphs[0].color.a;
            return at->x * 100 + at->y;
        }
    }
    return -1;
}

TEST(slides_and_pushes_move_pixels_and_text)
{
    static const int moves[4][2] = {{-20, 0}, {20, 0}, {0, -12}, {0, 12}};
    for (int k = 0; k < 8; k++) {
        const dio_frame *picture = picture_at(DIO_TRANSITION_SLIDE_LEFT + k, 1, (dio_rect){0});
        const int dx = moves[k % 4][0], dy = moves[k % 4][1], pushed = k >= 4;
        for (int y = 0; y < 48; y++) {
            for (int x = 0; x < 80; x++) {
                const bool old = x - dx >= 0 && x - dx < 80 && y - dy >= 0 && y - dy < 48;
                CHECK_THAT(pixel_is(picture, x, y,
                                    old ? dio_rgb(x - dx * pushed, y - dy * pushed, 0)
                                        : dio_rgb(x + 3 * dx, y + 3 * dy, 200)),
                           "kind %d at %d, %d", k, x, y);
            }
        }
        int alpha = 0;
        CHECK_INT(place_of(picture, "O", &alpha), (50 + dx * pushed) * 100 + 30 + dy * pushed);
        CHECK_INT(place_of(picture, "N", &alpha), -1);
        fixture_step(&f, 2);
        picture = dio_app_frame(app);
        CHECK_INT(place_of(picture, "N", &alpha), (50 - dx) * 100 + 30 - dy);
        FIXTURE_END(&f);
    }
}

TEST(a_fade_mixes_pixels_and_fades_text_out_and_in)
{
    int alpha = 0;
    const dio_frame *picture = picture_at(DIO_TRANSITION_FADE, 1, (dio_rect){0});
    CHECK_NEAR(picture->pixels[0].b, 50, 1);
    CHECK(place_of(picture, "O", &alpha) == 5030 && place_of(picture, "N", &alpha) == -1);
    CHECK_NEAR(alpha, 128, 2);
    fixture_step(&f, 2);
    picture = dio_app_frame(app);
    CHECK_NEAR(picture->pixels[0].b, 150, 1);
    CHECK(place_of(picture, "N", &alpha) == 5030 && place_of(picture, "O", &alpha) == -1);
    FIXTURE_END(&f);
}

TEST(a_split_parts_the_old_scene_and_a_cut_shows_it_to_the_end)
{
    int alpha = 0;
    const dio_frame *picture = picture_at(DIO_TRANSITION_SPLIT, 2, (dio_rect){0});
    CHECK(pixel_is(picture, 19, 5, dio_rgb(39, 5, 0)) &&
          pixel_is(picture, 20, 5, dio_rgb(20, 5, 200)));
    CHECK(pixel_is(picture, 59, 5, dio_rgb(59, 5, 200)) &&
          pixel_is(picture, 60, 5, dio_rgb(40, 5, 0)));
    CHECK(place_of(picture, "O", &alpha) == 7030 && place_of(picture, "N", &alpha) == 5030);
    FIXTURE_END(&f);
    picture = picture_at(DIO_TRANSITION_CUT, 3, (dio_rect){0});
    CHECK(pixel_is(picture, 7, 5, dio_rgb(7, 5, 0)) && place_of(picture, "N", &alpha) == -1);
    fixture_step(&f, 1);
    CHECK(pixel_is(dio_app_frame(app), 7, 5, dio_rgb(7, 5, 200)));
    FIXTURE_END(&f);
}

TEST(a_transition_stays_inside_its_scenes_viewport)
{
    for (dio_transition_kind kind = DIO_TRANSITION_CUT; kind <= DIO_TRANSITION_SPLIT; kind++) {
        const dio_rect viewport = {10, 8, 41, 21};
        const dio_frame *picture = picture_at(kind, 2, viewport);
        for (int y = 0; y < 48; y++)
            for (int x = 0; x < 80; x++)
                CHECK_THAT((picture->pixels[y * 80 + x].b != 9) ==
                               dio_rect_contains(viewport, dio_xy(x, y)),
                           "kind %d at %d, %d", kind, x, y);
        FIXTURE_END(&f);
    }
}

TEST(a_transition_spans_both_viewports)
{
    picture_at(DIO_TRANSITION_SPLIT, 0, dio_xywh(0, 0, 40, 48));
    dio_scene_set_viewport(from, dio_xywh(40, 0, 40, 48));
    fixture_step(&f, 3);
    CHECK(dio_app_frame(app)->pixels[40 * 80 + 20].b != 9);
    FIXTURE_END(&f);
}

TEST(a_transition_after_an_abandoned_one_takes_its_whole_time_rounded_up)
{
    begin();
    go(from, to, 1);
    fixture_step(&f, 5);
    dio_scene_remove(app, to);
    to = probe_scene(app, "c", 0);
    go(from, to, 0.21f);
    fixture_step(&f, 2);
    CHECK(dio_scene_in_transition(to));
    fixture_step(&f, 1);
    CHECK(!dio_scene_in_transition(to));
    FIXTURE_END(&f);
}

static void go_from_outgoing(dio_app *unused, probe *self)
{
    (void)unused, (void)self;
    CHECK_INT(go(from, probe_scene(app, "c", 0), 1), DIO_ERR_STATE);
}

TEST(a_scene_that_is_going_gets_no_new_transition_from_its_partners_ondestroy)
{
    begin();
    go(from, to, 1);
    probe_arm(dio_scene_data(to), "destroy", go_from_outgoing, NULL);
    dio_scene_remove(app, from);
    CHECK_MISUSE(&f, "is being removed");
    FIXTURE_END(&f);
}

TEST(stopping_physics_stops_collisions_too)
{
    begin();
    for (int i = 0; i < 2; i++)
        dio_collider_add(dio_scene_colliders(from), DIO_ID_NONE,
                         &(dio_collider_desc){.shape = dio_shape_circle(dio_xy(0, 0), 2)});
    dio_scene_transition(app, &(dio_transition_desc){from, to, .seconds = 1, .stop_physics = true});
    CHECK_TEXT(frame(), "tick:a draw:a draw:b");
    dio_scene_remove(app, to);
    CHECK_TEXT(frame(), "physics:a enter:a tick:a draw:a");
    FIXTURE_END(&f);
}

static void note_name(void *user, const dio_subject *subject)
{
    (void)user;
    journal_write("named", subject->name);
}

TEST(an_incoming_scene_is_hashed_and_its_camera_follows_but_scripts_do_not_see_it)
{
    begin();
    dio_entity *hero = dio_entity_new(dio_scene_container(to), NULL);
    dio_entity_set_name(hero, "hero");
    dio_camera_follow(to, hero, dio_xy(0, 0));
    go(from, to, 1);
    dio_entity_set_position(hero, dio_xy(100, 0));
    frame();
    CHECK_NEAR(dio_camera_position(to).x, 20, 0);
    dio_app_visit_named(app, note_name, NULL);
    CHECK_JOURNAL("named:a");
    const uint64_t hash = dio_app_state_hash(app);
    ((probe *)dio_scene_data(to))->value++;
    CHECK(dio_app_state_hash(app) != hash);
    FIXTURE_END(&f);
}
