#include "import/document.h"

#include "asset/file.h"
#include "asset/signature.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/status.h"
#include "import/decimal.h"

#include <stdio.h>
#include <string.h>

enum { MOST_BYTES = 128 << 20 };

bool dio_reference_make(dio_import *import, const dio_element *from, const char *path,
                        dio_reference *reference)
{
    const char *base = from->document->name;
    if (!dio_name_join(base, dio_name_folder_length(base), path, reference->name))
        DIO_DAMAGED(import, from, "the name of a file is too long: %.40s...", path);
    if (!dio_import_ok(import))
        return false;
    dio_element_place(from, reference->label);
    const size_t used = strlen(reference->label);
    (void)snprintf(reference->label + used, sizeof reference->label - used, ": %.400s",
                   reference->name);
    return true;
}

static void refuse(dio_import *import, const char *label, const char *fault, const char *root)
{
    import->status =
        DIO_ERROR(import->app, DIO_ERR_FORMAT, "%s: %s; a Tiled %s is needed", label, fault, root);
}

/* The first character that is not blank tells XML from JSON, in UTF-8 and in UTF-16. */
static uint8_t first_character(const dio_asset_bytes *file)
{
    static const uint8_t in_marks[] = {0xef, 0xbb, 0xbf, 0xfe, 0xff, 0};
    for (size_t i = 0; i < file->size; i++)
        if (!dio_is_blank((char)file->bytes[i]) &&
            !memchr(in_marks, file->bytes[i], sizeof in_marks))
            return file->bytes[i];
    return 0;
}

static void parse(dio_import *import, dio_document *document, const dio_asset_bytes *file,
                  const char *root)
{
    const uint8_t first = first_character(file);
    const dio_signature *signature = dio_signature_of(file);
    if (signature && signature->bytes[0] != '<')
        refuse(import, file->name, signature->description, root);
    else if (first == '<')
        dio_xml_parse(import, document, file);
    else if (first != '{')
        refuse(import, file->name, first ? "neither XML nor JSON" : "the file is empty", root);
    else if (file->bytes[0] >= 0xfe || (file->size > 1 && (!file->bytes[0] || !file->bytes[1])))
        refuse(import, file->name, "JSON in UTF-16, which must be saved as UTF-8", root);
    else
        dio_json_parse(import, document, file);
    if (!dio_import_ok(import) || dio_element_is(document->root, root))
        return;
    char fault[64];
    (void)snprintf(fault, sizeof fault, "it holds %s%.32s",
                   document->root->name[0] ? "a " : "other data", document->root->name);
    refuse(import, file->name, fault, root);
}

static void read_file(dio_import *import, dio_document *document, const dio_file *file,
                      const char *root)
{
    if (file->size > MOST_BYTES - import->byte_count) {
        import->status = DIO_ERROR(import->app, DIO_ERR_LIMIT,
                                   "%s: too large: a map's files may have 128 MiB in all, beside "
                                   "its images",
                                   file->label);
        return;
    }
    import->byte_count += file->size;
    uint8_t *bytes = dio_memory_resize(import->app, NULL, file->size, 1);
    if (!bytes) {
        import->status = DIO_ERR_MEMORY;
        return;
    }
    if (dio_import_note(import, dio_file_read(import->app, file, bytes, file->size)))
        parse(import, document, &(dio_asset_bytes){file->label, bytes, file->size, file->size},
              root);
    if (dio_import_ok(import))
        dio_asset_report(import->app, document->name, dio_hash_bytes(bytes, file->size, 0));
    dio_memory_free(import->app, bytes);
}

const dio_element *dio_document_read(dio_import *import, const char *name, const char *label,
                                     const char *root)
{
    dio_document *document = dio_import_new(import, &import->scratch, sizeof *document);
    if (!document)
        return NULL;
    document->name = dio_import_copy(import, &import->scratch, name, strlen(name));
    document->label = dio_import_copy(import, &import->scratch, label, strlen(label));
    dio_file file;
    if (!dio_import_ok(import) ||
        !dio_import_note(import, dio_file_open(import->app, name, label, &file)))
        return NULL;
    read_file(import, document, &file, root);
    dio_file_close(&file);
    return dio_import_ok(import) ? document->root : NULL;
}
