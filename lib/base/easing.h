/* Which numbers are easings. */
#ifndef DIO_BASE_EASING_H
#define DIO_BASE_EASING_H

#include <diorama/easing.h>
#include <diorama/maths.h>

static inline bool dio_easing_known(dio_easing easing)
{
    return (uint32_t)easing <= DIO_EASING_ELASTIC_IN_OUT;
}

#endif
