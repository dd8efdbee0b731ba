#include "scene/sprite.h"

#include "base/status.h"
#include "graphics/graphics.h"
#include "object/entity.h"
#include "object/schedule.h"
#include "object/store.h"
#include "scene/camera.h"
#include "scene/sprite_position.h"
#include "scene/sprite_sheet.h"

#include <inttypes.h>
#include <math.h>

struct dio_sprite {
    const dio_sprite_sheet *sheet; /* NULL until it is attached */
    const dio_scene *scene;        /* whose map holds that */
    const dio_animation *animation;
    const char *clip; /* the animation's name */
    int32_t step;     /* along the animation; a ping-pong's way back counts on past its end */
    int32_t frame;
    double seconds; /* spent on this step */
    dio_texture_style style;
};

static void animate(dio_app *app, void *self, float dt);

static void draw(dio_app *app, void *self)
{
    const dio_sprite *sprite = self;
    if (!sprite->sheet || !dio_graphics_for_drawing(app, "dio_draw_sprite"))
        return;
    const dio_entity *entity = dio_object_entity(sprite);
    dio_texture_style style = sprite->style;
    dio_sprite_sheet_select(sprite->sheet, sprite->frame, &style);
    const dio_vec2 at =
        dio_camera_follows(sprite->scene, entity)
            ? dio_camera_steady(sprite->scene, dio_entity_world_position(entity), &style)
            : dio_sprite_position(app, entity, style.source, &style);
    dio_draw_texture_styled(app, sprite->sheet->texture, at, &style);
}

/* Without the frame, so that new art with other timing fails no test of logic. */
static const dio_field fields[] = {DIO_FIELD(dio_sprite, clip, DIO_FIELD_STRING_POINTER), {0}};

static const dio_type sprite_type = {
    .tid = DIO_TID_SPRITE,
    .name = "sprite",
    .size = sizeof(dio_sprite),
    .fields = fields,
    .update = animate,
    .draw = draw,
};

const dio_type *dio_sprite_type(void)
{
    return &sprite_type;
}

static void set_playing(dio_sprite *sprite, bool playing)
{
    dio_record *record = dio_record_of(sprite);
    dio_record_set(record, DIO_FLAG_ANIMATING, playing);
    dio_schedule_sync(record);
}

static int32_t frame_at(const dio_animation *animation, int32_t step)
{
    return step < animation->count ? step : 2 * (animation->count - 1) - step;
}

/*
 * A float such as 0.1f or 1 / 11.0f is a little off. So a frame that ends within a small slack of a
 * step's end ends with it exactly, which drops the error before it can grow.
 */
static void animate(dio_app *app, void *self, float dt)
{
    (void)app;
    if (dt <= 0)
        return;
    dio_sprite *sprite = self;
    const dio_animation *animation = sprite->animation;
    const bool ping_pong = animation->mode == DIO_CLIP_PING_PONG && animation->count > 1;
    const int32_t steps = ping_pong ? 2 * (animation->count - 1) : animation->count;
    sprite->seconds += (double)dt;
    /* Whole cycles are dropped, but for one, whose end may need that rounding. */
    if (animation->mode != DIO_CLIP_ONCE && sprite->seconds >= 2 * animation->cycle)
        sprite->seconds = animation->cycle + fmod(sprite->seconds, animation->cycle);
    for (;;) {
        const double duration = (double)animation->seconds[frame_at(animation, sprite->step)];
        const double shorter = duration < (double)dt ? duration : (double)dt;
        const double slack =
            animation->cycle < shorter * 512 ? animation->cycle * 0x1p-15 : shorter / 64;
        const double left = sprite->seconds - duration;
        if (left < -slack)
            break;
        if (animation->mode == DIO_CLIP_ONCE && sprite->step == steps - 1) {
            set_playing(sprite, false);
            break;
        }
        sprite->seconds = left > slack ? left : 0;
        sprite->step = (sprite->step + 1) % steps;
    }
    sprite->frame = animation->frames[frame_at(animation, sprite->step)];
}

dio_status dio_sprites_start(dio_app *app)
{
    return dio_class_register_animation(app, &sprite_type);
}

void dio_sprites_detach(dio_scene *scene)
{
    const dio_class *class = dio_map_find(&scene->app->objects->classes, DIO_TID_SPRITE);
    for (const dio_pool *pool = &class->plain; pool; pool = pool->next_of_class) {
        for (const dio_chunk *chunk = pool->first; chunk; chunk = chunk->next) {
            for (size_t slot = 0; slot < chunk->used; slot++) {
                dio_sprite *sprite = dio_record_object(&chunk->records[slot]);
                if ((chunk->flags[slot] & DIO_FLAG_LIVE) && sprite->scene == scene) {
                    set_playing(sprite, false);
                    *sprite = (dio_sprite){.style = sprite->style};
                }
            }
        }
    }
}

dio_sprite *dio_sprite_attach(dio_entity *entity, const char *name)
{
    const dio_record *record = dio_entity_check(entity, __func__);
    if (!record)
        return NULL;
    dio_app *app = dio_record_pool(record)->app;
    dio_scene *scene = dio_object_scene(entity);
    if (!scene) {
        dio_misuse_log(app, __func__, "the entity is in no scene's container or layer");
        return NULL;
    }
    const dio_sprite_sheet *sheet = name ? dio_sprite_sheet_find(scene, name) : NULL;
    if (!sheet) {
        dio_misuse_log(app, __func__, "scene \"%s\" has no sprite \"%s\"; see dio_sprite_define",
                       scene->name, name ? name : "");
        return NULL;
    }
    dio_sprite *sprite = dio_entity_get(entity, &sprite_type);
    if (!sprite)
        sprite = dio_entity_add(entity, &sprite_type);
    if (!sprite)
        return NULL;
    set_playing(sprite, false);
    *sprite = (dio_sprite){.sheet = sheet, .scene = scene, .style = DIO_TEXTURE_DEFAULTS};
    sprite->style.pivot = sheet->pivot;
    scene->sheets_shared |= dio_object_container(entity) != scene->container;
    return sprite;
}

dio_sprite *dio_entity_sprite(const dio_entity *entity)
{
    return dio_entity_is(entity, __func__) ? dio_entity_get(entity, &sprite_type) : NULL;
}

/* The app of a live sprite that shows something; anything else is misuse. */
static dio_app *check(const dio_sprite *sprite, const char *caller)
{
    const dio_record *record = dio_store_check(sprite, caller);
    if (!record)
        return NULL;
    dio_app *app = dio_record_pool(record)->app;
    if (dio_record_type(record) != &sprite_type)
        dio_misuse_log(app, caller, "a %s is not a sprite", dio_record_type(record)->name);
    else if (!sprite->sheet)
        dio_misuse_log(app, caller, "the sprite shows nothing; call dio_sprite_attach first");
    else
        return app;
    return NULL;
}

dio_status dio_sprite_play(dio_sprite *sprite, const char *clip)
{
    dio_app *app = check(sprite, __func__);
    if (!app)
        return DIO_ERR_ARGUMENT;
    const dio_animation *animation = clip ? dio_sprite_sheet_animation(sprite->sheet, clip) : NULL;
    if (!animation)
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "sprite \"%s\" has no clip \"%s\"",
                          sprite->sheet->name, clip ? clip : "");
    if (animation == sprite->animation)
        return DIO_OK;
    sprite->animation = animation;
    sprite->clip = animation->name;
    sprite->frame = animation->frames[0];
    sprite->step = 0;
    sprite->seconds = 0;
    set_playing(sprite, true);
    return DIO_OK;
}

void dio_sprite_stop(dio_sprite *sprite)
{
    if (!check(sprite, __func__))
        return;
    set_playing(sprite, false);
    sprite->animation = NULL;
    sprite->clip = NULL;
}

bool dio_sprite_playing(const dio_sprite *sprite)
{
    return sprite && dio_record_has(dio_record_of(sprite), DIO_FLAG_ANIMATING);
}

int32_t dio_sprite_frame(const dio_sprite *sprite)
{
    return sprite ? sprite->frame : 0;
}

dio_status dio_sprite_set_frame(dio_sprite *sprite, int32_t frame)
{
    dio_app *app = check(sprite, __func__);
    if (!app)
        return DIO_ERR_ARGUMENT;
    if (frame < 0 || frame >= sprite->sheet->frame_count)
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT,
                          "sprite \"%s\" has frames 0 to %" PRId32 ", and no frame %" PRId32,
                          sprite->sheet->name, sprite->sheet->frame_count - 1, frame);
    dio_sprite_stop(sprite);
    sprite->frame = frame;
    return DIO_OK;
}

dio_texture_style *dio_sprite_style(dio_sprite *sprite)
{
    return sprite ? &sprite->style : NULL;
}

void dio_draw_sprite(dio_app *app, const dio_sprite *sprite, dio_vec2 at)
{
    if (!sprite || !sprite->sheet || !dio_graphics_for_drawing(app, __func__))
        return;
    dio_texture_style style = sprite->style;
    dio_sprite_sheet_select(sprite->sheet, sprite->frame, &style);
    dio_draw_texture_styled(app, sprite->sheet->texture, at, &style);
}
