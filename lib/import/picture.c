#include "import/picture.h"

#include "graphics/view.h"
#include "object/class.h"
#include "scene/scene.h"

#include <diorama/entity.h>

/* The copies of a picture that show along one axis. */
typedef struct copies {
    float first;
    int32_t count;
} copies;

static copies copies_in_view(float at, float size, float view, float view_size)
{
    const int64_t step = (int64_t)size, corner = dio_round(at), start = dio_floor(view);
    const int64_t first = corner + dio_floor_divide(start - corner, step) * step;
    return (copies){(float)first,
                    (int32_t)((start - first + (int64_t)view_size + step - 1) / step)};
}

static void draw(dio_app *app, void *self)
{
    const dio_picture *picture = self;
    const dio_tile_look *look =
        dio_tileset_animate(picture->tileset, picture->look, dio_tile_time(dio_object_scene(self)));
    const dio_vec2 at = dio_entity_world_position(dio_object_entity(self));
    const dio_rect view = dio_graphics_visible(app), box = picture->placement.box;
    const copies across =
        picture->repeat_x ? copies_in_view(at.x, box.width, view.x, view.width) : (copies){at.x, 1};
    const copies down = picture->repeat_y ? copies_in_view(at.y, box.height, view.y, view.height)
                                          : (copies){at.y, 1};
    dio_tile_placement placement = picture->placement;
    for (int32_t row = 0; row < down.count; row++) {
        for (int32_t column = 0; column < across.count; column++) {
            placement.at = dio_xy(across.first + (float)column * box.width,
                                  down.first + (float)row * box.height);
            dio_tile_draw(app, look, &placement);
        }
    }
}

static const dio_type type = {
    .tid = DIO_TID_TILED_PICTURE,
    .name = "tiled_picture",
    .size = sizeof(dio_picture),
    .draw = draw,
};

dio_entity *dio_picture_new(dio_scene *scene, dio_layer *layer, const dio_picture *picture)
{
    if (dio_class_register_builtin(scene->app, &type) != DIO_OK)
        return NULL;
    dio_entity *entity =
        dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type(), &type));
    if (!entity)
        return NULL;
    *(dio_picture *)dio_entity_get(entity, &type) = *picture;
    if (dio_entity_set_position(entity, picture->placement.at) == DIO_OK &&
        dio_layer_add(layer, entity) == DIO_OK)
        return entity;
    dio_entity_destroy(entity);
    return NULL;
}
