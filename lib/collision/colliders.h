/* What the scene manager does with a scene's map of colliders. */
#ifndef DIO_COLLISION_COLLIDERS_H
#define DIO_COLLISION_COLLIDERS_H

#include <diorama/collider.h>

dio_colliders *dio_colliders_new(dio_app *app);
void dio_colliders_free(dio_colliders *colliders);

/*
 * Lists what has changed since the last step: the exits, then the enters, each ordered by the age
 * of a and then of b. The list lasts until the next step, whatever is added or removed, and its
 * collision.scene is left for the caller.
 */
dio_status dio_colliders_step(dio_colliders *colliders, const dio_signal **signals, size_t *count);

/* Moves each follower to its owner's place plus its offset, or removes it if locate is false. */
void dio_colliders_follow(dio_colliders *colliders,
                          bool (*locate)(void *user, dio_uid owner, dio_vec2 *at), void *user);

#endif
