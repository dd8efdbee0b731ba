/* Finding the scripts of --suite. */
#ifndef DIO_HEADLESS_FOLDER_H
#define DIO_HEADLESS_FOLDER_H

#include "replay/support/problem.h"

typedef void dio_script_path_fn(void *user, const char *path);

/*
 * Visits each script under a folder, in the byte order of the names, and warns of each trace that
 * has no script. It passes over hidden names and links to folders, and fails if it finds no script.
 */
bool dio_folder_visit_scripts(const char *folder, dio_script_path_fn *visit, void *user,
                              dio_problem *problem);

#endif
