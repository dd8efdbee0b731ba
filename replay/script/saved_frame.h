/* A whole frame as bytes, for a snapshot to keep. diorama-script(5) gives the layout. */
#ifndef DIO_REPLAY_SCRIPT_SAVED_FRAME_H
#define DIO_REPLAY_SCRIPT_SAVED_FRAME_H

#include "replay/support/buffer.h"

#include <diorama/frame.h>

/* A frame that owns its pixels, blocks and glyphs. */
typedef struct dio_saved_frame {
    dio_frame frame;
    dio_color *pixels;
    dio_text_block *blocks;
    dio_text_glyph *glyphs;
} dio_saved_frame;

/* Adds the compressed bytes; false without memory. */
bool dio_saved_frame_pack(dio_buffer *packed, const dio_frame *frame);
/* NULL unless the bytes are whole, and are those of a frame with that picture hash. */
dio_saved_frame *dio_saved_frame_unpack(const dio_buffer *packed, uint64_t hash);
/* The picture may be NULL. */
void dio_saved_frame_free(dio_saved_frame *picture);

#endif
