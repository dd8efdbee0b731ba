/* The subcommands of the `diorama` program. */
#ifndef DIO_TOOL_COMMAND_H
#define DIO_TOOL_COMMAND_H

#include "replay/support/problem.h"

/* argv[0] is the subcommand's name, and the result is a dio_exit. main() answers --help for each,
 * and afterward checks that standard output was written. */
int dio_command_convert(int argc, char **argv);
int dio_command_diff(int argc, char **argv);
int dio_command_embed(int argc, char **argv);
int dio_command_new(int argc, char **argv);
int dio_command_show(int argc, char **argv);

/* Prints "diorama: MESSAGE" as one safe line on standard error, and returns DIO_EXIT_USAGE. */
int dio_command_refuse(const char *format, ...) DIO_PRINTF(1, 2);
/* Finds the two names of a subcommand that has no options; or refuses, with the usage. */
bool dio_command_take_two(int argc, char **argv, const char *usage, const char *names[static 2]);
/* Whether a name has an ending, in either case. */
bool dio_command_ends_in(const char *name, const char *ending);
/* Has a signal that ends the program remove its unfinished output first. */
void dio_command_catch_signals(void);

#endif
