/*
 * Walking a query. Where entities lie side by side in every pool, the game's loop gets them as
 * arrays; elsewhere it gets a row of pointers for each.
 *
 * A loop can be left at any time, so nothing here points to a walk. Instead the walk notices that
 * something has changed, and asks again from the slot that it had reached.
 */
#include "base/status.h"
#include "object/class.h"
#include "object/contents.h"
#include "object/matches.h"

/* A shorter array is not worth a call of its own. */
enum { SHORTEST_ARRAY = 16 };

static bool check_terms(dio_app *app, const dio_term *terms, size_t count)
{
    const char *fault = NULL;
    if (!terms || count < 1 || count > DIO_MOST_TERMS)
        fault = "a query has one to eight terms";
    else if (terms[0].kind != DIO_TERM_WITH && terms[0].kind != DIO_TERM_HAS)
        fault = "the first term must be DIO_WITH or DIO_HAS";
    for (size_t i = 0; !fault && i < count; i++) {
        const dio_term *term = &terms[i];
        if (term->kind < DIO_TERM_WITH || term->kind > DIO_TERM_UPDATABLE) {
            fault = "a term is of no known kind";
        } else if (!term->type && term->kind != DIO_TERM_UPDATABLE) {
            fault = "a term's type is NULL";
        } else if (term->kind == DIO_TERM_WITH && term->size != term->type->size) {
            dio_misuse_log(app, "DIO_QUERY", "a %s has %zu bytes, but its C type here has %zu%s",
                           term->type->name ? term->type->name : "type", term->type->size,
                           term->size, term->type->size ? "" : "; use DIO_HAS");
            return false;
        }
    }
    if (fault)
        dio_misuse_log(app, "DIO_QUERY", "%s", fault);
    return !fault;
}

static void enter(dio_walk *walk, dio_chunk *chunk)
{
    walk->chunk = chunk;
    walk->slot = 0;
    walk->matches = chunk ? dio_matches_get(chunk, walk->terms, walk->term_count) : NULL;
    /* The processor cannot guess the next chunk's cache, nor the header after that. */
    const dio_chunk *next = chunk ? chunk->next : NULL;
    if (!next || !next->matches)
        return;
    const dio_match_block *end = next->matches->blocks + (next->used + 63) / 64;
    for (const char *line = (const char *)next->matches; line < (const char *)end; line += 64)
        DIO_PREFETCH(line);
    if (next->next)
        DIO_PREFETCH(&next->next->matches);
}

dio_walk *dio_walk_begin(dio_walk *walk, dio_container *container, const dio_term *terms,
                         size_t count)
{
    if (!walk || !container || !check_terms(container->app, terms, count))
        return NULL;
    /* Making a pool here would let a draw hook change the order of the state hash. */
    const dio_pool *pool = dio_map_find(&container->pools, (uint64_t)terms[0].type->tid);
    dio_class *class = NULL;
    if (!pool || (pool->type != terms[0].type &&
                  dio_class_get(container->app, "DIO_QUERY", terms[0].type, &class) != DIO_OK))
        return NULL;
    const dio_objects *objects = container->app->objects;
    walk->count = 0;
    walk->changes = &objects->match_changes;
    walk->app = container->app;
    walk->container = container;
    walk->container_number = container->number;
    walk->containers_released = objects->containers_released;
    walk->terms = terms;
    walk->term_count = count;
    walk->first_new_uid = objects->uids.next;
    walk->limit = DIO_CHUNK_SLOTS;
    enter(walk, pool->first);
    return walk;
}

/* Outside every hook, freeing a container releases its memory at once. */
static bool container_is_left(dio_walk *walk)
{
    const dio_objects *objects = walk->app->objects;
    if (walk->containers_released == objects->containers_released)
        return true;
    walk->containers_released = objects->containers_released;
    for (const dio_container *at = objects->newest_container; at; at = at->older)
        if (at->number == walk->container_number)
            return true;
    return false;
}

/* Moves past what was visited. A loop that keeps changing things gets shorter arrays. */
static void advance(dio_walk *walk, ptrdiff_t visited)
{
    if (visited <= 0 || walk->count == 0)
        return;
    if (visited >= walk->count) {
        walk->slot = walk->after;
        walk->limit += walk->limit < DIO_CHUNK_SLOTS ? walk->limit : 0;
    } else if (walk->length > 1) {
        walk->slot += (size_t)visited;
        walk->limit = (size_t)visited;
    } else {
        for (; visited > 1; visited--)
            walk->given &= walk->given - 1;
        walk->slot += dio_lowest_bit(walk->given) + 1 - walk->slot % 64;
    }
}

static uint64_t find(const dio_walk *walk, size_t block)
{
    const dio_match_block *known = &walk->matches->blocks[block];
    if (!known->stale && known->newest_uid < walk->first_new_uid)
        return known->matching;
    return dio_matches_find(walk->matches, walk->chunk, block, walk->first_new_uid);
}

/* How many slots lie side by side from the lowest of `found`, which are of that block. */
static size_t array_length(const dio_walk *walk, size_t block, uint64_t found)
{
    const size_t start = block * 64 + dio_lowest_bit(found);
    const uint64_t up_to_start = found ^ (found - 1);
    uint64_t breaks = ~((found & walk->matches->blocks[block].adjacent) | up_to_start);
    while (!breaks) {
        block++;
        if (block * 64 >= walk->chunk->used || block * 64 - start >= walk->limit)
            return block * 64 - start;
        found = find(walk, block);
        breaks = ~(found & walk->matches->blocks[block].adjacent);
    }
    return block * 64 + dio_lowest_bit(breaks) - start;
}

/* Gives the game the first slots that are found in a block: an array, or else the block's rows. */
static void give(dio_walk *walk, size_t block, uint64_t found)
{
    const size_t start = block * 64 + dio_lowest_bit(found);
    const size_t length = array_length(walk, block, found);
    walk->slot = start;
    walk->rows = dio_matches_row(walk->matches, start);
    if (length >= SHORTEST_ARRAY) {
        walk->count = walk->length = (ptrdiff_t)length;
        walk->after = start + length;
        return;
    }
    /* The rows stop short of the first that is too new to be visited. */
    const uint64_t too_new =
        (walk->matches->blocks[block].matching ^ found) & ~(found ^ (found - 1));
    walk->given = found & ((too_new & (0 - too_new)) - 1);
    walk->count = (ptrdiff_t)dio_count_bits(walk->given);
    walk->after = block * 64 + dio_highest_bit(walk->given) + 1;
}

static void fill_from_cache(dio_walk *walk)
{
    uint64_t ahead = UINT64_MAX << walk->slot % 64;
    for (size_t block = walk->slot / 64; block * 64 < walk->chunk->used && !walk->count; block++) {
        const uint64_t found = find(walk, block) & ahead;
        if (found)
            give(walk, block, found);
        ahead = UINT64_MAX;
    }
}

/* Without memory for a cache, a walk is only slower. */
static void fill_without_cache(dio_walk *walk)
{
    for (size_t slot = walk->slot; slot < walk->chunk->used && !walk->count; slot++) {
        const dio_uid uid =
            dio_match((dio_slot){walk->chunk, slot}, walk->terms, walk->term_count, walk->row);
        walk->count = uid >= 0 && uid < walk->first_new_uid;
        walk->after = slot + 1;
    }
    walk->rows = walk->row;
}

bool dio_walk_next(dio_walk *walk, ptrdiff_t visited)
{
    if (!walk || !walk->chunk)
        return false;
    if (container_is_left(walk))
        advance(walk, visited);
    else
        walk->chunk = NULL;
    walk->count = 0;
    walk->length = 1;
    walk->seen = *walk->changes;
    for (; walk->chunk; enter(walk, walk->chunk->next)) {
        if (walk->matches)
            fill_from_cache(walk);
        else
            fill_without_cache(walk);
        if (walk->count > 0)
            return true;
    }
    return false;
}
