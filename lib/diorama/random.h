/* Seeded random numbers. The app's generator is part of its state hash. */
#ifndef DIORAMA_RANDOM_H
#define DIORAMA_RANDOM_H

#include <diorama/core.h>

DIO_BEGIN_DECLS

/* A generator is a plain value: copy it to fork a sequence. */
typedef struct dio_random {
    uint64_t state;
} dio_random;

/* The app's generator, seeded by the descriptor, the script or --seed. */
DIO_API dio_random *dio_app_random(dio_app *app);
/* A generator of the game's own, say for effects that are only drawn. */
DIO_API dio_random dio_random_seeded(uint64_t seed);
/* 64 random bits. */
DIO_API uint64_t dio_random_bits(dio_random *generator);
/* A whole number from low to high, both included. */
DIO_API int32_t dio_random_int(dio_random *generator, int32_t low, int32_t high);
/* A number from low up to, but without, high. */
DIO_API float dio_random_float(dio_random *generator, float low, float high);

DIO_END_DECLS

#endif
