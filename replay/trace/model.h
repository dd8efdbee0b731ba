/*
 * What a trace by path has said up to its newest frame: its types, and its owners with their parts
 * and values. Each of these points to its twin in the other trace, once match.c has found that.
 */
#ifndef DIO_REPLAY_TRACE_MODEL_H
#define DIO_REPLAY_TRACE_MODEL_H

#include "replay/text/table.h"
#include "replay/trace/ignore.h"
#include "replay/trace/trace.h"

typedef struct dio_model_type {
    const char *name, *tid;
    dio_mark mark;
    bool has_cosmetic; /* one of its objects has been cosmetic */
    int64_t part_count;
    struct dio_part *summary;
    struct dio_model_type *twin;
} dio_model_type;

/* One value. */
typedef struct dio_slot {
    dio_entry *entry;  /* its name is the path, and its text the value */
    const char *field; /* what follows the part's prefix */
    struct dio_part *part;
    struct dio_slot *twin, *next;
    size_t queued; /* its place among the changed ones, from 1 */
    bool ignored;
} dio_slot;

/* A scene, a plain object, a component or a summary. */
typedef struct dio_part {
    struct dio_owner *owner;
    dio_model_type *type; /* NULL for a scene */
    dio_mark mark;
    struct dio_part *twin, *next;
    dio_slot *first, **end;
    bool ignored;
    dio_buffer prefix; /* of its paths */
} dio_part;

/* What has a name or a SID of its own: one part, or an entity's components. */
typedef struct dio_owner {
    const char *label;
    struct dio_model *model;
    dio_mark mark;
    dio_model_type *type; /* that it is called by, or NULL */
    int64_t sid;
    int64_t born_in;
    dio_part *parts;
    struct dio_owner *twin;
    size_t queued; /* its place among the unsettled ones, from 1 */
    bool left_out; /* it is ignored, or cosmetic in either trace */
} dio_owner;

/* An item is NULL if it has gone since it was added. */
typedef struct dio_pending {
    void **items;
    size_t count, capacity;
} dio_pending;

/* Starts zeroed, but for `ignore`. */
typedef struct dio_model {
    const dio_ignore *ignore;
    dio_table types, owners, slots;
    int64_t frame;
    /* Since dio_model_settle(): */
    dio_pending declared;  /* types */
    dio_pending unsettled; /* owners that have, or whose twins have, gained or lost a part */
    dio_pending changed;   /* slots */
    dio_buffer scratch;
} dio_model;

void dio_model_free(dio_model *model);
void dio_model_add(dio_model *model, const dio_trace_frame *frame);
/* Empties the three queues. */
void dio_model_settle(dio_model *model);
/* How many things it holds. */
size_t dio_model_size(const dio_model *model);

dio_model_type *dio_model_find_type(const dio_model *model, const char *name);
dio_owner *dio_model_find_owner(const dio_model *model, const char *label);
/* A part's slot for a field, or NULL. */
dio_slot *dio_part_find_slot(const dio_part *part, const char *field);
void dio_owner_queue(dio_owner *owner);
void dio_slot_queue(dio_slot *slot);

#endif
