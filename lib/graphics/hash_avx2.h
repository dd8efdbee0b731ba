/* XXH3 compiled a second time, for AVX2: a canvas is hashed on every frame of a trace. */
#ifndef DIO_GRAPHICS_HASH_AVX2_H
#define DIO_GRAPHICS_HASH_AVX2_H

#include "base/vector.h"

#include <diorama/core.h>

#if DIO_HAVE_AVX2
/* Equal to dio_hash_bytes() with the seed 0. */
uint64_t dio_hash_bytes_avx2(const void *bytes, size_t size);
#endif

#endif
