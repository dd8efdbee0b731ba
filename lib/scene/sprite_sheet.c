#include "scene/sprite_sheet.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/status.h"
#include "scene/scene.h"
#include "scene/sprite_clips.h"
#include "texture/texture.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_FRAMES = 65536 };

static const char caller[] = "dio_sprite_define";

const dio_sprite_sheet *dio_sprite_sheet_find(const dio_scene *scene, const char *name)
{
    const uint64_t hash = dio_hash_string(name, 0);
    size_t cursor = 0;
    const dio_sprite_sheet *sheet = NULL;
    do
        sheet = dio_map_next(&scene->sprites, hash, &cursor);
    while (sheet && strcmp(sheet->name, name) != 0);
    return sheet;
}

const dio_animation *dio_sprite_sheet_animation(const dio_sprite_sheet *sheet, const char *name)
{
    for (size_t i = 0; i < sheet->animation_count; i++)
        if (strcmp(sheet->animations[i].name, name) == 0)
            return &sheet->animations[i];
    return NULL;
}

static void free_sheet(dio_app *app, dio_sprite_sheet *sheet)
{
    for (size_t i = 0; i < sheet->animation_count; i++) {
        dio_memory_free(app, sheet->animations[i].name);
        dio_memory_free(app, sheet->animations[i].frames);
        dio_memory_free(app, sheet->animations[i].seconds);
    }
    if (sheet->owns_texture && app->textures)
        dio_texture_unload(app, sheet->texture);
    dio_memory_free(app, sheet->animations);
    dio_memory_free(app, sheet->frames);
    dio_memory_free(app, sheet->pivots);
    dio_memory_free(app, sheet->name);
    dio_memory_free(app, sheet);
}

void dio_sprite_sheets_release(dio_scene *scene)
{
    while (scene->newest_sheet) {
        dio_sprite_sheet *sheet = scene->newest_sheet;
        scene->newest_sheet = sheet->older;
        free_sheet(scene->app, sheet);
    }
    dio_map_release(scene->app, &scene->sprites);
}

static dio_status cut_frames(dio_app *app, const dio_sprite_desc *desc, dio_sprite_sheet *sheet)
{
    const dio_vec2 size = dio_texture_size(app, sheet->texture);
    const int32_t width = desc->frame_width ? desc->frame_width : (int32_t)size.x;
    const int32_t height = desc->frame_height ? desc->frame_height : (int32_t)size.y;
    const int32_t across = (int32_t)size.x / width;
    const int32_t down = (int32_t)size.y / height;
    if (across <= 0 || down <= 0)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                             "sprite \"%s\": frames of %" PRId32 "x%" PRId32
                             " do not fit a texture of %dx%d",
                             desc->name, width, height, (int)size.x, (int)size.y);
    const size_t count = desc->frames ? desc->frame_count : (size_t)across * (size_t)down;
    if (count == 0 || count > MOST_FRAMES)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                             "sprite \"%s\" has %zu frames; it can have 1 to %d", desc->name, count,
                             MOST_FRAMES);
    sheet->frames = dio_memory_new(app, count, sizeof *sheet->frames);
    if (!sheet->frames)
        return DIO_ERR_MEMORY;
    sheet->frame_count = (int32_t)count;
    for (int32_t i = 0; i < sheet->frame_count; i++) {
        const int32_t x = i % across * width;
        const int32_t y = i / across * height;
        const dio_rect frame = sheet->frames[i] =
            desc->frames ? desc->frames[i]
                         : dio_xywh((float)x, (float)y, (float)width, (float)height);
        if (!(frame.x >= 0 && frame.y >= 0 && frame.width > 0 && frame.height > 0 &&
              frame.x + frame.width <= size.x && frame.y + frame.height <= size.y))
            return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                                 "sprite \"%s\": frame %" PRId32 " is empty or outside the texture",
                                 desc->name, i);
    }
    return DIO_OK;
}

static dio_status copy_frames(dio_app *app, const dio_timeline *timeline, dio_sprite_sheet *sheet)
{
    const size_t count = (size_t)timeline->frame_count;
    const bool pivoted = timeline->has_pivots && sheet->pivot.x == 0 && sheet->pivot.y == 0;
    sheet->frames = dio_memory_new(app, count, sizeof *sheet->frames);
    if (sheet->frames && pivoted)
        sheet->pivots = dio_memory_new(app, count, sizeof *sheet->pivots);
    if (!sheet->frames || (pivoted && !sheet->pivots))
        return DIO_ERR_MEMORY;
    sheet->frame_count = timeline->frame_count;
    for (size_t i = 0; i < count; i++) {
        sheet->frames[i] = timeline->frames[i].source;
        if (pivoted)
            sheet->pivots[i] = timeline->frames[i].pivot;
    }
    if (pivoted)
        sheet->pivot = sheet->pivots[0];
    return DIO_OK;
}

static dio_status fill(dio_app *app, const dio_sprite_desc *desc, dio_sprite_sheet *sheet)
{
    sheet->name = dio_memory_copy_string(app, desc->name);
    if (!sheet->name)
        return DIO_ERR_MEMORY;
    sheet->pivot = desc->pivot;
    sheet->texture = desc->texture;
    dio_status status = desc->file ? dio_texture_load(app, desc->file, &sheet->texture) : DIO_OK;
    if (status != DIO_OK)
        return status;
    sheet->owns_texture = desc->file != NULL;
    if (dio_texture_size(app, sheet->texture).x == 0) /* it is stale, as has been logged */
        return DIO_ERR_ARGUMENT;
    const bool cut = desc->frames || desc->frame_width || desc->frame_height;
    const dio_timeline *timeline = cut ? NULL : dio_texture_timeline(app, sheet->texture);
    status = timeline ? copy_frames(app, timeline, sheet) : cut_frames(app, desc, sheet);
    return status == DIO_OK ? dio_sprite_clips_build(app, caller, desc->clips, timeline, sheet)
                            : status;
}

static dio_status check(const dio_scene *scene, const dio_sprite_desc *desc)
{
    dio_app *app = scene->app;
    if (!desc || !desc->name || !desc->name[0])
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "a sprite needs a name");
    if (dio_sprite_sheet_find(scene, desc->name))
        return DIO_MISUSE_IN(app, caller, DIO_ERR_EXISTS,
                             "scene \"%s\" has a sprite \"%s\" already", scene->name, desc->name);
    if (!desc->file == !desc->texture.id)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                             "sprite \"%s\" needs either a file or a texture", desc->name);
    if (!dio_vec2_finite(desc->pivot))
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                             "the pivot of sprite \"%s\" is not finite", desc->name);
    return DIO_OK;
}

dio_status dio_sprite_define(dio_scene *scene, const dio_sprite_desc *desc)
{
    dio_status status = scene ? check(scene, desc) : DIO_ERR_ARGUMENT;
    if (status != DIO_OK)
        return status;
    dio_app *app = scene->app;
    dio_sprite_sheet *sheet =
        dio_map_reserve(app, &scene->sprites, 1) ? dio_memory_new(app, 1, sizeof *sheet) : NULL;
    if (!sheet)
        return DIO_ERR_MEMORY;
    status = fill(app, desc, sheet);
    if (status != DIO_OK) {
        free_sheet(app, sheet);
        return status;
    }
    sheet->older = scene->newest_sheet;
    scene->newest_sheet = sheet;
    dio_map_insert(&scene->sprites, dio_hash_string(sheet->name, 0), sheet);
    return DIO_OK;
}
