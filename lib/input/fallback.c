/* A terminal sends one stroke when a key goes down, then nothing for the repeat delay, then repeats
 * until the key comes up or any other goes down. This file guesses the rest. Times are in ms. */
#include <diorama/fallback.h>

#include "base/app.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/status.h"
#include "input/action.h"

#include <string.h>

enum {
    TAP = 100,            /* how long a lone stroke holds its key */
    SLOWEST_REPEAT = 100, /* fingers are no faster than this, and few keyboards slower */
    BUNCHED = 10,         /* strokes this close were held up on the way, and teach nothing */
    LONGEST_HICCUP = 200, /* repeats that pause for less have not ended */
    SHORTEST_DELAY = 180, /* the range of repeat delays that people set */
    LONGEST_DELAY = 1000,
    FIRST_DELAY = 660, /* X11's, and the longest default; both are soon replaced */
    FIRST_INTERVAL = 40,
    SLACK = 25,             /* for uneven delivery */
    CARRY = 1200,           /* outlasts a jump */
    STROKES_IN_A_BURST = 3, /* so many quick strokes are repeats, even with no delay before them */
};

typedef enum key_phase {
    PHASE_UP,
    PHASE_TAPPED,    /* until `until` */
    PHASE_REPEATING, /* likewise */
    PHASE_CARRIED,   /* silenced by another key: until CARRY after the last stroke of any key */
    PHASE_TURNING,   /* silenced by another direction: ends with the stroke that did so */
    PHASE_LATCHED,   /* until something ends it */
    PHASE_RETURNING  /* up, but taken to be held after all: goes down again after one frame */
} key_phase;

typedef struct key_state {
    key_phase phase;
    int64_t until; /* for PHASE_RETURNING, a frame number */
} key_state;

/* What the game's actions say of a key. */
typedef struct key_role {
    bool bound;
    bool direction; /* it moves something for as long as it is held */
    bool latches;
    bool stoppable;
    int64_t tap;
} key_role;

struct dio_fallback {
    dio_app *app;
    key_state keys[DIO_KEYS];
    int64_t pressed_before[DIO_KEYS]; /* the frame after each key's last guessed press */
    int64_t delay, interval;          /* the keyboard's, as learnt */
    dio_status status;                /* the first failure in the current call */
    int64_t checked_frame; /* the frame before which the other devices were last looked at */

    /* Only the key struck last can repeat. */
    dio_key last_key;
    int64_t last_time;
    int64_t last_gap; /* before that stroke, if the one before was of the same key */
    int32_t burst;
    bool repeating;
};

dio_fallback *dio_fallback_new(dio_app *app)
{
    dio_fallback *self = app ? dio_memory_new(app, 1, sizeof *self) : NULL;
    if (self) {
        self->app = app;
        self->delay = FIRST_DELAY;
        self->interval = FIRST_INTERVAL;
    }
    return self;
}

void dio_fallback_free(dio_fallback *fallback)
{
    if (fallback)
        dio_memory_free(fallback->app, fallback);
}

static dio_key opposite_arrow(dio_key key)
{
    switch (key) {
    case DIO_KEY_UP:
        return DIO_KEY_DOWN;
    case DIO_KEY_DOWN:
        return DIO_KEY_UP;
    case DIO_KEY_LEFT:
        return DIO_KEY_RIGHT;
    case DIO_KEY_RIGHT:
        return DIO_KEY_LEFT;
    default:
        return DIO_KEY_NONE;
    }
}

static bool is_named_as_opposite(dio_app *app, const dio_action *action)
{
    const dio_action *other = NULL;
    for (size_t i = 0; (other = dio_action_nth(app, i)); i++)
        if (other->opposite && strcmp(other->opposite, action->name) == 0)
            return true;
    return false;
}

static key_role role_of(dio_app *app, dio_key key)
{
    key_role role = {0};
    const dio_action *action = NULL;
    for (size_t i = 0; (action = dio_action_nth(app, i)); i++) {
        if (!dio_action_has_key(action, key))
            continue;
        const int64_t tap = dio_round(action->tap_seconds * 1000);
        role.bound = true;
        role.direction |= action->opposite || action->stop_key || is_named_as_opposite(app, action);
        role.latches |= action->latch;
        role.stoppable |= action->stop_key != DIO_KEY_NONE;
        role.tap = tap > role.tap ? tap : role.tap;
    }
    role.direction |= !role.bound && opposite_arrow(key);
    role.tap = role.tap ? role.tap : TAP;
    return role;
}

static bool ends(dio_app *app, dio_key struck, dio_key held)
{
    const dio_action *action = NULL;
    for (size_t i = 0; (action = dio_action_nth(app, i)); i++) {
        const dio_action *opposite = dio_action_find(app, action->opposite);
        if (dio_action_has_key(action, held) &&
            (action->stop_key == struck || dio_action_has_key(opposite, struck)))
            return true;
        if (dio_action_has_key(action, struck) && dio_action_has_key(opposite, held))
            return true;
    }
    return opposite_arrow(held) == struck;
}

static bool is_down(key_phase phase)
{
    return phase != PHASE_UP && phase != PHASE_RETURNING;
}

/* A key whose event cannot be posted stays as it was, so a release is tried again. */
static void enter(dio_fallback *self, dio_key key, key_phase phase, int64_t until)
{
    if (is_down(self->keys[key].phase) != is_down(phase)) {
        const dio_signal event = {.kind = DIO_SIGNAL_KEY, .key = key, .down = is_down(phase)};
        const dio_status status = dio_app_post_event(self->app, &event);
        if (status != DIO_OK) {
            self->status = status;
            return;
        }
        if (event.down)
            self->pressed_before[key] = self->app->frame + 1;
    }
    self->keys[key] = (key_state){phase, until};
}

/* A key that repeats is held for certain, and its next stroke would only press it again. */
static void end_guesses(dio_fallback *self, const dio_action *action)
{
    for (size_t i = 0; action && i < DIO_ACTION_BINDINGS; i++)
        if (self->keys[action->keys[i]].phase != PHASE_REPEATING)
            enter(self, action->keys[i], PHASE_UP, 0);
}

/* Some terminals report releases for some keys only, and those keys do not pass through here. */
static void check_reported_keys(dio_fallback *self)
{
    const dio_input *input = self->app->input;
    for (dio_key key = 1; input && key < (dio_key)DIO_KEYS; key++) {
        if (!(input->changes[DIO_PERIOD_FRAME].edges[key] & DIO_EDGE_PRESSED) ||
            self->pressed_before[key] >= self->app->frame)
            continue;
        for (dio_key held = 1; held < (dio_key)DIO_KEYS; held++)
            if (self->keys[held].phase != PHASE_UP && self->keys[held].phase != PHASE_REPEATING &&
                ends(self->app, key, held))
                enter(self, held, PHASE_UP, 0);
    }
}

/* Sticks and buttons do not pass through here, so they show only in the frame that took them in. */
static void check_other_devices(dio_fallback *self)
{
    dio_app *app = self->app;
    if (self->checked_frame == app->frame)
        return;
    const dio_action *action = NULL;
    for (size_t i = 0; (action = dio_action_nth(app, i)); i++) {
        if (dio_action_pressed_without_key(app, action->opposite))
            end_guesses(self, action);
        if (dio_action_pressed_without_key(app, action->name))
            end_guesses(self, dio_action_find(app, action->opposite));
    }
    check_reported_keys(self);
    self->checked_frame = app->frame;
}

static void expire(dio_fallback *self, int64_t now)
{
    check_other_devices(self);
    for (dio_key key = 1; key < (dio_key)DIO_KEYS; key++) {
        const key_state state = self->keys[key];
        if (state.phase == PHASE_RETURNING) {
            if (self->app->frame >= state.until)
                enter(self, key, PHASE_CARRIED, self->last_time + CARRY);
        } else if (state.phase != PHASE_UP && state.phase != PHASE_LATCHED && now >= state.until) {
            enter(self, key, PHASE_UP, 0);
        }
    }
}

static void learn_interval(dio_fallback *self, int64_t gap)
{
    /* Quick to rise and slow to fall, since too short a guess makes a hold stutter. */
    if (gap > self->interval)
        self->interval = (self->interval + gap + 1) / 2;
    else if (gap >= BUNCHED)
        self->interval = (7 * self->interval + gap) / 8;
}

/* Takes note of a stroke, and decides whether the keyboard made it rather than a finger. */
static bool is_repeat(dio_fallback *self, dio_key key, int64_t now)
{
    const bool same = key == self->last_key;
    const int64_t gap = same ? now - self->last_time : 0;
    const bool quick = same && gap <= (self->repeating ? LONGEST_HICCUP : SLOWEST_REPEAT);
    const bool after_delay = self->last_gap >= SHORTEST_DELAY && self->last_gap <= LONGEST_DELAY;

    self->burst = quick && self->burst < STROKES_IN_A_BURST ? self->burst + 1 : 0;
    const bool repeat =
        quick && (self->repeating || after_delay || self->burst == STROKES_IN_A_BURST);
    if (repeat && !self->repeating && after_delay)
        self->delay = self->last_gap;
    if (repeat)
        learn_interval(self, gap);
    self->last_key = key;
    self->last_time = now;
    self->last_gap = gap;
    self->repeating = repeat;
    return repeat;
}

/* Decides what becomes of a key that the stroke of another has silenced. */
static void silence(dio_fallback *self, dio_key key, key_role struck, int64_t now)
{
    const key_phase phase = self->keys[key].phase;
    const key_role role = role_of(self->app, key);
    const bool runs = role.direction || key == DIO_KEY_LEFT || key == DIO_KEY_RIGHT;
    if (phase == PHASE_TURNING || role.latches || (phase == PHASE_TAPPED && !runs))
        return;
    if (role.direction && struck.direction)
        enter(self, key, is_down(phase) ? PHASE_TURNING : PHASE_UP, now + struck.tap);
    else if (phase == PHASE_REPEATING && role.stoppable)
        enter(self, key, PHASE_LATCHED, 0);
    else if (phase != PHASE_LATCHED && phase != PHASE_RETURNING)
        enter(self, key, PHASE_CARRIED, now + CARRY);
}

/* A jump after a short run-up comes before the run's first repeat, and so prevents it. The run
 * returns a frame after the jump, so that a menu has acted on Enter before it moves again. */
static void resume_run_up(dio_fallback *self, key_role struck, int64_t now)
{
    /* Where strokes are counted, a press that no finger made would be one too many. */
    const dio_key key = self->app->desc.strokes ? DIO_KEY_NONE : self->last_key;
    if (!key || self->repeating || self->keys[key].phase != PHASE_UP ||
        now - self->last_time > self->delay + SLACK || !struck.bound || struck.direction)
        return;
    const key_role role = role_of(self->app, key);
    if (role.bound && role.direction)
        enter(self, key, PHASE_RETURNING, self->app->frame + 1);
}

static void press(dio_fallback *self, dio_key key, key_role role, int64_t now)
{
    const bool repeat = is_repeat(self, key, now);
    /* A long tap_seconds can span the delay; then this may be the first repeat. */
    const bool first_repeat =
        self->keys[key].phase == PHASE_TAPPED && self->last_gap >= self->delay - SLACK;
    /* Any other stroke is a new press, even of a key that is still held. */
    if (!repeat && !first_repeat)
        enter(self, key, PHASE_UP, 0);
    if (role.latches)
        enter(self, key, PHASE_LATCHED, 0);
    else if (repeat)
        enter(self, key, PHASE_REPEATING, now + 2 * self->interval + SLACK);
    else
        enter(self, key, PHASE_TAPPED, now + role.tap);
}

dio_status dio_fallback_key(dio_fallback *fallback, dio_key key, int64_t milliseconds)
{
    if (!fallback)
        return DIO_ERR_ARGUMENT;
    if (!dio_key_name(key))
        return DIO_MISUSE(fallback->app, DIO_ERR_ARGUMENT, "there is no key %d", (int)key);
    fallback->status = DIO_OK;
    expire(fallback, milliseconds);

    const key_role role = role_of(fallback->app, key);
    resume_run_up(fallback, role, milliseconds);
    for (dio_key other = 1; other < (dio_key)DIO_KEYS; other++) {
        if (other == key || fallback->keys[other].phase == PHASE_UP)
            continue;
        if (ends(fallback->app, key, other))
            enter(fallback, other, PHASE_UP, 0);
        else
            silence(fallback, other, role, milliseconds);
    }
    press(fallback, key, role, milliseconds);
    return fallback->status;
}

dio_status dio_fallback_advance(dio_fallback *fallback, int64_t milliseconds)
{
    if (!fallback)
        return DIO_ERR_ARGUMENT;
    fallback->status = DIO_OK;
    expire(fallback, milliseconds);
    return fallback->status;
}

dio_status dio_fallback_release(dio_fallback *fallback)
{
    if (!fallback)
        return DIO_ERR_ARGUMENT;
    fallback->status = DIO_OK;
    for (dio_key key = 1; key < (dio_key)DIO_KEYS; key++)
        enter(fallback, key, PHASE_UP, 0);
    fallback->last_key = DIO_KEY_NONE;
    return fallback->status;
}
