/* The child writes each fact as [KEY, FRAME, VALUE] when it has it, since the game may crash. */
#include "headless/report/film.h"

#include "headless/report/json.h"
#include "headless/run/child.h"
#include "replay/script/path.h"
#include "replay/text/event.h"
#include "replay/text/paths.h"

#include <string.h>

enum { SECONDS = 5, MOST_OF_A_TYPE = 200, MOST_PATHS = 5000 };
/* These keep one failure's part of the page under 2 MB. */
enum { MOST_PICTURE_BYTES = 1300000, MOST_VALUE_BYTES = 500000, BYTES_A_CHANGE = 8 };

typedef struct filming {
    const dio_options *options;
    const dio_result *result;
    const char *recording;
    FILE *file;
    int64_t first, last, frame;
    int32_t rate;
    uint64_t picture;
    json_t *before, *now; /* each path's value */
    dio_buffer text;
} filming;

static void send(const filming *self, const char *key, json_t *value)
{
    json_t *fact = json_pack("[sIo]", key, (json_int_t)self->frame, value);
    json_dumpf(fact, self->file, JSON_COMPACT);
    fflush(self->file);
    json_decref(fact);
}

/* Input from before the film counts too, as a key may still be held. */
static void on_report(void *user, const dio_report *report)
{
    filming *self = user;
    dio_buffer_cut(&self->text, 0);
    if (report->kind == DIO_REPORT_INPUT) {
        dio_event_format(&self->text, report->event);
        if (self->frame >= self->first || dio_control_name(report->event))
            send(self, "input", dio_json_text(self->text.bytes));
    } else if (self->frame >= self->first &&
               (report->kind == DIO_REPORT_SOUND || report->kind == DIO_REPORT_SCENE_START)) {
        dio_buffer_printf(&self->text, "%s %s",
                          report->kind == DIO_REPORT_SOUND ? "sound" : "scene", report->name);
        send(self, "events", dio_json_text(self->text.bytes));
    }
}

static void note_value(filming *self, const char *path, const dio_scalar *scalar)
{
    json_t *key = dio_json_text(path);
    dio_buffer_cut(&self->text, 0);
    dio_scalar_format(&self->text, scalar);
    json_object_set_new(self->now, json_string_value(key),
                        dio_json_text(dio_buffer_text(&self->text)));
    json_decref(key);
}

static void on_value(void *user, const dio_path_value *value)
{
    filming *self = user;
    if (!value->subject->cosmetic && json_object_size(self->now) < MOST_PATHS)
        note_value(self, value->path, &value->scalar);
}

/* The failure's own path comes first, so that no limit leaves it out. */
static void send_values(filming *self, dio_app *app)
{
    self->now = json_object();
    const char *path = self->result->outcome.failure.path;
    dio_path_target target;
    if (path[0] && dio_path_lookup(app, path, &target) == DIO_PATH_FOUND)
        note_value(self, path, &target.scalar);
    dio_paths_list(app, MOST_OF_A_TYPE, on_value, self);
    json_t *changes = json_object(), *value = NULL;
    json_object_foreach(self->now, path, value)
        if (!json_equal(value, json_object_get(self->before, path)))
            json_object_set(changes, path, value);
    json_object_foreach(self->before, path, value)
        if (!json_object_get(self->now, path))
            json_object_set_new(changes, path, json_null());
    send(self, "values", changes);
    json_decref(self->before);
    self->before = self->now;
}

/* The last half second has every picture, and the time before it a dozen a second. */
static void send_picture(filming *self, const dio_frame *frame)
{
    const int64_t left = self->last - self->frame;
    const bool due =
        left <= self->rate / 2 || left % (self->rate / 12 + 1) == 0 || self->frame == self->first;
    if (due && dio_frame_hash(frame) != self->picture) {
        self->picture = dio_frame_hash(frame);
        send(self, "pictures", dio_json_frame(frame));
    }
    if (left <= 1 && self->options->against)
        send(self, "canvas", dio_json_pixels(frame->pixels, frame->width, frame->height));
}

static dio_outcome run_again(const void *user, dio_child_shared *shared)
{
    filming self = *(const filming *)user;
    dio_buffer unwanted = {0};
    dio_session_config config = dio_session_config_from(self.options);
    config.script_path = self.result->script;
    config.files = (dio_file_names){.check = self.result->files.check, .record = self.recording};
    config.update_snapshots = config.show = false;
    config.failures = &unwanted;
    config.progress = &shared->progress;
    config.on_report = on_report;
    config.user = &self;
    dio_session *session = dio_session_new(&config);
    dio_run_watch(session, config.progress, config.game.timeout);
    const bool started = dio_session_start(session);
    for (; started && self.frame <= self.last && dio_session_step(session); self.frame++) {
        dio_app *app = dio_session_app(session);
        if (self.frame >= self.first)
            send_values(&self, app);
        if (self.frame >= self.first && dio_app_frame(app))
            send_picture(&self, dio_app_frame(app));
    }
    return dio_session_end(session);
}

/* Adds a frame and a value to the list under a key. */
static void append(json_t *object, const char *key, json_t *frame, json_t *value)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_array_append(json_object_get(object, key), frame);
    json_array_append(json_object_get(object, key), value);
}

static void gather(json_t *film, FILE *file)
{
    rewind(file);
    for (json_t *fact = NULL; (fact = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));
         json_decref(fact)) {
        const char *key = json_string_value(json_array_get(fact, 0)), *path = NULL;
        json_t *frame = json_array_get(fact, 1), *value = json_array_get(fact, 2), *change = NULL;
        if (strcmp(key, "values") == 0) {
            json_object_set(film, "finished", frame);
            json_object_foreach(value, path, change)
                append(json_object_get(film, key), path, frame, change);
        } else if (strcmp(key, "canvas") == 0) {
            json_object_set(film, key, value);
        } else {
            append(film, key, frame, value);
        }
    }
}

static size_t bytes_in(const json_t *list)
{
    size_t bytes = 0;
    for (size_t at = 1; at < json_array_size(list); at += 2)
        bytes += json_string_length(json_array_get(list, at)) + BYTES_A_CHANGE;
    return bytes;
}

static void keep_within_limits(json_t *film)
{
    json_t *pictures = json_object_get(film, "pictures");
    while (json_array_size(pictures) > 2 && bytes_in(pictures) > MOST_PICTURE_BYTES) {
        json_array_remove(pictures, 0);
        json_array_remove(pictures, 0);
    }
    json_t *values = json_object_get(film, "values"), *changes = NULL;
    const char *path = NULL;
    void *next = NULL;
    size_t bytes = 0;
    json_object_foreach_safe(values, next, path, changes) {
        const bool first = bytes == 0;
        bytes += strlen(path) + bytes_in(changes);
        if (!first && bytes > MOST_VALUE_BYTES)
            json_object_del(values, path);
    }
    json_object_set_new(
        film, "abridged",
        json_boolean(bytes > MOST_VALUE_BYTES || json_object_size(values) >= MOST_PATHS));
}

json_t *dio_film_make(const dio_options *options, const dio_result *result, const char *recording)
{
    const dio_outcome *outcome = &result->outcome;
    filming self = {.options = options,
                    .result = result,
                    .recording = recording,
                    .file = tmpfile(),
                    .last =
                        outcome->failure.has_frame ? outcome->failure.frame : outcome->frames - 1,
                    .rate = options->game->frame_rate ? options->game->frame_rate : 60};
    self.first =
        self.last > (int64_t)SECONDS * self.rate ? self.last - (int64_t)SECONDS * self.rate : 0;
    if (!self.file)
        return NULL;
    dio_child child = {0};
    dio_problem problem;
    const dio_child_work work = {
        .run = run_again, .user = &self, .captured = true, .throwaway = true};
    if (dio_child_start(&child, &work, &problem))
        dio_child_wait(&child, 1);
    dio_child_free(&child);
    json_t *film = json_pack("{sIsIsis[]s[]s[]s{}}", "first", (json_int_t)self.first, "last",
                             (json_int_t)self.last, "rate", (int)self.rate, "input", "events",
                             "pictures", "values");
    gather(film, self.file);
    fclose(self.file);
    keep_within_limits(film);
    if (json_object_get(film, "finished"))
        return film;
    json_decref(film);
    return NULL;
}
