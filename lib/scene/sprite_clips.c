#include "scene/sprite_clips.h"

#include "base/memory.h"
#include "base/status.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The clip that plays every frame of a file. */
static const char WHOLE[] = "all";

typedef struct builder {
    dio_app *app;
    const char *caller;
    const dio_timeline *timeline;
    dio_timeline_tag whole;
    dio_sprite_sheet *sheet;
} builder;

static const dio_timeline_tag *find_tag(const builder *self, const char *name)
{
    if (!self->timeline)
        return NULL;
    for (size_t i = 0; i < self->timeline->tag_count; i++)
        if (strcmp(self->timeline->tags[i].name, name) == 0)
            return &self->timeline->tags[i];
    return strcmp(name, WHOLE) == 0 ? &self->whole : NULL;
}

static int32_t frame_of(const dio_clip *clip, const dio_timeline_tag *tag, int32_t step)
{
    if (tag)
        return dio_timeline_tag_frame(tag, step);
    return clip->frames ? clip->frames[step] : clip->first + step;
}

static float duration_of(const builder *self, const dio_clip *clip, int32_t step, int32_t frame)
{
    if (clip->durations)
        return clip->durations[step];
    if (clip->seconds != 0)
        return clip->seconds;
    return self->timeline ? self->timeline->frames[frame].seconds : 0.1f;
}

static bool has_frames(const dio_sprite_sheet *sheet, const dio_clip *clip, int32_t count)
{
    if (!clip->frames)
        return clip->first >= 0 && count > 0 && count <= sheet->frame_count - clip->first;
    for (int32_t i = 0; i < count; i++)
        if (clip->frames[i] < 0 || clip->frames[i] >= sheet->frame_count)
            return false;
    return count > 0;
}

static const char *fault_of(const builder *self, const dio_clip *clip, const dio_timeline_tag *tag,
                            int32_t count)
{
    if (dio_sprite_sheet_animation(self->sheet, clip->name))
        return "is listed twice";
    if (clip->frames && (clip->first != 0 || clip->count == 0))
        return "has a list of frames, so it needs a count and no first frame";
    if (tag && clip->durations)
        return "has durations, so it needs frames of its own and not those of the file's tag";
    if (!tag && !has_frames(self->sheet, clip, count))
        return "asks for frames that the sprite does not have";
    if ((uint32_t)clip->mode > DIO_CLIP_PING_PONG)
        return "has an unknown mode";
    for (int32_t i = 0; i < count; i++) {
        const float seconds = duration_of(self, clip, i, frame_of(clip, tag, i));
        if (!(seconds > 0) || isinf(seconds))
            return "has a duration that is not a finite number above 0";
    }
    return NULL;
}

static dio_clip_mode mode_of(const dio_clip *clip, const dio_timeline_tag *tag)
{
    if (!tag || clip->mode != DIO_CLIP_LOOP)
        return clip->mode;
    return tag->passes > 0 ? DIO_CLIP_ONCE : tag->ping_pong ? DIO_CLIP_PING_PONG : DIO_CLIP_LOOP;
}

/* A clip that gives no frames of its own has those of the file's tag with its name. */
static dio_status add(const builder *self, const dio_clip *clip)
{
    dio_sprite_sheet *sheet = self->sheet;
    const bool own_frames = clip->frames || clip->first != 0 || clip->count != 0;
    const dio_timeline_tag *tag = own_frames ? NULL : find_tag(self, clip->name);
    const int32_t count =
        tag ? (int32_t)dio_timeline_tag_length(tag) : clip->count + (clip->count == 0);
    const char *fault = fault_of(self, clip, tag, count);
    if (fault)
        return DIO_MISUSE_IN(self->app, self->caller, DIO_ERR_ARGUMENT,
                             "clip \"%s\" of sprite \"%s\" (%" PRId32 " frames) %s", clip->name,
                             sheet->name, sheet->frame_count, fault);
    dio_animation *animation = &sheet->animations[sheet->animation_count++];
    *animation = (dio_animation){.count = count, .mode = mode_of(clip, tag)};
    animation->name = dio_memory_copy_string(self->app, clip->name);
    animation->frames = dio_memory_new(self->app, (size_t)count, sizeof *animation->frames);
    animation->seconds = dio_memory_new(self->app, (size_t)count, sizeof *animation->seconds);
    if (!animation->name || !animation->frames || !animation->seconds)
        return DIO_ERR_MEMORY;
    for (int32_t i = 0; i < count; i++) {
        const bool twice = animation->mode == DIO_CLIP_PING_PONG && i > 0 && i < count - 1;
        animation->frames[i] = frame_of(clip, tag, i);
        animation->seconds[i] = duration_of(self, clip, i, animation->frames[i]);
        animation->cycle += (double)animation->seconds[i] * (twice ? 2 : 1);
    }
    return DIO_OK;
}

dio_status dio_sprite_clips_build(dio_app *app, const char *caller, const dio_clip *clips,
                                  const dio_timeline *timeline, dio_sprite_sheet *sheet)
{
    const builder self = {app, caller, timeline, {.count = sheet->frame_count}, sheet};
    const size_t tags = timeline ? timeline->tag_count + 1 : 0;
    size_t count = 0;
    while (clips && clips[count].name)
        count++;
    sheet->animations = dio_memory_new(app, count + tags, sizeof *sheet->animations);
    dio_status status = sheet->animations ? DIO_OK : DIO_ERR_MEMORY;
    for (size_t i = 0; i < count && status == DIO_OK; i++)
        status = add(&self, &clips[i]);
    for (size_t i = 0; i < tags && status == DIO_OK; i++) {
        const char *name = i < timeline->tag_count ? timeline->tags[i].name : WHOLE;
        if (!dio_sprite_sheet_animation(sheet, name))
            status = add(&self, &(dio_clip){.name = name});
    }
    return status;
}
