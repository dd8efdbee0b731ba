/* The seconds before a failure, got by running its script once more in a child process. */
#ifndef DIO_HEADLESS_REPORT_FILM_H
#define DIO_HEADLESS_REPORT_FILM_H

#include "headless/report/formatter.h"

#include <jansson.h>

/*
 * An object of `first` and `last` frames, `rate`, and of lists that hold a frame and then a text,
 * in turn: `input`, `events`, `pictures`, and in `values` one for each path, with null where the
 * path is gone. `finished` is the last frame that ran to its end, and `canvas` its picture without
 * the text. NULL if there is no such frame.
 * Unless `recording` is NULL, the input is written to that file as a script.
 */
json_t *dio_film_make(const dio_options *options, const dio_result *result, const char *recording);

#endif
