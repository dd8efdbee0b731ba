/* Looking up the paths of many `always` lines with one visit of the game in each frame. */
#ifndef DIO_REPLAY_SCRIPT_PATH_INDEX_H
#define DIO_REPLAY_SCRIPT_PATH_INDEX_H

#include "replay/script/path.h"
#include "replay/text/table.h"

/* Starts zeroed. */
typedef struct dio_path_index {
    dio_table owners; /* by the first word of each path: the subjects that it could mean */
    dio_table types;  /* that paths such as foe:12 name */
    int64_t visits;
    bool valid;
    dio_buffer key;
} dio_path_index;

void dio_path_index_free(dio_path_index *index);
void dio_path_index_add(dio_path_index *index, const char *path);
/* Visits the game, which must not change before dio_path_index_expire(). */
void dio_path_index_fill(dio_path_index *index, dio_app *app);
void dio_path_index_expire(dio_path_index *index);
/* As dio_path_lookup(), which it calls unless it has been filled for that path. */
dio_path_result dio_path_index_lookup(dio_path_index *index, dio_app *app, const char *path,
                                      dio_path_target *target);
/* As dio_app_visit_named() but, once filled, it may leave out what does not have the name. */
void dio_path_index_visit(dio_path_index *index, dio_app *app, const char *name,
                          dio_subject_fn *visit, void *user);

#endif
