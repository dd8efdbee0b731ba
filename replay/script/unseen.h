/* Negated conditions whose names never turn up, and which so hold whatever the game does. */
#ifndef DIO_REPLAY_SCRIPT_UNSEEN_H
#define DIO_REPLAY_SCRIPT_UNSEEN_H

#include "replay/script/script.h"

#include <diorama/host.h>

typedef struct dio_unseen dio_unseen;

dio_unseen *dio_unseen_new(const dio_script *script);
void dio_unseen_free(dio_unseen *unseen);
/* Takes the names of the sounds that are loaded and of the scenes that begin. */
void dio_unseen_add_report(dio_unseen *unseen, const dio_report *report);
/* Takes the names that there are now, for each `exists` up to this command that has had none. */
void dio_unseen_add_names(dio_unseen *unseen, dio_app *app, const dio_command *reached);
/* Adds a line of warning for each. */
void dio_unseen_warn(const dio_unseen *unseen, dio_buffer *text);

#endif
