/* Jansson takes 40 bytes and an allocation for a number, and has no limits of its own. So a copy of
 * the text is scanned first: its values are counted, and each array of tiles becomes a string. */
#include "import/json_text.h"

#include "base/memory.h"
#include "base/status.h"
#include "import/decimal.h"

#include <string.h>

/* An object or array costs Jansson several times what another value does. */
enum { MOST_VALUES = 4000000, CONTAINER_COST = 3, MOST_DEPTH = 300 };

/* Given the text after the name "data". Returns the place to go on from. */
static char *quote_tiles(char *after)
{
    const char *colon = dio_skip_blanks(after);
    if (*colon != ':')
        return after;
    char *open = after + (dio_skip_blanks(colon + 1) - after);
    if (*open != '[' || !dio_is_digit(*dio_skip_blanks(open + 1)))
        return after;
    char *close = open + 1 + strspn(open + 1, "0123456789, \t\r\n");
    if (*close != ']')
        return after;
    for (char *at = open; at < close; at++)
        if (*at < ' ')
            *at = ' ';
    *open = *close = '"';
    return close + 1;
}

/* Given the text after an opening quote. Returns the place to go on from. */
static char *pass_string(char *text)
{
    if (strncmp(text, "data\"", 5) == 0)
        return quote_tiles(text + 5);
    while (*text && *text != '"')
        text += text[0] == '\\' && text[1] ? 2 : 1;
    return *text ? text + 1 : text;
}

/* NULL, or the place at which the text goes beyond a limit. */
static const char *scan(char *text)
{
    int32_t values = 0, depth = 0;
    while (*text) {
        const char c = *text++;
        if (c == '"')
            text = pass_string(text);
        const bool opens = c == '{' || c == '[';
        depth += opens - (c == '}' || c == ']');
        values += opens ? CONTAINER_COST : c == ',';
        if (values > MOST_VALUES || depth > MOST_DEPTH)
            return text;
    }
    return NULL;
}

/* From the file itself, since the copy has lost some of its line ends. */
static dio_status refuse(dio_app *app, dio_status status, const dio_asset_bytes *file,
                         size_t offset, const char *kind, const char *fault)
{
    size_t line = 1, start = 0;
    for (size_t i = 0; i + 1 < offset && i < file->size; i++) {
        line += file->bytes[i] == '\n';
        start = file->bytes[i] == '\n' ? i + 1 : start;
    }
    return DIO_ERROR(app, status, "%s:%zu:%zu: %s: %s", file->name, line, offset - start, kind,
                     fault);
}

static dio_status parse(dio_app *app, const dio_asset_bytes *file, char *text, json_t **parsed)
{
    const char *beyond = scan(text);
    if (beyond)
        return refuse(app, DIO_ERR_LIMIT, file, (size_t)(beyond - text), "too large",
                      "a map's files may hold 4 million values beside the tiles, nested 100 deep");
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        memset(text, ' ', 3);
    json_error_t error;
    *parsed = json_loadb(text, file->size, JSON_DECODE_INT_AS_REAL, &error);
    if (*parsed)
        return DIO_OK;
    if (!error.text[0] || json_error_code(&error) == json_error_out_of_memory)
        return DIO_ERROR(app, DIO_ERR_MEMORY, "%s: out of memory", file->name);
    const bool truncated = json_error_code(&error) == json_error_premature_end_of_input;
    return refuse(app, DIO_ERR_FORMAT, file, (size_t)error.position,
                  truncated ? "truncated JSON" : "damaged JSON", error.text);
}

dio_status dio_json_text_parse(dio_app *app, const dio_asset_bytes *file, json_t **parsed)
{
    char *text = dio_memory_resize(app, NULL, file->size + 1, 1);
    if (!text)
        return DIO_ERR_MEMORY;
    memcpy(text, file->bytes, file->size);
    text[file->size] = '\0';
    const dio_status status = parse(app, file, text, parsed);
    dio_memory_free(app, text);
    return status;
}
