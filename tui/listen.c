/* What the terminal sends: answers for the frontend, its own few keys, and the game's input. */
#include "tui/play.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

/* Unambiguous keys, releases, the key's place on a US keyboard, all keys, and their text. */
#define KEYBOARD_PUSH "\033[>31u"
#define KEYBOARD_QUERY "\033[?u"

enum { KEYBOARD_RELEASES = 2, MOST_READS = 16 };

static void hear_keyboard(dio_play *play, int32_t flags)
{
    if (!atomic_exchange(&play->tty->keyboard_pushed, true)) {
        /* Asked again, since a terminal may know the protocol and yet report no releases. */
        dio_buffer_add_text(&play->link.output, KEYBOARD_PUSH KEYBOARD_QUERY);
        dio_controls_reset(&play->controls, true);
    } else if (!(flags & KEYBOARD_RELEASES)) {
        dio_controls_reset(&play->controls, false);
    }
}

/* Under the kitty protocol these keys come as keys; this does what the line discipline would. */
static bool obey_control_key(dio_play *play, const dio_token *token)
{
    const dio_key key = token->key;
    if (!token->control || (key != DIO_KEY_C && key != DIO_KEY_Z && key != DIO_KEY_BACKSLASH))
        return false;
    if (token->motion == DIO_MOTION_RELEASE)
        return false;
    if (key == DIO_KEY_C)
        play->quitting = true;
    else if (token->motion == DIO_MOTION_PRESS)
        kill(0, key == DIO_KEY_Z ? SIGTSTP : SIGQUIT);
    return true;
}

static bool obey_function_key(dio_play *play, const dio_token *token)
{
    if (token->key != DIO_KEY_F1 && token->key != DIO_KEY_F2)
        return false;
    if (token->motion == DIO_MOTION_PRESS && token->key == DIO_KEY_F1)
        play->inspecting = !play->inspecting;
    else if (token->motion == DIO_MOTION_PRESS)
        dio_play_refit(play, true);
    play->stale = true;
    return true;
}

static void obey_replay_key(dio_play *play, const dio_token *token)
{
    const bool pressed = token->motion == DIO_MOTION_PRESS;
    if (token->motion != DIO_MOTION_RELEASE && token->key == DIO_KEY_PERIOD) {
        play->single_steps += play->paused;
        play->paused = true;
    } else if (pressed && token->key == DIO_KEY_SPACE) {
        play->paused = !play->paused;
    } else if (pressed && token->key == DIO_KEY_ENTER) {
        if (dio_session_scripted(play->session))
            dio_session_take_over(play->session);
        play->paused = false;
    }
    play->stale = true;
}

static void hear(void *user, const dio_token *token)
{
    dio_play *play = user;
    const bool is_key = token->kind == DIO_TOKEN_KEY;
    /* The space that ends a pause is followed by its text, which is not the game's either. */
    const bool is_ours = play->paused || dio_session_scripted(play->session) ||
                         (token->kind == DIO_TOKEN_TEXT && play->key_was_ours);
    play->key_was_ours = is_ours && is_key && token->key == DIO_KEY_SPACE;

    if (token->kind == DIO_TOKEN_ANSWER) {
        play->tty->answers = true;
        dio_link_answered(&play->link, play->last_input);
    } else if (token->kind == DIO_TOKEN_KEYBOARD) {
        hear_keyboard(play, token->value);
    } else if (is_key && (obey_control_key(play, token) || obey_function_key(play, token))) {
        return;
    } else if (!is_ours) {
        /* A release shows that the terminal reports them, whatever it has said. */
        if (is_key && token->motion == DIO_MOTION_RELEASE && play->tty->keyboard_pushed &&
            !play->controls.releases)
            dio_controls_reset(&play->controls, true);
        if (play->screen.cells)
            dio_controls_take(&play->controls, token, play->screen.cells, play->last_input);
    } else if (is_key) {
        obey_replay_key(play, token);
    }
}

void dio_play_start_listening(dio_play *play)
{
    play->parser = (dio_parser){.emit = hear, .user = play, .strings = play->terminfo->keys};
    dio_controls_reset(&play->controls, false);
    if (play->terminfo->ansi) {
        dio_buffer_add_text(&play->link.output, KEYBOARD_QUERY);
        dio_link_request(&play->link, dio_clock_now());
    }
}

dio_time dio_play_listen_deadline(const dio_play *play)
{
    const int32_t patience = dio_parser_patience(&play->parser);
    return patience < 0 ? INT64_MAX : play->last_input + patience * DIO_MILLISECOND;
}

void dio_play_listen(dio_play *play)
{
    char bytes[4096];
    /* A flood of input must not keep frames from running. */
    for (int reads = 0; reads < MOST_READS; reads++) {
        const ssize_t got = read(play->tty->descriptor, bytes, sizeof bytes);
        if (got <= 0) {
            play->hung_up |= got == 0 || (errno != EAGAIN && errno != EINTR);
            break;
        }
        play->last_input = dio_clock_now();
        dio_parser_feed(&play->parser, bytes, (size_t)got);
    }
    if (dio_clock_now() >= dio_play_listen_deadline(play))
        dio_parser_flush(&play->parser);
}
