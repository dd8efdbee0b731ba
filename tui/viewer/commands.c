#include "tui/viewer/commands.h"

#include "replay/script/duration.h"
#include "tui/viewer/panels.h"

#include <utf8proc.h>

#include <string.h>

enum { LONG_JUMP_SECONDS = 10, ROWS_A_NOTCH = 3 };

static void move(dio_viewer *self, int64_t frames)
{
    const int64_t target = dio_viewer_target(self);
    if (frames > 0 && target == dio_viewer_frames(self) - 1)
        dio_view_notify(self->view, self->view->findings.limited
                                        ? "the game gets no further"
                                        : "this is the last frame; enter takes over");
    dio_viewer_go(self, target + frames);
}

static void take_over(dio_viewer *self)
{
    if (self->view->task == DIO_TASK_LOAD || dio_viewer_target(self) < 0)
        return;
    dio_viewer_go(self, dio_viewer_target(self));
    self->view->mode = DIO_VIEW_LIVE;
    /* At once, so that the keys which follow are the game's. */
    dio_viewer_work(self);
}

/* At the end, a player's own play goes on, and a replay starts again. */
static void play_or_pause(dio_viewer *self)
{
    const bool paused = dio_viewer_mode(self) == DIO_VIEW_PAUSED;
    const int64_t target = dio_viewer_target(self);
    if (paused && self->view->played && target == dio_timeline_frames(self->timeline) - 1) {
        take_over(self);
        return;
    }
    dio_viewer_go(self, paused && target == dio_viewer_frames(self) - 1 ? 0 : target);
    if (paused)
        self->view->mode = DIO_VIEW_PLAYING;
}

static void change_speed(dio_view *view, int32_t by)
{
    if (view->speed + by >= DIO_VIEW_SLOWEST && view->speed + by <= DIO_VIEW_FASTEST)
        view->speed += by;
}

static void show_fields(dio_viewer *self, bool shown)
{
    /* Marking changes takes the frame before, which only another run can give. */
    if (shown && !self->view->inspecting && dio_viewer_mode(self) == DIO_VIEW_PAUSED &&
        self->view->task == DIO_TASK_SHOW)
        self->seeker.drawn = false;
    self->view->inspecting = shown;
    dio_viewer_work(self);
}

static void find_change(dio_viewer *self, dio_view_task task)
{
    if (!self->view->path[0]) {
        show_fields(self, true);
        dio_view_notify(self->view, "choose a field first");
    } else if (self->view->task == task) {
        self->view->searches++;
    } else if (self->view->task != DIO_TASK_LOAD && dio_viewer_target(self) >= 0) {
        dio_viewer_go(self, dio_viewer_target(self));
        self->view->task = task;
        self->view->searches = 0;
        dio_viewer_work(self);
    }
}

static void go_to_input(dio_viewer *self, bool backward)
{
    const int64_t frame =
        dio_timeline_find_input(self->timeline, dio_viewer_target(self), backward);
    if (frame >= 0)
        dio_viewer_go(self, frame);
    else
        dio_view_notify(self->view, "there is no %s input", backward ? "earlier" : "later");
}

static void go_to_failure(dio_viewer *self)
{
    const dio_failure *failure = &self->view->findings.failure;
    if (failure->kind != DIO_FAILURE_NONE)
        dio_viewer_go(self, failure->has_frame ? failure->frame : INT64_MAX);
    else
        dio_view_notify(self->view, "nothing has failed");
}

static void go_to_typed(dio_viewer *self)
{
    const char *text = self->view->typed;
    dio_words words = {0};
    int64_t frame = 0;
    if (dio_words_split(&words, text, strlen(text)) &&
        dio_duration_parse(&words, self->frame_rate, &frame) && dio_words_finish(&words))
        dio_viewer_go(self, frame);
    else if (text[0])
        dio_view_notify(self->view, "\"%s\" is not a frame, or a time such as 12s or 500ms", text);
    dio_words_free(&words);
}

static void edit(char text[static DIO_VIEW_TYPED_SIZE], const dio_token *token)
{
    size_t length = strlen(text);
    if (token->key == DIO_KEY_BACKSPACE) {
        while (length > 0 && ((uint8_t)text[--length] & 0xc0) == 0x80)
            continue;
    } else if (token->value != 0 && length + sizeof(uint32_t) < DIO_VIEW_TYPED_SIZE) {
        length += (size_t)utf8proc_encode_char(token->value, (utf8proc_uint8_t *)text + length);
    }
    text[length] = '\0';
}

static void take_prompt_key(dio_viewer *self, const dio_token *token)
{
    dio_view *view = self->view;
    const bool filters = view->prompt == DIO_PROMPT_FILTER;
    char *text = filters ? view->filter : view->typed;
    const bool ends = token->key == DIO_KEY_ENTER || token->key == DIO_KEY_ESCAPE;
    if (token->key == DIO_KEY_ESCAPE)
        text[0] = '\0';
    else if (!ends)
        edit(text, token);
    if (filters)
        dio_inspector_move(&self->inspector, view, 0);
    else if (ends)
        go_to_typed(self);
    if (ends)
        view->prompt = DIO_PROMPT_NONE;
}

static void take_character(dio_viewer *self, const dio_token *token)
{
    dio_view *view = self->view;
    const int32_t character = token->value;
    const int64_t long_jump = (int64_t)LONG_JUMP_SECONDS * self->frame_rate;
    if (character == ',' || character == '.') {
        move(self, character == ',' ? -1 : 1);
    } else if (character == '<' || character == '>') {
        move(self, character == '<' ? -long_jump : long_jump);
    } else if (character == '-' || character == '+' || character == '=') {
        change_speed(view, character == '-' ? -1 : 1);
    } else if (character == '[' || character == ']') {
        find_change(self, character == '[' ? DIO_TASK_FIND_LAST : DIO_TASK_FIND_NEXT);
    } else if (character == 'p' || character == 'n') {
        go_to_input(self, character == 'p');
    } else if (character == 'g' || (character >= '0' && character <= '9')) {
        view->prompt = DIO_PROMPT_FRAME;
        view->typed[0] = '\0';
        if (character != 'g')
            edit(view->typed, token);
    } else if (character == '/') {
        show_fields(self, true);
        view->prompt = DIO_PROMPT_FILTER;
        view->filter[0] = '\0';
    } else if (character == 'i') {
        show_fields(self, !view->inspecting);
    } else if (character == 'f') {
        go_to_failure(self);
    } else if (character == '?') {
        view->helping = true;
    } else if (character == 'q') {
        self->quitting = true;
    }
}

static void choose_field(dio_viewer *self, int64_t rows)
{
    const bool was_shown = self->view->inspecting;
    show_fields(self, true);
    dio_inspector_move(&self->inspector, self->view, was_shown ? rows : 0);
}

static void take_key(dio_viewer *self, const dio_token *token)
{
    dio_view *view = self->view;
    const bool pressed = token->motion == DIO_MOTION_PRESS;
    const int32_t page = self->inspector.list.height;
    const dio_key key = token->key;
    if (key == DIO_KEY_LEFT || key == DIO_KEY_RIGHT)
        move(self, key == DIO_KEY_LEFT ? -self->frame_rate : self->frame_rate);
    else if (key == DIO_KEY_HOME || key == DIO_KEY_END)
        dio_viewer_go(self, key == DIO_KEY_HOME ? 0 : INT64_MAX);
    else if (key == DIO_KEY_UP || key == DIO_KEY_DOWN)
        choose_field(self, key == DIO_KEY_UP ? -1 : 1);
    else if (key == DIO_KEY_PAGE_UP || key == DIO_KEY_PAGE_DOWN)
        choose_field(self, key == DIO_KEY_PAGE_UP ? -page : page);
    else if (pressed && (key == DIO_KEY_SPACE || key == DIO_KEY_F3))
        play_or_pause(self);
    else if (pressed && key == DIO_KEY_ENTER)
        take_over(self);
    else if (pressed && key == DIO_KEY_TAB)
        view->hidden = !view->hidden;
    else if (key == DIO_KEY_ESCAPE)
        dio_viewer_go(self, dio_viewer_target(self));
    else if (!token->control)
        take_character(self, token);
}

static bool is_over(dio_cells_area area, const dio_token *token)
{
    return token->column >= area.column && token->column < area.column + area.width &&
           token->row >= area.row && token->row < area.row + area.height;
}

static bool clicks(const dio_token *token)
{
    return token->button == DIO_MOUSE_LEFT && token->motion == DIO_MOTION_PRESS;
}

static void take_mouse(dio_viewer *self, const dio_token *token)
{
    dio_view *view = self->view;
    const bool over_fields = view->inspecting && is_over(self->inspector.list, token);
    const int32_t notches = token->button == DIO_MOUSE_NONE ? token->value : 0;
    view->dragging |= clicks(token) && is_over(self->track, token);
    if (view->dragging && self->track.width > 0)
        dio_viewer_go(self, dio_panels_frame_at(self, token->column));
    else if (over_fields && notches != 0)
        choose_field(self, -(int64_t)notches * ROWS_A_NOTCH);
    else if (over_fields && clicks(token))
        dio_inspector_click(&self->inspector, view, token->row);
    else if (notches != 0)
        move(self, -notches);
    if (token->button == DIO_MOUSE_LEFT && token->motion == DIO_MOTION_RELEASE)
        view->dragging = false;
}

static bool game_uses_comma(dio_app *app)
{
    if (dio_app_describe(app)->strokes)
        return true;
    const dio_action *action = dio_app_describe(app)->actions;
    for (; action && action->name; action++)
        for (size_t index = 0; index < DIO_ACTION_BINDINGS; index++)
            if (action->keys[index] == DIO_KEY_COMMA)
                return true;
    return false;
}

/* The few things that live play does not give to the game. */
static bool interrupts(const dio_viewer *self, const dio_token *token)
{
    if (token->kind == DIO_TOKEN_MOUSE)
        return clicks(token) && is_over(self->track, token);
    if (token->kind != DIO_TOKEN_KEY)
        return false;
    dio_app *app = dio_seeker_app(&self->seeker);
    return token->key == DIO_KEY_F1 || token->key == DIO_KEY_F3 ||
           (token->value == ',' && self->options->view && app && !game_uses_comma(app));
}

bool dio_viewer_take(dio_viewer *self, const dio_token *token)
{
    dio_view *view = self->view;
    if (dio_viewer_mode(self) == DIO_VIEW_LIVE && !interrupts(self, token))
        return dio_viewer_busy(self);
    if (token->kind == DIO_TOKEN_MOUSE)
        take_mouse(self, token);
    if (token->kind != DIO_TOKEN_KEY || token->motion == DIO_MOTION_RELEASE)
        return true;
    const bool is_modifier =
        token->key == DIO_KEY_SHIFT || token->key == DIO_KEY_CONTROL || token->key == DIO_KEY_ALT;
    view->notice_until = 0;
    if (view->helping)
        view->helping = is_modifier || token->motion == DIO_MOTION_REPEAT;
    else if (view->prompt != DIO_PROMPT_NONE)
        take_prompt_key(self, token);
    else if (token->key == DIO_KEY_F1)
        show_fields(self, view->inspecting != (token->motion == DIO_MOTION_PRESS));
    else
        take_key(self, token);
    return true;
}
