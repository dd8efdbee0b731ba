#include "replay/trace/changes.h"

#include "replay/support/heap.h"
#include "replay/text/number.h"
#include "replay/text/paths.h"
#include "replay/trace/types.h"
#include "replay/trace/values.h"

#include <diorama/random.h>

#include <stdlib.h>
#include <string.h>

/* Of cosmetic objects only the names are given, and only to this number. */
enum { MOST_COSMETIC = 1024 };

/* One name, or the same name in incoming scenes. */
typedef struct name {
    const char *key;
    int64_t users;       /* the items that point here */
    int64_t counted_in;  /* the frame, */
    int64_t owner_count; /* and how many have had the name so far in it */
} name;

/* A scene, an object or a component. */
typedef struct item {
    dio_subject subject; /* as it was last seen; most of its pointers are good only to compare */
    name *name;
    const char *text; /* of that name */
    int64_t place;    /* among the name's owners */
    int64_t seen_in;
    size_t index;   /* in its list */
    dio_entry *key; /* NULL once another item has taken its place */
    dio_buffer owner;
    dio_traced_type *type; /* NULL for a scene, and in a released trace */
    dio_mark mark;
    dio_values *values; /* NULL unless it is in the trace */
} item;

typedef struct list {
    item **items;
    size_t count, capacity;
} list;

/* While this stays the same, so do the objects that are neither named nor cosmetic. */
typedef struct population {
    int64_t live, made;
    uint64_t apart; /* a hash of the others' UIDs */
} population;

struct dio_changes {
    bool by_path;
    int64_t objects_from;
    dio_traced_types types;
    dio_table keys, names;
    list before, now;
    population then;
    size_t first_plain; /* where those objects begin in the last frame's list */
    uint64_t random;
    dio_buffer scratch;
    /* During a frame: */
    dio_trace_frame *frame;
    size_t cursor;     /* in the list of the last frame: the item that is likely to come next */
    const item *named; /* the last that had a name */
    size_t cosmetic_count, apart_count;
    bool past_apart; /* all that is named or cosmetic has been visited */
    population population;
};

dio_changes *dio_changes_new(const dio_trace_header *header)
{
    dio_changes *changes = dio_heap_new(1, sizeof *changes);
    changes->by_path = header->by_path;
    changes->objects_from = header->objects_from;
    return changes;
}

static void forget(dio_changes *changes, item *gone, dio_trace_frame *frame)
{
    if (frame && gone->values && changes->by_path)
        dio_trace_frame_add_part(frame, DIO_DETAIL_DROP, gone->owner.bytes, gone->mark,
                                 gone->type ? gone->type->name : "");
    dio_values_free(gone->values, frame);
    if (gone->key)
        dio_table_remove(&changes->keys, gone->key->name);
    if (gone->name && --gone->name->users == 0) {
        dio_table_remove(&changes->names, gone->name->key);
        free(gone->name);
    }
    dio_buffer_free(&gone->owner);
    free(gone);
}

void dio_changes_free(dio_changes *changes)
{
    if (!changes)
        return;
    for (size_t index = 0; index < changes->before.count; index++)
        forget(changes, changes->before.items[index], NULL);
    free(changes->before.items);
    free(changes->now.items);
    dio_traced_types_free(&changes->types);
    dio_table_free(&changes->keys);
    dio_table_free(&changes->names);
    dio_buffer_free(&changes->scratch);
    free(changes);
}

static bool is_same(const item *one, const dio_subject *now)
{
    const dio_subject *then = &one->subject;
    return then->uid == now->uid && then->data == now->data && then->kind == now->kind &&
           then->fields == now->fields && then->type == now->type &&
           then->owner_type == now->owner_type && then->owner_sid == now->owner_sid &&
           then->cosmetic == now->cosmetic &&
           (!now->name || (then->incoming == now->incoming && strcmp(one->text, now->name) == 0));
}

static dio_entry *key_of(dio_changes *changes, const dio_subject *subject)
{
    dio_buffer *key = &changes->scratch;
    dio_buffer_cut(key, 0);
    dio_buffer_add_hash(key, (uint64_t)(uintptr_t)subject->data);
    dio_buffer_add_integer(key, subject->uid);
    return dio_table_enter(&changes->keys, key->bytes);
}

static name *name_of(dio_changes *changes, const dio_subject *subject)
{
    dio_buffer *key = &changes->scratch;
    dio_buffer_cut(key, 0);
    dio_buffer_add_char(key, subject->incoming ? '>' : '=');
    dio_buffer_add_text(key, subject->name);
    dio_entry *entry = dio_table_enter(&changes->names, key->bytes);
    if (!entry->data) {
        entry->data = dio_heap_new(1, sizeof(name));
        *(name *)entry->data = (name){.key = entry->name, .counted_in = -1};
    }
    return entry->data;
}

static item *make_item(dio_changes *changes, const dio_subject *subject)
{
    dio_entry *key = key_of(changes, subject);
    item *made = dio_heap_new(1, sizeof *made);
    if (key->data)
        ((item *)key->data)->key = NULL;
    key->data = made;
    *made = (item){.subject = *subject, .key = key};
    made->type = subject->type ? dio_traced_type_of(&changes->types, subject->type) : NULL;
    if (subject->name) {
        made->name = name_of(changes, subject);
        made->name->users++;
        made->text = made->name->key + 1;
    }
    return made;
}

/* Most come in the order of the last frame, so that only the others cost a lookup. */
static item *find_item(dio_changes *changes, const dio_subject *subject)
{
    const list *before = &changes->before;
    item *found = changes->cursor < before->count ? before->items[changes->cursor] : NULL;
    if (!found || !is_same(found, subject))
        found = key_of(changes, subject)->data;
    if (!found || !is_same(found, subject))
        return make_item(changes, subject);
    changes->cursor = found->index + 1;
    return found;
}

static int64_t count_owner(dio_changes *changes, const item *one)
{
    name *counted = one->name;
    if (counted->counted_in != changes->frame->number) {
        counted->counted_in = changes->frame->number;
        counted->owner_count = 0;
    }
    counted->owner_count += counted->owner_count == 0 ||
                            !dio_subject_same_owner(&one->subject, &changes->named->subject);
    changes->named = one;
    return counted->owner_count;
}

static void append(dio_changes *changes, item *one)
{
    list *now = &changes->now;
    if (now->count == now->capacity)
        now->items = dio_heap_reserve(now->items, &now->capacity, now->count + 1, sizeof(item *));
    now->items[now->count++] = one;
    one->seen_in = changes->frame->number;
}

static void watch(dio_changes *changes, const dio_subject *subject)
{
    item *one = find_item(changes, subject);
    const int64_t place = subject->name ? count_owner(changes, one) : 0;
    if (one->place != 0 && one->place != place)
        changes->named = one = make_item(changes, subject);
    one->subject = *subject;
    one->place = place;
    append(changes, one);
}

static void see_in_release(void *changes, const dio_subject *subject)
{
    watch(changes, subject);
}

static void see_unnamed_in_release(void *changes, const dio_subject *subject)
{
    if (!subject->name)
        watch(changes, subject);
}

/* Of what is cosmetic and has no name, the trace gives what its "type" lines do not imply. */
static bool is_marked(dio_changes *changes, const dio_subject *subject)
{
    return !subject->owner_type->cosmetic &&
           (subject->type == subject->owner_type || subject->type->cosmetic) &&
           changes->cosmetic_count++ < MOST_COSMETIC;
}

static void see(void *user, const dio_subject *subject)
{
    dio_changes *changes = user;
    dio_traced_type *type =
        subject->type ? dio_traced_type_of(&changes->types, subject->type) : NULL;
    if (type && subject->type->cosmetic)
        dio_traced_type_declare(type, changes->frame);
    else if (type)
        dio_traced_type_visit(type, subject);
    if (!type || !subject->cosmetic || subject->name || is_marked(changes, subject))
        watch(changes, subject);
    if (changes->past_apart)
        return;
    changes->apart_count = changes->now.count;
    changes->population.apart += type ? dio_summary_mix((uint64_t)subject->uid) : 0;
}

static bool is_unchanged(const dio_changes *changes)
{
    return memcmp(&changes->population, &changes->then, sizeof(population)) == 0;
}

static bool is_listed(void *user, const dio_type *type, int64_t count)
{
    dio_changes *changes = user;
    changes->past_apart = true;
    return dio_traced_type_is_listed(dio_traced_type_of(&changes->types, type), count) &&
           !is_unchanged(changes);
}

/* In most frames nothing comes or goes, and the last list is quicker to copy than to make. */
static void visit_by_path(dio_changes *changes, dio_app *app)
{
    const dio_census census = dio_app_census(app);
    changes->population = (population){census.objects, census.objects_made, 0};
    changes->apart_count = 0;
    changes->past_apart = false;
    dio_app_visit_all(app, is_listed, see, changes);
    const size_t end = is_unchanged(changes) ? changes->before.count : 0;
    for (size_t index = changes->first_plain; index < end; index++) {
        item *one = changes->before.items[index];
        if (one->type->crowded)
            dio_traced_type_visit(one->type, &one->subject);
        append(changes, one);
    }
    changes->then = changes->population;
    changes->first_plain = changes->apart_count;
}

static dio_mark mark_of(const dio_subject *subject)
{
    static const dio_mark marks[] = {[DIO_SUBJECT_SCENE] = DIO_MARK_SCENE,
                                     [DIO_SUBJECT_COMPONENT] = DIO_MARK_ENTITY,
                                     [DIO_SUBJECT_TRANSIENT] = DIO_MARK_TRANSIENT,
                                     [DIO_SUBJECT_SINGLETON] = DIO_MARK_SINGLETON,
                                     [DIO_SUBJECT_OTHER] = DIO_MARK_UNNAMED};
    return subject->cosmetic ? DIO_MARK_COSMETIC : marks[subject->kind];
}

static void add_owner(dio_changes *changes, item *one)
{
    const dio_subject *subject = &one->subject;
    if (subject->name)
        dio_path_add_owner(&one->owner, subject, one->place);
    else if (changes->by_path)
        dio_buffer_printf(&one->owner, "%s:%lld",
                          dio_traced_type_of(&changes->types, subject->owner_type)->name,
                          (long long)subject->owner_sid);
    else
        dio_buffer_printf(&one->owner, "%s@%lld", subject->type_name, (long long)subject->uid);
}

static void introduce(dio_changes *changes, item *one)
{
    static const dio_field none[] = {{0}};
    const dio_subject *subject = &one->subject;
    dio_traced_type *type = one->type;
    add_owner(changes, one);
    one->mark = mark_of(subject);
    if (type && !subject->cosmetic)
        dio_traced_type_declare(type, changes->frame);
    if (changes->by_path)
        dio_trace_frame_add_part(changes->frame, DIO_DETAIL_NEW, one->owner.bytes, one->mark,
                                 type ? type->name : "");
    dio_buffer *prefix = &changes->scratch;
    dio_buffer_cut(prefix, 0);
    dio_buffer_add(prefix, one->owner.bytes, one->owner.length);
    if (dio_path_has_type(subject)) {
        dio_buffer_add_char(prefix, '.');
        dio_buffer_add_text(prefix, type ? type->name : subject->type_name);
    }
    one->values =
        dio_values_new(subject->cosmetic ? none : subject->fields, prefix->bytes, changes->by_path);
}

/* The library's own bookkeeping, such as an entity's node, is not listed. */
static bool is_internal(const dio_subject *subject)
{
    return subject->type && subject->type->tid < DIO_TID_USER && !subject->fields->name;
}

static void visit_all(dio_changes *changes, dio_app *app)
{
    const bool every =
        changes->objects_from >= 0 && changes->frame->number >= changes->objects_from;
    changes->cursor = changes->cosmetic_count = changes->now.count = 0;
    if (changes->by_path && every)
        dio_app_visit_all(app, NULL, see, changes);
    else if (changes->by_path)
        visit_by_path(changes, app);
    else
        dio_app_visit_named(app, see_in_release, changes);
    if (!changes->by_path && every)
        dio_app_visit_objects(app, see_unnamed_in_release, changes);
}

void dio_changes_collect(dio_changes *changes, dio_app *app, dio_trace_frame *frame)
{
    const uint64_t random = dio_app_random(app)->state;
    if (random != changes->random || !changes->frame)
        dio_buffer_add_hash(dio_trace_frame_add(frame, DIO_DETAIL_RANDOM, ""), random);
    changes->random = random;
    changes->frame = frame;
    visit_all(changes, app);

    const list before = changes->before, now = changes->now;
    for (size_t index = 0; index < before.count; index++)
        if (before.items[index]->seen_in != frame->number)
            forget(changes, before.items[index], frame);
    for (size_t index = 0; index < now.count; index++) {
        item *one = now.items[index];
        one->index = index;
        if (!one->values && !is_internal(&one->subject))
            introduce(changes, one);
        if (one->values)
            dio_values_note(one->values, one->subject.data, frame);
    }
    dio_traced_types_summarize(&changes->types, app, frame);
    changes->before = now;
    changes->now = before;
}
