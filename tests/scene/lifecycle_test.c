/* Random pushes, removals and transitions, from outside and from inside every hook. */
#include "tests/harness/fixture.h"

enum { MOST = 400 };
typedef enum phase { MADE, FAILED, INITIALIZED, STARTED, DESTROYED } phase;

static phase phases[MOST];
static int64_t ticked[MOST], drawn[MOST];
static int made, budget, transitions;
static dio_random random_numbers;

static void act_at_random(dio_app *app);

static int random_below(int sides)
{
    return dio_random_int(&random_numbers, 0, sides - 1);
}

static void advance(dio_app *app, const dio_scene *scene, phase expected, phase next)
{
    CHECK_INT(phases[dio_scene_uid(scene)], expected);
    phases[dio_scene_uid(scene)] = next;
    act_at_random(app);
}

static dio_status oninit(dio_app *app, dio_scene *scene)
{
    const bool fails = random_below(10) == 0;
    advance(app, scene, MADE, fails ? FAILED : INITIALIZED);
    return fails ? DIO_ERR_GAME : DIO_OK;
}

static void onstart(dio_app *app, dio_scene *scene)
{
    advance(app, scene, INITIALIZED, STARTED);
}

static void onphystick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    advance(app, scene, STARTED, STARTED);
}

static void ontick(dio_app *app, dio_scene *scene, float dt)
{
    CHECK(ticked[dio_scene_uid(scene)] <= dio_app_frame_number(app));
    ticked[dio_scene_uid(scene)] = dio_app_frame_number(app) + 1;
    onphystick(app, scene, dt);
}

static void ondraw(dio_app *app, dio_scene *scene)
{
    const dio_uid uid = dio_scene_uid(scene);
    CHECK(phases[uid] == INITIALIZED || phases[uid] == STARTED);
    CHECK(drawn[uid] <= dio_app_frame_number(app));
    drawn[uid] = dio_app_frame_number(app) + 1;
}

static void ondestroy(dio_app *app, dio_scene *scene)
{
    advance(app, scene, phases[dio_scene_uid(scene)] == STARTED ? STARTED : INITIALIZED, DESTROYED);
}

static const dio_scene_desc desc = {.oninit = oninit,
                                    .onstart = onstart,
                                    .ontick = ontick,
                                    .onphystick = onphystick,
                                    .ondraw = ondraw,
                                    .ondestroy = ondestroy};

static void act_at_random(dio_app *app)
{
    if (made == MOST || budget == 0 || random_below(3))
        return;
    budget--;
    dio_scene *other = NULL;
    for (int tries = 0; !other && made && tries < 50; tries++)
        other = dio_scene_find(app, random_below(made));
    if (other && random_below(3) == 0) {
        dio_scene_remove(app, other);
        return;
    }
    const dio_uid uid = made++;
    phases[uid] = MADE;
    ticked[uid] = drawn[uid] = 0;
    dio_scene *scene = dio_scene_new(app, &desc);
    const dio_transition_desc change = {other, scene, random_below(11),
                                        .seconds = (float)random_below(4) / 60};
    const bool pushes = random_below(3) == 0;
    const dio_status status =
        pushes ? dio_scene_push(app, scene) : dio_scene_transition(app, &change);
    transitions += !pushes && status == DIO_OK;
    if (status == DIO_ERR_STATE || status == DIO_ERR_ARGUMENT)
        dio_scene_free(app, scene);
}

TEST(each_initialized_scene_is_destroyed_exactly_once)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        fixture f;
        dio_app *app = fixture_start(&f, &(dio_app_desc){.width = 8, .height = 8});
        random_numbers = dio_random_seeded(seed);
        for (made = 0; made < MOST - 20;) {
            budget = 5;
            act_at_random(app);
            dio_app_step(app);
            for (int uid = 0; uid < made; uid++) {
                const bool in_play = phases[uid] == INITIALIZED || phases[uid] == STARTED;
                CHECK(in_play == (dio_scene_find(app, uid) != NULL));
                CHECK(in_play == (drawn[uid] == dio_app_frame_number(app)));
            }
        }
        budget = 10;
        dio_app_free(app);
        CHECK_INT(f.blocks, 0);
        for (int uid = 0; uid < made; uid++)
            CHECK(phases[uid] != INITIALIZED && phases[uid] != STARTED);
    }
    CHECK(transitions > 1000);
}
