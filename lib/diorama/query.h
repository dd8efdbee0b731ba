/* Queries: loops over the entities of a container that hold some types and lack others. */
#ifndef DIORAMA_QUERY_H
#define DIORAMA_QUERY_H

#include <diorama/object.h>

DIO_BEGIN_DECLS

/*
 * Loops over the entities that meet each of up to eight terms, in the order of the first term's
 * pool. The body may add and remove anything, and leave by break, return or goto.
 *
 *     DIO_QUERY(container, DIO_WITH(dio_transform, place, dio_transform_type()),
 *               DIO_WITH(struct mover, mover, &mover_type), DIO_WITHOUT(&frozen_type))
 *         place->position.x += mover->speed * dt;
 */
#define DIO_QUERY(container, ...) DIO_QUERY_(__LINE__, container, __VA_ARGS__)

/* Loops over a container's components of one type, with `name` as a pointer to each c_type. */
#define DIO_FOR_EACH(c_type, name, container, type) \
    DIO_QUERY(container, DIO_WITH(c_type, name, type))

/* A term of DIO_QUERY: the entity holds a type, and `name` points to that component, a c_type. */
#define DIO_WITH(c_type, name, type) (NAMED_, DIO_TERM_WITH, type, c_type, name)
/* A term of DIO_QUERY: the entity holds a type that the loop does not read. */
#define DIO_HAS(type) (BARE_, DIO_TERM_HAS, type, char, unused)
/* A term of DIO_QUERY: the entity lacks a type. */
#define DIO_WITHOUT(type) (BARE_, DIO_TERM_WITHOUT, type, char, unused)
/* A term of DIO_QUERY: the entity, and the components that it must hold, are all updatable. */
#define DIO_UPDATABLE (BARE_, DIO_TERM_UPDATABLE, NULL, char, unused)

/* The rest is what those macros expand to. A game has no need of it. */

enum { DIO_MOST_TERMS = 8 };

typedef enum dio_term_kind {
    DIO_TERM_WITH = 1,
    DIO_TERM_HAS = 2,
    DIO_TERM_WITHOUT = 3,
    DIO_TERM_UPDATABLE = 4
} dio_term_kind;

/* One condition of a query. */
typedef struct dio_term {
    dio_term_kind kind;
    const dio_type *type;
    size_t size; /* of the C type that DIO_WITH was given, for the library to check */
} dio_term;

/* Where a query has got to. It holds nothing that needs freeing. */
typedef struct dio_walk {
    /* The next `count` entities, good while *changes is `seen`. A row has a pointer for each
     * DIO_WITH, and each of those points to the first of `length` components in an array. */
    void *const *rows;
    ptrdiff_t count, length;
    const uint64_t *changes;
    uint64_t seen;

    /* These are the library's. */
    dio_app *app;
    dio_container *container;
    uint64_t container_number, containers_released;
    const dio_term *terms;
    size_t term_count;
    dio_uid first_new_uid;
    struct dio_chunk *chunk;
    struct dio_matches *matches;
    size_t slot, after, limit;
    uint64_t given;
    void *row[DIO_MOST_TERMS];
} dio_walk;

/* Starts the walk behind DIO_QUERY, and returns it; NULL if there is nothing to visit. */
DIO_API dio_walk *dio_walk_begin(dio_walk *walk, dio_container *container, const dio_term *terms,
                                 size_t count);
/* Fills a walk with more entities, given how many of the last were visited; false at the end. */
DIO_API bool dio_walk_next(dio_walk *walk, ptrdiff_t visited);

/*
 * The outer loops run once, to declare names. `left` stays true if the body breaks. Where the body
 * calls nothing, compilers drop the test of *changes, and the innermost loop is that of an array.
 */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): types and declared names cannot have them */
#define DIO_QUERY_(line, container, ...) \
    DIO_LOOPS_(DIO_JOIN_(dio_terms_, line), DIO_JOIN_(dio_once_, line), \
               DIO_JOIN_(dio_place_, line), DIO_JOIN_(dio_walk_, line), \
               DIO_JOIN_(dio_left_, line), DIO_JOIN_(dio_visited_, line), \
               DIO_JOIN_(dio_row_, line), DIO_JOIN_(dio_at_, line), \
               DIO_JOIN_(dio_cell_, line), container, __VA_ARGS__)
#define DIO_LOOPS_(terms, once, place, walk, left, visited, row, at, cell, container, ...) \
    for (const dio_term terms[] = {DIO_MAP_(DIO_TERM_, 0, 0, __VA_ARGS__)}, *once = terms; once; \
         once = NULL) \
    for (dio_walk place, \
         *walk = dio_walk_begin(&place, container, terms, sizeof terms / sizeof *terms); \
         once && walk; once = NULL) \
    DIO_MAP_(DIO_DECLARE_, once, 0, __VA_ARGS__) \
    for (ptrdiff_t left = 0, visited = 0, at = 0, cell = 0; \
         !left && dio_walk_next(walk, visited) && (visited = 0, true);) \
    for (void *const *row = place.rows; \
         !left && visited < place.count && *place.changes == place.seen; row += cell) \
    for (left = 1, at = 0; \
         at < place.length && *place.changes == place.seen \
             ? (cell = 0, (void)row, DIO_MAP_(DIO_ASSIGN_, row[cell++], at, __VA_ARGS__) true) \
             : (left = 0, false); \
         at++, visited++)

#define DIO_TERM_(a, b, form, kind, type, c_type, name) {kind, type, sizeof(c_type)},
#define DIO_DECLARE_(once, b, form, kind, type, c_type, name) \
    DIO_DECLARE_##form(once, c_type, name)
#define DIO_DECLARE_NAMED_(once, c_type, name) for (c_type *name = NULL; once; once = NULL)
#define DIO_DECLARE_BARE_(once, c_type, name)
#define DIO_ASSIGN_(pointer, at, form, kind, type, c_type, name) \
    DIO_ASSIGN_##form(pointer, at, c_type, name)
#define DIO_ASSIGN_NAMED_(pointer, at, c_type, name) name = (c_type *)pointer + at, (void)name,
#define DIO_ASSIGN_BARE_(pointer, at, c_type, name)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Expands to f(a, b, the term's members) for each term. */
#define DIO_MAP_(f, a, b, ...) DIO_MAP_EIGHT_(f, a, b, __VA_ARGS__, DIO_PADDING_, DIO_PADDING_, \
    DIO_PADDING_, DIO_PADDING_, DIO_PADDING_, DIO_PADDING_, DIO_PADDING_, DIO_PADDING_, 0)
#define DIO_PADDING_ (NONE_, 0, 0, 0, 0)
#define DIO_MAP_EIGHT_(f, a, b, t0, t1, t2, t3, t4, t5, t6, t7, t8, ...) \
    DIO_APPLY_(f, a, b, DIO_OPEN_ t0) DIO_APPLY_(f, a, b, DIO_OPEN_ t1) \
    DIO_APPLY_(f, a, b, DIO_OPEN_ t2) DIO_APPLY_(f, a, b, DIO_OPEN_ t3) \
    DIO_APPLY_(f, a, b, DIO_OPEN_ t4) DIO_APPLY_(f, a, b, DIO_OPEN_ t5) \
    DIO_APPLY_(f, a, b, DIO_OPEN_ t6) DIO_APPLY_(f, a, b, DIO_OPEN_ t7) \
    DIO_APPLY_(DIO_TOO_MANY_, a, b, DIO_OPEN_ t8)
#define DIO_TOO_MANY_(...) a_query_has_eight_terms_at_most
#define DIO_OPEN_(...) __VA_ARGS__
#define DIO_APPLY_(...) DIO_APPLY_FORM_(__VA_ARGS__)
#define DIO_APPLY_FORM_(f, a, b, form, ...) DIO_IF_##form(f(a, b, form, __VA_ARGS__))
#define DIO_IF_NAMED_(...) __VA_ARGS__
#define DIO_IF_BARE_(...) __VA_ARGS__
#define DIO_IF_NONE_(...)
#define DIO_JOIN_(a, b) a##b
/* clang-format on */

DIO_END_DECLS

#endif
