#include "texture/timeline.h"

#include "base/memory.h"

int32_t dio_timeline_tag_frame(const dio_timeline_tag *tag, int32_t step)
{
    const int32_t last = tag->count - 1;
    const int32_t phase = step % (tag->ping_pong && last > 0 ? 2 * last : tag->count);
    const int32_t along = phase <= last ? phase : 2 * last - phase;
    return tag->first + (tag->reversed ? last - along : along);
}

void dio_timeline_release(dio_app *app, dio_timeline *timeline)
{
    for (size_t i = 0; i < timeline->tag_count; i++)
        dio_memory_free(app, timeline->tags[i].name);
    dio_memory_free(app, timeline->tags);
    dio_memory_free(app, timeline->frames);
    *timeline = (dio_timeline){0};
}
