/* Emitters of particles: sparks, dust and smoke that are only seen, and change no game's state. */
#ifndef DIORAMA_EMITTER_H
#define DIORAMA_EMITTER_H

#include <diorama/layer.h>
#include <diorama/texture.h>

DIO_BEGIN_DECLS

typedef struct dio_emitter dio_emitter;

/* Describes an emitter's particles. Zero means the default. */
typedef struct dio_emitter_desc {
    int32_t capacity;    /* particles at once; one more ends the oldest: 256 */
    float seconds;       /* that each lasts at most: 0.5 */
    float speed;         /* at first, at most, in pixels a second */
    float variation;     /* from 0 to 1: the part of those two that a particle may lack */
    float angle, spread; /* the middle and the width of the fan that they leave in: all round */
    dio_vec2 gravity;    /* in pixels a second, each second */
    float drag;          /* the part of its speed that a particle loses in a second */
    float size;          /* of a square, in pixels, or the scale of a texture: 1 */
    float growth;        /* what is added to the size over a particle's life; may be negative */
    dio_color color;     /* white */
    dio_color end_color; /* the same colour, transparent */
    dio_texture texture; /* in place of a square; the game keeps it loaded */
} dio_emitter_desc;

/* Makes an emitter, an object that the layer's scene owns, and puts it in that layer. */
DIO_API dio_emitter *dio_emitter_new(dio_layer *layer, const dio_emitter_desc *desc);
/* Sends out some particles from a point, at once. */
DIO_API void dio_emitter_burst(dio_emitter *emitter, dio_vec2 at, int32_t count);
/* Keeps sending out so many particles a second from a point; 0 stops. */
DIO_API void dio_emitter_stream(dio_emitter *emitter, dio_vec2 at, float rate);
/* Sets the direction in which an emitter's later particles leave. */
DIO_API void dio_emitter_set_angle(dio_emitter *emitter, float angle);

DIO_END_DECLS

#endif
