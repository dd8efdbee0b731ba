/*
 * A play kept in memory, so that it can be run again to any frame: how it started, its input, and
 * the hashes that its frames had. Each change also goes to files, from which another process can
 * read the play if this one dies.
 */
#ifndef DIO_REPLAY_SESSION_TIMELINE_H
#define DIO_REPLAY_SESSION_TIMELINE_H

#include "replay/session/config.h"

/* Descriptors of temporary files, which stay the caller's. All are empty for a new timeline. */
typedef struct dio_timeline_files {
    int start, input, hashes;
} dio_timeline_files;

typedef struct dio_frame_hashes {
    uint64_t state;
    uint64_t picture; /* 0 if the frame has not been drawn */
} dio_frame_hashes;

typedef struct dio_timeline dio_timeline;

dio_timeline *dio_timeline_open(dio_timeline_files files, const dio_app_desc *game);
void dio_timeline_free(dio_timeline *self);
/* Whether a write to its files has failed, so that they hold only a part of the play. */
bool dio_timeline_damaged(const dio_timeline *self);

/* Empties it. */
void dio_timeline_clear(dio_timeline *self);
/* Keeps a run's seed, game options and stored values in an empty timeline. */
void dio_timeline_begin(dio_timeline *self, const dio_session_config *config);
/* Gives a configuration that start, and the input as its source. False if it has not begun. */
bool dio_timeline_configure(const dio_timeline *self, dio_session_config *config);

int64_t dio_timeline_frames(const dio_timeline *self);
/* Adds an event to the last frame or a later one. */
void dio_timeline_add(dio_timeline *self, int64_t frame, const dio_signal *event);
/* Makes it at least that long. */
void dio_timeline_extend(dio_timeline *self, int64_t frames);
/* Keeps only that many frames. */
void dio_timeline_cut(dio_timeline *self, int64_t frames);
/* The nearest frame before or after this one that has input; -1 if there is none. */
int64_t dio_timeline_find_input(const dio_timeline *self, int64_t frame, bool backward);
/* Adds a frame's input as a trace writes it, with commas between the events. */
void dio_timeline_describe(const dio_timeline *self, int64_t frame, dio_buffer *text);

/* How many frames, from the first, have hashes. */
int64_t dio_timeline_hashed(const dio_timeline *self);
dio_frame_hashes dio_timeline_hashes(const dio_timeline *self, int64_t frame);
/* For a frame that has hashes, or the first that has none. */
void dio_timeline_set_hashes(dio_timeline *self, int64_t frame, dio_frame_hashes hashes);
/* Keeps the input alone, for a game that has changed. */
void dio_timeline_forget_hashes(dio_timeline *self);

/* Notes the name of a value that the play has written to the player's folder. */
void dio_timeline_note_saved(dio_timeline *self, const char *name);
/* Those names, from 0; NULL after the last. */
const char *dio_timeline_saved(const dio_timeline *self, size_t index);

#endif
