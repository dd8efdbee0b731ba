/* The tree of layers, and what groups pass down it. */
#include "graphics/pixel.h"
#include "import/loader.h"
#include "import/properties.h"

#include <diorama/scene.h>

#include <string.h>

enum { MOST_LAYERS = 1024 };

/* In Tiled a layer is where it was drawn while the parallax origin is in the middle of the view. */
static dio_vec2 origin_of(dio_loader *loader, const dio_read_layer *layer)
{
    const dio_rect view = dio_scene_viewport(loader->scene);
    const dio_vec2 at = loader->desc.at;
    const dio_vec2 origin = dio_element_point(&loader->import, loader->root, "parallaxoriginx",
                                              "parallaxoriginy", dio_xy(0, 0));
    return dio_xy(
        at.x + layer->offset.x + (1 - layer->parallax.x) * (view.width / 2 - origin.x - at.x),
        at.y + layer->offset.y + (1 - layer->parallax.y) * (view.height / 2 - origin.y - at.y));
}

static void read_effects(dio_loader *loader, const dio_element *element,
                         const dio_read_layer *group, dio_read_layer *layer)
{
    dio_import *import = &loader->import;
    /* Before Tiled 0.15 an image layer's offset was its x and y. */
    dio_vec2 offset = layer->layer.kind == DIO_TILED_IMAGE_LAYER
                          ? dio_element_point(import, element, "x", "y", dio_xy(0, 0))
                          : dio_xy(0, 0);
    offset = dio_element_point(import, element, "offsetx", "offsety", offset);
    const dio_vec2 parallax =
        dio_element_point(import, element, "parallaxx", "parallaxy", dio_xy(1, 1));
    layer->offset = dio_vec2_add(group->offset, offset);
    layer->parallax = loader->desc.no_parallax
                          ? group->parallax
                          : dio_xy(group->parallax.x * parallax.x, group->parallax.y * parallax.y);
    layer->origin = origin_of(loader, layer);
    if (!dio_vec2_in_world(layer->origin))
        DIO_TOO_LARGE(import, element, "the layer's offset and parallax put it beyond 1e9 pixels");
    layer->tint = dio_pixel_multiply(
        group->tint, dio_element_color(import, element, "tintcolor", dio_rgb(255, 255, 255)));
    const double opacity = dio_element_number(import, element, "opacity", DIO_PIXELS, 1);
    layer->opacity = group->opacity * dio_clamp((float)opacity, 0, 1);
    layer->visible = dio_element_flag(import, element, "visible", true) && group->visible;
    const char *mode = dio_element_text(import, element, "mode", "normal");
    if (strcmp(mode, "normal") != 0 && dio_import_ok(import)) {
        char place[DIO_MESSAGE_SIZE];
        dio_element_place(element, place);
        dio_log(import->app, DIO_LOG_WARNING,
                "%s: layer \"%s\" has the blend mode %s, and is drawn as normal", place,
                layer->layer.name, mode);
    }
}

static void read_image_layer(dio_loader *loader, const dio_element *element, dio_read_layer *layer)
{
    dio_import *import = &loader->import;
    layer->repeat_x = dio_element_flag(import, element, "repeatx", false);
    layer->repeat_y = dio_element_flag(import, element, "repeaty", false);
    layer->image = dio_image_read(loader, dio_element_child(element, "image"));
}

static void read_children(dio_loader *loader, const dio_element *parent,
                          const dio_read_layer *group);

static void read_layer(dio_loader *loader, const dio_element *element, dio_tiled_layer_kind kind,
                       const dio_read_layer *group)
{
    dio_import *import = &loader->import;
    if (++loader->layer_count > MOST_LAYERS)
        DIO_TOO_LARGE(import, element, "a map may have %d layers", MOST_LAYERS);
    dio_read_layer *read = dio_import_new(import, &import->kept, sizeof *read);
    if (!read)
        return;
    dio_tiled_layer *layer = &read->layer;
    layer->group = element->parent == loader->root ? NULL : &group->layer;
    layer->kind = kind;
    layer->name = dio_element_text(import, element, "name", "");
    layer->type = dio_element_text(import, element, "class", "");
    layer->properties = dio_properties_read(import, element);
    read->mark = dio_mark_read(loader, layer->name, layer->type, layer->properties, group->mark);
    read_effects(loader, element, group, read);
    dio_read_layer *last = loader->last_layer;
    *(last ? &last->next : &loader->first_layer) = read;
    *(last ? &last->layer.next : &loader->tiled.map.layers) = layer;
    loader->last_layer = read;
    if (kind == DIO_TILED_TILE_LAYER)
        dio_tile_layer_read(loader, element, read);
    else if (kind == DIO_TILED_OBJECT_LAYER)
        dio_objects_read(loader, element, read);
    else if (kind == DIO_TILED_IMAGE_LAYER)
        read_image_layer(loader, element, read);
    else
        read_children(loader, element, read);
}

static void read_children(dio_loader *loader, const dio_element *parent,
                          const dio_read_layer *group)
{
    static const char *const names[] = {"layer", "objectgroup", "imagelayer", "group"};
    for (const dio_element *child = parent->first_child; child && dio_import_ok(&loader->import);
         child = child->next)
        for (size_t kind = 0; kind <= DIO_TILED_GROUP_LAYER; kind++)
            if (dio_element_is(child, names[kind]))
                read_layer(loader, child, (dio_tiled_layer_kind)kind, group);
}

void dio_layers_read(dio_loader *loader)
{
    const dio_read_layer top = {.parallax = {1, 1},
                                .tint = DIO_RGB(255, 255, 255),
                                .opacity = 1,
                                .visible = true,
                                .mark = DIO_UNMARKED};
    loader->object_link = &loader->tiled.map.objects;
    read_children(loader, loader->root, &top);
}
