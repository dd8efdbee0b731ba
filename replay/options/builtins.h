/* The options that every game has, and what each one's argument may be. */
#ifndef DIO_REPLAY_OPTIONS_BUILTINS_H
#define DIO_REPLAY_OPTIONS_BUILTINS_H

#include "replay/options/options.h"

/* In the order of --help, where one with no name is a heading; NULL after the last. */
const dio_option *dio_builtin_nth(size_t index);
/* The name is `length` bytes, without the dashes. */
const dio_option *dio_builtin_find(const char *name, size_t length);
/* Stores the value of an option that one of those two gave. A flag's is "". */
bool dio_builtin_take(const dio_option *builtin, const char *value, dio_options *options,
                      dio_problem *problem);

bool dio_option_is_named(const dio_option *option, const char *name, size_t length);

#endif
