/* The files of a new game. The build makes their C source from those in template/. */
#ifndef DIO_TOOL_TEMPLATE_H
#define DIO_TOOL_TEMPLATE_H

#include <stddef.h>
#include <stdint.h>

typedef struct dio_template {
    const char *name;
    const uint8_t *bytes;
    size_t size;
} dio_template;

/* Ends with a NULL name. */
extern const dio_template dio_templates[];

#endif
