#include "replay/text/option_values.h"

#include "replay/support/heap.h"
#include "replay/text/nearest.h"

#include <stdlib.h>
#include <string.h>

/* Even with every byte escaped, a value of that length fits on a line. */
enum { MOST_OPTIONS = 1000, MOST_VALUE = 16000 };

static char *copy(const char *text)
{
    return text ? dio_heap_copy(text, strlen(text)) : NULL;
}

void dio_option_list_free(dio_option_list *list)
{
    for (size_t index = 0; index < list->count; index++) {
        free(list->items[index].name);
        free(list->items[index].value);
    }
    free(list->items);
    *list = (dio_option_list){0};
}

const dio_option_value *dio_option_list_find(const dio_option_list *list, const char *name)
{
    for (size_t index = 0; list && index < list->count; index++)
        if (strcmp(list->items[index].name, name) == 0)
            return &list->items[index];
    return NULL;
}

static void add(dio_option_list *list, const char *name, const char *value, int64_t line)
{
    if (dio_option_list_find(list, name))
        return;
    list->items =
        dio_heap_reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = (dio_option_value){copy(name), copy(value), line};
}

bool dio_option_list_parse(dio_words *words, int64_t line, dio_option_list *list)
{
    const char *name = dio_words_name(words, "the name of one of the game's options");
    if (!name)
        return false;
    /* It may have been pasted from a command line. */
    name += strncmp(name, "--", 2) == 0 ? 2 : 0;
    if (dio_words_left(words) > 1)
        dio_words_accept(words, "=");
    const dio_word *value = dio_words_left(words) > 0 ? dio_words_take(words, "a value") : NULL;
    if (value && strlen(value->text) != value->length)
        return dio_problem_set(&words->problem, "an option's value cannot hold a NUL byte");
    if (list->count == MOST_OPTIONS)
        return dio_problem_set(&words->problem, "there are over %d options", MOST_OPTIONS);
    add(list, name, value ? value->text : NULL, line);
    return true;
}

void dio_option_list_add(dio_option_list *list, const dio_option *own, const char *const *values)
{
    for (size_t index = 0; own && values && own[index].name; index++)
        if (values[index])
            add(list, own[index].name, own[index].argument ? values[index] : NULL, 0);
}

void dio_option_list_format(dio_buffer *buffer, const dio_option_list *list)
{
    for (size_t index = 0; list && index < list->count; index++) {
        const dio_option_value *one = &list->items[index];
        const bool too_long = one->value && strlen(one->value) > MOST_VALUE;
        dio_buffer_add_text(buffer, too_long ? "# Too long to keep; give it again: " : "option ");
        dio_buffer_add_word(buffer, one->name, strlen(one->name));
        if (one->value && !too_long) {
            dio_buffer_add_char(buffer, ' ');
            dio_buffer_add_word(buffer, one->value, strlen(one->value));
        }
        dio_buffer_add_char(buffer, '\n');
    }
}

static bool take(dio_option_values *merged, const dio_option *own, const dio_option_value *one,
                 dio_problem *problem)
{
    dio_nearest nearest = {.unknown = one->name};
    for (size_t index = 0; own && index < merged->count; index++) {
        dio_nearest_offer(&nearest, own[index].name);
        if (strcmp(own[index].name, one->name) != 0)
            continue;
        if (merged->items[index])
            return true;
        if (!own[index].argument != !one->value)
            return dio_problem_set(problem, "the game's option --%s %s", one->name,
                                   one->value ? "takes no argument" : "needs an argument");
        merged->items[index] = copy(one->value ? one->value : "");
        return true;
    }
    return dio_problem_set(problem, "the game has no option of its own called \"%.60s\"%s",
                           one->name, nearest.hint);
}

bool dio_option_values_merge(dio_option_values *merged, const dio_option *own,
                             const char *const *given, const dio_option_list *list,
                             const char *file, dio_problem *problem)
{
    while (own && own[merged->count].name)
        merged->count++;
    merged->items = dio_heap_new(merged->count, sizeof *merged->items);
    for (size_t index = 0; given && index < merged->count; index++)
        merged->items[index] = copy(given[index]);
    for (size_t index = 0; list && index < list->count; index++)
        if (!take(merged, own, &list->items[index], problem))
            return dio_problem_set(problem, "%s:%lld: %s", file, (long long)list->items[index].line,
                                   problem->text);
    return true;
}

void dio_option_values_free(dio_option_values *values)
{
    for (size_t index = 0; index < values->count; index++)
        free(values->items[index]);
    free(values->items);
    *values = (dio_option_values){0};
}
