#include "base/memory.h"

#include <diorama/cells.h>

#include <string.h>

typedef char word[16];

static const word glyph_names[] = {"ascii",   "ascii-fill", "half",          "quadrant",
                                   "sextant", "braille",    "ascii-outline", "pixels"};
static const word depth_names[] = {"true", "256", "16", "8", "none"};

/* The name's place in the list, or count. */
static size_t find(const word *names, size_t count, const char *name)
{
    for (size_t i = 0; name && i < count; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return count;
}

const char *dio_glyphs_name(dio_glyphs glyphs)
{
    return (size_t)glyphs < DIO_COUNT(glyph_names) ? glyph_names[glyphs] : NULL;
}

bool dio_glyphs_parse(const char *name, dio_glyphs *glyphs)
{
    const size_t found = find(glyph_names, DIO_COUNT(glyph_names), name);
    if (found < DIO_COUNT(glyph_names) && glyphs)
        *glyphs = (dio_glyphs)found;
    return found < DIO_COUNT(glyph_names);
}

const char *dio_depth_name(dio_depth depth)
{
    return (size_t)depth < DIO_COUNT(depth_names) ? depth_names[depth] : NULL;
}

bool dio_depth_parse(const char *name, dio_depth *depth)
{
    const size_t found = find(depth_names, DIO_COUNT(depth_names), name);
    if (found < DIO_COUNT(depth_names) && depth)
        *depth = (dio_depth)found;
    return found < DIO_COUNT(depth_names);
}
