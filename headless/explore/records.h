/* What a worker tells the search of the game's state: a stream of records, step after step. */
#ifndef DIO_HEADLESS_EXPLORE_RECORDS_H
#define DIO_HEADLESS_EXPLORE_RECORDS_H

#include <stdbool.h>
#include <stdint.h>

/* A variable's key is a hash of its path, with the low bits left for a record's kind or a flag. */
enum { DIO_KEY_SPARE_BITS = 3, DIO_KEY_SPARE = (1 << DIO_KEY_SPARE_BITS) - 1 };

typedef enum dio_record_kind {
    DIO_RECORD_CHANGE,      /* of a variable's value */
    DIO_RECORD_REPLACED,    /* an element's old value, before the record of its change */
    DIO_RECORD_RESET,       /* things have come or gone, so the value of each variable follows */
    DIO_RECORD_VALUE,       /* one of those */
    DIO_RECORD_DESCRIPTION, /* the next `number` records hold a dio_description and its texts */
    DIO_RECORD_STEP,        /* ends a step; the key is the number of objects, and `number` a hash */
    DIO_RECORD_STILL        /* the same, for a step in which no variable changed */
} dio_record_kind;

typedef struct dio_observation {
    uint64_t key; /* with its kind */
    union {
        double value;
        uint64_t number;
    };
} dio_observation;

/* The search sends a sorted table of the keys that it knows, each with these flags. */
typedef enum dio_key_flag {
    DIO_KEY_UNHASHED = 1, /* it is no part of a step's hash */
    DIO_KEY_MUTED = 2,    /* only a survey reports it */
    DIO_KEY_UNVISITED = 4 /* of a count: only a survey visits those objects */
} dio_key_flag;

typedef enum dio_variable_kind {
    DIO_VARIABLE_WHOLE,
    DIO_VARIABLE_REAL,
    DIO_VARIABLE_ENUM,    /* or a boolean */
    DIO_VARIABLE_HASH,    /* of a text, or of a large array */
    DIO_VARIABLE_ELEMENT, /* a hash of the index and value that last changed in a large array */
    DIO_VARIABLE_COUNT,   /* of a type's live objects */
    DIO_VARIABLE_SCENE,   /* there while the scene is in play */
    DIO_VARIABLE_STACK,   /* a hash of the scenes in play */
    DIO_VARIABLE_NAMES    /* a hash of the names of objects */
} dio_variable_kind;

typedef enum dio_variable_source {
    DIO_SOURCE_NAMED,   /* a scene, an object with a name, or the game as a whole */
    DIO_SOURCE_UNNAMED, /* the nth of the objects of its type that have no name */
    DIO_SOURCE_GUIDE,   /* a path of --guide-by */
    DIO_SOURCE_GOAL     /* the path in the condition of --solve */
} dio_variable_source;

/*
 * Three texts follow, each ended by a NUL: the owner, the field, and the field's name without the
 * index of an element. For an enum its names come next, and then an empty one.
 */
typedef struct dio_description {
    uint64_t family;   /* the same for the elements of an array, and for one field of a type */
    uint64_t previous; /* the key of the field just before it, if both are numbers alike; else 0.
                          For the hash of a large array, that of its elements. */
    uint64_t count;    /* for an object without a name, the key of the count of its type */
    double step;       /* as --guide-by gives it, or 0 */
    dio_variable_kind kind;
    dio_variable_source source;
} dio_description;

#endif
