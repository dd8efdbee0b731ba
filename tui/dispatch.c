/* What the terminal sends: answers for the frontend, its own few keys, and the game's input. */
#include "tui/tui.h"

#include "tui/guard.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Unambiguous keys, releases, the key's place on a US keyboard, all keys, and their text. */
#define KEYBOARD_PUSH "\033[>31u"
#define KEYBOARD_QUERY "\033[?u"
#define ANSWER "\033[0n"

enum { KEYBOARD_RELEASES = 2, MOST_READS = 16 };

static void handle_keyboard_flags(dio_tui *tui, int32_t flags)
{
    if (!atomic_exchange(&tui->tty->keyboard_pushed, true)) {
        /* Asked again, since a terminal may know the protocol and yet report no releases. */
        dio_buffer_add_text(&tui->link.output, KEYBOARD_PUSH KEYBOARD_QUERY);
        dio_controls_reset(&tui->controls, true);
    } else if (tui->controls.releases != ((flags & KEYBOARD_RELEASES) != 0)) {
        dio_controls_reset(&tui->controls, !tui->controls.releases);
    }
}

static bool handle_function_key(dio_tui *tui, const dio_token *token)
{
    if ((token->key != DIO_KEY_F1 || tui->viewer) && token->key != DIO_KEY_F2)
        return false;
    if (token->motion == DIO_MOTION_PRESS && token->key == DIO_KEY_F1)
        tui->inspecting = !tui->inspecting;
    else if (token->motion == DIO_MOTION_PRESS)
        dio_tui_refit(tui, true);
    tui->stale = true;
    return true;
}

static void handle_replay_key(dio_tui *tui, const dio_token *token)
{
    const bool pressed = token->motion == DIO_MOTION_PRESS;
    if (token->motion != DIO_MOTION_RELEASE && token->key == DIO_KEY_PERIOD) {
        tui->single_steps += tui->paused;
        tui->paused = true;
    } else if (pressed && token->key == DIO_KEY_SPACE) {
        tui->paused = !tui->paused;
    } else if (pressed && token->key == DIO_KEY_ENTER) {
        if (dio_session_scripted(tui->session))
            dio_session_take_over(tui->session);
        tui->paused = false;
    }
    tui->stale = true;
}

static void handle_token(void *user, const dio_token *token)
{
    dio_tui *tui = user;
    const bool is_key = token->kind == DIO_TOKEN_KEY;
    /* The space that ends a pause is followed by its text, which is not the game's either. */
    const bool is_ours = tui->paused || !tui->session || dio_session_scripted(tui->session) ||
                         (token->kind == DIO_TOKEN_TEXT && tui->key_was_ours);
    tui->key_was_ours = is_ours && is_key && token->key == DIO_KEY_SPACE;

    if (token->kind == DIO_TOKEN_ANSWER) {
        tui->tty->answers = true;
        dio_link_answered(&tui->link, dio_clock_now());
    } else if (token->kind == DIO_TOKEN_REPLY) {
        dio_tui_take_reply(tui, token->reply);
    } else if (token->kind == DIO_TOKEN_KEYBOARD) {
        handle_keyboard_flags(tui, token->value);
    } else if (is_key && (dio_guard_handle_key(token) || handle_function_key(tui, token))) {
        return;
    } else if (tui->viewer && dio_tui_view_take(tui, token)) {
        tui->key_was_ours = is_key && token->value != 0;
    } else if (!is_ours) {
        /* A release shows that the terminal reports them, whatever it has said. */
        if (is_key && token->motion == DIO_MOTION_RELEASE && tui->tty->keyboard_pushed &&
            !tui->controls.releases)
            dio_controls_reset(&tui->controls, true);
        if (tui->screen.cells)
            dio_controls_take(&tui->controls, token, tui->screen.cells, dio_tui_play_time(tui));
    } else if (is_key && !tui->viewer) {
        handle_replay_key(tui, token);
    }
}

void dio_tui_reset_input(dio_tui *tui)
{
    tui->parser = (dio_parser){.emit = handle_token, .user = tui, .strings = tui->terminfo->keys};
    dio_controls_reset(&tui->controls, false);
    if (tui->terminfo->ansi) {
        dio_buffer_add_text(&tui->link.output, KEYBOARD_QUERY);
        dio_link_request(&tui->link, dio_clock_now());
    }
}

dio_time dio_tui_input_deadline(const dio_tui *tui)
{
    const int32_t timeout = dio_parser_timeout(&tui->parser);
    return timeout < 0 ? INT64_MAX : tui->last_input + timeout * DIO_MILLISECOND;
}

void dio_tui_read_input(dio_tui *tui)
{
    char bytes[4096];
    dio_guard_catch_up(&tui->parser);
    /* A flood of input must not keep frames from running. */
    for (int reads = 0; reads < MOST_READS; reads++) {
        const ssize_t got = read(tui->tty->descriptor, bytes, sizeof bytes);
        if (got <= 0) {
            tui->hung_up |= got == 0 || (errno != EAGAIN && errno != EINTR);
            break;
        }
        /* Answers come with every picture, and would keep a paste that has lost its end open. */
        if ((size_t)got != strlen(ANSWER) || memcmp(bytes, ANSWER, strlen(ANSWER)) != 0)
            tui->last_input = dio_clock_now();
        dio_parser_feed(&tui->parser, bytes, (size_t)got);
    }
    if (dio_clock_now() >= dio_tui_input_deadline(tui))
        dio_parser_flush(&tui->parser);
}
