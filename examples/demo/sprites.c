/* The sprites. Pivots are at the feet, and even, so that at 80x24 pictures fall on whole cells. */
#include "demo.h"

#define CLIPS(...) ((const dio_clip[]){__VA_ARGS__, {0}})

static const dio_sprite_desc sprites[] = {
    {"wick", "wick.png", .frame_width = 16, .pivot = {8, 20},
     .clips = CLIPS({"stand", 0, 3, .durations = (const float[]){1.2f, 1.2f, 0.15f}},
                    {"run", 3, 4, .seconds = 0.1f}, {"rise", .first = 7}, {"fall", .first = 8},
                    {"doused", .first = 9})},
    {"star", "star.png", .frame_width = 14, .pivot = {6, 12},
     .clips = CLIPS({"twinkle", 0, 3, .durations = (const float[]){1.1f, 0.08f, 0.08f},
                     .mode = DIO_CLIP_PING_PONG})},
    {"snail", "snail.png", .frame_width = 22, .pivot = {10, 12},
     .clips = CLIPS({"crawl", 0, 2, .seconds = 0.27f})},
    {"moth", "moth.png", .frame_width = 22, .pivot = {10, 12},
     .clips = CLIPS({"flutter", 0, 3, .mode = DIO_CLIP_PING_PONG})},
    {"fish", "fish.png", .frame_width = 12, .pivot = {6, 16},
     .clips = CLIPS({"snap", 0, 2, .seconds = 0.15f})},
    {"mushroom", "mushroom.png", .frame_width = 20, .pivot = {10, 16},
     .clips = CLIPS({"spring", 1, 3, .mode = DIO_CLIP_ONCE})},
    {"lamp", "lamp.png", .frame_width = 10, .pivot = {4, 32},
     .clips = CLIPS({"burn", 1, 2, .seconds = 0.2f})},
    {"lighthouse", "lighthouse.png", .frame_width = 24, .pivot = {12, 52},
     .clips = CLIPS({"burn", .first = 1})},
    {"raft", "raft.png", .pivot = {16, 8}},
    {"ship", "ship.png", .pivot = {16, 22}},
    {"halo", "halo.png", .pivot = {28, 28}},
    {"beam", "beam.png", .pivot = {0, 12}},
    {"moon", "moon.png", .pivot = {10, 10}},
    {"planet", "planet.png", .pivot = {32, 24}},
};

/* Textures are counted by reference, so a scene that follows another decodes nothing. */
dio_status sprites_define(dio_scene *scene)
{
    for (int32_t i = 0; i < COUNT(sprites); i++)
        TRY(dio_sprite_define(scene, &sprites[i]));
    return DIO_OK;
}

dio_entity *figure_new(dio_scene *scene, const char *layer, const char *sprite, const char *clip,
                       dio_vec2 at)
{
    dio_entity *figure =
        dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type()));
    if (!figure || !dio_sprite_attach(figure, sprite) ||
        dio_layer_add(dio_layer_find(scene, layer), figure) != DIO_OK)
        return NULL;
    dio_entity_set_position(figure, at);
    if (clip)
        dio_sprite_play(dio_entity_sprite(figure), clip);
    return figure;
}
