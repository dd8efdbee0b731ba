#include "headless/script/player.h"

#include "headless/heap.h"
#include "headless/script/binding.h"
#include "headless/script/snapshot.h"
#include "headless/script/witness.h"
#include "headless/text/event.h"
#include "headless/text/number.h"

#include <stdlib.h>
#include <string.h>

/* An `always` line that has been reached. */
typedef struct invariant {
    const dio_command *command;
    bool tested;     /* its subject has been there in some frame */
    dio_buffer lack; /* the complaint from when its entity was first there without the field */
} invariant;

struct dio_player {
    const dio_script *script;
    const dio_options *options;
    dio_journal *journal;
    dio_witness witness;
    size_t next;      /* the command being carried out */
    int64_t frames;   /* finished */
    int64_t began_at; /* the frames finished when that command was reached */
    dio_signal pressed;
    invariant *invariants;
    size_t invariant_count, invariant_capacity;
};

dio_player *dio_player_new(const dio_script *script, const dio_options *options,
                           dio_journal *journal)
{
    dio_player *player = dio_heap_new(1, sizeof *player);
    *player = (dio_player){.script = script, .options = options, .journal = journal};
    return player;
}

void dio_player_free(dio_player *player)
{
    if (!player)
        return;
    dio_witness_free(&player->witness);
    for (size_t index = 0; index < player->invariant_count; index++)
        dio_buffer_free(&player->invariants[index].lack);
    free(player->invariants);
    free(player);
}

void dio_player_hear(dio_player *player, const char *sound)
{
    dio_heard_add(&player->witness.heard, sound, player->frames);
}

int64_t dio_player_line(const dio_player *player)
{
    const dio_script *script = player->script;
    return player->next < script->count ? script->commands[player->next].line : 0;
}

static dio_cue fail(dio_player *player, const dio_command *command, dio_fault fault,
                    const char *text)
{
    dio_buffer message = {0};
    const char *name = player->script->name;
    dio_buffer_add_visible(&message, name, strlen(name));
    dio_buffer_printf(&message, ":%lld: ", (long long)command->line);
    if (dio_outcome_status((dio_outcome){.fault = fault}) != DIO_EXIT_USAGE && player->frames > 0)
        dio_buffer_printf(&message, "frame %lld: ", (long long)player->frames - 1);
    dio_buffer_add_text(&message, text);
    dio_journal_fail(player->journal, fault, (uint64_t)command->line, message.bytes);
    dio_buffer_free(&message);
    return DIO_CUE_FAILED;
}

static dio_verdict judge(dio_player *player, dio_app *app, const dio_command *command,
                         dio_buffer *found)
{
    return dio_witness_judge(&player->witness, app, command, player->frames - 1, found);
}

/* Judges once more, this time with the words for what was found. */
static dio_cue fail_condition(dio_player *player, dio_app *app, const dio_command *command,
                              dio_fault fault)
{
    dio_buffer found = {0};
    dio_buffer text = {0};
    const dio_verdict verdict = judge(player, app, command, &found);
    if (verdict == DIO_VERDICT_MISTAKE || verdict == DIO_VERDICT_FIELDLESS) {
        fault = DIO_FAULT_INPUT;
    } else {
        dio_buffer_printf(&text, "expected %s", command->condition->written);
        if (command->kind == DIO_COMMAND_UNTIL)
            dio_buffer_printf(&text, " within %lld frame%s", (long long)command->frames,
                              dio_plural(command->frames));
        if (command->kind == DIO_COMMAND_ALWAYS)
            dio_buffer_add_text(&text, " always");
        dio_buffer_add_text(&text, fault == DIO_FAULT_UNTESTED ? ", but in every frame found "
                                                               : ", found ");
    }
    /* Only a screen's text has lines of its own; in a name, a newline is spelt out. */
    if (command->condition->kind == DIO_CONDITION_TEXT)
        dio_buffer_add_text(&text, dio_buffer_text(&found));
    else
        dio_buffer_add_visible(&text, found.bytes, found.length);
    fail(player, command, fault, dio_buffer_text(&text));
    dio_buffer_free(&found);
    dio_buffer_free(&text);
    return DIO_CUE_FAILED;
}

/* The next four give DIO_CUE_END once their command is done. */

static dio_cue work_control(dio_player *player, dio_app *app, dio_feed *feed,
                            const dio_command *command)
{
    dio_problem problem;
    dio_signal control = player->pressed;
    if (command->kind != DIO_COMMAND_LET_GO &&
        !dio_binding_resolve(app, command, &control, &problem))
        return fail(player, command, DIO_FAULT_CONTROL, problem.text);
    if (command->kind == DIO_COMMAND_PRESS)
        player->pressed = control;
    else
        control = dio_control_released(&control);
    dio_feed_post(feed, &control);
    return DIO_CUE_END;
}

static dio_cue await_condition(dio_player *player, dio_app *app, const dio_command *command)
{
    const dio_verdict verdict = judge(player, app, command, NULL);
    if (verdict == DIO_VERDICT_HOLDS)
        return DIO_CUE_END;
    if (verdict != DIO_VERDICT_MISTAKE && player->frames - player->began_at < command->frames)
        return DIO_CUE_FRAME;
    return fail_condition(player, app, command, DIO_FAULT_ASSERTION);
}

static dio_cue take_snapshot(dio_player *player, dio_app *app, const dio_command *command)
{
    dio_buffer path = {0};
    dio_buffer text = {0};
    dio_script_add_stem(&path, player->script->name);
    dio_buffer_printf(&path, ".%s.snap", command->name);
    const dio_fault fault =
        dio_snapshot_check(path.bytes, dio_app_frame(app), player->options, &text);
    if (fault != DIO_FAULT_NONE)
        fail(player, command, fault, text.bytes);
    else if (text.length > 0)
        dio_journal_say(player->journal, text.bytes);
    dio_buffer_free(&path);
    dio_buffer_free(&text);
    return fault == DIO_FAULT_NONE ? DIO_CUE_END : DIO_CUE_FAILED;
}

static dio_cue carry_out(dio_player *player, dio_app *app, dio_feed *feed,
                         const dio_command *command)
{
    switch (command->kind) {
    case DIO_COMMAND_EVENT:
        dio_feed_post(feed, command->event);
        break;
    case DIO_COMMAND_PRESS:
    case DIO_COMMAND_RELEASE:
    case DIO_COMMAND_LET_GO:
        return work_control(player, app, feed, command);
    case DIO_COMMAND_WAIT:
        return player->frames - player->began_at < command->frames ? DIO_CUE_FRAME : DIO_CUE_END;
    case DIO_COMMAND_EXPECT:
    case DIO_COMMAND_UNTIL:
        return player->frames == 0 ? DIO_CUE_FRAME : await_condition(player, app, command);
    case DIO_COMMAND_SNAPSHOT:
        return player->frames == 0 ? DIO_CUE_FRAME : take_snapshot(player, app, command);
    case DIO_COMMAND_ALWAYS:
        player->invariants = dio_heap_reserve(player->invariants, &player->invariant_capacity,
                                              player->invariant_count + 1, sizeof(invariant));
        player->invariants[player->invariant_count++] = (invariant){.command = command};
        break;
    }
    return DIO_CUE_END;
}

dio_cue dio_player_advance(dio_player *player, dio_app *app, dio_feed *feed)
{
    for (; player->next < player->script->count; player->next++) {
        const dio_cue cue = carry_out(player, app, feed, &player->script->commands[player->next]);
        if (cue != DIO_CUE_END)
            return cue;
        player->began_at = player->frames;
    }
    return player->frames == 0 || dio_feed_pending(feed) ? DIO_CUE_FRAME : DIO_CUE_END;
}

/* A field whose owner is gone, as between two levels, breaks nothing. */
static bool keep_invariant(dio_player *player, dio_app *app, invariant *rule)
{
    const dio_verdict verdict = judge(player, app, rule->command, NULL);
    rule->tested |= verdict == DIO_VERDICT_HOLDS;
    if (verdict == DIO_VERDICT_FIELDLESS && rule->lack.length == 0)
        judge(player, app, rule->command, &rule->lack);
    if (verdict != DIO_VERDICT_FAILS && verdict != DIO_VERDICT_MISTAKE)
        return true;
    fail_condition(player, app, rule->command, DIO_FAULT_ASSERTION);
    return false;
}

void dio_player_observe(dio_player *player, dio_app *app)
{
    player->frames++;
    for (size_t index = 0; index < player->invariant_count; index++)
        if (!keep_invariant(player, app, &player->invariants[index]))
            return;
}

/* Fails the run for the first assertion that is left. */
static bool check_unreached(dio_player *player, dio_app *app)
{
    const dio_script *script = player->script;
    for (size_t index = player->next; index < script->count; index++) {
        const dio_command *command = &script->commands[index];
        if (!command->condition && command->kind != DIO_COMMAND_SNAPSHOT)
            continue;
        dio_problem problem;
        dio_problem_set(&problem, "%s before this line was %s",
                        dio_app_running(app) ? "the run was stopped" : "the game ended",
                        index == player->next ? "satisfied" : "reached");
        fail(player, command, DIO_FAULT_ASSERTION, problem.text);
        return false;
    }
    return true;
}

void dio_player_finish(dio_player *player, dio_app *app)
{
    if (!check_unreached(player, app))
        return;
    /* One that came after the last frame is held to that frame, so that none goes untested. */
    for (size_t index = 0; index < player->invariant_count; index++) {
        invariant *rule = &player->invariants[index];
        if (!rule->tested && !keep_invariant(player, app, rule))
            return;
        if (rule->tested)
            continue;
        dio_problem lack;
        dio_problem_set(&lack, "%s", dio_buffer_text(&rule->lack));
        if (lack.text[0])
            fail(player, rule->command, DIO_FAULT_UNTESTED, lack.text);
        else
            fail_condition(player, app, rule->command, DIO_FAULT_UNTESTED);
        return;
    }
}
