/*
 * The flat list that a frame walks: containers update from one, and layers update and draw.
 *
 * Whatever could ever be listed is enrolled first, which reserves its room, so joining and leaving
 * cannot fail. A seat's rank fixes its place, also when it leaves and comes back.
 */
#ifndef DIO_OBJECT_LIST_H
#define DIO_OBJECT_LIST_H

#include <diorama/core.h>

typedef void dio_step_fn(dio_app *app, void *self, float dt);

/* An object's place in a list. */
typedef struct dio_seat {
    struct dio_list *list; /* NULL when it is in none */
    size_t index;
    uint64_t rank;
    double elapsed;       /* while listed, less the list's clock */
    uint64_t sits_out;    /* the round in which it may join no list */
    uint64_t animated_in; /* the walk that last advanced it, if it is a sprite */
    bool stray;           /* it waits to move, and may be enrolled elsewhere already */
} dio_seat;

typedef struct dio_entry {
    dio_step_fn *run;
    void *self;
} dio_entry;

typedef struct dio_list {
    dio_entry *entries;
    dio_seat **seats; /* apart from the entries, which are all that a walk reads; NULL for a gap */
    size_t count, capacity;
    size_t sorted; /* entries after these came back out of turn */
    size_t gaps;
    size_t enrolled, strays;
    uint64_t walks;
    uint64_t last_rank; /* the highest among the sorted */
    uint64_t frozen_in; /* nothing joins while this is the current round */
    double clock;       /* the sum of all finished walks' dt */
    float dt;           /* of the walk under way, or 0 */
    size_t ticked;      /* entries of that walk whose time has advanced */
} dio_list;

/* Makes room to enrol `more`; the caller then counts them in `enrolled`. */
bool dio_list_reserve(dio_app *app, dio_list *list, size_t more);
/* Not during a walk of the list. */
void dio_list_join(dio_list *list, dio_seat *seat, dio_entry entry);
/* At any time; it is skipped at once. */
void dio_list_leave(dio_seat *seat);
/* Puts the entries in the order of their ranks. Not during a walk. */
void dio_list_sort(dio_list *list);
void dio_list_walk(dio_app *app, dio_list *list, float dt);
double dio_seat_elapsed(const dio_seat *seat);
void dio_list_release(dio_app *app, dio_list *list);

#endif
