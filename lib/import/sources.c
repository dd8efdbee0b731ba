/* The files that a map refers to: images, tile sets and templates. */
#include "base/hash.h"
#include "base/memory.h"
#include "import/document.h"
#include "import/loader.h"
#include "import/tile_data.h"
#include "texture/texture.h"

#include <string.h>

enum { MOST_PIXELS = 256000000 };

typedef struct source {
    const dio_element *root;
    void *content;
} source;

void *dio_source_read(dio_loader *loader, const dio_element *from, const char *path,
                      const char *root, void *(*read)(dio_loader *, const dio_element *))
{
    dio_import *import = &loader->import;
    dio_reference file;
    if (!dio_reference_make(import, from, path, &file))
        return NULL;
    const uint64_t key = dio_hash_string(file.name, 0);
    size_t cursor = 0;
    for (const source *known; (known = dio_map_next(&loader->files, key, &cursor));)
        if (dio_element_is(known->root, root) &&
            strcmp(known->root->document->name, file.name) == 0)
            return known->content;
    source *added = dio_import_new(import, &import->scratch, sizeof *added);
    if (!added || !(added->root = dio_document_read(import, file.name, file.label, root)))
        return NULL;
    added->content = read(loader, added->root);
    if (!dio_import_ok(import) ||
        !dio_import_note(import,
                         dio_map_reserve(import->app, &loader->files, 1) ? DIO_OK : DIO_ERR_MEMORY))
        return NULL;
    dio_map_insert(&loader->files, key, added);
    return added->content;
}

static dio_tile_look load(dio_loader *loader, const dio_element *image,
                          const dio_asset_request *request)
{
    dio_import *import = &loader->import;
    dio_app *app = import->app;
    dio_tiled *tiled = &loader->tiled;
    dio_tile_look look = {0};
    const int64_t loaded = app->texture_count;
    if (!dio_import_ok(import) ||
        !dio_import_note(
            import,
            DIO_RESERVE(app, tiled->textures, tiled->texture_capacity, tiled->texture_count + 1)
                ? dio_texture_load_request(app, "dio_tiled_load", request, &look.texture)
                : DIO_ERR_MEMORY))
        return look;
    tiled->textures[tiled->texture_count++] = look.texture;
    const dio_vec2 size = dio_texture_size(app, look.texture);
    const dio_timeline *timeline = dio_texture_timeline(app, look.texture);
    look.source = timeline ? timeline->frames[0].source : dio_xywh(0, 0, size.x, size.y);
    loader->pixel_count += (app->texture_count - loaded) * (int64_t)size.x * (int64_t)size.y;
    if (loader->pixel_count > MOST_PIXELS)
        DIO_TOO_LARGE(import, image, "a map's images may have 256 million pixels in all");
    return look;
}

dio_tile_look dio_image_read(dio_loader *loader, const dio_element *image)
{
    dio_import *import = &loader->import;
    const char *path = dio_element_text(import, image, "source", "");
    const dio_element *data = path[0] ? NULL : dio_element_child(image, "data");
    dio_reference file;
    if ((!path[0] && !data) ||
        !dio_reference_make(import, image, data ? "embedded image" : path, &file))
        return (dio_tile_look){0};
    const dio_color unseen = dio_element_color(import, image, "trans", dio_rgba(0, 0, 0, 0));
    dio_asset_request request = {.name = file.name,
                                 .label = file.label,
                                 .variant = unseen.a ? dio_texture_variant_without(unseen) : 0};
    uint8_t *bytes = data ? dio_base64_read(import, data, &request.size) : NULL;
    request.bytes = bytes;
    const dio_tile_look look = load(loader, image, &request);
    dio_memory_free(import->app, bytes);
    return look;
}
