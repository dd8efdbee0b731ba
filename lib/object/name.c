#include "object/name.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

static uint64_t hash_of(const dio_type *key, const char *text)
{
    return dio_hash_string(text, 0) + (uint64_t)key->tid;
}

dio_name *dio_name_find(const dio_container *container, const dio_type *key, const char *text)
{
    const uint64_t hash = hash_of(key, text);
    size_t cursor = 0;
    dio_name *name = NULL;
    do
        name = dio_map_next(&container->names.by_hash, hash, &cursor);
    while (name && (name->key != key || strcmp(name->text, text) != 0));
    return name;
}

dio_name *dio_name_first(const dio_container *container, const dio_type *key)
{
    dio_name *first = dio_map_find(&container->names.first_by_key, (uint64_t)key->tid);
    return first && first->key == key ? first : NULL;
}

dio_name *dio_name_new(dio_container *container, const dio_type *key, const char *text)
{
    dio_app *app = container->app;
    if (!dio_map_reserve(app, &container->names.by_hash, 1) ||
        !dio_map_reserve(app, &container->names.first_by_key, 1))
        return NULL;
    const size_t size = strlen(text) + 1;
    dio_name *name = dio_memory_new(app, 1, sizeof *name + size);
    if (!name)
        return NULL;
    name->key = key;
    name->container = container;
    name->hash = hash_of(key, text);
    memcpy(name->text, text, size);
    return name;
}

static void join_ring(dio_name *name)
{
    dio_name *first = dio_name_first(name->container, name->key);
    name->after = first ? first : name;
    name->before = first ? first->before : name;
    name->after->before = name->before->after = name;
    if (!first)
        dio_map_insert(&name->container->names.first_by_key, (uint64_t)name->key->tid, name);
}

static void leave_ring(dio_name *name)
{
    dio_map *firsts = &name->container->names.first_by_key;
    name->before->after = name->after;
    name->after->before = name->before;
    if (dio_name_first(name->container, name->key) != name)
        return;
    dio_map_remove(firsts, (uint64_t)name->key->tid, name);
    if (name->after != name)
        dio_map_insert(firsts, (uint64_t)name->key->tid, name->after);
}

void dio_name_attach(dio_name *name, dio_record *record)
{
    dio_objects *objects = name->container->app->objects;
    name->object = dio_record_object(record);
    dio_membership_of(record)->name = name;
    dio_map_insert(&name->container->names.by_hash, name->hash, name);
    name->older = objects->newest_name;
    *(name->older ? &name->older->newer : &objects->oldest_name) = name;
    objects->newest_name = name;
    if (name->text[0])
        join_ring(name);
}

void dio_name_remove(dio_name *name)
{
    if (!name)
        return;
    dio_app *app = name->container->app;
    dio_membership_of(dio_record_of(name->object))->name = NULL;
    dio_map_remove(&name->container->names.by_hash, name->hash, name);
    *(name->older ? &name->older->newer : &app->objects->oldest_name) = name->newer;
    *(name->newer ? &name->newer->older : &app->objects->newest_name) = name->older;
    if (name->text[0])
        leave_ring(name);
    dio_memory_free(app, name);
}

void dio_name_transfer(dio_name *name, dio_record *replacement)
{
    dio_membership_of(dio_record_of(name->object))->name = NULL;
    dio_membership_of(replacement)->name = name;
    name->object = dio_record_object(replacement);
}
