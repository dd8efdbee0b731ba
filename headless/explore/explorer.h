/*
 * What random and guided exploring share: the script that each play begins with, and fresh runs of
 * a script's text, so that what is saved is just what was seen to happen.
 */
#ifndef DIO_HEADLESS_EXPLORE_EXPLORER_H
#define DIO_HEADLESS_EXPLORE_EXPLORER_H

#include "headless/explore/controls.h"
#include "headless/run/child.h"
#include "replay/script/writer.h"

typedef struct dio_explorer {
    const dio_options *given;
    dio_game_config game;
    dio_script *script; /* that each play begins with, or NULL */
    uint64_t seed;
    dio_control_set *controls;
    bool shows_progress;
    dio_problem problem; /* has a text once exploring cannot go on */

    dio_buffer name, text; /* of the script at hand */
    dio_child child;
} dio_explorer;

/*
 * Reads the script and runs it alone, to see that it passes and to learn the game's actions. That
 * run is left in the child. Whatever this returns, the explorer must be closed.
 */
dio_exit dio_explorer_open(dio_explorer *explorer, const dio_options *options);
/* Prints the problem, if there is one, and returns the status to exit with. */
dio_exit dio_explorer_close(dio_explorer *explorer, dio_exit status);

/* Whether the script counts on the game's seed, which otherwise may vary. */
bool dio_explorer_fixes_seed(const dio_explorer *explorer);
/* The frames of play in one run. */
int64_t dio_explorer_run_frames(const dio_explorer *explorer);
/* How many of the runs fall to this shard. */
int64_t dio_explorer_runs(const dio_explorer *explorer);
size_t dio_explorer_jobs(const dio_explorer *explorer);
/* The shorter timeout, in milliseconds, under which a hang is shrunk. */
int64_t dio_explorer_hang_timeout(const dio_explorer *explorer);
/* The items of an option's list, without their commas and outer spaces, in one block to free. */
char **dio_explorer_split(const char *list, size_t *count);

/* Writes the start of the run: the seed, the game's options, and the script with its storage. */
void dio_explorer_begin_script(const dio_explorer *explorer, uint64_t seed,
                               dio_script_writer *writer);
/* Makes what was written the text at hand, and frees the writer. */
void dio_explorer_take_text(dio_explorer *explorer, dio_script_writer *writer);
size_t dio_explorer_count_lines(const dio_explorer *explorer);
/* Reads the text at hand as a script, which the caller frees. */
dio_script *dio_explorer_read_text(const dio_explorer *explorer, dio_problem *problem);
/* Starts a fresh run of that text in a child. */
bool dio_explorer_start_text(dio_explorer *explorer, dio_child *child);
/* The same in the explorer's own child, to its end. */
dio_outcome dio_explorer_run_text(dio_explorer *explorer);
/* Saves the text under its name. If that fails, it goes to standard error. */
bool dio_explorer_save(dio_explorer *explorer);

/* On a terminal, replaces the line of progress; "" clears it. */
void dio_explorer_show(const dio_explorer *explorer, const char *format, ...) DIO_PRINTF(2, 3);
/* Prints a line after the program's name. */
void dio_explorer_say(const dio_explorer *explorer, const char *format, ...) DIO_PRINTF(2, 3);
/* Prints what the explorer's own child printed. */
void dio_explorer_print_child(const dio_explorer *explorer);
/* Prints the command that opens the saved script in the viewer, if the program has one. */
void dio_explorer_print_viewer(const dio_explorer *explorer);

#endif
