/* From a game's clips and a file's tags to a sprite sheet's animations. */
#ifndef DIO_SCENE_SPRITE_CLIPS_H
#define DIO_SCENE_SPRITE_CLIPS_H

#include "scene/sprite_sheet.h"
#include "texture/timeline.h"

/* The sheet has its frames already. `clips` and `timeline` may be NULL. On failure the sheet may
 * hold some animations, and must be freed. */
dio_status dio_sprite_clips_build(dio_app *app, const char *caller, const dio_clip *clips,
                                  const dio_timeline *timeline, dio_sprite_sheet *sheet);

#endif
