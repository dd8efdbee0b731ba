/* Reading numbers in the same way under every locale. */
#ifndef DIO_IMPORT_DECIMAL_H
#define DIO_IMPORT_DECIMAL_H

#include <diorama/core.h>

static inline bool dio_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool dio_is_blank(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static inline const char *dio_skip_blanks(const char *text)
{
    while (dio_is_blank(*text))
        text++;
    return text;
}

/* Reads a finite number such as -1.5e3, and returns what follows it and any blanks; or NULL. Up to
 * 15 digits and a power of ten of 22, it is the nearest double. */
const char *dio_decimal_read(const char *text, double *number);

#endif
