#include "object/matches.h"

#include "base/memory.h"

static bool is_free_of(dio_slot slot, uint32_t barred)
{
    return (slot.chunk->flags[slot.index] & (DIO_FLAG_LIVE | barred)) == DIO_FLAG_LIVE;
}

dio_uid dio_match(dio_slot slot, const dio_term *terms, size_t term_count, void **row)
{
    uint32_t barred = DIO_FLAG_REMOVING;
    for (size_t i = 1; i < term_count; i++)
        barred |= terms[i].kind == DIO_TERM_UPDATABLE ? DIO_FLAG_PAUSED : 0;
    if (!is_free_of(slot, barred))
        return DIO_ID_NONE;
    const dio_slot entity = dio_slot_of_ref(slot.chunk->slabs, dio_slot_record(slot)->entity);
    if (!is_free_of(entity, barred))
        return DIO_ID_NONE;
    dio_uid newest = dio_slot_record(slot)->ids[DIO_ID_UID];
    if (terms[0].kind == DIO_TERM_WITH)
        *row++ = dio_slot_object(slot);
    for (size_t i = 1; i < term_count; i++) {
        if (terms[i].kind == DIO_TERM_UPDATABLE)
            continue;
        const dio_slot part = dio_entity_part(dio_slot_object(entity), terms[i].type);
        if (terms[i].kind == DIO_TERM_WITHOUT && !part.chunk)
            continue;
        if (terms[i].kind == DIO_TERM_WITHOUT || !part.chunk || !is_free_of(part, barred))
            return DIO_ID_NONE;
        const dio_uid uid = dio_slot_record(part)->ids[DIO_ID_UID];
        newest = uid > newest ? uid : newest;
        if (terms[i].kind == DIO_TERM_WITH)
            *row++ = dio_slot_object(part);
    }
    return newest;
}

static bool is_for(const dio_matches *matches, const dio_term *terms, size_t term_count)
{
    bool same = matches->term_count == term_count;
    for (size_t i = 0; same && i < term_count; i++)
        same = matches->terms[i].kind == terms[i].kind && matches->terms[i].type == terms[i].type;
    return same;
}

static dio_matches *make(dio_chunk *chunk, const dio_term *terms, size_t term_count)
{
    const size_t block_count = (chunk->capacity + 63) / 64;
    dio_matches head = {.next = chunk->matches, .term_count = term_count};
    memcpy(head.terms, terms, term_count * sizeof *terms);
    for (size_t i = 0; i < term_count; i++)
        if (terms[i].kind == DIO_TERM_WITH)
            head.sizes[head.width++] = terms[i].size;
    const size_t size = sizeof head + block_count * sizeof(dio_match_block) +
                        chunk->capacity * head.width * sizeof(void *);
    dio_matches *matches = dio_memory_resize(chunk->pool->app, NULL, 1, size);
    if (!matches)
        return NULL;
    *matches = head;
    matches->rows = (void *)(matches->blocks + block_count);
    memset(matches->blocks, 0, block_count * sizeof(dio_match_block));
    for (size_t slot = 0; slot < chunk->used; slot++)
        matches->blocks[slot / 64].stale |= dio_bit(slot);
    chunk->matches = matches;
    return matches;
}

dio_matches *dio_matches_get(dio_chunk *chunk, const dio_term *terms, size_t term_count)
{
    for (dio_matches *matches = chunk->matches; matches; matches = matches->next)
        if (is_for(matches, terms, term_count))
            return matches;
    return make(chunk, terms, term_count);
}

static void set_bit(uint64_t *word, size_t slot, bool on)
{
    *word = (*word & ~dio_bit(slot)) | (on ? dio_bit(slot) : 0);
}

static bool is_matching(const dio_matches *matches, size_t slot)
{
    return matches->blocks[slot / 64].matching & dio_bit(slot);
}

static void check_adjacent(dio_matches *matches, size_t slot)
{
    bool adjacent = is_matching(matches, slot) && is_matching(matches, slot - 1);
    void *const *row = adjacent ? dio_matches_row(matches, slot) : NULL;
    void *const *before = adjacent ? dio_matches_row(matches, slot - 1) : NULL;
    for (size_t i = 0; adjacent && i < matches->width; i++)
        adjacent = (uintptr_t)row[i] - (uintptr_t)before[i] == matches->sizes[i];
    set_bit(&matches->blocks[slot / 64].adjacent, slot, adjacent);
}

/* Gives a slot a row, or with NULL none, and keeps the block's rows packed. */
static void set_row(dio_matches *matches, size_t slot, void *const *row)
{
    uint64_t *matching = &matches->blocks[slot / 64].matching;
    const size_t width = matches->width;
    void **place = dio_matches_row(matches, slot);
    if (is_matching(matches, slot) != (row != NULL)) {
        const size_t later = dio_count_bits(*matching >> slot % 64 >> 1);
        memmove(row ? place + width : place, row ? place : place + width,
                later * width * sizeof *place);
        *matching ^= dio_bit(slot);
    }
    for (size_t i = 0; row && i < width; i++)
        place[i] = row[i];
}

static void refresh(dio_matches *matches, dio_slot slot, dio_uid first_new_uid)
{
    dio_match_block *block = &matches->blocks[slot.index / 64];
    void *row[DIO_MOST_TERMS] = {0};
    const dio_uid uid = dio_match(slot, matches->terms, matches->term_count, row);
    set_row(matches, slot.index, uid >= 0 ? row : NULL);
    set_bit(&block->recent, slot.index, uid >= first_new_uid);
    if (uid > block->newest_uid)
        block->newest_uid = uid;
    if (uid > block->settled_uid && uid < first_new_uid)
        block->settled_uid = uid;
    if (slot.index > 0)
        check_adjacent(matches, slot.index);
    if (slot.index + 1 < slot.chunk->capacity)
        check_adjacent(matches, slot.index + 1);
}

uint64_t dio_matches_find(dio_matches *matches, dio_chunk *chunk, size_t block,
                          dio_uid first_new_uid)
{
    dio_match_block *self = &matches->blocks[block];
    if (self->recent && self->newest_uid < first_new_uid) {
        self->recent = 0;
        self->settled_uid = self->newest_uid;
    }
    for (; self->stale; self->stale &= self->stale - 1)
        refresh(matches, (dio_slot){chunk, block * 64 + dio_lowest_bit(self->stale)},
                first_new_uid);
    uint64_t found = self->matching;
    /* Only a walk inside this one can have settled what is new to this one. */
    uint64_t doubtful = self->settled_uid < first_new_uid ? self->recent : found;
    for (void *row[DIO_MOST_TERMS]; doubtful; doubtful &= doubtful - 1) {
        const dio_slot slot = {chunk, block * 64 + dio_lowest_bit(doubtful)};
        if (dio_match(slot, matches->terms, matches->term_count, row) >= first_new_uid)
            found &= ~dio_bit(slot.index);
    }
    return found;
}

void dio_matches_touch_entity(const dio_record *entity)
{
    DIO_EACH_PART(part, entity)
        dio_matches_touch(dio_slot_of_record(part));
}

void dio_matches_release(const dio_pool *pool)
{
    for (dio_chunk *chunk = pool->first; chunk; chunk = chunk->next) {
        while (chunk->matches) {
            dio_matches *matches = chunk->matches;
            chunk->matches = matches->next;
            dio_memory_free(pool->app, matches);
        }
    }
}
