/* Small Aseprite files, written chunk by chunk. */
#ifndef TESTS_IMPORT_ASE_H
#define TESTS_IMPORT_ASE_H

#include "tests/texture/sample.h"

typedef struct ase {
    sample file;
    size_t frame; /* where the last one starts */
} ase;

typedef struct ase_layer {
    int flags; /* beside being visible */
    bool hidden;
    int kind, level, blend_mode;
    int transparency; /* 255 less the opacity */
} ase_layer;

typedef struct ase_cel {
    int layer, x, y, z_index, transparency;
    int width, height; /* 1 if zero */
    bool raw, tiles;
} ase_cel;

enum { ASE_BACKGROUND = 8, ASE_REFERENCE = 64, ASE_GROUP = 1, ASE_TILES = 2 };

/* Pixels of 32 bits. */
#define ASE_R "\xff\0\0\xff"
#define ASE_G "\0\xff\0\xff"
#define ASE_B "\0\0\xff\xff"
#define ASE_W "\xff\xff\xff\xff"
#define ASE_NONE "\0\0\0\0"

/* The header and a first frame. Frames last 300 ms unless they say otherwise. */
ase ase_begin(int width, int height, int depth);
void ase_frame(ase *self, int milliseconds);
/* Each character of the layout takes an argument: 1, 2 or 4 a number of so many bytes, s a string,
 * 0 a count of zero bytes, and b some bytes and their size. */
void ase_chunk(ase *self, int kind, const char *layout, ...);
void ase_add_layer(ase *self, ase_layer layer);
void ase_add_cel(ase *self, ase_cel cel, const void *items, size_t size);
void ase_add_link(ase *self, int layer, int x, int frame);
void ase_add_tileset(ase *self, int side, int count, const void *pixels, size_t size);
void ase_add_tag(ase *self, const char *name, int first, int last, int direction, int repeats);

#endif
