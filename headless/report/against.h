/* --against: the picture that an older build of the game draws for the same input. */
#ifndef DIO_HEADLESS_REPORT_AGAINST_H
#define DIO_HEADLESS_REPORT_AGAINST_H

#include <jansson.h>

#include <stdbool.h>
#include <stdint.h>

/*
 * Has the program replay a recording up to a frame, and adds to a failure of the page either
 * `expected`, with `bare` if that is a canvas without text, or a `note` on why there is none.
 */
void dio_against_ask(const char *program, const char *recording, int64_t frame, json_t *failure);

#endif
