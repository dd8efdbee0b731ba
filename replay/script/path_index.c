#include "replay/script/path_index.h"

#include "replay/support/heap.h"
#include "replay/text/paths.h"

#include <stdlib.h>
#include <string.h>

typedef struct candidates {
    dio_subject *subjects;
    size_t count, capacity;
    int64_t visit; /* in which they were found */
} candidates;

static void free_candidates(void *data)
{
    free(((candidates *)data)->subjects);
    free(data);
}

void dio_path_index_free(dio_path_index *index)
{
    dio_table_free_with(&index->owners, free_candidates);
    dio_table_free(&index->types);
    dio_buffer_free(&index->key);
}

/* A name may hold dots too, so names and paths are both cut at their first. */
static const char *cut_key(dio_path_index *index)
{
    dio_buffer_cut(&index->key, strcspn(dio_buffer_text(&index->key), ".["));
    return dio_buffer_text(&index->key);
}

static const char *key_of(dio_path_index *index, const char *path)
{
    dio_buffer_cut(&index->key, 0);
    dio_buffer_add_text(&index->key, path);
    return cut_key(index);
}

void dio_path_index_add(dio_path_index *index, const char *path)
{
    dio_entry *entry = dio_table_enter(&index->owners, key_of(index, path));
    entry->data = entry->data ? entry->data : dio_heap_new(1, sizeof(candidates));
    for (const char *colon = path; (colon = strchr(colon, ':')); colon++) {
        dio_buffer_cut(&index->key, 0);
        dio_buffer_add(&index->key, path, (size_t)(colon - path));
        dio_table_enter(&index->types, dio_buffer_text(&index->key));
    }
}

static candidates *find(const dio_path_index *index, const char *key)
{
    const dio_entry *entry = dio_table_find(&index->owners, key);
    candidates *found = entry ? entry->data : NULL;
    if (found && found->visit != index->visits) {
        found->visit = index->visits;
        found->count = 0;
    }
    return found;
}

static bool is_asked_for(void *index, const dio_type *type, int64_t count)
{
    (void)count;
    return dio_table_find(&((const dio_path_index *)index)->types, type->name) != NULL;
}

static void sort_subject(void *user, const dio_subject *subject)
{
    dio_path_index *index = user;
    dio_buffer_cut(&index->key, 0);
    dio_path_add_owner(&index->key, subject, 1);
    candidates *list = find(index, cut_key(index));
    if (!list)
        return;
    list->subjects =
        dio_heap_reserve(list->subjects, &list->capacity, list->count + 1, sizeof *subject);
    list->subjects[list->count++] = *subject;
}

void dio_path_index_fill(dio_path_index *index, dio_app *app)
{
    index->visits++;
    index->valid = true;
    if (index->types.count > 0)
        dio_app_visit_all(app, is_asked_for, sort_subject, index);
    else if (index->owners.count > 0)
        dio_app_visit_named(app, sort_subject, index);
}

void dio_path_index_expire(dio_path_index *index)
{
    index->valid = false;
}

dio_path_result dio_path_index_lookup(dio_path_index *index, dio_app *app, const char *path,
                                      dio_path_target *target)
{
    const candidates *list = index->valid ? find(index, key_of(index, path)) : NULL;
    return list ? dio_path_lookup_among(list->subjects, list->count, path, target)
                : dio_path_lookup(app, path, target);
}

void dio_path_index_visit(dio_path_index *index, dio_app *app, const char *name,
                          dio_subject_fn *visit, void *user)
{
    const candidates *list = index->valid ? find(index, key_of(index, name)) : NULL;
    if (!list)
        dio_app_visit_named(app, visit, user);
    for (size_t at = 0; list && at < list->count; at++)
        if (list->subjects[at].name && !list->subjects[at].incoming)
            visit(user, &list->subjects[at]);
}
