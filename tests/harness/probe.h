/* Objects and scenes that write each of their hooks in a journal, and can act or fail in one. */
#ifndef TESTS_HARNESS_PROBE_H
#define TESTS_HARNESS_PROBE_H

#include "tests/harness/fixture.h"

typedef struct probe {
    char name[16];
    int value;
    const char *fail_in; /* the hook that fails, by its word in the journal */
    const char *act_in;  /* the hook in which `act` is called, once */
    void (*act)(dio_app *app, struct probe *self);
    void *target;
    dio_scene *scene; /* of a scene's probe */
} probe;

/* Hooks: init, conf, update, destroy. The second also has after and draw; the third has none. */
extern const dio_type probe_type, full_type, idle_type;
/* Another type like the first. */
extern const dio_type twin_type;

probe *probe_new(dio_app *app, const dio_type *type, const char *name);
/* A nameless member of a container. */
probe *probe_push(dio_container *container, dio_app *app, const dio_type *type, const char *name);
/* A component of a new entity. */
probe *probe_spawn(dio_container *container, const dio_type *type, const char *name);
/* Hooks: init, start, signal, physics, tick, draw, destroy. Its data is a probe. */
dio_scene *probe_scene(dio_app *app, const char *name, uint32_t flags);
void probe_arm(probe *self, const char *hook, void (*act)(dio_app *, probe *), void *target);

/* Acts for probe_arm(). */
void probe_remove_target(dio_app *app, probe *self);

void journal_write(const char *word, const char *name);
/* Gives "word:name word:name" for all since the last call. */
const char *journal_take(void);
#define CHECK_JOURNAL(expected) CHECK_TEXT(journal_take(), expected)

/* Starts an app with one hookless scene on the stack, and an empty journal. */
dio_scene *probe_stage(fixture *self);

#endif
