/* Tiled's JSON form, parsed by Jansson and given the shape of the XML form. */
#include "import/document.h"
#include "import/json_text.h"

#include <math.h>
#include <string.h>

typedef struct converter {
    dio_import *import;
    dio_document *document;
} converter;

static void add_members(const converter *self, dio_element *element, json_t *object);

static bool is(const char *key, const char *name)
{
    return key && strcmp(key, name) == 0;
}

static const char *string_in(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* `key` must outlast the parsed JSON. An index of -1 is none. */
static dio_element *add(const converter *self, dio_element *parent, const char *name,
                        const char *key, int32_t index)
{
    dio_element *element = dio_element_add(self->import, self->document, parent, name);
    if (element) {
        element->from_json = true;
        element->key = key;
        element->position = index;
    }
    return element;
}

static void set(const converter *self, dio_element *element, const char *name, const json_t *value)
{
    if (json_is_string(value) || json_is_number(value) || json_is_boolean(value))
        dio_element_set(self->import, element, name, json_string_value(value),
                        json_is_true(value) ? 1 : json_number_value(value));
    else if (value && !json_is_null(value))
        dio_element_set(self->import, element, name, json_is_array(value) ? "[...]" : "{...}", 0);
}

static void set_text(const converter *self, dio_element *element, const json_t *string)
{
    if (element && json_is_string(string))
        element->text = dio_import_copy(self->import, &self->import->scratch,
                                        json_string_value(string), json_string_length(string));
}

/* The members of a class have no types in JSON. */
static const char *type_of(const json_t *value)
{
    if (json_is_number(value))
        return floor(json_number_value(value)) == json_number_value(value) ? "int" : "float";
    return json_is_boolean(value)  ? "bool"
           : json_is_object(value) ? "class"
           : json_is_array(value)  ? "list"
                                   : "string";
}

static void add_properties(const converter *self, dio_element *parent, json_t *properties,
                           const json_t *types);
static void add_described(const converter *self, dio_element *parent, const char *name,
                          const char *key, json_t *array);

static void set_value(const converter *self, dio_element *property, const char *type, json_t *value)
{
    if (!property)
        return;
    dio_element_set(self->import, property, "type", type ? type : type_of(value), 0);
    if (json_is_object(value))
        add_properties(self, property, value, NULL);
    else if (json_is_array(value))
        add_described(self, property, "item", "value", value);
    else
        set(self, property, "value", value);
}

/* Properties, or the items of a list, each of which is an object with a type and a value. */
static void add_described(const converter *self, dio_element *parent, const char *name,
                          const char *key, json_t *array)
{
    for (size_t i = 0; i < json_array_size(array) && dio_import_ok(self->import); i++) {
        json_t *entry = json_array_get(array, i);
        dio_element *property = add(self, parent, name, key, (int32_t)i);
        set(self, property, "name", json_object_get(entry, "name"));
        set(self, property, "propertytype", json_object_get(entry, "propertytype"));
        set_value(self, property, string_in(entry, "type"),
                  json_is_object(entry) ? json_object_get(entry, "value") : entry);
    }
}

/* They are an object, and not an array, within a class and before Tiled 1.2. */
static void add_properties(const converter *self, dio_element *parent, json_t *properties,
                           const json_t *types)
{
    dio_element *list = add(self, parent, "properties", NULL, -1);
    add_described(self, list, "property", "properties", properties);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(properties, name, value) {
        dio_element *property = add(self, list, "property", "properties", -1);
        dio_element_set(self->import, property, "name", name, 0);
        set_value(self, property, string_in(types, name), value);
    }
}

/* With no name, each is a layer that tells its own. */
static void add_array(const converter *self, dio_element *parent, const char *name, const char *key,
                      json_t *array)
{
    if (!json_is_array(array) && parent)
        DIO_DAMAGED(self->import, parent, "%s must be an array", key);
    for (size_t i = 0; i < json_array_size(array) && dio_import_ok(self->import); i++) {
        json_t *entry = json_array_get(array, i);
        const char *type = name ? name : string_in(entry, "type");
        dio_element *element = add(self, parent,
                                   is(type, "tilelayer") ? "layer"
                                   : type                ? type
                                                         : "",
                                   key, (int32_t)i);
        if (element && (!type || !json_is_object(entry)))
            DIO_DAMAGED(self->import, element, "it must be an object%s",
                        name ? "" : " with a type");
        add_members(self, element, entry);
    }
}

/* Before Tiled 1.2, what is said of tiles is in two objects whose keys are their IDs. */
static void add_old_tiles(const converter *self, dio_element *element, json_t *tileset)
{
    json_t *tiles = json_object_get(tileset, "tiles");
    json_t *properties = json_object_get(tileset, "tileproperties");
    const json_t *types = json_object_get(tileset, "tilepropertytypes");
    for (int32_t pass = 0; pass < 2; pass++) {
        const char *id = NULL;
        json_t *value = NULL, *listed = pass == 0 ? tiles : properties;
        json_object_foreach(listed, id, value) {
            if (pass == 1 && json_object_get(tiles, id))
                continue;
            dio_element *tile = add(self, element, "tile", "tiles", -1);
            dio_element_set(self->import, tile, "id", id, 0);
            add_members(self, tile, json_object_get(tiles, id));
            add_properties(self, tile, json_object_get(properties, id), json_object_get(types, id));
        }
    }
}

static void add_tile_data(const converter *self, dio_element *element, const json_t *object,
                          const char *key, json_t *value)
{
    if (!dio_element_is(element, "chunk")) {
        element = add(self, element, "data", NULL, -1);
        set(self, element, "encoding", json_object_get(object, "encoding"));
        set(self, element, "compression", json_object_get(object, "compression"));
    }
    /* An array of whole numbers has become a string before it was parsed. */
    if (is(key, "chunks"))
        add_array(self, element, "chunk", "chunks", value);
    else if (element && !json_is_string(value) && (!json_is_array(value) || json_array_size(value)))
        DIO_DAMAGED(self->import, element, "data must be base64, or an array of tile numbers");
    else
        set_text(self, element, value);
}

/* False for a member that XML does not have as elements of a plain kind. */
static bool add_child(const converter *self, dio_element *element, const char *key, json_t *value)
{
    static const struct {
        const char *key, *wrapper, *name;
    } arrays[] = {{"layers", NULL, NULL},
                  {"tilesets", NULL, "tileset"},
                  {"tiles", NULL, "tile"},
                  {"objects", NULL, "object"},
                  {"animation", "animation", "frame"},
                  {"polygon", "polygon", "vertex"},
                  {"polyline", "polyline", "vertex"}};
    static const char *const objects[] = {"tileset", "object", "tileoffset", "text"};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++) {
        if (!is(key, arrays[i].key))
            continue;
        add_array(self,
                  arrays[i].wrapper ? add(self, element, arrays[i].wrapper, NULL, -1) : element,
                  arrays[i].name, arrays[i].key, value);
        return true;
    }
    for (size_t i = 0; i < sizeof objects / sizeof objects[0]; i++) {
        if (!is(key, objects[i]) || !json_is_object(value))
            continue;
        dio_element *child = add(self, element, key, objects[i], -1);
        add_members(self, child, value);
        set_text(self, child, json_object_get(value, "text"));
        return true;
    }
    return false;
}

static void add_member(const converter *self, dio_element *element, const json_t *object,
                       const char *key, json_t *value)
{
    if (json_is_null(value) || (is(key, "tiles") && json_is_object(value)))
        return;
    if (is(key, "properties")) {
        add_properties(self, element, value, json_object_get(object, "propertytypes"));
    } else if (is(key, "data") || is(key, "chunks")) {
        add_tile_data(self, element, object, key, value);
    } else if (is(key, "image")) {
        dio_element *image = add(self, element, "image", NULL, -1);
        set(self, image, "source", value);
        set(self, image, "trans", json_object_get(object, "transparentcolor"));
    } else if (is(key, "ellipse") || is(key, "capsule") || is(key, "point")) {
        if (json_is_true(value))
            add(self, element, key, NULL, -1);
    } else if (!add_child(self, element, key, value)) {
        set(self, element, key, value);
    }
}

static void add_members(const converter *self, dio_element *element, json_t *object)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        if (element && dio_import_ok(self->import))
            add_member(self, element, object, key, value);
    }
    if (dio_element_is(element, "tileset"))
        add_old_tiles(self, element, object);
}

/* Files from before Tiled 1.0, and from other editors, do not say what they are. */
static const char *root_name(const json_t *root)
{
    if (is(string_in(root, "type"), "template"))
        return "template";
    if (json_object_get(root, "tilewidth"))
        return json_object_get(root, "layers") ? "map" : "tileset";
    const char *type = string_in(root, "type");
    return is(type, "map") || is(type, "tileset") ? type : "";
}

void dio_json_parse(dio_import *import, dio_document *document, const dio_asset_bytes *file)
{
    json_t *parsed = NULL;
    if (!dio_import_note(import, dio_json_text_parse(import->app, file, &parsed)))
        return;
    const converter self = {import, document};
    dio_element *root = add(&self, NULL, root_name(parsed), NULL, -1);
    if (root && root->name[0])
        add_members(&self, root, parsed);
    json_decref(parsed);
}
