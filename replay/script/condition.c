#include "replay/script/condition.h"

#include "replay/support/heap.h"
#include "replay/text/nearest.h"
#include "replay/text/number.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WRITTEN = 200 };

void dio_condition_free(dio_condition *condition)
{
    if (!condition)
        return;
    free(condition->name);
    free(condition->written);
    free(condition->literal.text);
    free(condition);
}

static bool parse_name(dio_words *words, const char *what, dio_condition *condition)
{
    const char *name = dio_words_name(words, what);
    condition->name = name ? dio_heap_copy(name, strlen(name)) : NULL;
    return name != NULL;
}

static bool parse_relation(dio_words *words, dio_condition *condition)
{
    static const struct {
        const char *sign;
        uint32_t relation;
    } relations[] = {
        {"==", DIO_ORDER_EQUAL},  {"!=", DIO_ORDER_LESS | DIO_ORDER_GREATER | DIO_ORDER_NONE},
        {"<", DIO_ORDER_LESS},    {"<=", DIO_ORDER_LESS | DIO_ORDER_EQUAL},
        {">", DIO_ORDER_GREATER}, {">=", DIO_ORDER_GREATER | DIO_ORDER_EQUAL},
    };
    for (size_t index = 0; index < sizeof relations / sizeof *relations; index++) {
        if (dio_words_accept(words, relations[index].sign)) {
            condition->relation = relations[index].relation;
            condition->equality = index < 2;
            return true;
        }
    }
    return dio_words_expected(words, "==, !=, <, <=, > or >=");
}

static bool parse_literal(dio_words *words, dio_literal *literal)
{
    const dio_word *word = dio_words_take(words, "a value");
    if (!word)
        return false;
    literal->text = dio_heap_copy(word->text, word->length);
    literal->length = word->length;
    if (word->quoted)
        return true;
    const char *digits = word->text + (word->text[0] == '-' || word->text[0] == '+');
    literal->is_number = dio_parse_real(word->text, &literal->real);
    literal->is_whole = literal->is_number && dio_parse_natural(digits, &literal->size);
    if (!literal->is_number && digits[0] && digits[strspn(digits, "0123456789.,eE+-")] == '\0' &&
        strchr("0123456789.", digits[0]))
        return dio_problem_set(&words->problem, "\"%.60s\" is %s", word->text,
                               strchr(digits, ',')
                                   ? "no number: write it with a point and no comma"
                                   : "no number that a field can hold; text goes in quotes");
    return true;
}

static bool parse_tolerance(dio_words *words, dio_condition *condition)
{
    if (!dio_words_accept(words, "+-"))
        return true;
    if (!condition->equality || !condition->literal.is_number)
        return dio_problem_set(&words->problem, "\"+-\" goes only with == or != and a number");
    if (!dio_parse_real(dio_words_peek(words, 0)->text, &condition->tolerance) ||
        condition->tolerance < 0)
        return dio_words_expected(words, "a tolerance of 0 or more");
    words->next++;
    return true;
}

static bool parse_field(dio_words *words, dio_condition *condition)
{
    static const char *const keywords[] = {"text", "sound", "exists", "cell", "cursor", "not"};
    if (!parse_name(words, "a condition", condition))
        return false;
    dio_nearest nearest = {.unknown = condition->name};
    const bool slip = dio_nearest_offer(&nearest, "scene") && nearest.distance <= 1;
    /* A field that lacks its owner is a mistake too, but only the game can say which is meant. */
    if (strchr(condition->name, '.') || (!slip && strpbrk(dio_words_peek(words, 0)->text, "=<>")))
        return parse_relation(words, condition) && parse_literal(words, &condition->literal) &&
               parse_tolerance(words, condition);
    for (size_t index = 0; index < sizeof keywords / sizeof *keywords; index++)
        dio_nearest_offer(&nearest, keywords[index]);
    return dio_problem_set(&words->problem, "\"%.60s\" begins no condition%s", condition->name,
                           nearest.hint[0] && nearest.distance <= 1
                               ? nearest.hint
                               : "; write NAME.FIELD, scene, exists, text, cell or sound");
}

static bool parse_scene(dio_words *words, dio_condition *condition)
{
    if (dio_words_accept(words, "!="))
        condition->negated = !condition->negated;
    else if (!dio_words_accept(words, "=="))
        return dio_words_expected(words, "== or !=");
    return parse_name(words, "a scene's name", condition);
}

static bool parse_body(dio_words *words, dio_condition *condition)
{
    condition->negated = dio_words_accept(words, "not");
    if (dio_words_accept(words, "scene")) {
        condition->kind = DIO_CONDITION_SCENE;
        return parse_scene(words, condition);
    }
    if (dio_words_accept(words, "exists")) {
        condition->kind = DIO_CONDITION_EXISTS;
        return parse_name(words, "a name", condition);
    }
    if (dio_words_accept(words, "text")) {
        condition->kind = DIO_CONDITION_TEXT;
        if (!parse_name(words, "some text in quotes", condition))
            return false;
        return !strchr(condition->name, '\n') ||
               dio_problem_set(&words->problem, "text is sought within one row; ask for each line");
    }
    if (dio_words_accept(words, "sound")) {
        condition->kind = DIO_CONDITION_SOUND;
        return parse_name(words, "a sound's name", condition);
    }
    const dio_read cell = dio_cell_test_parse(words, &condition->cell);
    if (cell == DIO_READ_END)
        return parse_field(words, condition);
    condition->kind = DIO_CONDITION_CELL;
    return cell == DIO_READ_ONE;
}

dio_condition *dio_condition_parse(dio_words *words)
{
    const size_t first = words->next;
    dio_condition *condition = dio_heap_new(1, sizeof *condition);
    if (!parse_body(words, condition)) {
        dio_condition_free(condition);
        return NULL;
    }
    dio_buffer written = {0};
    for (const dio_word *word = &words->items[first]; word < &words->items[words->next]; word++) {
        dio_buffer_add_text(&written, written.length > 0 ? " " : "");
        if (word->quoted)
            dio_buffer_add_quoted(&written, word->text, word->length);
        else
            dio_buffer_add_visible(&written, word->text, word->length);
    }
    dio_buffer_shorten(&written, 0, MOST_WRITTEN);
    condition->written = written.bytes;
    return condition;
}
