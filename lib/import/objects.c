/* Objects, and the templates that they start from. */
#include "import/decimal.h"
#include "import/loader.h"
#include "import/properties.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_OBJECTS = 250000 };

static const dio_read_object PLAIN = {
    .object = {.name = "", .type = "", .text = "", .visible = true}, .opacity = 1};

/* Reads "X,Y" and the blanks after it. NULL if it is anything else. */
static const char *read_point(const char *text, dio_vec2 *point)
{
    double x = 0, y = 0;
    text = dio_decimal_read(text, &x);
    text = text && *text == ',' ? dio_decimal_read(text + 1, &y) : NULL;
    if (fabs(x) > DIO_PIXELS.most || fabs(y) > DIO_PIXELS.most)
        return NULL;
    *point = dio_xy((float)x, (float)y);
    return text;
}

/* XML has them in one attribute, and JSON has an element for each. */
static void read_points(dio_import *import, const dio_element *shape, dio_tiled_object *object)
{
    const char *text = dio_skip_blanks(dio_element_text(import, shape, "points", ""));
    const dio_element *vertex = dio_element_child(shape, "vertex");
    size_t count = 0;
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        count++;
    for (const dio_element *other = vertex; other; other = dio_element_next(other))
        count++;
    dio_import_count(import, shape, count);
    dio_vec2 *points = dio_import_new(import, &import->kept, count * sizeof *points);
    if (!points)
        return;
    for (size_t i = 0; i < count && text; i++, vertex = dio_element_next(vertex)) {
        if (vertex)
            points[i] = dio_element_point(import, vertex, "x", "y", dio_xy(0, 0));
        else
            text = read_point(text, &points[i]);
    }
    if (!text || *text)
        DIO_DAMAGED(import, shape, "the points must be pairs of numbers, as in \"0,0 8,-4.5\"");
    object->points = points;
    object->point_count = count;
}

static void read_shape(dio_import *import, const dio_element *element, dio_tiled_object *object)
{
    static const char *const names[] = {
        [DIO_TILED_ELLIPSE] = "ellipse",   [DIO_TILED_CAPSULE] = "capsule",
        [DIO_TILED_POINT] = "point",       [DIO_TILED_POLYGON] = "polygon",
        [DIO_TILED_POLYLINE] = "polyline", [DIO_TILED_TEXT] = "text"};
    for (size_t shape = DIO_TILED_ELLIPSE; shape <= DIO_TILED_TEXT; shape++) {
        const dio_element *child = dio_element_child(element, names[shape]);
        if (!child)
            continue;
        object->shape = (dio_tiled_shape)shape;
        if (shape == DIO_TILED_POLYGON || shape == DIO_TILED_POLYLINE)
            read_points(import, child, object);
        if (shape == DIO_TILED_TEXT)
            object->text = dio_import_copy(import, &import->kept, child->text, strlen(child->text));
    }
}

static void read_tile(dio_loader *loader, const dio_element *element, dio_gid_ranges sets,
                      dio_read_object *read)
{
    dio_import *import = &loader->import;
    const uint32_t gid =
        (uint32_t)dio_element_integer(import, element, "gid", (dio_range){0, UINT32_MAX}, 0);
    if (gid == 0 || !dio_import_ok(import))
        return;
    const dio_placed_tile found = dio_tilesets_find(loader, element, sets, gid);
    if (found.tile == 0)
        DIO_DAMAGED(import, element, "no tile set has a tile with the object's global ID %" PRIu32,
                    gid & DIO_LARGEST_GID);
    read->object.shape = DIO_TILED_TILE;
    read->object.tile = found.tile;
    read->object.flip = found.flip;
    read->alignment = found.alignment;
}

/* Replaces those values that the element gives. */
static void override(dio_loader *loader, const dio_element *element, dio_gid_ranges sets,
                     dio_read_object *read)
{
    dio_import *import = &loader->import;
    dio_tiled_object *object = &read->object;
    const char *name = dio_element_text(import, element, "name", "");
    object->name = name[0] ? name : object->name;
    object->type = dio_class_read(import, element, object->type);
    object->visible = dio_element_flag(import, element, "visible", object->visible);
    object->properties = dio_properties_inherit(
        import, element, dio_properties_read(import, element), object->properties);
    read->size = dio_element_point(import, element, "width", "height", read->size);
    read->opacity =
        (float)dio_element_number(import, element, "opacity", DIO_PIXELS, read->opacity);
    if (dio_element_attribute(element, "rotation")) {
        const double degrees = dio_element_number(import, element, "rotation", DIO_PIXELS, 0);
        object->angle = (float)(fmod(degrees, 360) / 180 * DIO_PI);
    }
    read_shape(import, element, object);
    read_tile(loader, element, sets, read);
}

static void *read_template(dio_loader *loader, const dio_element *root)
{
    dio_import *import = &loader->import;
    const dio_element *element = dio_element_child(root, "object");
    const char *other = dio_element_text(import, element, "template", "");
    if (!element)
        DIO_DAMAGED(import, root, "the template has no object");
    else if (other[0])
        DIO_DAMAGED(import, element, "a template cannot refer to a template, as this does to %s",
                    other);
    dio_read_object *read = dio_import_new(import, &import->scratch, sizeof *read);
    if (!read)
        return NULL;
    *read = PLAIN;
    override(loader, element, dio_tilesets_read(loader, root), read);
    return read;
}

static void inherit_from_tile(dio_loader *loader, const dio_element *element, dio_read_object *read)
{
    dio_tiled_object *object = &read->object;
    const dio_tiled_tile *tile = &loader->tiled.tiles[object->tile];
    const dio_rect source = loader->tiled.tileset.looks[object->tile].source;
    object->type = object->type[0] ? object->type : tile->type;
    object->properties =
        dio_properties_inherit(&loader->import, element, object->properties, tile->properties);
    read->size.x = read->size.x != 0 ? read->size.x : source.width;
    read->size.y = read->size.y != 0 ? read->size.y : source.height;
}

/* From the object's position. */
static dio_rect box_of_points(const dio_tiled_object *object)
{
    dio_vec2 low = object->points[0], high = low;
    for (size_t i = 1; i < object->point_count; i++) {
        low = dio_xy(fminf(low.x, object->points[i].x), fminf(low.y, object->points[i].y));
        high = dio_xy(fmaxf(high.x, object->points[i].x), fmaxf(high.y, object->points[i].y));
    }
    return dio_xywh(low.x, low.y, high.x - low.x, high.y - low.y);
}

static void read_object(dio_loader *loader, const dio_element *element, const dio_read_layer *layer,
                        dio_read_object *read)
{
    dio_import *import = &loader->import;
    dio_tiled_object *object = &read->object;
    const char *path = dio_element_text(import, element, "template", "");
    const dio_read_object *start =
        path[0] ? dio_source_read(loader, element, path, "template", read_template) : NULL;
    *read = start ? *start : PLAIN;
    override(loader, element, loader->sets, read);
    if (!dio_import_count(import, element, object->point_count / 32))
        return;
    if (object->tile != 0)
        inherit_from_tile(loader, element, read);
    object->layer = &layer->layer;
    object->id = (int32_t)dio_element_integer(import, element, "id", (dio_range){0, INT32_MAX}, 0);
    object->position =
        dio_vec2_add(layer->origin, dio_element_point(import, element, "x", "y", dio_xy(0, 0)));
    object->bounds = object->point_count > 0 ? box_of_points(object) : dio_read_object_box(read);
    object->bounds.x += object->position.x;
    object->bounds.y += object->position.y;
}

void dio_objects_read(dio_loader *loader, const dio_element *element, dio_read_layer *layer)
{
    static const char *const orders[] = {"topdown", "index", NULL};
    dio_import *import = &loader->import;
    layer->top_down = dio_element_choice(import, element, "draworder", orders) == 0;
    const dio_element *first = dio_element_child(element, "object");
    size_t count = 0;
    for (const dio_element *child = first; child; child = dio_element_next(child), count++)
        if (++loader->object_count > MOST_OBJECTS)
            DIO_TOO_LARGE(import, child, "a map may have %d objects", MOST_OBJECTS);
    layer->objects = dio_import_new(import, &import->kept, count * sizeof *layer->objects);
    for (const dio_element *child = first; child && layer->objects && dio_import_ok(import);
         child = dio_element_next(child)) {
        dio_read_object *read = &layer->objects[layer->object_count++];
        read_object(loader, child, layer, read);
        *loader->object_link = &read->object;
        loader->object_link = &read->object.next;
    }
}
