/*
 * The flat list that a frame walks: containers update from one, and layers update and draw.
 *
 * Whatever could ever be listed is registered first, which reserves its room, so adding and
 * removing cannot fail. A node's rank fixes its place, also when it is removed and added again.
 */
#ifndef DIO_OBJECT_LIST_H
#define DIO_OBJECT_LIST_H

#include <diorama/core.h>

typedef void dio_step_fn(dio_app *app, void *self, float dt);

/* An object's place in a list. */
typedef struct dio_list_node {
    struct dio_list *list; /* NULL when it is in none */
    size_t index;
    uint64_t rank;
    double elapsed;       /* while listed, less the list's clock */
    uint64_t deferred_in; /* the epoch in which it may join no list */
    uint64_t animated_in; /* the walk that last advanced it, if it is a sprite */
    bool moving;          /* it waits to move, and may be registered elsewhere already */
} dio_list_node;

typedef struct dio_entry {
    dio_step_fn *run;
    void *self;
} dio_entry;

typedef struct dio_list {
    dio_entry *entries;
    dio_list_node **nodes; /* kept apart, since a walk reads only the entries; NULL for a gap */
    size_t count, capacity;
    size_t sorted; /* entries after these were added out of rank order */
    size_t gaps;
    size_t registered, moving_count;
    uint64_t walks;
    uint64_t last_rank; /* the highest among the sorted */
    uint64_t frozen_in; /* nothing joins while this is the current epoch */
    double clock;       /* the sum of all finished walks' dt */
    float dt;           /* of the walk under way, or 0 */
    size_t ticked;      /* entries of that walk whose time has advanced */
} dio_list;

/* Makes room to register `more`; the caller then counts them in `registered`. */
bool dio_list_reserve(dio_app *app, dio_list *list, size_t more);
/* Not during a walk of the list. */
void dio_list_add(dio_list *list, dio_list_node *node, dio_entry entry);
/* At any time; it is skipped at once. */
void dio_list_remove(dio_list_node *node);
/* Puts the entries in the order of their ranks. Not during a walk. */
void dio_list_sort(dio_list *list);
void dio_list_walk(dio_app *app, dio_list *list, float dt);
double dio_list_node_elapsed(const dio_list_node *node);
void dio_list_release(dio_app *app, dio_list *list);

#endif
