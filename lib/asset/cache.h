/* The reference-counted cache behind textures, sounds and data files. */
#ifndef DIO_ASSET_CACHE_H
#define DIO_ASSET_CACHE_H

#include "base/map.h"

/* The bytes of a file, or only the first of them. */
typedef struct dio_asset_bytes {
    const char *name; /* for messages */
    const uint8_t *bytes;
    size_t size;
    size_t whole_size;
} dio_asset_bytes;

/* What to load. */
typedef struct dio_asset_request {
    const char *name;
    const char *label; /* for messages: the name, after the place that refers to it if any does */
    const void *bytes; /* in place of the file's; or NULL */
    size_t size;
    uint32_t variant; /* a way of decoding that the kind defines; each gives an asset of its own */
} dio_asset_request;

typedef struct dio_asset_kind {
    const char *noun; /* "texture" */
    /* Sees the head of a large file, and may refuse it before the rest is read. Optional. */
    dio_status (*check_head)(dio_app *app, const dio_asset_bytes *head);
    dio_status (*decode)(dio_app *app, const dio_asset_bytes *file, void **content);
    void (*release)(dio_app *app, void *content);
    /* In place of decode, for a request whose variant is not 0. */
    dio_status (*decode_variant)(dio_app *app, const dio_asset_bytes *file, uint32_t variant,
                                 void **content);
    bool may_be_empty;
} dio_asset_kind;

typedef struct dio_asset {
    uint64_t id;
    void *content;
    char *name; /* as reports give it: without the folders of an absolute name */
    char *path; /* NULL for one from memory */
    uint32_t variant;
    int64_t references;
    struct dio_asset *older, *newer;
} dio_asset;

/* Start it as {.app = app, .kind = &kind, .count = &app->texture_count}. */
typedef struct dio_asset_cache {
    dio_app *app;
    const dio_asset_kind *kind;
    int64_t *count;
    dio_map by_id, by_path;
    dio_asset *oldest, *newest;
} dio_asset_cache;

/* `caller` is the public function, for misuse. A failure leaves *id alone. */
dio_status dio_asset_load(dio_asset_cache *cache, const char *caller, const char *name,
                          uint64_t *id);
dio_status dio_asset_load_memory(dio_asset_cache *cache, const char *caller, const char *name,
                                 const void *bytes, size_t size, uint64_t *id);
dio_status dio_asset_load_request(dio_asset_cache *cache, const dio_asset_request *request,
                                  uint64_t *id);
/* Takes content that the manager made itself, or on failure releases it. */
dio_status dio_asset_adopt(dio_asset_cache *cache, const char *name, void *content, uint64_t hash,
                           uint64_t *id);
/* NULL for the zero handle, and for a stale one, which is also logged as misuse. */
dio_asset *dio_asset_find(const dio_asset_cache *cache, const char *caller, uint64_t id);
void dio_asset_unload(dio_asset_cache *cache, const char *caller, uint64_t id);
/* Frees every asset; in debug mode, with a warning for each. */
void dio_asset_cache_release(dio_asset_cache *cache);

/* Tells the frontend, for its trace, of a file that has been read. A cache does so itself. */
void dio_asset_report(dio_app *app, const char *name, uint64_t hash);

#endif
