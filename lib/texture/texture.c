/* The texture manager. */
#include "texture/texture.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/status.h"
#include "graphics/bitmap.h"
#include "texture/image.h"

#include <inttypes.h>

typedef struct dio_textures {
    dio_asset_cache cache;
} dio_textures;

typedef struct texture_content {
    dio_bitmap bitmap;
    dio_color *straight;
    dio_color *premultiplied; /* NULL where that would change no pixel */
    dio_timeline timeline;
} texture_content;

static void release(dio_app *app, void *content)
{
    texture_content *texture = content;
    dio_memory_free(app, texture->straight);
    dio_memory_free(app, texture->premultiplied);
    dio_timeline_release(app, &texture->timeline);
    dio_memory_free(app, texture);
}

static bool premultiply(dio_app *app, texture_content *texture)
{
    const size_t count = (size_t)texture->bitmap.width * (size_t)texture->bitmap.height;
    const dio_color *straight = texture->straight;
    bool opaque = true, changes = false;
    for (size_t i = 0; i < count && !changes; i++) {
        if (straight[i].a == 255)
            continue;
        opaque = false;
        changes = (straight[i].r | straight[i].g | straight[i].b) != 0;
    }
    texture->bitmap.opaque = opaque;
    if (!changes)
        return true;
    dio_color *pixels = dio_memory_resize(app, NULL, count, sizeof *pixels);
    if (!pixels)
        return false;
    for (size_t i = 0; i < count; i++)
        pixels[i] = dio_pixel_premultiply(straight[i]);
    texture->bitmap.pixels = texture->premultiplied = pixels;
    return true;
}

/* Takes the image's pixels, even on failure. */
static texture_content *prepare(dio_app *app, dio_image image)
{
    texture_content *texture = dio_memory_new(app, 1, sizeof *texture);
    if (!texture) {
        dio_memory_free(app, image.pixels);
        return NULL;
    }
    texture->straight = image.pixels;
    texture->bitmap = (dio_bitmap){image.pixels, image.width, image.height, false};
    if (premultiply(app, texture))
        return texture;
    release(app, texture);
    return NULL;
}

static void remove_color(dio_image image, uint32_t variant)
{
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++)
        if (image.pixels[i].a == 255 && dio_texture_variant_without(image.pixels[i]) == variant)
            image.pixels[i] = dio_rgba(0, 0, 0, 0);
}

static dio_status decode_variant(dio_app *app, const dio_asset_bytes *file, uint32_t variant,
                                 void **content)
{
    dio_image image;
    dio_timeline timeline;
    const dio_status status = dio_image_decode(app, file, &image, &timeline);
    if (status != DIO_OK)
        return status;
    if (variant)
        remove_color(image, variant);
    texture_content *texture = prepare(app, image);
    if (!texture) {
        dio_timeline_release(app, &timeline);
        return DIO_ERR_MEMORY;
    }
    texture->timeline = timeline;
    *content = texture;
    return DIO_OK;
}

static dio_status decode(dio_app *app, const dio_asset_bytes *file, void **content)
{
    return decode_variant(app, file, 0, content);
}

static dio_status start(dio_app *app)
{
    static const dio_asset_kind kind = {.noun = "texture",
                                        .check_head = dio_image_check_head,
                                        .decode = decode,
                                        .release = release,
                                        .decode_variant = decode_variant};
    if (!app->graphics)
        return dio_manager_missing(app, "dio_texture_initialize", "graphics");
    app->textures = dio_memory_new(app, 1, sizeof *app->textures);
    if (!app->textures)
        return DIO_ERR_MEMORY;
    app->textures->cache =
        (dio_asset_cache){.app = app, .kind = &kind, .count = &app->texture_count};
    return DIO_OK;
}

static void stop(dio_app *app)
{
    dio_asset_cache_release(&app->textures->cache);
    dio_memory_free(app, app->textures);
    app->textures = NULL;
}

static const dio_manager_kind KIND = {"texture", start, stop};

dio_status dio_texture_initialize(dio_app *app)
{
    return dio_manager_initialize(app, __func__, &KIND);
}

dio_status dio_texture_shutdown(dio_app *app)
{
    return dio_manager_shutdown(app, __func__, &KIND);
}

static dio_status check_manager(dio_app *app, const char *caller)
{
    if (!app)
        return DIO_ERR_ARGUMENT;
    if (app->textures)
        return DIO_OK;
    dio_manager_missing(app, caller, "texture");
    return DIO_ERR_STATE;
}

dio_status dio_texture_load(dio_app *app, const char *name, dio_texture *texture)
{
    const dio_status status = check_manager(app, __func__);
    if (status != DIO_OK)
        return status;
    return dio_asset_load(&app->textures->cache, __func__, name, texture ? &texture->id : NULL);
}

dio_status dio_texture_load_memory(dio_app *app, const char *name, const void *bytes, size_t size,
                                   dio_texture *texture)
{
    const dio_status status = check_manager(app, __func__);
    if (status != DIO_OK)
        return status;
    return dio_asset_load_memory(&app->textures->cache, __func__, name, bytes, size,
                                 texture ? &texture->id : NULL);
}

dio_status dio_texture_load_pixels(dio_app *app, const char *name, const dio_color *pixels,
                                   int32_t width, int32_t height, dio_texture *texture)
{
    dio_status status = check_manager(app, __func__);
    if (status != DIO_OK)
        return status;
    if (!name || !name[0])
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "the texture has no name");
    if (!pixels || !texture)
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "%s: %s NULL", name,
                          pixels ? "the place for its handle is" : "the pixels are");
    if (width < 1 || height < 1)
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "%s: a texture cannot be %" PRId32 "x%" PRId32,
                          name, width, height);
    status = dio_image_check_size(app, name, width, height);
    if (status != DIO_OK)
        return status;
    const size_t size = (size_t)width * (size_t)height * sizeof *pixels;
    dio_color *copy = dio_memory_resize(app, NULL, size, 1);
    if (!copy)
        return DIO_ERR_MEMORY;
    memcpy(copy, pixels, size);
    texture_content *content = prepare(app, (dio_image){copy, width, height});
    if (!content)
        return DIO_ERR_MEMORY;
    return dio_asset_adopt(&app->textures->cache, name, content,
                           dio_hash_bytes(pixels, size, (uint64_t)width), &texture->id);
}

dio_status dio_texture_load_request(dio_app *app, const char *caller,
                                    const dio_asset_request *request, dio_texture *texture)
{
    const dio_status status = check_manager(app, caller);
    if (status != DIO_OK)
        return status;
    return dio_asset_load_request(&app->textures->cache, request, &texture->id);
}

void dio_texture_unload(dio_app *app, dio_texture texture)
{
    if (texture.id != 0 && check_manager(app, __func__) == DIO_OK)
        dio_asset_unload(&app->textures->cache, __func__, texture.id);
}

/* NULL for the zero handle, and after misuse. */
static const texture_content *find(dio_app *app, const char *caller, dio_texture texture)
{
    if (texture.id == 0 || check_manager(app, caller) != DIO_OK)
        return NULL;
    const dio_asset *asset = dio_asset_find(&app->textures->cache, caller, texture.id);
    return asset ? asset->content : NULL;
}

dio_vec2 dio_texture_size(dio_app *app, dio_texture texture)
{
    const texture_content *content = find(app, __func__, texture);
    if (!content)
        return dio_xy(0, 0);
    return dio_xy((float)content->bitmap.width, (float)content->bitmap.height);
}

const dio_color *dio_texture_pixels(dio_app *app, dio_texture texture)
{
    const texture_content *content = find(app, __func__, texture);
    return content ? content->straight : NULL;
}

const dio_timeline *dio_texture_timeline(dio_app *app, dio_texture texture)
{
    const texture_content *content = find(app, __func__, texture);
    return content && content->timeline.frames ? &content->timeline : NULL;
}

void dio_draw_texture(dio_app *app, dio_texture texture, dio_vec2 at)
{
    const texture_content *content = find(app, __func__, texture);
    if (content && dio_graphics_for_drawing(app, __func__))
        dio_bitmap_draw(app->graphics, &content->bitmap, at);
}

void dio_draw_texture_styled(dio_app *app, dio_texture texture, dio_vec2 at,
                             const dio_texture_style *style)
{
    const texture_content *content = find(app, __func__, texture);
    if (!content || !dio_graphics_for_drawing(app, __func__))
        return;
    if (!style)
        dio_bitmap_draw(app->graphics, &content->bitmap, at);
    else if (style->filter != DIO_FILTER_NEAREST && style->filter != DIO_FILTER_LINEAR)
        dio_misuse_log(app, __func__, "%d is not a filter", (int)style->filter);
    else
        dio_bitmap_draw_styled(app->graphics, &content->bitmap, at, style);
}
