#include "tests/import/ase.h"

#include <stdarg.h>
#include <string.h>
#include <zlib.h>

static void patch(sample *file, size_t at, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        file->bytes[at + i] = (uint8_t)(value >> 8 * i);
}

ase ase_begin(int width, int height, int depth)
{
    ase self = {.file = {.size = 128}};
    const int fields[][2] = {{4, 0xa5e0}, {8, width}, {10, height},
                             {12, depth}, {14, 1},    {18, 300}};
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++)
        patch(&self.file, fields[i][0], fields[i][1], 2);
    ase_frame(&self, 0);
    return self;
}

void ase_frame(ase *self, int milliseconds)
{
    self->frame = self->file.size;
    self->file.bytes[6]++;
    sample_add(&self->file, BYTES("\x10\0\0\0\xfa\xf1\0\0\0\0\0\0\0\0\0\0"));
    patch(&self->file, self->frame + 8, milliseconds, 2);
}

void ase_chunk(ase *self, int kind, const char *layout, ...)
{
    sample *file = &self->file;
    const size_t start = file->size;
    sample_add_little(file, 0, 4);
    sample_add_little(file, kind, 2);
    va_list arguments;
    va_start(arguments, layout);
    for (; *layout; layout++) {
        if (*layout == 's') {
            const char *text = va_arg(arguments, const char *);
            sample_add_little(file, strlen(text), 2);
            sample_add(file, text, strlen(text));
        } else if (*layout == 'b') {
            const void *bytes = va_arg(arguments, const void *);
            sample_add(file, bytes, va_arg(arguments, size_t));
        } else if (*layout == '0') {
            file->size += va_arg(arguments, int);
        } else {
            sample_add_little(file, va_arg(arguments, int), *layout - '0');
        }
    }
    va_end(arguments);
    patch(file, start, file->size - start, 4);
    patch(file, self->frame, file->size - self->frame, 4);
    file->bytes[self->frame + 6]++;
    patch(file, 0, file->size, 4);
}

void ase_add_layer(ase *self, ase_layer layer)
{
    ase_chunk(self, 0x2004, "2220210s0", layer.flags | !layer.hidden, layer.kind, layer.level, 4,
              layer.blend_mode, 255 - layer.transparency, 3, "ink",
              layer.kind == ASE_TILES ? 4 : 0);
}

static sample pack(const void *bytes, size_t size)
{
    sample packed;
    uLongf length = sizeof packed.bytes;
    REQUIRE(compress(packed.bytes, &length, bytes, size) == Z_OK);
    packed.size = length;
    return packed;
}

void ase_add_cel(ase *self, ase_cel cel, const void *items, size_t size)
{
    const sample packed = pack(items, size);
    sample masks = {0};
    if (cel.tiles)
        sample_add(&masks, BYTES("\x20\0\xff\xff\xff\x1f\0\0\0\x80\0\0\0\x40\0\0\0\x20"
                                 "\0\0\0\0\0\0\0\0\0\0"));
    ase_chunk(self, 0x2005, "222122022bb", cel.layer, cel.x, cel.y, 255 - cel.transparency,
              cel.raw ? 0 : 2 + cel.tiles, cel.z_index, 5, cel.width ? cel.width : 1,
              cel.height ? cel.height : 1, masks.bytes, masks.size, cel.raw ? items : packed.bytes,
              cel.raw ? size : packed.size);
}

void ase_add_link(ase *self, int layer, int x, int frame)
{
    ase_chunk(self, 0x2005, "2221202", layer, x, 0, 255, 1, 7, frame);
}

void ase_add_tileset(ase *self, int side, int count, const void *pixels, size_t size)
{
    const sample packed = pack(pixels, size);
    ase_chunk(self, 0x2023, "444220s4b", 0, 6, count, side, side, 16, "tiles", (int)packed.size,
              packed.bytes, packed.size);
}

void ase_add_tag(ase *self, const char *name, int first, int last, int direction, int repeats)
{
    ase_chunk(self, 0x2018, "2022120s", 1, 8, first, last, direction, repeats, 10, name);
}
