/* The player's saved data: a folder with a file for each value. dio_storage(3) gives the format. */
#ifndef DIO_REPLAY_SESSION_STORAGE_FOLDER_H
#define DIO_REPLAY_SESSION_STORAGE_FOLDER_H

#include "replay/text/stored.h"

/* The game's folder under XDG_DATA_HOME, which the caller frees; empty if there is no home. */
char *dio_storage_folder_default(const char *game);
/* Adds the folder's values, by name. Each file that cannot be used is kept, and gets a warning. */
void dio_storage_folder_read(const char *folder, dio_stored_list *list, dio_log_fn *log,
                             void *user);
/* Replaces a value's file, atomically and durably; with NULL bytes, removes it. */
bool dio_storage_folder_write(const char *folder, const dio_stored *value, dio_problem *problem);

#endif
