/* What `expect`, `until` and `always` ask of a game. */
#ifndef DIO_REPLAY_SCRIPT_CONDITION_H
#define DIO_REPLAY_SCRIPT_CONDITION_H

#include "replay/script/cell.h"
#include "replay/text/words.h"

typedef enum dio_condition_kind {
    DIO_CONDITION_FIELD,
    DIO_CONDITION_SCENE,
    DIO_CONDITION_EXISTS,
    DIO_CONDITION_TEXT,
    DIO_CONDITION_SOUND,
    DIO_CONDITION_CELL
} dio_condition_kind;

/* How a field stands to a literal. A relation is the set of these in which it holds. */
typedef enum dio_order {
    DIO_ORDER_LESS = 1,
    DIO_ORDER_EQUAL = 2,
    DIO_ORDER_GREATER = 4,
    DIO_ORDER_NONE = 8 /* unequal texts, or a NaN */
} dio_order;

/* What it means depends on the field that it is compared with. */
typedef struct dio_literal {
    char *text;
    size_t length;
    bool is_number; /* unquoted, and a decimal */
    bool is_whole;  /* and with neither point nor exponent, and a size that fits */
    uint64_t size;  /* without its sign */
    double real;
} dio_literal;

typedef struct dio_condition {
    dio_condition_kind kind;
    bool negated;
    char *name;    /* the path, scene, text or sound */
    char *written; /* all of it, for messages */
    uint32_t relation;
    bool equality; /* the relation is == or != */
    dio_literal literal;
    double tolerance;
    dio_cell_test cell;
} dio_condition;

/* Takes a condition from the words, or returns NULL. */
dio_condition *dio_condition_parse(dio_words *words);
void dio_condition_free(dio_condition *condition);

/* Whether its name is that of a scene or an object, or a path. */
static inline bool dio_condition_names_owner(const dio_condition *condition)
{
    return condition->kind == DIO_CONDITION_FIELD || condition->kind == DIO_CONDITION_SCENE ||
           condition->kind == DIO_CONDITION_EXISTS;
}

#endif
