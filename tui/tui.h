/* A game being played in the terminal: the state that the loop, its input and its view share. */
#ifndef DIO_TUI_TUI_H
#define DIO_TUI_TUI_H

#include "tui/device/gamepads.h"
#include "tui/device/speaker.h"
#include "tui/input/controls.h"
#include "tui/output/link.h"
#include "tui/viewer/overlay.h"
#include "tui/viewer/viewer.h"

typedef struct dio_tui {
    const dio_options *options;
    dio_tty *tty;
    dio_terminfo *terminfo;
    dio_viewer *viewer; /* under --view and --watch; then the next two come and go */
    dio_session *session;
    dio_app *app;
    dio_speaker *speaker;
    dio_gamepads *gamepads;
    dio_problem problem; /* why the frontend itself had to stop, or empty */

    dio_time epoch;       /* frames are due at whole intervals from here */
    int64_t epoch_frames; /* those run since */
    int32_t single_steps; /* asked for while paused */
    bool paused, quitting;
    bool hung_up;
    bool took_over;   /* the player has had the viewer's present app */
    bool tried_sound; /* whether or not there is a speaker */

    dio_parser parser;
    dio_controls controls;
    dio_time last_input;
    bool key_was_ours;

    dio_screen screen;
    dio_link link;
    bool stale;     /* the terminal may not show what it should */
    bool resized;   /* and the game, which follows its size, has yet to draw */
    bool plain;     /* the grid holds a frame, with nothing written over it */
    uint64_t shown; /* that frame's hash */
    bool inspecting;
    dio_time glyphs_label_until;
    dio_time meter_start;
    dio_meter counting, counted;
} dio_tui;

/* The keyboard, the mouse and the gamepads, as a session's input. */
dio_source dio_tui_player(dio_tui *tui);
/* Runs the session until it ends, with the terminal and the devices taken meanwhile. True if
 * the terminal is still taken, for another worker. */
bool dio_tui_run(dio_tui *tui);
/* Before frames run in real time again, after some that did not. */
void dio_tui_resume(dio_tui *tui);
/* The time on the game's own clock, which leaves out pauses and what stalls have lost. */
dio_time dio_tui_play_time(const dio_tui *tui);

/* Forgets what was held or half read, and asks what the terminal can do. */
void dio_tui_reset_input(dio_tui *tui);
/* Reads and acts on what the terminal has sent. It never waits. */
void dio_tui_read_input(dio_tui *tui);
/* When dio_tui_read_input() must be called although nothing has come. */
dio_time dio_tui_input_deadline(const dio_tui *tui);

/* Draws the grid. Returns false if it is as it should be already. */
bool dio_tui_compose(dio_tui *tui);
/* Makes the grid anew for the terminal's size, in the same glyph mode or the next. */
void dio_tui_refit(dio_tui *tui, bool next_glyphs);
/* Takes the terminal's reply to a question about images. */
void dio_tui_take_reply(dio_tui *tui, const char *reply);
/* Queues a picture, if the terminal needs one and is ready for it. */
void dio_tui_show(dio_tui *tui);

/* The viewer's hook, which gets the tui. */
void dio_tui_view_phase(void *user, dio_phase phase);
/* Lets the viewer seek for a moment, if it has to. */
void dio_tui_view_work(dio_tui *tui);
/* One frame of real time. False once the viewer has ended. */
bool dio_tui_view_step(dio_tui *tui);
/* False if the token is the game's. */
bool dio_tui_view_take(dio_tui *tui, const dio_token *token);

#endif
