/* The key behind a character, for terminals that do not tell a key's place. */
#ifndef DIO_TUI_INPUT_LAYOUT_H
#define DIO_TUI_INPUT_LAYOUT_H

#include <diorama/keys.h>

typedef struct dio_layout_place {
    dio_key key; /* none if no known layout has the character */
    bool shift;
} dio_layout_place;

/* ASCII is placed as on a US keyboard, and other alphabets as on their standard keyboards. */
dio_layout_place dio_layout_find(int32_t code);

#endif
