/* Tiled's XML form, parsed by Expat. */
#include "base/memory.h"
#include "base/status.h"
#include "import/document.h"

#include <expat.h>
#include <string.h>

enum { MOST_ATTRIBUTES = 100000 };

typedef struct xml_reader {
    dio_import *import;
    dio_document *document;
    XML_Parser parser;
    dio_element *open;
    size_t skipped; /* how many open tags have no element */
    char *text;     /* since the last tag that has one */
    size_t text_size, text_capacity;
} xml_reader;

static void stop_on_failure(const xml_reader *reader)
{
    if (!dio_import_ok(reader->import))
        XML_StopParser(reader->parser, XML_FALSE);
}

static void add_text(xml_reader *reader, const char *text, size_t size)
{
    if (!dio_import_ok(reader->import) || size == 0)
        return;
    if (DIO_RESERVE(reader->import->app, reader->text, reader->text_capacity,
                    reader->text_size + size)) {
        memcpy(reader->text + reader->text_size, text, size);
        reader->text_size += size;
    } else {
        dio_import_note(reader->import, DIO_ERR_MEMORY);
    }
}

static void XMLCALL on_text(void *user, const XML_Char *text, int size)
{
    add_text(user, text, (size_t)size);
    stop_on_failure(user);
}

/* A layer with a tag for each tile becomes CSV, which takes a tenth of the memory. */
static void add_tile(xml_reader *reader, const XML_Char **attributes)
{
    const char *gid = "0";
    for (; attributes[0]; attributes += 2)
        if (strcmp(attributes[0], "gid") == 0)
            gid = attributes[1];
    add_text(reader, gid, strlen(gid));
    add_text(reader, ",", 1);
}

static void open_element(xml_reader *reader, const XML_Char *name, const XML_Char **attributes)
{
    dio_element *element = dio_element_add(reader->import, reader->document, reader->open, name);
    if (!element)
        return;
    element->position = (int32_t)XML_GetCurrentLineNumber(reader->parser);
    for (; attributes[0]; attributes += 2)
        dio_element_set(reader->import, element, attributes[0], attributes[1], 0);
    reader->open = element;
    reader->text_size = 0;
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes)
{
    xml_reader *reader = user;
    if (reader->skipped > 0) {
        DIO_DAMAGED(reader->import, reader->open, "a tile of a layer has a tag within it");
    } else if (strcmp(name, "tile") == 0 &&
               (dio_element_is(reader->open, "data") || dio_element_is(reader->open, "chunk"))) {
        add_tile(reader, attributes);
        reader->skipped++;
    } else {
        open_element(reader, name, attributes);
    }
    stop_on_failure(reader);
}

static void XMLCALL on_end(void *user, const XML_Char *name)
{
    (void)name;
    xml_reader *reader = user;
    dio_import *import = reader->import;
    if (reader->skipped > 0) {
        reader->skipped--;
    } else if (dio_import_ok(import)) {
        if (!reader->open->first_child)
            reader->open->text =
                dio_import_copy(import, &import->scratch, reader->text, reader->text_size);
        reader->open = reader->open->parent;
        stop_on_failure(reader);
    }
}

static void refuse(const xml_reader *reader, const char *fault)
{
    reader->import->status =
        DIO_ERROR(reader->import->app, DIO_ERR_FORMAT, "%s:%lu:%lu: %s", reader->document->label,
                  (unsigned long)XML_GetCurrentLineNumber(reader->parser),
                  (unsigned long)XML_GetCurrentColumnNumber(reader->parser) + 1, fault);
}

/* Definitions are what lets a small document expand into a vast one, and Tiled writes none. */
static void XMLCALL on_doctype(void *user, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_definitions)
{
    (void)name, (void)system_id, (void)public_id;
    if (has_definitions)
        refuse(user, "a DOCTYPE with definitions of its own is not supported");
    stop_on_failure(user);
}

static void explain(const xml_reader *reader)
{
    const enum XML_Error error = XML_GetErrorCode(reader->parser);
    if (error == XML_ERROR_NO_MEMORY)
        reader->import->status = DIO_ERROR(reader->import->app, DIO_ERR_MEMORY, "%s: out of memory",
                                           reader->document->label);
    else if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN)
        refuse(reader, "truncated XML: it ends before its tags are closed");
    else if (error == XML_ERROR_INVALID_TOKEN)
        refuse(reader,
               "damaged XML: a character is out of place, or is not in the file's encoding");
    else
        refuse(reader, XML_ErrorString(error));
}

/* Expat gathers all of a tag's attributes before it hands any over to be counted. */
static bool has_vast_tag(const dio_asset_bytes *file)
{
    size_t signs = 0;
    for (size_t i = 0; i < file->size && signs <= MOST_ATTRIBUTES; i++)
        signs = file->bytes[i] == '<' ? 0 : signs + (file->bytes[i] == '=');
    return signs > MOST_ATTRIBUTES;
}

void dio_xml_parse(dio_import *import, dio_document *document, const dio_asset_bytes *file)
{
    if (has_vast_tag(file)) {
        import->status =
            DIO_ERROR(import->app, DIO_ERR_LIMIT, "%s: too large: a tag may have %d attributes",
                      file->name, MOST_ATTRIBUTES);
        return;
    }
    xml_reader reader = {.import = import, .document = document, .parser = XML_ParserCreate(NULL)};
    if (!reader.parser) {
        import->status = DIO_ERROR(import->app, DIO_ERR_MEMORY, "%s: out of memory", file->name);
        return;
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    if (XML_Parse(reader.parser, (const char *)file->bytes, (int)file->size, XML_TRUE) !=
            XML_STATUS_OK &&
        dio_import_ok(import))
        explain(&reader);
    XML_ParserFree(reader.parser);
    dio_memory_free(import->app, reader.text);
}
