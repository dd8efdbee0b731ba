#include "asset/cache.h"

#include "asset/file.h"
#include "base/app.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/status.h"

#include <inttypes.h>
#include <string.h>

enum { HEAD_SIZE = 256 * 1024 };

/* Traces hold this name, so it must not depend on where the game is installed. */
static const char *portable_name(const char *name)
{
    if (name[0] == '/')
        return strrchr(name, '/') + 1;
    while (name[0] == '.' && name[1] == '/')
        name += 1 + strspn(name + 1, "/");
    return name;
}

void dio_asset_report(dio_app *app, const char *name, uint64_t hash)
{
    dio_app_report(
        app, &(dio_report){.kind = DIO_REPORT_ASSET, .name = portable_name(name), .hash = hash});
}

static void free_asset(dio_app *app, dio_asset *asset)
{
    if (!asset)
        return;
    dio_memory_free(app, asset->name);
    dio_memory_free(app, asset->path);
    dio_memory_free(app, asset);
}

static dio_status insert(dio_asset_cache *cache, const dio_asset_request *request, const char *path,
                         void *content, uint64_t hash, uint64_t *id)
{
    dio_app *app = cache->app;
    dio_asset *asset = dio_memory_new(app, 1, sizeof *asset);
    if (asset) {
        asset->name = dio_memory_copy_string(app, portable_name(request->name));
        asset->path = path ? dio_memory_copy_string(app, path) : NULL;
    }
    if (!asset || !asset->name || (path && !asset->path) ||
        !dio_map_reserve(app, &cache->by_id, 1) || !dio_map_reserve(app, &cache->by_path, 1)) {
        free_asset(app, asset);
        cache->kind->release(app, content);
        return DIO_ERR_MEMORY;
    }
    asset->id = ++app->last_handle;
    asset->content = content;
    asset->variant = request->variant;
    asset->references = 1;
    asset->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = asset;
    cache->newest = asset;
    dio_map_insert(&cache->by_id, asset->id, asset);
    if (path)
        dio_map_insert(&cache->by_path, dio_hash_string(path, 0), asset);
    ++*cache->count;
    *id = asset->id;
    dio_asset_report(app, asset->name, hash);
    return DIO_OK;
}

static void evict(dio_asset_cache *cache, dio_asset *asset)
{
    *(asset->older ? &asset->older->newer : &cache->oldest) = asset->newer;
    *(asset->newer ? &asset->newer->older : &cache->newest) = asset->older;
    dio_map_remove(&cache->by_id, asset->id, asset);
    if (asset->path)
        dio_map_remove(&cache->by_path, dio_hash_string(asset->path, 0), asset);
    --*cache->count;
    cache->kind->release(cache->app, asset->content);
    free_asset(cache->app, asset);
}

static dio_status decode(dio_asset_cache *cache, const dio_asset_request *request,
                         const dio_asset_bytes *file, const char *path, uint64_t *id)
{
    if (file->size == 0 && !cache->kind->may_be_empty)
        return DIO_ERROR(cache->app, DIO_ERR_FORMAT, "%s: the file is empty", file->name);
    void *content = NULL;
    const dio_status status =
        request->variant ? cache->kind->decode_variant(cache->app, file, request->variant, &content)
                         : cache->kind->decode(cache->app, file, &content);
    if (status != DIO_OK)
        return status;
    return insert(cache, request, path, content, dio_hash_bytes(file->bytes, file->size, 0), id);
}

/* Reads `size` bytes, and checks them if they are only the head, or else decodes them. */
static dio_status examine(dio_asset_cache *cache, const dio_asset_request *request,
                          const dio_file *file, size_t size, uint64_t *id)
{
    uint8_t *bytes = dio_memory_resize(cache->app, NULL, size, 1);
    if (!bytes)
        return DIO_ERR_MEMORY;
    const dio_asset_bytes view = {file->label, bytes, size, file->size};
    dio_status status = dio_file_read(cache->app, file, bytes, size);
    if (status == DIO_OK)
        status = size < file->size ? cache->kind->check_head(cache->app, &view)
                                   : decode(cache, request, &view, file->path, id);
    dio_memory_free(cache->app, bytes);
    return status;
}

static dio_asset *find_path(const dio_asset_cache *cache, const char *path, uint32_t variant)
{
    const uint64_t key = dio_hash_string(path, 0);
    size_t cursor = 0;
    dio_asset *asset = NULL;
    do
        asset = dio_map_next(&cache->by_path, key, &cursor);
    while (asset && (asset->variant != variant || strcmp(asset->path, path) != 0));
    return asset;
}

static dio_status check(const dio_asset_cache *cache, const char *caller, const char *name,
                        const uint64_t *id)
{
    if (!name || !name[0])
        return DIO_MISUSE_IN(cache->app, caller, DIO_ERR_ARGUMENT, "the %s has no name",
                             cache->kind->noun);
    if (!id)
        return DIO_MISUSE_IN(cache->app, caller, DIO_ERR_ARGUMENT,
                             "%s: the place for its handle is NULL", name);
    return DIO_OK;
}

dio_status dio_asset_load_request(dio_asset_cache *cache, const dio_asset_request *request,
                                  uint64_t *id)
{
    if (request->bytes) {
        const dio_asset_bytes given = {request->label, request->bytes, request->size,
                                       request->size};
        return decode(cache, request, &given, NULL, id);
    }
    dio_file file;
    dio_status status = dio_file_open(cache->app, request->name, request->label, &file);
    if (status != DIO_OK)
        return status;
    dio_asset *loaded = find_path(cache, file.path, request->variant);
    if (loaded) {
        loaded->references++;
        *id = loaded->id;
    } else {
        if (cache->kind->check_head && file.size > HEAD_SIZE)
            status = examine(cache, request, &file, HEAD_SIZE, id);
        if (status == DIO_OK)
            status = examine(cache, request, &file, file.size, id);
    }
    dio_file_close(&file);
    return status;
}

dio_status dio_asset_load(dio_asset_cache *cache, const char *caller, const char *name,
                          uint64_t *id)
{
    const dio_status status = check(cache, caller, name, id);
    if (status != DIO_OK)
        return status;
    return dio_asset_load_request(cache, &(dio_asset_request){.name = name, .label = name}, id);
}

dio_status dio_asset_load_memory(dio_asset_cache *cache, const char *caller, const char *name,
                                 const void *bytes, size_t size, uint64_t *id)
{
    const dio_status status = check(cache, caller, name, id);
    if (status != DIO_OK)
        return status;
    if (size > 0 && !bytes)
        return DIO_MISUSE_IN(cache->app, caller, DIO_ERR_ARGUMENT, "%s: the bytes are NULL", name);
    const dio_asset_request request = {
        .name = name, .label = name, .bytes = bytes ? bytes : "", .size = size};
    return dio_asset_load_request(cache, &request, id);
}

dio_status dio_asset_adopt(dio_asset_cache *cache, const char *name, void *content, uint64_t hash,
                           uint64_t *id)
{
    return insert(cache, &(dio_asset_request){.name = name}, NULL, content, hash, id);
}

dio_asset *dio_asset_find(const dio_asset_cache *cache, const char *caller, uint64_t id)
{
    dio_asset *asset = dio_map_find(&cache->by_id, id);
    if (!asset && id != 0)
        dio_misuse_log(cache->app, caller, "%s handle %" PRIu64 " is stale: it has been unloaded",
                       cache->kind->noun, id);
    return asset;
}

void dio_asset_unload(dio_asset_cache *cache, const char *caller, uint64_t id)
{
    dio_asset *asset = dio_asset_find(cache, caller, id);
    if (asset && --asset->references == 0)
        evict(cache, asset);
}

void dio_asset_cache_release(dio_asset_cache *cache)
{
    dio_asset *next = NULL;
    for (dio_asset *asset = cache->oldest; asset; asset = next) {
        next = asset->newer;
        if (cache->app->desc.debug)
            dio_log(cache->app, DIO_LOG_WARNING,
                    "%s %s is still loaded at shutdown, with %" PRId64 " reference%s",
                    cache->kind->noun, asset->name, asset->references,
                    asset->references == 1 ? "" : "s");
        evict(cache, asset);
    }
    dio_map_release(cache->app, &cache->by_id);
    dio_map_release(cache->app, &cache->by_path);
}
