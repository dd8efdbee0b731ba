#include "replay/text/stored.h"

#include "replay/support/heap.h"

#include <diorama/storage.h>

#include <stdlib.h>
#include <string.h>

enum { BYTES_A_LINE = 512 };

void dio_stored_free(dio_stored_list *list)
{
    for (size_t index = 0; index < list->count; index++) {
        free((void *)list->items[index].name);
        free((void *)list->items[index].bytes);
    }
    free(list->items);
    *list = (dio_stored_list){0};
}

static bool begin_value(dio_stored_list *list, const char *name, dio_problem *problem)
{
    if (strlen(name) > DIO_STORAGE_NAME_MAX)
        return dio_problem_set(problem, "a stored value's name has at most %d bytes",
                               DIO_STORAGE_NAME_MAX);
    if (list->count == DIO_STORAGE_COUNT_MAX)
        return dio_problem_set(problem, "storage holds at most %d values", DIO_STORAGE_COUNT_MAX);
    for (size_t index = 0; index < list->count; index++)
        if (strcmp(list->items[index].name, name) == 0)
            return dio_problem_set(
                problem, "the lines of the stored value \"%s\" must stand together", name);
    list->items =
        dio_heap_reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = (dio_stored){.name = dio_heap_copy(name, strlen(name))};
    list->last = (dio_buffer){0};
    return true;
}

bool dio_stored_add(dio_stored_list *list, const dio_stored *value, dio_problem *problem)
{
    const bool goes_on =
        list->count > 0 && strcmp(list->items[list->count - 1].name, value->name) == 0;
    if ((goes_on ? list->last.length : 0) + value->size > DIO_STORAGE_VALUE_MAX)
        return dio_problem_set(problem, "a stored value has at most %d MiB",
                               DIO_STORAGE_VALUE_MAX >> 20);
    if (list->total + value->size > DIO_STORAGE_TOTAL_MAX)
        return dio_problem_set(problem, "storage holds at most %d MiB in all",
                               DIO_STORAGE_TOTAL_MAX >> 20);
    if (!goes_on && !begin_value(list, value->name, problem))
        return false;
    dio_buffer_add(&list->last, value->bytes, value->size);
    list->items[list->count - 1].bytes = list->last.bytes;
    list->items[list->count - 1].size = list->last.length;
    list->total += value->size;
    return true;
}

bool dio_stored_parse(dio_words *words, dio_stored_list *list)
{
    const char *name = dio_words_name(words, "a value's name");
    const dio_word *bytes = name ? dio_words_take(words, "its bytes, in quotes") : NULL;
    return bytes &&
           dio_stored_add(list, &(dio_stored){name, bytes->text, bytes->length}, &words->problem);
}

void dio_stored_format(dio_buffer *buffer, const dio_stored_list *list)
{
    for (size_t index = 0; list && index < list->count; index++) {
        const dio_stored *value = &list->items[index];
        const char *bytes = value->size > 0 ? value->bytes : "";
        for (size_t at = 0; at == 0 || at < value->size; at += BYTES_A_LINE) {
            const size_t rest = value->size - at;
            dio_buffer_add_text(buffer, "storage ");
            dio_buffer_add_word(buffer, value->name, strlen(value->name));
            dio_buffer_add_char(buffer, ' ');
            dio_buffer_add_quoted(buffer, bytes + at, rest < BYTES_A_LINE ? rest : BYTES_A_LINE);
            dio_buffer_add_char(buffer, '\n');
        }
    }
}
