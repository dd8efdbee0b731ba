#include "asset/data.h"

#include "asset/cache.h"
#include "base/app.h"
#include "base/memory.h"
#include "base/status.h"

#include <string.h>

enum { MOST_BYTES = 1 << 30 };

typedef struct dio_data_files {
    dio_asset_cache cache;
    int64_t count;
} dio_data_files;

typedef struct data_content {
    size_t size;
    _Alignas(max_align_t) char bytes[];
} data_content;

static dio_status check_head(dio_app *app, const dio_asset_bytes *head)
{
    if (head->whole_size > MOST_BYTES)
        return DIO_ERROR(app, DIO_ERR_LIMIT, "%s: too large: a data file may have at most 1 GiB",
                         head->name);
    return DIO_OK;
}

static dio_status decode(dio_app *app, const dio_asset_bytes *file, void **content)
{
    data_content *data = dio_memory_resize(app, NULL, sizeof *data + file->size + 1, 1);
    if (!data)
        return DIO_ERR_MEMORY;
    data->size = file->size;
    memcpy(data->bytes, file->bytes, file->size);
    data->bytes[file->size] = '\0';
    *content = data;
    return DIO_OK;
}

static dio_asset_cache *cache_of(dio_app *app)
{
    static const dio_asset_kind kind = {.noun = "data file",
                                        .check_head = check_head,
                                        .decode = decode,
                                        .release = dio_memory_free,
                                        .may_be_empty = true};
    if (!app->data_files) {
        app->data_files = dio_memory_new(app, 1, sizeof *app->data_files);
        if (!app->data_files)
            return NULL;
        app->data_files->cache =
            (dio_asset_cache){.app = app, .kind = &kind, .count = &app->data_files->count};
    }
    return &app->data_files->cache;
}

dio_status dio_data_load(dio_app *app, const char *name, dio_data *data)
{
    if (!app)
        return DIO_ERR_ARGUMENT;
    dio_asset_cache *cache = cache_of(app);
    if (!cache)
        return DIO_ERR_MEMORY;
    const dio_status status = dio_asset_load(cache, __func__, name, data ? &data->id : NULL);
    if (status != DIO_OK || !data)
        return status;
    const data_content *content = dio_asset_find(cache, __func__, data->id)->content;
    data->bytes = content->bytes;
    data->size = content->size;
    return DIO_OK;
}

void dio_data_unload(dio_app *app, dio_data data)
{
    dio_asset_cache *cache = app && data.id != 0 ? cache_of(app) : NULL;
    if (cache)
        dio_asset_unload(cache, __func__, data.id);
}

void dio_data_stop(dio_app *app)
{
    if (app->data_files)
        dio_asset_cache_release(&app->data_files->cache);
    dio_memory_free(app, app->data_files);
    app->data_files = NULL;
}
