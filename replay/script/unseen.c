#include "replay/script/unseen.h"

#include "replay/script/sounds.h"
#include "replay/support/heap.h"
#include "replay/text/nearest.h"

#include <diorama/state.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_WATCHED = 256, LEAST_MISSPELT = 4 };

typedef struct watch {
    const dio_command *command;
    char name[DIO_NEAREST_MOST + 1]; /* of a path, its first word */
    dio_nearest nearest;
    bool seen;
} watch;

struct dio_unseen {
    const dio_script *script;
    watch *watches;
    size_t count;
    size_t next; /* the first that has not been reached */
};

static bool is_watched(const dio_condition *condition)
{
    return condition && condition->negated &&
           (condition->kind == DIO_CONDITION_SOUND || condition->kind == DIO_CONDITION_SCENE ||
            condition->kind == DIO_CONDITION_EXISTS);
}

dio_unseen *dio_unseen_new(const dio_script *script)
{
    dio_unseen *unseen = dio_heap_new(1, sizeof *unseen);
    size_t count = 0;
    for (size_t index = 0; index < script->count; index++)
        count += is_watched(script->commands[index].condition) && count < MOST_WATCHED;
    *unseen = (dio_unseen){.script = script, .watches = dio_heap_new(count, sizeof(watch))};
    for (const dio_command *command = script->commands; unseen->count < count; command++) {
        const dio_condition *condition = command->condition;
        if (!is_watched(condition))
            continue;
        watch *added = &unseen->watches[unseen->count++];
        const size_t length =
            strcspn(condition->name, condition->kind == DIO_CONDITION_EXISTS ? ".[" : "");
        memcpy(added->name, condition->name, length < DIO_NEAREST_MOST ? length : DIO_NEAREST_MOST);
        added->command = command;
        added->nearest.unknown = added->name;
    }
    return unseen;
}

void dio_unseen_free(dio_unseen *unseen)
{
    free(unseen->watches);
    free(unseen);
}

/* "level2" is no misspelling of "level1". */
static bool differ_only_in_digits(const char *one, const char *other)
{
    for (;; one++, other++) {
        one += strspn(one, "0123456789");
        other += strspn(other, "0123456789");
        if (*one != *other || !*one)
            return *one == *other;
    }
}

static void offer(void *user, const dio_subject *subject)
{
    watch *self = user;
    self->seen |= strcmp(subject->name, self->name) == 0;
    if (!self->seen && !differ_only_in_digits(subject->name, self->name))
        dio_nearest_offer(&self->nearest, subject->name);
}

void dio_unseen_add_report(dio_unseen *unseen, const dio_report *report)
{
    for (watch *one = unseen->watches; one < unseen->watches + unseen->count; one++) {
        const dio_condition *condition = one->command->condition;
        const bool sound = condition->kind == DIO_CONDITION_SOUND;
        if (one->seen || report->kind != (sound ? DIO_REPORT_ASSET : DIO_REPORT_SCENE_INIT))
            continue;
        if (!sound) {
            offer(one, &(dio_subject){.name = report->name});
            continue;
        }
        const char *slash = strrchr(report->name, '/');
        const char *last = slash ? slash + 1 : report->name;
        one->seen = dio_sound_is_called(report->name, condition->name);
        dio_buffer stem = {0};
        dio_buffer_add(&stem, last, strcspn(last, "."));
        dio_nearest_offer(&one->nearest, last);
        dio_nearest_offer_as(&one->nearest, last, dio_buffer_text(&stem));
        dio_buffer_free(&stem);
    }
}

void dio_unseen_add_names(dio_unseen *unseen, dio_app *app, const dio_command *reached)
{
    for (; unseen->next < unseen->count && unseen->watches[unseen->next].command <= reached;
         unseen->next++) {
        watch *one = &unseen->watches[unseen->next];
        if (one->command->condition->kind == DIO_CONDITION_EXISTS && !one->seen)
            dio_app_visit_named(app, offer, one);
    }
}

/* A sound is loaded long before it is played. A scene or an object may rightly never be there. */
void dio_unseen_warn(const dio_unseen *unseen, dio_buffer *text)
{
    for (const watch *one = unseen->watches; one < unseen->watches + unseen->count; one++) {
        const bool sound = one->command->condition->kind == DIO_CONDITION_SOUND;
        const bool slip = one->nearest.hint[0] && one->nearest.distance <= 1 &&
                          strlen(one->name) >= LEAST_MISSPELT;
        if (one->seen || !(sound || slip))
            continue;
        dio_problem line;
        dio_problem_set(&line, "%s:%lld: warning: %s \"%s\", so this may test nothing%s",
                        unseen->script->name, (long long)one->command->line,
                        sound ? "no sound was loaded as" : "nothing was found by the name",
                        one->name, one->nearest.hint);
        dio_buffer_printf(text, "%s\n", line.text);
    }
}
