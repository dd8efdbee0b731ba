#include "replay/session/timeline.h"

#include "replay/support/heap.h"
#include "replay/text/event.h"
#include "replay/text/number.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A line of the input: a frame's number, then an event, or nothing to say that the frame exists. */
typedef struct entry {
    int64_t frame;
    size_t start, event, end; /* in the text; the end is before the newline */
} entry;

/* Input is text, since the next process may be another build. Hashes stay in their file. */
struct dio_timeline {
    dio_timeline_files files;
    const dio_app_desc *game;
    bool damaged;

    bool begun;
    uint64_t seed;
    char **values; /* one for each of the game's options */
    size_t value_count;
    dio_stored_list stored;
    dio_buffer saved; /* names, each ended by NUL */

    dio_buffer text;
    entry *entries;
    size_t count, capacity;
    int64_t hashed;
};

typedef struct reader {
    const dio_timeline *timeline;
    size_t next;
    dio_words words;
} reader;

static void write_at(dio_timeline *self, int file, const void *bytes, size_t size, off_t offset)
{
    self->damaged |= pwrite(file, bytes, size, offset) != (ssize_t)size;
}

static void resize(dio_timeline *self, int file, off_t size)
{
    self->damaged |= ftruncate(file, size) != 0;
}

static off_t size_of(int file)
{
    const off_t size = lseek(file, 0, SEEK_END);
    return size > 0 ? size : 0;
}

static off_t hashes_offset(int64_t frame)
{
    return (off_t)frame * (off_t)sizeof(dio_frame_hashes);
}

static void add_to_start(dio_timeline *self, dio_buffer *lines)
{
    write_at(self, self->files.start, lines->bytes, lines->length, size_of(self->files.start));
    dio_buffer_free(lines);
}

static void set_option(dio_timeline *self, const char *name, const char *value)
{
    for (size_t index = 0; index < self->value_count; index++)
        if (!self->values[index] && strcmp(self->game->options[index].name, name) == 0)
            self->values[index] = dio_heap_copy(value, strlen(value));
}

static void add_saved(dio_timeline *self, const char *name)
{
    dio_buffer_add(&self->saved, name, strlen(name) + 1);
}

static void read_start(dio_timeline *self)
{
    dio_lines *lines = dio_lines_borrow(self->files.start, "the play");
    dio_words words = {0};
    for (dio_line line; dio_words_read(&words, lines, &line) == DIO_READ_ONE;) {
        if (dio_words_accept(&words, "seed"))
            self->begun = dio_words_seed(&words, &self->seed);
        else if (dio_words_accept(&words, "option"))
            set_option(self, dio_words_peek(&words, 0)->text, dio_words_peek(&words, 1)->text);
        else if (dio_words_accept(&words, "storage"))
            dio_stored_parse(&words, &self->stored);
        else if (dio_words_accept(&words, "saved"))
            add_saved(self, dio_words_peek(&words, 0)->text);
    }
    dio_words_free(&words);
    dio_lines_close(lines);
}

/* Ends the line that begins at `start`, and lists it. */
static void end_line(dio_timeline *self, size_t start)
{
    char *event = NULL;
    const int64_t frame = strtoll(self->text.bytes + start, &event, 10);
    self->entries =
        dio_heap_reserve(self->entries, &self->capacity, self->count + 1, sizeof(entry));
    self->entries[self->count++] = (entry){
        frame, start, (size_t)(event - self->text.bytes) + (*event == ' '), self->text.length};
    dio_buffer_add_char(&self->text, '\n');
}

static void read_input(dio_timeline *self)
{
    dio_lines *lines = dio_lines_borrow(self->files.input, "the play");
    dio_problem problem;
    for (dio_line line; dio_lines_next(lines, &line, &problem) == DIO_READ_ONE && line.ended;) {
        const size_t start = self->text.length;
        dio_buffer_add(&self->text, line.text, line.length);
        end_line(self, start);
    }
    dio_lines_close(lines);
}

dio_timeline *dio_timeline_open(dio_timeline_files files, const dio_app_desc *game)
{
    dio_timeline *self = dio_heap_new(1, sizeof *self);
    *self = (dio_timeline){.files = files, .game = game};
    while (game->options && game->options[self->value_count].name)
        self->value_count++;
    self->values = dio_heap_new(self->value_count, sizeof *self->values);
    self->hashed = size_of(files.hashes) / hashes_offset(1);
    read_start(self);
    read_input(self);
    return self;
}

static void forget_start(dio_timeline *self)
{
    self->begun = false;
    for (size_t index = 0; index < self->value_count; index++) {
        free(self->values[index]);
        self->values[index] = NULL;
    }
    dio_stored_free(&self->stored);
    dio_buffer_free(&self->saved);
}

void dio_timeline_free(dio_timeline *self)
{
    forget_start(self);
    free(self->values);
    dio_buffer_free(&self->text);
    free(self->entries);
    free(self);
}

bool dio_timeline_damaged(const dio_timeline *self)
{
    return self->damaged;
}

void dio_timeline_clear(dio_timeline *self)
{
    dio_timeline_cut(self, 0);
    forget_start(self);
    resize(self, self->files.start, 0);
}

void dio_timeline_begin(dio_timeline *self, const dio_session_config *config)
{
    dio_buffer lines = {0};
    dio_buffer_printf(&lines, "seed %llu\n", (unsigned long long)config->seed);
    for (size_t index = 0; index < self->value_count; index++) {
        const char *name = self->game->options[index].name;
        const char *value = config->game.values ? config->game.values[index] : NULL;
        if (!value)
            continue;
        dio_buffer_add_text(&lines, "option ");
        dio_buffer_add_quoted(&lines, name, strlen(name));
        dio_buffer_add_char(&lines, ' ');
        dio_buffer_add_quoted(&lines, value, strlen(value));
        dio_buffer_add_char(&lines, '\n');
    }
    dio_stored_format(&lines, config->stored);
    add_to_start(self, &lines);
    read_start(self);
}

static bool post_input(void *user, dio_app *app, dio_feed *feed)
{
    reader *self = user;
    const dio_timeline *timeline = self->timeline;
    const int64_t frame = dio_app_frame_number(app);
    for (; self->next < timeline->count && timeline->entries[self->next].frame <= frame;
         self->next++) {
        const entry *line = &timeline->entries[self->next];
        dio_signal event;
        if (dio_words_split(&self->words, timeline->text.bytes + line->event,
                            line->end - line->event) &&
            dio_event_parse(&self->words, &event) == DIO_READ_ONE)
            dio_feed_post(feed, &event);
    }
    return frame < dio_timeline_frames(timeline);
}

static void free_reader(void *user)
{
    reader *self = user;
    dio_words_free(&self->words);
    free(self);
}

bool dio_timeline_configure(const dio_timeline *self, dio_session_config *config)
{
    if (!self->begun)
        return false;
    reader *input = dio_heap_new(1, sizeof *input);
    input->timeline = self;
    config->source = (dio_source){.self = input, .advance = post_input, .free = free_reader};
    config->has_seed = true;
    config->seed = self->seed;
    config->game.values = (const char *const *)self->values;
    config->stored = &self->stored;
    /* The input is what the game received, and a player may have changed it since any check. */
    config->legacy_keyboard = false;
    config->files.check = NULL;
    return true;
}

int64_t dio_timeline_frames(const dio_timeline *self)
{
    const int64_t listed = self->count > 0 ? self->entries[self->count - 1].frame + 1 : 0;
    return listed > self->hashed ? listed : self->hashed;
}

void dio_timeline_add(dio_timeline *self, int64_t frame, const dio_signal *event)
{
    dio_buffer *text = &self->text;
    const size_t start = text->length;
    dio_buffer_add_integer(text, frame);
    if (event) {
        dio_buffer_add_char(text, ' ');
        dio_event_format(text, event);
    }
    end_line(self, start);
    write_at(self, self->files.input, text->bytes + start, text->length - start, (off_t)start);
}

void dio_timeline_extend(dio_timeline *self, int64_t frames)
{
    if (frames > (self->count > 0 ? self->entries[self->count - 1].frame + 1 : 0))
        dio_timeline_add(self, frames - 1, NULL);
}

/* The first entry of that frame or a later one. */
static size_t find_entry(const dio_timeline *self, int64_t frame)
{
    size_t low = 0;
    for (size_t high = self->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (self->entries[middle].frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void dio_timeline_cut(dio_timeline *self, int64_t frames)
{
    const size_t kept = find_entry(self, frames);
    if (kept < self->count)
        dio_buffer_cut(&self->text, self->entries[kept].start);
    self->count = kept;
    resize(self, self->files.input, (off_t)self->text.length);
    self->hashed = self->hashed < frames ? self->hashed : frames;
    resize(self, self->files.hashes, hashes_offset(self->hashed));
    dio_timeline_extend(self, frames);
}

int64_t dio_timeline_find_input(const dio_timeline *self, int64_t frame, bool backward)
{
    const int64_t step = backward ? -1 : 1;
    int64_t index =
        backward ? (int64_t)find_entry(self, frame) - 1 : (int64_t)find_entry(self, frame + 1);
    for (; index >= 0 && index < (int64_t)self->count; index += step)
        if (self->entries[index].end > self->entries[index].event)
            return self->entries[index].frame;
    return -1;
}

void dio_timeline_describe(const dio_timeline *self, int64_t frame, dio_buffer *text)
{
    const size_t before = text->length;
    for (size_t index = find_entry(self, frame);
         index < self->count && self->entries[index].frame == frame; index++) {
        const entry *line = &self->entries[index];
        if (line->end > line->event && text->length > before)
            dio_buffer_add_text(text, ", ");
        dio_buffer_add(text, self->text.bytes + line->event, line->end - line->event);
    }
}

int64_t dio_timeline_hashed(const dio_timeline *self)
{
    return self->hashed;
}

dio_frame_hashes dio_timeline_hashes(const dio_timeline *self, int64_t frame)
{
    dio_frame_hashes hashes;
    const ssize_t got = pread(self->files.hashes, &hashes, sizeof hashes, hashes_offset(frame));
    return got == (ssize_t)sizeof hashes ? hashes : (dio_frame_hashes){0};
}

void dio_timeline_set_hashes(dio_timeline *self, int64_t frame, dio_frame_hashes hashes)
{
    write_at(self, self->files.hashes, &hashes, sizeof hashes, hashes_offset(frame));
    self->hashed += frame == self->hashed;
}

void dio_timeline_forget_hashes(dio_timeline *self)
{
    dio_timeline_extend(self, self->hashed);
    self->hashed = 0;
    resize(self, self->files.hashes, 0);
}

const char *dio_timeline_saved(const dio_timeline *self, size_t index)
{
    size_t at = 0;
    for (; index > 0 && at < self->saved.length; index--)
        at += strlen(self->saved.bytes + at) + 1;
    return at < self->saved.length ? self->saved.bytes + at : NULL;
}

void dio_timeline_note_saved(dio_timeline *self, const char *name)
{
    for (size_t at = 0; at < self->saved.length; at += strlen(self->saved.bytes + at) + 1)
        if (strcmp(self->saved.bytes + at, name) == 0)
            return;
    add_saved(self, name);
    dio_buffer line = {0};
    dio_buffer_add_text(&line, "saved ");
    dio_buffer_add_quoted(&line, name, strlen(name));
    dio_buffer_add_char(&line, '\n');
    add_to_start(self, &line);
}
