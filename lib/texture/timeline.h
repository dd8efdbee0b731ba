/* The frames of an image that is an animation, as its file describes them. */
#ifndef DIO_TEXTURE_TIMELINE_H
#define DIO_TEXTURE_TIMELINE_H

#include <diorama/maths.h>

typedef struct dio_timeline_frame {
    dio_rect source; /* its part of the image */
    float seconds;
    dio_vec2 pivot;
} dio_timeline_frame;

/* A named run of frames. */
typedef struct dio_timeline_tag {
    char *name;
    int32_t first, count;
    bool reversed; /* it starts at its last frame */
    bool ping_pong;
    int32_t passes; /* over its frames, in either direction; 0 for no end */
} dio_timeline_tag;

/* Zeroed, it is that of a still image. */
typedef struct dio_timeline {
    dio_timeline_frame *frames;
    int32_t frame_count;
    bool has_pivots;
    dio_timeline_tag *tags;
    size_t tag_count, tag_capacity;
} dio_timeline;

/* How many frames a tag shows before it ends; or for one with no end, how many it has. */
static inline int64_t dio_timeline_tag_length(const dio_timeline_tag *tag)
{
    if (tag->passes == 0)
        return tag->count;
    /* A pass back leaves out the frame on which it turns. */
    return (int64_t)tag->passes * (tag->count - tag->ping_pong) + tag->ping_pong;
}

/* The frame that a tag shows at a step below its length. */
int32_t dio_timeline_tag_frame(const dio_timeline_tag *tag, int32_t step);
/* Frees what a timeline holds, and zeroes it. */
void dio_timeline_release(dio_app *app, dio_timeline *timeline);

#endif
