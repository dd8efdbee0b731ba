/* The search's input alphabet: all that a player could do in one moment, as numbered symbols. */
#ifndef DIO_HEADLESS_EXPLORE_ALPHABET_H
#define DIO_HEADLESS_EXPLORE_ALPHABET_H

#include "headless/explore/explorer.h"

/* An index into the alphabet; 0 is no input. */
typedef uint16_t dio_symbol_id;

typedef enum dio_symbol_use {
    DIO_SYMBOL_SHRINKING, /* only in place of a symbol that does more */
    DIO_SYMBOL_DECLARED,  /* one of the game's actions, or of those that --actions names */
    DIO_SYMBOL_COMMON,    /* in a game without actions, a key that most games use */
    DIO_SYMBOL_OTHER,     /* the game may read it directly */
    DIO_SYMBOL_REDUNDANT  /* the same, but it is also one of an action's keys */
} dio_symbol_use;

/* A kind of 0 in an event means that there is none. */
typedef struct dio_symbol {
    dio_symbol_use use;
    dio_signal before;     /* a move of the mouse or a resize, to the step's x and y, or a stroke */
    char *name;            /* of the control, as a script writes it; NULL if nothing is pressed */
    dio_signal control;    /* the event that presses it */
    bool is_action;        /* then it stands for the first binding, at that moment, */
    int32_t action;        /* of the action at this index */
    dio_signal after;      /* the text that it types, or any other event */
    dio_symbol_id plainer; /* one that a game may well take for the same, as H for h; or 0 */
    dio_symbol_id parts[2]; /* symbols that each do part of this one, or 0 */
} dio_symbol;

typedef struct dio_alphabet {
    dio_symbol *symbols;
    size_t count, capacity;
    const dio_control_set *controls;
} dio_alphabet;

/* False, with the explorer's problem, if --actions has a wrong name. Either way it must be freed.
 */
bool dio_alphabet_make(dio_alphabet *alphabet, dio_explorer *explorer);
void dio_alphabet_free(dio_alphabet *alphabet);

#endif
