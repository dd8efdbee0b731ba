#include "replay/script/interpreter.h"

#include "replay/script/binding.h"
#include "replay/script/evaluator.h"
#include "replay/script/unseen.h"
#include "replay/support/heap.h"
#include "replay/text/event.h"
#include "replay/text/number.h"

#include <stdlib.h>
#include <string.h>

/* An `always` line that has been reached. */
typedef struct invariant {
    const dio_command *command;
    bool tested;     /* its subject has been there in some frame */
    dio_buffer lack; /* the error from when its entity was first there without the field */
} invariant;

struct dio_interpreter {
    dio_interpreter_desc desc;
    dio_failure failure;
    dio_evaluator evaluator;
    dio_unseen *unseen;
    size_t next;      /* the command being carried out */
    int64_t frames;   /* finished */
    int64_t began_at; /* the frames finished when that command was reached */
    dio_signal pressed;
    invariant *invariants;
    size_t invariant_count, invariant_capacity;
};

dio_interpreter *dio_interpreter_new(const dio_interpreter_desc *desc)
{
    dio_interpreter *self = dio_heap_new(1, sizeof *self);
    self->desc = *desc;
    self->unseen = dio_unseen_new(desc->script);
    return self;
}

void dio_interpreter_free(dio_interpreter *self)
{
    if (!self)
        return;
    dio_evaluator_free(&self->evaluator);
    dio_unseen_free(self->unseen);
    for (size_t index = 0; index < self->invariant_count; index++)
        dio_buffer_free(&self->invariants[index].lack);
    free(self->invariants);
    free(self);
}

void dio_interpreter_add_report(dio_interpreter *self, const dio_report *report)
{
    if (!report->name)
        return;
    if (report->kind == DIO_REPORT_SOUND)
        dio_sound_starts_add(&self->evaluator.sounds, report->name, self->frames);
    dio_unseen_add_report(self->unseen, report);
}

int64_t dio_interpreter_line(const dio_interpreter *self)
{
    const dio_script *script = self->desc.script;
    return self->next < script->count ? script->commands[self->next].line : 0;
}

static dio_script_status fail(dio_interpreter *self, const dio_command *command,
                              dio_failure_kind kind, const char *text)
{
    dio_failure *failure = &self->failure;
    failure->kind = kind;
    failure->mark = (uint64_t)command->line;
    dio_problem_set(&failure->file, "%s", self->desc.script->name);
    failure->line = command->line;
    failure->has_frame = dio_failure_status(kind) != DIO_EXIT_USAGE && self->frames > 0;
    failure->frame = self->frames - 1;
    self->desc.on_message(self->desc.user, failure, text);
    return DIO_SCRIPT_FAILED;
}

static dio_verdict evaluate(dio_interpreter *self, dio_app *app, const dio_command *command,
                            dio_buffer *found)
{
    dio_unseen_add_names(self->unseen, app, command);
    return dio_evaluate(&self->evaluator, app, command, self->frames - 1, found);
}

/* Evaluates once more, this time with the words for what was found. */
static dio_script_status fail_condition(dio_interpreter *self, dio_app *app,
                                        const dio_command *command, dio_failure_kind kind)
{
    dio_buffer found = {0};
    dio_buffer text = {0};
    const dio_verdict verdict = evaluate(self, app, command, &found);
    if (verdict == DIO_VERDICT_MISTAKE || verdict == DIO_VERDICT_FIELDLESS) {
        kind = DIO_FAILURE_INPUT;
    } else {
        const dio_condition *condition = command->condition;
        dio_failure_set_values(&self->failure,
                               condition->kind == DIO_CONDITION_FIELD ? condition->name : NULL,
                               condition->written, dio_buffer_text(&found));
        dio_buffer_printf(&text, "expected %s", command->condition->written);
        if (command->kind == DIO_COMMAND_UNTIL)
            dio_buffer_printf(&text, " within %lld frame%s", (long long)command->frames,
                              dio_plural(command->frames));
        if (command->kind == DIO_COMMAND_ALWAYS)
            dio_buffer_add_text(&text, " always");
        dio_buffer_add_text(&text, kind == DIO_FAILURE_UNTESTED ? ", but in every frame found "
                                                                : ", found ");
    }
    /* Only a screen's text has lines of its own; in a name, a newline is spelt out. */
    if (command->condition->kind == DIO_CONDITION_TEXT)
        dio_buffer_add_text(&text, dio_buffer_text(&found));
    else
        dio_buffer_add_visible(&text, found.bytes, found.length);
    fail(self, command, kind, dio_buffer_text(&text));
    dio_buffer_free(&found);
    dio_buffer_free(&text);
    return DIO_SCRIPT_FAILED;
}

/* The next four give DIO_SCRIPT_DONE once their command is done. */

static dio_script_status post_control(dio_interpreter *self, dio_app *app, dio_feed *feed,
                                      const dio_command *command)
{
    dio_problem problem;
    dio_signal control = self->pressed;
    if (command->kind != DIO_COMMAND_RELEASE_LAST &&
        !dio_binding_resolve(app, command, &control, &problem))
        return fail(self, command, DIO_FAILURE_CONTROL, problem.text);
    if (command->kind == DIO_COMMAND_PRESS)
        self->pressed = control;
    else
        control = dio_control_released(&control);
    dio_feed_post(feed, &control);
    return DIO_SCRIPT_DONE;
}

static dio_script_status await_condition(dio_interpreter *self, dio_app *app,
                                         const dio_command *command)
{
    const dio_verdict verdict = evaluate(self, app, command, NULL);
    if (verdict == DIO_VERDICT_HOLDS)
        return DIO_SCRIPT_DONE;
    if (verdict != DIO_VERDICT_MISTAKE && self->frames - self->began_at < command->frames)
        return DIO_SCRIPT_NEEDS_FRAME;
    return fail_condition(self, app, command, DIO_FAILURE_ASSERTION);
}

static dio_script_status take_snapshot(dio_interpreter *self, dio_app *app,
                                       const dio_command *command)
{
    dio_buffer path = {0};
    dio_buffer text = {0};
    dio_script_add_stem(&path, self->desc.script->name);
    dio_buffer_printf(&path, ".%s.snap", command->name);
    const dio_failure_kind kind = dio_snapshot_check(path.bytes, dio_app_frame(app),
                                                     &self->desc.snapshots, &self->failure, &text);
    if (kind != DIO_FAILURE_NONE)
        fail(self, command, kind, text.bytes);
    else if (text.length > 0)
        self->desc.on_message(self->desc.user, NULL, text.bytes);
    dio_buffer_free(&path);
    dio_buffer_free(&text);
    return kind == DIO_FAILURE_NONE ? DIO_SCRIPT_DONE : DIO_SCRIPT_FAILED;
}

static dio_script_status execute(dio_interpreter *self, dio_app *app, dio_feed *feed,
                                 const dio_command *command)
{
    switch (command->kind) {
    case DIO_COMMAND_EVENT:
        dio_feed_post(feed, command->event);
        break;
    case DIO_COMMAND_PRESS:
    case DIO_COMMAND_RELEASE:
    case DIO_COMMAND_RELEASE_LAST:
        return post_control(self, app, feed, command);
    case DIO_COMMAND_WAIT:
        return self->frames - self->began_at < command->frames ? DIO_SCRIPT_NEEDS_FRAME
                                                               : DIO_SCRIPT_DONE;
    case DIO_COMMAND_EXPECT:
    case DIO_COMMAND_UNTIL:
        return self->frames == 0 ? DIO_SCRIPT_NEEDS_FRAME : await_condition(self, app, command);
    case DIO_COMMAND_SNAPSHOT:
        return self->frames == 0 ? DIO_SCRIPT_NEEDS_FRAME : take_snapshot(self, app, command);
    case DIO_COMMAND_ALWAYS:
        self->invariants = dio_heap_reserve(self->invariants, &self->invariant_capacity,
                                            self->invariant_count + 1, sizeof(invariant));
        self->invariants[self->invariant_count++] = (invariant){.command = command};
        if (dio_condition_names_owner(command->condition))
            dio_path_index_add(&self->evaluator.paths, command->condition->name);
        break;
    }
    return DIO_SCRIPT_DONE;
}

dio_script_status dio_interpreter_advance(dio_interpreter *self, dio_app *app, dio_feed *feed)
{
    for (; self->next < self->desc.script->count; self->next++) {
        const dio_script_status status =
            execute(self, app, feed, &self->desc.script->commands[self->next]);
        if (status != DIO_SCRIPT_DONE)
            return status;
        self->began_at = self->frames;
    }
    return self->frames == 0 || dio_feed_pending(feed) ? DIO_SCRIPT_NEEDS_FRAME : DIO_SCRIPT_DONE;
}

/* A field whose owner is gone, as between two levels, breaks nothing. */
static bool keep_invariant(dio_interpreter *self, dio_app *app, invariant *rule)
{
    const dio_verdict verdict = evaluate(self, app, rule->command, NULL);
    rule->tested |= verdict == DIO_VERDICT_HOLDS;
    if (verdict == DIO_VERDICT_FIELDLESS && rule->lack.length == 0)
        evaluate(self, app, rule->command, &rule->lack);
    if (verdict != DIO_VERDICT_FAILS && verdict != DIO_VERDICT_MISTAKE)
        return true;
    fail_condition(self, app, rule->command, DIO_FAILURE_ASSERTION);
    return false;
}

void dio_interpreter_observe(dio_interpreter *self, dio_app *app)
{
    self->frames++;
    /* For one or two lines, a search of the names is quicker than an index of them. */
    if (self->invariant_count > 2)
        dio_path_index_fill(&self->evaluator.paths, app);
    for (size_t index = 0; index < self->invariant_count; index++)
        if (!keep_invariant(self, app, &self->invariants[index]))
            break;
    dio_path_index_expire(&self->evaluator.paths);
}

/* Fails the run for the first assertion that is left. */
static bool check_unreached(dio_interpreter *self, dio_app *app)
{
    const dio_script *script = self->desc.script;
    for (size_t index = self->next; index < script->count; index++) {
        const dio_command *command = &script->commands[index];
        if (!dio_command_is_assertion(command))
            continue;
        dio_problem problem;
        dio_problem_set(&problem, "%s before this line was %s",
                        dio_app_running(app) ? "the run was stopped" : "the game ended",
                        index == self->next ? "satisfied" : "reached");
        fail(self, command, DIO_FAILURE_ASSERTION, problem.text);
        return false;
    }
    return true;
}

void dio_interpreter_finish(dio_interpreter *self, dio_app *app)
{
    if (!check_unreached(self, app))
        return;
    /* One that came after the last frame is held to that frame, so that none goes untested. */
    for (size_t index = 0; index < self->invariant_count; index++) {
        invariant *rule = &self->invariants[index];
        if (!rule->tested && !keep_invariant(self, app, rule))
            return;
        if (rule->tested)
            continue;
        dio_problem lack;
        dio_problem_set(&lack, "%s", dio_buffer_text(&rule->lack));
        if (lack.text[0])
            fail(self, rule->command, DIO_FAILURE_UNTESTED, lack.text);
        else
            fail_condition(self, app, rule->command, DIO_FAILURE_UNTESTED);
        return;
    }
    dio_buffer warnings = {0};
    dio_unseen_warn(self->unseen, &warnings);
    if (warnings.length > 0)
        self->desc.on_message(self->desc.user, NULL, warnings.bytes);
    dio_buffer_free(&warnings);
}
