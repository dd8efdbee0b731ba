/* Writing the parts of escape sequences, into memory that is known to have room. */
#ifndef DIO_CELLS_ESCAPE_H
#define DIO_CELLS_ESCAPE_H

#include <stdint.h>
#include <string.h>

/* Copies a string literal, without its NUL, and gives the place after it. */
#define DIO_PUT(out, literal) \
    ((char *)memcpy(out, literal, sizeof(literal) - 1) + sizeof(literal) - 1)

/* Writes a number in decimal, and returns the place after it. */
static inline char *dio_put_decimal(char *out, uint32_t value)
{
    char *end = out + 1;
    for (uint32_t rest = value; rest > 9; rest /= 10)
        end++;
    for (char *digit = end; digit > out; value /= 10)
        *--digit = (char)('0' + value % 10);
    return end;
}

/* A sequence with one count, such as a move of the cursor. */
static inline char *dio_put_counted(char *out, int32_t count, char final)
{
    out = DIO_PUT(out, "\033[");
    if (count != 1)
        out = dio_put_decimal(out, (uint32_t)count);
    *out = final;
    return out + 1;
}

static inline char *dio_put_position(char *out, int32_t column, int32_t row)
{
    out = DIO_PUT(dio_put_decimal(DIO_PUT(out, "\033["), (uint32_t)row + 1), ";");
    return DIO_PUT(dio_put_decimal(out, (uint32_t)column + 1), "H");
}

#endif
